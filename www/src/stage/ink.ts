// How a stroke looks. Its width is even, since a mouse and a finger have no pressure.
import type { Point } from "chalkwork";
import { getStroke } from "perfect-freehand";

import { pointsAlong } from "../page/box";
import type { InkStroke } from "../page/page";

/** perfect-freehand's tolerances are absolute, so every stroke is scaled to this width for it. */
const NOMINAL_WIDTH = 4;
/** Enough to calm a mouse's staircase, and too little to round off a quick zigzag. */
const STREAMLINE = 0.15;

export function inkOutline(points: readonly Point[], width: number): Path2D {
  const scale = NOMINAL_WIDTH / width;
  // Between samples that lie far apart, the outline would thin out toward each corner.
  const dense = points.flatMap((to, i) => pointsAlong(points[i - 1] ?? to, to, width));
  const scaled = dense.map(({ x, y }) => [x * scale, y * scale]);
  const outline = getStroke(scaled, {
    size: NOMINAL_WIDTH,
    thinning: 0,
    streamline: STREAMLINE,
    smoothing: 0.3,
    last: true,
  });
  const path = new Path2D();
  for (const [x, y] of outline) path.lineTo(x / scale, y / scale);
  path.closePath();
  return path;
}

const outlines = new WeakMap<InkStroke, Path2D>();

export function strokeOutline(stroke: InkStroke): Path2D {
  const path = outlines.get(stroke) ?? inkOutline(stroke.points, stroke.width);
  outlines.set(stroke, path);
  return path;
}
