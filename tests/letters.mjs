// Lettering for tests, as strokes of { x, y }. Its forms are not among those that the reader learned from.
import { readFileSync } from "node:fs";

import { line, PARTS } from "./drawings.mjs";

const LETTERS = JSON.parse(readFileSync(new URL("fixtures/letters.json", import.meta.url), "utf8"));

/** Writes from a top left corner, with capitals 30 high. */
export function write(text, x, y) {
  return [...text].flatMap((letter) => {
    const strokes = (LETTERS[letter] ?? []).map((stroke) => line(...stroke.map(([u, v]) => [x + 3 * u, y + 3 * v])));
    x = Math.max(x, ...strokes.flat().map((point) => point.x)) + 7;
    return strokes;
  });
}

/** 2 kg on a spring called k, which is defined below the drawing. It swings at 10 rad/s. */
export const WRITTEN_OSCILLATOR = [
  ...PARTS.wall,
  ...PARTS.spring,
  ...PARTS.mass,
  ...write("k", 310, 210),
  ...write("2 kg", 475, 300),
  ...write("k = 200", 280, 490),
];
