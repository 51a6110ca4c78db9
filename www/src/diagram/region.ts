import type { Point } from "chalkwork";
import { SquareDashed } from "lucide";

import type { App, Tool } from "../app";
import { boxAround, sizeOf } from "../page/box";
import { drawFrame } from "./marks";

/** A smaller drag is a tap, in screen pixels. */
const SMALLEST_REGION = 16;

/** Drags out the region that recognition looks in. A tap goes back to the whole page. */
export function regionTool({ page, stage, toolbar }: App): Tool {
  const begin = (start: Point) => {
    let box = boxAround([start]);
    return {
      move(points: Point[]) {
        box = boxAround([start, ...points.slice(-1)]);
      },
      end() {
        const region = Math.min(...sizeOf(box)) * stage.view.zoom < SMALLEST_REGION ? undefined : box;
        if (region !== page.content.region) page.edit({ ...page.content, region });
        toolbar.choose();
      },
      cancel: () => undefined,
      draw: (context: CanvasRenderingContext2D) =>
        drawFrame(context, stage, box, { color: stage.palette.accent, dashed: true }),
    };
  };
  return { id: "region", label: "Read only a region", icon: SquareDashed, key: "r", cursor: "crosshair", begin };
}
