// The Model card's controls. They are no part of the link.
import type { Edit, NamedFile, Page } from "./protocol";

/** What these controls need of the open page. */
interface Editable {
  readonly app: HTMLElement;
  edit(make: (page: Page) => Promise<Edit>): void;
}

const typed = (id: string): string => (document.getElementById(id) as HTMLInputElement | null)?.value ?? "";

export function connect(session: Editable, address: string, name = "", fields = ""): void {
  session.edit(async (page) => ({ type: "connect", page, address, name, fields }));
}

/** With no address, it uses the finished calls of that name, or with none goes back to recordings. */
export function connectClassifier(session: Editable, address: string, name = "", labels = ""): void {
  session.edit(async (page) => ({ type: "connect", page, address, name, labels }));
}

/** Loads the models among some files, if this page can run one, and gives the others. */
export async function takeModel(session: Editable, files: NamedFile[]): Promise<NamedFile[]> {
  if (!globalThis.live) return files;
  const isGguf = ({ name }: NamedFile): boolean => /\.gguf$/i.test(name);
  if (files.some(isGguf)) connect(session, globalThis.live.useGguf(files.filter(isGguf)));
  const others = files.filter((file) => !isGguf(file));
  const rest = await globalThis.live.useOnnx(others);
  if (rest.length < others.length) connectClassifier(session, "onnx");
  return rest;
}

export function submitModelForm(session: Editable, form: HTMLFormElement): void {
  if (form.id === "model-form" && globalThis.live) {
    connect(session, globalThis.live.useServer(typed("model-address"), typed("model-key")), "", typed("model-fields"));
  }
  if (form.id === "labels-form") {
    const labels = [...form.querySelectorAll("select")].map((menu) => `${menu.dataset.label}=${menu.value}`);
    connectClassifier(session, "onnx", "", labels.join());
  }
}

export function listenToModelCard(session: Editable): void {
  session.app.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && target.id === "model-name") {
      connect(session, target.dataset.address ?? "", target.value, typed("model-fields"));
    }
  });
}
