import { axisOf, Hand, type XY } from "../diagram/hand";

/** Maps a distance along an element from its middle, and one across it, to the page. */
type Place = (along: number, across?: number) => XY;

/** Sizes in the page's units. */
const TOOTH_HEIGHT = 15;
const TOOTH_PITCH = 13;
const SOURCE_RADIUS = 32;
const HUMP_RADIUS = 11;

const series = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));

/** A hand that knows this domain's symbols. Each lies midway between two points, and has leads to them. */
export class CircuitHand extends Hand {
  resistor(from: XY, to: XY): this {
    const at = this.#leads(from, to, 3 * TOOTH_PITCH);
    const teeth = series(6, (i) => at((i - 2.5) * TOOTH_PITCH, (i % 2 ? 1 : -1) * TOOTH_HEIGHT + this.noise(2)));
    return this.line(at(-3 * TOOTH_PITCH), ...teeth, at(3 * TOOTH_PITCH));
  }

  capacitor(from: XY, to: XY): this {
    const at = this.#leads(from, to, 9);
    return this.line(at(-9, -28), at(-9, 28)).line(at(9, -28), at(9, 28));
  }

  inductor(from: XY, to: XY): this {
    const at = this.#leads(from, to, 4 * HUMP_RADIUS);
    const humps = series(33, (i) => {
      const angle = (Math.PI * (i % 8)) / 8;
      return at((2 * Math.floor(i / 8) - 3 - Math.cos(angle)) * HUMP_RADIUS, -1.9 * HUMP_RADIUS * Math.sin(angle));
    });
    return this.line(...humps);
  }

  /** From anode to cathode. */
  diode(from: XY, to: XY): this {
    const at = this.#leads(from, to, 18);
    return this.line(at(-18, -20), at(-18, 20), at(18), at(-18, -20)).line(at(18, -21), at(18, 21));
  }

  openSwitch(from: XY, to: XY): this {
    const at = this.#leads(from, to, 34);
    return this.#ring(at, -30, 4).#ring(at, 30, 4).line(at(-27, -3), at(24, -32));
  }

  /** From plus to minus. */
  battery(from: XY, to: XY): this {
    const at = this.#leads(from, to, 24);
    for (const plate of [0, 1, 2, 3]) {
      const [along, half] = [16 * plate - 24, plate % 2 ? 13 : 32];
      this.line(at(along, -half), at(along, half));
    }
    return this;
  }

  acSource(from: XY, to: XY): this {
    const at = this.#leads(from, to, SOURCE_RADIUS);
    const [x, y] = at(0);
    const sine = series(17, (i): XY => [x + (i - 8) * 2.3, y - 9 * Math.sin((i * Math.PI) / 8)]);
    return this.#ring(at, 0, SOURCE_RADIUS).line(...sine);
  }

  currentSource(from: XY, to: XY): this {
    const at = this.#leads(from, to, SOURCE_RADIUS);
    return this.#ring(at, 0, SOURCE_RADIUS).line(at(-19), at(19)).line(at(8, -9), at(19), at(8, 9));
  }

  ground([x, y]: XY): this {
    this.line([x, y], [x, y + 34]);
    [26, 16, 6].forEach((half, bar) => this.line([x - half, y + 34 + 11 * bar], [x + half, y + 34 + 11 * bar]));
    return this;
  }

  /** Draws the leads of a body that reaches `half` to either side of the middle. */
  #leads(from: XY, to: XY, half: number): Place {
    const { length, at } = axisOf(from, to);
    this.line(from, at(length / 2 - half)).line(at(length / 2 + half), to);
    return (along, across) => at(length / 2 + along, across);
  }

  #ring(at: Place, along: number, radius: number): this {
    return this.line(...series(26, (i) => at(along + radius * Math.cos(i / 3.9), radius * Math.sin(i / 3.9))));
  }
}
