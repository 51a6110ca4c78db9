import { axisOf, Hand, type XY } from "../diagram/hand";

/** Sizes in the page's units. */
const TOOTH_HEIGHT = 19;
const TOOTH_PITCH = 13;
const CUP_HALF_WIDTH = 18;

/** A hand that knows this domain's symbols. */
export class VibrationHand extends Hand {
  spring(from: XY, to: XY): this {
    const { length, at } = axisOf(from, to);
    const count = 2 * Math.round((0.3 * length) / TOOTH_PITCH);
    const lead = (length - count * TOOTH_PITCH) / 2;
    const teeth = Array.from({ length: count }, (_, i) =>
      at(lead + (i + 0.5) * TOOTH_PITCH + this.noise(1.5), (i % 2 ? 1 : -1) * TOOTH_HEIGHT + this.noise(2.5)),
    );
    return this.line(from, at(lead), ...teeth, at(length - lead), to);
  }

  damper(from: XY, to: XY): this {
    const { length, at } = axisOf(from, to);
    const [bottom, piston, rim] = [length / 2 - 32, length / 2, length / 2 + 34];
    return this.line(from, at(bottom))
      .line(
        at(rim, -CUP_HALF_WIDTH),
        at(bottom, -CUP_HALF_WIDTH),
        at(bottom, CUP_HALF_WIDTH),
        at(rim + 2, CUP_HALF_WIDTH),
      )
      .line(at(piston, 7 - CUP_HALF_WIDTH), at(piston, CUP_HALF_WIDTH - 7))
      .line(at(piston), to);
  }

  mass([left, top]: XY, [right, bottom]: XY): this {
    const near = (x: number, y: number): XY => [x + this.noise(1.5), y + this.noise(1.5)];
    this.line(near(left, top), near(left, bottom), near(right, bottom), near(right, top), near(left - 3, top + 1));
    return this.letter("m", [(left + right) / 2, (top + bottom) / 2 - 4]);
  }

  force(tail: XY, head: XY, label: XY): this {
    const { length, at } = axisOf(tail, head);
    return this.line(tail, head)
      .line(at(length - 19, -11), head, at(length - 18, 12))
      .letter("F", label);
  }
}
