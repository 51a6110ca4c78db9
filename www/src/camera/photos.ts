// Flattens photos on their way to the page, and keeps each original so that its corners can be set again.
import type { Chalkwork } from "chalkwork";

import { toImageData } from "../page/picture";
import { toMatrix } from "../page/transform";
import { getOrientationMatrix, type Orientation, orientPixels, UPRIGHT } from "./orientation";
import { type Outline, scaled, WHOLE } from "./outline";

/** How a picture is made from a photo: the photo is oriented, and then the outline in it is flattened. */
export interface Framing {
  readonly photo: ImageData;
  readonly orientation: Orientation;
  readonly outline: Outline;
}

export interface Source extends Framing {
  /** From the pixels of `photo` to those of the picture. */
  readonly toPicture: DOMMatrix;
}

const sources = new WeakMap<ImageData, Source>();

/** What `picture` was made from. After a reload that is the picture itself. */
export function getSource(picture: ImageData): Source {
  return sources.get(picture) ?? { photo: picture, orientation: UPRIGHT, outline: WHOLE, toPicture: new DOMMatrix() };
}

export function setSource(picture: ImageData, source: Source): void {
  sources.set(picture, source);
}

export async function findOutline(chalk: Chalkwork, photo: ImageData): Promise<Outline> {
  const board = await chalk.findBoard(photo);
  return board ? scaled(board.corners, 1 / photo.width, 1 / photo.height) : WHOLE;
}

/** The picture that `framing` describes, with its source recorded. */
export async function renderFraming(chalk: Chalkwork, framing: Framing): Promise<ImageData> {
  const { photo, orientation, outline } = framing;
  let picture = orientPixels(photo, orientation);
  let toPicture = getOrientationMatrix(photo.width, photo.height, orientation);
  if (outline !== WHOLE) {
    const rectified = await chalk.rectify(picture, scaled(outline, picture.width, picture.height));
    picture = toImageData(rectified);
    toPicture = toMatrix(rectified.toPage).multiply(toPicture);
  }
  if (picture !== photo) setSource(picture, { ...framing, toPicture });
  return picture;
}

/** The board within `outline`, or the one that is found. A photo with none is returned as it is. */
export async function flatten(chalk: Chalkwork, photo: ImageData, outline?: Outline): Promise<ImageData> {
  return renderFraming(chalk, { photo, orientation: UPRIGHT, outline: outline ?? (await findOutline(chalk, photo)) });
}
