// A page inside a slide: it fits its frame, hands a clicker's keys to the deck, and
// answers the deck's messages.
import { changed, split } from "./address";
import { run } from "./api";
import { onClicker } from "./clicker";
import { fieldsOf, isLink, type ToDeck } from "./deck-protocol";
import type { Change } from "./protocol";
import type { Session } from "./session";

/** Below this, text could not be read from the back of the room, so the figure scrolls instead. */
const LEAST_ZOOM = 0.62;

/** Shrinks a slide until it fits its frame. It is a transform, as browsers disagree on what `zoom` measures. */
export function fit(): void {
  const slide = document.getElementById("slide");
  if (!slide) return;
  const room = innerHeight - (document.getElementById("deck-bar")?.offsetHeight ?? 0);
  const excess = (): number => slide.getBoundingClientRect().height / (room + 0.5);
  slide.classList.remove("tight");
  let zoom = 1;
  slide.style.setProperty("--zoom", "1");
  while (excess() > 1 && zoom > LEAST_ZOOM) {
    zoom = Math.max(LEAST_ZOOM, Math.min(zoom - 0.03, zoom / Math.sqrt(excess())));
    slide.style.setProperty("--zoom", String(zoom));
  }
  slide.classList.toggle("tight", excess() > 1);
}

/** The deck's origin is unknown, as it may be a file. Nothing private is ever sent. */
function tell(message: ToDeck): void {
  parent.postMessage(message, "*");
}

function isKnobValue(value: unknown): boolean {
  return value === null || ["string", "number", "boolean"].includes(typeof value);
}

/** Sends the result of the current link. It is computed afresh, from the link alone. */
async function answer(session: Session, id: number): Promise<void> {
  const [experiment, params] = split(session.address.link);
  const knobs = [...params].filter(([name]) => !/^(ui\..*|lang|theme|embed|show)$/.test(name));
  try {
    if (session.work.begun)
      throw new Error("The user has opened files or done work in this frame, so its results stay in it.");
    tell({
      groundlab: 1,
      type: "result",
      id,
      result: await run(session.engine, experiment, Object.fromEntries(knobs)),
    });
  } catch (error) {
    tell({ groundlab: 1, type: "result", id, error: (error as Error).message });
  }
}

export function serveDeck(session: Session): void {
  addEventListener("message", (event) => {
    const m = event.source === parent ? fieldsOf(event.data) : undefined;
    if (m?.type === "hello") {
      tell({ groundlab: 1, type: "hello", fresh: false });
    } else if (m?.type === "open" && isLink(m.link)) {
      session.go(m.link);
    } else if (m?.type === "set" && typeof m.knobs === "object" && m.knobs) {
      const changes = Object.entries(m.knobs);
      if (!changes.every(([, value]) => isKnobValue(value))) return;
      const spelt = changes.map(([name, value]): Change => [name, value === null ? null : String(value)]);
      session.go(changed(session.address.link, spelt)); // the deck's text stays in the link, and leaves the user's alone
    } else if (m?.type === "get" && typeof m.id === "number") {
      void answer(session, m.id);
    }
  });
  onClicker(({ key, shiftKey }) => tell({ groundlab: 1, type: "key", key, shiftKey }), "#app:not(:has(#deck-bar))");
  session.afterFrame.push(({ state, link }) => {
    if (state !== "busy" && !session.work.begun) tell({ groundlab: 1, type: "state", state, link });
  });
  tell({ groundlab: 1, type: "hello", fresh: true });
}

/** Calls start once the frame is on screen, so that a deck of many costs one engine at a time. */
export function whenSeen(start: () => void): void {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    start();
  });
  observer.observe(document.body);
}
