// Starts the Go module inside the worker. The build puts Go's wasm_exec.js before it.
import type { Data, FromWorker, Payload } from "./protocol";
import { unpack, unpacking } from "./unpack";

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
  exit: (code: number) => void;
}

function die(cause: unknown): void {
  postMessage({ type: "died", cause: String(cause) } satisfies FromWorker);
}

/** Go would grow its memory a little at a time, and each step makes the browser collect garbage. */
const SPARE_PAGES = 1600;

/** Lays the image out. Each of its pieces is the length of a gap and of the data after it, and that data. */
function fill(memory: Uint8Array, image: ArrayBuffer): void {
  const lengths = new DataView(image);
  for (let from = 0, to = 0; from < image.byteLength; ) {
    const data = new Uint8Array(image, from + 8, lengths.getUint32(from + 4, true));
    to += lengths.getUint32(from, true);
    memory.set(data, to);
    to += data.length;
    from += 8 + data.length;
  }
}

/** Compiles the code as it is unpacked, while the helper unpacks its end and the data, and sends them to port. */
async function start(code: string, port: MessagePort): Promise<void> {
  const unpacked = new Promise<Data<ArrayBuffer>>((resolve) => {
    port.onmessage = (event: MessageEvent<Data<ArrayBuffer>>): void => resolve(event.data);
  });
  const ending = new TransformStream({
    flush: async (stream) => stream.enqueue(new Uint8Array((await unpacked).codeEnd)),
  });
  const go = new Go();
  go.exit = die;
  const { instance } = await WebAssembly.instantiateStreaming(
    new Response(unpacking(code).pipeThrough(ending), { headers: { "Content-Type": "application/wasm" } }),
    go.importObject,
  );
  const memory = instance.exports.mem as WebAssembly.Memory;
  memory.grow(SPARE_PAGES);
  const data = await unpacked;
  fill(new Uint8Array(memory.buffer), data.memory);
  const unshelve = (name: string, done: (file: Uint8Array) => void): void => {
    unpack(data.shelf[name])
      .then((file) => done(new Uint8Array(file)))
      .catch(die);
  };
  // The benchmark reads the module's memory here.
  Object.assign(globalThis, { course: new Uint8Array(data.course), memory, isLive: data.isLive, unshelve });
  void go.run(instance).catch(die);
}

async function help(packed: Data<string>, port: MessagePort): Promise<void> {
  const [codeEnd, memory, course] = await Promise.all([packed.codeEnd, packed.memory, packed.course].map(unpack));
  port.postMessage({ ...packed, codeEnd, memory, course }, [codeEnd, memory, course]);
  close();
}

self.onmessage = ({ data, ports: [port] }: MessageEvent<Payload>): void => {
  ("code" in data ? start(data.code, port) : help(data, port)).catch(die);
};
