import type { Pixels } from "chalkwork";

export interface Picture {
  readonly pixels: ImageData;
  readonly bitmap: ImageBitmap;
  /** The colour of its paper or board, for CSS. */
  readonly paper: string;
  readonly dark: boolean;
}

/** The side of the thumbnail from which the paper's colour is taken, in pixels. */
const THUMBNAIL = 32;

export function canvasOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error(`The browser has no room for a picture of ${width}×${height}.`);
  return context;
}

export function toImageData({ data, width, height }: Pixels): ImageData {
  return new ImageData(new Uint8ClampedArray(data.buffer as ArrayBuffer, data.byteOffset, data.length), width, height);
}

export async function createPicture(pixels: ImageData): Promise<Picture> {
  const bitmap = await createImageBitmap(pixels);
  const [red, green, blue] = medianColor(bitmap);
  return { pixels, bitmap, paper: `rgb(${red} ${green} ${blue})`, dark: red + green + blue < 3 * 128 };
}

/** Most of a drawing is paper, so the median of each channel is the paper's. */
function medianColor(bitmap: ImageBitmap): [number, number, number] {
  const context = canvasOf(THUMBNAIL, THUMBNAIL);
  context.drawImage(bitmap, 0, 0, THUMBNAIL, THUMBNAIL);
  const { data } = context.getImageData(0, 0, THUMBNAIL, THUMBNAIL);
  const median = (channel: number) => data.filter((_, i) => i % 4 === channel).sort()[THUMBNAIL ** 2 / 2] ?? 0;
  return [median(0), median(1), median(2)];
}
