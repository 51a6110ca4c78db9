// Goes over parts of a diagram with a highlighter.
import type { Diagram, Point } from "chalkwork";

import type { Stage } from "../stage/stage";
import { remOnPage } from "./marks";
import { pointsOfPart } from "./parts";

/** In rem on the screen. */
const WIDTH = 1.1;
const OPACITY = 0.3;

/** The outlines and the lines of a part. A net is its wires, and a junction the points where its elements end. */
function shapesOf(diagram: Diagram, id: string): { outlines: Point[][]; lines: Point[][] } {
  const isWall = (symbol: Diagram["symbols"][number]) => id === "g" && symbol.kind === "ground";
  const symbols = diagram.symbols.filter((symbol) => symbol.id === id || isWall(symbol));
  if (symbols.length > 0) {
    return { outlines: symbols.map(({ outline }) => outline), lines: symbols.flatMap(({ leads }) => leads ?? []) };
  }
  const wires = diagram.wires?.filter(({ net }) => net === id).map(({ path }) => path) ?? [];
  return { outlines: [], lines: [...wires, ...pointsOfPart(diagram, id).map((point) => [point, point])] };
}

function pathOf(lines: Point[][], closed: boolean): Path2D {
  const path = new Path2D();
  for (const points of lines) {
    points.forEach(({ x, y }, i) => (i === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
    if (closed) path.closePath();
  }
  return path;
}

export function highlight(
  context: CanvasRenderingContext2D,
  stage: Stage,
  diagram: Diagram,
  parts: readonly string[],
  color: string,
): void {
  const shapes = parts.map((id) => shapesOf(diagram, id));
  const path = pathOf(shapes.map(({ outlines }) => outlines).flat(), true);
  context.save();
  Object.assign(context, { fillStyle: color, strokeStyle: color, lineWidth: WIDTH * remOnPage(stage) });
  context.globalAlpha = OPACITY / 2;
  context.fill(path);
  path.addPath(pathOf(shapes.map(({ lines }) => lines).flat(), false));
  context.globalAlpha = OPACITY;
  context.stroke(path);
  context.restore();
}
