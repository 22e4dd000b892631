// A clicker's keys, which turn the slides of a track's own deck, or of a deck that frames the page.
import { DECK_KEYS } from "./deck-protocol";

/**
 * Reports whether the focused element has its own use for a key. A control that was
 * clicked keeps the focus, and the next arrow is then a clicker's. So only a text box,
 * or what the Tab key led to, takes arrows and Space.
 */
function uses(target: Element, key: string, tabbed: boolean): boolean {
  if (key.startsWith("Page")) return false;
  if (target.matches("textarea, input:is([type=text], [type=search])")) return true;
  const clicks = key === " " || key.startsWith("Arrow");
  if (clicks && !tabbed) return false;
  if (target.matches("input[type=checkbox], button, summary")) return key === " ";
  if (target.matches("input[type=range], svg")) return key.startsWith("Arrow");
  return target.matches("input, select");
}

/** Calls turn with each key that is meant to turn a slide, while a slide shows and the selector finds something. */
export function onClicker(turn: (event: KeyboardEvent) => void, selector: string): void {
  let tabbed = false;
  const onKey = (event: KeyboardEvent): void => {
    if (event.key === "Tab") tabbed = true;
    const plain = event.type === "keydown" && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (!plain || !DECK_KEYS.has(event.key) || uses(event.target as Element, event.key, tabbed)) return;
    if (!document.documentElement.hasAttribute("data-embed")) return; // a whole page needs them to scroll
    if (!document.querySelector(selector)) return;
    event.preventDefault();
    event.stopPropagation();
    turn(event);
  };
  addEventListener("keydown", onKey, true);
  addEventListener("keyup", onKey, true); // all that a frame hears of the Tab that enters it
  addEventListener("pointerdown", () => {
    tabbed = false;
  });
}

/** Gives those keys to the links in a deck's bar. */
export function turnSlides(): void {
  onClicker(({ key, shiftKey }) => {
    const back = ["PageUp", "ArrowLeft", "ArrowUp"].includes(key) || (key === " " && shiftKey);
    const on = ["PageDown", "ArrowRight", "ArrowDown", " "].includes(key);
    if (back || on) document.querySelector<HTMLElement>(`#deck-bar [rel=${back ? "prev" : "next"}]`)?.click();
  }, "#deck-bar");
}

export function toggleFullScreen(): Promise<void> {
  return document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
}
