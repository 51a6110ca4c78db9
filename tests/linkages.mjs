// Linkages in an uneven hand, as strokes of { x, y }. They share no code with the app's examples or the training data.

/** Draws with bowed lines, lumpy rings, and ends that overshoot or stop short. The seed decides how. */
function unevenHand(seed) {
  const strokes = [];
  const slip = (size) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return size * (seed / 2 ** 31 - 1);
  };
  const curve = (count, at) => strokes.push(Array.from({ length: count + 1 }, (_, i) => at(i / count)));
  const line = ([ax, ay], [bx, by], trim = 0) => {
    const length = Math.hypot(bx - ax, by - ay);
    const [dx, dy] = [(bx - ax) / length, (by - ay) / length];
    const [from, to] = [trim + slip(trim / 3), length - trim + slip(trim / 3)];
    const [bow, wave] = [slip(0.02 * length), slip(0.008 * length)];
    curve(Math.ceil(length / 16), (t) => {
      const [along, across] = [from + t * (to - from), bow * Math.sin(Math.PI * t) + wave * Math.sin(9 * t)];
      return { x: ax + along * dx - across * dy, y: ay + along * dy + across * dx };
    });
  };
  const ring = ([x, y]) => {
    const [start, sweep, wide, tall] = [slip(3), 6.5 + slip(0.4), 7.5 + slip(1.3), 7.5 + slip(1.3)];
    curve(12, (t) => ({ x: x + wide * Math.cos(start + t * sweep), y: y + tall * Math.sin(start + t * sweep) }));
  };
  const support = ([x, y]) => {
    const [left, right] = [-1, 1].map((side) => [x + side * 17 + slip(3), y + 32 + slip(2)]);
    line([x - 3, y + 7], left);
    line([x + 3, y + 7], right);
    line([left[0] - 9, left[1]], [right[0] + 9, right[1]]);
    for (let at = -19; at < 26; at += 11 + slip(1.5)) line([x + at, y + 34], [x + at - 8 + slip(2), y + 45 + slip(2)]);
  };
  return { strokes, line, ring, support };
}

/** `pins` maps names to [x, y], and capitals are fixed. `bars` is such as "Ab bc cD". */
export function drawLinkage({ pins, bars }, seed = 1) {
  const { strokes, line, ring, support } = unevenHand(seed);
  for (const [name, place] of Object.entries(pins)) {
    ring(place);
    if (name === name.toUpperCase()) support(place);
  }
  for (const [from, to] of bars.split(" ")) line(pins[from], pins[to], 7);
  return strokes;
}

// Each is placed in the free part of a 1280×720 window, and none has quite the lengths that it should.
// prettier-ignore
export const PEAUCELLIER = {
  pins: { O: [135, 290], C: [243, 293], p: [338, 247], a: [372, 118], b: [440, 340], q: [478, 203] },
  bars: "Cp Oa Ob pa pb aq bq",
};
export const CRANK_ROCKER = {
  pins: { A: [640, 300], b: [665, 232], c: [835, 150], D: [860, 303] },
  bars: "Ab bc cD",
};
export const WATT = {
  pins: { A: [250, 445], b: [470, 432], m: [473, 500], c: [474, 566], D: [700, 553] },
  bars: "Ab bm mc cD",
};
// prettier-ignore
export const CANTILEVER = {
  pins: { A: [250, 420], B: [450, 420], c: [450, 270], d: [650, 270] },
  bars: "Ac Bc Bd cd",
};
