import type { Point } from "chalkwork";

import { type Box, boxAround, centre, sizeOf } from "../page/box";
import { Signal } from "../ui/signal";

const MIN_ZOOM = 0.05;
const MAX_ZOOM = 16;
/** Fitting enlarges no more than this, or a single dot would fill the window. */
const MAX_FIT_ZOOM = 2.5;

/** Which part of the page is on the screen. Screen coordinates are the window's CSS pixels. */
export class View {
  readonly changed = new Signal();
  readonly #freeArea: HTMLElement;
  #zoom = 1;
  #origin: Point = { x: 0, y: 0 };

  /** `freeArea` spans the part of the window that no toolbar or panel covers. */
  constructor(freeArea: HTMLElement) {
    this.#freeArea = freeArea;
  }

  get zoom(): number {
    return this.#zoom;
  }

  /** The part of the screen that nothing covers. */
  get free(): Box {
    const { left, top, right, bottom } = this.#freeArea.getBoundingClientRect();
    return [left, top, right, bottom];
  }

  /** The part of the page that is in the window. */
  get visible(): Box {
    return boxAround([this.toPage({ x: 0, y: 0 }), this.toPage({ x: innerWidth, y: innerHeight })]);
  }

  toScreen({ x, y }: Point): Point {
    return { x: x * this.#zoom + this.#origin.x, y: y * this.#zoom + this.#origin.y };
  }

  toPage({ x, y }: Point): Point {
    return { x: (x - this.#origin.x) / this.#zoom, y: (y - this.#origin.y) / this.#zoom };
  }

  /** Pans so that a point of the page lies at a point of the screen. */
  place(onPage: Point, onScreen: Point, zoom = this.#zoom): void {
    this.#zoom = Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, zoom));
    this.#origin = { x: onScreen.x - onPage.x * this.#zoom, y: onScreen.y - onPage.y * this.#zoom };
    this.changed.emit();
  }

  zoomBy(factor: number, around = centre(this.free)): void {
    this.place(this.toPage(around), around, this.#zoom * factor);
  }

  fit(box: Box, maxZoom = MAX_FIT_ZOOM): void {
    const [width, height] = sizeOf(box);
    const [freeWidth, freeHeight] = sizeOf(this.free);
    this.place(centre(box), centre(this.free), Math.min(freeWidth / width, freeHeight / height, maxZoom));
  }

  reset(): void {
    this.place({ x: 0, y: 0 }, { x: 0, y: 0 }, 1);
  }
}
