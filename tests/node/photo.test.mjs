import assert from "node:assert/strict";
import { test } from "node:test";

import { createChalkwork } from "chalkwork";

import { connections, OSCILLATOR_CONNECTIONS } from "../drawings.mjs";
import { BOARD, classroom, page } from "../scenes.mjs";

const chalk = await createChalkwork();
const frames = [0, 1, 2].map((seed) => classroom({ width: 1280, height: 720, seed }));

test("frames of a board become a network whose chalk moves", async () => {
  const photo = await chalk.combineFrames(frames);
  const { corners, aspect } = await chalk.findBoard(photo);
  assert.ok(Math.abs(aspect - BOARD.width / BOARD.height) < 0.05, `the aspect is ${aspect}`);
  const flat = await chalk.rectify(photo, corners);
  const [diagram] = await chalk.findDiagrams(flat);
  assert.deepEqual(connections(diagram.network), OSCILLATOR_CONNECTIONS);

  const [simulation, lifted] = [await chalk.simulate(diagram), await chalk.liftInk(diagram, flat)];
  const [pose, maps] = [simulation.pose(), lifted.at(simulation.pose())];
  const shift = pose[2 * diagram.network.nodes.findIndex(({ kind }) => kind === "mass")];
  const slides = (_, i) => Math.abs(maps[6 * i] - 1) < 1e-9 && Math.abs(maps[6 * i + 4] - shift) < 1e-6;
  assert.ok(shift > 10 && lifted.sprites.some(slides));
  assert.ok(lifted.patch.left + lifted.patch.width < flat.width / 2, "the writing is left alone");
});

test("recognition flattens a photo as rectify does, and gives coordinates in the photo", async () => {
  const [photo] = frames;
  const flat = await chalk.rectify(photo, (await chalk.findBoard(photo)).corners);
  const [[inPhoto], [onPage]] = [await chalk.findDiagrams(photo), await chalk.findDiagrams(flat, { rectify: false })];
  assert.deepEqual(connections(inPhoto.network), OSCILLATOR_CONNECTIONS);
  assert.deepEqual(inPhoto.toPage, flat.toPage);
  assert.equal(onPage.toPage, undefined);

  const [{ x, y }, expected] = [inPhoto, onPage].map(({ symbols }) => symbols.find(({ id }) => id === "m1").outline[0]);
  const [u, v, w] = [0, 3, 6].map((row) => flat.toPage[row] * x + flat.toPage[row + 1] * y + flat.toPage[row + 2]);
  assert.ok(Math.hypot(u / w - expected.x, v / w - expected.y) < 1e-6, `(${u / w}, ${v / w})`);
});

test("a scan has no board", async () => {
  assert.equal(await chalk.findBoard(page(0).image), null);
});

test("a watcher reports a still board once", async () => {
  const watcher = await chalk.createWatcher();
  const states = [];
  for (const [seconds, frame] of frames.entries()) states.push(await watcher.see(frame, seconds));
  assert.deepEqual(states, ["moving", "changed", "unchanged"]);
  await watcher.dispose();
});

test("bad frames and corners give typed errors", async () => {
  await assert.rejects(chalk.combineFrames([]), { code: "invalid-argument" });
  await assert.rejects(chalk.combineFrames([frames[0], page(0).image]), { code: "invalid-sketch" });
  await assert.rejects(chalk.findBoard({ strokes: [] }), { code: "invalid-sketch" });
  await assert.rejects(chalk.rectify(frames[0], Array(4).fill({ x: 1, y: NaN })), { code: "invalid-argument" });
});
