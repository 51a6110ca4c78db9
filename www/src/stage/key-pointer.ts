// A pointer that the arrow keys move, so that every tool works without a mouse, a pen or a finger.
import type { Point } from "chalkwork";

import { centre } from "../page/box";
import { el } from "../ui/dom";
import type { Stage } from "./stage";
import type { Gesture } from "./tools";

/** In screen pixels: one press of an arrow, and one with Ctrl. */
const STEP = 8;
const STRIDE = 48;
const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class KeyPointer {
  readonly #cross = el("div", { className: "key-pointer", hidden: true });
  #at: Point | undefined;
  #drag: Gesture | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly begin: (point: Point) => Gesture | undefined,
  ) {
    const { surface } = stage;
    stage.layer.append(this.#cross);
    surface.tabIndex = 0;
    surface.onfocus = () => this.#show(surface.matches(":focus-visible"));
    surface.addEventListener("pointerdown", () => this.#show(false));
    surface.onkeydown = (event) => this.#press(event);
    surface.onkeyup = ({ key }) => {
      if (key === "Shift") this.#finish("end");
    };
    surface.onblur = () => {
      this.#finish("end");
      this.#show(false);
    };
  }

  get #place(): Point {
    return (this.#at ??= centre(this.stage.view.free));
  }

  #show(shown: boolean): void {
    this.#cross.hidden = !shown;
    if (shown) Object.assign(this.#cross.style, { left: `${this.#place.x}px`, top: `${this.#place.y}px` });
  }

  #press(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (event.altKey || event.metaKey || !(arrow ?? ["Enter", "Escape"].includes(event.key))) return;
    event.preventDefault();
    if (event.key === "Escape") {
      this.#finish("cancel");
      return;
    }
    // Enter after a mouse has been at work would tap wherever the hidden pointer happens to be.
    const acts = arrow ? event.shiftKey : !this.#cross.hidden;
    if (acts) this.#drag ??= this.begin(this.stage.view.toPage(this.#place));
    if (arrow) this.#move(arrow, event.ctrlKey ? STRIDE : STEP);
    this.#show(true);
    if (!arrow) this.#finish("end");
  }

  /** At the edge of the free area the page moves instead. */
  #move([dx, dy]: [number, number], step: number): void {
    const { view } = this.stage;
    const [left, top, right, bottom] = view.free;
    const wanted = { x: this.#place.x + dx * step, y: this.#place.y + dy * step };
    const onPage = view.toPage(wanted);
    this.#at = { x: Math.min(right, Math.max(left, wanted.x)), y: Math.min(bottom, Math.max(top, wanted.y)) };
    if (this.#at.x !== wanted.x || this.#at.y !== wanted.y) view.place(onPage, this.#at);
    this.#drag?.move([onPage]);
    this.stage.showGesture(this.#drag);
  }

  #finish(how: "end" | "cancel"): void {
    const gesture = this.#drag;
    this.#drag = undefined;
    if (!gesture) return;
    gesture[how]();
    this.stage.showGesture(undefined);
  }
}
