import { axisOf, Hand, type XY } from "../diagram/hand";

/** Sizes in the page's units. */
const PIN_RADIUS = 8;
const SUPPORT_HEIGHT = 36;
const SUPPORT_HALF_WIDTH = 20;
const FOOTING = 36;
const WHEEL_RADIUS = 6;

/** A hand that knows this domain's symbols. */
export class LinkageHand extends Hand {
  pins(...centres: XY[]): this {
    for (const centre of centres) this.#ring(centre, PIN_RADIUS);
    return this;
  }

  /** A bar from each pin to the next, which stops at their rings. */
  bars(...pins: XY[]): this {
    pins.slice(1).forEach((to, i) => {
      const { length, at } = axisOf(pins[i] ?? to, to);
      this.line(at(PIN_RADIUS), at(length - PIN_RADIUS));
    });
    return this;
  }

  fixed(pin: XY): this {
    return this.#triangle(pin).#ground(pin, SUPPORT_HEIGHT, FOOTING);
  }

  /** A fixed pin whose support is on its right, clear of the bars below it. */
  fixedOnRight([x, y]: XY): this {
    const first = this.strokes.length;
    this.fixed([x, y]);
    for (const point of this.strokes.slice(first).flat()) [point.x, point.y] = [x + point.y - y, y + x - point.x];
    return this;
  }

  roller([x, y]: XY): this {
    this.#triangle([x, y]);
    for (const side of [-1, 1]) this.#ring([x + 10 * side, y + SUPPORT_HEIGHT + WHEEL_RADIUS + 1], WHEEL_RADIUS);
    return this.#ground([x, y], SUPPORT_HEIGHT + 2 * WHEEL_RADIUS + 2, FOOTING);
  }

  /** A block on a level guide that reaches `reach` to each side of it. */
  slider([x, y]: XY, reach: number): this {
    const [left, top, right, bottom] = [x - 40, y - 23, x + 40, y + 23];
    this.line([left, top], [left, bottom], [right, bottom], [right, top], [left - 2, top + 1]);
    return this.pins([x, y]).#ground([x, y], 29, reach);
  }

  #triangle([x, y]: XY): this {
    const [shoulder, foot] = [y + 0.85 * PIN_RADIUS, y + SUPPORT_HEIGHT];
    this.line([x - 4, shoulder], [x - SUPPORT_HALF_WIDTH, foot], [x + SUPPORT_HALF_WIDTH, foot], [x + 4, shoulder]);
    return this.pins([x, y]);
  }

  #ground([x, y]: XY, depth: number, reach: number): this {
    return this.wall([x - reach, y + depth], [x + reach, y + depth], 0.62);
  }

  #ring([x, y]: XY, radius: number): void {
    const [start, squash] = [this.noise(Math.PI), 1 + this.noise(0.08)];
    const points = Array.from({ length: 22 }, (_, i) => {
      const angle = start + i * 0.32;
      return { x: x + radius * squash * Math.cos(angle), y: y + (radius / squash) * Math.sin(angle) };
    });
    this.strokes.push(points);
  }
}
