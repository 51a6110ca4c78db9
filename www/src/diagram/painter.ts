// Lines, arrows and tags that keep their size on the screen at any zoom.
import type { Point } from "chalkwork";

import type { Stage } from "../stage/stage";
import { remOnPage } from "./marks";

/** In rem. */
const HEAD = 0.6;
const TAG_TEXT = 0.8;

export const step = (from: Point, by: Point, times = 1): Point => ({
  x: from.x + by.x * times,
  y: from.y + by.y * times,
});

export class Painter {
  /** One rem, in the page's units. */
  readonly rem: number;

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly stage: Stage,
  ) {
    this.rem = remOnPage(stage);
  }

  /** Strokes what `trace` adds to a path, `width` rem wide. */
  stroke(color: string, width: number, trace: () => void, alpha = 1): void {
    const { context } = this;
    context.beginPath();
    trace();
    Object.assign(context, { strokeStyle: color, lineWidth: width * this.rem, globalAlpha: alpha });
    context.stroke();
    context.globalAlpha = 1;
  }

  line(points: readonly Point[], color: string, width: number, alpha = 1): void {
    this.stroke(color, width, () => points.forEach(({ x, y }) => this.context.lineTo(x, y)), alpha);
  }

  dot({ x, y }: Point, radius: number, color: string): void {
    this.context.beginPath();
    this.context.arc(x, y, radius * this.rem, 0, 2 * Math.PI);
    this.context.fillStyle = color;
    this.context.fill();
  }

  /** An arrowhead whose tip is at a point. */
  head(tip: Point, angle: number, color: string, size = HEAD): void {
    const barb = (turn: number) =>
      step(tip, { x: Math.cos(angle + turn), y: Math.sin(angle + turn) }, -size * this.rem);
    this.context.beginPath();
    for (const { x, y } of [tip, barb(0.42), barb(-0.42)]) this.context.lineTo(x, y);
    this.context.fillStyle = color;
    this.context.fill();
  }

  arrow(tail: Point, by: Point, color: string, width = 0.14): void {
    const length = Math.hypot(by.x, by.y) / this.rem;
    const head = Math.min(HEAD + width, length);
    if (length === 0) return;
    this.line([tail, step(tail, by, 1 - (0.8 * head) / length)], color, width);
    this.head(step(tail, by), Math.atan2(by.y, by.x), color, head);
  }

  /** Text on a plate, centred on a point. */
  tag(text: string, { x, y }: Point, color: string, italic = false): void {
    const { context, rem } = this;
    context.save();
    context.font = `${italic ? "italic " : ""}600 ${TAG_TEXT * rem}px ${this.stage.palette.font}`;
    const [width, height] = [context.measureText(text).width + 0.6 * rem, 1.2 * rem];
    context.beginPath();
    context.roundRect(x - width / 2, y - height / 2, width, height, 0.4 * rem);
    context.fillStyle = this.stage.palette.surface;
    context.fill();
    Object.assign(context, { fillStyle: color, textAlign: "center", textBaseline: "middle" });
    context.fillText(text, x, y + 0.05 * rem);
    context.restore();
  }
}
