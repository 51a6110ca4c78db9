// From values written with a real pointer to tags that edit them.
import { DIVIDER } from "../circuits.mjs";
import { EXTENSION, OSCILLATOR } from "../drawings.mjs";
import { write, WRITTEN_OSCILLATOR } from "../letters.mjs";
import { drawLinkage } from "../linkages.mjs";
import { findings } from "./canvas.mjs";
import { draw, expect, FIREFOX_TOO, press, test } from "./fixtures.mjs";

const tags = (page) => page.getByRole("group", { name: "Written values" });
const tag = (page, text) => tags(page).getByText(text, { exact: true });
const field = (page, name) => page.getByRole("textbox", { name, exact: true });

async function drawAlone(page, strokes) {
  await page.goto("./");
  await draw(page, strokes);
}

async function retype(page, from, to) {
  await tag(page, from).click();
  await page.keyboard.type(to);
  await page.keyboard.press("Enter");
}

test("a written value shows beside its ink, and one tap edits it for good", FIREFOX_TOO, async ({ page }) => {
  await drawAlone(page, WRITTEN_OSCILLATOR);
  await expect(field(page, "k in N/m")).toHaveValue("200");
  const { x, y, width, height } = await tag(page, "2 kg").boundingBox();
  expect(Math.hypot(x + width / 2 - 512, y + height / 2 - 320)).toBeLessThan(90);

  await retype(page, "200 N/m", "5 V");
  await expect(tags(page).getByRole("textbox")).toHaveJSProperty("validity.valid", false);
  await page.keyboard.press("Escape");
  await retype(page, "200 N/m", "1,5 kN/m");
  await expect(field(page, "k in N/m")).toHaveValue("1500");

  await press(page, "Play");
  await expect(tags(page)).toBeHidden();
  await page.reload();
  await tag(page, "1.5 kN/m").click();
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Enter");
  await expect(field(page, "k in N/m")).toHaveValue("200");
});

test("a doubtful value is assumed until its tag is tapped", async ({ page }) => {
  await drawAlone(page, [...OSCILLATOR, ...EXTENSION, ...write("m = 2 kg", 120, 590)]);
  await expect(tag(page, "2 kg?")).toHaveCount(2);
  await expect(field(page, "m2 in kg")).toHaveValue("1");
  await tag(page, "2 kg?").last().click();
  await expect(field(page, "m2 in kg")).toHaveValue("2");
  await expect(tag(page, "2 kg?")).toHaveCount(1);
  await expect(findings(page)).not.toContainText("label of m2");
});

test("a circuit's values can be edited while it runs", async ({ page }) => {
  const labels = [...write("12V", 85, 335), ...write("1kΩ", 410, 135), ...write("2kΩ", 735, 335)];
  await drawAlone(page, [...DIVIDER, ...labels]);
  await expect(tags(page).getByRole("button")).toHaveCount(3);
  await press(page, "Play");
  const pause = page.getByRole("button", { name: "Pause", exact: true });
  await expect(pause).toBeVisible();
  await retype(page, "2 kΩ", "5k");
  await expect(pause).toBeVisible();
  await expect(page.getByTitle("Plot i(R1)")).toHaveText(/^−?2 mA/);
});

test("a length written along a bar sets the linkage's scale", async ({ page }) => {
  const pins = { A: [250, 480], b: [290, 340], c: [620, 200], D: [640, 480] };
  await drawAlone(page, [...drawLinkage({ pins, bars: "Ab bc cD" }), ...write("25 cm", 655, 320)]);
  await retype(page, "250 mm", "0.4");
  await expect(tag(page, "400 mm")).toBeVisible();
  await page.getByText("Lengths", { exact: true }).click();
  await expect(page.locator(".value-row:not(.assumed)").getByRole("textbox", { name: /^Length of b/ })).toHaveValue(
    "0.4",
  );
});
