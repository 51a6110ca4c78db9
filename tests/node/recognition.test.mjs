import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Worker } from "node:worker_threads";

import { ChalkworkError, createChalkwork } from "chalkwork";

import { connections, MASS, moved, OSCILLATOR, OSCILLATOR_CONNECTIONS, rasterize, WRITING } from "../drawings.mjs";

const chalk = await createChalkwork();

test("strokes and their picture give the same network, with boxes in the input's coordinates", async () => {
  const { width, height, data } = rasterize(OSCILLATOR, 800, 600);
  const sketches = [
    { strokes: OSCILLATOR },
    ...[data, Buffer.from(data), [...data]].map((bytes) => ({ width, height, data: bytes })),
  ];
  for (const sketch of sketches) {
    const { domain, network, symbols } = await chalk.recognize(sketch);
    assert.equal(domain, "vibration");
    assert.deepEqual(connections(network), OSCILLATOR_CONNECTIONS);
    const [, , right] = symbols.find(({ kind }) => kind === "mass").box;
    assert.ok(Math.abs(right - MASS.right) < 15, `the mass ends at ${right}`);
  }
});

test("a diagram is plain data that survives JSON, and can then be simulated", async () => {
  const diagram = await chalk.recognize({ strokes: OSCILLATOR });
  const stored = JSON.parse(JSON.stringify(diagram));
  assert.deepEqual(stored, diagram);
  const simulation = await chalk.simulate(stored, { values: { m1: 2, k1: 50 } });
  assert.ok(Math.abs(simulation.model.modes[0].frequency - 5) < 1e-9);
  simulation.dispose();
});

test("two diagrams are found apart, and a region selects one", async () => {
  const sketch = { strokes: [...OSCILLATOR, ...moved(OSCILLATOR, 700, 0)] };
  const diagrams = await chalk.findDiagrams(sketch);
  assert.deepEqual(
    diagrams.map(({ network }) => connections(network)),
    [OSCILLATOR_CONNECTIONS, OSCILLATOR_CONNECTIONS],
  );
  const { network, symbols } = await chalk.recognize(sketch, { region: [800, 100, 1400, 500] });
  assert.deepEqual(connections(network), OSCILLATOR_CONNECTIONS);
  assert.ok(symbols.every(({ box }) => box[0] > 800));
});

const NOTHING = {
  "no strokes": { strokes: [] },
  "an empty stroke and a dot": { strokes: [[], [{ x: 3, y: 4 }]] },
  "a blank page": rasterize([], 640, 480),
  "one pixel": rasterize([], 1, 1),
  "a page of writing": { strokes: WRITING },
};
for (const [name, sketch] of Object.entries(NOTHING)) {
  test(`${name} gives an empty network and says so`, async () => {
    const { network, problems } = await chalk.recognize(sketch);
    assert.deepEqual(network, { nodes: [], elements: [] });
    assert.ok(problems.some(({ code, blocking }) => code === "empty" && blocking));
  });
}

const REFUSED = {
  "a NaN point": ["invalid-sketch", { strokes: [[{ x: NaN, y: 0 }]] }],
  "an infinite point": ["invalid-sketch", { strokes: [[{ x: 0, y: -Infinity }]] }],
  "a point without y": ["invalid-sketch", { strokes: [[{ x: 0 }]] }],
  "strokes that are text": ["invalid-sketch", { strokes: "zigzag" }],
  "no sketch": ["invalid-sketch", undefined],
  "a file name": ["invalid-sketch", "drawing.png"],
  "a short buffer": ["invalid-sketch", { width: 4, height: 4, data: new Uint8Array(63) }],
  "a long buffer": ["invalid-sketch", { width: 4, height: 4, data: new Uint8Array(65) }],
  "a buffer of floats": ["invalid-sketch", { width: 4, height: 4, data: new Float32Array(64) }],
  "a fractional width": ["invalid-sketch", { width: 1.5, height: 4, data: new Uint8Array(24) }],
  "an image with no pixels": ["invalid-sketch", { width: 0, height: 0, data: new Uint8Array() }],
  "a vast image": ["too-large", { width: 100_000, height: 100_000, data: new Uint8Array(4) }],
  "an unknown domain": ["invalid-argument", { strokes: [] }, { domain: "plumbing" }],
  "a backward region": ["invalid-argument", { strokes: [] }, { region: [9, 9, 0, 0] }],
};
for (const [name, [code, sketch, options]] of Object.entries(REFUSED)) {
  test(`${name} is refused as ${code}, and the next call works`, async () => {
    await assert.rejects(
      chalk.recognize(sketch, options),
      (error) => error instanceof ChalkworkError && error.code === code,
    );
    assert.deepEqual(connections((await chalk.recognize({ strokes: OSCILLATOR })).network), OSCILLATOR_CONNECTIONS);
  });
}

test("closing one instance refuses its calls and leaves another working", async () => {
  const other = await createChalkwork();
  other.close();
  await assert.rejects(other.recognize({ strokes: [] }), { code: "closed" });
  assert.equal((await chalk.findDiagrams({ strokes: OSCILLATOR })).length, 1);
});

test("it loads in a worker thread", async () => {
  const script = `
    const { parentPort, workerData } = require("node:worker_threads");
    import("chalkwork")
      .then(({ createChalkwork }) => createChalkwork())
      .then((chalk) => chalk.recognize(workerData))
      .then((diagram) => parentPort.postMessage(diagram));`;
  const [{ network }] = await once(new Worker(script, { eval: true, workerData: { strokes: OSCILLATOR } }), "message");
  assert.deepEqual(connections(network), OSCILLATOR_CONNECTIONS);
});
