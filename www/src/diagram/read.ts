// Hands the page to recognition.
import type { Chalkwork, Diagram, Point, Sketch } from "chalkwork";

import { type Box, sizeOf } from "../page/box";
import { type Content, contentBox } from "../page/page";
import { canvasOf, type Picture } from "../page/picture";
import { strokeOutline } from "../stage/ink";

/** How far past a picture's edge strokes may extend it, in its pixels. */
const MAX_EXTENSION = 1024;

const pictureReadings = new WeakMap<Picture, Promise<Diagram[]>>();

/** Whether two contents would be recognized alike. */
export function sameDrawing(a: Content, b: Content): boolean {
  return (["strokes", "picture", "region", "readAs", "edits", "worksheet"] as const).every((key) => a[key] === b[key]);
}

/** The page as one sketch, and where the sketch's origin lies on the page. */
export function sketchOf(content: Content): { sketch: Sketch; origin: Point } {
  const { strokes, picture } = content;
  if (!picture || strokes.length === 0) {
    return { sketch: picture?.pixels ?? { strokes: strokes.map(({ points }) => points) }, origin: { x: 0, y: 0 } };
  }
  const [left, top, right, bottom] = contentBox(content);
  const origin = { x: Math.floor(Math.max(left, -MAX_EXTENSION)), y: Math.floor(Math.max(top, -MAX_EXTENSION)) };
  const [width, height] = sizeOf([
    origin.x,
    origin.y,
    Math.ceil(Math.min(right, picture.pixels.width + MAX_EXTENSION)),
    Math.ceil(Math.min(bottom, picture.pixels.height + MAX_EXTENSION)),
  ]);
  const context = canvasOf(width, height);
  context.fillStyle = picture.paper;
  context.fillRect(0, 0, width, height);
  context.translate(-origin.x, -origin.y);
  context.drawImage(picture.bitmap, 0, 0);
  context.fillStyle = picture.dark ? "white" : "black";
  for (const stroke of strokes) context.fill(strokeOutline(stroke));
  return { sketch: context.getImageData(0, 0, width, height), origin };
}

/**
 * The diagrams in `picture` alone, each with `toPage` if the writing shows that it is not upright. The result is
 * cached, so that checking the orientation of an upright picture costs no second reading.
 */
export function readPicture(chalk: Chalkwork, picture: Picture): Promise<Diagram[]> {
  const cached = pictureReadings.get(picture);
  if (cached) return cached;
  const reading = chalk.findDiagrams(picture.pixels, { rectify: false });
  pictureReadings.set(picture, reading);
  reading.catch(() => pictureReadings.delete(picture));
  return reading;
}

/** Each diagram on the page, best first, as the command line finds them in its board. */
export async function readDiagrams(chalk: Chalkwork, content: Content, visible: Box): Promise<Diagram[]> {
  const { strokes, picture, region, readAs, edits, worksheet } = content;
  if (picture && !region && !worksheet && [strokes, readAs, edits].every((list) => !list?.length)) {
    const diagrams = await readPicture(chalk, picture);
    // A picture that the user leaves turned is read as it is shown.
    if (!diagrams[0]?.toPage) return diagrams;
  }
  return chalk.findBoardDiagrams({ strokes, region, readAs, edits, worksheet }, { photo: picture?.pixels, visible });
}
