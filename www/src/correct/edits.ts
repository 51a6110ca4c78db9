// The page's corrections as plain data. What they do is decided in Rust.
import type { Edit, Point } from "chalkwork";

import { contains, distanceToSegment, grow, sizeOf } from "../page/box";
import { type Content, type InkStroke, strokeBox } from "../page/page";

/** A correction may lie this far outside the box of the stroke that it is about, as a share of the box's size. */
const NEAR_STROKE = 0.15;

/** The point at which `edit` is made. */
export function getEditPosition(edit: Edit): Point {
  if ("part" in edit) return edit.part.at;
  return "at" in edit ? edit.at : edit.from;
}

/** Applies `mapPoint` to each point of `edit`. */
export function mapEdit(edit: Edit, mapPoint: (point: Point) => Point): Edit {
  const reviver = (_: string, value: unknown) => {
    const { x, y } = (value ?? {}) as Partial<Point>;
    return x === undefined || y === undefined ? value : mapPoint({ x, y });
  };
  return JSON.parse(JSON.stringify(edit), reviver) as Edit;
}

/** The nearest of the strokes that lie around a point. */
function strokeAt(strokes: readonly InkStroke[], point: Point): InkStroke | undefined {
  const gapTo = ({ points }: InkStroke) =>
    points.reduce((least, to, i) => Math.min(least, distanceToSegment(point, points[i - 1] ?? to, to)), Infinity);
  const surrounds = (stroke: InkStroke) => {
    const box = strokeBox(stroke);
    return contains(grow(box, NEAR_STROKE * Math.max(...sizeOf(box))), point);
  };
  return strokes.filter(surrounds).sort((a, b) => gapTo(a) - gapTo(b))[0];
}

/** Erases strokes, and the corrections to them: what is drawn there next deserves a fresh reading. */
export function withoutStrokes(content: Content, erased: ReadonlySet<InkStroke | undefined>): Content {
  const kept = content.edits?.filter((edit) => !erased.has(strokeAt(content.strokes, getEditPosition(edit))));
  return {
    ...content,
    strokes: content.strokes.filter((stroke) => !erased.has(stroke)),
    edits: kept?.length === content.edits?.length ? content.edits : kept,
  };
}
