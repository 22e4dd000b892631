// The open page: its link and work go to the engine, and the engine's frames go to the DOM.
import { Address, changed, split } from "./address";
import { Engine, type Listener } from "./engine";
import { applyLook } from "./look";
import { takeModel } from "./model";
import { type Control, patch, showValues } from "./patch";
import type { Change, Edit, Frame, NamedFile, Outcome, Page } from "./protocol";
import { toast } from "./save";
import { setState } from "./state";
import { Work } from "./work";

const narrow = matchMedia("(max-width: 640px)");

export class Session implements Listener {
  readonly app = document.getElementById("app") as HTMLElement;
  readonly work: Work = new Work();
  readonly engine: Engine = new Engine(this, this.work);
  readonly address: Address = new Address(() => this.moved(), { owner: this.work.owner });
  /** The control that made the latest change. Further changes by it share a history entry. */
  editing: Control | null = null;
  /** The id of an element to scroll to once the link is drawn. */
  reveal = "";
  /** Called after each frame of the current link. */
  readonly afterFrame: ((frame: Frame) => void)[] = [];
  private halt: Page["halt"] = "";
  /** The changes of the workspace that are under way, which happen in the order given. */
  private edits = { count: 0, done: Promise.resolve() };
  private path: string | undefined;
  /** The frame whose controls are on show, and the page that was last sent to be drawn. */
  private shown: Pick<Frame, "link" | "private"> = { link: "", private: [] };
  private asked: Page | undefined;
  /** When the control that is being edited was first changed. */
  private editedSince = 0;

  constructor() {
    narrow.addEventListener("change", () => this.render(this.halt));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => applyLook(this.address.link));
    this.moved();
  }

  page(): Page {
    const base = location.href.replace(/#.*/s, "");
    const { scopes, typed, unkept } = this.work;
    const naming = this.editing?.dataset.param === "student" ? String(this.editedSince) : "";
    const browser = { base, lang: navigator.language, narrow: narrow.matches, framed: parent !== window };
    return { link: this.address.link, ...browser, halt: this.halt, work: [...scopes], typed, unkept, naming };
  }

  render(halt: Page["halt"] = "", calls: Page["calls"] = ""): void {
    if (document.documentElement.dataset.state !== "loading") setState("busy");
    applyLook(this.address.link);
    this.halt = halt;
    if (this.edits.count > 0) return;
    this.asked = { ...this.page(), calls };
    this.engine.render(this.asked);
  }

  /** Follows a link. by is the control that led there, if it may go on changing it. */
  go(link: string, by: Control | null = null): void {
    if (by && by === this.editing) {
      this.address.replace(link);
    } else {
      this.address.push(link);
      this.editedSince = Date.now();
    }
    this.editing = by;
    this.render();
  }

  /** Applies the user's changes: to the work at once, and the rest to the link. */
  change(changes: Change[], by: Control | null = null): void {
    const isWork = ([name]: Change): boolean =>
      this.shown.private.some((own) => (own.endsWith(".") ? name.startsWith(own) : name.replace(/\+$/, "") === own));
    let { link } = this.address;
    if (changes.some(isWork)) {
      const here = split(link)[0] === split(this.shown.link)[0];
      this.work.type(here ? link : this.shown.link, changes.filter(isWork));
      // The engine takes over what work the link held, so that leaves it.
      const held = [...split(link)[1].keys()].map((name): Change => [name, null]);
      if (here) link = changed(link, held.filter(isWork));
    }
    const settings = changes.filter((change) => !isWork(change));
    this.go(changed(link, settings), by);
  }

  give(found: Promise<NamedFile[]>): void {
    const hidden = (file: NamedFile): boolean => file.name.includes("/."); // .git, .DS_Store
    this.edit(async (page) => ({
      type: "give",
      page,
      files: await takeModel(
        this,
        (await found).filter((file) => !hidden(file)),
      ),
    }));
  }

  /** Changes the workspace or the model. No link is drawn until every change is made. */
  edit(make: (page: Page) => Promise<Edit>): void {
    const begun = this.page();
    const stayed = (): boolean => split(this.address.link)[0] === split(begun.link)[0];
    this.work.begun = true;
    this.edits.count++;
    this.render();
    this.edits.done = this.edits.done.then(async () => {
      try {
        const edit = await make({ ...this.page(), link: stayed() ? this.address.link : begun.link });
        const { link, work, remark, refusal } = await this.engine.call<Outcome>(edit);
        this.work.update(work, edit.page.typed);
        if (stayed() && link !== changed(edit.page.link, [])) this.go(link);
        if (remark || refusal) toast(refusal ? new Error(`${remark} ${refusal}`.trim()) : remark);
      } catch (error) {
        toast(error);
      }
      this.edits.count--;
      this.render();
    });
  }

  private moved(): void {
    this.editing = null;
    this.render();
  }

  frame(frame: Frame, latest: boolean): void {
    patch(this.app, frame);
    this.shown = frame;
    if (!latest || this.edits.count > 0) return;
    showValues(this.app, this.editing);
    // Writing the same language again would restyle every element.
    if (document.documentElement.lang !== frame.lang) document.documentElement.lang = frame.lang;
    document.title = frame.title;
    this.work.update(frame.work, this.asked?.typed ?? []);
    if (frame.link !== changed(this.address.link, [])) this.address.replace(frame.link);
    if (this.editing?.type !== "range") this.address.settle();
    this.arrive(frame);
    for (const listen of this.afterFrame) listen(frame);
    if (frame.state !== "busy") this.app.querySelector("#progress")?.removeAttribute("value");
    if (frame.state !== "busy" && this.asked?.unkept !== this.work.unkept) this.render(this.halt);
    else setState(frame.state);
  }

  /** Moves the view and the focus to a new page, or to what a click opened. */
  private arrive(frame: Frame): void {
    const [path] = split(frame.link);
    if (this.path !== undefined && path !== this.path) {
      scrollTo(0, 0);
      if (document.hasFocus()) document.getElementById("main")?.focus({ preventScroll: true });
    }
    this.path = path;
    if (frame.state === "busy" || !this.reveal) return;
    const target = document.getElementById(this.reveal);
    this.reveal = "";
    target?.closest("details.fold")?.setAttribute("open", "");
    target?.scrollIntoView({ block: "nearest" });
    if (target?.hasAttribute("tabindex")) target.focus({ preventScroll: true });
  }

  progress(share: number): void {
    const bar = this.app.querySelector<HTMLProgressElement>("#progress");
    if (bar && share > 0) bar.value = share;
  }

  failed(cause: string): void {
    const notice = document.getElementById("failed") as HTMLElement;
    notice.hidden = false;
    notice.querySelector("code")?.replaceChildren(cause);
    setState("error");
  }
}
