// A steady but human hand, which draws the examples as strokes for recognition to read like any others.
import type { Point } from "chalkwork";

export type XY = readonly [x: number, y: number];

/** Sizes in the page's units. */
const SAMPLE_SPACING = 4;
const WOBBLE = 1.1;
const HATCH_PITCH = 21;

/** Letters as strokes in a box of 10 by 10. */
// prettier-ignore
const LETTERS = {
  m: [[[0, 3], [0, 10], [0.4, 5.5], [1.6, 3.4], [3.2, 3], [4.4, 4], [4.8, 6], [4.8, 10], [5.3, 5.5], [6.5, 3.4], [8, 3], [9.3, 4], [9.7, 6], [10, 10]]],
  F: [[[2.6, 0], [2, 10]], [[2.4, 0.2], [8.4, 0]], [[2.4, 4.9], [7, 4.6]]],
} satisfies Record<string, XY[][]>;

/** Maps a distance along the way from one point to another, and one to its right, to the page. */
export function axisOf(from: XY, to: XY) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const at = (along: number, across = 0): XY => [
    from[0] + along * dx - across * dy,
    from[1] + along * dy + across * dx,
  ];
  return { length, at };
}

export class Hand {
  readonly strokes: Point[][] = [];
  #seed: number;

  constructor(seed = 1) {
    this.#seed = seed;
  }

  /** One stroke through the corners, drifting a little off the straight way between them. */
  line(...corners: XY[]): this {
    const [phaseX, phaseY] = [this.noise(Math.PI), this.noise(Math.PI)];
    const drift = (travelled: number, phase: number) =>
      WOBBLE * (Math.sin(travelled / 37 + phase) + 0.35 * Math.sin(travelled / 13 + 2 * phase));
    const points: Point[] = [];
    let travelled = 0;
    corners.forEach((corner, i) => {
      const [x, y] = corners[i - 1] ?? corner;
      const length = Math.hypot(corner[0] - x, corner[1] - y);
      const steps = Math.ceil(length / SAMPLE_SPACING) || 1;
      for (let step = 1; step <= steps; step++) {
        travelled += length / steps;
        points.push({
          x: x + ((corner[0] - x) * step) / steps + drift(travelled, phaseX),
          y: y + ((corner[1] - y) * step) / steps + drift(travelled, phaseY),
        });
      }
    });
    this.strokes.push(points);
    return this;
  }

  /** A line, hatched on the right as seen from `from`. */
  wall(from: XY, to: XY, size = 1): this {
    const { length, at } = axisOf(from, to);
    this.line(from, to);
    for (let along = 6 * size; along < length - 10 * size; along += size * (HATCH_PITCH + this.noise(2))) {
      this.line(at(along, 1), at(along + size * (15 + this.noise(2)), size * (19 + this.noise(3))));
    }
    return this;
  }

  letter(letter: keyof typeof LETTERS, [x, y]: XY, size = 30): this {
    for (const stroke of LETTERS[letter]) {
      this.line(...stroke.map(([u, v]): XY => [x + (u / 10 - 0.5) * size, y + (v / 10 - 0.5) * size]));
    }
    return this;
  }

  /** Evenly spread between `-size` and `size`, by the Park–Miller generator. */
  protected noise(size: number): number {
    this.#seed = (this.#seed * 48271) % 0x7fffffff;
    return size * ((2 * this.#seed) / 0x7fffffff - 1);
  }
}
