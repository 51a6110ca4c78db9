// Where a picture has ink, at a resolution that is enough to compare two snapshots.
import type { Point } from "chalkwork";

import type { Box } from "../page/box";
import { canvasOf, type Picture } from "../page/picture";

const MAX_SIDE_PIXELS = 1280;
/** The paper's brightness is averaged over cells of this side, several strokes wide. */
const BACKGROUND_CELL_PIXELS = 24;
/** Gray levels between ink and the paper around it. Sensor noise and JPEG ringing stay below this. */
const MIN_CONTRAST = 14;
/** Of the pixels in a box, this fraction with the highest contrast gives the contrast of the pen. */
const PEN_PIXEL_FRACTION = 0.005;
/** Fractions of the pen's contrast. Only clear ink is looked for, and it is accepted where it has become fainter. */
const SAMPLE_CONTRAST_RATIO = 0.6;
const TARGET_CONTRAST_RATIO = 0.3;
/** Distances are truncated here, so that erased ink does not pull an alignment aside. */
export const MAX_DISTANCE_PIXELS = 10;

function getGrayLevels(context: OffscreenCanvasRenderingContext2D): Float32Array {
  const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  const levels = new Float32Array(data.length / 4);
  for (let i = 0; i < levels.length; i++) {
    levels[i] = ((data[4 * i] ?? 0) + (data[4 * i + 1] ?? 0) + (data[4 * i + 2] ?? 0)) / 3;
  }
  return levels;
}

function resize(image: CanvasImageSource, width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = canvasOf(Math.ceil(width), Math.ceil(height));
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  return context;
}

/** Its methods take and return the picture's coordinates. Distances are in pixels of the map. */
export class InkMap {
  /** Pixels of the map for each pixel of the picture. */
  readonly scale: number;
  readonly #width: number;
  readonly #height: number;
  /** How much darker than its paper each pixel is, or lighter on a dark board. */
  readonly #contrast: Float32Array;
  #distances: Float32Array | undefined;

  constructor({ bitmap, dark }: Picture) {
    this.scale = Math.min(1, MAX_SIDE_PIXELS / Math.max(bitmap.width, bitmap.height));
    const image = resize(bitmap, bitmap.width * this.scale, bitmap.height * this.scale);
    const { width, height } = image.canvas;
    const cells = resize(image.canvas, width / BACKGROUND_CELL_PIXELS, height / BACKGROUND_CELL_PIXELS);
    const background = getGrayLevels(resize(cells.canvas, width, height));
    this.#width = width;
    this.#height = height;
    this.#contrast = getGrayLevels(image).map((level, i) => (dark ? 1 : -1) * (level - (background[i] ?? 0)));
  }

  /** Up to `maxCount` points, evenly spread over the clear ink in `box`. */
  sampleInk(box: Box, maxCount: number): Point[] {
    const indices = this.#getIndices(box);
    const threshold = this.#getThreshold(indices, SAMPLE_CONTRAST_RATIO);
    const inked = indices.filter((index) => (this.#contrast[index] ?? 0) >= threshold);
    const count = Math.min(maxCount, inked.length);
    return Array.from({ length: count }, (_, i) => {
      const index = inked[Math.floor((i * inked.length) / count)] ?? 0;
      return { x: ((index % this.#width) + 0.5) / this.scale, y: (Math.floor(index / this.#width) + 0.5) / this.scale };
    });
  }

  /** The distance from a point to the nearest ink, up to `MAX_DISTANCE_PIXELS`. */
  getDistance({ x, y }: Point): number {
    const column = Math.floor(x * this.scale);
    const row = Math.floor(y * this.scale);
    if (column < 0 || column >= this.#width) return MAX_DISTANCE_PIXELS;
    this.#distances ??= this.#computeDistances();
    return this.#distances[row * this.#width + column] ?? MAX_DISTANCE_PIXELS;
  }

  #getIndices(box: Box): number[] {
    const [left = 0, top = 0, right = 0, bottom = 0] = box.map((edge) => Math.round(edge * this.scale));
    const indices = [];
    for (let row = Math.max(0, top); row < Math.min(this.#height, bottom); row++) {
      for (let column = Math.max(0, left); column < Math.min(this.#width, right); column++) {
        indices.push(row * this.#width + column);
      }
    }
    return indices;
  }

  /** `ratio` times the pen's contrast among the pixels at `indices`. */
  #getThreshold(indices: Iterable<number>, ratio: number): number {
    const histogram = new Uint32Array(256);
    let pixelCount = 0;
    for (const index of indices) {
      const level = Math.max(0, Math.floor(this.#contrast[index] ?? 0));
      histogram[level] = (histogram[level] ?? 0) + 1;
      pixelCount++;
    }
    let remaining = PEN_PIXEL_FRACTION * pixelCount;
    const penContrast = histogram.findLastIndex((count) => (remaining -= count) < 0);
    return Math.max(MIN_CONTRAST, ratio * penContrast);
  }

  /** A chamfer distance transform: one pass down the map and one back up. */
  #computeDistances(): Float32Array {
    const threshold = this.#getThreshold(this.#contrast.keys(), TARGET_CONTRAST_RATIO);
    const distances = this.#contrast.map((contrast) => (contrast >= threshold ? 0 : MAX_DISTANCE_PIXELS));
    const width = this.#width;
    const read = (index: number) => distances[index] ?? MAX_DISTANCE_PIXELS;
    for (const step of [1, -1]) {
      for (let index = step > 0 ? 0 : distances.length - 1; index >= 0 && index < distances.length; index += step) {
        const column = index % width;
        if (column === 0 || column === width - 1) continue;
        const previousRow = index - step * width;
        const straight = Math.min(read(index - step), read(previousRow)) + 1;
        const diagonal = Math.min(read(previousRow - 1), read(previousRow + 1)) + Math.SQRT2;
        distances[index] = Math.min(read(index), straight, diagonal);
      }
    }
    return distances;
  }
}
