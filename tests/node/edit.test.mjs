import assert from "node:assert/strict";
import { test } from "node:test";

import { createChalkwork } from "chalkwork";

import { connections, line, OSCILLATOR, PARTS } from "../drawings.mjs";

const chalk = await createChalkwork();
const sketch = { strokes: OSCILLATOR };

test("an offered edit is plain data that corrects a fresh recognition", async () => {
  const offers = await chalk.offerEdits(await chalk.recognize(sketch), { part: "c1" });
  const edits = JSON.parse(JSON.stringify([offers.find(({ label }) => label === "Spring").edit]));
  const [diagram] = await chalk.findDiagrams(sketch, { edits });
  assert.deepEqual(connections(diagram.network), ["spring ground-mass", "spring ground-mass"]);
  const simulation = await chalk.simulate(diagram, { values: { m1: 2, k1: 20, k2: 30 } });
  assert.ok(Math.abs(simulation.model.modes[0].frequency - 5) < 1e-9);
});

test("a scribble names the strokes under it", async () => {
  const scribble = line(...Array.from({ length: 19 }, (_, i) => [228 + 10 * i, i % 2 ? 240 : 312]));
  const erased = await chalk.findScribbledOut({ strokes: [...OSCILLATOR, scribble] }, 3.5);
  assert.deepEqual(erased, [OSCILLATOR.indexOf(PARTS.spring[0])]);
  assert.deepEqual(await chalk.findScribbledOut(sketch, 3.5), []);
});

test("malformed edits, targets and pens are refused", async () => {
  const refused = { code: "invalid-argument" };
  await assert.rejects(chalk.recognize(sketch, { edits: [{ action: "bend" }] }), refused);
  await assert.rejects(chalk.recognize(sketch, { edits: [{ action: "part", at: { x: NaN, y: 0 } }] }), refused);
  await assert.rejects(chalk.offerEdits(await chalk.recognize(sketch), "k1"), refused);
  await assert.rejects(chalk.findScribbledOut(sketch), refused);
});
