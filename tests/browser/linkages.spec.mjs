// From linkages drawn with a real pointer to ink that turns.
import { moved, OSCILLATOR } from "../drawings.mjs";
import { CANTILEVER, CRANK_ROCKER, drawLinkage, PEAUCELLIER, WATT } from "../linkages.mjs";
import { findings, inkBox, type } from "./canvas.mjs";
import { draw, expect, FIREFOX_TOO, press, test } from "./fixtures.mjs";

const FOUND_FOUR_BAR = "Found 3 bars, 2 fixed pins, 2 pivots";

const facts = (page) => page.getByRole("region", { name: "Linkage" });
const around = ([x, y], reach = 12) => [x - reach, y - reach, x + reach, y + reach].map(Math.round);
const hasInk = async (page, place) => (await inkBox(page, around(place))) !== null;

async function drawAlone(page, linkage, found) {
  await page.goto("./");
  await draw(page, drawLinkage(linkage));
  await expect(findings(page)).toContainText(found);
}

/** Clicks a pin until its diagram is in the panel: one whose last strokes are still being read takes no clicks. */
async function touch(page, pin, found) {
  await expect(async () => {
    await page.mouse.click(...pin);
    await expect(findings(page)).toContainText(found, { timeout: 500 });
  }).toPass();
}

async function drag(page, from, ...through) {
  await draw(page, [[from, ...through].map(([x, y]) => ({ x, y }))]);
}

test("Peaucellier's, a crank-rocker and Watt's linkage on one page are all recognized and all move", async ({
  page,
}) => {
  test.slow();
  await page.goto("./");
  await draw(
    page,
    [PEAUCELLIER, CRANK_ROCKER, WATT].flatMap((linkage, i) => drawLinkage(linkage, i + 1)),
  );
  await expect(page.getByRole("button", { name: "Use this one" })).toHaveCount(2);
  await press(page, "Move the page or a part");
  for (const [pin, found, kind] of [
    [WATT.pins.m, "Found 4 bars, 2 fixed pins, 3 pivots", "are taken as one link"],
    [CRANK_ROCKER.pins.b, FOUND_FOUR_BAR, "Crank-rocker four-bar"],
    [PEAUCELLIER.pins.a, "Found 7 bars, 2 fixed pins, 4 pivots", "Driven mechanism"],
  ]) {
    await touch(page, pin, found);
    await expect(facts(page)).toContainText(kind);
    await expect(facts(page)).toContainText("1 degree of freedom");
  }

  const supports = [PEAUCELLIER.pins.O, CRANK_ROCKER.pins.D, WATT.pins.A].map(([x, y]) => around([x, y + 40], 6));
  const standing = await Promise.all(supports.map((box) => inkBox(page, box)));
  await press(page, "Play");
  for (const joint of [PEAUCELLIER.pins.a, CRANK_ROCKER.pins.c, WATT.pins.c]) {
    for (const there of [false, true]) await expect.poll(() => hasInk(page, joint), { intervals: [40] }).toBe(there);
  }
  await press(page, "Pause");
  expect(await Promise.all(supports.map((box) => inkBox(page, box)))).toEqual(standing);
});

test(
  "a drag turns the crank, a click moves the motor, and typed lengths change the type",
  FIREFOX_TOO,
  async ({ page }) => {
    await drawAlone(page, CRANK_ROCKER, FOUND_FOUR_BAR);
    const { A, b, D } = CRANK_ROCKER.pins;
    const left = [A[0] - Math.hypot(b[0] - A[0], b[1] - A[1]), A[1]];
    await page.keyboard.press("h");
    expect(await hasInk(page, left)).toBe(false);
    await drag(page, b, [A[0] - 60, A[1] - 90], [A[0] - 150, A[1]]);
    await expect.poll(() => hasInk(page, left)).toBe(true);

    await expect(facts(page)).toContainText("turns fully");
    await page.mouse.click(...D);
    await expect(facts(page)).toContainText("rocks through");

    await press(page, "Lengths");
    const lengths = page.getByRole("textbox", { name: /^Length of/ });
    const drawn = await lengths.evaluateAll((fields) => fields.map(({ value }) => Number(value)));
    const crank = await lengths.nth(drawn.indexOf(Math.min(...drawn))).getAttribute("aria-label");
    const longest = lengths.nth(drawn.indexOf(Math.max(...drawn)));
    const ratio = Math.max(...drawn) / Math.min(...drawn);
    // The only typed length rescales the linkage, however often it is retyped.
    for (const metres of [0.05, 5, 0.125]) {
      await type(page, crank, String(metres).replace(".", ","));
      await expect.poll(async () => Number(await longest.inputValue()) / metres / ratio).toBeCloseTo(1, 1);
      await expect(facts(page)).toContainText("Crank-rocker");
      await expect(findings(page)).toContainText("Crank-rocker");
    }
    // Beside a second one, it changes the shape.
    await type(page, await longest.getAttribute("aria-label"), (0.126 * ratio).toFixed(3));
    await type(page, crank, "0.3125");
    const expectTripleRocker = async () => {
      await expect(facts(page)).toContainText("Triple-rocker");
      await expect(findings(page)).toContainText("Four-bar linkage");
      await expect(findings(page)).not.toContainText("Crank-rocker");
    };
    await expectTripleRocker();
    await page.reload();
    await expectTripleRocker();
  },
);

test(
  "a truss takes a load that is pulled from a joint, and shows tension and compression",
  FIREFOX_TOO,
  async ({ page }) => {
    await drawAlone(page, CANTILEVER, "Found 4 bars, 2 fixed pins, 2 pivots");
    await expect(facts(page)).toContainText("Statically determinate truss");
    await expect(facts(page)).toContainText("The load is assumed");
    await page.getByRole("combobox", { name: "Tidy" }).selectOption("tidy");
    await page.keyboard.press("h");
    const [x, y] = CANTILEVER.pins.d;
    await drag(page, [x, y], [x + 2, y + 40], [x + 3, y + 96]);
    await expect(facts(page)).not.toContainText("The load is assumed");
    await type(page, /^Load on/, "3");
    // By joints, with sides of 3, 4 and 5: 4 and 5 kN of tension, and 3 and 5 kN of compression.
    const rows = await page.getByRole("region", { name: "Forces" }).locator("p").allInnerTexts();
    const sizes = (sense) => rows.filter((row) => row.includes(sense)).map((row) => Number(/([\d.]+) kN/.exec(row)[1]));
    expect(sizes("tension").sort().map(Math.round)).toEqual([4, 5]);
    expect(sizes("compression").sort().map(Math.round)).toEqual([3, 5]);
  },
);

test("each diagram on a page has its own domain, which can be overruled", async ({ page }) => {
  await page.goto("./");
  await draw(page, [...moved(OSCILLATOR, -60, 150), ...drawLinkage(CRANK_ROCKER)]);
  await expect(page.getByRole("button", { name: "Use this one" })).toHaveCount(1);
  await page.keyboard.press("h");
  await touch(page, CRANK_ROCKER.pins.b, FOUND_FOUR_BAR);
  const readAs = page.getByRole("combobox", { name: "Read as" });
  await expect(readAs.locator("option:checked")).toHaveText("Linkage (automatic)");
  await readAs.selectOption("vibration");
  await expect(facts(page)).toBeHidden();
  await page.keyboard.press("Control+z");
  await expect(page.getByRole("button", { name: "Use this one" })).toHaveCount(1);
});

const EXAMPLES = {
  "Four-bar": ["Found 5 bars, 2 fixed pins, 3 pivots", "Crank-rocker four-bar"],
  "Slider-crank": ["Found 2 bars, 1 fixed pin, 1 pivot, 1 slider", "turns fully"],
  "Peaucellier’s line": ["Found 7 bars, 2 fixed pins, 4 pivots", "rocks through"],
  "Jansen’s leg": ["Found 11 bars, 2 fixed pins, 6 pivots", "turns fully"],
  "Double pendulum": ["Found 2 bars, 1 fixed pin, 2 pivots", "2 degrees of freedom"],
  "Warren truss": ["Found 11 bars, 1 fixed pin, 5 pivots, 1 slider", "Statically determinate truss"],
};

for (const [title, [found, fact]] of Object.entries(EXAMPLES)) {
  test(`the example ${title} is recognized and plays`, async ({ page }) => {
    await page.goto("./");
    await press(page, title);
    await expect(findings(page)).toContainText(found);
    await expect(facts(page)).toContainText(fact);
    await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
    await expect(page.getByRole("button", { name: "Name this diagram" })).toBeVisible();
    await expect(findings(page)).not.toContainText(/Nearly|missing|extra/);
  });
}
