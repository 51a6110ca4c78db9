// The files in tests/fixtures/formats were saved by a release. They must keep opening, so never regenerate them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { createChalkwork } from "chalkwork";

import { chain } from "../fixtures/lessons.mjs";
import { house, placed } from "../fixtures/shapes.mjs";

const chalk = await createChalkwork();
const readFixture = (name) => readFileSync(new URL(`../fixtures/formats/${name}`, import.meta.url), "utf8");

test("a domain of version 1 opens with its lesson and options, and recognizes", async () => {
  const text = readFixture("domain-1.chalkdomain");
  const stored = JSON.parse(text);
  const domain = await chalk.loadDomain(text);
  assert.deepEqual([domain.name, domain.kinds, domain.anyWay], ["Abläufe", ["step", "stop"], ["stop"]]);
  const [drawn, photographed] = await domain.lesson();
  assert.deepEqual(
    drawn.sketch.strokes.map((stroke) => stroke.map(({ x, y }) => [x, y])),
    stored.lesson[0].sketch.strokes,
  );
  assert.deepEqual([photographed.sketch.width, photographed.sketch.height], [76, 72]);
  assert.deepEqual(
    [drawn.symbols, photographed.symbols],
    stored.lesson.map(({ symbols }) => symbols),
  );

  const { symbols } = await chalk.recognize(chain(["stop", "step"], 7).sketch, { domain });
  assert.deepEqual(
    symbols.map(({ kind }) => kind),
    ["stop", "step"],
  );
});

test("a domain of version 1 keeps what it learned, and is not taught again", async () => {
  const stored = JSON.parse(readFixture("domain-1.chalkdomain"));
  // Teaching is deterministic, so only an altered lesson tells loaded weights from retrained ones.
  stored.lesson.reverse();
  const { learned } = JSON.parse((await chalk.loadDomain(JSON.stringify(stored))).save());
  assert.deepEqual(learned, stored.learned);
});

test("a shape library of version 1 opens with every label and stroke, and classifies", async () => {
  const text = readFixture("library-1.json");
  const library = await chalk.createLibrary();
  assert.equal(await library.import(text), 3);
  assert.deepEqual(await library.labels(), ["house", "Feder ü"]);
  assert.deepEqual(JSON.parse(await library.export()).categories, JSON.parse(text).categories);
  assert.equal((await library.classify({ strokes: placed(house, 0, 0, 2, -0.1) })).label, "house");
});
