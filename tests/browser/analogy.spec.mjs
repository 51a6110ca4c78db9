// A drawing's name among the classics, a teacher's own classics, and the electrical twin.
import { readFileSync } from "node:fs";

import { EXTENSION, OSCILLATOR } from "../drawings.mjs";
import { findings, FOUND_OSCILLATOR, type } from "./canvas.mjs";
import { downloaded, draw, expect, press, test } from "./fixtures.mjs";

async function drawOscillator(page) {
  await page.goto("./");
  await draw(page, OSCILLATOR);
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
}

async function addFrom(page, buffer) {
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Add from a file");
  await (await chooser).setFiles({ name: "classics.json", buffer, mimeType: "application/json" });
}

test("a drawing is named, and named again as it grows", async ({ page }) => {
  await drawOscillator(page);
  await expect(findings(page)).toContainText("Damped oscillator");
  await draw(page, EXTENSION);
  await expect(findings(page)).toContainText("Tuned absorber");
});

test("a teacher's name stays as text, outlasts a reload, and travels in a file", async ({ page }) => {
  const name = "<i>Lab 4</i>";
  await drawOscillator(page);
  await press(page, "Name this diagram");
  await page.getByRole("textbox", { name: "Name", exact: true }).fill(name);
  await press(page, "Add this diagram");
  await expect(findings(page)).toContainText(`${name}, also Damped oscillator`);
  await page.reload();
  await expect(findings(page)).toContainText(name);

  await press(page, "Name this diagram");
  const { bytes } = await downloaded(page, () => press(page, "Save as a file"));
  await press(page, `Remove ${name}`);
  await expect(findings(page)).not.toContainText(name);
  await addFrom(page, Buffer.from("{}"));
  await expect(page.getByRole("dialog")).toContainText("This is not a file of classics.");
  await addFrom(page, Buffer.from(bytes.toString().replace('"domain":"vibration"', '"domain":"music"')));
  await expect(page.getByRole("dialog")).toContainText("cannot read");
  await addFrom(page, bytes);
  await expect(findings(page)).toContainText(name);
});

test("the classics that the first release stored all open, and a deleted one comes back", async ({ page }) => {
  const stored = readFileSync(new URL("../fixtures/formats/classics-1.json", import.meta.url), "utf8");
  const names = JSON.parse(stored).classics.map(({ name }) => name);
  await page.addInitScript((text) => localStorage.setItem("chalkwork.classics", text), stored);
  await drawOscillator(page);
  await expect(findings(page)).toContainText("Übung 1, also Damped oscillator");
  await press(page, "Name this diagram");
  const rows = page.getByRole("dialog").getByRole("listitem");
  await expect(rows).toContainText(names);
  await page.getByRole("button", { name: `Remove ${names[1]}` }).dblclick();
  await expect(rows).toContainText(names.toSpliced(1, 1));
  await expect(rows).toHaveCount(2);
  await press(page, "Bring it back");
  await expect(rows).toContainText(names);
  const { bytes } = await downloaded(page, () => press(page, "Save as a file"));
  expect(JSON.parse(bytes)).toEqual(JSON.parse(stored));
});

/** How many pixels of the canvas have the colour of a row's mark. */
function pixelsLike(row) {
  return row.evaluate((element) => {
    const color = getComputedStyle(element).borderLeftColor.match(/\d+/g).map(Number);
    const canvas = document.querySelector("canvas.scene");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const counts = { solid: 0, tinted: 0 };
    for (let i = 0; i < data.length; i += 4) {
      if (color.some((level, channel) => Math.abs(data[i + channel] - level) > 6)) continue;
      counts[data[i + 3] === 255 ? "solid" : "tinted"]++;
    }
    return counts;
  });
}

test("the twin follows the values, and has each part in the colour of its counterpart", async ({ page }) => {
  await drawOscillator(page);
  await type(page, "k1 in N/m", "250");
  await press(page, "Show the twin");
  const rows = page.getByRole("region", { name: "Electrical twin" }).getByRole("listitem");
  await expect(rows).toHaveCount(3);
  await expect(rows.nth(1)).toContainText("4 mH");
  await type(page, "m1 in kg", "2");
  await expect(rows.nth(0)).toContainText("2 F");
  await expect(page.getByRole("img", { name: /^Each velocity as a line/ })).toBeVisible();
  // The circuit's part is drawn in full colour, and the mechanical one is gone over with a highlighter.
  for (const row of await rows.all()) {
    await expect.poll(async () => Math.min(...Object.values(await pixelsLike(row)))).toBeGreaterThan(100);
  }
  const spring = await rows.nth(1).elementHandle();
  await press(page, "Show the twin");
  await expect(rows).toHaveCount(0);
  await expect.poll(async () => (await pixelsLike(spring)).solid).toBeLessThan(10);
});
