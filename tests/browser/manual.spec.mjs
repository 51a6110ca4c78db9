// Runs each JavaScript and JSON sample of the manual in a page. tests/package runs its commands, and cargo its Rust.
import { readFileSync } from "node:fs";

import { serve } from "../../scripts/serve.mjs";
import { WRITTEN_OSCILLATOR } from "../letters.mjs";
import { samples } from "../manual.mjs";
import { expect, test } from "./fixtures.mjs";

let site;
test.beforeAll(async () => (site = await serve(".")));
test.afterAll(() => site.close());

test.beforeEach(async ({ page }) => {
  const body =
    '<!doctype html><script type="module" src="pkg/dist/chalk-board.js"></script><chalk-board></chalk-board>';
  await page.route(site.url, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(site.url);
});

/** A line such as `best.score; // 0.5` also says what it gives, if its comment is a literal. */
function withChecks(code) {
  return code.replace(/^([\w.[\]]+(?:\(.*\))?); +\/\/ (.+)$/gm, (line, expression, comment) => {
    try {
      return `stated.push([${expression}, ${JSON.stringify(new Function(`return (${comment})`)())}]);`;
    } catch {
      return line;
    }
  });
}

for (const { page: name, number, code } of samples("js")) {
  test(`sample ${number} of ${name}`, async ({ page }) => {
    const run = async ([name, code, written]) => {
      const given = {
        ...(await (await import("./tests/browser/manual-givens.mjs")).givens(name, written)),
        stated: [],
      };
      await new run.constructor(...Object.keys(given), `{ ${code} }`)(...Object.values(given));
      return JSON.parse(JSON.stringify(given.stated));
    };
    const body = withChecks(code).replace(
      /^import (.+) from "chalkwork";/m,
      'const $1 = await import("./pkg/dist/index.js");',
    );
    const stated = await page.evaluate(`const run = ${run}; run(${JSON.stringify([name, body, WRITTEN_OSCILLATOR])})`);
    for (const [found, wanted] of stated) expect({ value: found }).toMatchObject({ value: wanted });
  });
}

test("the samples of files open", async ({ page }) => {
  const open = async (text) => {
    const chalk = await (await import("./pkg/dist/index.js")).createChalkwork();
    if (text.includes("chalkwork-board")) return (await chalk.readBoard(text)).strokes.length;
    return (await chalk.createLibrary()).import(text);
  };
  for (const { code } of samples("json")) expect(await page.evaluate(open, code)).toBe(1);
});

test("each diagram on the sheet of symbols is read as its captions say", async ({ page }) => {
  const KINDS = { Wall: "ground", "Fixed pin": "ground", Battery: "voltage-source", "Force, marked F": "force" };
  const drawings = [...readFileSync("docs/symbols.svg", "utf8").matchAll(/ d="M(.+)"\/>\s+<g.*?>(.+)/g)];
  expect(drawings).toHaveLength(5);
  for (const [, path, captions] of drawings) {
    const point = (pair) => ({ x: parseFloat(pair), y: Number(pair.split(",")[1]) });
    const strokes = path.split("M").map((stroke) => stroke.split(" ").map(point));
    const read = async (strokes) =>
      (await (await import("./pkg/dist/index.js")).createChalkwork()).recognize({ strokes });
    const { symbols, problems } = await page.evaluate(read, strokes);
    const named = [...captions.matchAll(/>([^<]+)<\/text/g)].map(
      ([, it]) => KINDS[it] ?? it.toLowerCase().replace(" ", "-"),
    );
    expect([new Set(symbols.map(({ kind }) => kind)), problems]).toEqual([new Set(named), []]);
  }
});
