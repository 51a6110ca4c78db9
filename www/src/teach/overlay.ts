// What the Teach mode draws over the ink: the boxes, and the links between them.
import type { Link, Point } from "chalkwork";

import { grow, sizeOf } from "../page/box";
import { pathData } from "../shapes/thumbnail";
import type { Stage } from "../stage/stage";
import type { Labeller, ShownBox } from "./labeller";

/** In screen pixels. */
export const BOX_MARGIN = 3;

export function drawBox(context: CanvasRenderingContext2D, { palette, view }: Stage, { box, source }: ShownBox): void {
  const pixel = 1 / view.zoom;
  const frame = grow(box, BOX_MARGIN * pixel);
  context.beginPath();
  context.roundRect(frame[0], frame[1], ...sizeOf(frame), 3 * pixel);
  context.setLineDash(source === "user" ? [] : [5 * pixel, 5 * pixel]);
  context.lineWidth = 1.5 * pixel;
  context.strokeStyle = source === "doubtful" ? palette.warning : palette.accent;
  context.stroke();
  context.setLineDash([]);
}

function drawLink(context: CanvasRenderingContext2D, { palette, view }: Stage, { kind, ends = [] }: Link): void {
  const dot = ({ x, y }: Point, isHead: boolean) => {
    context.beginPath();
    context.arc(x, y, (isHead ? 5 : 3.5) / view.zoom, 0, 2 * Math.PI);
    context.fillStyle = isHead ? palette.accent : palette.surface;
    context.fill();
    context.stroke();
  };
  context.lineWidth = 1.5 / view.zoom;
  ends.forEach((end, index) => dot(end, kind === "arrow" && index === 1));
}

export function drawOverlay(context: CanvasRenderingContext2D, stage: Stage, { boxes, reading }: Labeller): void {
  for (const box of boxes) drawBox(context, stage, box);
  if (!reading) return;
  const links = reading.diagram.network.elements;
  context.save();
  context.translate(reading.origin.x, reading.origin.y);
  context.strokeStyle = stage.palette.accent;
  context.lineWidth = 9 / stage.view.zoom;
  context.globalAlpha = 0.2;
  context.stroke(new Path2D(links.flatMap(({ paths = [] }) => paths.map(pathData)).join("")));
  context.globalAlpha = 1;
  for (const link of links) drawLink(context, stage, link);
  context.restore();
}
