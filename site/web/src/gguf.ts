// Runs a GGUF file with wllama, and answers as an OpenAI-compatible server would.
import { type CacheManager, Wllama } from "@wllama/wllama";
import type { Fetched } from "./protocol";
import { templateText } from "./state";
import { unpack } from "./unpack";

const CONTEXT_TOKENS = 4096;

// wllama asks for a module worker, which fails from file://. Its code runs as well in a classic one.
globalThis.Worker = class extends Worker {
  constructor(address: string | URL) {
    super(address);
  }
};

/** A worker may not read a Blob's address from file://, so wllama's own module goes as data. */
async function moduleAddress(): Promise<string> {
  const bytes = await unpack(templateText("wllama"));
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve(reader.result as string);
    reader.readAsDataURL(new Blob([bytes], { type: "application/wasm" }));
  });
}

function reply(status: number, body: unknown): Fetched {
  return { status, retryAfter: "", body: JSON.stringify(body) };
}

export class Gguf {
  private loaded: { embeddings: boolean; wllama: Wllama; ready: Promise<boolean> } | undefined;
  /** Some causes reach only wllama's logger. */
  private complaints: string[] = [];

  constructor(
    readonly name: string,
    private readonly data: Blob,
  ) {}

  close(): void {
    void this.loaded?.wllama.exit();
    this.loaded = undefined;
  }

  async answer(path: string, body: string, abortSignal: AbortSignal): Promise<Fetched> {
    if (!("Suspending" in WebAssembly)) return { refusal: "site.model.old_browser" };
    const embeddings = path === "/models" ? !!this.loaded?.embeddings : path === "/embeddings";
    const wllama = await this.load(embeddings);
    if (!wllama) return { refusal: "model.bad_gguf" };
    const { meta } = wllama.getModelMetadata();
    if (path === "/models") {
      const n_params = Number(meta["general.parameter_count"] ?? 0);
      return reply(200, { data: [{ id: this.name.replace(/\.gguf$/i, ""), meta: { n_params } }] });
    }
    if (!embeddings && Object.keys(meta).some((name) => name.endsWith(".pooling_type"))) {
      return reply(400, { error: { message: "It cannot chat." } });
    }
    const request = { ...JSON.parse(body), abortSignal };
    this.complaints = [];
    try {
      return reply(200, await (embeddings ? embed(wllama, request.input) : wllama.createChatCompletion(request)));
    } catch (error) {
      if ((error as Error).name === "RuntimeError") this.close();
      const cause = [(error as Error).message, ...this.complaints].join(" ");
      // A listed token that is half a character breaks the reply's JSON. The engine then asks without them.
      return reply(400, {
        error: { message: request.logprobs && /UTF-8/i.test(cause) ? `logprobs: ${cause}` : cause },
      });
    }
  }

  /** Gives nothing for a junk or cut file, which wllama loads without an error. */
  private async load(embeddings: boolean): Promise<Wllama | undefined> {
    if (this.loaded?.embeddings !== embeddings) {
      this.close();
      const quiet = (): void => {};
      const error = (...words: unknown[]): number => this.complaints.push(words.map(String).join(" "));
      const paths = { default: "" };
      const logger = { debug: quiet, log: quiet, warn: quiet, error };
      const wllama = new Wllama(paths, { logger, cacheManager: {} as CacheManager }); // nothing is downloaded or stored
      wllama.setCompat(null); // or it would choose a CDN
      const ready = moduleAddress().then(async (address) => {
        paths.default = address;
        await wllama.loadModel([this.data], {
          n_ctx: CONTEXT_TOKENS,
          n_parallel: 1,
          n_gpu_layers: 0,
          jinja: true,
          embeddings,
        });
        return (wllama.getLoadedContextInfo() as { success?: boolean }).success === true;
      });
      this.loaded = { embeddings, wllama, ready: ready.catch(() => false) };
    }
    const { wllama, ready } = this.loaded;
    return (await ready) ? wllama : undefined;
  }
}

/** wllama embeds one text at a time. */
async function embed(wllama: Wllama, texts: string[]): Promise<unknown> {
  const data = [];
  for (const [index, input] of texts.entries()) {
    data.push({ index, embedding: (await wllama.createEmbedding({ input })).data[0].embedding });
  }
  return { data };
}
