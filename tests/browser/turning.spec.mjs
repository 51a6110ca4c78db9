// Pictures that are turned upright by their writing or by hand, and everything on the page that moves with them.
import { readFileSync } from "node:fs";

import { line, MASS, OSCILLATOR } from "../drawings.mjs";
import { findings, FOUND_OSCILLATOR } from "./canvas.mjs";
import { choose, downloaded, expect, FIREFOX_TOO, open, press, test } from "./fixtures.mjs";
import { dragCorner, encodeImage } from "./images.mjs";

const SIDEWAYS_CIRCUIT = readFileSync(new URL("../fixtures/regressions/sideways.png", import.meta.url));
const SPRING = { x: 320, y: 275 };
const DAMPER = { x: 320, y: 365 };
const BOX = [140, 150, 660, 480];
const STROKE = line([700, 500], [740, 540]);

const getTag = (page, text) => page.getByRole("group", { name: "Written values" }).getByText(text, { exact: true });

/** The board as its file holds it, with the size of its photo. */
async function saveBoard(page) {
  const { bytes } = await downloaded(page, () => page.keyboard.press("Control+s"));
  const { photo, ...board } = JSON.parse(bytes.toString());
  const png = Buffer.from(photo.split(",")[1], "base64");
  return { ...board, size: [png.readUInt32BE(16), png.readUInt32BE(20)] };
}

const expectSize = (page, size) => expect.poll(async () => (await saveBoard(page)).size).toEqual(size);

async function turnPicture(page, label) {
  await press(page, "Turn");
  await choose(page, label);
}

/** Opens a board with a photo and one of everything that has a position. Its damper is corrected to a spring. */
async function openFullBoard(page) {
  const board = {
    format: "chalkwork-board",
    version: 2,
    title: "Lecture 4",
    photo: `data:image/png;base64,${(await encodeImage(page, OSCILLATOR)).toString("base64")}`,
    strokes: [{ points: STROKE, color: "red", width: 3 }],
    values: [{ kind: "mass", at: { x: MASS.x, y: MASS.y }, value: 7.5 }],
    edits: [{ action: "change", part: { kind: "damper", at: DAMPER }, kind: "spring" }],
    region: BOX,
    readAs: [{ box: BOX, domain: "vibration" }],
    labelling: { boxes: [{ box: [SPRING.x, SPRING.y, DAMPER.x + 40, DAMPER.y], kind: "valve" }] },
  };
  await open(page, Buffer.from(JSON.stringify(board)), "lecture.chalk");
  await expectCorrectedModel(page);
  return saveBoard(page);
}

async function expectCorrectedModel(page) {
  await expect(findings(page)).toContainText("Found 1 mass, 2 springs, 1 wall");
  await expect(page.getByRole("textbox", { name: /^m\S? in kg$/ })).toHaveValue("7.5");
}

function listPositions({ strokes, values, edits, region, readAs, labelling }) {
  const toCenter = ([left, top, right, bottom]) => ({ x: (left + right) / 2, y: (top + bottom) / 2 });
  const boxes = [region, readAs[0].box, labelling.boxes[0].box];
  return [...strokes[0].points, values[0].at, edits[0].part.at, ...boxes.map(toCenter)];
}

/** Checks that the page is `original` mapped by `mapPoint`, and that one Undo brings `original` back. */
async function expectMapped(page, original, size, mapPoint, tolerance) {
  await expect.poll(async () => (await saveBoard(page)).size).not.toEqual(original.size);
  await expectCorrectedModel(page);
  const board = await saveBoard(page);
  expect(board.title).toBe("Lecture 4");
  board.size.forEach((side, axis) => expect(Math.abs(side - size[axis])).toBeLessThanOrEqual(tolerance));
  const expected = listPositions(original).map(mapPoint);
  listPositions(board).forEach(({ x, y }, index) => {
    expect(Math.hypot(x - expected[index].x, y - expected[index].y), `position ${index}`).toBeLessThanOrEqual(
      tolerance,
    );
  });
  await press(page, "Undo");
  await expectSize(page, original.size);
  expect(listPositions(await saveBoard(page))).toEqual(listPositions(original));
}

test.beforeEach(({ page }) => page.goto("./"));

test("a sideways picture is shown upright, and stays as it was once turned back", FIREFOX_TOO, async ({ page }) => {
  await open(page, SIDEWAYS_CIRCUIT);
  await expect(getTag(page, "4 kΩ")).toBeVisible();
  await press(page, "Turn back");
  await expectSize(page, [480, 860]);
  await press(page, "Undo");
  await expectSize(page, [860, 480]);
  await press(page, "Undo");
  await expectSize(page, [480, 860]);
  await page.reload();
  await expect(findings(page)).toContainText("2 resistors");
  await expectSize(page, [480, 860]);
});

test("a picture without writing is left as it is", async ({ page }) => {
  await open(page, await encodeImage(page, OSCILLATOR, { turned: true }));
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await expectSize(page, [600, 800]);
});

test("rotating by hand moves everything on the page, as one undo step", async ({ page }) => {
  const original = await openFullBoard(page);
  await turnPicture(page, "Rotate right");
  await expectMapped(page, original, [600, 800], ({ x, y }) => ({ x: 600 - y, y: x }), 0);
});

test("flipping and rotating in Corners moves everything on the page", async ({ page }) => {
  const original = await openFullBoard(page);
  for (const name of ["Corners", "Flip", "Rotate", "Apply"]) await press(page, name);
  await expectMapped(page, original, [600, 800], ({ x, y }) => ({ x: 600 - y, y: 800 - x }), 0);
});

test("new corners move everything on the page, also after a turn", async ({ page }) => {
  const original = await openFullBoard(page);
  await press(page, "Corners");
  await dragCorner(page, "Top left", [0.125, 0]);
  await dragCorner(page, "Bottom left", [0.125, 1]);
  await press(page, "Apply");
  await expectMapped(page, original, [700, 600], ({ x, y }) => ({ x: x - 100, y }), 4);

  await press(page, "Redo");
  await turnPicture(page, "Rotate left");
  await expect.poll(async () => (await saveBoard(page)).size[0]).toBeLessThan(650);
  for (const name of ["Corners", "Whole picture", "Apply"]) await press(page, name);
  await expectSize(page, [600, 800]);
  const [start] = (await saveBoard(page)).strokes[0].points;
  expect(Math.hypot(start.x - STROKE[0].y, start.y - (800 - STROKE[0].x))).toBeLessThan(0.1);
});
