// Plain drawings for tests, as strokes of { x, y }. They share no code with the app's examples or the training data.

/** A stroke through the corners, which are [x, y]. */
export const line = (...corners) => corners.map(([x, y]) => ({ x, y }));

export const moved = (strokes, dx, dy) => strokes.map((stroke) => stroke.map(({ x, y }) => ({ x: x + dx, y: y + dy })));

const wall = (x, top, bottom) => [
  line([x, top], [x + 1, bottom]),
  ...Array.from({ length: Math.floor((bottom - top) / 24) }, (_, i) =>
    line([x, top + 24 * i + 4], [x - 20, top + 24 * i + 22]),
  ),
];

const spring = (left, right, y) => {
  const teeth = Array.from({ length: 8 }, (_, i) => [
    left + 45 + ((right - left - 90) * (i + 0.5)) / 8,
    y + (i % 2 ? 21 : -21),
  ]);
  return [line([left, y], [left + 45, y], ...teeth, [right - 45, y], [right, y])];
};

const damper = (left, right, y) => {
  const x = (left + right) / 2;
  return [
    line([left, y], [x - 30, y]),
    line([x + 32, y - 19], [x - 30, y - 19], [x - 30, y + 19], [x + 32, y + 19]),
    line([x, y - 12], [x, y + 12]),
    line([x, y], [right, y]),
  ];
};

const box = (left, top, right, bottom) => [
  line([left, top], [right, top + 1], [right, bottom], [left, bottom - 1], [left, top]),
];

/** The parts of a mass on a spring and a damper, placed in the free part of a 1280×720 window. */
export const PARTS = {
  wall: wall(200, 200, 440),
  spring: spring(200, 440, 275),
  damper: damper(200, 440, 370),
  mass: box(440, 240, 590, 405),
};
export const OSCILLATOR = Object.values(PARTS).flat();
/** Where the mass and its right side are. */
export const MASS = { x: 515, y: 320, right: 590 };

/** A second mass, on a spring from the first. */
export const EXTENSION = [...spring(590, 790, 320), ...box(790, 270, 890, 370)];

/** Three lines of looping script. */
export const WRITING = [0, 1, 2].flatMap((row) =>
  [0, 1, 2, 3].map((word) =>
    Array.from({ length: 70 + 17 * ((row + word) % 3) }, (_, i) => {
      const height = 7 + 13 * (Math.floor(i / 14 + row + word) % 3 === 0);
      return {
        x: 150 + 140 * word + i + 6 * Math.sin(i * 0.45),
        y: 200 + 70 * row - (height * (1 - Math.cos(i * 0.45))) / 2,
      };
    }),
  ),
);

/** The strokes in black on white, as RGBA pixels. */
export function rasterize(strokes, width, height) {
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  const dab = (x, y) => {
    for (const row of [y - 1, y, y + 1]) {
      for (const column of [x - 1, x, x + 1]) data.fill(0, 4 * (row * width + column), 4 * (row * width + column) + 3);
    }
  };
  for (const stroke of strokes) {
    stroke.slice(1).forEach((to, i) => {
      const from = stroke[i];
      const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y));
      for (let t = 0; t <= 1; t += 1 / steps)
        dab(Math.round(from.x + t * (to.x - from.x)), Math.round(from.y + t * (to.y - from.y)));
    });
  }
  return { width, height, data };
}

/** A network's elements as sorted text, such as "spring ground-mass", whatever its ids are. */
export function connections({ nodes, elements }) {
  const kindOf = (id) => nodes.find((node) => node.id === id).kind;
  return elements.map((element) => `${element.kind} ${element.nodes.map(kindOf).sort().join("-")}`).sort();
}

export const OSCILLATOR_CONNECTIONS = ["damper ground-mass", "spring ground-mass"];
