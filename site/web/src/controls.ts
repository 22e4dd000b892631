// Turns clicks and edits into changes of the link or the work. What each control does is
// in its data attributes, which package kit writes.
import { changed, changesOf, split } from "./address";
import { toggleFullScreen, turnSlides } from "./clicker";
import { saveFigure } from "./figure";
import { listenForKeys } from "./keys";
import { connect, connectClassifier, submitModelForm } from "./model";
import { type Control, showValues } from "./patch";
import { copy, save, saveOffline, toast } from "./save";
import type { Session } from "./session";
import { fileRead, showWork, templateText } from "./state";

export function listen(session: Session): void {
  const { app } = session;
  listenForKeys(app);
  turnSlides();
  app.addEventListener("click", (event) => {
    submit(session, event);
    click(session, event);
  });
  app.addEventListener("input", (event) => {
    if (!(event as InputEvent).isComposing) edit(session, event.target as Control);
  });
  app.addEventListener("compositionend", (event) => edit(session, event.target as Control));
  app.addEventListener("change", (event) => {
    const control = event.target as Control;
    // A script or an assistive tool may change a value with no input event.
    if (control !== session.editing && control.type !== "checkbox" && control.value !== control.dataset.current) {
      edit(session, control);
    }
  });
  app.addEventListener("submit", (event) => event.preventDefault());
  // Enter ends a spell of typing, so that the next student's id is another's.
  app.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && session.editing?.dataset.param === "student") session.editing = null;
  });
  let playing = 0;
  session.afterFrame.push(({ state }) => {
    clearTimeout(playing);
    const button = app.querySelector<Control>("[data-next]");
    const { link } = session.address;
    if (!button || state !== "ready") return;
    playing = window.setTimeout(() => {
      if (link === session.address.link) session.change(changesOf(button.dataset.next), button);
    }, Number(button.dataset.rest));
  });
  // A new drag is a new entry in the history.
  app.addEventListener("pointerdown", (event) => {
    if (session.editing?.type === "range" && event.target === session.editing) session.editing = null;
  });
  // Writing the address costs as much as a frame, so it lags while a slider moves.
  for (const end of ["pointerup", "keyup"]) addEventListener(end, () => session.address.settle());
  app.addEventListener("focusout", (event) => {
    if (event.target !== session.editing) return;
    session.editing = null;
    if (document.documentElement.dataset.state !== "busy") showValues(app, null);
  });
}

function edit(session: Session, control: Control): void {
  const { param, stops, clears, prefix, escaped } = control.dataset;
  if (!param) return;
  if (control.matches("textarea, [type=text]:not(.size), [type=search]")) session.work.begun = true;
  let value = control.value;
  if (control instanceof HTMLInputElement && control.type === "checkbox") value = String(control.checked);
  if (stops) value = stops.split(",")[Number(value)] ?? value;
  if (control.matches(".size"))
    value = value.replace(/\s*[kmbt]\s*$/i, (unit) => `e${3 * " kmbt".indexOf(unit.trim().toLowerCase())}`);
  if (control.type === "number" && (value === "" || (prefix && !control.checkValidity()))) {
    session.editing = control; // on the way to a number
    return;
  }
  // Several number boxes can share a parameter, each as the last item of a list.
  if (prefix) value = prefix + Number(value);
  if (escaped) value = escaped + encodeURIComponent(value);
  if (control.type === "checkbox" || control instanceof HTMLSelectElement) session.editing = null;
  session.change([...changesOf(clears), [param, value]], control);
}

/** Enter in a form clicks its button. A sandbox may forbid the submission, so the click does the work. */
function submit(session: Session, event: MouseEvent): void {
  const form = (event.target as Element).closest<HTMLButtonElement>("button[type=submit]")?.form;
  if (!form) return;
  event.preventDefault();
  submitModelForm(session, form);
  const box = form.querySelector<HTMLInputElement>("input[data-append]");
  if (!box?.value.trim()) return;
  const line = (box.dataset.before ?? "") + box.value.trim();
  session.change(
    [
      [`${box.dataset.append}+`, line],
      [box.dataset.param ?? "", ""],
    ],
    box,
  );
  box.value = box.dataset.before = "";
}

function removeFile(session: Session, name: string): void {
  session.edit(async (page) => ({ type: "remove", page, name }));
}

function click(session: Session, event: MouseEvent): void {
  const selector =
    "[data-set], [data-action], [data-remove], [data-use], [data-copy], [data-download], [data-export], a[href^='#/']";
  const target = (event.target as Element).closest<HTMLElement>(selector);
  if (!target || target.ariaDisabled === "true") return;
  const { set, action, download, remove, use, reveal, done } = target.dataset;
  session.reveal = reveal ?? "";
  if (target.dataset.carry) {
    const settings = [...split(session.address.link)[1]].filter(([name]) => !name.startsWith("ui."));
    session.go(changed(`#/${target.dataset.carry}`, [...settings, ...changesOf(set)]));
  } else if (set !== undefined) {
    session.change(changesOf(set));
    if (remove !== undefined) removeFile(session, remove);
  } else if (action) {
    act(session, action, target);
  } else if (remove !== undefined) {
    removeFile(session, remove);
  } else if (use) {
    event.preventDefault();
    const [experiment, together] = [target.dataset.page ?? "", "together" in target.dataset];
    session.edit(async (page) => ({ type: "use", page, experiment, names: use, together }));
  } else if (download) {
    showWork(
      session.engine.call<Uint8Array<ArrayBuffer>>({ type: "download", page: session.page(), name: download }),
    ).then(
      (bytes) => {
        save(download, new Blob([bytes]));
        if (download === "groundlab-work.json") session.work.saved();
      },
      (error) => error.name === "AbortError" || toast(error),
    );
    if (document.getElementById("streaming")) session.render(); // so that the file does not wait for the run's end
  } else if (target.dataset.export) {
    saveFigure(target).catch(toast);
  } else if (target.dataset.copy !== undefined) {
    copy(target.dataset.copy, done ?? "");
  } else if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    const link = target.getAttribute("href") ?? "";
    if (target.dataset.work) session.work.type(link, changesOf(target.dataset.work));
    session.go(link);
  }
}

function act(session: Session, action: string, target: HTMLElement): void {
  if (action === "cancel") {
    session.engine.cancel();
    session.render("cancelled");
  }
  if (action === "spend" || action === "pause") session.render("", action);
  if (action === "use-pairs") connectClassifier(session, "", target.dataset.model);
  if (action === "use-calls") connect(session, "", target.dataset.model);
  if (action === "clear-work") {
    session.address.push(changed(session.address.link, [["ui.clear", null]]));
    session.work.clear();
  }
  if (action === "again") session.render();
  if (action === "embed-script") save("embed.js", new Blob([templateText("embed-js")]));
  if (action === "offline") void fileRead.then(saveOffline);
  if (action === "full-screen") toggleFullScreen().catch(toast);
  if (action === "skip") document.getElementById("main")?.focus();
}
