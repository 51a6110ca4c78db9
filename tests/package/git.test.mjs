// The package from a git URL, which npm builds in a clone of its own.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { npm, ROOT } from "../../scripts/tools.mjs";
import { assertRunsInNode, createProject, scratchFolder } from "./project.mjs";

const [repository, project] = [scratchFolder(), createProject()];

test("a git URL", () => {
  // The files as they are now, committed or not.
  const git = (...args) => execFileSync("git", ["--git-dir", repository, ...args], { cwd: ROOT });
  git("init", "--quiet", "--bare");
  git("--work-tree", ROOT, "add", "--all");
  git(
    "--work-tree",
    ROOT,
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.org",
    "commit",
    "--no-gpg-sign",
    "-m",
    "All",
  );
  // So that only the crate itself is compiled again.
  process.env.CARGO_TARGET_DIR = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
  npm(["install", "--silent", "--prefix", project, `git+${pathToFileURL(repository)}`]);
  assertRunsInNode(project);
  assert.ok(existsSync(join(project, "node_modules/chalkwork/pkg/dist/board-page.js")));
});
