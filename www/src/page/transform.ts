// Projective transforms of the page, as DOM matrices.
import type { Homography, Point } from "chalkwork";

import type { MapPoint } from "./box";

/** Lower bound on the homogeneous coordinate, relative to the anchor's. Beyond the horizon it would be negative. */
const MIN_RELATIVE_DEPTH = 0.2;

export function toMatrix([a, b, c, d, e, f, g, h, i]: Homography): DOMMatrix {
  return new DOMMatrix([a, d, 0, g, b, e, 0, h, 0, 0, 1, 0, c, f, 0, i]);
}

/** Applies `matrix`. Points far from `anchor`, near or beyond the horizon, stay at a finite distance. */
export function createPointMap(matrix: DOMMatrix, anchor: Point): MapPoint {
  const anchorDepth = matrix.transformPoint(anchor).w;
  return (point) => {
    const { x, y, w } = matrix.transformPoint(point);
    const depth = w / anchorDepth < MIN_RELATIVE_DEPTH ? MIN_RELATIVE_DEPTH * anchorDepth : w;
    return { x: x / depth, y: y / depth };
  };
}
