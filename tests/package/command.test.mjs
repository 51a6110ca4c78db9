// The program as `cargo install` makes it, in a folder of a user's files, given each command of the manual.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";

import { chromiumOptions, installNodeModules, ROOT, run, systemProgram } from "../../scripts/tools.mjs";
import { EXTENSION, OSCILLATOR, PARTS } from "../drawings.mjs";
import { LESSON, UNSEEN } from "../fixtures/lessons.mjs";
import { samples } from "../manual.mjs";
import { scratchFolder } from "./project.mjs";

const [prefix, folder] = [scratchFolder(), scratchFolder()];
run("cargo", ["install", "--quiet", "--locked", "--path", ".", "--root", prefix]);
systemProgram("dot", "graphviz");

const PICTURES = {
  "oscillator.png": OSCILLATOR,
  "photo.jpg": [...OSCILLATOR, ...EXTENSION],
  "first.jpg": OSCILLATOR,
  "second.jpg": [...PARTS.wall, ...PARTS.spring, ...PARTS.mass],
  "homework.jpg": UNSEEN.sketch.strokes,
  ...Object.fromEntries(LESSON.map(({ sketch }, index) => [`${index}.png`, sketch.strokes])),
};
installNodeModules();
const browser = await (await import("@playwright/test")).chromium.launch(chromiumOptions());
const page = await browser.newPage();
for (const [name, strokes] of Object.entries(PICTURES)) {
  const path = strokes.map((stroke) => `M${stroke.map(({ x, y }) => [x, y]).join(" ")}`).join("");
  const style = "position: fixed; inset: 0; fill: none; stroke: black; stroke-width: 3";
  await page.setContent(`<svg width="1280" height="720" style="${style}"><path d="${path}"/></svg>`);
  await page.screenshot({ path: join(folder, name) });
}
await browser.close();
const lesson = LESSON.map(({ symbols }, index) => ({ sketch: `${index}.png`, symbols }));
writeFileSync(join(folder, "lesson.json"), JSON.stringify(lesson));
for (const name of ["lecture", "answer"])
  cpSync(join(ROOT, "tests/fixtures/formats/board-2.chalk"), join(folder, `${name}.chalk`));

for (const { page, code } of samples("sh", "console")) {
  // In a console, what follows a command is what it prints.
  for (const [, command, printed] of code.matchAll(/^(?:\$ )?(chalkwork .+)\n((?:(?!\$ |chalkwork |cargo ).+\n)*)/gm)) {
    test(`${page}: ${command}`, () => {
      const env = { ...process.env, PATH: join(prefix, "bin") + delimiter + process.env.PATH };
      const { status, stdout, stderr } = spawnSync("bash", ["-o", "pipefail", "-c", command], {
        cwd: folder,
        env,
        encoding: "utf8",
      });
      assert.equal(status, printed.includes("differs") ? 1 : 0, stderr);
      if (printed) assert.equal(stdout, printed);
    });
  }
}

test("each script that the manual names is there", () => {
  const { scripts } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const named = samples("sh").flatMap(({ code }) =>
    [...code.matchAll(/^npm (?:run )?(\w+)/gm)].map(([, name]) => name),
  );
  assert.ok(named.length > 0);
  assert.deepEqual(
    named.filter((name) => !(name in scripts)),
    [],
  );
});
