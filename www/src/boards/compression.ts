// Pictures as the database holds them: a snapshot as a JPEG file, and any other as its pixels.
import { canvasOf, createPicture, type Picture, toImageData } from "../page/picture";

export type StoredPicture = { width: number; height: number } & ({ data: Uint8ClampedArray } | { jpeg: ArrayBuffer });

/** High enough that the compression error stays below a camera's noise. */
const JPEG_QUALITY = 0.92;

/** The files are buffers, since Safari's private windows cannot store a `Blob`. */
const jpegFiles = new WeakMap<Picture, ArrayBuffer>();

async function decodeJpeg(jpeg: ArrayBuffer): Promise<Picture> {
  const bitmap = await createImageBitmap(new Blob([jpeg], { type: "image/jpeg" }));
  const { width, height } = bitmap;
  const context = canvasOf(width, height);
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  const picture = await createPicture(context.getImageData(0, 0, width, height));
  jpegFiles.set(picture, jpeg);
  return picture;
}

/** Returns the decoded JPEG, not `pixels` themselves, so that recognition gets the same input after a reload. */
export async function createCompressedPicture(pixels: ImageData): Promise<Picture> {
  const context = canvasOf(pixels.width, pixels.height);
  context.putImageData(pixels, 0, 0);
  const file = await context.canvas.convertToBlob({ type: "image/jpeg", quality: JPEG_QUALITY });
  return decodeJpeg(await file.arrayBuffer());
}

export function isCompressed(picture: Picture | undefined): boolean {
  return picture !== undefined && jpegFiles.has(picture);
}

export function packPicture(picture: Picture): StoredPicture {
  const { width, height, data } = picture.pixels;
  const jpeg = jpegFiles.get(picture);
  return jpeg ? { width, height, jpeg } : { width, height, data };
}

export function unpackPicture(stored: StoredPicture): Promise<Picture> {
  return "jpeg" in stored ? decodeJpeg(stored.jpeg) : createPicture(toImageData(stored));
}
