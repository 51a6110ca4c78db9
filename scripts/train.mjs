// `npm run train` trains the reader, symbols and shapes, or those that are named. See docs/training.md.
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

import { ROOT, pythonEnvironment, run } from "./tools.mjs";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    data: { type: "string", default: "../shared/data" },
    fonts: { type: "string", default: "/usr/share" },
    out: { type: "string", default: "models" },
    seed: { type: "string", default: "1" },
    steps: { type: "string" },
  },
});
const GENERATOR = "target/release/chalkwork-train";
const WORK = join(ROOT, "train", "work");

function python(script, args) {
  const steps = options.steps ? ["--steps", options.steps] : [];
  const common = ["--generator", GENERATOR, "--data", options.data, "--seed", options.seed, ...steps];
  run(process.env.PYTHON ?? pythonEnvironment("python-training"), [`train/python/${script}`, ...common, ...args]);
}

/** Trains the detector of all domains. It stays in `train/work`, since the product ships a detector for each field. */
function trainDetector() {
  const checkpoint = join(WORK, `detector-${options.seed}.pt`);
  const out = join(WORK, "detector.onnx");
  python("train_detector.py", ["--fonts", options.fonts, "--checkpoint", checkpoint, "--out", out]);
  // An interrupted run resumes from it; after a finished one, the next starts afresh.
  rmSync(checkpoint);
}

/** Each trains into `out`, and fails unless the product's output matches the trainer's. */
const models = {
  reader(out) {
    const checkpoint = join(WORK, `reader-${options.seed}.pt`);
    python("train_reader.py", ["--fonts", options.fonts, "--checkpoint", checkpoint, "--out", out]);
    run(GENERATOR, ["score-reader", out, "--data", options.data]);
    rmSync(checkpoint);
  },
  symbols(out) {
    const checkpoint = join(WORK, `symbols-${options.seed}.pt`);
    python("train_symbols.py", ["--fonts", options.fonts, "--checkpoint", checkpoint, "--out", out]);
    rmSync(checkpoint);
  },
  shapes(out) {
    python("train_shapes.py", ["--work", WORK, "--out", out]);
    for (const stage of ["kept", "all"]) rmSync(join(WORK, `shapes-${options.seed}-${stage}.pt`));
  },
};

/** These are only measured, so each is trained only when it is named. `yardstick` is the network of Fu and Kara. */
const candidates = { detector: trainDetector, yardstick: () => python("yardstick.py", []) };

const names = positionals.length > 0 ? positionals : Object.keys(models);
const unknown = names.find((name) => !Object.hasOwn({ ...models, ...candidates }, name));
if (unknown) {
  console.error(
    `There is no model "${unknown}". The models are: ${Object.keys({ ...models, ...candidates }).join(", ")}.`,
  );
  process.exit(2);
}
run("cargo", ["build", "--release", "--workspace"]);
mkdirSync(WORK, { recursive: true });
for (const name of names) candidates[name]?.();
for (const name of names.filter((name) => Object.hasOwn(models, name))) {
  const fresh = join(WORK, `${name}.onnx`);
  models[name](fresh);
  copyFileSync(fresh, join(options.out, `${name}.onnx`));
}
