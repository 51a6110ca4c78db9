import type { Point } from "chalkwork";

import { boxAround, grow, sizeOf } from "../page/box";

const SVG = "http://www.w3.org/2000/svg";

/** A small picture of strokes, in the colour of the text around it. */
export function thumbnail(strokes: readonly (readonly Point[])[]): SVGElement {
  const box = grow(boxAround(strokes.flat()), 6);
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", [box[0], box[1], ...sizeOf(box)].join(" "));
  picture.setAttribute("class", "sketch");
  picture.ariaHidden = "true";
  const path = picture.appendChild(document.createElementNS(SVG, "path"));
  const pair = ({ x, y }: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;
  path.setAttribute("d", strokes.map((points) => `M${points.map(pair).join(" ")}`).join(""));
  return picture;
}
