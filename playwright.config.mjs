import { resolve } from "node:path";

import { defineConfig } from "@playwright/test";

import { chromiumOptions, firefoxPath } from "./scripts/tools.mjs";

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.mjs",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  // Generous, since no test measures speed and the machine may be busy.
  timeout: 120_000,
  expect: { timeout: 40_000 },
  use: { viewport: { width: 1280, height: 720 } },
  projects: [
    { name: "chromium", use: { launchOptions: chromiumOptions() } },
    {
      // The main flows, in the system's own Firefox. Playwright after 1.64 sends a command that Firefox ESR 153 lacks.
      name: "firefox",
      grep: /@firefox/,
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: firefoxPath(), downloadsPath: resolve("test-results/downloads") },
      },
    },
  ],
});
