// Boards as files and links, InkML, and everything that the Share menu downloads.
import { readFileSync } from "node:fs";
import { crc32, deflateSync } from "node:zlib";

import { line, OSCILLATOR } from "../drawings.mjs";
import { findings, FOUND_OSCILLATOR, inkAlong, type } from "./canvas.mjs";
import { downloaded, draw, expect, FIREFOX_TOO, open, press, share, test } from "./fixtures.mjs";
import { encodePicture } from "./picture-file.mjs";
import { storedPages } from "./storage.mjs";

const fixture = (name) => readFileSync(`tests/fixtures/formats/${name}`);
const stiffness = (page) => page.getByRole("textbox", { name: "k1 in N/m" });
const boardCount = (page) => expect.poll(async () => (await storedPages(page)).length);
const exported = (page, name) => downloaded(page, () => share(page, name));

async function drawOscillator(page) {
  await draw(page, OSCILLATOR);
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await type(page, "k1 in N/m", "77");
}

test.beforeEach(({ page }) => page.goto("./"));

test("a stored file opens as a new board, and is saved again with all that it held", FIREFOX_TOO, async ({ page }) => {
  await draw(page, [line([300, 150], [500, 150])]);
  await open(page, fixture("board-2.chalk"), "renamed.txt");
  await expect(page.getByText("The last one is kept")).toBeVisible();
  await expect(stiffness(page)).toHaveValue("77");
  const { name, bytes } = await downloaded(page, () => page.keyboard.press("Control+s"));
  const { photo, models, ...fields } = JSON.parse(fixture("board-2.chalk"));
  expect(name).toBe(`${fields.title}.chalk`);
  expect(JSON.parse(bytes)).toMatchObject({ ...fields, photo: expect.stringContaining(photo.slice(0, 50)) });
  expect(JSON.parse(bytes).models[0].settings.values).toEqual(models[0].settings.values);
  await boardCount(page).toBe(2);
});

test("a correction travels in the file, and holds in the page and in its saved model", async ({ page }) => {
  const strokes = OSCILLATOR.map((points) => ({ points, color: "plain", width: 3 }));
  const edits = [{ action: "change", part: { kind: "damper", at: { x: 320, y: 370 } }, kind: "spring" }];
  await open(page, Buffer.from(JSON.stringify({ format: "chalkwork-board", version: 2, strokes, edits })), "a.chalk");
  await expect(findings(page)).toContainText("2 springs");
  await page.reload();
  await expect(findings(page)).toContainText("2 springs");
  const saved = JSON.parse((await exported(page, "Save as a file")).bytes);
  expect(saved.edits).toEqual(edits);
  expect(saved.models[0].diagram.network.elements.map(({ kind }) => kind)).toEqual(["spring", "spring"]);
});

test("a picture that is opened leaves the drawing on a board of its own", async ({ page }) => {
  await draw(page, [line([300, 150], [700, 150])]);
  await open(page, readFileSync("www/public/icon-192.png"));
  await press(page, "Go back");
  await expect(page.getByRole("button", { name: "Corners" })).toBeHidden();
  await boardCount(page).toBe(2);
});

test("a link carries the drawing and its values, and opens once, beside other work", async ({
  page,
  context,
  browser,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await drawOscillator(page);
  await share(page, "Copy a link");
  await expect(page.getByText("The link is copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link.length).toBeLessThan(1000);

  const student = await browser.newPage();
  await student.goto(link);
  await expect(stiffness(student)).toHaveValue("77");
  await type(student, "k1 in N/m", "5");
  await student.reload();
  await expect(stiffness(student)).toHaveValue("5");
  await student.goto(link);
  await expect(stiffness(student)).toHaveValue("77");
  await boardCount(student).toBe(2);
  await student.goto(link.slice(0, -20));
  await expect(student.getByRole("alert")).toContainText("cut short");
  await expect(stiffness(student)).toHaveValue("77");
  await student.close();
});

test("InkML goes out and comes back, in UTF-16 too, and a bad file leaves the page alone", async ({ page }) => {
  await drawOscillator(page);
  const { name, bytes } = await exported(page, "InkML");
  expect(name).toBe("Board.inkml");
  await open(page, bytes.subarray(0, bytes.length - 40), name);
  await expect(page.getByRole("alert")).toContainText("“Board.inkml” cannot be opened");
  expect(await inkAlong(page, 320)).not.toBeNull();
  await open(page, Buffer.from(`\ufeff${bytes}`, "utf16le"), "ink1.xml");
  await boardCount(page).toBe(2);
  await expect(stiffness(page)).toHaveValue("40");
});

test("a small file that holds a huge image is refused, alone or in a board", async ({ page }) => {
  const chunk = (type, data) => {
    const [body, numbers] = [Buffer.concat([Buffer.from(type), data]), Buffer.alloc(8)];
    numbers.writeUInt32BE(data.length);
    numbers.writeUInt32BE(crc32(body), 4);
    return [numbers.subarray(0, 4), body, numbers.subarray(4)];
  };
  // 20,000 × 20,000 black pixels of one bit each, in 50 kB.
  const header = chunk("IHDR", Buffer.from("00004e2000004e200100000000", "hex"));
  const rows = chunk("IDAT", deflateSync(Buffer.alloc(20_000 * 2501)));
  const png = Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    ...header,
    ...rows,
    ...chunk("IEND", Buffer.of()),
  ]);
  const board = { format: "chalkwork-board", version: 2, photo: `data:image/png;base64,${png.toString("base64")}` };
  await draw(page, [line([300, 150], [500, 150])]);
  await open(page, png, "huge.png");
  await expect(page.getByRole("alert")).toContainText("“huge.png” is 20000×20000; the limit is 64 megapixels");
  await open(page, Buffer.from(JSON.stringify(board)), "huge.chalk");
  await expect(page.getByRole("alert")).toContainText("photo” is 20000×20000");
  expect(await inkAlong(page, 150)).not.toBeNull();
});

test("pictures, results and models have the values that were typed", async ({ page }) => {
  await drawOscillator(page);
  for (const [entry, name, text] of [
    ["SVG", "Diagram.svg", "= 77 N/m"],
    ["CSV", "Diagram.csv", "x1 (m),ASSUMED m1 = 1 kg,ASSUMED c1 = 1 N s/m,ASSUMED x1(0) = 0.1 m\r\n0,0.1\r\n"],
    ["Python", "Diagram.py", "k1 = 77  # N/m, spring\n"],
    ["MATLAB", "Diagram.m", "m1 = 1;  % kg, mass, ASSUMED\n"],
    ["Modelica", "Diagram.mo", 'k1(unit = "N/m") = 77'],
  ]) {
    const file = await exported(page, entry);
    expect([file.name, String(file.bytes)]).toEqual([name, expect.stringContaining(text)]);
  }
  // The browser's own rendering of the SVG is the reference for the PNG. It gets the font, which a machine may lack.
  const face = (file, style) => {
    const font = readFileSync(`src/export/picture/fonts/${file}.ttf`, "base64");
    return `@font-face { font-family: "STIX Two Text"; font-style: ${style}; src: url(data:font/ttf;base64,${font}) }`;
  };
  const fonts = `<style>${face("upright", "normal")} ${face("italic", "italic")}</style>`;
  const withFonts = Buffer.from(String((await exported(page, "SVG")).bytes).replace("</svg>", `${fonts}</svg>`));
  const files = [withFonts, (await exported(page, "PNG")).bytes].map((bytes) => bytes.toString("base64"));
  const [reference, ours] = await page.evaluate(async ([svg, png]) => {
    const darkness = async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const context = new OffscreenCanvas(600, 400).getContext("2d");
      context.imageSmoothingQuality = "high";
      context.drawImage(image, 0, 0, 600, 400);
      return [...context.getImageData(0, 0, 600, 400).data.filter((_, i) => i % 4 === 0)].map((red) => 255 - red);
    };
    return [await darkness(`data:image/svg+xml;base64,${svg}`), await darkness(`data:image/png;base64,${png}`)];
  }, files);
  const sum = (values) => values.reduce((a, b) => a + b);
  expect(sum(ours.map((value, i) => Math.abs(value - reference[i]))) / sum(reference)).toBeLessThan(0.12);
});

test("the video plays, and shows the ink moving", async ({ page }) => {
  await drawOscillator(page);
  const { name, bytes } = await exported(page, "Video");
  expect(name).toMatch(/^Board\.(mp4|webm)$/);
  const { size, duration, edges } = await page.evaluate(async (base64) => {
    const src = URL.createObjectURL(new Blob([Uint8Array.fromBase64(base64)]));
    const video = Object.assign(document.createElement("video"), { src, muted: true });
    await new Promise((resolve) => (video.onloadeddata = resolve));
    const context = new OffscreenCanvas(1280, 1).getContext("2d");
    const edges = [];
    for (const currentTime of [0.1, 0.3, 0.5, 0.7, 0.9, 1.1, 1.3, 1.5]) {
      await new Promise((onseeked) => Object.assign(video, { onseeked, currentTime }));
      context.drawImage(video, 0, -330);
      edges.push(context.getImageData(0, 0, 1280, 1).data.findLastIndex((value) => value < 110) >> 2);
    }
    return { size: [video.videoWidth, video.videoHeight], duration: video.duration, edges };
  }, bytes.toString("base64"));
  expect(size).toEqual([1280, 720]);
  expect(duration).toBeGreaterThan(6);
  expect(Math.min(...edges)).toBeGreaterThan(640);
  expect(Math.max(...edges) - Math.min(...edges)).toBeGreaterThan(30);
});

test("an opened file names its board, and every download keeps the name's letters", async ({ page }) => {
  await open(page, await encodePicture(page, OSCILLATOR), "Übung 力学.png");
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  for (const entry of ["Save as a file", "SVG", "PNG", "CSV", "Python"]) {
    expect((await exported(page, entry)).name).toMatch(/^Übung.?力学\./);
  }
  const strokes = OSCILLATOR.map((points) => ({ points, color: "plain", width: 3 }));
  // macOS gives names with the accent as a character of its own.
  await open(
    page,
    Buffer.from(JSON.stringify({ format: "chalkwork-board", version: 2, strokes })),
    "E\u0301te\u0301.chalk",
  );
  await expect(page.getByText("The last one is kept")).toBeVisible();
  expect((await exported(page, "InkML")).name).toBe("Été.inkml");
});

test("Open takes a shape library, and still takes a board that ends in .json", async ({ page }) => {
  const categories = [
    {
      label: "tick",
      examples: [
        {
          strokes: [
            [
              [0, 6.5],
              [3, 10],
              [10, 0],
            ],
          ],
        },
      ],
    },
  ];
  await open(page, Buffer.from(JSON.stringify({ format: "chalkwork-library", version: 1, categories })), "shapes.json");
  await expect(page.getByRole("region", { name: "Library" })).toContainText("tick");
  await press(page, "Diagram");
  await open(page, fixture("board-2.chalk"), "board.json");
  await expect(stiffness(page)).toHaveValue("77");
});
