// The tools that every mode has. All points are in the page's coordinates.
import type { Point } from "chalkwork";
import { Eraser, Hand, type IconNode, PenLine } from "lucide";

import { withoutStrokes } from "../correct/edits";
import { boxAround, distanceToSegment, grow, overlap, pointsAlong } from "../page/box";
import { type InkColor, type InkStroke, type Page, strokeBox } from "../page/page";
import { Signal } from "../ui/signal";
import { inkOutline } from "./ink";
import type { Stage } from "./stage";
import type { View } from "./view";

export interface Tool {
  id: string;
  label: string;
  icon: IconNode;
  /** Its shortcut: one lower-case letter. */
  key: string;
  /** A CSS cursor. */
  cursor: string;
  begin(point: Point): Gesture;
}

/** One movement of a pointer, from touching down to lifting. */
export interface Gesture {
  move(points: Point[]): void;
  end(): void;
  /** It was no gesture after all, but a palm or the start of a pinch. */
  cancel(): void;
  draw?(context: CanvasRenderingContext2D): void;
}

/** In rem on the screen, so that presentation mode writes bolder. */
const PEN_WIDTH = 0.22;
/** In screen pixels. */
const ERASER_RADIUS = 12;

export class Pen implements Tool {
  readonly id = "pen";
  readonly label = "Pen";
  readonly icon = PenLine;
  readonly key = "p";
  readonly cursor = "crosshair";
  /** A stroke is finished, and on the page. */
  readonly wrote = new Signal<InkStroke>();
  color: InkColor = "plain";

  constructor(
    private readonly page: Page,
    private readonly stage: Stage,
  ) {}

  begin(start: Point): Gesture {
    const { page, stage, color } = this;
    const points = [start];
    const width = (PEN_WIDTH * stage.palette.rem) / stage.view.zoom;
    return {
      move: (more) => points.push(...more),
      end: () => {
        const stroke = { points, color, width };
        page.edit({ ...page.content, strokes: [...page.content.strokes, stroke] });
        this.wrote.emit(stroke);
      },
      cancel: () => undefined,
      draw(context) {
        context.fillStyle = stage.penColor(color);
        context.fill(inkOutline(points, width));
      },
    };
  }
}

function touches(stroke: InkStroke, point: Point, radius: number): boolean {
  return (
    overlap(strokeBox(stroke), grow(boxAround([point]), radius)) &&
    stroke.points.some((to, i, all) => distanceToSegment(point, all[i - 1] ?? to, to) <= radius + stroke.width / 2)
  );
}

/** Removes whole strokes. One sweep is one step of undo. */
export function eraser(page: Page, stage: Stage): Tool {
  const begin = (start: Point): Gesture => {
    const radius = ERASER_RADIUS / stage.view.zoom;
    let [at, erased] = [start, false];
    const sweepTo = (to: Point) => {
      // A quick sweep reports points far apart, and must not jump over a line.
      const stops = pointsAlong(at, to, radius);
      at = to;
      const touched = page.content.strokes.filter((stroke) => stops.some((stop) => touches(stroke, stop, radius)));
      if (touched.length === 0) return;
      page[erased ? "amend" : "edit"](withoutStrokes(page.content, new Set(touched)));
      erased = true;
    };
    sweepTo(start);
    return {
      move: (points) => points.forEach(sweepTo),
      end: () => undefined,
      cancel() {
        if (erased) page.undo();
      },
      draw(context) {
        context.arc(at.x, at.y, radius, 0, 2 * Math.PI);
        context.lineWidth = 1.5 / stage.view.zoom;
        context.strokeStyle = stage.palette.muted;
        context.stroke();
      },
    };
  };
  return { id: "eraser", label: "Eraser", icon: Eraser, key: "e", cursor: "cell", begin };
}

export function hand(view: View): Tool {
  const begin = (grabbed: Point): Gesture => ({
    move: (points) => view.place(grabbed, view.toScreen(points.at(-1) ?? grabbed)),
    end: () => undefined,
    cancel: () => undefined,
  });
  return { id: "hand", label: "Move the page or a part", icon: Hand, key: "h", cursor: "grab", begin };
}
