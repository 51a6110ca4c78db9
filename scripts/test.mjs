// `npm test` runs every stage in order; `npm test -- lint node` runs those that are named.
import { readdirSync } from "node:fs";
import { join } from "node:path";

import { buildApp, buildPackage } from "./steps.mjs";
import {
  installChromium,
  installFirefox,
  installWasmTarget,
  ROOT,
  run,
  runNodeTool,
  runPythonTool,
  WASM_TARGET,
} from "./tools.mjs";

let isBuilt = false;

/** Builds the package and the app once in each run, so that no stage tests a stale wasm. */
function ensureBuilt() {
  if (isBuilt) return;
  buildPackage();
  buildApp();
  isBuilt = true;
}

/** Runs the tests in a directory of tests/. */
function runNodeTests(directory) {
  ensureBuilt();
  const files = readdirSync(join(ROOT, "tests", directory)).filter((name) => name.endsWith(".test.mjs"));
  // Two files at once could both be installing with apt.
  const concurrency = directory === "node" ? [] : ["--test-concurrency=1"];
  run(process.execPath, [
    "--test",
    "--test-reporter",
    "spec",
    ...concurrency,
    ...files.map((name) => `tests/${directory}/${name}`),
  ]);
}

const stages = {
  format() {
    run("cargo", ["fmt", "--all", "--check"]);
    runNodeTool("prettier", ["--check", "--log-level", "warn", "."]);
  },
  python() {
    runPythonTool("ruff", ["format", "--check"]);
    runPythonTool("ruff", ["check"]);
    runPythonTool("mypy", []);
  },
  clippy() {
    run("cargo", ["clippy", "--workspace", "--all-targets", "--", "--deny", "warnings"]);
    // The bindings compile only for wasm.
    installWasmTarget();
    run("cargo", ["clippy", "--lib", "--target", WASM_TARGET, "--", "--deny", "warnings"]);
  },
  rust() {
    run("cargo", ["test", "--release", "--workspace"]);
  },
  build: ensureBuilt,
  lint() {
    // The package's types are generated from Rust.
    ensureBuilt();
    runNodeTool("tsc", ["--project", "www"]);
    runNodeTool("eslint", ["--max-warnings", "0"]);
  },
  node: () => runNodeTests("node"),
  // These two install the tools that they run.
  exports: () => runNodeTests("exports"),
  package() {
    installChromium();
    runNodeTests("package");
  },
  browser() {
    ensureBuilt();
    installChromium();
    runNodeTool("playwright", ["test", "--project", "chromium"]);
  },
  firefox() {
    ensureBuilt();
    installChromium();
    installFirefox();
    runNodeTool("playwright", ["test", "--project", "firefox"]);
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(stages);
const unknown = names.find((name) => !Object.hasOwn(stages, name));
if (unknown) {
  console.error(`There is no stage "${unknown}". The stages are: ${Object.keys(stages).join(", ")}.`);
  process.exit(2);
}
for (const name of names) {
  console.log(`\n== ${name}`);
  const startTime = performance.now();
  stages[name]();
  console.log(`== ${name} took ${Math.round((performance.now() - startTime) / 1000)} s`);
}
