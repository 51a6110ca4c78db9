// From drawing with a real pointer to ink that moves as the physics says.
import { MASS, moved, OSCILLATOR, PARTS, WRITING } from "../drawings.mjs";
import { expectSwinging, findings, FOUND_OSCILLATOR, inkAlong, type } from "./canvas.mjs";
import { draw, expect, FIREFOX_TOO, press, test } from "./fixtures.mjs";

async function drawOscillator(page) {
  await page.goto("./");
  await draw(page, OSCILLATOR);
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
}

/** From here on, time passes only in `page.clock.runFor`. */
const freezeTime = async (page) => page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);

const MASS_ROW = MASS.y + 5;

test(
  "the drawn mass follows the damped oscillator's closed form, and reset restores the ink",
  FIREFOX_TOO,
  async ({ page }) => {
    await page.clock.install();
    await drawOscillator(page);
    const [m, k, c] = [2, 18, 0.6];
    await type(page, "m1 in kg", String(m));
    await type(page, "k1 in N/m", String(k));
    await type(page, "c1 in N·s/m", "0,6");
    await freezeTime(page);
    const rest = await inkAlong(page, MASS_ROW);

    await press(page, "Play");
    await page.clock.runFor(16);
    const start = (await inkAlong(page, MASS_ROW)).right - rest.right;
    expect(Math.abs(start)).toBeGreaterThan(20);
    const decay = c / (2 * m);
    const damped = Math.sqrt(k / m - decay ** 2);
    for (let step = 1; step <= 8; step++) {
      await page.clock.runFor(320);
      const t = 0.32 * step;
      const expected = start * Math.exp(-decay * t) * (Math.cos(damped * t) + (decay / damped) * Math.sin(damped * t));
      const now = await inkAlong(page, MASS_ROW);
      expect(Math.abs(now.right - rest.right - expected), `at ${t} s`).toBeLessThan(3);
      expect(now.left).toBe(rest.left);
    }

    await press(page, "Reset");
    await page.clock.runFor(32);
    expect(await inkAlong(page, MASS_ROW)).toEqual(rest);
  },
);

test("a mass follows a drag, and swings back when let go", FIREFOX_TOO, async ({ page }) => {
  await drawOscillator(page);
  await page.keyboard.press("h");
  await page.mouse.move(MASS.x, MASS.y);
  await page.mouse.down();
  await page.mouse.move(MASS.x - 40, MASS.y + 25, { steps: 4 });
  const offset = async () => (await inkAlong(page, MASS_ROW)).right - MASS.right;
  await expect.poll(async () => Math.abs((await offset()) + 40)).toBeLessThan(4);
  await page.mouse.up();
  await expect.poll(offset, { intervals: [50] }).toBeGreaterThan(10);
});

test("a slider changes the model while it runs, and a bad value is refused", async ({ page }) => {
  await drawOscillator(page);
  await expect(page.getByText("values in italics are assumed")).toBeVisible();
  await type(page, "m1 in kg", "1");
  await type(page, "k1 in N/m", "16");
  const mode = page.getByRole("button", { name: /Mode 1/ });
  await expect(mode).toContainText("4 rad/s");
  await page.keyboard.press("Space");

  const slider = page.getByRole("slider", { name: "k1" });
  await slider.click({ position: { x: (await slider.boundingBox()).width * 0.7, y: 10 } });
  const stiffness = Number(await page.getByRole("textbox", { name: "k1 in N/m" }).inputValue());
  expect(stiffness).toBeGreaterThan(30);
  await expect(mode).toContainText(`${Number(Math.sqrt(stiffness).toPrecision(3))} rad/s`);
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();

  const mass = page.getByRole("textbox", { name: "m1 in kg" });
  for (const bad of ["-3", "heavy", "1,500"]) {
    await mass.fill(bad);
    await mass.press("Enter");
    await expect(mass).toHaveAttribute("aria-invalid", "true");
    await mass.blur();
    await expect(mass).toHaveValue("1");
  }
});

test("the panel shows the equation and plots, and a mode moves on a click, in ink or redrawn", async ({ page }) => {
  await drawOscillator(page);
  await expect(page.locator(".equation")).toHaveText("m1x..1+c1x.1+k1x1=0");
  await expect(page.locator(".chart canvas")).toHaveCount(2);
  await page.getByRole("button", { name: /Mode 1/ }).click();
  await expect(page.getByRole("timer")).toHaveText("Mode 1");
  await expectSwinging(page, MASS_ROW);

  await press(page, "Reset");
  const scene = () => page.locator("canvas.scene").evaluate((canvas) => canvas.toDataURL());
  await expect.poll(async () => Math.abs((await inkAlong(page, MASS_ROW)).right - MASS.right)).toBeLessThan(4);
  const ink = await scene();
  await press(page, "Clean view");
  await expect.poll(async () => (await scene()) === ink).toBe(false);
  await press(page, "Play");
  await expectSwinging(page, MASS_ROW);
});

test("writing beside a running diagram neither stops it nor loses its values", async ({ page }) => {
  await drawOscillator(page);
  await type(page, "k1 in N/m", "33");
  await press(page, "Play");
  await draw(page, moved(WRITING.slice(0, 1), 100, 380));
  await expect(page.getByRole("timer")).toHaveText(/^[3-9]\.\d s/);
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  await expect(page.getByRole("textbox", { name: "k1 in N/m" })).toHaveValue("33");
});

test("a diagram that cannot run says why beside the part, and runs once mended", async ({ page }) => {
  await page.goto("./");
  await draw(page, [...PARTS.wall, ...PARTS.spring]);
  await expect(findings(page)).toContainText("Found 1 spring, 1 wall");
  await press(page, "Play");
  const callout = page.getByRole("alert");
  await expect(callout).toContainText(/(Draw|Join) a box/);
  const { x, y, width } = await callout.boundingBox();
  expect(Math.hypot(x + width / 2 - 320, y - 275)).toBeLessThan(80);

  await draw(page, PARTS.mass);
  await expect(findings(page)).toContainText("Found 1 mass, 1 spring, 1 wall");
  await press(page, "Play");
  await expectSwinging(page, MASS_ROW);
});

test("a page of writing says that it holds no diagram", async ({ page }) => {
  await page.goto("./");
  await draw(page, WRITING.slice(0, 2));
  await expect(findings(page).getByRole("status")).toHaveText("No diagram found yet.");
});

const EXAMPLES = {
  "Damped oscillator": [FOUND_OSCILLATOR, "5 rad/s"],
  "Coupled masses": ["Found 2 masses, 2 springs, 1 damper, 1 wall", "4.23 rad/s"],
  Resonance: ["Found 1 mass, 1 spring, 1 damper, 1 force, 1 wall", "6 rad/s"],
  "Car suspension": ["Found 2 masses, 2 springs, 1 damper, 1 wall", "7.74 rad/s"],
};

test("each example is recognized, takes its values and plays", async ({ page }) => {
  await page.goto("./");
  for (const [title, [found, frequency]] of Object.entries(EXAMPLES)) {
    await press(page, title);
    await expect(findings(page).getByRole("status")).toHaveText(found);
    await expect(page.getByRole("button", { name: /Mode 1/ })).toContainText(frequency);
    await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
    await press(page, "Clear the page");
  }
});

test("a mass can be made a driven base", async ({ page }) => {
  await page.goto("./");
  await press(page, "Coupled masses");
  await press(page, "Start and drive");
  await page.getByRole("combobox", { name: "Role of m1" }).selectOption("sine");
  await expect(page.locator(".equation")).toHaveCount(1);
  // What is left is m2 on k2: √(30 / 1).
  await expect(page.getByRole("button", { name: /Mode \d/ })).toContainText(["5.48 rad/s"]);
  await page.getByRole("combobox", { name: "Role of m1" }).selectOption("free");
  await expect(page.locator(".equation")).toHaveCount(2);
});
