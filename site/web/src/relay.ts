// Passes a worker's requests to the model.
import type { FromWorker } from "./protocol";

type ModelMessage = Extract<FromWorker, { type: "fetch" | "abort" }>;

export class Relay {
  private readonly underWay = new Map<number, AbortController>();

  receive(message: ModelMessage, worker: Worker | undefined): void {
    if (message.type === "abort") {
      this.underWay.get(message.id)?.abort();
    } else {
      const controller = new AbortController();
      this.underWay.set(message.id, controller);
      void globalThis.live
        ?.ask(message, controller.signal)
        .catch(() => ({})) // no server, or one that refuses this origin: a browser does not say which
        .then((response) => {
          this.underWay.delete(message.id);
          worker?.postMessage({ ...response, type: "fetched", id: message.id });
        });
    }
  }

  abortAll(): void {
    for (const controller of this.underWay.values()) controller.abort();
  }
}
