// Identifies a part across two recognitions of a drawing, which may number their parts differently.
import type { Diagram } from "chalkwork";

import { type Box, grow, sizeOf } from "../page/box";

/** Minimum intersection over union of two boxes around the same symbol. */
const MIN_OVERLAP = 0.3;

function getArea(box: Box): number {
  const [width, height] = sizeOf(box);
  return Math.max(0, width) * Math.max(0, height);
}

function getOverlap(a: Box, b: Box): number {
  const intersection = getArea([
    Math.max(a[0], b[0]),
    Math.max(a[1], b[1]),
    Math.min(a[2], b[2]),
    Math.min(a[3], b[3]),
  ]);
  return intersection / (getArea(a) + getArea(b) - intersection);
}

export function isSameSymbolBox(a: Box, b: Box): boolean {
  return getOverlap(a, b) > MIN_OVERLAP;
}

/** The id in `current` of the part `id` of `previous`, or undefined if it is gone. An id that has no symbol is kept. */
export function matchPart(id: string, previous: Diagram, current: Diagram): string | undefined {
  if (previous.domain !== current.domain) return undefined;
  const symbol = previous.symbols.find((each) => each.id === id);
  if (!symbol) return id;
  // The box of a horizontal or vertical bar may have no area.
  const scoreBox = (box: Box) => getOverlap(grow(symbol.box, 1), grow(box, 1));
  const candidates = current.symbols.filter(({ kind, box }) => kind === symbol.kind && scoreBox(box) > MIN_OVERLAP);
  return candidates.sort((a, b) => scoreBox(b.box) - scoreBox(a.box))[0]?.id;
}
