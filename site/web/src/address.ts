// The link, which holds the settings, and its copy in the address bar and the history.
import type { Change } from "./protocol";

/** Browsers refuse to rewrite the address much more often than this. */
const WRITE_MS = 300;

export function split(link: string): [path: string, params: URLSearchParams] {
  const at = link.indexOf("?");
  const path = (at < 0 ? link : link.slice(0, at)).replace(/^#?\/*|\/+$/g, "");
  return [path, new URLSearchParams(at < 0 ? "" : link.slice(at + 1))];
}

/** Gives the link with each parameter set, or removed where its value is null. */
export function changed(link: string, changes: Iterable<Change>): string {
  const [path, params] = split(link);
  for (const [name, value] of changes) {
    if (value === null) params.delete(name);
    else params.set(name, value);
  }
  const query = params.toString().replaceAll("%2C", ",");
  return `#/${path}${query ? `?${query}` : ""}`;
}

/** Reads a control's data-set, in which an empty value removes its parameter. */
export function changesOf(query: string | undefined): Change[] {
  return [...new URLSearchParams(query)].map(([name, value]) => [name, value || null]);
}

export class Address {
  link: string = location.hash;
  private written: string = location.hash;
  private lastWrite = -WRITE_MS;
  private timer = 0;
  private pushed = false;

  /** moved is called when the user goes back, goes forward or edits the address. Each entry of the history gets state. */
  constructor(
    moved: () => void,
    private readonly state: object,
  ) {
    const follow = (): void => {
      if (location.hash === this.written) return;
      this.cancel();
      this.link = this.written = location.hash;
      moved();
    };
    addEventListener("popstate", follow);
    addEventListener("hashchange", follow);
  }

  /**
   * Makes a new entry in the history, unless the page is in a frame, whose history is its deck's.
   * A change of the work alone makes one only if it is the first, so that Back does not leave at once.
   */
  push(link: string): void {
    if (this.timer) this.write("replaceState");
    const same = link === this.link && this.pushed;
    this.pushed = true;
    this.link = link;
    this.write(same || parent !== window ? "replaceState" : "pushState");
  }

  /** Amends the current entry, as a drag or typing goes on. */
  replace(link: string): void {
    this.link = link;
    const wait = this.lastWrite + WRITE_MS - performance.now();
    if (wait <= 0) this.write("replaceState");
    else this.timer ||= window.setTimeout(() => this.write("replaceState"), wait);
  }

  /** Brings the address bar up to date at once. */
  settle(): void {
    if (this.timer) this.write("replaceState");
  }

  private write(method: "pushState" | "replaceState"): void {
    this.cancel();
    this.lastWrite = performance.now();
    try {
      history[method](this.state, "", this.link);
    } catch {
      // A sandbox may forbid it. The page works from its own copy of the link.
    }
    this.written = location.hash;
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.timer = 0;
  }
}
