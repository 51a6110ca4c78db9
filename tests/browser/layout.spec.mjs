// At each window size and in each state, every control is on the screen and is what a tap at its center hits.
import { readFileSync } from "node:fs";

import { chromiumOptions } from "../../scripts/tools.mjs";
import { line } from "../drawings.mjs";
import { placed, zigzag } from "../fixtures/shapes.mjs";
import { draw, expect, open, press, test } from "./fixtures.mjs";

test.use({ launchOptions: chromiumOptions(["--use-fake-device-for-media-stream=fps=1"]), permissions: ["camera"] });

const VIEWPORTS = [
  [360, 740],
  [390, 780],
  [667, 375],
  [744, 1133],
  [768, 1024],
  [820, 1180],
  [844, 390],
  [1024, 600],
  [1200, 800],
  [1280, 720],
];
const INK_COLORS = ["plain", "blue", "red", "green"];

/** Runs in the page. Only the panel and dialogs may need scrolling. */
function findUnreachableControls() {
  const MIN_SIZE_PX = 22;
  const root = document.querySelector("dialog[open]") ?? document.body;
  const controls = [...root.querySelectorAll("button, input, select, summary, .toast")];
  return controls.flatMap((control) => {
    if (!control.checkVisibility({ visibilityProperty: true }) || control.matches("[data-kind=news]")) return [];
    const isScrollable = control.closest(".panel, dialog") !== null;
    if (isScrollable) control.scrollIntoView({ block: "center" });
    const { left, top, right, bottom, width, height } = control.getBoundingClientRect();
    const name = control.ariaLabel ?? control.textContent;
    if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) return `${name} is off the screen`;
    if (!isScrollable && Math.min(width, height) < MIN_SIZE_PX) return `${name} measures ${width} × ${height}`;
    const hit = document.elementFromPoint(left + width / 2, top + height / 2);
    return control.contains(hit) ? [] : `${name} is under ${hit?.closest("[aria-label]")?.ariaLabel}`;
  });
}

async function expectReachable(page, state) {
  for (const [width, height] of VIEWPORTS) {
    await page.setViewportSize({ width, height });
    // Resize observers run after the callbacks of a frame.
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    const message = `${state} at ${width} × ${height}`;
    expect.soft(await page.evaluate(findUnreachableControls), message).toEqual([]);
    await expect(page.locator(".swatch:visible"), message).toHaveCount(INK_COLORS.length);
    const barTops = await page.locator("header .bar").evaluateAll((bars) => bars.map((bar) => bar.offsetTop));
    expect.soft(new Set(barTops).size, `rows of the top bar in ${message}`).toBe(1);
  }
}

for (const hasTouch of [false, true]) {
  test.describe(hasTouch ? "with a touch screen" : "with a mouse", () => {
    test.use({ hasTouch });

    test("the bars, the panel, the camera and notices do not cover each other", async ({ page }) => {
      // A window in full screen cannot be resized.
      await page.addInitScript(() => Object.defineProperty(document, "fullscreenEnabled", { value: false }));
      await page.goto("./");
      await expectReachable(page, "a blank page");
      await press(page, "Damped oscillator");
      await press(page, "Pause");
      await expectReachable(page, "a diagram");

      await press(page, "Camera");
      await expect(page.getByRole("button", { name: "Snapshot" })).toBeEnabled();
      await expectReachable(page, "the camera");
      await press(page, "Shrink");
      await open(page, readFileSync("www/public/icon-192.png"));
      await expect(page.getByRole("button", { name: "Corners" })).toBeVisible();
      // Unlike a notice, which would expire partway through the sizes, an error stays.
      await page.locator(".toast").evaluateAll((toasts) => toasts.forEach((toast) => toast.remove()));
      await open(page, Buffer.from("not a picture"));
      await expect(page.getByRole("alert")).toBeVisible();
      await expectReachable(page, "a picture, the camera bar and a notice");
      await press(page, "Close the camera");
      await press(page, "Present");
      await expectReachable(page, "presenting a picture");
    });
  });
}

test("tags stay clear of the panel, the bars and the window's edges", async ({ page }) => {
  await page.goto("./");
  await press(page, "Shapes");
  const panel = await page.getByRole("complementary").boundingBox();
  await draw(page, placed(zigzag, panel.x - 45, panel.y + 10, 1));
  await draw(page, [line([100, 95], [100, 130], [170, 130], [170, 95], [100, 95])]);
  await draw(page, placed(zigzag, 300, 640, 1));
  await expect(page.getByRole("button", { name: "Name it" })).toHaveCount(3);
  await expectReachable(page, "Shapes");
  await press(page, "Teach");
  await expect(page.getByRole("combobox", { name: "Name of box 1" })).toBeVisible();
  await expectReachable(page, "Teach");
});
