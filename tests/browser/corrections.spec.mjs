// Correcting what was recognized, and scribbling out.
import { EXTENSION, line, MASS, OSCILLATOR, PARTS, rasterize } from "../drawings.mjs";
import { expectSwinging, findings, FOUND_OSCILLATOR, inkBox, type } from "./canvas.mjs";
import { choose, downloaded, draw, expect, FIREFOX_TOO, press, test } from "./fixtures.mjs";

const TWO_DAMPERS = "Found 1 mass, 2 dampers, 1 wall";
const ON_SPRING = [320, 275];
const AROUND_SPRING = [240, 245, 400, 305];

async function drawOscillator(page) {
  await page.goto("./");
  await draw(page, OSCILLATOR);
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
}

const scribble = ([left, top, right, bottom], legs = 18) =>
  line(...Array.from({ length: legs + 1 }, (_, i) => [left + ((right - left) * i) / legs, i % 2 ? top : bottom]));

test("two taps change a part, and the change outlives drawing on, undo and a reload", FIREFOX_TOO, async ({ page }) => {
  await drawOscillator(page);
  // The spring's name is just above it.
  await page.mouse.click(320, 231);
  await choose(page, "Damper");
  await expect(findings(page)).toContainText(TWO_DAMPERS);
  await press(page, "Undo");
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await press(page, "Redo");
  await draw(page, EXTENSION);
  await expect(findings(page)).toContainText("Found 2 masses, 1 spring, 2 dampers");
  await page.reload();
  await expect(findings(page)).toContainText("Found 2 masses, 1 spring, 2 dampers");
});

test("a missed part is marked by a long press, and then its ink moves", async ({ page }) => {
  await drawOscillator(page);
  await page.mouse.click(MASS.x, MASS.y, { button: "right" });
  await choose(page, "Delete");
  await expect(findings(page)).toContainText("There is no mass to move");
  await page.mouse.click(MASS.x, MASS.y, { delay: 600 });
  await choose(page, "Mass");
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  expect(await inkBox(page, [MASS.x - 9, MASS.y - 9, MASS.x + 9, MASS.y + 9])).toBeNull();
  await press(page, "Play");
  await expectSwinging(page, MASS.y);
});

test("a drag with the wrench joins an end to another body", async ({ page }) => {
  await drawOscillator(page);
  await draw(page, EXTENSION);
  await expect(findings(page)).toContainText("Found 2 masses");
  const equations = page.getByRole("region", { name: "Equations" });
  const dampedTerms = async () =>
    (await equations.textContent()).replace(/Symbols|Matrices/g, "").split("c").length - 1;
  await press(page, "Correct a part by tapping it");
  await draw(page, [line([230, 370], [500, 350], [840, 320])]);
  const before = await dampedTerms();
  await choose(page, "Join these two");
  // Between two masses, the damper is in both equations.
  await expect.poll(dampedTerms).toBeGreaterThan(before);
});

test("a doubtful part offers its answers in the panel", async ({ page }) => {
  await page.goto("./");
  const short = PARTS.spring.map((stroke) => stroke.map(({ x, y }) => ({ x: 320 + 0.68 * (x - 320), y })));
  await draw(page, [...PARTS.wall, ...short, ...PARTS.mass]);
  await press(page, "Yes, a spring");
  await expect(page.getByRole("button", { name: "Yes, a spring" })).toBeHidden();
  await expect(findings(page)).toContainText("Found 1 mass, 1 spring, 1 wall");
});

test("a picture is corrected in place, though strokes extend it", async ({ page }) => {
  await page.goto("./");
  const { width, height, data } = rasterize(OSCILLATOR, 800, 600);
  const png = await page.evaluate(
    ([width, height, bytes]) => {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      const pixels = Uint8ClampedArray.from(atob(bytes), (byte) => byte.charCodeAt(0));
      canvas.getContext("2d").putImageData(new ImageData(pixels, width, height), 0, 0);
      return canvas.toDataURL().split(",")[1];
    },
    [width, height, Buffer.from(data).toString("base64")],
  );
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open")]);
  await chooser.setFiles({ name: "board.png", mimeType: "image/png", buffer: Buffer.from(png, "base64") });
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await press(page, "Correct a part");
  await press(page, "Spring k₁");
  await choose(page, "Damper");
  await expect(findings(page)).toContainText(TWO_DAMPERS);
  await press(page, "Zoom out");
  await press(page, "Zoom out");
  await draw(page, [line([90, 90], [100, 96])]);
  await expect(page.getByRole("timer")).not.toHaveText("Reading…");
  await expect(findings(page)).toContainText(TWO_DAMPERS);
});

test("a scribble erases a part and its correction, and undo keeps it as ink", async ({ page }) => {
  await drawOscillator(page);
  await page.mouse.click(...ON_SPRING, { button: "right" });
  await choose(page, "Damper");
  await expect(findings(page)).toContainText(TWO_DAMPERS);
  await draw(page, [scribble([228, 240, 412, 312])]);
  await expect(findings(page)).toContainText("Found 1 mass, 1 damper, 1 wall");
  expect(await inkBox(page, AROUND_SPRING)).toBeNull();
  await press(page, "Keep it as ink");
  await expect.poll(() => inkBox(page, [228, 236, 412, 246])).not.toBeNull();
  await press(page, "Redo");
  await draw(page, PARTS.spring);
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
});

test("keeping a scribble as ink after a later stroke brings back the part's typed value", async ({ page }) => {
  await drawOscillator(page);
  await type(page, "k1 in N/m", "250");
  await draw(page, [scribble([228, 240, 412, 312])]);
  await expect(page.getByRole("button", { name: "Keep it as ink" })).toBeVisible();
  await draw(page, [line([120, 90], [130, 96])]);
  await press(page, "Keep it as ink");
  const { bytes } = await downloaded(page, () => page.keyboard.press("Control+s"));
  expect(JSON.parse(bytes).values).toMatchObject([{ kind: "spring", value: 250 }]);
});

test("shading a mass leaves it there", async ({ page }) => {
  await drawOscillator(page);
  await draw(page, [line([490, 335], [495, 305], [515, 335], [535, 305], [540, 335]), scribble([443, 243, 587, 402])]);
  await expect.poll(() => inkBox(page, [460, 260, 570, 290])).not.toBeNull();
  await press(page, "Undo");
  await expect.poll(() => inkBox(page, [460, 260, 570, 290])).toBeNull();
  expect(await inkBox(page, [480, 300, 550, 340])).not.toBeNull();
});
