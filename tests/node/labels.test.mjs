import assert from "node:assert/strict";
import { test } from "node:test";

import { createChalkwork } from "chalkwork";

import { EXTENSION, OSCILLATOR, rasterize } from "../drawings.mjs";
import { write, WRITTEN_OSCILLATOR } from "../letters.mjs";

const chalk = await createChalkwork();
const text = async (diagram, format) => new TextDecoder().decode((await chalk.export(diagram, format)).bytes);

test("written values run as they are, from strokes and from pixels, until one is typed", async () => {
  for (const sketch of [{ strokes: WRITTEN_OSCILLATOR }, rasterize(WRITTEN_OSCILLATOR, 800, 600)]) {
    const diagram = await chalk.recognize(sketch);
    const { model } = await chalk.simulate(diagram);
    assert.ok(Math.abs(model.modes[0].frequency - 10) < 1e-9);
    assert.ok(model.parameters.every(({ assumed }) => !assumed));
    const typed = await chalk.simulate(diagram, { values: { k1: 50 } });
    assert.ok(Math.abs(typed.model.modes[0].frequency - 5) < 1e-9);
    const { box, unit } = diagram.labels.find(({ value }) => value === 200);
    assert.equal(unit, "N/m");
    assert.ok(Math.abs(box[0] - 280) < 8 && Math.abs(box[1] - 490) < 8, `the definition is at ${box}`);
  }
});

test("a doubtful value is suggested and named as a problem, and is not used", async () => {
  // Nothing says which of the two masses is m.
  const strokes = [...OSCILLATOR, ...EXTENSION, ...write("m = 2 kg", 120, 590)];
  const diagram = await chalk.recognize({ strokes });
  assert.deepEqual(
    diagram.labels.map(({ part, value, suggestion }) => [part, value, suggestion]),
    [
      ["m1", undefined, 2],
      ["m2", undefined, 2],
    ],
  );
  assert.equal(diagram.problems.filter(({ code }) => code === "doubtful-value").length, 2);
  assert.ok((await chalk.simulate(diagram)).model.parameters.every(({ assumed }) => assumed));
});

test("a written name reaches the equations and every export that has text", async () => {
  const diagram = await chalk.recognize({ strokes: WRITTEN_OSCILLATOR });
  diagram.network.elements[0].name = "kAxle";
  assert.deepEqual(chalk.partNames(diagram.network).k1, { letter: "k", subscript: "Axle" });
  assert.match(JSON.stringify((await chalk.simulate(diagram)).model.equations), /"subscript":"Axle"/);
  // Results are of the masses alone.
  const formats = chalk.exportFormats("vibration").filter(({ format }) => !["png", "csv"].includes(format));
  assert.ok(formats.length >= 4);
  for (const { format } of formats) assert.match(await text(diagram, format), /Axle/, format);
});

test("typed values follow the rules of written ones, and a bad one says what to type", () => {
  assert.equal(chalk.parseValue("4k7", "Ω"), 4700);
  assert.equal(chalk.formatValue(chalk.parseValue("2,2 µF", "F"), "F"), "2.2 μF");
  assert.throws(() => chalk.parseValue("5 V", "Ω"), { code: "invalid-argument", message: /Type a value in Ω/ });
  assert.throws(() => chalk.parseValue(5, "Ω"), { code: "invalid-argument" });
  assert.throws(() => chalk.formatValue(NaN, "Ω"), { code: "invalid-argument" });
});
