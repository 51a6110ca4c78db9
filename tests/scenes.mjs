// Generated drawings and photographs of a blackboard, for tests and the benchmark. They are synthetic, and seeded.

export function randomNumbers(seed) {
  let state = Math.imul(seed + 1, 2654435761);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32 - 0.5;
}

/** Reads strokes written as "x,y x,y | x,y x,y", placed at an origin and scale. */
function strokesOf(text, [left, top] = [0, 0], scale = 1) {
  const point = (pair) => pair.split(",").map(Number);
  const place = ([x, y]) => ({ x: left + x * scale, y: top + y * scale });
  return text.split("|").map((stroke) => stroke.trim().split(" ").map(point).map(place));
}

const LETTERS = {
  m: "0,9 0,4 2,3 3,5 3,9 3,5 5,3 6,5 6,9",
  k: "1,0 1,9 | 5,3 1,6 5,9",
  c: "5,4 3,3 1,5 1,8 3,9 5,8",
  x: "1,3 5,9 | 5,3 1,9",
  t: "3,1 3,8 5,9 | 1,4 5,4",
  0: "3,0 1,2 1,7 3,9 5,7 5,2 3,0",
  2: "1,2 3,0 5,2 1,9 6,9",
  "=": "0,4 6,4 | 0,7 6,7",
  "+": "0,5 6,5 | 3,2 3,8",
};

function writing(text, [left, top], size) {
  const letter = (character, i) => strokesOf(LETTERS[character], [left + i * size * 0.9, top], size / 9);
  return [...text].flatMap((character, i) => (character === " " ? [] : letter(character, i)));
}

/** A wall, a spring, a damper and one mass in 380×220, or with a second spring and mass in 660×220. */
export function oscillator(masses = 1) {
  const hatches = [10, 40, 70, 100, 130, 160, 190].map((y) => `25,${y} 3,${y + 20}`).join("|");
  const spring = "0,0 55,0 66,-19 86,19 106,-19 126,19 146,-19 166,19 176,0 225,0";
  const strokes = [
    ...strokesOf(`25,0 25,220 | ${hatches}`),
    ...strokesOf(spring, [25, 65]),
    ...strokesOf("25,160 110,160 | 165,138 110,138 110,182 165,182 | 137,146 137,174 | 137,160 250,160"),
    ...strokesOf("250,30 375,30 375,195 250,195 250,30"),
    ...writing("m", [297, 88], 40),
    ...writing("k", [125, 5], 28),
    ...writing("c", [128, 188], 28),
  ];
  if (masses === 1) return strokes;
  const second = [...strokesOf(spring, [375, 112], 0.8), ...strokesOf("555,60 660,60 660,165 555,165 555,60")];
  return [...strokes, ...second, ...writing("m", [594, 90], 36)];
}

/** Places strokes, and gives them a point every few units and the wobble of a hand. */
export function byHand(strokes, [left, top], scale, seed) {
  const random = randomNumbers(seed);
  return strokes.map((stroke) => {
    const [phase, wobble] = [20 * random(), 1.2 * scale];
    const points = stroke.flatMap((to, i) => {
      const from = stroke[i - 1] ?? to;
      const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 4) || 1;
      const along = (step, axis) => from[axis] + ((to[axis] - from[axis]) * (step + 1)) / steps;
      return Array.from({ length: steps }, (_, step) => [along(step, "x"), along(step, "y")]);
    });
    return points.map(([x, y]) => ({
      x: left + x * scale + wobble * Math.sin(y / 23 + phase),
      y: top + y * scale + wobble * Math.sin(x / 29 - phase),
    }));
  });
}

/** How much of each pixel a round pen covers. */
function coverage(strokes, width, height, radius) {
  const covered = new Float32Array(width * height);
  const dab = (x, y) => {
    for (let row = Math.max(0, Math.floor(y - radius - 1)); row < Math.min(height, y + radius + 1); row++) {
      for (let column = Math.max(0, Math.floor(x - radius - 1)); column < Math.min(width, x + radius + 1); column++) {
        const part = Math.min(1, radius + 0.5 - Math.hypot(column + 0.5 - x, row + 0.5 - y));
        covered[row * width + column] = Math.max(covered[row * width + column], part);
      }
    }
  };
  for (const stroke of strokes) {
    stroke.forEach((to, i) => {
      const from = stroke[i - 1] ?? to;
      const steps = Math.ceil((2 * Math.hypot(to.x - from.x, to.y - from.y)) / radius) || 1;
      for (let t = 0; t <= 1; t += 1 / steps) dab(from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t);
    });
  }
  return covered;
}

/** An 800×600 scan of the two-mass oscillator and its equation, and the strokes that it shows. */
export function page(seed) {
  const strokes = byHand([...oscillator(2), ...writing("mx+cx+kx=0", [60, 340], 36)], [50, 90], 1.05, seed);
  const data = new Uint8ClampedArray(800 * 600 * 4).fill(255);
  coverage(strokes, 800, 600, 1.4).forEach((part, i) => data.fill(250 - 220 * part, 4 * i, 4 * i + 3));
  return { strokes, image: { width: 800, height: 600, data } };
}

/** So many sheets of 800×600, side by side, each filled by two diagrams and their working: about 300 strokes. */
export function notes(seed, sheets = 1) {
  const random = randomNumbers(seed);
  const letters = Object.keys(LETTERS).concat(" ", " ");
  const phrase = (length) =>
    Array.from({ length }, () => letters[Math.floor((random() + 0.5) * letters.length)]).join("");
  const sheet = (_, index) => {
    const corner = ([x, y]) => [x + 840 * (index % 4), y + 640 * Math.floor(index / 4)];
    const lines = (count, length, top) =>
      Array.from({ length: count }, (_, row) => writing(phrase(length), [0, top + 44 * row], 22)).flat();
    return [
      ...byHand(oscillator(2), corner([10, 10]), 0.75, seed + index),
      ...byHand(lines(4, 12, 0), corner([550, 10]), 1, seed),
      ...byHand(lines(2, 38, 0), corner([10, 230]), 1, seed),
      ...byHand(oscillator(1), corner([10, 380]), 0.9, seed - index),
      ...byHand(lines(6, 18, 0), corner([430, 345]), 1, seed),
    ];
  };
  return Array.from({ length: sheets }, sheet).flat();
}

/** The size of the blackboard, in the units of its chalk. */
export const BOARD = { width: 1600, height: 800 };

/**
 * A photo of a green board from one side, with a diagram among lines of writing, in uneven light and with noise.
 * With `lecturer`, someone stands before the writing.
 */
export function classroom({ width, height, masses = 1, lecturer = false, seed = 0 }) {
  // A pinhole camera, turned about the vertical. Offsets are from the centres of the board and of the picture.
  const [focal, distance, sin, cos] = [0.8 * width, 1600, Math.sin(0.3), Math.cos(0.3)];
  const project = ({ x, y }) => {
    const [across, down] = [x - BOARD.width / 2, y - BOARD.height / 2];
    const zoom = focal / (distance + across * sin);
    return { x: 0.54 * width + across * cos * zoom, y: height / 2 + down * zoom };
  };
  const lines = ["mx+cx+kx=0", "2k=mt+c", "x=0 t=0", "kx2=2mx", "c=2+kt"];
  const text = lines.flatMap((line, i) => writing(line, [1040, 110 + 120 * i], 48));
  const chalk = [...byHand(oscillator(masses), [110, 240], 1.25, 1), ...byHand(text, [0, 0], 1, 2)];
  const projected = chalk.map((stroke) => stroke.map(project));
  const covered = coverage(projected, width, height, width / 800);

  const [random, data] = [randomNumbers(seed), new Uint8ClampedArray(width * height * 4).fill(255)];
  for (let column = 0; column < width; column++) {
    const slope = (column + 0.5 - 0.54 * width) / focal;
    const across = (slope * distance) / (cos - slope * sin);
    for (let row = 0; row < height; row++) {
      const down = ((row + 0.5 - height / 2) * (distance + across * sin)) / focal;
      const beyond = Math.max(Math.abs(across) - BOARD.width / 2, Math.abs(down) - BOARD.height / 2);
      const index = row * width + column;
      const dust = 190 * covered[index] * (0.8 + 0.4 * random()) + 5 * Math.sin(across / 90 + Math.sin(down / 50));
      let colour = beyond > 22 ? [205, 198, 180] : beyond > 0 ? [150, 105, 60] : [36 + dust, 66 + dust, 50 + dust];
      if (lecturer && Math.hypot((across - 520) / 170, (down - 330) / 520) < 1) colour = [150, 60, 55];
      const light = 1 - (0.3 * column) / width;
      for (let c = 0; c < 3; c++) data[4 * index + c] = colour[c] * light + 9 * random();
    }
  }
  return { width, height, data };
}
