// `npm run screenshot` remakes docs/screenshot.png from the app in dist/. Run `npm run build` first.
import { join } from "node:path";

import { chromium } from "@playwright/test";

import { serve } from "./serve.mjs";
import { chromiumOptions, ROOT } from "./tools.mjs";

/** Long enough for the plot to fill, in milliseconds. */
const PLAYING_TIME = 7550;

const site = await serve("dist");
const browser = await chromium.launch(chromiumOptions());
try {
  const viewport = { width: 1440, height: 950 };
  const page = await browser.newPage({
    viewport,
    deviceScaleFactor: 1.5,
    colorScheme: "dark",
    serviceWorkers: "block",
  });
  const button = (name) => page.getByRole("button", { name, exact: true });
  await page.clock.install();
  await page.goto(site.url);
  await button("Coupled masses").click();
  await button("Pause").waitFor();
  // With the clock in hand, the picture shows the same moment on any machine.
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  await button("Reset").click();
  await button("Play").click();
  await page.mouse.move(0, 0);
  for (let time = 0; time < PLAYING_TIME; time += 100) await page.clock.fastForward(100);
  await page.screenshot({ path: join(ROOT, "docs", "screenshot.png") });
} finally {
  await browser.close();
  site.close();
}
