// node bench/shapes/sme.mjs FOLDER
// Compares the engine with SME v4's regression results, and times it. Fails if any result differs.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { createChalkwork } from "../../pkg/dist/index.js";

import { readCase, readVocabulary } from "./lisp.mjs";
import { time } from "./timing.mjs";

/** The reference adds in single precision. */
const TOLERANCE = 1e-5;

const file = (...parts) => join(process.argv[2], ...parts);
const lines = (...parts) =>
  readFileSync(file(...parts), "utf8")
    .trim()
    .split("\n");
const chalk = await createChalkwork();
const asReference = (_, term) => (term.placeholder ? [":skolem", term.placeholder] : term);
const asSet = (terms) => String(terms.map((term) => JSON.stringify(term, asReference)).sort());

function differences(expected, found) {
  const unexplained = expected.flatMap((mapping, number) => {
    const inferences = asSet(mapping.cis === "nil" ? [] : mapping.cis);
    const twins = found.filter(({ entities }) => asSet(entities) === asSet(mapping["entity-mhs"]));
    const twin = twins.find((it) => asSet(it.inferences) === inferences);
    if (!twin) return `mapping ${number + 1} has other ${twins.length > 0 ? "inferences" : "entities"}`;
    if (Math.abs(twin.score / mapping.score - 1) < TOLERANCE) return [];
    return `mapping ${number + 1} scores ${twin.score}, not ${mapping.score}`;
  });
  return found.length === expected.length
    ? unexplained
    : [...unexplained, `${found.length} mappings, not ${expected.length}`];
}

const vocabulary = readVocabulary(file("vocab", "sys2lang.vcb"));
for (const { name, base, target, mappings, parameters: given } of lines("expected.jsonl").map(JSON.parse)) {
  const parameters = {
    samePredicate: given["same-functor"],
    differentFunctions: given["same-function"],
    trickleDown: given["trickle-down"],
  };
  const cases = [base, target].map((each) => readCase(file("dgroup", each)));
  const found = await chalk.findAnalogies(...cases, { vocabulary, parameters });
  const faults = differences(mappings, found);
  console.log(`${name}: ${found.map(({ score }) => score.toFixed(3)).join(", ")}; ${faults.join("; ") || "the same"}`);
  if (faults.length > 0) process.exitCode = 1;
}

const flat = { vocabulary: readVocabulary(file("timing", "sk.vcb")) };
for (const line of lines("timing", "reference-runs.txt")) {
  const [, base, target, milliseconds, score] = line.match(/(\w+) (\w+): ([\d.]+) ms.*scores \(([\d.]+)/);
  const cases = [base, target].map((each) => readCase(file("timing", `${each}.dgr`)));
  const compare = () => chalk.findAnalogies(...cases, flat);
  const [best] = await compare();
  const speed = await time(Array(200).fill(compare));
  console.log(`${base}: score ${best.score.toFixed(4)}, ${speed} (reference: ${score}, ${milliseconds} ms)`);
  if (best.score < score * (1 - TOLERANCE)) process.exitCode = 1;
}
