import type { Name, Point } from "chalkwork";

/** A subscript's size and drop, and the baseline's drop from the centre, as shares of the letter's size. */
const SUBSCRIPT_SIZE = 0.7;
const SUBSCRIPT_DROP = 0.17;
const BASELINE = 0.24;

/** Writes a name such as k₂ around a point, in the context's fill style. */
export function drawName(
  context: CanvasRenderingContext2D,
  { letter, subscript }: Name,
  at: Point,
  size: number,
): void {
  const letterFont = `italic ${size}px Stix, serif`;
  const subscriptFont = `${size * SUBSCRIPT_SIZE}px Stix, serif`;
  context.font = subscriptFont;
  const subscriptWidth = context.measureText(subscript).width;
  context.font = letterFont;
  const letterWidth = context.measureText(letter).width;
  const left = at.x - (letterWidth + subscriptWidth) / 2;
  context.fillText(letter, left, at.y + size * BASELINE);
  context.font = subscriptFont;
  context.fillText(subscript, left + letterWidth, at.y + size * (BASELINE + SUBSCRIPT_DROP));
}
