// Value fields and sliders: an edit survives recognition, reaches exports, and is one undo step.
import { EXTENSION, line, moved, OSCILLATOR, PARTS } from "../drawings.mjs";
import { WRITTEN_OSCILLATOR } from "../letters.mjs";
import { findings, FOUND_OSCILLATOR, type } from "./canvas.mjs";
import { createDevices, getCenter } from "./devices.mjs";
import { downloaded, draw, expect, FIREFOX_TOO, press, test } from "./fixtures.mjs";
import { installWorkerGate } from "./worker-gate.mjs";

const getField = (page, name) => page.getByRole("textbox", { name, exact: true });
const getSlider = (page, name) => page.getByRole("slider", { name, exact: true });

async function drawDiagram(page, strokes = OSCILLATOR, expectedFindings = FOUND_OSCILLATOR) {
  const worker = await installWorkerGate(page);
  await page.goto("./");
  await draw(page, strokes);
  await expect(findings(page)).toContainText(expectedFindings);
  return worker;
}

async function openOscillatorExample(page) {
  await page.goto("./");
  await press(page, "Damped oscillator");
  await press(page, "Pause");
}

test("a field keeps its text and its focus while a recognition ends", FIREFOX_TOO, async ({ page }) => {
  const worker = await drawDiagram(page);
  await worker.hold();
  await draw(page, EXTENSION);
  const field = await getField(page, "k1 in N/m").elementHandle();
  await field.click();
  await page.keyboard.type("5");
  await worker.release();
  await expect(findings(page)).toContainText("2 masses, 2 springs");
  await page.keyboard.type("000\n");
  expect(await field.evaluate((it) => [it.value, it === document.activeElement])).toEqual(["5000", true]);
  await page.reload();
  await expect(getField(page, "k1 in N/m")).toHaveValue("5000");
});

test("an edit follows its part when a recognition renumbers the parts", async ({ page }) => {
  const worker = await drawDiagram(page, [
    ...PARTS.wall,
    ...moved(PARTS.damper, 0, 15),
    ...moved(PARTS.spring, 0, 50),
    ...PARTS.mass,
  ]);
  await worker.hold();
  await draw(page, moved(PARTS.spring, 0, -18));
  await getField(page, "k1 in N/m").click();
  await page.keyboard.type("5");
  await worker.release();
  await expect(findings(page)).toContainText("2 springs");
  await page.keyboard.type("000\n");
  await expect(getField(page, "k2 in N/m")).toHaveValue("5000");
  await expect(getField(page, "k1 in N/m")).not.toHaveValue(/^5(000)?$/);
});

test("a value typed while the diagram stops running is applied when it runs again", async ({ page }) => {
  const worker = await drawDiagram(page);
  await worker.hold();
  await press(page, "Eraser");
  await draw(page, [line([560, 320], [620, 320])]);
  await getField(page, "k1 in N/m").click();
  await page.keyboard.type("5");
  await worker.release();
  await expect(findings(page)).toContainText("There is no mass to move");
  await page.keyboard.type("000\n");
  await press(page, "Undo");
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await expect(getField(page, "k1 in N/m")).toHaveValue("5000");
  await expect(getSlider(page, "k1")).toHaveAttribute("aria-valuetext", "5000 N/m");
});

test("a written value's tag keeps its text while a recognition ends", async ({ page }) => {
  const worker = await drawDiagram(page, WRITTEN_OSCILLATOR, "Found 1 mass, 1 spring, 1 wall");
  const tag = page.getByRole("button", { name: /^Edit k: 200/ });
  await expect(tag).toBeVisible();
  await worker.hold();
  await draw(page, EXTENSION);
  await tag.click();
  await page.keyboard.type("5");
  await worker.release();
  await expect(findings(page)).toContainText("2 masses, 2 springs");
  await page.keyboard.type("000\n");
  await expect(getField(page, "k in N/m")).toHaveValue("5000");
});

test("a pending edit is applied before Ctrl+S and before a reload", async ({ page }) => {
  await drawDiagram(page);
  const field = getField(page, "k1 in N/m");
  await field.click();
  await page.keyboard.type("4321");
  const { bytes } = await downloaded(page, () => page.keyboard.press("Control+s"));
  expect(JSON.parse(bytes).values).toMatchObject([{ kind: "spring", value: 4321 }]);
  await page.keyboard.type("5");
  await page.reload();
  await expect(field).toHaveValue("43215");
});

test("text that is refused when its field is left is reported, and Escape discards an edit", async ({ page }) => {
  await drawDiagram(page);
  await type(page, "m1 in kg", "2");
  const field = getField(page, "m1 in kg");
  await field.click();
  await page.keyboard.type("heavy");
  await page.keyboard.press("Tab");
  await expect(page.getByText("“heavy” was not applied")).toBeVisible();
  await expect(field).toHaveValue("2");
  await field.click();
  await page.keyboard.type("7");
  await page.keyboard.press("Escape");
  await field.blur();
  await expect(field).toHaveValue("2");
});

test("each slider drag is one undo step", FIREFOX_TOO, async ({ page }) => {
  await drawDiagram(page);
  await type(page, "k1 in N/m", "40");
  const field = getField(page, "k1 in N/m");
  const { x, y } = await getCenter(getSlider(page, "k1"));
  await draw(page, [line([x, y], [x + 10, y], [x + 20, y], [x + 30, y])]);
  const afterFirstDrag = await field.inputValue();
  await draw(page, [line([x + 30, y], [x + 45, y], [x + 60, y])]);
  expect(new Set(["40", afterFirstDrag, await field.inputValue()]).size).toBe(3);
  for (const expected of [afterFirstDrag, "40"]) {
    await page.keyboard.press("Control+z");
    await expect(field).toHaveValue(expected);
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });

  test("a swipe that starts on a slider only scrolls, and a drag or a tap sets it", async ({ page }) => {
    await openOscillatorExample(page);
    const { swipe } = await createDevices(page);
    const [slider, field] = [getSlider(page, "k1"), getField(page, "k1 in N/m")];
    const initialValue = await field.inputValue();
    await slider.scrollIntoViewIfNeeded();
    const start = await getCenter(slider);
    await swipe(start, { x: start.x + 50, y: start.y });
    await expect(field).not.toHaveValue(initialValue);
    await press(page, "Undo");
    await expect(field).toHaveValue(initialValue);
    await slider.tap({ position: { x: 20, y: 10 } });
    await expect(field).not.toHaveValue(initialValue);
    await press(page, "Undo");

    const { x, y } = await getCenter(slider);
    const initialPosition = await slider.inputValue();
    await swipe({ x: x - 60, y }, { x: x - 54, y: y + 90 });
    await expect.poll(async () => (await getCenter(slider)).y).toBeGreaterThan(y + 40);
    await expect(field).toHaveValue(initialValue);
    await expect(slider).toHaveValue(initialPosition);
  });

  test("a tap selects a field's text, and a signed value gets a keyboard with a minus sign", async ({ page }) => {
    await openOscillatorExample(page);
    await press(page, "Start and drive");
    const field = page.getByRole("textbox", { name: /^Initial x/ });
    await expect(field).toHaveAttribute("inputmode", "text");
    await field.tap();
    await page.keyboard.type("-0.05\n");
    await expect(field).toHaveValue("-0.05");
    await expect(field).toHaveAttribute("aria-invalid", "false");
  });
});
