// Typed values as the ink changes, and the fields of a waveform.
import { DIVIDER } from "../circuits.mjs";
import { line, OSCILLATOR, PARTS } from "../drawings.mjs";
import { write } from "../letters.mjs";
import { downloaded, draw, expect, press, share, test } from "./fixtures.mjs";

const getField = (page, name) => page.getByRole("textbox", { name });
const STIFFNESS = /^k1? in N\/m$/;

async function typeValue(page, name, text) {
  await getField(page, name).fill(text);
  await getField(page, name).press("Enter");
}

async function exportText(page, format) {
  return (await downloaded(page, () => share(page, format))).bytes.toString();
}

test("an erased part's typed value goes with it, and Undo brings both back", async ({ page }) => {
  await page.goto("./");
  await draw(page, OSCILLATOR);
  await typeValue(page, STIFFNESS, "50");
  await typeValue(page, "m1 in kg", "2");
  await press(page, "Eraser");
  await draw(page, [line([320, 240], [320, 310])]);
  await expect(getField(page, STIFFNESS)).toHaveCount(0);
  await press(page, "Pen");
  await draw(page, PARTS.spring);
  await expect(getField(page, STIFFNESS)).toHaveValue("40");
  await expect(getField(page, "m1 in kg")).toHaveValue("2");
  await press(page, "Undo");
  await press(page, "Undo");
  await expect(getField(page, STIFFNESS)).toHaveValue("50");
});

test("newer writing overrides a typed value, and newer typing overrides the writing", async ({ page }) => {
  await page.goto("./");
  await draw(page, OSCILLATOR);
  await typeValue(page, STIFFNESS, "50");
  await draw(page, write("k = 200", 250, 205));
  await expect(getField(page, STIFFNESS)).toHaveValue("200");
  await typeValue(page, STIFFNESS, "50");
  await draw(page, write("2 kg", 475, 300));
  await expect(getField(page, /^m1? in kg$/)).toHaveValue("2");
  await expect(getField(page, STIFFNESS)).toHaveValue("50");
});

test("a force has a field for its function, its frequency and its phase", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("button", { name: "Resonance" }).click();
  await page.getByRole("combobox", { name: /^Shape of F/ }).selectOption("cosine");
  await expect(getField(page, /^Frequency of F/)).toHaveValue("6");
  await typeValue(page, /^Phase of F/, "-30");
  await typeValue(page, /^Frequency of F/, "3");
  await expect(page.getByRole("combobox", { name: /^Shape of F/ })).toHaveValue("cosine");
  await expect(getField(page, /^Phase of F/)).toHaveValue(/^[-−]30$/);
  const script = await exportText(page, "Python");
  expect(script).toMatch(/^F1?_omega = 3 /m);
  expect(script).toMatch(/^F1?_phase = 1\.0471975512 .*60 degrees/m);
});

test("a source has the same fields, and a sine's frequency is assumed until it is typed", async ({ page }) => {
  await page.goto("./");
  await draw(page, DIVIDER);
  const functionField = page.getByRole("combobox", { name: "Function of V1" });
  await functionField.selectOption("cosine");
  await expect(page.locator(".value-row.assumed").getByRole("textbox", { name: /^Frequency of V1/ })).toHaveValue("50");
  await typeValue(page, /^Frequency of V1/, "60");
  await typeValue(page, /^Phase of V1/, "30");
  expect(await exportText(page, "SPICE")).toContain("SIN(0 5 60 0 0 120)");
  await functionField.selectOption("constant");
  await expect(getField(page, /^Phase of V1/)).toHaveCount(0);
});
