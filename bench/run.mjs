// `npm run bench -- [--suite NAME] [--rounds N] [IMAGE...]` runs the suites that docs/benchmark.md describes.
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";

import { buildApp, buildPackage } from "../scripts/steps.mjs";
import { chromiumOptions, installNodeModules } from "../scripts/tools.mjs";

const SUITES = ["recognition", "memory", "frames", "features"];

const { values, positionals } = parseArgs({
  options: {
    suite: { type: "string", multiple: true, default: SUITES.slice(0, 1) },
    rounds: { type: "string", default: "15" },
    built: { type: "boolean" },
  },
  allowPositionals: true,
});
const rounds = Number(values.rounds);
if (!Number.isInteger(rounds) || rounds < 1) throw new Error("--rounds takes a whole number above zero");
if (values.suite.some((name) => !SUITES.includes(name))) throw new Error(`--suite takes ${SUITES.join(", ")}`);
// npm runs a script in the project's root, wherever it was called from.
const read = (path) => readFileSync(resolve(process.env.INIT_CWD ?? ".", path), "base64");
const files = positionals.map((path) => ({ name: basename(path), base64: read(path) }));

if (!values.built) {
  buildPackage();
  buildApp();
}
installNodeModules("bench");
const { chromium } = await import("@playwright/test");
const browser = await chromium.launch(chromiumOptions());
try {
  console.log(`\nChromium ${browser.version()} and Node ${process.versions.node} on ${cpus()[0].model}`);
  for (const name of values.suite) {
    console.log(`\n== ${name}`);
    await (await import(`./suites/${name}.mjs`)).run({ browser, rounds, files, built: values.built });
  }
} finally {
  await browser.close();
}
