// Changes the geometry of the picture on the page, as one undo step that moves everything on it along.
import type { App } from "../app";
import { createCompressedPicture, isCompressed } from "../boards/compression";
import { mapContent } from "../page/map-content";
import { createPicture, type Picture } from "../page/picture";
import { createPointMap } from "../page/transform";
import { commitPendingEdit } from "../ui/fields";
import { composeOrientations, getOrientationMatrix, orient, type Orientation, orientOutline } from "./orientation";
import { getSource, setSource } from "./photos";

/**
 * Replaces `picture` with `pixels`, which must have the same source photo. Returns the new picture, or undefined if
 * `picture` has left the page meanwhile.
 */
export async function replacePicture(app: App, picture: Picture, pixels: ImageData): Promise<Picture | undefined> {
  const replacement = await (isCompressed(picture) ? createCompressedPicture(pixels) : createPicture(pixels));
  setSource(replacement.pixels, getSource(pixels));
  commitPendingEdit();
  const { page } = app;
  if (page.content.picture !== picture) return undefined;
  const matrix = getSource(pixels).toPicture.multiply(getSource(picture.pixels).toPicture.inverse());
  // The center of the old picture may lie beyond the new horizon, but that of the new picture cannot.
  const { x, y, w } = matrix.inverse().transformPoint({ x: pixels.width / 2, y: pixels.height / 2 });
  page.edit({ ...mapContent(page.content, createPointMap(matrix, { x: x / w, y: y / w })), picture: replacement });
  app.fit();
  return replacement;
}

/** Rotates or mirrors `picture` without resampling it. Returns as `replacePicture` does. */
export function turnPicture(app: App, picture: Picture, change: Orientation): Promise<Picture | undefined> {
  const { width, height } = picture.pixels;
  const pixels = orient(picture.bitmap, width, height, change);
  const source = getSource(picture.pixels);
  setSource(pixels, {
    photo: source.photo,
    orientation: composeOrientations(source.orientation, change),
    outline: orientOutline(source.outline, change),
    toPicture: getOrientationMatrix(width, height, change).multiply(source.toPicture),
  });
  return replacePicture(app, picture, pixels);
}
