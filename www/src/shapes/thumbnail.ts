// Small pictures of examples and generalizations.
import type { LikelyEdge, Point } from "chalkwork";

import { boxAround, centre, sizeOf } from "../page/box";

export interface Trace {
  points: readonly Point[];
  color?: string;
  opacity?: number;
  dashed?: boolean;
}

/** The room around a drawing, as a share of its size. */
const MARGIN = 0.08;
const SVG = "http://www.w3.org/2000/svg";

/** A line in SVG's notation. Its first point is repeated so that a dot shows. */
export function pathData(points: readonly Point[]): string {
  return `M${[...points.slice(0, 1), ...points].map(({ x, y }) => `${x} ${y}`).join("L")}`;
}

export function thumbnail(traces: Trace[], description: string): SVGElement {
  const box = boxAround(traces.flatMap(({ points }) => points));
  const side = Math.max(...sizeOf(box)) * (1 + 2 * MARGIN) || 1;
  const { x, y } = centre(box);
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", `${x - side / 2} ${y - side / 2} ${side} ${side}`);
  picture.setAttribute("class", "thumbnail");
  Object.assign(picture, { role: "img", ariaLabel: description });
  for (const { points, color, opacity, dashed } of traces.filter(({ points }) => points.length > 0)) {
    const path = picture.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("d", pathData(points));
    Object.assign(path.style, { stroke: color, opacity, strokeDasharray: dashed ? "3 5" : undefined });
  }
  return picture;
}

/** Darker the more examples have it. Squaring keeps the edges that only a few have from crowding the picture. */
export function byLikelihood({ points, probability }: LikelyEdge): Trace {
  return { points, opacity: Math.max(0.08, probability ** 2) };
}
