// The page's state, for scripts in <html data-state> and for the eye in the class "slow".
const root = document.documentElement;

/** The scripts run before the modules at the end of the file have been read. */
export const fileRead: Promise<unknown> = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** Waits until the file has been read past the element with an id. */
export function readPast(id: string): Promise<void> {
  return new Promise((resolve) => {
    const look = (): void => {
      if (!document.getElementById(id)?.nextSibling) return;
      observer.disconnect();
      resolve();
    };
    const observer = new MutationObserver(look);
    observer.observe(document.body, { childList: true });
    look();
  });
}

/** Gives what the build put into the file under an id. */
export function templateText(id: string): string {
  return (document.getElementById(id) as HTMLTemplateElement | null)?.content.textContent ?? "";
}

/** A delayed CSS transition would do instead of a timer, but it repaints the page on every change. */
const SLOW_MS = 200;
let timer = 0;

export function setState(state: string): void {
  root.dataset.state = state;
  if (state === "busy") {
    timer ||= window.setTimeout(() => root.classList.add("slow"), SLOW_MS);
    return;
  }
  clearTimeout(timer);
  timer = 0;
  root.classList.remove("slow");
}

let calls = 0;

/** Shows the progress bar, with its Cancel, while slow work goes on that is no link's. */
export function showWork<T>(work: Promise<T>): Promise<T> {
  calls++;
  const slow = setTimeout(() => root.classList.add("calling"), SLOW_MS);
  return work.finally(() => {
    clearTimeout(slow);
    if (--calls === 0) root.classList.remove("calling");
  });
}
