import assert from "node:assert/strict";
import { test } from "node:test";

import { createChalkwork } from "chalkwork";

import { face, house, placed, zigzag } from "../fixtures/shapes.mjs";

const chalk = await createChalkwork();

async function taught(options) {
  const library = await chalk.createLibrary(options);
  await library.teach("house", { strokes: house });
  await library.teach("face", { strokes: face });
  return library;
}

for (const method of ["combined", "structure"]) {
  test(`the ${method} method names what it was taught, and gives null for the rest`, async () => {
    const library = await taught({ method });
    const { label, ranked, explanation } = await library.classify({
      strokes: placed(house.slice(0, 2), 500, 9, 3, 0.2),
    });
    assert.deepEqual([label, ...ranked.map((each) => each.label)], ["house", "house", "face"]);
    assert.ok(explanation.edges.every(({ counterpart }) => counterpart !== null));
    assert.ok(explanation.missing.some(({ text }) => text === "a vertical edge at the bottom"));
    assert.equal((await library.classify({ strokes: zigzag })).label, null);
  });
}

test("an empty library has no guess", async () => {
  const guess = await (await chalk.createLibrary()).classify({ strokes: house });
  assert.deepEqual(guess, { label: null, taught: null, ranked: [], explanation: null });
});

test("a library moves as a file, keeps the original strokes, and serves another method", async () => {
  const other = await chalk.createLibrary({ method: "structure" });
  assert.equal(await other.import(await (await taught()).export()), 2);
  assert.deepEqual((await other.category("house")).examples[0].strokes, house);
  assert.equal((await other.classify({ strokes: placed(face, 0, 0) })).label, "face");
});

test("bad arguments are refused with a code, and the library carries on", async () => {
  const library = await taught();
  const refusals = {
    "invalid-argument": [
      () => library.teach(7, { strokes: zigzag }),
      () => library.rename("cat", "dog"),
      () => library.removeExample(1.5),
      () => chalk.createLibrary({ method: "magic" }),
      () => chalk.createLibrary({ factlimit: 100 }),
      () => chalk.createLibrary({ factLimit: 0 }),
    ],
    "invalid-sketch": [() => library.teach("x", { strokes: [] }), () => library.classify(null)],
    "unreadable-file": [() => library.import("{", "a.json")],
  };
  for (const [code, calls] of Object.entries(refusals)) for (const call of calls) await assert.rejects(call, { code });
  assert.deepEqual(await library.labels(), ["house", "face"]);
  await library.dispose();
  await assert.rejects(library.labels(), { code: "closed" });
});

test("a picture is split into objects, whose strokes are traced in its coordinates", async () => {
  const [width, height] = [400, 120];
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const fromRing = (x) => Math.abs(Math.hypot((pixel % width) - x, Math.floor(pixel / width) - 60) - 40);
    if (Math.min(fromRing(70), fromRing(300)) < 2) data.fill(0, 4 * pixel, 4 * pixel + 3);
  }
  const objects = await chalk.findObjects({ width, height, data });
  const lefts = objects.map(({ strokes }) => Math.round(Math.min(...strokes.flat().map(({ x }) => x)) / 10));
  assert.deepEqual(lefts, [3, 26]);
});

test("structure mapping works on its own, with any vocabulary", async () => {
  const stretch = ["greater", ["force", "top"], ["force", "bottom"]];
  const base = [["cause", stretch, ["moves", "top"]]];
  const target = [["greater", ["voltage", "plus"], ["voltage", "minus"]]];
  const vocabulary = { force: { function: true }, voltage: { function: true } };
  const [best] = await chalk.findAnalogies(base, target, { vocabulary });
  assert.deepEqual(Object.fromEntries(best.entities), { top: "plus", bottom: "minus" });
  assert.deepEqual(best.inferences, [["cause", target[0], ["moves", "plus"]]]);

  const endless = ["not"];
  endless.push(endless);
  const deep = Array.from({ length: 500 }).reduce((inner) => ["not", inner], "a");
  for (const facts of [[endless], [deep], [["p", 1]], undefined]) {
    await assert.rejects(chalk.findAnalogies(facts, target), { code: "invalid-argument" });
  }
});
