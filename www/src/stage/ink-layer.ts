// A picture of a full page's ink, so that a frame costs the same however much has been drawn.
import { boxAround, overlap } from "../page/box";
import { type InkStroke, strokeBox } from "../page/page";

/** The picture is repainted in squares of this side, in the canvas's pixels. */
const SQUARE = 128;
/** One frame repaints about this much, in the units of `weightOf`. */
const FRAME_WEIGHT = 2500;

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
export type Fill = (context: Context, stroke: InkStroke) => void;

/** What strokes cost to paint, in points. */
export function weightOf(strokes: readonly InkStroke[]): number {
  return strokes.reduce((sum, { points }) => sum + 10 + points.length, 0);
}

export class InkLayer {
  #picture = new OffscreenCanvas(1, 1);
  #transform = new DOMMatrix();
  #strokes: readonly InkStroke[] = [];
  /** The numbers of the squares that are out of date, the longest so first. */
  #stale = new Set<number>();

  constructor(private readonly fill: Fill) {}

  /** Draws strokes as far as they are painted. Returns false while a later frame has more to show. */
  draw(context: CanvasRenderingContext2D, strokes: readonly InkStroke[]): boolean {
    this.#follow(context);
    this.#take(strokes);
    this.#repaint();
    context.save();
    context.resetTransform();
    context.drawImage(this.#picture, 0, 0);
    context.restore();
    return this.#stale.size === 0;
  }

  /** For when the colours have changed. */
  outdate(): void {
    const count = this.#columns * Math.ceil(this.#picture.height / SQUARE);
    this.#stale = new Set([...this.#stale, ...Array(count).keys()].filter((square) => square < count));
  }

  get #columns(): number {
    return Math.ceil(this.#picture.width / SQUARE);
  }

  /** After a pan or a zoom the old picture, moved, stands in until its squares are repainted. */
  #follow(context: CanvasRenderingContext2D): void {
    const [transform, { width, height }, old] = [context.getTransform(), context.canvas, this.#picture];
    if (width === old.width && height === old.height && String(transform) === String(this.#transform)) return;
    this.#picture = new OffscreenCanvas(width, height);
    this.#paint(transform.multiply(this.#transform.inverse()), (picture) => picture.drawImage(old, 0, 0));
    old.width = 0;
    this.#transform = transform;
    this.outdate();
  }

  #take(strokes: readonly InkStroke[]): void {
    const before = this.#strokes;
    this.#strokes = strokes;
    const added = strokes.slice(before.length);
    if (before.every((stroke, i) => stroke === strokes[i]) && weightOf(added) <= FRAME_WEIGHT) {
      this.#paint(this.#transform, (picture) => added.forEach((stroke) => this.fill(picture, stroke)));
      return;
    }
    const [was, is] = [new Set(before), new Set(strokes)];
    const changed = [...before.filter((it) => !is.has(it)), ...strokes.filter((it) => !was.has(it))];
    this.#stale = new Set([...changed.flatMap((stroke) => this.#squaresOf(stroke)), ...this.#stale]);
  }

  #squaresOf(stroke: InkStroke): number[] {
    const { a: zoom, e, f } = this.#transform;
    const [left, top, right, bottom] = strokeBox(stroke);
    const span = (from: number, to: number, shift: number, side: number) => {
      const [first, last] = [Math.max(0, from * zoom + shift - 1), Math.min(side - 1, to * zoom + shift + 1)];
      const start = Math.floor(first / SQUARE);
      return Array.from({ length: Math.floor(last / SQUARE) + 1 - start }, (_, i) => start + i);
    };
    const columns = span(left, right, e, this.#picture.width);
    return span(top, bottom, f, this.#picture.height).flatMap((row) => columns.map((it) => row * this.#columns + it));
  }

  #repaint(): void {
    const toPage = this.#transform.inverse();
    let weight = 0;
    for (const square of this.#stale) {
      if (weight > FRAME_WEIGHT) return;
      this.#stale.delete(square);
      const [x, y] = [SQUARE * (square % this.#columns), SQUARE * Math.floor(square / this.#columns)];
      const corners = [-1, SQUARE + 1].map((step) => toPage.transformPoint({ x: x + step, y: y + step }));
      const area = boxAround(corners);
      const strokes = this.#strokes.filter((stroke) => overlap(area, strokeBox(stroke)));
      weight += weightOf(strokes);
      this.#paint(new DOMMatrix(), (picture) => {
        picture.clearRect(x, y, SQUARE, SQUARE);
        picture.beginPath();
        picture.rect(x, y, SQUARE, SQUARE);
        picture.clip();
        picture.setTransform(this.#transform);
        for (const stroke of strokes) this.fill(picture, stroke);
      });
    }
  }

  #paint(transform: DOMMatrix, draw: (picture: Context) => void): void {
    const picture = this.#picture.getContext("2d");
    if (!picture) return;
    picture.save();
    picture.setTransform(transform);
    draw(picture);
    picture.restore();
  }
}
