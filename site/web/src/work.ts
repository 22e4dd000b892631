// The user's work, which the engine reads and writes and this tab stores. It is in
// sessionStorage, so it outlasts a reload and ends with the tab.
import type { Change, Typed } from "./protocol";

/** A framed page has work of its own, under the address that it was first given. */
function owner(): string {
  if (parent === window) return "groundlab ";
  return history.state?.owner ?? `groundlab-frame ${encodeURIComponent(location.hash)} `;
}

const SCOPE = "scope ";
const TYPED = "typed";
const CALLS = "calls ";

export class Work {
  readonly owner: string = owner();
  readonly scopes = new Map<string, string>();
  /** What the user has done that the engine has yet to work in. */
  typed: Typed[] = [];
  /** The lines of each model's recording. */
  readonly calls = new Map<string, string[]>();
  /** There is work that the page's link alone would not give. */
  begun = false;
  /** The keys of what the browser has refused to store. */
  private readonly refused = new Set<string>();
  private unsaved = false;
  private lastCall = 0;

  constructor() {
    for (const [key, value] of this.stored()) {
      this.begun = true;
      if (key.startsWith(SCOPE)) this.scopes.set(key.slice(SCOPE.length), value);
      if (key === TYPED) this.typed = JSON.parse(value);
      if (!key.startsWith(CALLS)) continue;
      const [, number, name] = /^(\d+) (.*)/s.exec(key.slice(CALLS.length)) ?? [];
      this.lastCall = Number(number);
      this.linesOf(name).push(value);
    }
    addEventListener("beforeunload", (event) => {
      if (this.unkept && this.unsaved) event.preventDefault();
    });
  }

  get unkept(): boolean {
    return this.refused.size > 0;
  }

  type(link: string, changes: Change[]): void {
    this.begun = true;
    this.keepTyped([...this.typed, { link, changes }]);
  }

  /** Takes the engine's changes, which have worked in some of what was typed. */
  update(changes: Record<string, string>, done: Typed[]): void {
    if (done.length > 0) this.keepTyped(this.typed.filter((typed) => !done.includes(typed)));
    for (const [scope, value] of Object.entries(changes)) {
      if (value === (this.scopes.get(scope) ?? "")) continue;
      if (value) this.scopes.set(scope, value);
      else this.scopes.delete(scope);
      this.store(SCOPE + scope, value);
    }
  }

  /** Each call is an item of its own, so that storing one does not rewrite the others. */
  record(name: string, lines: string): void {
    this.linesOf(name).push(lines);
    const key = `${CALLS}${String(++this.lastCall).padStart(9, "0")} ${name}`;
    const gap = [...this.refused].some((refused) => refused.startsWith(CALLS)); // which may have been a header
    if (gap) this.unsaved = true;
    else this.store(key, lines);
  }

  /** The user has saved it all to a file. */
  saved(): void {
    this.unsaved = false;
  }

  /** Reloading also drops what the worker holds. */
  clear(): void {
    for (const [key] of this.stored()) this.store(key, "");
    this.unsaved = false;
    location.reload();
  }

  private linesOf(name: string): string[] {
    if (!this.calls.has(name)) this.calls.set(name, []);
    return this.calls.get(name) as string[];
  }

  private keepTyped(typed: Typed[]): void {
    this.typed = typed;
    this.store(TYPED, typed.length > 0 ? JSON.stringify(typed) : "");
  }

  private stored(): [key: string, value: string][] {
    try {
      const keys = Object.keys(sessionStorage).filter((key) => key.startsWith(this.owner));
      return keys.sort().map((key) => [key.slice(this.owner.length), sessionStorage.getItem(key) ?? ""]);
    } catch {
      return []; // a sandbox, or a setting, forbids storage
    }
  }

  private store(key: string, value: string): void {
    this.refused.delete(key);
    this.unsaved ||= value !== "";
    try {
      if (value) sessionStorage.setItem(this.owner + key, value);
      else sessionStorage.removeItem(this.owner + key);
    } catch {
      if (value) this.refused.add(key);
    }
  }
}
