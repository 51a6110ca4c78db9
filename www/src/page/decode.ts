// Turns a file into opaque, upright pixels, or says what is wrong with it.
import { ChalkworkError } from "chalkwork";

import { el } from "../ui/dom";
import { canvasOf } from "./picture";

/** The longest side that is kept, in pixels: a 12-megapixel photo fits, as does a tablet's largest canvas. */
const MAX_SIDE = 4096;
/** The package's own limit. A larger image would take gigabytes to decode. */
const MAX_PIXELS = 64_000_000;
/** The longest side at which a vector drawing is rendered, in pixels. */
const VECTOR_SIDE = 1600;

/** How much of a raster file is loaded to learn its size, in bytes. A `data:` URL of it must fit in every browser. */
const HEADER_BYTES = 16_000_000;

/** Formats by their first bytes, since a file's name may lie. */
const SIGNATURES: [pattern: RegExp, format: string, common: boolean][] = [
  [/^.{4}ftyp(hei[cxms]|hev[cx]|m[is]f1)/s, "HEIC", false],
  [/^.{4}ftypavi[fs]/s, "AVIF", false],
  [/^.{4}ftyp/s, "video", false],
  [/^(II\*\0|MM\0\*)/, "TIFF or camera raw", false],
  [/^%PDF/, "PDF", false],
  [/^8BPS/, "Photoshop", false],
  [/^(\xff\n|.{4}JXL )/s, "JPEG XL", false],
  [/^\x89PNG/, "PNG", true],
  [/^\xff\xd8/, "JPEG", true],
  [/^GIF8/, "GIF", true],
  [/^RIFF.{4}WEBP/s, "WebP", true],
];

export async function decodePicture(file: File): Promise<ImageData> {
  try {
    return await (file.type === "image/svg+xml" ? decodeVector(file) : decodeRaster(file));
  } catch (error) {
    throw error instanceof ChalkworkError ? error : new ChalkworkError("unreadable-file", await whyUnreadable(file));
  }
}

export async function readAsDataUrl(blob: Blob): Promise<string> {
  const reader = new FileReader();
  await new Promise((resolve, reject) =>
    Object.assign(reader, { onload: resolve, onerror: reject }).readAsDataURL(blob),
  );
  return reader.result as string;
}

/** Loads `blob` through a `data:` URL, since a course page's content security policy need not allow `blob:` images. */
async function loadImage(blob: Blob): Promise<HTMLImageElement> {
  const image = el("img", { src: await readAsDataUrl(blob) });
  await new Promise((resolve, reject) => Object.assign(image, { onload: resolve, onerror: reject }));
  return image;
}

function checkSize(file: File, { width, height }: HTMLImageElement | ImageBitmap): void {
  if (width * height <= MAX_PIXELS) return;
  const limit = `the limit is ${MAX_PIXELS / 1e6} megapixels`;
  throw new ChalkworkError("too-large", `“${file.name}” is ${width}×${height}; ${limit}.`);
}

async function decodeVector(file: File): Promise<ImageData> {
  const image = await loadImage(file);
  checkSize(file, image);
  return render(image, VECTOR_SIDE / Math.max(image.width, image.height));
}

async function decodeRaster(file: File): Promise<ImageData> {
  // An image element knows the size before any pixel is decoded. If it fails, the decoder below finds out why.
  const header = await loadImage(file.slice(0, HEADER_BYTES)).catch(() => undefined);
  if (header) checkSize(file, header);
  // This applies the EXIF rotation, and unlike the element it refuses a file that is cut short.
  const bitmap = await createImageBitmap(file);
  try {
    checkSize(file, bitmap);
    return render(bitmap, Math.min(1, MAX_SIDE / Math.max(bitmap.width, bitmap.height)));
  } finally {
    bitmap.close();
  }
}

function render(image: HTMLImageElement | ImageBitmap, scale: number): ImageData {
  const width = Math.round(image.width * scale) || 1;
  const height = Math.round(image.height * scale) || 1;
  const context = canvasOf(width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  context.fillStyle = isLightInkOnNothing(context.getImageData(0, 0, width, height)) ? "#1c2422" : "white";
  context.globalCompositeOperation = "destination-over";
  context.fillRect(0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/** A transparent drawing goes on white paper, unless hardly any of it would show there. */
function isLightInkOnNothing({ data }: ImageData): boolean {
  const DARK_SHARE = 0.02;
  const LIGHT_LEVEL = 160;
  let [shown, dark] = [0, 0];
  for (let i = 0; i < data.length; i += 4) {
    if ((data[i + 3] ?? 0) < 128) continue;
    shown++;
    if ((data[i] ?? 0) + (data[i + 1] ?? 0) + (data[i + 2] ?? 0) < 3 * LIGHT_LEVEL) dark++;
  }
  return shown < data.length / 8 && dark < DARK_SHARE * shown;
}

async function whyUnreadable(file: File): Promise<string> {
  const name = `“${file.name}”`;
  if (file.size === 0) return `${name} is empty.`;
  const start = String.fromCharCode(...new Uint8Array(await file.slice(0, 16).arrayBuffer()));
  const [, format, common] = SIGNATURES.find(([pattern]) => pattern.test(start)) ?? [];
  if (!format) return `${name} is not a picture that this browser can read. Use PNG, JPEG, WebP, GIF or SVG.`;
  if (common) return `${name} is a damaged ${format} file.`;
  return `${name} is in ${format} format, which this browser cannot open as a picture. Save it as JPEG or PNG, or paste a screenshot.`;
}
