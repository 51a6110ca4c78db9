// How the app's own thread fares while ink is drawn and moved, on a light page and on one of 2,000 strokes.
import { press } from "../../tests/browser/fixtures.mjs";
import { byHand, notes, oscillator } from "../../tests/scenes.mjs";
import { boardOf, milliseconds, openInApp, printTable, withPage } from "../common.mjs";

const SECONDS = 6;

/** The frame rate during an action, and the longest task that the page's thread ran. */
async function watch(page, name, action) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["toplevel", "__metadata"] });
  await page.evaluate(() => {
    const count = (time) => globalThis.frameTimes?.push(time) && requestAnimationFrame(count);
    globalThis.frameTimes = [];
    requestAnimationFrame(count);
  });
  await action();
  const times = await page.evaluate(() => [globalThis.frameTimes, delete globalThis.frameTimes][0]);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const threads = traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid);
  const tasks = traceEvents.filter(({ tid, dur }) => dur && threads.includes(tid));
  const longest = tasks.reduce((most, { dur }) => Math.max(most, dur / 1000), 0);
  return [name, ((1000 * times.length) / (times.at(-1) - times[0])).toFixed(0), milliseconds(longest)];
}

async function lightPage(page) {
  await page.getByRole("button", { name: "Jansen’s leg" }).click();
  await page.getByRole("button", { name: "Pause" }).waitFor();
  return [await watch(page, "Jansen's leg plays", () => page.waitForTimeout(1000 * SECONDS))];
}

async function fullPage(page) {
  // With the points that a pen leaves: about forty to a stroke.
  const between = (a, b, share) => ({ x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) });
  const denser = (stroke) =>
    stroke.flatMap((to, i) => [0.25, 0.5, 0.75, 1].map((it) => between(stroke[i - 1] ?? to, to, it)));
  const strokes = notes(1, 7).slice(0, 2000).map(denser);
  await openInApp(page, "full.chalk", JSON.stringify(boardOf(strokes)));
  await page.waitForTimeout(2000);
  const draw = async () => {
    for (const [start, ...rest] of byHand(oscillator(), [660, 500], 0.3, 1)) {
      await page.mouse.move(start.x, start.y);
      await page.mouse.down();
      for (const { x, y } of rest.filter((_, i) => i % 3 === 0)) await page.mouse.move(x, y);
      await page.mouse.up();
    }
    await page.waitForTimeout(2000);
  };
  const play = async () => {
    await page.keyboard.press("Space");
    await page.waitForTimeout(1000 * SECONDS);
    await press(page, "Pause");
  };
  const pan = async () => {
    await page.mouse.move(500, 300);
    for (let step = 0; step < 60; step++) await page.mouse.wheel(3, step < 30 ? 4 : -4);
  };
  const size = `${strokes.length} strokes, ${strokes.flat().length} points`;
  return [
    await watch(page, `${size}: drawing`, draw),
    await watch(page, "playing all its diagrams", play),
    await watch(page, "panning", pan),
  ];
}

export async function run({ browser }) {
  const rows = [];
  for (const scene of [lightPage, fullPage]) rows.push(...(await withPage(browser, "dist", "", scene)));
  printTable(["Page", "Frames a second", "Longest task, ms"], rows);
}
