import { el } from "../ui/dom";

/** What an empty page says. The pen draws straight through it. */
export function greeting(): HTMLElement {
  return el(
    "div",
    { className: "greeting" },
    el("h2", {}, "Draw a mass on a spring"),
    el("p", {}, "Or a linkage, or a circuit. Then press play, and your own ink comes to life."),
    el("p", {}, "You can also open, paste or drop a picture, or point a camera at the board."),
  );
}
