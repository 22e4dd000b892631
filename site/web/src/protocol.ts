// The messages between the page and its worker. wasm/handle.go is the other end.

/** A user's file, named by its path within what was dropped. */
export interface NamedFile {
  name: string;
  data: Blob;
}

/** All that the engine needs to draw the page. */
export interface Page {
  link: string;
  base: string;
  lang: string;
  narrow: boolean;
  /** Why the link is to be drawn without running it. */
  halt: "" | "cancelled" | "crashed";
  /** The user has asked for the calls to a model that the link needs. */
  spend?: boolean;
}

/** A change of the workspace or the model. Its answer is the link to go on from, if that changes. */
export type Edit =
  | { type: "give"; page: Page; files: NamedFile[] }
  | { type: "remove"; page: Page; name: string }
  | { type: "connect"; page: Page; address: string; name: string };

/** A request that gets one answer. */
export type Call =
  | Edit
  | { type: "run"; experiment: string; knobs: [string, string][]; files: NamedFile[] }
  | { type: "download"; page: Page; name: string };

/** A drawn link: the whole page in html, or else the changed elements by id. */
export interface Frame {
  type: "frame";
  id: number;
  html: string;
  regions: Record<string, string>;
  title: string;
  lang: string;
  state: "ready" | "busy" | "error";
  link: string;
}

/** One HTTP request of a model. */
export interface Fetch {
  type: "fetch";
  id: number;
  address: string;
  method: string;
  path: string;
  body: string;
}

/** Its response; or the id of a message that says why none can be had. */
export type Fetched = { status: number; retryAfter: string; body: string; key?: string } | { refusal: string };

/** What live.html adds to the page. Each use… gives the address to connect to. */
export interface Live {
  ask(request: Fetch, signal: AbortSignal): Promise<Fetched>;
  useServer(typed: string, key: string): string;
  useFile(name: string, data: Blob): string;
}

declare global {
  var live: Live | undefined;
}

export type FromWorker =
  | Frame
  | Fetch
  | { type: "abort"; id: number }
  | { type: "recorded"; name: string; lines: string }
  | { type: "started" }
  | { type: "died"; cause: string }
  | { type: "heard" }
  | { type: "progress"; share: number }
  | { type: "answer"; id: number; value: unknown; error?: string };

/** A worker's first message: the module's code, or for the helper all the rest. Each string is packed. */
export type Payload = { code: string } | Data<string>;

/** What the module starts from: the image of its memory, the course, and which page it is in. */
export interface Data<Bytes> {
  memory: Bytes;
  course: Bytes;
  isLive: boolean;
}
