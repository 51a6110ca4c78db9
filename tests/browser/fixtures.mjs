// What browser tests share. Every test fails if the page throws, or if a request leaves its origin.
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";

import { test as base, expect } from "@playwright/test";

import { serve } from "../../scripts/serve.mjs";

export { expect };

/** Marks a main flow, which the `firefox` stage runs again. */
export const FIREFOX_TOO = { tag: "@firefox" };

export const test = base.extend({
  /** The built app on a static host of its own, under a sub-path. `page.goto("./")` opens it. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await serve("dist");
    await use(site);
    site.close();
  },
  baseURL: ({ site }, use) => use(site.url),
  context: async ({ context }, use) => {
    const errors = [];
    context.on("weberror", (thrown) => errors.push(thrown.error().stack));
    context.on("request", (request) => {
      const url = new URL(request.url());
      const home = new URL(
        context
          .pages()
          .find((page) => page.url() !== "about:blank")
          ?.url() ?? url,
      );
      if (url.protocol.startsWith("http") && url.origin !== home.origin) errors.push(`request to ${url}`);
    });
    // A panic shows only here, as does a request that the page's own policy refuses.
    context.on("console", (message) => {
      if (/Content Security Policy|panicked at/.test(message.text())) errors.push(message.text());
    });
    // Playwright intercepts file choosers only while a page has a listener, and does not await switching that on. A
    // key press could overtake `waitForEvent("filechooser")`, so every page has a listener from its creation on.
    context.on("page", (page) => page.on("filechooser", () => undefined));
    await use(context);
    expect(errors).toEqual([]);
  },
});

/** Draws strokes of { x, y } window positions with the mouse. */
export async function draw(page, strokes) {
  for (const [start, ...rest] of strokes) {
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    for (const { x, y } of rest) await page.mouse.move(x, y);
    await page.mouse.up();
  }
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Opens a file through the Open button. */
export async function open(page, buffer, name = "drawing.png") {
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Open");
  await (await chooser).setFiles({ name, buffer, mimeType: "application/octet-stream" });
}

/** Firefox saves a download without telling Playwright. */
async function waitForDownload(directory, action) {
  await mkdir(directory, { recursive: true });
  for (const name of await readdir(directory)) await rm(join(directory, name));
  await action();
  const readCompleteFile = async () => {
    const [name, ...others] = await readdir(directory);
    const bytes = name && others.length === 0 && !name.endsWith(".part") && (await readFile(join(directory, name)));
    return bytes?.length > 0 && { name, bytes };
  };
  await expect.poll(readCompleteFile).toBeTruthy();
  return readCompleteFile();
}

/** The file that an action downloads. */
export async function downloaded(page, action) {
  const directory = test.info().project.use.launchOptions.downloadsPath;
  if (directory) return waitForDownload(directory, action);
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** Chooses from the Share menu. */
export async function share(page, name) {
  await press(page, "Share");
  await page.getByRole("menuitem", { name }).click();
}
/** Picks from the open menu. An entry's hint is part of its name. */
export const choose = (page, name) =>
  page
    .getByRole("menuitem")
    .filter({ has: page.getByText(name, { exact: true }) })
    .click();
