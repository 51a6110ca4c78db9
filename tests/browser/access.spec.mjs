// The whole page by keyboard alone, with axe's verdict on each state that it passes through.
import { OSCILLATOR, PARTS } from "../drawings.mjs";
import { LESSON } from "../fixtures/lessons.mjs";
import { house, placed } from "../fixtures/shapes.mjs";
import { WRITTEN_OSCILLATOR } from "../letters.mjs";
import { enter, expectAccessible, reach } from "./access.mjs";
import { findings, FOUND_OSCILLATOR, inkBox } from "./canvas.mjs";
import { draw, expect, test } from "./fixtures.mjs";

test.slow();

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

async function typeInto(page, name, text) {
  await reach(page, "textbox", name);
  await keys(page, "Control+a");
  await page.keyboard.type(text);
}

async function drawOscillator(page) {
  await page.goto("./");
  await draw(page, OSCILLATOR);
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
}

test("a diagram is played, corrected and erased", async ({ page }) => {
  await page.goto("./");
  await expectAccessible(page, "a blank page");
  await keys(page, "?");
  await expect(page.getByRole("dialog", { name: "Gestures and keys" })).toBeVisible();
  await expectAccessible(page, "the help");
  await keys(page, "Escape");

  await drawOscillator(page);
  await enter(page, "Play");
  await enter(page, "Pause");
  await enter(page, "Reset");
  await enter(page, "Correct a part");
  await expectAccessible(page, "an oscillator");
  await enter(page, "Spring k₁");
  await reach(page, "menuitem", "Damper");
  await expectAccessible(page, "the corrections");
  await keys(page, "Enter");
  await expect(findings(page)).toContainText("2 dampers");
  await expect(page.getByRole("button", { name: /^Damper c/ }).and(page.locator(":focus"))).toBeVisible();
  await keys(page, "Control+z");
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);

  // The pointer starts in the middle of the free area, which is in the mass. A drag from there crosses its outline.
  await keys(page, "e");
  await reach(page, "application", "Drawing");
  await keys(page, ...Array(3).fill("Control+Shift+ArrowRight"));
  await expect(findings(page)).toContainText("There is no mass to move");
  const [{ y: top }] = PARTS.mass[0];
  expect(await inkBox(page, [460, top - 9, 570, top + 9])).toBeNull();
  await keys(page, " ");
  await expect(page.getByRole("alert")).toBeVisible();
  await expectAccessible(page, "a diagram that cannot run");
});

test("a worksheet is set and answered", async ({ page }) => {
  await drawOscillator(page);
  await enter(page, "Share");
  await reach(page, "menuitem", "Worksheet…");
  await expectAccessible(page, "the Share menu");
  await keys(page, "Enter");
  await typeInto(page, "What should students draw?", "Draw a damped oscillator.");
  await enter(page, "Copy the link");
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/#/);
  await expectAccessible(page, "a new worksheet");
  await enter(page, "Try it");
  const worksheet = page.getByRole("region", { name: "Worksheet" });
  await expect(worksheet).toBeVisible();
  await draw(page, [...PARTS.wall, ...PARTS.spring, ...PARTS.mass]);
  await enter(page, "Check my drawing");
  await expect(worksheet).toContainText("A damper is missing.");
  await expectAccessible(page, "a hint");

  await enter(page, "Boards");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(2);
  await expectAccessible(page, "the boards");
  await enter(page, /^Untitled/);
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
});

/** Opens an example, which plays, and stops it. */
async function openExample(page, title) {
  await page.goto("./");
  await enter(page, title);
  await enter(page, "Pause");
}

async function unfoldAll(page) {
  const folded = page.getByRole("complementary").getByRole("button", { expanded: false });
  while ((await folded.count()) > 0) await folded.first().press("Enter");
}

test("a system is given a value, a name and its twin", async ({ page }) => {
  await openExample(page, "Resonance");
  await unfoldAll(page);
  await typeInto(page, /^m.* in kg$/, "3");
  await keys(page, "Enter");
  await enter(page, "Show the twin");
  await expect(page.getByRole("region", { name: "Electrical twin" })).toContainText("3 F");
  await expectAccessible(page, "the twin");
  await enter(page, "Name this diagram");
  await typeInto(page, "Name", "Lab 4");
  await expectAccessible(page, "the classics");
  await keys(page, "Enter");
  await expect(findings(page)).toContainText("Lab 4");
});

test("written values are edited through their tags", async ({ page }) => {
  await page.goto("./");
  await draw(page, WRITTEN_OSCILLATOR);
  await expect(page.getByRole("textbox", { name: "k in N/m", exact: true })).toHaveValue("200");
  await enter(page, /^Edit k: 200/);
  await page.keyboard.type("50");
  await expectAccessible(page, "a written value");
  await keys(page, "Enter");
  await expect(page.getByRole("textbox", { name: "k in N/m", exact: true })).toHaveValue("50");
});

test("a linkage runs", async ({ page }) => {
  await openExample(page, "Four-bar");
  await unfoldAll(page);
  await expectAccessible(page, "a linkage");
});

test("a circuit is probed, and a doubt about it is settled", async ({ page }) => {
  await openExample(page, "Tuned circuit");
  await unfoldAll(page);
  await enter(page, "Steady");
  await expect(page.getByRole("region", { name: "Readings" })).toContainText("Amplitude and phase");
  await expectAccessible(page, "a circuit");
  await enter(page, /^Resistor R/);
  await enter(page, "Diode", "menuitem");
  await reach(page, "button", /^Flip it: pointing/);
  await expectAccessible(page, "a doubt");
  await keys(page, "Enter");
  await expect(findings(page)).toContainText("1 diode");
  await expect(findings(page)).not.toContainText("Which way round");
});

test("a shape and a kind of diagram are taught", async ({ page }) => {
  await page.goto("./");
  await enter(page, "Shapes");
  await draw(page, placed(house, 200, 200));
  await enter(page, "Name it");
  await page.keyboard.type("house");
  await keys(page, "Enter");
  await expect(page.getByRole("complementary")).toContainText("1 example");
  await expectAccessible(page, "a taught shape");

  await enter(page, "Clear the page");
  await enter(page, "Teach");
  await draw(page, LESSON[0].sketch.strokes);
  await reach(page, "combobox", "Name of box 4");
  await page.keyboard.type("stop");
  await expectAccessible(page, "a sketch to learn from");
  await enter(page, "Domains and files");
  await reach(page, "menuitem", "Delete this domain");
  await expectAccessible(page, "the domains' menu");
});

test("a picture is opened and flattened, on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 780 });
  await page.goto("./");
  await enter(page, "Camera");
  await reach(page, "button", "Open a photo instead");
  await expectAccessible(page, "no camera");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), keys(page, "Enter")]);
  await chooser.setFiles("www/public/icon-512.png");
  await enter(page, "Corners");
  await reach(page, "button", /corner$/);
  await expectAccessible(page, "the corners");
  await enter(page, "Cancel");
  await expect(page.getByRole("dialog")).toBeHidden();
});
