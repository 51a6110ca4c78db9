// <chalk-board> in a course page that loads it from the package's files, with no bundler.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";

import { serve } from "../../scripts/serve.mjs";
import { connections, line, OSCILLATOR, OSCILLATOR_CONNECTIONS } from "../drawings.mjs";
import { findings, FOUND_OSCILLATOR, type } from "./canvas.mjs";
import { test as base, draw, expect, FIREFOX_TOO, press } from "./fixtures.mjs";
import { encodePicture } from "./picture-file.mjs";
import { storedPages } from "./storage.mjs";

const COURSE = `<!doctype html>
<script type="module" src="pkg/dist/chalk-board.js"></script>
<style>html { font-size: 40px } body { margin: 0 } chalk-board { height: 640px; border: 0 } button { color: red }</style>
<chalk-board></chalk-board>
<input aria-label="Notes">
<chalk-board src="saved.chalk"></chalk-board>`;

const SINGLE_BOARD = `<script type="module" src="pkg/dist/chalk-board.js"></script>
<chalk-board src="saved.chalk" style="height: 680px"></chalk-board>`;
const [, DOCUMENTED_POLICY] = /^Content-Security-Policy: (.*)$/m.exec(readFileSync("docs/embedding.md", "utf8"));
const STRICT_COURSE = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${DOCUMENTED_POLICY}">
<script type="module" src="pkg/dist/chalk-board.js"></script><chalk-board src="saved.chalk"></chalk-board>`;

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use, testInfo) => {
    const directory = testInfo.outputPath("course");
    mkdirSync(directory);
    for (const part of ["pkg/dist", "pkg/wasm"]) cpSync(part, `${directory}/${part}`, { recursive: true });
    cpSync("tests/fixtures/formats/board-2.chalk", `${directory}/saved.chalk`);
    writeFileSync(`${directory}/index.html`, COURSE);
    writeFileSync(`${directory}/other.html`, COURSE.replace("saved.chalk", "absent.chalk"));
    writeFileSync(`${directory}/single.html`, `<!doctype html>${SINGLE_BOARD}`);
    writeFileSync(`${directory}/strict.html`, STRICT_COURSE);
    const site = await serve(directory);
    await use(site);
    site.close();
  },
});

const board = (page, number) => page.locator("chalk-board iframe").nth(number).contentFrame();
const strokeCounts = (page) => page.locator("chalk-board").evaluateAll((all) => all.map((it) => it.strokes.length));

test(
  "two boards are read apart, tell the page, and each keeps its own ink for the next visit",
  FIREFOX_TOO,
  async ({ page, context }) => {
    await page.goto("./");
    await expect(board(page, 1).getByRole("textbox", { name: "k1 in N/m" })).toHaveValue("77");
    await page.evaluate(() => document.addEventListener("change", ({ target }) => (window.told = target.diagrams)));
    await draw(page, OSCILLATOR);
    await expect(findings(board(page, 0))).toContainText(FOUND_OSCILLATOR);
    await expect
      .poll(async () => connections((await page.evaluate(() => window.told))[0].network))
      .toEqual(OSCILLATOR_CONNECTIONS);

    const [, given] = await strokeCounts(page);
    await page.evaluate(() => document.querySelector("[src='saved.chalk']").scrollIntoView());
    await draw(page, [line([150, 500], [260, 520])]);
    const counts = [OSCILLATOR.length, given + 1];
    await expect.poll(() => strokeCounts(page)).toEqual(counts);
    await page.goto("./other.html");
    await expect(board(page, 1).getByRole("alert")).toContainText("“absent.chalk” cannot be opened");
    expect(await strokeCounts(page)).toEqual([0, 0]);

    const later = await context.newPage();
    await later.goto("./");
    await expect.poll(() => strokeCounts(later)).toEqual(counts);
  },
);

test("the page keeps its keys, its wheel and its styles, and can open a file in a board", async ({ page }) => {
  await page.goto("./");
  const first = board(page, 0);
  await expect(first.getByRole("button", { name: "Open", exact: true })).toHaveCSS("font-size", "14px");
  await draw(page, [OSCILLATOR[0]]);
  await page.getByLabel("Notes").pressSequentially("e t");
  await expect(first.getByRole("button", { name: "Pen", exact: true })).toHaveAttribute("aria-pressed", "true");

  await page.evaluate(async () => {
    scrollTo(0, 0);
    await document.querySelector("chalk-board").open(new File([await (await fetch("saved.chalk")).blob()], "a.chalk"));
  });
  await expect(first.getByText("The last one is kept under Boards.")).toBeVisible();
  await press(first, "Share");
  await expect(first.getByRole("menuitem", { name: "Save as a file" })).toBeVisible();
  await expect(first.getByRole("menuitem", { name: "Copy a link" })).toHaveCount(0);
  await page.keyboard.press("Escape");

  await page.mouse.move(400, 200);
  await page.mouse.wheel(0, 300);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);
});

const stiffness = (page) => board(page, 0).getByRole("textbox", { name: "k1 in N/m" });
const closeTab = (page) => Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);

async function visit(context) {
  const page = await context.newPage();
  await page.goto("./single.html");
  return page;
}

test("a second tab shows the student's work, and the work is there after both tabs are closed", async ({ context }) => {
  const first = await visit(context);
  await type(board(first, 0), "k1 in N/m", "123");
  await expect
    .poll(() => storedPages(first))
    .toMatchObject([{ values: expect.arrayContaining([expect.objectContaining({ value: 123 })]) }]);
  const second = await visit(context);
  await expect(stiffness(second)).toHaveValue("123");
  await closeTab(first);
  await second.reload();
  await expect(stiffness(second)).toHaveValue("123");
  await closeTab(second);
  const later = await visit(context);
  await expect(stiffness(later)).toHaveValue("123");
  expect(await storedPages(later)).toHaveLength(1);
});

test("an untouched board shows an updated src, and a changed one does not", async ({ context }, testInfo) => {
  const path = testInfo.outputPath("course/saved.chalk");
  const updateSource = (from, to) =>
    writeFileSync(path, readFileSync(path, "utf8").replaceAll(`"value":${from}`, `"value":${to}`));
  const first = await visit(context);
  await expect(stiffness(first)).toHaveValue("77");
  // A change that is undone is no work.
  await type(board(first, 0), "k1 in N/m", "5");
  await expect.poll(() => storedPages(first)).toHaveLength(1);
  await press(board(first, 0), "Undo");
  await expect.poll(() => storedPages(first)).toHaveLength(0);
  await closeTab(first);

  updateSource(77, 88);
  const second = await visit(context);
  await expect(stiffness(second)).toHaveValue("88");
  await type(board(second, 0), "k1 in N/m", "123");
  updateSource(88, 99);
  await second.reload();
  await expect(stiffness(second)).toHaveValue("123");
});

// The fixture also fails a test on any violation of the policy.
test(
  "under the documented content security policy, a board's photo and pictures open",
  FIREFOX_TOO,
  async ({ page }) => {
    await page.goto("./strict.html");
    await expect(stiffness(page)).toHaveValue("77");
    for (const [name, type] of [
      ["a.png", "image/png"],
      ["b.jpg", "image/jpeg"],
    ]) {
      const bytes = [...(await encodePicture(page, OSCILLATOR, { type }))];
      await page.evaluate(
        ([bytes, name]) => document.querySelector("chalk-board").open(new File([new Uint8Array(bytes)], name)),
        [bytes, name],
      );
      await expect(stiffness(page)).toHaveValue("40");
    }
    await press(board(page, 0), "Play");
    await press(board(page, 0), "Boards");
    await expect(board(page, 0).getByRole("dialog").getByRole("listitem")).toHaveCount(3);
    await expect(board(page, 0).getByRole("alert")).toHaveCount(0);
  },
);
