// Work is kept: through reloads, crashes, other windows, a full disk and new releases.
import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";

import { line, OSCILLATOR } from "../drawings.mjs";
import { findings, FOUND_OSCILLATOR, inkBox, type } from "./canvas.mjs";
import { downloaded, draw, expect, FIREFOX_TOO, press, share, test } from "./fixtures.mjs";
import { decodePhoto, restoreDump, storeAsEarlier, storedPages } from "./storage.mjs";

const ruled = (hundreds, y = 200) => line([200, y], [200 + 100 * hundreds, y]);
/** The width of the ink that shows, in hundreds of pixels. */
const width = (page) => expect.poll(() => inkBox(page).then((box) => box && Math.round((box.right - box.left) / 100)));
const strokeCounts = (page) => expect.poll(async () => (await storedPages(page)).map((it) => it.strokes.length).sort());
const rows = (page) => page.getByRole("list", { name: "Saved boards" }).getByRole("listitem");
const savedFile = async (page) => JSON.parse((await downloaded(page, () => share(page, "Save as a file"))).bytes);

async function visit(context) {
  const page = await context.newPage();
  await page.goto("./");
  return page;
}

test("a reload keeps the ink and its values", FIREFOX_TOO, async ({ page }) => {
  await page.goto("./");
  await draw(page, OSCILLATOR);
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await type(page, "k1 in N/m", "77");
  await page.reload();
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await expect(page.getByRole("textbox", { name: "k1 in N/m" })).toHaveValue("77");
});

test("ink outlives a crash, and a window that closes at once", async ({ page, context }) => {
  await page.goto("./");
  await draw(page, [ruled(2)]);
  await strokeCounts(page).toEqual([1]);
  const devtools = await context.newCDPSession(page);
  devtools.send("Page.crash").catch(() => undefined);
  await page.waitForEvent("crash");
  const second = await visit(context);
  await width(second).toBe(2);
  await draw(second, [ruled(3, 300), ruled(4, 500)]);
  await Promise.all([second.waitForEvent("close"), second.close({ runBeforeUnload: true })]);
  await strokeCounts(await visit(context)).toEqual([3]);
});

test("a worker that dies is replaced, and the ink is still there, read and saved", async ({ page }) => {
  await page.goto("./");
  await draw(page, OSCILLATOR.slice(0, -1));
  await expect(findings(page)).toContainText("Found");
  const [worker] = page.workers();
  await worker.evaluate(() => {
    self.onmessage = () => {
      throw new Error("out of memory");
    };
  });
  await draw(page, OSCILLATOR.slice(-1));
  await expect.poll(() => page.workers().includes(worker)).toBe(false);
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  expect((await savedFile(page)).strokes).toHaveLength(OSCILLATOR.length);
});

test("two windows have a board each, and one that opens the other's gets a copy", async ({ page, context }) => {
  await page.goto("./");
  await draw(page, [ruled(2)]);
  await strokeCounts(page).toEqual([1]);
  const second = await visit(context);
  await draw(second, [ruled(4)]);
  await second.reload();
  await width(second).toBe(4);
  await press(second, "Boards");
  await rows(second).last().getByRole("button", { name: "Delete" }).click();
  await expect(second.getByRole("dialog")).toContainText("open in another window");
  await rows(second).last().getByRole("button").first().click();
  await width(second).toBe(2);
  await draw(second, [ruled(6, 500)]);
  await strokeCounts(second).toEqual([1, 1, 2]);
  await page.bringToFront();
  await page.reload();
  await width(page).toBe(2);
});

test("without locks, as on plain HTTP, two windows on one board both keep their ink", async ({ page, context }) => {
  await context.addInitScript(() => delete Navigator.prototype.locks);
  await page.goto("./");
  await draw(page, [ruled(2)]);
  await strokeCounts(page).toEqual([1]);
  const second = await visit(context);
  await width(second).toBe(2);
  await draw(second, [ruled(3, 450), ruled(3, 500)]);
  await strokeCounts(second).toEqual([3]);
  await page.bringToFront();
  await draw(page, [ruled(4, 300)]);
  await expect(page.getByText("saved as a copy")).toBeVisible();
  await strokeCounts(page).toEqual([2, 3]);
});

test("a full disk is reported with the offer of a file, and saving resumes once there is room", async ({
  page,
  context,
  site,
}) => {
  const devtools = await context.newCDPSession(page);
  const setQuota = (quotaSize) =>
    devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin, quotaSize });
  await storeAsEarlier(page, { pages: [] });
  await setQuota(1);
  await page.goto("./");
  await draw(page, [ruled(2)]);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  const { name, bytes } = await downloaded(page, () => press(page, "Save as a file"));
  expect([name, JSON.parse(bytes).strokes.length]).toEqual(["Board.chalk", 1]);
  await expect(page.getByRole("button", { name: "Not saved" })).toBeVisible();

  const asked = [];
  page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.accept());
  await page.reload();
  expect(asked).toEqual(["beforeunload"]);
  await width(page).toBe(2);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await setQuota(1e9);
  await draw(page, [ruled(3, 500)]);
  await strokeCounts(page).toEqual([2]);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(page.getByRole("button", { name: "Boards" })).toBeVisible();
});

test("boards are named, listed, opened, deleted and brought back", async ({ page }) => {
  await page.goto("./");
  await draw(page, [ruled(2)]);
  await press(page, "Boards");
  await page.getByLabel("Name of this board").fill("<b>Monday</b>");
  await press(page, "New board");
  await width(page).toBe(null);
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  await draw(page, [ruled(4), ruled(4, 300)]);
  await page.reload();
  await press(page, "Boards");
  await expect(rows(page)).toHaveText([/Untitled.*Open now/, /<b>Monday<\/b>/]);
  await press(page, "Delete <b>Monday</b>");
  await strokeCounts(page).toEqual([2]);
  await press(page, "Bring it back");
  await page.getByRole("button", { name: /^<b>Monday/ }).click();
  await width(page).toBe(2);
  await strokeCounts(page).toEqual([1, 2]);
});

test("every page that version 1 stored opens whole", async ({ page }) => {
  const stored = JSON.parse(readFileSync("tests/fixtures/formats/browser-1.json", "utf8"));
  await storeAsEarlier(page, { ...stored, pages: [...stored.pages, { version: 1, strokes: [], values: [] }] });
  await page.goto("./");
  await expect(page.getByRole("textbox", { name: "m1 in kg" })).toHaveValue("7");
  expect(await savedFile(page)).toMatchObject({ ...stored.pages[0], version: 2 });
  await press(page, "Boards");
  await expect(rows(page)).toHaveCount(2);
  await expect(rows(page).last().locator("canvas")).toHaveAttribute("width", "160");
  await rows(page).last().getByRole("button").first().click();
  const second = await savedFile(page);
  expect(second).toMatchObject({ ...stored.pages[1], version: 2 });
  expect([...(await decodePhoto(page, second.photo))]).toEqual(stored.pictures[1].data);
});

test("every board that release 0.1.0 stored opens whole, with its values and corrections in effect", async ({
  page,
}) => {
  const dump = JSON.parse(readFileSync("tests/fixtures/formats/browser-2.json", "utf8"));
  const [pages, pictures] = [new Map(dump.stores.pages), new Map(dump.stores.pictures)];
  const roundNumbers = (record) =>
    JSON.parse(JSON.stringify(record), (_, value) => (typeof value === "number" ? +value.toPrecision(12) : value));
  const toPoints = ({ items }) => items.flatMap((x, i) => (i % 2 ? [] : { x, y: items[i + 1] }));
  const stiffness = page.getByRole("textbox", { name: "k1 in N/m" });
  const expectedPanels = [
    async () => {
      await expect(findings(page)).toContainText("1 mass, 2 springs");
      await expect(stiffness).toHaveValue("77");
      await expect(page.getByRole("textbox", { name: "m1 in kg" })).toHaveValue("3");
    },
    () => expect(page.getByRole("region", { name: "Worksheet" })).toContainText("Draw a mass on two springs."),
    () => expect(stiffness).toHaveValue("55"),
  ];
  expect(dump.stores.summaries).toHaveLength(expectedPanels.length);
  await restoreDump(page, dump);
  await page.goto("./");
  for (const [index, [id, { title, prompt }]] of dump.stores.summaries.entries()) {
    await press(page, "Boards");
    await page.getByRole("button", { name: new RegExp(`^${title ?? prompt}`) }).click();
    await expectedPanels[index]();
    const { strokes, ...fields } = pages.get(id);
    const file = await savedFile(page);
    expect(roundNumbers(file)).toMatchObject(roundNumbers({ ...fields, version: 2, ...(title && { title }) }));
    const expectedStrokes = strokes.map((stroke) => ({ ...stroke, points: toPoints(stroke.points) }));
    expect(roundNumbers(file.strokes)).toEqual(roundNumbers(expectedStrokes));
    const deflated = pictures.get(id)?.data.items.deflated;
    expect(Boolean(file.photo)).toBe(Boolean(deflated));
    if (deflated)
      expect((await decodePhoto(page, file.photo)).equals(inflateSync(Buffer.from(deflated, "base64")))).toBe(true);
  }
});

test(
  "a board that version 2 stored opens whole, and again once this release has stored it",
  FIREFOX_TOO,
  async ({ page }) => {
    const [record] = JSON.parse(readFileSync("tests/fixtures/formats/browser-1.json", "utf8")).pages;
    await storeAsEarlier(page, { pages: [{ ...record, version: 2 }], summaries: [{ title: "Week 3", modified: 1 }] });
    await page.goto("./");
    await expect(findings(page)).toContainText("Found");
    await draw(page, [ruled(1, 120)]);
    await expect.poll(() => storedPages(page)).toMatchObject([{ version: 3 }]);
    await page.reload();
    await expect(findings(page)).toContainText("Found");
    const { strokes, ...rest } = await savedFile(page);
    expect({ ...rest, strokes: strokes.slice(0, -1) }).toMatchObject({ ...record, version: 2, title: "Week 3" });
  },
);

test("a reload into this release keeps its window's page, with the ink that version 1 had yet to store", async ({
  page,
}) => {
  const ink = (...strokes) => ({
    strokes: strokes.map((points) => ({ points, color: "plain", width: 3 })),
    values: [],
  });
  const pages = [ink(ruled(2)), ink(ruled(3))].map((it) => ({ ...it, version: 1 }));
  await storeAsEarlier(page, { pages, handover: { slot: 1, newer: ink(ruled(3), ruled(5, 300)) } });
  await page.goto("./");
  await width(page).toBe(5);
  await draw(page, [ruled(2, 500)]);
  await page.reload();
  await strokeCounts(page).toEqual([1, 3]);
});

test("while a window of version 1 is open, this one says that it cannot save, and then does", async ({
  page,
  context,
}) => {
  await storeAsEarlier(page, { pages: [], staysOpen: true });
  const second = await visit(context);
  await expect(second.getByRole("alert")).toContainText("other windows");
  await expect(second.getByRole("button", { name: "Not saved" })).toBeVisible();
  await draw(second, [ruled(2)]);
  await page.close();
  await expect(second.getByText("Everything is saved again")).toBeVisible();
  await strokeCounts(second).toEqual([1]);
});

test("a board stored by a newer release is reported and left as it is", async ({ page }) => {
  await storeAsEarlier(page, { pages: [{ version: 99 }] });
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("newer Chalkwork");
  await draw(page, [ruled(2)]);
  await expect.poll(() => storedPages(page)).toMatchObject([{ version: 99 }, { version: 3 }]);
});
