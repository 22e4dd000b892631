// Only live.html has this script. It makes the engine's requests of a model: to a
// server on this machine, or to a GGUF file that it runs itself.
import { Gguf } from "./gguf";
import type { Fetch, Fetched, Live } from "./protocol";

let gguf: Gguf | undefined;
let key = { address: "", value: "" };

/** The page's policy allows no other host either; this gives the reason in words. */
function isLocal(address: string): boolean {
  return /^https?:\/\/(localhost|127\.0\.0\.1)(:\d+)?(\/|$)/i.test(address);
}

async function ask({ address, method, path, body }: Fetch, signal: AbortSignal): Promise<Fetched> {
  if (address === gguf?.name) return gguf.answer(path, body, signal);
  if (!isLocal(address)) return { refusal: "site.model.not_local" };
  const headers = new Headers(body ? { "Content-Type": "application/json" } : {});
  const sent = key.address === address ? key.value : "";
  if (sent) headers.set("Authorization", `Bearer ${sent}`);
  const response = await fetch(address + path, { method, headers, body: body || null, signal, redirect: "error" });
  return {
    status: response.status,
    retryAfter: response.headers.get("Retry-After") ?? "",
    body: await response.text(),
    key: sent,
  };
}

globalThis.live = {
  ask,
  useServer(typed: string, value: string): string {
    const whole = typed.includes("://") ? typed.trim() : `http://${typed.trim()}`;
    const base = whole.replace(/(\/chat\/completions)?\/*$/, "");
    key = { address: /\/\/[^/]*$/.test(base) ? `${base}/v1` : base, value: value.trim() };
    return key.address;
  },
  useFile(name: string, data: Blob): string {
    gguf?.close();
    gguf = new Gguf(name.replace(/.*\//, ""), data);
    return gguf.name;
  },
} satisfies Live;
