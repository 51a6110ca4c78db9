import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { chromiumOptions } from "../../scripts/tools.mjs";
import { BOARD, classroom } from "../scenes.mjs";
import { VIDEO, writeBoardVideo } from "./board-video.mjs";
import { draw, expect, press, test } from "./fixtures.mjs";
import { dragCorner } from "./images.mjs";

const video = join(tmpdir(), `chalkwork-board-${process.pid}.y4m`);
const fakeCamera = ["--use-fake-device-for-media-stream", `--use-file-for-fake-video-capture=${video}`];
test.use({ launchOptions: chromiumOptions(fakeCamera), permissions: ["camera"] });
test.beforeAll(() => writeBoardVideo(video));
test.afterAll(() => rmSync(video));

const panel = (page) => page.getByRole("region", { name: "Camera" });
const status = (page) => panel(page).getByRole("status");
const masses = (page) => page.getByRole("slider", { name: /^m\S?$/ });

async function openCamera(page) {
  await page.goto("./");
  await press(page, "Camera");
  await expect(status(page)).toContainText("Drag a corner");
}

/** The size of the picture that the page has saved. */
function savedPicture(page) {
  return page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("chalkwork-pages"));
    const [picture] = await done(database.transaction("pictures").objectStore("pictures").getAll());
    database.close();
    return { width: picture?.width ?? 0, aspect: picture ? picture.width / picture.height : 0 };
  });
}

const expectAspect = (page, aspect) =>
  expect.poll(async () => (await savedPicture(page)).aspect).toBeCloseTo(aspect, 1);

test("one key turns the board into a running simulation", async ({ page }) => {
  await openCamera(page);
  await page.keyboard.press("Space");
  await expect(page.getByRole("button", { name: "Pause", exact: true })).toBeVisible();
  await expectAspect(page, BOARD.width / BOARD.height);
  expect((await savedPicture(page)).width).toBeGreaterThan(0.75 * VIDEO.width);

  const canvas = () =>
    page
      .locator(".stage canvas")
      .first()
      .evaluate((element) => element.toDataURL());
  const before = await canvas();
  await expect.poll(async () => (await canvas()) !== before).toBe(true);

  const track = await page.evaluateHandle(() => document.querySelector("video").srcObject.getTracks()[0]);
  await press(page, "Close the camera");
  expect(await track.evaluate(({ readyState }) => readyState)).toBe("ended");
});

test("watch mode follows the board, waits for the lecturer, and spares the user's strokes", async ({ page }) => {
  await openCamera(page);
  await press(page, "Watch");
  await expect(masses(page)).toHaveCount(1);
  await expect(status(page)).toHaveText("Someone is in front of the board.");
  await expect(masses(page)).toHaveCount(2);
  await draw(page, [
    [
      { x: 700, y: 520 },
      { x: 760, y: 530 },
    ],
  ]);
  await expect(status(page)).toContainText("your strokes are on the page");
});

test("the clicker takes a turned snapshot, and the turn is remembered", async ({ page }) => {
  await openCamera(page);
  await press(page, "Rotate");
  await page.keyboard.press("PageDown");
  await expectAspect(page, BOARD.height / BOARD.width);
  await openCamera(page);
  await expect(page.locator("video")).toHaveCSS("rotate", "90deg");
  await press(page, "Flip");
  await expect(page.locator("video")).toHaveCSS("scale", "-1 1");
});

test("corners that are dragged on the preview decide the snapshot", async ({ page }) => {
  await openCamera(page);
  const square = { "Top left": [0, 0], "Top right": [9 / 16, 0], "Bottom right": [9 / 16, 1], "Bottom left": [0, 1] };
  for (const [name, place] of Object.entries(square)) await dragCorner(page, name, place);
  await press(page, "Snapshot");
  await expectAspect(page, 1);
});

test("an opened photo is flattened, and its corners can be set again", async ({ page }) => {
  await page.goto("./");
  const { data, ...size } = classroom(VIDEO);
  const png = await page.evaluate(
    ({ width, height, bytes }) => {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      const pixels = Uint8ClampedArray.from(atob(bytes), (byte) => byte.charCodeAt(0));
      canvas.getContext("2d").putImageData(new ImageData(pixels, width), 0, 0);
      return canvas.toDataURL().split(",")[1];
    },
    { ...size, bytes: Buffer.from(data).toString("base64") },
  );
  await page.setInputFiles("[type=file]", {
    name: "board.png",
    mimeType: "image/png",
    buffer: Buffer.from(png, "base64"),
  });
  await expectAspect(page, BOARD.width / BOARD.height);

  await press(page, "Corners");
  await dragCorner(page, "Top left", [0.99, 0.99]);
  await press(page, "Apply");
  await expect(page.getByRole("dialog")).toContainText("without crossing");
  await press(page, "Whole picture");
  await press(page, "Apply");
  await expectAspect(page, VIDEO.width / VIDEO.height);
});

const refuseWith = (name) =>
  `navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "${name}"))`;
const FAILURES = [
  ["no camera", refuseWith("NotFoundError"), "Plug one in"],
  ["permission refused", refuseWith("NotAllowedError"), "Allow it in the site’s settings"],
  ["a camera in use", refuseWith("NotReadableError"), "Close any other program"],
  ["plain HTTP", "delete Navigator.prototype.mediaDevices", "plain HTTP"],
];

for (const [situation, script, advice] of FAILURES) {
  test(`${situation}: says what to do, and offers a file`, async ({ page }) => {
    await page.addInitScript(script);
    await page.goto("./");
    await press(page, "Camera");
    await expect(panel(page).getByRole("alert")).toContainText(advice);
    await Promise.all([page.waitForEvent("filechooser"), press(page, "Open a photo instead")]);
  });
}

test("a remembered camera that is gone gives way, and an unplugged one can be restarted", async ({ page }) => {
  await page.addInitScript(() => localStorage.setItem("chalkwork.camera", "long gone"));
  await openCamera(page);
  await page.evaluate(() => document.querySelector("video").srcObject.getTracks()[0].dispatchEvent(new Event("ended")));
  await expect(panel(page).getByRole("alert")).toContainText("unplugged");
  await press(page, "Try again");
  await expect(status(page)).toContainText("Press Space");

  const picker = page.getByRole("combobox", { name: "Which camera" });
  const [chosen] = await picker.selectOption({ index: 0 });
  expect(await page.evaluate(() => localStorage.getItem("chalkwork.camera"))).toBe(chosen);
});
