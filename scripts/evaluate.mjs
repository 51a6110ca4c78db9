// `npm run evaluate -- [--save FILE] [--since FILE] DIRECTORY...` scores whole diagrams. See docs/accuracy.md.
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs, promisify } from "node:util";

import { formatReport, scoreCase } from "./scoring.mjs";
import { ROOT, run } from "./tools.mjs";

const { values: options, positionals: directories } = parseArgs({
  allowPositionals: true,
  options: {
    save: { type: "string" },
    since: { type: "string" },
    detector: { type: "string" },
    cli: { type: "string" },
  },
});
if (directories.length === 0) {
  console.error("Name at least one directory that holds a cases.jsonl.");
  process.exit(2);
}

// npm runs a script in the project's root, wherever it was called from.
const resolveArgument = (path) => resolve(process.env.INIT_CWD ?? ".", path);
const parseLines = (text) => text.split("\n").flatMap((line) => (line.trim() ? [JSON.parse(line)] : []));

const cases = directories.map(resolveArgument).flatMap((directory) => {
  const rows = parseLines(readFileSync(join(directory, "cases.jsonl"), "utf8"));
  return rows.map((row) => ({ ...row, file: join(directory, row.file) }));
});
const savedOutcomes = options.since && JSON.parse(readFileSync(resolveArgument(options.since), "utf8"));

if (!options.cli) run("cargo", ["build", "--release"]);
const cli = options.cli ? resolveArgument(options.cli) : join(ROOT, "target", "release", "chalkwork");
const detector = options.detector ? ["--detector", resolveArgument(options.detector)] : [];
const args = ["recognize", "--json", ...detector, ...cases.map(({ file }) => file)];
// A file that cannot be read makes the exit status 1, and still has its line.
const { stdout = "", stderr } = await promisify(execFile)(cli, args, { maxBuffer: Infinity }).catch((error) => error);
const diagrams = parseLines(stdout);
if (diagrams.length !== cases.length) {
  console.error(`Expected ${cases.length} results from ${cli}, got ${diagrams.length}. ${stderr}`);
  process.exit(1);
}

const outcomes = Object.fromEntries(cases.map((each, index) => [each.id, scoreCase(each, diagrams[index])]));
console.log(formatReport(cases, outcomes, savedOutcomes));
if (options.save) writeFileSync(resolveArgument(options.save), JSON.stringify(outcomes, null, 2));
