import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { createChalkwork } from "chalkwork";

import { DIVIDER } from "../circuits.mjs";
import { connections, moved, OSCILLATOR, OSCILLATOR_CONNECTIONS, PARTS, rasterize } from "../drawings.mjs";

const chalk = await createChalkwork();
const file = readFileSync(new URL("../fixtures/formats/board-2.chalk", import.meta.url));
const text = async (...args) => new TextDecoder().decode((await chalk.export(...args)).bytes);

test("a board's file is read and written whole, and its model exports with its values", async () => {
  const board = await chalk.readBoard(file);
  assert.deepEqual(JSON.parse(await chalk.writeBoard(board)), JSON.parse(file));
  const [{ diagram, settings }] = board.models;
  assert.match(await text(diagram, "python", { settings }), /^k1 = 77 {2}# N\/m, spring$/m);
});

test("a board without models gives the model of its ink, with its values", async () => {
  const board = await chalk.readBoard(
    readFileSync(new URL("../fixtures/regressions/board-values-no-models.chalk", import.meta.url)),
  );
  for (const opened of [board, await chalk.boardFromLink(await chalk.boardToLink(board))]) {
    const [{ settings }] = await chalk.findBoardModels(opened);
    assert.deepEqual(settings.values, { k1: 77 });
  }
});

const toInk = (strokes) => strokes.map((points) => ({ points, color: "plain", width: 3 }));

test("a board is read by its region, corrections, named domains and worksheet", async () => {
  const strokes = toInk([...OSCILLATOR, ...moved(DIVIDER, 0, 600)]);
  const findDomains = async (fields) =>
    (await chalk.findBoardDiagrams({ strokes, ...fields })).map(({ domain }) => domain);
  const region = [150, 150, 650, 480];
  assert.deepEqual((await findDomains({})).sort(), ["circuit", "vibration"]);
  assert.deepEqual(await findDomains({ region }), ["vibration"]);
  assert.deepEqual(await findDomains({ readAs: [{ box: region, domain: "vibration" }] }), ["vibration", "circuit"]);
  assert.deepEqual(await findDomains({ readAs: [{ box: [150, 750, 750, 1150], domain: "circuit" }] }), [
    "circuit",
    "vibration",
  ]);
  for (const domain of ["circuit", "vibration"]) {
    assert.deepEqual(await findDomains({ worksheet: { prompt: "Draw it", answer: { domain } } }), [domain]);
  }
  const edits = [{ action: "delete", part: { kind: "damper", at: { x: 320, y: 370 } } }];
  const [{ network }] = await chalk.findBoardDiagrams({ strokes, region, edits });
  assert.deepEqual(connections(network), ["spring ground-mass"]);
});

test("strokes on a photo are read with it, in the board's coordinates", async () => {
  // The wall is drawn by pen, to the left of the photo's edge.
  const [wall, others] = [PARTS.wall, [...PARTS.spring, ...PARTS.damper, ...PARTS.mass]].map((ink) =>
    moved(ink, -198, 0),
  );
  const board = { strokes: toInk(wall), values: [{ kind: "mass", at: { x: 320, y: 320 }, value: 3 }] };
  const [{ diagram, settings }] = await chalk.findBoardModels(board, { photo: rasterize(others, 600, 600) });
  assert.deepEqual([connections(diagram.network), settings.values], [OSCILLATOR_CONNECTIONS, { m1: 3 }]);
  assert.ok(Math.abs(diagram.symbols.find(({ id }) => id === "m1").box[2] - 392) < 10);
  await assert.rejects(chalk.findBoardModels({ photo: "data:" }), { message: /decoded pixels/ });
});

test("strokes come back from a link and from InkML, and are recognized", async () => {
  const board = { strokes: OSCILLATOR.map((points) => ({ points, color: "green", width: 3 })) };
  const linked = await chalk.boardFromLink(`https://example.org/#${await chalk.boardToLink(board)}`);
  for (const { strokes } of [linked, await chalk.readBoard(await chalk.writeInkml(board))]) {
    const { network } = await chalk.recognize({ strokes: strokes.map(({ points }) => points) });
    assert.deepEqual(connections(network), OSCILLATOR_CONNECTIONS);
  }
});

test("every format that a domain lists is written, under a name that is safe", async () => {
  const [{ diagram }] = (await chalk.readBoard(file)).models;
  for (const { format, extension, mediaType } of chalk.exportFormats("vibration")) {
    const exported = await chalk.export(diagram, format, { title: "../week 3: k₁" });
    assert.deepEqual([exported.name, exported.mediaType], [`Week_3_k1.${extension}`, mediaType]);
    assert.ok(exported.bytes.length > 500);
  }
});

test("a label stays text in a picture", async () => {
  const [{ diagram }] = (await chalk.readBoard(file)).models;
  // A written name keeps only its letters and digits, but an id is shown whole.
  const renamed = JSON.parse(JSON.stringify(diagram).replaceAll('"k1"', '"<script>&"'));
  renamed.network.elements.find(({ id }) => id === "c1").name = "b<i>";
  const svg = await text(renamed, "svg", { title: "</title><script>" });
  assert.match(svg, />b<\/tspan><tspan[^>]*>i</);
  assert.match(svg, /&lt;script&gt;&amp;/);
  assert.doesNotMatch(svg, /<script/);
});

test("what cannot be done is refused with a code", async () => {
  const board = await chalk.readBoard(file);
  const [{ diagram }] = board.models;
  for (const [code, message, call] of [
    ["too-large", /cannot hold a photo/, () => chalk.boardToLink(board)],
    ["unreadable-file", /holds no board/, () => chalk.boardFromLink("https://example.org/")],
    ["unreadable-file", /damaged/, () => chalk.readBoard(file.subarray(0, 900))],
    ["invalid-argument", /text or as bytes/, () => chalk.readBoard(7)],
    ["invalid-argument", /exports as svg, png/, () => chalk.export(diagram, "mujoco")],
    ["invalid-argument", /unknown variant/, () => chalk.export(diagram, "docx")],
    ["invalid-argument", /duration/, () => chalk.export(diagram, "csv", { duration: -1 })],
    ["invalid-argument", /samples/, () => chalk.export(diagram, "csv", { samples: 1e9 })],
    ["invalid-argument", /no symbols/, () => chalk.export({ ...diagram, symbols: [] }, "svg")],
  ]) {
    await assert.rejects(call, { code, message });
  }
});
