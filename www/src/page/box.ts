// Boxes for laying out the screen. Geometry that decides what a drawing means is in Rust.
import type { Point } from "chalkwork";

export type Box = [left: number, top: number, right: number, bottom: number];

export type MapPoint = (point: Point) => Point;

export function boxAround(points: Iterable<Point>): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return [left, top, right, bottom];
}

/** The box around the mapped corners of a box. */
export function mapBox([left, top, right, bottom]: Box, mapPoint: MapPoint): Box {
  return boxAround([left, right].flatMap((x) => [top, bottom].map((y) => mapPoint({ x, y }))));
}

export function union(boxes: Box[]): Box {
  return boxAround(
    boxes.flatMap(([left, top, right, bottom]) => [
      { x: left, y: top },
      { x: right, y: bottom },
    ]),
  );
}

export function grow([left, top, right, bottom]: Box, margin: number): Box {
  return [left - margin, top - margin, right + margin, bottom + margin];
}

export function centre([left, top, right, bottom]: Box): Point {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

export function sizeOf([left, top, right, bottom]: Box): [width: number, height: number] {
  return [right - left, bottom - top];
}

export function contains([left, top, right, bottom]: Box, { x, y }: Point): boolean {
  return x >= left && x <= right && y >= top && y <= bottom;
}

export function overlap(a: Box, b: Box): boolean {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function distanceToSegment(point: Point, from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const clamped = Math.min(1, Math.max(0, along));
  return distance(point, { x: from.x + clamped * dx, y: from.y + clamped * dy });
}

/** Points at most `spacing` apart on the way from one point to another. The last is `to`, and `from` is left out. */
export function pointsAlong(from: Point, to: Point, spacing: number): Point[] {
  const steps = Math.ceil(distance(from, to) / spacing) || 1;
  return Array.from({ length: steps }, (_, i) => ({
    x: from.x + ((to.x - from.x) * (i + 1)) / steps,
    y: from.y + ((to.y - from.y) * (i + 1)) / steps,
  }));
}
