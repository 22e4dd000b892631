// Gathers an entailment model's three files, however they are dropped, and runs them in a worker.
import type { Part, ToClassifier } from "./nli-worker";
import type { Fetched, NamedFile } from "./protocol";
import { fileRead, templateText } from "./state";
import { unpack } from "./unpack";

type Files = Record<Part, File>;

const WANTED: Record<Part, string> = { onnx: "model.onnx", tokenizer: "tokenizer.json", config: "config.json" };
/** What else a model's repository holds. It is no input for a page. */
const COMPANION = /^(tokenizer_config|special_tokens_map|added_tokens|vocab|merges|spm|sentencepiece\.bpe)\b/i;
/** An ONNX file is one protocol buffer. */
const MOST_BYTES = 2 ** 31;

const base = (file: NamedFile): string => file.name.replace(/.*\//, "");
const folder = (file: NamedFile): string => (file.name.includes("/") ? file.name.split("/")[0] : "");
const isOnnx = (file: NamedFile): boolean => /\.onnx$/i.test(file.name);

/** A user's own data may be called config.json too, so a file's start must also fit. */
async function partOf(file: NamedFile): Promise<Part | undefined> {
  if (isOnnx(file)) return "onnx";
  if (!/(tokenizer|config)[^/]*\.json(\.txt)?$/i.test(file.name) || COMPANION.test(base(file))) return undefined;
  const head = await file.data.slice(0, 1 << 14).text();
  if (/"added_tokens"\s*:/.test(head)) return "tokenizer";
  return /"(model_type|id2label)"\s*:/.test(head) ? "config" : undefined;
}

/** Of a repository's many ONNX files, this runs well everywhere; failing that, the smallest is the quickest. */
function rank(file: NamedFile): number {
  return /quint8|quantized/.test(base(file)) ? -1 : file.data.size;
}

export class Onnx {
  private files: Partial<Files> = {};
  private folder = "";
  private worker: Worker | undefined;
  private loading: Promise<Fetched> | undefined;
  private worked = false;
  /** A click on the page breaks off the request in hand, which the engine then makes again. */
  private last: { request: string; answer: Promise<Fetched> } | undefined;

  /** Takes a model's files from among those given, and gives the others. */
  async take(given: NamedFile[]): Promise<NamedFile[]> {
    const folders = given.filter(isOnnx).map(folder);
    const near = given.filter((file) => folder(file) === "" || folders.includes(folder(file)));
    const parts = await Promise.all(near.map(partOf));
    const found = near.map((file, i) => ({ file, part: parts[i] })).filter(({ part }) => part);
    const loneCompanion = given.length === 1 && /^tokenizer_config\.json$/i.test(given[0].name);
    if (found.length === 0) return loneCompanion ? [] : given;
    this.close();
    // One model's tokenizer would run with another's weights, and give nonsense.
    if (this.worked) Object.assign(this, { files: {}, folder: "", worked: false });
    for (const { file, part } of found.sort((a, b) => rank(b.file) - rank(a.file))) {
      this.files[part as Part] = new File([file.data], base(file));
      if (part === "onnx") this.folder = folder(file);
    }
    const taken = (file: NamedFile): boolean =>
      folder(file) !== "" || COMPANION.test(file.name) || found.some((one) => one.file === file);
    return given.filter((file) => !(near.includes(file) && taken(file)));
  }

  async answer(path: string, body: string): Promise<Fetched> {
    const lacking = Object.entries(WANTED).filter(([part]) => !(part in this.files));
    if (lacking.length > 0)
      return { refusal: "site.classifier.lacks", said: lacking.map(([, name]) => name).join(", ") };
    const files = this.files as Files;
    if (files.onnx.size >= MOST_BYTES) return { refusal: "site.classifier.too_big", file: files.onnx.name };
    this.loading ??= this.load(files).catch((error: Error) => ({
      refusal: "site.classifier.bad_file",
      file: files.onnx.name,
      said: error.message,
    }));
    const loaded = await this.loading;
    if ("refusal" in loaded) return loaded;
    if (this.last?.request !== path + body) this.last = { request: path + body, answer: this.ask({ path, body }) };
    const answer = await this.last.answer;
    this.worked ||= path === "/predict" && "status" in answer && answer.status === 200;
    return answer;
  }

  private async load(files: Files): Promise<Fetched> {
    await fileRead;
    const name = this.folder ? `${this.folder}/${files.onnx.name.replace(/\.onnx$/i, "")}` : files.onnx.name;
    const script = new Blob([await unpack(templateText("nli-worker"))], { type: "text/javascript" });
    // In WebKit, the worker of a page that was opened from disk could not read them itself.
    const read = async (file: File): Promise<{ name: string; bytes: ArrayBuffer }> => ({
      name: file.name,
      bytes: await file.arrayBuffer(),
    });
    const [onnx, tokenizer, config] = await Promise.all([files.onnx, files.tokenizer, files.config].map(read));
    this.worker = new Worker(URL.createObjectURL(script));
    return this.ask({ runtime: templateText("onnxruntime"), name, files: { onnx, tokenizer, config } }, [onnx.bytes]);
  }

  private ask(message: ToClassifier, given: ArrayBuffer[] = []): Promise<Fetched> {
    return new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = (event: MessageEvent<Fetched>): void => resolve(event.data);
      if (!this.worker) return;
      this.worker.onerror = (event: ErrorEvent): void => {
        event.preventDefault();
        this.close();
        resolve({ refusal: "site.classifier.bad_file", file: this.files.onnx?.name, said: event.message });
      };
      this.worker.postMessage(message, [port2, ...given]);
    });
  }

  private close(): void {
    this.worker?.terminate();
    this.worker = this.loading = this.last = undefined;
  }
}
