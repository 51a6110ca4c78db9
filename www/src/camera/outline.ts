// Four corners over a picture, which a pointer or the arrow keys can move.
import type { Corners, Point } from "chalkwork";

import { el } from "../ui/dom";
import { Signal } from "../ui/signal";

/** Corners as parts of a picture's width and height, so that they suit it at any size. */
export type Outline = Corners;

export const WHOLE: Outline = [
  { x: 0, y: 0 },
  { x: 1, y: 0 },
  { x: 1, y: 1 },
  { x: 0, y: 1 },
];

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const NUDGE = 0.004;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -NUDGE, y: 0 },
  ArrowRight: { x: NUDGE, y: 0 },
  ArrowUp: { x: 0, y: -NUDGE },
  ArrowDown: { x: 0, y: NUDGE },
};
const SVG = "http://www.w3.org/2000/svg";

export function scaled(corners: Corners, across: number, down: number): Corners {
  return corners.map(({ x, y }) => ({ x: x * across, y: y * down })) as Corners;
}

const within = (part: number) => Math.min(1, Math.max(0, part));

export class OutlineEditor {
  /** Covers its parent, which must have the picture's shape. */
  readonly element = el("div", { className: "outline" });
  /** The user has moved a corner. */
  readonly moved = new Signal<Outline>();
  readonly #shade = document.createElementNS(SVG, "path");
  readonly #line = document.createElementNS(SVG, "polygon");
  readonly #handles = NAMES.map((name, index) => this.#handle(name, index));
  #outline = WHOLE;

  constructor() {
    const svg = document.createElementNS(SVG, "svg");
    svg.setAttribute("viewBox", "0 0 1 1");
    svg.setAttribute("preserveAspectRatio", "none");
    svg.append(this.#shade, this.#line);
    this.element.append(svg, ...this.#handles);
    this.outline = WHOLE;
  }

  get outline(): Outline {
    return this.#outline;
  }

  set outline(outline: Outline) {
    this.#outline = outline;
    const points = outline.map(({ x, y }) => `${x},${y}`).join(" ");
    this.#shade.setAttribute("d", `M-1,-1H2V2H-1ZM${points}Z`);
    this.#line.setAttribute("points", points);
    outline.forEach(({ x, y }, index) => {
      Object.assign(this.#handles[index]?.style ?? {}, { left: `${100 * within(x)}%`, top: `${100 * within(y)}%` });
    });
  }

  #handle(name: string, index: number): HTMLElement {
    const handle = el("button", { type: "button", className: "corner", ariaLabel: `${name} corner` });
    const moveTo = (x: number, y: number) => {
      this.outline = this.#outline.map((old, i) => (i === index ? { x: within(x), y: within(y) } : old)) as Outline;
      this.moved.emit(this.#outline);
    };
    handle.onpointerdown = (down) => {
      const [grip, frame] = [handle.getBoundingClientRect(), this.element.getBoundingClientRect()];
      // The corner keeps its distance from the pointer, so a finger need not cover it.
      const left = frame.left + down.clientX - grip.left - grip.width / 2;
      const top = frame.top + down.clientY - grip.top - grip.height / 2;
      handle.setPointerCapture(down.pointerId);
      handle.onpointermove = (move) => moveTo((move.clientX - left) / frame.width, (move.clientY - top) / frame.height);
    };
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
      handle.blur();
    };
    handle.onkeydown = (event) => {
      const [step, from] = [ARROWS[event.key], this.#outline[index]];
      if (!step || !from) return;
      event.preventDefault();
      moveTo(from.x + step.x, from.y + step.y);
    };
    return handle;
  }
}
