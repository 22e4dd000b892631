// The messages between the page and its worker. wasm/handle.go is the other end.

/** A user's file, named by its path within what was dropped. */
export interface NamedFile {
  name: string;
  data: Blob;
}

/** A parameter's new value, or null to remove it. */
export type Change = [name: string, value: string | null];

/** One use of a control that changes the user's work, and the link at that time. */
export interface Typed {
  link: string;
  changes: Change[];
}

/** All that the engine needs to draw the page. */
export interface Page {
  link: string;
  base: string;
  lang: string;
  narrow: boolean;
  framed: boolean;
  work: [scope: string, value: string][];
  typed: Typed[];
  /** The browser will not store the work. */
  unkept: boolean;
  /** Set, to a new value each time, while a student's id is being typed. */
  naming: string;
  /** Why the link is to be drawn without running it. */
  halt: "" | "cancelled" | "crashed";
  /** The user has asked for the calls to a model that the link needs, or to pause a classifier's. */
  calls?: "" | "spend" | "pause";
}

/** A change of the workspace or the model. Its answer is an Outcome. */
export type Edit =
  | { type: "give"; page: Page; files: NamedFile[] }
  | { type: "use"; page: Page; experiment: string; names: string; together: boolean }
  | { type: "remove"; page: Page; name: string }
  | { type: "connect"; page: Page; address: string; name: string; fields: string }
  | { type: "connect"; page: Page; address: string; name: string; labels: string };

export interface Outcome {
  /** The link to go on from. */
  link: string;
  work: Record<string, string>;
  remark: string;
  refusal: string;
}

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
  /** The parameters that are work on this page. One that ends in a dot stands for all that start so. */
  private: string[];
  /** The scopes of the work that have changed, and "" for one that is gone. */
  work: Record<string, string>;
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

/** Its response; or the id and values of a message that says why none can be had; or that it broke off. */
export type Fetched =
  | { status: number; retryAfter: string; body: string; key?: string }
  | { refusal: string; file?: string; said?: string }
  | { dropped: true };

/** What live.html adds to the page. useServer and useGguf give the address to connect to. */
export interface Live {
  ask(request: Fetch, signal: AbortSignal): Promise<Fetched>;
  useServer(typed: string, key: string): string;
  useGguf(files: NamedFile[]): string;
  /** Takes an entailment model's files, whose address is "onnx", and gives the others. */
  useOnnx(files: NamedFile[]): Promise<NamedFile[]>;
}

declare global {
  var live: Live | undefined;
}

/** Asks for part of a file. The worker waits for `{ type: "bytes", bytes }`, whose bytes are null if it cannot be read. */
export interface Read {
  type: "read";
  data: Blob;
  from: number;
  to: number;
}

export type FromWorker =
  | Frame
  | Fetch
  | { type: "abort"; id: number }
  | { type: "recorded"; name: string; lines: string }
  | Read
  | { type: "started" }
  | { type: "died"; cause: string }
  | { type: "heard" }
  | { type: "progress"; share: number }
  | { type: "answer"; id: number; value: unknown; error?: string };

/** A worker's first message: most of the module's code, or for the helper all the rest. Each string is packed. */
export type Payload = { code: string } | Data<string>;

/** The rest of the code, the image of the memory, the course, the shelf, and which page this is. */
export interface Data<Bytes> {
  codeEnd: Bytes;
  memory: Bytes;
  course: Bytes;
  /** The files, by name, that stay packed until the module asks for them. */
  shelf: Record<string, string>;
  isLive: boolean;
}
