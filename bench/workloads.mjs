// The inputs on which every feature is timed: a usual one at size 1, and ten times as much at size 10.
import { CHARGING } from "../tests/circuits.mjs";
import { moved } from "../tests/drawings.mjs";
import { chain } from "../tests/fixtures/lessons.mjs";
import { CRANK_ROCKER, drawLinkage } from "../tests/linkages.mjs";
import { byHand, classroom, notes, oscillator, randomNumbers } from "../tests/scenes.mjs";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Drawings in rows of four. */
const sheet = (size, draw) => times(size, (it) => moved(draw(it), 900 * (it % 4), 600 * Math.floor(it / 4))).flat();

/** A pen's wandering, the same for one `kind` but for the wobble of the `hand`. */
function doodle(kind, hand) {
  const random = randomNumbers(kind);
  const corners = times(7, () => ({ x: 200 * random(), y: 200 * random() }));
  return byHand([corners], [400, 300], 1, hand);
}

/** Each `round` has another hand, so that nothing is remembered from the last. */
export function workload(size, round) {
  const kinds = (turn) => times(4, (place) => ["step", "choice", "stop"][(turn + place) % 3]);
  const drawings = {
    vibration: sheet(size, (it) => byHand(oscillator(2), [0, 0], 1, round + it)),
    linkage: sheet(size, (it) => drawLinkage(CRANK_ROCKER, 1 + round + it)),
    circuit: sheet(size, (it) => byHand(CHARGING, [0, 0], 1, round + it)),
  };
  return {
    drawings,
    notes: notes(round, size),
    lesson: times(3 * size, (it) => chain(kinds(it), it)),
    flowchart: sheet(size, (it) => chain(kinds(it), 50 + round + it).sketch.strokes),
    examples: times(16 * size, (it) => ({ label: `shape ${it >> 1}`, strokes: doodle(it >> 1, it) })),
    query: doodle(round, 1000),
  };
}

/** Of a blackboard, at 1.2 megapixels a size. */
export function photo(size) {
  const width = Math.round(1264 * Math.sqrt(size));
  return classroom({ width, height: Math.round(0.75 * width) });
}
