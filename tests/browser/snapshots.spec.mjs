// A lecture's snapshots: each is kept, and values and corrections follow their diagram to the next.
import { EXTENSION, moved, OSCILLATOR } from "../drawings.mjs";
import { byHand, oscillator } from "../scenes.mjs";
import { findings, FOUND_OSCILLATOR, type } from "./canvas.mjs";
import { choose, expect, press, test } from "./fixtures.mjs";
import { getStoredPictureSizes, storedPages } from "./storage.mjs";

/** The same network as `OSCILLATOR`, at the same position and of nearly the same size, but drawn anew. */
const REDRAWN = byHand(oscillator(1), [175, 205], 1.08, 3);

const stiffness = (page) => page.getByRole("textbox", { name: /^k1? in N\/m$/ });

/** Replaces the camera with a canvas that shows `window.scene` with noise. */
function installCamera() {
  const context = Object.assign(document.createElement("canvas"), { width: 960, height: 540 }).getContext("2d");
  window.scene = { strokes: [] };
  let seed = 1;
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  const paint = () => {
    context.reset();
    Object.assign(context, { fillStyle: "#e8e4da", strokeStyle: "#222", lineWidth: 3.5, lineJoin: "round" });
    context.fillRect(0, 0, 960, 540);
    context.fillStyle = "#0001";
    for (let i = 0; i < 300; i++) context.fillRect(960 * random(), 540 * random(), 1, 1);
    context.setTransform(new DOMMatrix(window.scene.transform));
    for (const stroke of window.scene.strokes) {
      context.stroke(new Path2D(`M${stroke.map(({ x, y }) => `${x} ${y}`).join(" ")}`));
    }
  };
  navigator.mediaDevices.getUserMedia = async () => {
    setInterval(paint, 150);
    return context.canvas.captureStream();
  };
}

async function showScene(page, strokes, transform) {
  await page.evaluate(
    async (scene) => {
      window.scene = scene;
      const video = document.querySelector("video");
      for (let i = 0; i < 3; i++) await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
    },
    { strokes, transform },
  );
}

/** Returns once the snapshot is stored and has been read. */
async function takeSnapshot(page, strokes, transform) {
  const boardCount = (await storedPages(page)).length;
  await showScene(page, strokes, transform);
  await press(page, "Snapshot");
  await expect.poll(() => storedPages(page)).toHaveLength(boardCount + 1);
  await expect(page.getByText("Reading…")).toHaveCount(0);
}

async function openCamera(page) {
  await page.goto("./");
  await press(page, "Camera");
  await expect(page.getByRole("button", { name: "Snapshot", exact: true })).toBeEnabled();
}

test.beforeEach(async ({ page }) => {
  await page.addInitScript(installCamera);
  await openCamera(page);
});

test("every snapshot is kept, compressed, with its own values, and a lecture's are listed together", async ({
  page,
}) => {
  await takeSnapshot(page, OSCILLATOR);
  await type(page, "k1 in N/m", "77");
  await takeSnapshot(page, [...OSCILLATOR, ...EXTENSION], "translate(3px, -2px)");
  await expect(findings(page)).toContainText("2 masses");
  await expect(stiffness(page)).toHaveValue("77");
  await type(page, "k1 in N/m", "88");
  await openCamera(page);
  await takeSnapshot(page, [...OSCILLATOR, ...EXTENSION]);
  await expect(stiffness(page)).toHaveValue("88");
  for (const { width, height, byteCount } of await getStoredPictureSizes(page)) {
    expect(byteCount).toBeLessThan((4 * width * height) / 10);
  }

  await page.clock.setSystemTime(Date.now() + 2 * 3600 * 1000);
  await takeSnapshot(page, REDRAWN);
  await press(page, "Boards");
  await expect(page.getByRole("list", { name: "Saved boards" }).locator("> li")).toHaveText([
    /^Snapshot at/,
    /^Lecture of.*3 snapshots/,
  ]);
  await page.getByRole("button", { name: /^Delete Lecture/ }).click();
  await expect.poll(() => storedPages(page)).toHaveLength(1);
  await press(page, "Bring it back");
  await page.getByText("3 snapshots").click();
  await page
    .getByRole("list", { name: /^Lecture of/ })
    .getByRole("button")
    .first()
    .click();
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await expect(stiffness(page)).toHaveValue("77");
});

test("a value and a correction follow their diagram when the camera moves or the diagram was hidden", async ({
  page,
}) => {
  await takeSnapshot(page, OSCILLATOR);
  await type(page, "k1 in N/m", "77");
  await page.getByText("Correct a part", { exact: true }).click();
  await page.getByRole("button", { name: /damper/i }).click();
  await choose(page, "Spring");
  await expect(findings(page)).toContainText("1 mass, 2 springs");

  await takeSnapshot(page, OSCILLATOR, "translate(260px, -30px) rotate(4deg) scale(0.85)");
  await expect(findings(page)).toContainText("1 mass, 2 springs");
  await expect(stiffness(page)).toHaveValue("77");

  await takeSnapshot(page, []);
  await expect(stiffness(page)).toHaveCount(0);
  await takeSnapshot(page, OSCILLATOR);
  await expect(findings(page)).toContainText("1 mass, 2 springs");
  await expect(stiffness(page)).toHaveValue("77");
});

test("a value goes neither to a new drawing of the same network nor to a twin beside it", async ({ page }) => {
  await takeSnapshot(page, OSCILLATOR);
  await type(page, "k1 in N/m", "77");
  await takeSnapshot(page, REDRAWN);
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await expect(stiffness(page)).toHaveValue("40");

  await openCamera(page);
  const twins = [moved(OSCILLATOR, -150, 0), moved(OSCILLATOR, 340, 0)];
  await takeSnapshot(page, twins.flat());
  await type(page, "k1 in N/m", "77");
  const getLatestValues = async () => (await storedPages(page)).at(-1).values;
  await expect.poll(getLatestValues).toHaveLength(1);
  const [{ at }] = await getLatestValues();
  await takeSnapshot(page, twins[at.x < 480 ? 1 : 0]);
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  expect(await getLatestValues()).toEqual([]);
});

test("Watch keeps each picture and carries a typed value over", async ({ page }) => {
  await showScene(page, OSCILLATOR);
  await press(page, "Watch");
  await type(page, "k1 in N/m", "77");
  await showScene(page, [...OSCILLATOR, ...EXTENSION]);
  await expect(findings(page)).toContainText("2 masses");
  await expect(stiffness(page)).toHaveValue("77");
  await expect.poll(() => storedPages(page)).toMatchObject([{ values: [{ value: 77 }] }, { values: [{ value: 77 }] }]);
});
