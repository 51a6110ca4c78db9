import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";

import { ChalkworkError, createChalkwork } from "chalkwork";

import { connections, OSCILLATOR, OSCILLATOR_CONNECTIONS } from "../drawings.mjs";

const chalk = await createChalkwork();
const sketch = { strokes: OSCILLATOR };
const diagram = await chalk.recognize(sketch);

async function assertWorking() {
  assert.deepEqual(connections((await chalk.recognize(sketch)).network), OSCILLATOR_CONNECTIONS);
}

test("any call with any wrong argument fails with a code that blames the argument", async () => {
  const loop = {};
  loop.strokes = [loop];
  const wrong = [undefined, null, NaN, -1, 7n, "text", Symbol("odd"), [], [null], {}, loop, () => 0, new Uint8Array(3)];
  const firsts = [{ strokes: [] }, diagram, "text", []];
  const lists = wrong.flatMap((it) => [[it], [it, it, it], ...firsts.map((first) => [first, it, it])]);
  const objects = [chalk, await chalk.createLibrary(), await chalk.createWatcher(), await chalk.simulate(diagram)];
  const faults = new Set();
  for (const object of objects) {
    const names = Object.getOwnPropertyNames(object.constructor === Object ? object : Object.getPrototypeOf(object));
    const isCall = (name) => typeof object[name] === "function" && !["constructor", "close", "dispose"].includes(name);
    for (const name of names.filter(isCall)) {
      for (const args of lists) {
        try {
          await object[name](...args);
        } catch (error) {
          if (!(error instanceof ChalkworkError) || error.code === "crashed") faults.add(`${name}: ${error}`);
        }
      }
    }
  }
  assert.deepEqual([...faults], []);
  await assertWorking();
});

test("a file or link past a limit is refused, and the next call works", async () => {
  const board = (fields) => `{"format": "chalkwork-board", "version": 2, ${fields}}`;
  const many = (item, count) => `${item},`.repeat(count) + item;
  const stroke = (points) => board(`"strokes": [{"color": "red", "width": 3, "points": [${points}]}]`);
  const part = JSON.stringify({ action: "part", at: { x: 0, y: 0 } });
  const library = await chalk.createLibrary();
  const drawings = many('{"strokes": [[[0, 0]]]}', 20_000);
  for (const [message, call] of [
    [/200 MB/, () => chalk.readBoard(new Uint8Array(200_000_001))],
    [/2000000 points/, () => chalk.readBoard(stroke(many('{"x":0,"y":0}', 2e6)))],
    [/pen widths/, () => chalk.readBoard(stroke('{"x":0,"y":0},{"x":1e9,"y":0}'))],
    [/500000 other values/, () => chalk.readBoard(board(`"later": [${many('{"a":0}', 3e5)}]`))],
    [/501 corrections/, () => chalk.readBoard(board(`"edits": [${many(part, 500)}]`))],
    [/2000000 points/, () => chalk.readBoard(`<ink><trace>${many("0 0", 2e6)}</trace></ink>`)],
    [/2000000 elements/, () => chalk.readBoard(`<ink>${'<a b="" c="" d=""/>'.repeat(5e5)}</ink>`)],
    [/64 deep/, () => chalk.readBoard("<ink>".repeat(1e5))],
    [/link holds more/, () => chalk.boardFromLink(`board=${"A".repeat(500_000)}`)],
    [/link holds more/, () => chalk.boardFromLink(`board=${deflateSync(Buffer.alloc(3e7)).toString("base64url")}`)],
    [
      /20000/,
      () =>
        library.import(
          `{"format": "chalkwork-library", "version": 1, "categories": [{"label": "a", "examples": [${drawings}]}]}`,
        ),
    ],
    [/64 megapixels/, () => chalk.recognize({ width: 60_000, height: 60_000, data: new Uint8Array(4) })],
  ]) {
    await assert.rejects(call, { code: "too-large", message });
  }
  await assert.rejects(chalk.readBoard(board(`"later": ${"[".repeat(1e5)}${"]".repeat(1e5)}`)), {
    message: /recursion limit/,
  });
  await assertWorking();
});
