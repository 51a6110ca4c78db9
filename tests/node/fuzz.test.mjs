// Seeded damage to a sample of everything that we parse. Each must be read or refused: no trap, and no NaN.
// `FUZZ_ROUNDS=5000 node --test tests/node/fuzz.test.mjs` searches further.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";

import { createChalkwork } from "chalkwork";

import { damagedJson, damagedText, fuzz, ROUNDS } from "../damage.mjs";
import { LINKAGES, TRUSS } from "../exports/systems.mjs";
import { house } from "../fixtures/shapes.mjs";

const chalk = await createChalkwork();
const fixture = (name) => readFileSync(new URL(`../fixtures/formats/${name}`, import.meta.url), "utf8");

/** Whatever opens can be saved in each form, and opens again. */
async function keep(board) {
  assert.deepEqual((await chalk.readBoard(await chalk.writeBoard(board))).strokes.length, board.strokes.length);
  return chalk.writeInkml(board);
}

test("a board file", async () => {
  const read = async (text) => keep(await chalk.readBoard(text));
  await fuzz(fixture("board-2.chalk"), damagedJson, read);
  await fuzz(fixture("board-2.chalk"), damagedText, read);
});

test("a link, and the file within it", async () => {
  const link = fixture("link-2.txt").trim();
  const read = async (text) => keep(await chalk.boardFromLink(text));
  await fuzz(link, damagedText, read);
  const inner = String(inflateSync(Buffer.from(link.split("board=")[1], "base64url")));
  await fuzz(inner, damagedJson, (text) => read(`board=${deflateSync(text).toString("base64url")}`));
});

test("InkML", () =>
  fuzz(fixture("features.inkml"), damagedText, async (text) => keep(await chalk.readBoard(text)), 4 * ROUNDS));

test("a typed value", async () => {
  for (const [sample, unit] of [
    ["4k7", "Ω"],
    ["2,2 µF", "F"],
    ["1.5×10^3 N/m", "N/m"],
    ["-1e-3 V", "V"],
  ]) {
    await fuzz(sample, damagedText, (text) => chalk.parseValue(text, unit));
  }
});

test("a library of shapes", async () => {
  const library = await chalk.createLibrary({ method: "structure" });
  await library.teach("house", { strokes: house });
  const sample = await library.export();
  await library.undo();
  await fuzz(sample, damagedJson, async (text) => (await library.import(text)) > 0 && library.undo(), ROUNDS / 2);
});

test("a teacher's classics", async () => {
  const [{ name, about, domain, network }] = await chalk.classics();
  const identify = (text) => chalk.identify({ domain, network }, { classics: JSON.parse(text) });
  await fuzz(JSON.stringify([{ name, about, grounded: false, domain, network }]), damagedJson, identify, ROUNDS / 2);
});

test("facts for structure mapping", () => {
  const facts = [["cause", ["greater", ["mass", "sun"], ["mass", "planet"]], ["orbits", "planet", "sun"]]];
  const scores = (analogies) => analogies.map(({ score }) => score);
  return fuzz(JSON.stringify(facts), damagedJson, async (text) =>
    scores(await chalk.findAnalogies(JSON.parse(text), facts)),
  );
});

const [oscillator] = JSON.parse(fixture("board-2.chalk")).models;
const twin = await chalk.electricalTwin(oscillator.diagram);
const sliderCrank = {
  ...LINKAGES["a slider-crank with a point on its rod"],
  settings: { speed: 2, lengths: { b1: 0.3 } },
};
for (const model of [oscillator, sliderCrank, TRUSS, { diagram: twin.diagram, settings: twin.settings }]) {
  const { domain, network } = model.diagram;
  const name = `${domain} of ${network.elements.length} elements`;

  test(`a ${name} and its settings, in each export`, async () => {
    const formats = chalk.exportFormats(domain).filter(({ format }) => format !== "png");
    let turn = 0;
    await fuzz(JSON.stringify(model), damagedJson, async (text) => {
      const { diagram, settings } = JSON.parse(text) ?? {};
      const { bytes } = await chalk.export(diagram, formats[turn++ % formats.length].format, { settings, samples: 3 });
      return new TextDecoder().decode(bytes);
    });
  });

  test(`a ${name} to compare`, () => {
    const reference = { domain, network };
    return fuzz(
      JSON.stringify(reference),
      damagedJson,
      (text) => chalk.compare(reference, JSON.parse(text)),
      ROUNDS / 2,
    );
  });
}
