// The canvas itself: pen, touch and mouse, history, the view, and keeping the ink.
import { line, MASS, moved, OSCILLATOR, WRITING } from "../drawings.mjs";
import { findings, FOUND_OSCILLATOR, inkAlong, inkBox } from "./canvas.mjs";
import { createDevices } from "./devices.mjs";
import { draw, expect, FIREFOX_TOO, press, test } from "./fixtures.mjs";
import { storeAsEarlier } from "./storage.mjs";

const UPPER = line([300, 150], [500, 150]);
const LOWER = line([300, 450], [500, 450]);

/** Which of the two lines show. */
const shown = (page) => expect.poll(async () => [await inkAlong(page, 150), await inkAlong(page, 450)].map(Boolean));

test("erase, undo, redo and clear", FIREFOX_TOO, async ({ page }) => {
  await page.goto("./");
  await draw(page, [UPPER, LOWER]);
  await press(page, "Eraser");
  await draw(page, [line([400, 100], [400, 200])]);
  await shown(page).toEqual([false, true]);
  await page.keyboard.press("Control+z");
  await shown(page).toEqual([true, true]);
  await press(page, "Undo");
  await shown(page).toEqual([true, false]);
  await press(page, "Redo");
  await press(page, "Clear the page");
  await shown(page).toEqual([false, false]);
  await press(page, "Bring it back");
  await shown(page).toEqual([true, true]);
});

test("the wheel and the hand pan, zoom keeps the point under the pointer, and new ink lands under it", async ({
  page,
}) => {
  await page.goto("./");
  await draw(page, [UPPER]);
  await page.mouse.wheel(0, -100);
  await expect.poll(() => inkAlong(page, 250)).not.toBeNull();
  await page.keyboard.press("h");
  await draw(page, [line([600, 500], [650, 500])]);
  await expect.poll(async () => Math.abs((await inkAlong(page, 250)).left - 350)).toBeLessThan(4);

  await page.mouse.move(350, 250);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect.poll(async () => (await inkAlong(page, 250)).right).toBeGreaterThan(570);
  expect(Math.abs((await inkAlong(page, 250)).left - 350)).toBeLessThan(4);
  await page.keyboard.press("p");
  await draw(page, [LOWER]);
  await expect.poll(async () => Math.abs((await inkAlong(page, 450))?.right - 500)).toBeLessThan(4);
});

/** Hides the next event of each type from the app. */
const dropNextEvents = (page, types) =>
  page.evaluate((types) => {
    for (const type of types) addEventListener(type, (event) => event.stopPropagation(), { capture: true, once: true });
  }, types);

test("a stroke whose pointerup is lost is kept once the capture is lost", async ({ page }) => {
  await page.goto("./");
  await dropNextEvents(page, ["pointerup"]);
  await draw(page, [UPPER]);
  await shown(page).toEqual([true, false]);
});

test("the next pen-down ends a stale gesture and keeps its ink", async ({ page }) => {
  await page.goto("./");
  const { pen } = await createDevices(page);
  await dropNextEvents(page, ["pointerup", "lostpointercapture"]);
  for (const [start, end] of [UPPER, LOWER]) {
    await pen("mousePressed", start);
    await pen("mouseMoved", end);
    await pen("mouseReleased", end);
  }
  await shown(page).toEqual([true, true]);
  expect(await inkAlong(page, 300)).toBeNull();
});

test("a mouse that hovers after a lost pointerup draws nothing", async ({ page }) => {
  await page.goto("./");
  await dropNextEvents(page, ["pointerup", "lostpointercapture"]);
  await draw(page, [UPPER, LOWER]);
  await shown(page).toEqual([true, true]);
  expect(await inkAlong(page, 300)).toBeNull();
});

test("a stroke that starts inside a paused mass is ink", async ({ page }) => {
  await page.goto("./");
  await draw(page, OSCILLATOR);
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await press(page, "Play");
  await press(page, "Pause");
  await draw(page, [line([MASS.x, MASS.y], [MASS.x, 560])]);
  await expect.poll(async () => Math.abs((await inkAlong(page, 540))?.left - MASS.x)).toBeLessThan(4);
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
});

test.describe("on a tablet", () => {
  test.use({ hasTouch: true });

  test("a finger draws again after a lost pointerup, and both strokes are kept", async ({ page }) => {
    await page.goto("./");
    const { swipe } = await createDevices(page);
    await dropNextEvents(page, ["pointerup", "lostpointercapture"]);
    await swipe(...UPPER);
    await swipe(...LOWER);
    await shown(page).toEqual([true, true]);
  });

  test("a finger draws, and two fingers zoom without a mark", async ({ page }) => {
    await page.goto("./");
    const { touch } = await createDevices(page);
    await touch("touchStart", UPPER[0]);
    await touch("touchMove", UPPER[1]);
    await touch("touchEnd");
    await shown(page).toEqual([true, false]);

    await touch("touchStart", { x: 350, y: 200, id: 0 }, { x: 450, y: 200, id: 1 });
    await touch("touchMove", { x: 300, y: 200, id: 0 }, { x: 500, y: 200, id: 1 });
    await touch("touchEnd");
    await expect(page.getByRole("region", { name: "Zoom" })).toContainText("200%");
    await press(page, "Undo");
    await expect.poll(() => inkBox(page)).toBeNull();
  });

  test("a pen with no pressure draws, and the palm does not, before, during or after", async ({ page }) => {
    await page.goto("./");
    const { pen, touch } = await createDevices(page);
    await touch("touchStart", LOWER[0]);
    await touch("touchMove", { x: 400, y: 450 });
    await pen("mousePressed", UPPER[0]);
    await touch("touchMove", LOWER[1]);
    await pen("mouseMoved", UPPER[1]);
    await pen("mouseReleased", UPPER[1]);
    await touch("touchEnd");
    await page.waitForTimeout(600);
    await touch("touchStart", LOWER[0]);
    await touch("touchMove", LOWER[1]);
    await touch("touchEnd");
    await shown(page).toEqual([true, false]);
    await press(page, "Undo");
    await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  });
});

test("drawing works before the wasm has loaded, and is recognized when it arrives", FIREFOX_TOO, async ({ page }) => {
  let letThrough;
  const held = new Promise((resolve) => (letThrough = resolve));
  await page.route("**/*.wasm", (route) => held.then(() => route.continue()));
  await page.goto("./");
  await draw(page, OSCILLATOR);
  await expect.poll(async () => (await inkAlong(page, MASS.y)).right).toBeGreaterThanOrEqual(MASS.right);
  await expect(findings(page)).toContainText("Loading");
  letThrough();
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
});

test("if the wasm cannot load, the page says so and the pen still works", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto("./");
  await expect(findings(page)).toContainText("answered 404");
  await draw(page, [UPPER]);
  await shown(page).toEqual([true, false]);
});

test("a diagram drawn on a long page of notes is found", async ({ page }) => {
  const notes = [-4000, 4000].flatMap((x) => moved(WRITING, x, x));
  const strokes = notes.map((points) => ({ points, color: "plain", width: 3 }));
  await storeAsEarlier(page, { pages: [{ version: 1, strokes, values: [] }] });
  await page.goto("./");
  await expect(findings(page)).toContainText("No diagram");
  for (let step = 0; step < 12; step++) await page.keyboard.press("+");
  await draw(page, OSCILLATOR);
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
});
