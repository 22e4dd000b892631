// The Model card's controls. They are no part of the link.
import type { NamedFile } from "./protocol";
import type { Session } from "./session";

export function connect(session: Session, address: string, name = ""): void {
  session.edit(async (page) => ({ type: "connect", page, address, name }));
}

/** Loads a GGUF file among those given, if this page can run one, and gives the others. */
export function takeModel(session: Session, files: NamedFile[]): NamedFile[] {
  const model = files.find(({ name }) => /\.gguf$/i.test(name));
  if (!model || !globalThis.live) return files;
  connect(session, globalThis.live.useFile(model.name, model.data));
  return files.filter((file) => file !== model);
}

export function connectToServer(session: Session): void {
  const typed = (id: string): string => (document.getElementById(id) as HTMLInputElement).value;
  if (globalThis.live) connect(session, globalThis.live.useServer(typed("model-address"), typed("model-key")));
}

export function listenToModelCard(session: Session): void {
  session.app.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && target.id === "model-name") {
      connect(session, target.dataset.address ?? "", target.value);
    }
  });
}
