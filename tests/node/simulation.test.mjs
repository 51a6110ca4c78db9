import assert from "node:assert/strict";
import { test } from "node:test";

import { createChalkwork } from "chalkwork";

import { OSCILLATOR } from "../drawings.mjs";

const chalk = await createChalkwork();
const near = (found, expected) => assert.ok(Math.abs(found - expected) < 1e-9, `${found} is not ${expected}`);

const undrawn = {
  domain: "vibration",
  network: {
    nodes: [
      { id: "g", kind: "ground" },
      { id: "m1", kind: "mass", value: 2 },
    ],
    elements: [{ id: "k1", kind: "spring", nodes: ["g", "m1"], value: null }],
  },
};

test("a network with no drawing runs, and can be retuned", async () => {
  const simulation = await chalk.simulate(undrawn, { values: { k1: 50 }, initial: { m1: 0.2 } });
  simulation.advance(1);
  near(simulation.displacements()[0], 0.2 * Math.cos(5));
  near(simulation.timeResponse(2, 3)[0][2], 0.2 * Math.cos(10));
  const { magnitude, phase } = simulation.frequencyResponse("m1", [3, 7]);
  near(magnitude[0][0], 1 / 32);
  near(phase[0][1], -180);
  simulation.configure({ values: { k1: 200 } });
  near(simulation.model.modes[0].frequency, 10);
  assert.equal(simulation.time, 1);
  simulation.dispose();
});

test("bad calls give typed errors, and the next call works", async () => {
  const invalid = { code: "invalid-argument" };
  await assert.rejects(chalk.simulate({ domain: "vibration", network: { nodes: [], elements: [] } }), invalid);
  await assert.rejects(chalk.simulate(undrawn, { values: { m1: NaN } }), invalid);
  const simulation = await chalk.simulate(undrawn);
  assert.throws(() => simulation.advance(-1), invalid);
  assert.throws(() => simulation.configure({ forces: { f1: { shape: "square" } } }), invalid);
  assert.throws(() => simulation.hold(7, 0, 0), invalid);
  assert.throws(() => simulation.timeResponse(1, 1e9), { code: "too-large" });
  simulation.advance(0.5);
  simulation.dispose();
  assert.throws(() => simulation.pose(), { code: "closed" });
});

test("strokes and the redrawn view follow a dragged mass", async () => {
  const diagram = await chalk.recognize({ strokes: OSCILLATOR });
  const simulation = await chalk.simulate(diagram);
  simulation.hold("m1", 20, 0);
  for (const motion of [await chalk.animateStrokes(diagram, OSCILLATOR), await chalk.redraw(diagram)]) {
    const [rest, held] = [motion.at(simulation.pose().fill(0)), motion.at(simulation.pose())];
    const shifts = held.map((value, i) => value - rest[i]);
    assert.deepEqual(
      [Math.min(...shifts), Math.max(...shifts)].map((shift) => Math.abs(Math.round(shift))),
      [0, 20],
    );
    assert.throws(() => motion.at(new Float64Array(3)), { code: "invalid-argument" });
    motion.dispose();
  }
});
