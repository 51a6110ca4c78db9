// A user's project in a folder outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { ROOT } from "../../scripts/tools.mjs";

/** A mass of 2 kg on a spring of 50 N/m, and the code of an error that has come from the wasm. */
export const RESULT = "result: 5.000 rad/s, unreadable-file";

/** It is removed when the tests end. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "chalkwork-")));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** It has yet to install the package. */
export function createProject() {
  const project = scratchFolder();
  cpSync(join(ROOT, "tests/package/course"), project, { recursive: true });
  cpSync(join(ROOT, "tests/drawings.mjs"), join(project, "drawings.js"));
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  return project;
}

export function assertRunsInNode(project) {
  assert.equal(execFileSync(process.execPath, ["main.js"], { cwd: project, encoding: "utf8" }).trim(), RESULT);
}
