// Keeps a worker alive. The page's thread holds the link, the work and the files, so a
// worker that dies is replaced and loses nothing.
import type { Call, Data, Frame, FromWorker, Page, Payload, Read } from "./protocol";
import { Relay } from "./relay";
import { fileRead, readPast, templateText } from "./state";
import type { Work } from "./work";

/** The worker's script, which the build defines. */
declare const WORKER_SOURCE: string;
const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** How long a worker may ignore a new link before it counts as stuck on an old one. */
const STUCK_MS = 5000;

export interface Listener {
  /** Every frame must be applied. Only the latest is of the current link. */
  frame(frame: Frame, latest: boolean): void;
  progress(share: number): void;
  /** The engine cannot run in this browser. */
  failed(cause: string): void;
}

interface Pending {
  call: Call;
  crashes: number;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** A change of the files is never cancelled, as it would lose them. */
function changesFiles(call: Call): boolean {
  return ["give", "use", "remove"].includes(call.type);
}

function packedData(): Data<string> {
  const shelved = [...document.querySelectorAll("template[id^=shelf-]")];
  const shelf = Object.fromEntries(shelved.map(({ id }) => [id, templateText(id)]));
  const [codeEnd, memory, course] = ["wasm-code-end", "wasm-memory", "course"].map(templateText);
  return { codeEnd, memory, course, shelf, isLive: !!globalThis.live };
}

async function deliver({ data, from, to }: Read, worker: Worker | undefined): Promise<void> {
  const piece = data.slice(from, to);
  const bytes = await piece.arrayBuffer().catch(() => null);
  worker?.postMessage({ type: "bytes", bytes }, bytes ? [bytes] : []);
}

export class Engine {
  /** The changes of the workspace and the model so far, which a new worker repeats. */
  private readonly edits: Call[] = [];
  private worker: Worker | undefined;
  private started = false;
  private broken = "";
  private lastId = 0;
  private latest: { id: number; page: Page; crashes: number; drawn: boolean } | undefined;
  private readonly pending = new Map<number, Pending>();
  private readonly relay = new Relay();
  private watchdog = 0;

  constructor(
    private readonly listener: Listener,
    private readonly work: Work,
  ) {}

  /** Unpacking is the longest part of starting, so a second worker does half of it and then ends. */
  start(): void {
    if (this.worker) return;
    const { port1, port2 } = new MessageChannel();
    const code = readPast("wasm-code").then(() => ({ code: templateText("wasm-code") }));
    this.worker = this.spawn(code, port1);
    this.spawn(fileRead.then(packedData), port2);
  }

  /** A worker boots while the file that holds its payload is still being read. */
  private spawn(payload: Promise<Payload>, port: MessagePort): Worker {
    const worker = new Worker(workerAddress);
    worker.onmessage = (event: MessageEvent<FromWorker>): void => this.receive(event.data);
    worker.onerror = (event: ErrorEvent): void => {
      event.preventDefault();
      this.crashed(event.message);
    };
    void payload.then((read) => worker.postMessage(read, [port]));
    return worker;
  }

  render(page: Page): void {
    this.latest = { id: ++this.lastId, page, crashes: 0, drawn: false };
    if (this.broken) this.listener.failed(this.broken);
    if (!this.started) return;
    this.send({ type: "render", id: this.latest.id, page });
    this.watchdog ||= window.setTimeout(() => this.restart(), STUCK_MS);
  }

  /** Ends every run and download. */
  cancel(): void {
    this.send({ type: "cancel" });
    for (const [id, { call, reject }] of this.pending) {
      if (changesFiles(call)) continue;
      this.pending.delete(id);
      reject(new DOMException("It was cancelled.", "AbortError"));
    }
  }

  call<T>(call: Call): Promise<T> {
    if (this.broken) return Promise.reject(new Error(this.broken));
    this.start();
    return new Promise<T>((resolve, reject) => {
      this.pending.set(++this.lastId, { call, crashes: 0, resolve, reject });
      this.send({ ...call, id: this.lastId });
    });
  }

  /** A worker that has yet to start is told everything when it does. */
  private send(message: object): void {
    if (this.started) this.worker?.postMessage(message);
  }

  private receive(message: FromWorker): void {
    switch (message.type) {
      case "started":
        this.started = true;
        for (const [name, lines] of this.work.calls) this.send({ type: "recall", name, lines: lines.join(""), id: 0 });
        for (const edit of this.edits) this.send({ ...edit, id: 0 });
        if (this.latest) this.send({ type: "render", id: this.latest.id, page: this.latest.page });
        for (const [id, { call }] of this.pending) this.send({ ...call, id });
        break;
      case "heard":
        this.calm();
        break;
      case "frame":
        if (this.latest?.id === message.id) this.latest.drawn = message.state !== "busy";
        this.listener.frame(message, this.latest?.id === message.id);
        break;
      case "progress":
        this.listener.progress(message.share);
        break;
      case "answer": {
        const waiting = this.pending.get(message.id);
        this.pending.delete(message.id);
        if (waiting && (changesFiles(waiting.call) || waiting.call.type === "connect")) this.edits.push(waiting.call);
        if (message.error === undefined) waiting?.resolve(message.value);
        else waiting?.reject(new Error(message.error));
        break;
      }
      case "recorded":
        this.work.record(message.name, message.lines);
        break;
      case "read":
        void deliver(message, this.worker);
        break;
      case "died":
        this.crashed(message.cause);
        break;
      default:
        this.relay.receive(message, this.worker);
    }
  }

  /** Whatever was running gets one more try. A link is then drawn without its result. */
  private crashed(cause: string): void {
    const latest = this.latest;
    if (!this.started || (latest?.page.halt && !latest.drawn)) {
      this.broken = cause;
      this.worker?.terminate();
      for (const waiting of this.pending.values()) waiting.reject(new Error(cause));
      this.listener.failed(cause);
      return;
    }
    const [oldest] = this.pending;
    if (latest && !latest.drawn) {
      if (++latest.crashes > 1) latest.page = { ...latest.page, halt: "crashed" };
    } else if (oldest && ++oldest[1].crashes > 1) {
      this.pending.delete(oldest[0]);
      oldest[1].reject(new Error(`The engine stopped twice on this request (${cause}).`));
    }
    this.restart();
  }

  private restart(): void {
    this.relay.abortAll();
    this.calm();
    if (this.worker) {
      this.worker.onmessage = this.worker.onerror = null;
      this.worker.terminate();
    }
    this.worker = undefined;
    this.started = false;
    this.start();
  }

  private calm(): void {
    clearTimeout(this.watchdog);
    this.watchdog = 0;
  }
}
