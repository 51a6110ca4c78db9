// Reads a folder of drawings, and the episodes that say which to teach and which to ask about.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** As in train/src/embedding.rs: the categories that the first stage of training never sees. */
const HOLD_OUT_EVERY = 7;
const EPISODES = 200;
/** An episode has this many categories, each with 6 drawings to teach from and then 3 to ask about. */
const [WAYS, DRAWINGS] = [8, 9];
export const FIRST_QUERY = 6;

/** Sketches by category, in order of name. */
export function readCategories(file) {
  const rows = readFileSync(file, "utf8").trim().split("\n").map(JSON.parse);
  const sketches = rows.map(({ drawing }) => ({
    strokes: drawing.map(([xs, ys]) => xs.map((x, i) => ({ x, y: ys[i] }))),
  }));
  const names = [...new Set(rows.map(({ word }) => word))].sort();
  return { sketches, categories: names.map((name) => sketches.filter((_, number) => rows[number].word === name)) };
}

/** A set's own episodes, or for a training set, seeded ones from its held-out categories. */
export function readEpisodes(folder) {
  const { sketches, categories } = readCategories(join(folder, "drawings.ndjson"));
  const fixed = join(folder, "episodes.json");
  if (existsSync(fixed)) {
    const { episodes } = JSON.parse(readFileSync(fixed, "utf8"));
    return episodes.map((episode) => episode.map((numbers) => numbers.map((number) => sketches[number])));
  }
  let state = 1;
  const pick = (things, count) => {
    const left = [...things];
    return Array.from({ length: count }, () => left.splice((state = (state * 48271) % 2147483647) % left.length, 1)[0]);
  };
  const heldOut = categories.filter((_, number) => number % HOLD_OUT_EVERY === 0);
  return Array.from({ length: EPISODES }, () => pick(heldOut, WAYS).map((category) => pick(category, DRAWINGS)));
}

/** A library whose labels are the categories' numbers. */
export async function teach(chalk, categories, shots, options) {
  const library = await chalk.createLibrary(options);
  for (const [number, drawings] of categories.entries()) {
    for (const drawing of drawings.slice(0, shots)) await library.teach(String(number), drawing);
  }
  return library;
}

export const percent = (flags) => `${((100 * flags.filter(Boolean).length) / flags.length).toFixed(1)}%`;
