// From the teacher's drawing to the student's mended answer, in two browsers that share only a link or a file.
import { line, moved, OSCILLATOR, PARTS } from "../drawings.mjs";
import { findings, FOUND_OSCILLATOR, inkBox } from "./canvas.mjs";
import { choose, draw, expect, FIREFOX_TOO, open, press, test } from "./fixtures.mjs";
import { encodePicture } from "./picture-file.mjs";

const PROMPT = "Draw a <b>damped</b> oscillator.";

const worksheet = (page) => page.getByRole("region", { name: "Worksheet" });

/** Whether the highlighter has been over a point of the window. */
const isHighlighted = (page, [x, y]) =>
  page.locator("canvas.scene").evaluate(
    (canvas, [x, y]) => {
      const [red, , blue, alpha] = canvas.getContext("2d").getImageData(x, y, 1, 1).data;
      return alpha > 30 && red > blue + 60;
    },
    [x, y],
  );

async function teach(page) {
  await page.goto("./");
  await draw(page, OSCILLATOR);
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await press(page, "Share");
  await choose(page, "Worksheet…");
  await page.getByLabel("What should students draw?").fill(PROMPT);
}

test(
  "a student mends a drawing from hints, and keeps earlier work",
  FIREFOX_TOO,
  async ({ page: teacher, browser, baseURL }) => {
    // It loads the app four times.
    test.slow();
    await teach(teacher);
    await press(teacher, "Copy the link");
    await expect(teacher.getByLabel("Link", { exact: true })).toHaveValue(/#/);
    const link = await teacher.getByLabel("Link", { exact: true }).inputValue();

    const page = await browser.newPage();
    await page.goto(baseURL);
    await draw(page, [line([300, 300], [420, 330])]);
    await expect(findings(page)).toContainText("No diagram found yet");
    await page.goto(link);
    await expect(worksheet(page)).toContainText(PROMPT);
    await expect.poll(() => inkBox(page)).toBeNull();
    await press(page, "Check my drawing");
    await expect(worksheet(page)).toContainText("Nothing to check yet");

    // A second spring where the damper belongs.
    await draw(page, [...PARTS.wall, ...PARTS.mass, ...PARTS.spring, ...moved(PARTS.spring, 0, 95)]);
    await expect(findings(page)).toContainText("2 springs");
    await press(page, "Check my drawing");
    await expect(worksheet(page)).toContainText("One thing to mend. Look again at the spring");
    await expect(worksheet(page)).not.toContainText("damper");
    const lit = () => Promise.all([280, 375].map((y) => isHighlighted(page, [222, y])));
    await expect.poll(async () => (await lit()).toSorted()).toEqual([false, true]);
    const wrong = (await lit())[0] ? 275 : 370;
    await press(page, "Tell me more");
    await expect(worksheet(page)).toContainText("should be a damper");

    await press(page, "Eraser");
    await page.mouse.click(222, wrong);
    await press(page, "Pen");
    await draw(page, moved(PARTS.damper, 0, wrong - 370));
    await expect(worksheet(page)).toContainText("That's right.");
    expect(await lit()).toEqual([false, false]);

    await page.reload();
    await expect(worksheet(page)).toContainText(PROMPT);
    await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
    await press(page, "Boards");
    await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(2);
    await page.close();
  },
);

test("a worksheet's file holds no ink, and clearing the page keeps the task", async ({ page }) => {
  await teach(page);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save a file")]);
  await page.keyboard.press("Escape");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open")]);
  await chooser.setFiles(await download.path());
  await expect(worksheet(page)).toContainText(PROMPT);
  await expect.poll(() => inkBox(page)).toBeNull();

  await draw(page, [...PARTS.wall, ...PARTS.spring, ...PARTS.mass]);
  await page.keyboard.press("w");
  await expect(worksheet(page)).toContainText("A damper is missing.");
  await press(page, "Clear the page");
  await expect(worksheet(page)).toContainText(PROMPT);
  await expect(worksheet(page)).not.toContainText("missing");
});

test("a photo answers a blank worksheet, and a later photo answers only if asked to", async ({ page }) => {
  await teach(page);
  await press(page, "Try it");
  const undamped = await encodePicture(page, [...PARTS.wall, ...PARTS.spring, ...PARTS.mass]);
  const damped = await encodePicture(page, OSCILLATOR);
  await open(page, undamped);
  await expect(findings(page)).toContainText("Found 1 mass, 1 spring, 1 wall");
  await press(page, "Check my drawing");
  await expect(worksheet(page)).toContainText("A damper is missing.");

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Answer with a photo")]);
  await chooser.setFiles({ name: "second try.png", mimeType: "image/png", buffer: damped });
  await expect(worksheet(page)).toContainText("That's right.");

  await open(page, undamped, "third try.png");
  await expect(worksheet(page)).toBeHidden();
  await press(page, "Use as the answer");
  await expect(worksheet(page)).toContainText(PROMPT);
  await open(page, damped, "unrelated.png");
  await expect(worksheet(page)).toBeHidden();
  await page.reload();
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await expect(worksheet(page)).toBeHidden();

  await press(page, "Boards");
  await page.getByRole("button", { name: /^Draw a/ }).click();
  await expect(worksheet(page)).toContainText(PROMPT);
  await expect(findings(page)).toContainText("Found 1 mass, 1 spring, 1 wall");
});
