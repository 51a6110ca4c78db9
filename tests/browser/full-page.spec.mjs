// A page with too much ink to paint in every frame is shown from a picture, which must never be left out of date.
import { line, OSCILLATOR } from "../drawings.mjs";
import { expectSwinging, findings, inkBox } from "./canvas.mjs";
import { draw, expect, FIREFOX_TOO, press, test } from "./fixtures.mjs";
import { storeAsEarlier } from "./storage.mjs";

/** Two thousand ticks in a band below the oscillator. */
const TICKS = Array.from({ length: 2000 }, (_, i) => {
  const [x, y] = [130 + 3 * (i % 200), 500 + 9 * Math.floor(i / 200)];
  return line([x, y], [x, y + 8]);
});
const ABOVE = [100, 90, 800, 180];

test(
  "drawing, erasing, moving, panning and the theme all show on a page of 2,000 strokes",
  FIREFOX_TOO,
  async ({ page }) => {
    const strokes = [...OSCILLATOR, ...TICKS].map((points) => ({ points, color: "plain", width: 3 }));
    await storeAsEarlier(page, { pages: [{ version: 1, strokes, values: [] }] });
    await page.goto("./");
    await expect(findings(page)).toContainText("Found 1 mass, 1 spring, 1 damper");
    await expect.poll(async () => (await inkBox(page))?.bottom - (await inkBox(page))?.top).toBeGreaterThan(380);
    const whole = await inkBox(page);

    await draw(page, [line([300, 120], [500, 130])]);
    await expect.poll(async () => (await inkBox(page, ABOVE))?.top).toBeLessThan(125);
    await page.keyboard.press("Control+z");
    await expect.poll(() => inkBox(page)).toEqual(whole);

    await page.mouse.wheel(-40, -30);
    const { left, top, right, bottom } = whole;
    await expect
      .poll(() => inkBox(page))
      .toEqual({ left: left + 40, top: top + 30, right: right + 40, bottom: bottom + 30 });
    await press(page, "Play");
    await expectSwinging(page, top + 30 + 120);
    await press(page, "Reset");
    const band = [100, bottom - 40, 860, bottom + 30];
    expect(await inkBox(page, band)).not.toBeNull();
    await page.keyboard.press("t");
    await expect.poll(() => inkBox(page, band)).toBeNull();
  },
);
