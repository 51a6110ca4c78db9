// Pictures: opening them, choosing a diagram in them, drawing on them and moving their ink.
import { EXTENSION, MASS, moved, OSCILLATOR, PARTS } from "../drawings.mjs";
import { expectSwinging, findings, FOUND_OSCILLATOR, inkBox } from "./canvas.mjs";
import { draw, expect, FIREFOX_TOO, open, press, test } from "./fixtures.mjs";
import { encodeImage } from "./images.mjs";

/** Maps strokes from a picture of this size, fitted to the window, to the window. */
async function inWindow(page, strokes, [width, height] = [800, 600]) {
  const free = await page.locator(".free-area").boundingBox();
  const zoom = Math.min(free.width / width, free.height / height);
  const place = ({ x, y }) => ({
    x: Math.round(free.x + free.width / 2 + (x - width / 2) * zoom),
    y: Math.round(free.y + free.height / 2 + (y - height / 2) * zoom),
  });
  return strokes.map((stroke) => stroke.map(place));
}

const massRow = async (page) => (await inWindow(page, [[MASS]]))[0][0].y;

test.beforeEach(({ page }) => page.goto("./"));

test("the picture's own ink moves on it, and the picture survives a reload", FIREFOX_TOO, async ({ page }) => {
  await open(page, await encodeImage(page, OSCILLATOR));
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await page.reload();
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  const rest = await inkBox(page);
  await page.getByRole("button", { name: /Mode 1/ }).click();
  await expectSwinging(page, await massRow(page));
  // The mass's drawn place is bare paper once it has swung inward.
  await expect.poll(async () => (await inkBox(page)).right, { intervals: [50] }).toBeLessThan(rest.right - 10);
});

for (const kind of ["paste", "drop"]) {
  test(`a picture arrives by ${kind}`, async ({ page }) => {
    await page.evaluate(
      ([kind, base64]) => {
        const data = new DataTransfer();
        data.items.add(new File([Uint8Array.fromBase64(base64)], "image.png", { type: "image/png" }));
        dispatchEvent(
          kind === "paste"
            ? new ClipboardEvent(kind, { clipboardData: data })
            : new DragEvent(kind, { dataTransfer: data }),
        );
      },
      [kind, (await encodeImage(page, OSCILLATOR)).toString("base64")],
    );
    await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  });
}

for (const ink of ["black", "white"]) {
  test(`${ink} ink on a transparent background is read`, async ({ page }) => {
    await open(page, await encodeImage(page, OSCILLATOR, { paper: "transparent", ink }));
    await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  });
}

test("a phone photo is turned as its EXIF data says", async ({ page }) => {
  const jpeg = await encodeImage(page, OSCILLATOR, { type: "image/jpeg", turned: true });
  // An APP1 segment with one tag: orientation (0x0112) 6, a quarter turn clockwise.
  const exif = Buffer.from(
    "ffe10022" + "457869660000" + "4d4d002a00000008" + "0001" + "011200030000000100060000" + "00000000",
    "hex",
  );
  await open(page, Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]), "photo.jpg");
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await press(page, "Play");
  await expectSwinging(page, await massRow(page));
});

test("a file that cannot be decoded is named with its cause, leaves the page alone, and the next one opens", async ({
  page,
}) => {
  const png = await encodeImage(page, OSCILLATOR);
  await draw(page, PARTS.mass);
  const files = [
    ["photo.jpg", Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic", "latin1"), "is in HEIC format"],
    ["scan.tif", Buffer.from("II*\0\x08\0\0\0", "latin1"), "is in TIFF"],
    ["cut.png", png.subarray(0, 20), "is a damaged PNG file"],
    ["half.png", png.subarray(0, png.length / 2), "is a damaged PNG file"],
    ["<b>notes.png", Buffer.from("just words"), "is not a picture"],
    ["nothing.png", Buffer.alloc(0), "is empty"],
  ];
  for (const [name, buffer, cause] of files) {
    await open(page, buffer, name);
    await expect(page.getByRole("alert")).toContainText(`“${name}” ${cause}`);
  }
  expect((await inkBox(page, [400, MASS.y, 800, MASS.y + 1])).right).toBeGreaterThanOrEqual(MASS.right);
  await open(page, png);
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("of two diagrams on a board, either can be picked, by a button or by a region", async ({ page }) => {
  const size = [1500, 900];
  const undamped = moved([...PARTS.wall, ...PARTS.spring, ...PARTS.mass], 750, 350);
  await open(page, await encodeImage(page, [...OSCILLATOR, ...undamped], { size, paper: "#23402f", ink: "#eee" }));
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await press(page, "Use this one");
  await expect(findings(page)).toContainText("Found 1 mass, 1 spring, 1 wall");

  await press(page, "Read only a region");
  const corners = [
    { x: 120, y: 140 },
    { x: 680, y: 500 },
  ];
  await draw(page, await inWindow(page, [corners], size));
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await expect(page.getByRole("button", { name: "Use this one" })).toHaveCount(0);
  await press(page, "Read the whole page");
  await expect(page.getByRole("button", { name: "Use this one" })).toBeVisible();

  const zoom = async () => parseInt(await page.getByRole("region", { name: "Zoom" }).innerText());
  const wholeBoard = await zoom();
  await page.keyboard.press("0");
  expect(await zoom()).toBeGreaterThan(2 * wholeBoard);
  await page.keyboard.press("0");
  expect(await zoom()).toBe(wholeBoard);
});

test("drawing on a picture mends it, and extends it past its edges", async ({ page }) => {
  const size = [520, 800];
  // The wall lies left of the picture, and the second mass right of it.
  const cropped = (strokes) => moved(strokes, -215, 0);
  await open(page, await encodeImage(page, cropped([...PARTS.spring, ...PARTS.damper, ...PARTS.mass]), { size }));
  await expect(findings(page)).toContainText("Found 1 mass, 1 spring, 1 damper");
  await draw(page, await inWindow(page, [...moved(PARTS.wall, -200, 0), ...cropped(EXTENSION)], size));
  await expect(findings(page)).toContainText("Found 2 masses, 2 springs, 1 damper, 1 wall");
  await page.getByRole("button", { name: /Mode 1/ }).click();
  await expectSwinging(page, (await inWindow(page, [[{ x: 0, y: 345 }]], size))[0][0].y);
});
