// Strokes cross to the worker and into the wasm as one array. As objects, a full page would stall the pen.
import type { Point, Sketch } from "../wasm/chalkwork.js";
import { ChalkworkError } from "./error.js";

const refusal = () => new ChalkworkError("invalid-sketch", "strokes must be arrays of { x, y } points");

/** For each stroke, the number of its points and then their x and y. The wasm calls this too. */
export function packStrokes(strokes: unknown): Float64Array {
  if (strokes instanceof Float64Array) return strokes;
  if (!Array.isArray(strokes)) throw refusal();
  let [length, end] = [0, 0];
  for (const stroke of strokes as unknown[]) {
    if (!Array.isArray(stroke)) throw refusal();
    length += 1 + 2 * stroke.length;
  }
  const packed = new Float64Array(length);
  for (const stroke of strokes as (Partial<Point> | null)[][]) {
    packed[end++] = stroke.length;
    for (const point of stroke) {
      if (typeof point?.x !== "number" || typeof point.y !== "number") throw refusal();
      packed[end++] = point.x;
      packed[end++] = point.y;
    }
  }
  return packed;
}

/** The same sketch to the wasm, and quick to send. */
export function packed(sketch: Sketch): Sketch {
  const { strokes } = Object(sketch) as { strokes?: unknown };
  return strokes === undefined ? sketch : ({ strokes: packStrokes(strokes) } as unknown as Sketch);
}
