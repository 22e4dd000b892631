// A page inside a slide: it fits its frame, hands a clicker's keys to the deck, and
// answers the deck's messages.
import { changed, split } from "./address";
import { run } from "./api";
import { DECK_KEYS, fieldsOf, isLink, type ToDeck } from "./deck-protocol";
import type { Change } from "./protocol";
import type { Session } from "./session";

/** Below this, text could not be read from the back of the room, so the figure scrolls instead. */
const LEAST_ZOOM = 0.62;

/** Shrinks a slide until it fits its frame. It is a transform, as browsers disagree on what `zoom` measures. */
export function fit(): void {
  const slide = document.getElementById("slide");
  if (!slide) return;
  const excess = (): number => slide.getBoundingClientRect().height / (innerHeight + 0.5);
  slide.classList.remove("tight");
  let zoom = 1;
  slide.style.setProperty("--zoom", "1");
  while (excess() > 1 && zoom > LEAST_ZOOM) {
    zoom = Math.max(LEAST_ZOOM, Math.min(zoom - 0.03, zoom / Math.sqrt(excess())));
    slide.style.setProperty("--zoom", String(zoom));
  }
  slide.classList.toggle("tight", excess() > 1);
}

/** The deck's origin is unknown, as it may be a file. Nothing private is ever sent. */
function tell(message: ToDeck): void {
  parent.postMessage(message, "*");
}

/**
 * Reports whether the focused element has its own use for a key. A control that was
 * clicked keeps the focus, and the next arrow is then a clicker's. So only a text box,
 * or what the Tab key led to, takes arrows and Space.
 */
function uses(target: Element, key: string, tabbed: boolean): boolean {
  if (key.startsWith("Page")) return false;
  if (target.matches("textarea, input:is([type=text], [type=search])")) return true;
  const clicks = key === " " || key.startsWith("Arrow");
  if (clicks && !tabbed) return false;
  if (target.matches("input[type=checkbox], button, summary")) return key === " ";
  if (target.matches("input[type=range], svg")) return key.startsWith("Arrow");
  return target.matches("input, select");
}

function handOverKeys(): void {
  let tabbed = false;
  const onKey = (event: KeyboardEvent): void => {
    if (event.key === "Tab") tabbed = true;
    const plain = event.type === "keydown" && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (!plain || !DECK_KEYS.has(event.key) || uses(event.target as Element, event.key, tabbed)) return;
    if (!document.documentElement.hasAttribute("data-embed")) return; // a whole page needs them to scroll
    event.preventDefault();
    event.stopPropagation();
    tell({ groundlab: 1, type: "key", key: event.key, shiftKey: event.shiftKey });
  };
  addEventListener("keydown", onKey, true);
  addEventListener("keyup", onKey, true); // all that a frame hears of the Tab that enters it
  addEventListener("pointerdown", () => {
    tabbed = false;
  });
}

function isKnobValue(value: unknown): boolean {
  return value === null || ["string", "number", "boolean"].includes(typeof value);
}

/** Sends the result of the current link. It is computed afresh, from the link alone. */
async function answer(session: Session, id: number): Promise<void> {
  const [experiment, params] = split(session.address.link);
  const knobs = [...params].filter(([name]) => !/^(ui\..*|lang|theme|embed|show)$/.test(name));
  try {
    if (session.work.begun)
      throw new Error("The user has opened files or done work in this frame, so its results stay in it.");
    tell({
      groundlab: 1,
      type: "result",
      id,
      result: await run(session.engine, experiment, Object.fromEntries(knobs)),
    });
  } catch (error) {
    tell({ groundlab: 1, type: "result", id, error: (error as Error).message });
  }
}

export function serveDeck(session: Session): void {
  addEventListener("message", (event) => {
    const m = event.source === parent ? fieldsOf(event.data) : undefined;
    if (m?.type === "hello") {
      tell({ groundlab: 1, type: "hello", fresh: false });
    } else if (m?.type === "open" && isLink(m.link)) {
      session.go(m.link);
    } else if (m?.type === "set" && typeof m.knobs === "object" && m.knobs) {
      const changes = Object.entries(m.knobs);
      if (!changes.every(([, value]) => isKnobValue(value))) return;
      const spelt = changes.map(([name, value]): Change => [name, value === null ? null : String(value)]);
      session.go(changed(session.address.link, spelt)); // the deck's text stays in the link, and leaves the user's alone
    } else if (m?.type === "get" && typeof m.id === "number") {
      void answer(session, m.id);
    }
  });
  handOverKeys();
  session.afterFrame.push(({ state, link }) => {
    if (state !== "busy" && !session.work.begun) tell({ groundlab: 1, type: "state", state, link });
  });
  tell({ groundlab: 1, type: "hello", fresh: true });
}

/** Calls start once the frame is on screen, so that a deck of many costs one engine at a time. */
export function whenSeen(start: () => void): void {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    start();
  });
  observer.observe(document.body);
}
