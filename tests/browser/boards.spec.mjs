// Undo and Boards bring back whatever an action takes off the page.
import { LESSON } from "../fixtures/lessons.mjs";
import { line, OSCILLATOR } from "../drawings.mjs";
import { findings, FOUND_OSCILLATOR, inkAlong, type } from "./canvas.mjs";
import { draw, expect, open, press, test } from "./fixtures.mjs";
import { encodePicture } from "./picture-file.mjs";
import { storedPages } from "./storage.mjs";

const getField = (page, name) => page.getByRole("textbox", { name, exact: true });
const getRows = (page, name = "Saved boards") => page.getByRole("list", { name }).getByRole("listitem");
const getButton = (page, name) => page.getByRole("button", { name, exact: true });

async function openNamedBoards(page, titles) {
  const strokes = [{ points: line([200, 200], [400, 200]), color: "plain", width: 3 }];
  for (const [index, title] of titles.entries()) {
    await open(page, Buffer.from(JSON.stringify({ format: "chalkwork-board", version: 2, title, strokes })), "a.chalk");
    await expect.poll(() => storedPages(page)).toHaveLength(index + 1);
  }
}

test.beforeEach(({ page }) => page.goto("./"));

test("each typed value is an undo step, and Redo never replaces a value typed after Undo", async ({ page }) => {
  const [stiffness, mass] = [getField(page, "k1 in N/m"), getField(page, "m1 in kg")];
  await draw(page, [...OSCILLATOR, line([700, 560], [760, 560])]);
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await type(page, "k1 in N/m", "77");
  await type(page, "m1 in kg", "3");
  await press(page, "Undo");
  await expect(mass).toHaveValue("1");
  await expect(stiffness).toHaveValue("77");
  await press(page, "Undo");
  await expect(stiffness).toHaveValue("40");
  expect(await page.locator("chalk-board").evaluate((board) => board.strokes.length)).toBe(OSCILLATOR.length + 1);
  await type(page, "k1 in N/m", "55");
  await expect(getButton(page, "Redo")).toBeDisabled();
  await page.keyboard.press("Control+y");
  await expect(stiffness).toHaveValue("55");
});

test("a double-click deletes one board, and each deletion can be undone, also after a reload", async ({ page }) => {
  await openNamedBoards(page, ["A", "B", "C", "D"]);
  await press(page, "Boards");
  await getButton(page, "Delete C").hover();
  await page.mouse.down();
  await page.mouse.up();
  await expect(getRows(page)).toHaveText([/^D/, /^B/, /^A/]);
  // The double-click's second half, on the button that has moved under the pointer.
  await getButton(page, "Delete B").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await press(page, "Delete A");
  await expect(page.getByText("Recently deleted (2)")).toBeVisible();
  await expect(getRows(page)).toHaveText([/^D/, /^B/]);
  await press(page, "Bring it back");
  await expect(getRows(page)).toHaveCount(3);
  await press(page, "Bring it back");
  await expect(getRows(page)).toHaveCount(4);

  await press(page, "Delete D");
  await expect(getRows(page)).toHaveCount(3);
  await page.reload();
  await press(page, "Boards");
  await page.getByText("Recently deleted (1)").click();
  await press(page, "Bring back D");
  await page.getByRole("button", { name: /^D / }).click();
  await expect.poll(async () => (await page.locator("chalk-board").evaluate((board) => board.strokes)).length).toBe(1);
});

test("deleted boards go for good after 30 days, or once the user confirms it", async ({ page }) => {
  await openNamedBoards(page, ["A", "B"]);
  await press(page, "Boards");
  await press(page, "Delete A");
  await expect(page.getByText("Recently deleted (1)")).toBeVisible();
  await page.clock.setSystemTime(Date.now() + 31 * 24 * 3600 * 1000);
  await press(page, "Delete B");
  await expect(getRows(page)).toHaveCount(0);
  await page.getByText("Recently deleted (1)").click();
  await expect(getRows(page, "Recently deleted")).toHaveText([/^B/]);
  page.once("dialog", (dialog) => dialog.dismiss());
  await press(page, "Delete all for good");
  await expect(getRows(page, "Recently deleted")).toHaveCount(1);
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Delete all for good");
  await expect(page.getByText("Recently deleted")).toBeHidden();
});

test("a cleared picture outlives a reload, with its values", async ({ page }) => {
  await open(page, await encodePicture(page, OSCILLATOR), "Monday.png");
  await type(page, "k1 in N/m", "77");
  await press(page, "Clear the page");
  await expect.poll(() => storedPages(page)).toMatchObject([{ values: [] }]);
  await page.reload();
  await press(page, "Boards");
  await page.getByText("Recently deleted (1)").click();
  await press(page, "Bring back Monday");
  await expect(getRows(page)).toHaveCount(2);
  await getRows(page).first().getByRole("button").first().click();
  await expect(getField(page, "k1 in N/m")).toHaveValue("77");
});

test("a board that is opened again still undoes", async ({ page }) => {
  await draw(page, [line([300, 200], [500, 200]), line([300, 300], [500, 300])]);
  await press(page, "Eraser");
  await page.mouse.click(400, 300);
  await expect.poll(() => inkAlong(page, 300)).toBeNull();
  await press(page, "Boards");
  await press(page, "New board");
  await press(page, "Go back");
  await press(page, "Undo");
  expect(await page.locator("chalk-board").evaluate((board) => board.strokes.length)).toBe(2);
});

test("a lesson's thumbnail leaves an open photo and its corrected names as a board", async ({ page }) => {
  const names = page.getByRole("group", { name: "Boxes" }).locator("input");
  const nameBoxes = async (kinds) => {
    await expect(names).toHaveCount(kinds.length);
    await names.first().click();
    for (const kind of kinds) {
      await page.keyboard.type(kind);
      await page.keyboard.press("Enter");
    }
  };
  const { strokes } = LESSON[0].sketch;
  await press(page, "Teach");
  await draw(page, strokes);
  await nameBoxes(["step", "choice", "step", "stop"]);
  await press(page, "Add to the lesson");
  await press(page, "Cancel");
  await open(page, await encodePicture(page, strokes), "Homework.png");
  await expect(getButton(page, "Corners")).toBeVisible();
  await expect(names.first()).toBeVisible();
  await names.first().fill("corrected");
  await page.keyboard.press("Enter");

  await page.getByRole("button", { name: "Change sketch 1" }).click();
  await expect(getButton(page, "Corners")).toBeHidden();
  await page.reload();
  await press(page, "Teach");
  await press(page, "Boards");
  await page.getByRole("button", { name: /^Homework/ }).click();
  await expect(getButton(page, "Corners")).toBeVisible();
  await expect.poll(() => names.evaluateAll((fields) => fields.map(({ value }) => value))).toContain("corrected");
});
