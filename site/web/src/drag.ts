// Lets a pointer drag a guess along a bar, or draw it across a plot. The values are
// those of unseen sliders inside [data-draw], which the keyboard reaches directly.

export function listenForDrags(app: HTMLElement): void {
  app.addEventListener("pointerdown", (event) => {
    const pad = (event.target as Element).closest<HTMLElement>("[data-draw]");
    if (!pad || event.button !== 0) return;
    event.preventDefault(); // or the drag would select text
    pad.setPointerCapture(event.pointerId);
    follow(pad, event);
  });
  app.addEventListener("pointermove", (event) => {
    const pad = (event.target as Element).closest<HTMLElement>("[data-draw]");
    if (pad?.hasPointerCapture(event.pointerId)) follow(pad, event);
  });
}

/** On a plot, the sliders stand evenly from the second stop to the right edge, and the nearest one moves. */
function follow(pad: HTMLElement, event: PointerEvent): void {
  const area = pad.querySelector("[data-area]")?.getBoundingClientRect();
  const sliders = [...pad.querySelectorAll("input")];
  if (!area) return;
  const across = (event.clientX - area.left) / area.width;
  const share = pad.dataset.draw === "x" ? across : (area.bottom - event.clientY) / area.height;
  const stop = Math.min(Math.max(Math.round(across * sliders.length), 1), sliders.length);
  const slider = sliders[stop - 1];
  if (!slider) return;
  const held = slider.value;
  slider.valueAsNumber = Number(slider.min) + share * (Number(slider.max) - Number(slider.min));
  if (slider.value !== held || event.type === "pointerdown")
    slider.dispatchEvent(new Event("input", { bubbles: true }));
}
