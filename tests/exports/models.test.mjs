// Runs each exported model in the real tool, and compares it with our own simulation.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { promisify } from "node:util";

import { createChalkwork } from "chalkwork";

import { openModelica, pythonEnvironment, ROOT, systemProgram } from "../../scripts/tools.mjs";
import { LINKAGES, TRUSS, VIBRATION } from "./systems.mjs";

/** The largest error, as a part of the largest value. */
const AGREEMENT = 0.01;
/** A rocking servo stops short of each dead point, so this part of its range is not compared. */
const NEAR_LIMIT = 0.03;
const ON_EVERY_CORE = { concurrency: availableParallelism() };

const chalk = await createChalkwork();
const python = pythonEnvironment("python-exports");
const octave = systemProgram("octave-cli", "octave");
const { omc, env, preamble } = openModelica();
const scratch = mkdtempSync(join(tmpdir(), "chalkwork-"));
after(() => rmSync(scratch, { recursive: true }));

/** What a tool prints when it runs beside an exported file. */
async function run({ folder }, command, args, env = {}) {
  const { stdout } = await promisify(execFile)(command, args, { cwd: folder, env: { ...process.env, ...env } });
  return stdout;
}

const lines = (csv) => csv.trim().split(/\r?\n/);
const rowsOf = (csv) =>
  lines(csv)
    .slice(1)
    .map((line) => line.split(",").map(Number));
const largest = (values) => Math.max(...values.map(Math.abs));

/** Exports a system into a folder of its own. */
async function write({ diagram, ...options }, format) {
  const { name, bytes } = await chalk.export(diagram, format, options);
  const folder = mkdtempSync(join(scratch, format));
  writeFileSync(join(folder, name), bytes);
  return { folder, name, text: new TextDecoder().decode(bytes) };
}

/** Compares rows of a time and some values. `sizeOf` takes one of our columns, and gives what its error is a part of. */
function assertAgrees(context, theirs, ours, sizeOf) {
  assert.deepEqual([theirs.length, theirs[0].length], [ours.length, ours[0].length]);
  const errors = ours[0].map((_, i) => {
    const size = sizeOf(
      ours.map((row) => row[i]),
      i,
    );
    return largest(ours.map((row, at) => theirs[at][i] - row[i])) / size;
  });
  context.diagnostic(`largest error ${(100 * largest(errors)).toPrecision(2)}%`);
  assert.ok(largest(errors) < AGREEMENT, `errors by column: ${errors}`);
}

const VIBRATION_TOOLS = {
  python: async (file) => rowsOf(await run(file, python, ["-I", file.name])),
  matlab: async (file) => rowsOf(await run(file, octave, ["--norc", "--quiet", "--no-window-system", file.name])),
  async modelica({ folder, name, text }, times) {
    const model = name.replace(".mo", "");
    const coordinates = [...text.matchAll(/^ {2}Real (\w+)\(.*\) "a (mass|driven)/gm)].map((match) => match[1]);
    const commands = [
      `${preamble} loadFile("${name}");`,
      `simulate(${model}, cflags="-O0", simflags="-noEventEmit");`,
      `readSimulationResult("${model}_res.mat", {time, ${coordinates}});`,
      "getErrorString();",
    ];
    writeFileSync(join(folder, "run.mos"), commands.join("\n"));
    const log = await run({ folder }, omc, ["run.mos"], env);
    assert.match(log, /The simulation finished successfully/, log);
    assert.doesNotMatch(log, /Warning|Error/, log);
    const columns = JSON.parse(/^{{.*}}$/m.exec(log)[0].replaceAll("{", "[").replaceAll("}", "]"));
    // It gives the last time twice.
    return columns[0].slice(0, times).map((_, row) => columns.map((column) => column[row]));
  },
};

for (const [format, simulate] of Object.entries(VIBRATION_TOOLS)) {
  describe(format, ON_EVERY_CORE, () => {
    for (const [name, system] of Object.entries(VIBRATION)) {
      test(name, async (context) => {
        const ours = rowsOf((await write(system, "csv")).text);
        assertAgrees(context, await simulate(await write(system, format), ours.length), ours, largest);
      });
    }
  });
}

describe("mujoco", ON_EVERY_CORE, () => {
  const mujoco = async (file, ...more) =>
    rowsOf(
      await run(file, python, ["-I", join(ROOT, "tests/exports/run_mujoco.py"), file.name, ...more], {
        MUJOCO_GL: "disable",
      }),
    );

  for (const [name, system] of Object.entries(LINKAGES)) {
    test(name, async (context) => {
      const results = await write(system, "csv");
      const theirs = await mujoco(await write(system, "mujoco"), join(results.folder, results.name));
      const { motor, joints } = (await chalk.simulateLinkage(system.diagram, system.settings)).model;
      const placeOf = (row, joint) => row.slice((motor ? 2 : 1) + 6 * joint).slice(0, 2);
      const [least, most] = motor?.limits ?? [];
      const rows = rowsOf(results.text);
      const isCompared = (_, at) => !(Math.min(rows[at][1] - least, most - rows[at][1]) < NEAR_LIMIT * (most - least));
      const ours = rows.map((row) => [row[0], ...joints.flatMap((_, joint) => placeOf(row, joint))]);
      // An error in a joint's place is a part of how far that joint travels, or of a millimetre if it is still.
      const span = (i) => Math.max(...ours.map((row) => row[i])) - Math.min(...ours.map((row) => row[i]));
      const travel = (_, i) => (i === 0 ? span(0) : Math.max(span(i), span(i % 2 ? i + 1 : i - 1), 1e-3));
      assertAgrees(context, theirs.filter(isCompared), ours.filter(isCompared), travel);
    });
  }

  test("an indeterminate truss under two loads", async (context) => {
    const tensions = lines((await write(TRUSS, "csv")).text).filter((line) => line.includes(",tension,"));
    const ours = tensions.map((line) => Number(line.split(",")[2]));
    assertAgrees(context, await mujoco(await write(TRUSS, "mujoco")), [ours], largest);
  });
});
