import { split } from "./address";

/** Sets the theme and the slide layout, which the style sheet needs before the engine runs. */
export function applyLook(link: string): void {
  const [path, params] = split(link);
  const asked = params.get("theme");
  const dark = asked === "dark" || (asked !== "light" && matchMedia("(prefers-color-scheme: dark)").matches);
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  const slide = path.startsWith("deck/") || ["1", "true"].includes(params.get("embed") ?? "");
  document.documentElement.toggleAttribute("data-embed", slide);
}
