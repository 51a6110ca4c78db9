import { readFile } from "node:fs/promises";

import { face, house, placed, zigzag } from "../fixtures/shapes.mjs";
import { inkAlong } from "./canvas.mjs";
import { createDevices, getCenter } from "./devices.mjs";
import { downloaded, draw, expect, FIREFOX_TOO, press, test } from "./fixtures.mjs";
import { installWorkerGate } from "./worker-gate.mjs";

const tags = (page) => page.locator(".shape-tag:visible > .plain-button");
const categories = (page) => page.locator(".shape-category summary");

async function open(page) {
  await page.goto("./");
  await press(page, "Shapes");
}

async function name(page, label, button = "Name it") {
  await expect(page.locator(".shape-tags")).toHaveAttribute("aria-busy", "false");
  await page.getByRole("button", { name: button, exact: true }).last().click();
  await page.keyboard.type(label);
  await page.keyboard.press("Enter");
  await expect(tags(page).last()).toHaveText(label);
}

async function teachHouseAndFace(page) {
  await open(page);
  await draw(page, placed(house, 130, 110));
  await name(page, "house");
  await draw(page, placed(face, 380, 110));
  await name(page, "<b>face</b>");
}

test("objects are guessed separately, and confirming or correcting teaches", FIREFOX_TOO, async ({ page }) => {
  await teachHouseAndFace(page);
  await draw(page, placed(zigzag, 620, 110));
  await draw(page, placed(house.slice(0, 2), 130, 380, 1.5, 0.1));
  await expect(tags(page)).toHaveText(["house", "<b>face</b>", "Name it", "house?"]);
  await expect(page.getByText("6 of its 6 edges found a match")).toBeVisible();
  await expect(page.getByText("a vertical edge at the bottom")).toBeVisible();

  await press(page, "Confirm");
  await expect(categories(page)).toHaveText(["<b>face</b>1 example", "house2 examples"]);
  await press(page, "Teach it as “<b>face</b>”");
  await expect(categories(page)).toHaveText(["<b>face</b>2 examples", "house1 example"]);
  await name(page, "barn", "Give another name");
  await expect(categories(page)).toHaveText(["barn1 example", "<b>face</b>1 example", "house1 example"]);
});

test("a lasso overrides the grouping", async ({ page }) => {
  await open(page);
  await draw(page, [...placed(zigzag, 200, 200), ...placed(zigzag, 500, 200)]);
  await expect(tags(page)).toHaveCount(2);
  await page.keyboard.press("l");
  await draw(page, placed([house[0]], 150, -60, 5.5));
  await expect(tags(page)).toHaveCount(1);
  await press(page, "Group strokes automatically");
  await expect(tags(page)).toHaveCount(2);
});

test("rename and delete can be undone, and the library outlives a reload", async ({ page }) => {
  await teachHouseAndFace(page);
  await categories(page).last().click();
  await press(page, "Delete “house”");
  await expect(categories(page)).toHaveCount(1);
  await press(page, "Undo the last change to the library");
  await expect(categories(page)).toHaveCount(2);
  await categories(page).last().click();
  await page.getByLabel("Rename “house”").fill("home");
  await page.keyboard.press("Enter");
  await expect(tags(page).first()).toHaveText("home");

  await open(page);
  await expect(categories(page)).toHaveText(["<b>face</b>1 example", "home1 example"]);
  await expect(page.getByRole("button", { name: "Undo the last change to the library" })).toBeDisabled();
});

test("two windows add to one library", async ({ page, context }) => {
  await open(page);
  await expect(page.getByText("No shapes yet.")).toBeVisible();
  const other = await context.newPage();
  await open(other);
  await draw(other, placed(zigzag, 200, 200));
  await name(other, "spring");
  await other.close();
  await draw(page, placed(house, 200, 200));
  await name(page, "house");
  await expect(categories(page)).toHaveText(["house1 example", "spring1 example"]);
});

test("the library moves as a file, and a damaged one is refused by name", async ({ page }) => {
  await teachHouseAndFace(page);
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "Export")]);
  const buffer = await readFile(await saved.path());
  await press(page, "Undo the last change to the library");
  const choose = async (file) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Import")]);
    await chooser.setFiles({ mimeType: "application/json", ...file });
  };
  await choose({ name: "torn.json", buffer: buffer.subarray(0, -20) });
  await expect(page.getByRole("alert")).toContainText("“torn.json” is damaged");
  await expect(categories(page)).toHaveCount(1);
  await choose({ name: "whole.json", buffer });
  await expect(page.getByText("Added 1 example from “whole.json”.")).toBeVisible();
  await expect(categories(page)).toHaveCount(2);
});

test("a picture that is opened in this mode is guessed in it", async ({ page }) => {
  await open(page);
  await draw(page, placed(house, 200, 200));
  const buffer = await page.screenshot({ clip: { x: 195, y: 195, width: 140, height: 140 } });
  await name(page, "house");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open")]);
  await chooser.setFiles({ name: "house.png", mimeType: "image/png", buffer });
  await expect(tags(page)).toHaveText(["house?"]);
});

const UNDO = "Undo the last change to the library";

async function teachThreeZigzags(page) {
  await open(page);
  for (const index of [0, 1, 2]) {
    await draw(page, placed(zigzag, 130 + 240 * index, 110, 1.3, 0.1 * index));
    await name(page, "spring", index === 0 ? "Name it" : "Give another name");
  }
  await categories(page).click();
}

test("a double-click removes one example, and several removals are undone", async ({ page }) => {
  await teachThreeZigzags(page);
  const remove = page.getByRole("button", { name: "Remove this example" }).first();
  await remove.scrollIntoViewIfNeeded();
  const { x, y } = await getCenter(remove);
  await page.mouse.click(x, y);
  await expect(categories(page)).toHaveText(["spring2 examples"]);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await press(page, "Delete “spring”");
  await expect(categories(page)).toHaveCount(0);
  for (const expected of ["spring2 examples", "spring3 examples"]) {
    await press(page, UNDO);
    await expect(categories(page)).toHaveText([expected]);
  }
});

test("another window's change shows at once, and a deletion can still be undone after it", async ({
  page,
  context,
}) => {
  await teachThreeZigzags(page);
  await page.getByRole("button", { name: "Remove this example" }).first().click();
  await expect(categories(page)).toHaveText(["spring2 examples"]);
  const field = page.getByLabel("Rename “spring”");
  await field.click();
  await page.keyboard.type("co");
  const other = await context.newPage();
  await open(other);
  await draw(other, placed(house, 200, 350));
  await name(other, "house");
  await expect(categories(page)).toHaveText(["house1 example", "spring2 examples"]);
  await expect(field).toBeFocused();
  await expect(field).toHaveValue("co");
  await field.fill("spring");

  await page.getByRole("button", { name: "Remove this example" }).first().click();
  await expect(categories(other)).toHaveText(["house1 example", "spring1 example"]);
  await press(page, UNDO);
  await press(page, UNDO);
  for (const each of [page, other]) await expect(categories(each)).toHaveText(["house1 example", "spring3 examples"]);
});

test("two windows that save at the same time keep both examples", async ({ page, context }) => {
  const worker = await installWorkerGate(page);
  await open(page);
  await draw(page, placed(house, 200, 200));
  await press(page, "Name it");
  await worker.hold();
  await page.keyboard.type("house\n");
  const other = await context.newPage();
  await open(other);
  await draw(other, placed(zigzag, 200, 200));
  await name(other, "spring");
  await worker.release();
  for (const each of [page, other]) await expect(categories(each)).toHaveText(["house1 example", "spring1 example"]);
});

test("a name survives the regrouping of its strokes, and is taught before an export", async ({ page }) => {
  const worker = await installWorkerGate(page);
  await open(page);
  await draw(page, placed(face, 500, 200));
  await name(page, "face");
  await draw(page, placed(house.slice(0, 2), 200, 200));
  await expect(tags(page)).toHaveText(["face", "Name it"]);
  await worker.hold();
  await draw(page, placed(house.slice(2), 200, 200));
  await press(page, "Name it");
  await page.keyboard.type("ho");
  await worker.release();
  await expect(page.locator(".shape-tags")).toHaveAttribute("aria-busy", "false");
  await page.keyboard.type("use");
  const { bytes } = await downloaded(page, () => press(page, "Export"));
  const { label, examples } = JSON.parse(bytes).categories[1];
  expect([label, examples[0].strokes.length]).toEqual(["house", house.length]);
});

test.describe("on a tablet", () => {
  test.use({ hasTouch: true });

  test("a stroke that starts on a tag is ink, and a tap on it starts typing", async ({ page }) => {
    await open(page);
    await draw(page, placed(zigzag, 300, 110));
    const tag = page.getByRole("button", { name: "Name it" }).first();
    const start = await getCenter(tag);
    const { swipe } = await createDevices(page);
    await swipe(start, { x: start.x, y: 500 });
    await expect.poll(() => inkAlong(page, start.y + 3)).not.toBeNull();
    await expect.poll(() => inkAlong(page, 490)).not.toBeNull();
    await expect(page.locator(".shape-tag.typing")).toHaveCount(0);
    await expect(page.locator(".shape-tags")).toHaveAttribute("aria-busy", "false");
    await tag.tap();
    await expect(page.getByRole("textbox", { name: "Name", exact: true })).toBeFocused();
  });
});
