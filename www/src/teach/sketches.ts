// Carries sketches between the page and the lesson.
import type { LessonSketch, Pixels } from "chalkwork";

import { movedBox } from "../diagram/parts";
import { sketchOf } from "../diagram/read";
import { type Box, boxAround, sizeOf } from "../page/box";
import { BLANK, type Content } from "../page/page";
import { canvasOf, createPicture, toImageData } from "../page/picture";
import { thumbnail } from "../shapes/thumbnail";
import { el } from "../ui/dom";
import type { ShownBox } from "./labeller";
import type { SavedSketch } from "./store";

/** Teaching keeps no more pixels of a picture, so neither does the stored lesson. */
const KEPT_PIXELS = 1.5e6;
/** A lesson keeps no pen widths. This is one as a share of the sketch's size. */
const PEN_WIDTH = 0.005;
const THUMBNAIL_SIDE = 160;

async function resized(pixels: Pixels, scale: number): Promise<ImageBitmap> {
  const [resizeWidth, resizeHeight] = [pixels.width, pixels.height].map((side) =>
    Math.max(1, Math.floor(side * scale)),
  );
  return createImageBitmap(toImageData(pixels), { resizeWidth, resizeHeight, resizeQuality: "high" });
}

export async function lessonSketch(content: Content, boxes: ShownBox[]): Promise<LessonSketch> {
  const { sketch, origin } = sketchOf(content);
  const scale = "strokes" in sketch ? 1 : Math.min(1, Math.sqrt(KEPT_PIXELS / (sketch.width * sketch.height)));
  const symbols = boxes.map(({ kind, box }) => {
    return { kind, box: movedBox(box, { x: -origin.x, y: -origin.y }).map((edge) => edge * scale) as Box };
  });
  if ("strokes" in sketch || scale === 1) return { sketch, symbols };
  const bitmap = await resized(sketch, scale);
  const context = canvasOf(bitmap.width, bitmap.height);
  context.drawImage(bitmap, 0, 0);
  return { sketch: context.getImageData(0, 0, bitmap.width, bitmap.height), symbols };
}

/** A page on which a sketch of the lesson can be changed. */
export async function contentOf({ id, sketch, symbols }: SavedSketch): Promise<Content> {
  const content = { ...BLANK, labelling: { boxes: symbols, sketch: id } };
  if (!("strokes" in sketch)) return { ...content, picture: await createPicture(toImageData(sketch)) };
  const width = PEN_WIDTH * Math.max(...sizeOf(boxAround(sketch.strokes.flat())));
  const drawn = sketch.strokes.filter((points) => points.length > 0);
  return { ...content, strokes: drawn.map((points) => ({ points, color: "plain", width })) };
}

export function sketchThumbnail({ sketch }: SavedSketch, description: string): Element {
  if ("strokes" in sketch)
    return thumbnail(
      sketch.strokes.map((points) => ({ points })),
      description,
    );
  const canvas = el("canvas", { className: "thumbnail", role: "img", ariaLabel: description });
  void resized(sketch, THUMBNAIL_SIDE / Math.max(sketch.width, sketch.height)).then((bitmap) => {
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height }).getContext("2d")?.drawImage(bitmap, 0, 0);
  });
  return canvas;
}
