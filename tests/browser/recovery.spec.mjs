// A property test: no sequence of actions loses ink, a picture, a typed value or a name.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { build } from "vite";

import { serve } from "../../scripts/serve.mjs";
import { randomNumbers } from "../scenes.mjs";
import { test as base, expect } from "./fixtures.mjs";
import { Model } from "./recovery/model.mjs";

/** Set `RECOVERY_SEEDS` to a larger count to search further. */
const SEED_COUNT = Number(process.env.RECOVERY_SEEDS ?? 3);
const STEP_COUNT = 100;
const ACTION_WEIGHTS = {
  draw: 6,
  type: 5,
  undo: 7,
  redo: 5,
  clear: 2,
  crop: 2,
  snapshot: 2,
  openPicture: 1,
  openFile: 1,
  openExample: 1,
  rename: 1,
  openBoard: 3,
  delete: 2,
  restore: 1,
  reload: 2,
};
const ACTIONS = Object.entries(ACTION_WEIGHTS).flatMap(([action, weight]) => Array(weight).fill(action));

let outputDirectory;

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await serve(outputDirectory);
    await use(site);
    site.close();
  },
});

test.beforeAll(async () => {
  outputDirectory = mkdtempSync(join(tmpdir(), "chalkwork-recovery-"));
  const options = { outDir: outputDirectory, minify: false, reportCompressedSize: false };
  await build({ root: "tests/browser/recovery", configFile: false, base: "./", logLevel: "error", build: options });
});
test.afterAll(() => rmSync(outputDirectory, { recursive: true }));

/** Runs the sequence of `seed`, and throws with the actions so far if the app departs from the model. */
async function runSequence(page, seed, fault = "") {
  const random = randomNumbers(seed);
  const pick = (items) => items[Math.floor((random() + 0.5) * items.length)];
  const perform = (...call) => page.evaluate((call) => window.driver.perform(...call), call);
  await page.goto(`./?fault=${fault}`);
  const model = new Model(await perform());
  const log = [];
  const runStep = async (action, argument) => {
    log.push(`${action} ${argument}`);
    if (action !== "reload") return model.apply(action, argument, await perform(action, argument));
    // The reload comes at once, unless the browser would ask the user to stay.
    await page.waitForFunction(() => !window.driver.warnsOnUnload());
    await page.reload();
    model.apply(action, argument, await perform());
    model.audit(await page.evaluate(() => window.driver.listRecoverable()));
  };
  try {
    while (log.length < STEP_COUNT) {
      const action = pick(ACTIONS);
      const argument = pick(model.getArguments(action, log.length + 1));
      if (argument !== undefined) await runStep(action, argument);
    }
    await runStep("reload", STEP_COUNT + 1);
  } catch (error) {
    error.message = `seed ${seed}, after ${log.join(", ")}:\n${error.message}`;
    throw error;
  }
}

for (let seed = 1; seed <= SEED_COUNT; seed++) {
  test(`random sequence ${seed} loses nothing`, ({ page }) => runSequence(page, seed));
}

test("more crops than undo holds lose neither the original picture nor a step of ink", async ({ page }) => {
  const perform = (...call) => page.evaluate((call) => window.driver.perform(...call), call);
  await page.goto("./");
  await perform("openPicture", 1);
  await perform("crop", 2);
  const { state: drawnState } = await perform("draw", 1);
  for (let id = 3; id <= 10; id++) await perform("crop", id);
  const states = [];
  for (let i = 0; i < 10; i++) states.push((await perform("undo")).state);
  expect(states).toContainEqual(drawnState);
  expect(states.at(-1)).toMatchObject({ picture: 1, strokes: [] });
  for (let i = 0; i < 10; i++) await perform("redo");
  await page.waitForFunction(() => !window.driver.warnsOnUnload());
  await page.reload();
  await perform();
  expect(await page.evaluate(() => window.driver.listRecoverable())).toMatchObject({
    saved: [{ state: { picture: 10 } }],
    deleted: [{ state: { picture: 1 } }],
  });
});

for (const fault of [
  "a typed value amends the last undo step",
  "a snapshot replaces the page",
  "deleted work is not kept",
]) {
  test(`the model detects the loss when ${fault}`, async ({ page }) => {
    await expect(runSequence(page, 1, fault)).rejects.toMatchObject({ code: "ERR_ASSERTION" });
  });
}
