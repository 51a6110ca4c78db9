import { chain, LESSON, UNSEEN, UNSEEN_KINDS } from "../fixtures/lessons.mjs";
import { inkAlong } from "./canvas.mjs";
import { getCenter } from "./devices.mjs";
import { choose, downloaded, draw, expect, FIREFOX_TOO, open, press, test } from "./fixtures.mjs";
import { installWorkerGate } from "./worker-gate.mjs";

const names = (page) => page.getByRole("group", { name: "Boxes" }).locator("input");
const lesson = (page) => page.getByRole("region", { name: "Lesson" });
const expectNames = (page, kinds) =>
  expect.poll(() => names(page).evaluateAll((fields) => fields.map(({ value }) => value))).toEqual(kinds);

async function start(page) {
  await page.goto("./");
  await press(page, "Teach");
}

const drag = (page, [left, top, right, bottom]) =>
  draw(page, [
    [
      { x: left, y: top },
      { x: right, y: bottom },
    ],
  ]);

async function nameAll(page, kinds) {
  await expect(names(page)).toHaveCount(kinds.length);
  await names(page).first().click();
  for (const kind of kinds) {
    await page.keyboard.type(kind);
    await page.keyboard.press("Enter");
  }
}

test(
  "one sketch teaches the names of the next, and the domain outlives a reload and moves as a file",
  FIREFOX_TOO,
  async ({ page }) => {
    await start(page);
    await draw(page, LESSON[0].sketch.strokes);
    await nameAll(page, ["step", "choice", "step", "stop"]);
    await press(page, "Add to the lesson");
    await expect(lesson(page).getByRole("progressbar")).toBeVisible();
    await press(page, "Cancel");
    await expect(lesson(page).getByRole("status")).toHaveText("The lesson has not been learned yet.");
    await press(page, "Learn it");
    await expect(lesson(page).getByRole("status")).toHaveText("Learned from 1 sketch.", { timeout: 100_000 });
    await expect(lesson(page)).toContainText("Too few examples of “choice”, “step”, and “stop”");

    await start(page);
    await draw(page, UNSEEN.sketch.strokes);
    await expectNames(page, UNSEEN_KINDS);
    await expect(page.getByText("Found 4 symbols, 3 arrows")).toBeVisible();
    await names(page).last().fill("<b>end</b>");
    await page.keyboard.press("Enter");
    const graph = async () => String((await downloaded(page, () => press(page, "Graphviz"))).bytes);
    await expect.poll(graph).toMatch(/s4 \[label="<b>end<\/b>"\][^]*s3 -> s4/);

    await press(page, "Domains and files");
    const { name, bytes } = await downloaded(page, () => choose(page, "Save as a file"));
    expect(name).toBe("My diagrams.chalkdomain");
    await press(page, "Domains and files");
    await choose(page, "Delete this domain");
    await expect(lesson(page).getByRole("status")).toContainText("No sketches yet.");
    await press(page, "Shapes");
    await open(page, bytes, name);
    await expect(lesson(page).getByRole("status")).toHaveText("Learned from 1 sketch.");
    await open(page, bytes.subarray(0, -40), "torn.chalkdomain");
    await expect(page.getByRole("alert")).toContainText("“torn.chalkdomain” cannot be opened");
  },
);

test("boxes are drawn and removed by hand, and an empty or unnamed one is pointed out", async ({ page }) => {
  const { sketch, symbols } = chain(["step", "choice"]);
  await start(page);
  await draw(page, sketch.strokes);
  await expect(names(page)).toHaveCount(2);
  await names(page).first().click();
  await press(page, "Remove the box");
  await expect(names(page)).toHaveCount(1);
  await press(page, "Box a symbol");
  await drag(page, [200, 480, 300, 560]);
  await expect(page.getByText("That box is empty.")).toBeVisible();
  await drag(
    page,
    symbols[0].box.map((edge, side) => edge + (side < 2 ? -5 : 5)),
  );
  await expect(names(page).first()).toBeFocused();
  await page.keyboard.type("step");
  await press(page, "Add to the lesson");
  await expect(page.getByRole("alert")).toContainText("A box has no name.");
  await expectNames(page, ["step", ""]);
  await expect(names(page).last()).toBeFocused();
});

const LEARNING = { timeout: 100_000 };
const getSketches = (page) => page.getByRole("button", { name: /^Remove sketch/ });

/** Learning a lesson of a single kind is quick. */
async function addSketch(page, writer) {
  await draw(page, chain(["step", "step"], writer).sketch.strokes);
  await nameAll(page, ["step", "step"]);
  await press(page, "Add to the lesson");
  await expect(names(page)).toHaveCount(0);
}

test("a stroke that starts on a name is ink, and a tap on it starts typing", FIREFOX_TOO, async ({ page }) => {
  await start(page);
  await draw(page, chain(["step", "choice"]).sketch.strokes);
  await names(page).last().click();
  await expect(names(page).last()).toBeFocused();
  const from = await getCenter(names(page).first());
  await draw(page, [[from, { x: from.x, y: 120 }]]);
  await expect.poll(() => inkAlong(page, 130)).not.toBeNull();
  await expect(page.locator("input:focus")).toHaveCount(0);
});

test("a name keeps its text and its focus while learning ends", async ({ page }) => {
  const worker = await installWorkerGate(page);
  await start(page);
  await addSketch(page, 1);
  await press(page, "Cancel");
  await draw(page, chain(["step", "step"], 2).sketch.strokes);
  await expectNames(page, ["", ""]);
  await worker.hold();
  await press(page, "Learn it");
  await names(page).first().click();
  await page.keyboard.type("the");
  await worker.release();
  await expect(names(page).last()).toHaveValue("step", LEARNING);
  await page.keyboard.type(" step before\n");
  await expectNames(page, ["the step before", "step"]);
  await expect(page.getByRole("button", { name: "Pen", exact: true })).toHaveAttribute("aria-pressed", "true");
});

test("a double-click removes one sketch, and deletions are undone in turn", async ({ page }) => {
  await start(page);
  for (const writer of [1, 2, 3]) {
    await addSketch(page, writer);
    await press(page, "Cancel");
  }
  const { x, y } = await getCenter(getSketches(page).first());
  await page.mouse.click(x, y);
  await expect(getSketches(page)).toHaveCount(2);
  await getSketches(page).first().hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await getSketches(page).last().click();
  await expect(getSketches(page)).toHaveCount(1);
  await press(page, "Domains and files");
  await choose(page, "Delete this domain");
  await expect(page.getByText("“My diagrams” is deleted.")).toBeVisible();
  for (const expectedCount of [1, 2, 3]) {
    await press(page, "Bring it back");
    await expect(getSketches(page)).toHaveCount(expectedCount);
  }
  await expect(page.getByRole("button", { name: "Bring it back" })).toBeHidden();
});

test("a sketch added in one window and a name typed in another both reach the file", async ({ page, context }) => {
  await start(page);
  await addSketch(page, 1);
  await expect(lesson(page).getByRole("status")).toHaveText("Learned from 1 sketch.", LEARNING);
  const other = await context.newPage();
  await start(other);
  await expect(lesson(other).getByRole("status")).toHaveText("Learned from 1 sketch.");
  await addSketch(page, 2);
  await expect(lesson(other).getByRole("status")).toHaveText("Learned from 2 sketches.", LEARNING);

  await other.getByLabel("Name of the domain").fill("Charts");
  for (const each of [other, page]) {
    await press(each, "Domains and files");
    const { name, bytes } = await downloaded(each, () => choose(each, "Save as a file"));
    const file = JSON.parse(bytes);
    expect([name, file.options.name, file.lesson.length]).toEqual(["Charts.chalkdomain", "Charts", 2]);
    await expect(each.getByLabel("Name of the domain")).toHaveValue("Charts");
  }
});
