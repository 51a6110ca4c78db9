// The lecture hall: no network, a USB stick, and a projector. The fixtures watch every request.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { ROOT } from "../../scripts/tools.mjs";
import { line, MASS, OSCILLATOR } from "../drawings.mjs";
import { expectSwinging, findings, FOUND_OSCILLATOR, inkAlong } from "./canvas.mjs";
import { draw, expect, FIREFOX_TOO, press, test } from "./fixtures.mjs";

async function drawAndPlay(page) {
  await draw(page, OSCILLATOR);
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  await press(page, "Play");
  await expectSwinging(page, MASS.y);
}

test(
  "after one visit to a sub-path, everything works with the host gone",
  FIREFOX_TOO,
  async ({ page, context, site }) => {
    const outside = [];
    context.on("request", (request) => request.url().startsWith(site.url) || outside.push(request.url()));
    await page.goto("./");
    await expect(page.getByText("Chalkwork now works offline.")).toBeVisible();
    site.close();
    await context.setOffline(true);
    await page.reload();
    await drawAndPlay(page);
    expect(outside).toEqual([]);
  },
);

test.describe(() => {
  // The test itself says when the copy is ready.
  test.use({ serviceWorkers: "block" });

  test("the news that it works offline leaves another notice to be read", async ({ page }) => {
    await page.goto("./");
    await draw(page, OSCILLATOR);
    await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
    const shown = await page.evaluate(() => {
      dispatchEvent(new DragEvent("drop", { dataTransfer: new DataTransfer() }));
      navigator.serviceWorker.dispatchEvent(new Event("controllerchange"));
      return document.querySelector(".toasts").textContent;
    });
    expect(shown).toContain("Drop a file");
    expect(shown).toContain("works offline");
  });

  test("a stroke that starts under that news is drawn", async ({ page }) => {
    await page.goto("./");
    await draw(page, OSCILLATOR);
    await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.evaluate(() => navigator.serviceWorker.dispatchEvent(new Event("controllerchange")));
    const { x, y, width, height } = await page.getByRole("status").filter({ hasText: "works offline" }).boundingBox();
    const [start, row] = [x + width - 20, Math.round(y + height / 2)];
    await draw(page, [line([start, row], [start + 100, row])]);
    await page.clock.resume();
    await expect.poll(() => inkAlong(page, row)).not.toBeNull();
  });
});

test("the manifest makes it installable from its sub-path", async ({ page, context, site }) => {
  await page.goto("./");
  const session = await context.newCDPSession(page);
  const { errors, manifest } = await session.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  expect(manifest).toMatchObject({ name: "Chalkwork", startUrl: site.url, scope: site.url, display: "kStandalone" });
  expect(manifest.icons.map(({ sizes }) => sizes)).toEqual(["192x192", "512x512"]);
  for (const { url } of manifest.icons) expect((await page.request.get(url)).ok()).toBe(true);
});

test("the single file runs alone from file://, and keeps the ink", FIREFOX_TOO, async ({ page, context }, testInfo) => {
  const copy = testInfo.outputPath("my lecture.html");
  copyFileSync(join(ROOT, "dist", "chalkwork.html"), copy);
  const requests = new Set();
  context.on("request", (request) => /^(data|blob):/.test(request.url()) || requests.add(request.url()));
  await context.setOffline(true);
  await page.goto(pathToFileURL(copy).href);
  await drawAndPlay(page);
  expect(page.workers()).toHaveLength(1);
  await page.reload();
  await expect(findings(page)).toContainText(FOUND_OSCILLATOR);
  expect([...requests].filter((url) => url !== pathToFileURL(copy).href)).toEqual([]);
});

test("index.html on file:// points to the single file", async ({ page }) => {
  await page.goto(pathToFileURL(join(ROOT, "dist", "index.html")).href);
  await page.getByRole("link", { name: "chalkwork.html" }).click();
  await expect(page.getByRole("button", { name: "Boards" })).toBeVisible();
});

test("index.html on a host does not point to the single file", async ({ page }) => {
  await page.goto("./");
  await expect(page.getByRole("button", { name: "Boards" })).toBeVisible();
  await expect(page.getByRole("link", { name: "chalkwork.html" })).toHaveCount(0);
});

test("presenting fills the screen with larger type, and the theme is remembered", async ({ page }) => {
  const style = (property) => page.evaluate((name) => getComputedStyle(document.body)[name], property);
  await page.goto("./");
  const [size, light] = [parseFloat(await style("fontSize")), await style("backgroundColor")];
  await press(page, "Present");
  await expect.poll(() => page.evaluate(() => document.fullscreenElement !== null)).toBe(true);
  expect(parseFloat(await style("fontSize"))).toBeGreaterThan(1.1 * size);
  await press(page, "Stop presenting");
  await expect.poll(async () => parseFloat(await style("fontSize"))).toBe(size);

  await press(page, "Dark theme");
  await page.reload();
  await expect(page.getByRole("button", { name: "Light theme" })).toBeVisible();
  expect(await style("backgroundColor")).not.toBe(light);
});
