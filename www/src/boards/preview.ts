import type { Point } from "chalkwork";

import { centre, sizeOf } from "../page/box";
import { type Content, contentBox, isBlank } from "../page/page";
import { canvasOf } from "../page/picture";

// In pixels, at twice the size shown.
const WIDTH = 160;
const HEIGHT = 104;
const MARGIN = 8;
const LINE_WIDTH = 1.5;
/** Points closer than this would only cost time. */
const DETAIL = 2;

/** A small picture of a board, for the list. */
export function previewOf(content: Content): ImageData | undefined {
  if (isBlank(content)) return undefined;
  const { picture, strokes } = content;
  const box = contentBox(content);
  const [[width, height], middle] = [sizeOf(box), centre(box)];
  const scale = Math.min((WIDTH - 2 * MARGIN) / width, (HEIGHT - 2 * MARGIN) / height);
  const context = canvasOf(WIDTH, HEIGHT);
  context.fillStyle = picture?.paper ?? "white";
  context.fillRect(0, 0, WIDTH, HEIGHT);
  context.setTransform(scale, 0, 0, scale, WIDTH / 2 - middle.x * scale, HEIGHT / 2 - middle.y * scale);
  context.imageSmoothingQuality = "high";
  if (picture) context.drawImage(picture.bitmap, 0, 0);
  context.lineWidth = LINE_WIDTH / scale;
  context.lineJoin = "round";
  context.strokeStyle = picture?.dark ? "white" : "black";
  for (const { points } of strokes) {
    context.beginPath();
    let last: Point | undefined;
    for (const point of points) {
      if (last && point !== points.at(-1) && Math.abs(point.x - last.x) + Math.abs(point.y - last.y) < DETAIL / scale)
        continue;
      context.lineTo(point.x, point.y);
      last = point;
    }
    context.stroke();
  }
  return context.getImageData(0, 0, WIDTH, HEIGHT);
}
