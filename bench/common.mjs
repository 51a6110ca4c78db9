// What the suites share.
import { serve } from "../scripts/serve.mjs";

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

export const milliseconds = (time) => time.toFixed(time < 10 ? 1 : 0);

/** As Markdown, ready for the manual. */
export function printTable(heads, rows) {
  for (const cells of [heads, heads.map(() => "---"), ...rows]) console.log(`| ${cells.join(" | ")} |`);
}

/** Opens a page of a folder in a fresh profile for as long as `use` takes. */
export async function withPage(browser, folder, path, use) {
  const site = await serve(folder, "/");
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: "block" });
  page.setDefaultTimeout(300_000);
  try {
    await page.goto(site.url + path);
    return await use(page);
  } finally {
    await page.close();
    site.close();
  }
}

/** Opens a file in the app, and gives the milliseconds until it is on the page and until it has been read. */
export function openInApp(page, name, bytes, { isRead = true } = {}) {
  const time = async ([name, base64, isRead]) => {
    const board = document.querySelector("chalk-board");
    const file = new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name);
    const read = new Promise((resolve) => board.addEventListener("change", resolve, { once: true }));
    const start = performance.now();
    await board.open(file);
    const shown = performance.now() - start;
    if (isRead) await read;
    return { shown, read: performance.now() - start, found: board.diagrams.length };
  };
  return page.evaluate(time, [name, Buffer.from(bytes).toString("base64"), isRead]);
}

export const boardOf = (strokes, rest) => ({
  format: "chalkwork-board",
  version: 2,
  strokes: strokes.map((points) => ({ points, color: "plain", width: 3 })),
  ...rest,
});
