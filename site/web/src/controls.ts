// Turns clicks and edits into changes of the link. What each control does is in its
// data attributes, which package kit writes.
import { changed, changesOf, split } from "./address";
import { saveFigure } from "./figure";
import { connect } from "./model";
import { type Control, showValues } from "./patch";
import { copy, save, saveOffline, toast } from "./save";
import type { Session } from "./session";
import { fileRead, showWork, templateText } from "./state";

export function listen(session: Session): void {
  const { app } = session;
  app.addEventListener("click", (event) => click(session, event));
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
  app.addEventListener("submit", (event) => {
    event.preventDefault();
    const box = (event.target as Element).querySelector<HTMLInputElement>("input[data-append]");
    if (!box?.value.trim()) return;
    const param = box.dataset.append ?? "";
    const lines = split(session.address.link)[1].get(param) ?? box.dataset.before ?? "";
    session.change([[param, `${lines}\n${box.value}`.trim()]]);
    box.value = "";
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
  const { param, stops, clears, prefix } = control.dataset;
  if (!param) return;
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
  if (control.type === "checkbox" || control instanceof HTMLSelectElement) session.editing = null;
  session.change([...changesOf(clears), [param, value]], control);
}

function click(session: Session, event: MouseEvent): void {
  const selector =
    "[data-set], [data-action], [data-remove], [data-copy], [data-download], [data-export], a[href^='#/']";
  const target = (event.target as Element).closest<HTMLElement>(selector);
  if (!target || target.ariaDisabled === "true") return;
  const { set, action, download, remove, reveal, done } = target.dataset;
  session.reveal = reveal ?? "";
  if (target.dataset.carry) {
    const settings = [...split(session.address.link)[1]].filter(([name]) => !name.startsWith("ui."));
    session.go(changed(`#/${target.dataset.carry}`, [...settings, ...changesOf(set)]));
  } else if (set !== undefined) {
    session.change(changesOf(set));
  } else if (action) {
    act(session, action);
  } else if (remove !== undefined) {
    session.edit(async (page) => ({ type: "remove", page, name: remove }));
  } else if (download) {
    showWork(
      session.engine.call<Uint8Array<ArrayBuffer>>({ type: "download", page: session.page(), name: download }),
    ).then(
      (bytes) => save(download, new Blob([bytes])),
      (error) => error.name === "AbortError" || toast(error),
    );
  } else if (target.dataset.export) {
    saveFigure(target).catch(toast);
  } else if (target.dataset.copy !== undefined) {
    copy(target.dataset.copy, done ?? "");
  } else if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    session.go(target.getAttribute("href") ?? "");
  }
}

function act(session: Session, action: string): void {
  if (action === "cancel") {
    session.engine.cancel();
    session.render("cancelled");
  }
  if (action === "spend") session.render("", true);
  if (action === "disconnect") connect(session, "");
  if (action === "again") session.render();
  if (action === "embed-script") save("embed.js", new Blob([templateText("embed-js")]));
  if (action === "offline") void fileRead.then(saveOffline);
  if (action === "skip") document.getElementById("main")?.focus();
}
