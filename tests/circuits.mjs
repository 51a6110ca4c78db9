// Plain circuits for tests, placed in the free part of a 1280×720 window. They share no code with the app's examples.
import { line } from "./drawings.mjs";

const ring = (x, y, radius) =>
  line(...Array.from({ length: 22 }, (_, i) => [x + radius * Math.cos(i * 0.31), y + radius * Math.sin(i * 0.31)]));

/** Each is level, around (0, 0), and reaches as far as its first number to either side. */
const SYMBOLS = {
  resistor: [42, [line([-42, 0], [-35, -16], [-21, 16], [-7, -16], [7, 16], [21, -16], [35, 16], [42, 0])]],
  capacitor: [10, [line([-10, -30], [-10, 30]), line([10, -30], [10, 30])]],
  battery: [21, [-21, -7, 7, 21].map((x, plate) => line([x, plate % 2 ? -14 : -34], [x, plate % 2 ? 14 : 34]))],
  switch: [36, [ring(-32, 0, 4), ring(32, 0, 4), line([-29, -3], [26, -34])]],
};

/** A symbol midway between two points on a level or upright line, with its leads. */
export function part(kind, [x0, y0], [x1, y1]) {
  const [half, strokes] = SYMBOLS[kind];
  const [dx, dy] = [Math.sign(x1 - x0), Math.sign(y1 - y0)];
  const at = ({ x, y }) => ({ x: (x0 + x1) / 2 + x * dx - y * dy, y: (y0 + y1) / 2 + x * dy + y * dx });
  const leads = [
    [{ x: x0, y: y0 }, at({ x: -half, y: 0 })],
    [at({ x: half, y: 0 }), { x: x1, y: y1 }],
  ];
  return [...leads, ...strokes.map((stroke) => stroke.map(at))];
}

/** A battery charges a capacitor through a switch and a resistor. */
export const CHARGING = [
  ...part("battery", [200, 200], [200, 500]),
  ...part("switch", [200, 200], [460, 200]),
  ...part("resistor", [460, 200], [760, 200]),
  ...part("capacitor", [760, 200], [760, 500]),
  line([760, 500], [200, 500]),
];

export const DIVIDER = [
  ...part("battery", [200, 200], [200, 500]),
  ...part("resistor", [200, 200], [700, 200]),
  ...part("resistor", [700, 200], [700, 500]),
  line([700, 500], [200, 500]),
];
