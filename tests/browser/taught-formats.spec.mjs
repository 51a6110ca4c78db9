// browser-taught-1.json holds a release's records of a taught domain and a shape library. Never regenerate it.
import { readFileSync } from "node:fs";

import { choose, downloaded, expect, open, press, test } from "./fixtures.mjs";

const readFixture = (name) => readFileSync(new URL(`../fixtures/formats/${name}`, import.meta.url));
const LIBRARY = readFixture("library-1.json");
const CATEGORIES = ["Feder ü1 example", "house2 examples"];

/** Runs in the page. */
async function restoreStorage(json) {
  const reviveImage = (_, value) => {
    if (!value?.imageData) return value;
    const { base64, width, height } = value.imageData;
    return new ImageData(
      Uint8ClampedArray.from(atob(base64), (byte) => byte.charCodeAt(0)),
      width,
      height,
    );
  };
  const stored = JSON.parse(json, reviveImage);
  Object.assign(localStorage, stored.localStorage);
  for (const { name, version, stores } of stored.databases) {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      for (const { name, keyPath, indexes, records } of stores) {
        const store = request.result.createObjectStore(name, { keyPath });
        for (const [index, path] of Object.entries(indexes)) store.createIndex(index, path);
        for (const { key, value } of records) store.put(value, keyPath ? undefined : key);
      }
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  }
}

test("a domain and a shape library that version 1 stored in the browser open whole", async ({ page }) => {
  await page.goto("./icon-192.png");
  // The record's copy of the domain's file is byte for byte the other fixture, and is stored as a reference to it.
  const inlineFixture = (_, value) => (value?.fixture ? String(readFixture(value.fixture)) : value);
  await page.evaluate(restoreStorage, JSON.stringify(JSON.parse(readFixture("browser-taught-1.json"), inlineFixture)));
  await page.goto("./");
  await press(page, "Shapes");
  await expect(page.locator(".shape-category summary")).toHaveText(CATEGORIES);
  const library = await downloaded(page, () => press(page, "Export"));
  expect(JSON.parse(library.bytes).categories).toEqual(JSON.parse(LIBRARY).categories);

  await press(page, "Teach");
  await expect(page.getByText("Learned from 2 sketches.")).toBeVisible();
  await expect(page.getByLabel("Name of the domain")).toHaveValue("Abläufe");
  await expect(page.getByLabel("stop may face any way")).toBeChecked();
  await expect(page.getByLabel("step may face any way")).not.toBeChecked();
  await press(page, "Domains and files");
  const domain = await downloaded(page, () => choose(page, "Save as a file"));
  expect(JSON.parse(domain.bytes).lesson).toEqual(JSON.parse(readFixture("domain-1.chalkdomain")).lesson);
  const names = page.getByRole("group", { name: "Boxes" }).locator("input");
  for (const [index, kinds] of [["step", "stop", "step"], ["stop"]].entries()) {
    await page.getByTitle(`Change sketch ${index + 1}`).click();
    await expect.poll(() => names.evaluateAll((fields) => fields.map(({ value }) => value))).toEqual(kinds);
  }
});

test("Open takes a shape library under any name", async ({ page }) => {
  await page.goto("./");
  await open(page, LIBRARY, "from a colleague.txt");
  await expect(page.locator(".shape-category summary")).toHaveText(CATEGORIES);
});
