// Strokes as the database holds them. It copies what it stores at once, and points as objects would stall the pen.
import type { InkStroke } from "../page/page";

/** The x and y of each point. Before version 3 they were objects. */
export type StoredStroke = InkStroke | (Omit<InkStroke, "points"> & { points: Float64Array });

const packings = new WeakMap<InkStroke, StoredStroke>();

export function pack(stroke: InkStroke): StoredStroke {
  const known = packings.get(stroke);
  if (known) return known;
  const points = new Float64Array(2 * stroke.points.length);
  stroke.points.forEach(({ x, y }, i) => {
    points[2 * i] = x;
    points[2 * i + 1] = y;
  });
  const stored = { ...stroke, points };
  packings.set(stroke, stored);
  return stored;
}

export function unpack({ points, ...rest }: StoredStroke): InkStroke {
  if (!(points instanceof Float64Array)) return { ...rest, points };
  const point = (_: unknown, i: number) => ({ x: points[2 * i] ?? 0, y: points[2 * i + 1] ?? 0 });
  return { ...rest, points: Array.from({ length: points.length / 2 }, point) };
}
