// Runs an entailment model off the page's thread. onnx.ts is the other end.
import { BadPart, Nli } from "./nli";
import type { Fetched } from "./protocol";
import { unpack } from "./unpack";

export type Part = "onnx" | "tokenizer" | "config";
export type Files = Record<Part, { name: string; bytes: ArrayBuffer }>;

/** The first message loads the model, and each later one is a request. Each is answered on its port. */
export type ToClassifier = { runtime: string; name: string; files: Files } | { path: string; body: string };

let nli: Nli | undefined;
let queue: Promise<unknown> = Promise.resolve();

async function answer(message: ToClassifier): Promise<Fetched> {
  if ("path" in message) {
    const { status, body } = await (nli as Nli).answer(message.path, message.body);
    return { status, retryAfter: "", body: JSON.stringify(body) };
  }
  const { name, files } = message;
  try {
    const [tokenizer, config] = [files.tokenizer, files.config].map(({ bytes }) => new TextDecoder().decode(bytes));
    const onnx = new Uint8Array(files.onnx.bytes);
    nli = await Nli.load(await unpack(message.runtime), { name, onnx, tokenizer, config });
    return { status: 200, retryAfter: "", body: "" };
  } catch (error) {
    const [file, said] = [
      files[error instanceof BadPart ? error.part : "onnx"].name,
      (error as Error).message.slice(0, 300),
    ];
    return { refusal: "site.classifier.bad_file", file, said };
  }
}

self.onmessage = ({ data, ports: [port] }: MessageEvent<ToClassifier>): void => {
  queue = queue.then(async () => port.postMessage(await answer(data)));
};
