import type { Point } from "chalkwork";
import { Lasso } from "lucide";

import type { App, Gesture, Tool } from "../app";
import type { Guesser, Line } from "./guesser";
import { pathData } from "./thumbnail";

/** The lines that lie mostly inside a loop. */
function caught(lines: Line[], loop: Point[]): Line[] {
  const context = document.createElement("canvas").getContext("2d");
  const path = new Path2D(pathData(loop));
  const isInside = ({ x, y }: Point) => context?.isPointInPath(path, x, y);
  return lines.filter((line) => 2 * line.filter(isInside).length > line.length);
}

export function lasso({ stage }: App, guesser: Guesser): Tool {
  const begin = (start: Point): Gesture => {
    const loop = [start];
    return {
      move: (points) => loop.push(...points),
      end: () => guesser.lasso(caught(guesser.lines, loop)),
      cancel: () => undefined,
      draw(context) {
        const pixel = 1 / stage.view.zoom;
        context.setLineDash([6 * pixel, 6 * pixel]);
        context.lineWidth = 1.5 * pixel;
        context.strokeStyle = stage.palette.accent;
        context.stroke(new Path2D(`${pathData(loop)}Z`));
      },
    };
  };
  return { id: "lasso", label: "Lasso strokes as one shape", icon: Lasso, key: "l", cursor: "crosshair", begin };
}
