// Looks at what the app shows, as a user does: through the canvas's pixels and the panel's text.
import { expect } from "./fixtures.mjs";

export const FOUND_OSCILLATOR = "Found 1 mass, 1 spring, 1 damper, 1 wall";

export const findings = (page) => page.getByRole("region", { name: "Findings" });

/** The box around the plain ink that shows within a box of the window, or null if there is none. */
export function inkBox(page, within = [0, 0, 1280, 720]) {
  return page.locator("canvas.scene").evaluate((canvas, [left, top, right, bottom]) => {
    const { data, width } = canvas.getContext("2d").getImageData(left, top, right - left, bottom - top);
    let box = null;
    for (let i = 0; i < data.length / 4; i++) {
      if (data[4 * i + 3] < 200 || Math.max(data[4 * i], data[4 * i + 1], data[4 * i + 2]) > 90) continue;
      const [x, y] = [left + (i % width), top + Math.floor(i / width)];
      box ??= { left: x, top: y, right: x, bottom: y };
      box = { left: Math.min(box.left, x), top: box.top, right: Math.max(box.right, x), bottom: y };
    }
    return box;
  }, within);
}

/** The ink's extent along one row of the window. */
export const inkAlong = (page, y) => inkBox(page, [0, y, 1280, y + 1]);

/** Fails unless the rightmost ink on a row travels both ways, while the leftmost, a wall, stays. */
export async function expectSwinging(page, y) {
  const seen = [];
  const travel = (side) => Math.max(...seen.map((box) => box[side])) - Math.min(...seen.map((box) => box[side]));
  const swung = async () => {
    seen.push(await inkAlong(page, y));
    const steps = seen.slice(1).map((box, i) => box.right - seen[i].right);
    return travel("right") > 15 && steps.some((step) => step > 2) && steps.some((step) => step < -2);
  };
  await expect.poll(swung, { intervals: [70] }).toBe(true);
  expect(travel("left")).toBeLessThanOrEqual(1);
}

export async function type(page, label, text) {
  const field = page.getByRole("textbox", { name: label, exact: true });
  await field.selectText();
  await field.pressSequentially(text);
  await field.press("Enter");
  await field.blur();
}
