// node bench/shapes/few-shot.mjs SET [--method combined,structure] [--shots 2,6] [--facts 175] [--novelty]
// Accuracy among 8 categories for each combination of the lists. With --novelty, only half of them are taught.
import { basename } from "node:path";
import { parseArgs } from "node:util";

import { createChalkwork } from "../../pkg/dist/index.js";

import { FIRST_QUERY, percent, readEpisodes, teach } from "./sets.mjs";

const text = (value) => ({ type: "string", default: value });
const { values: args, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    method: text("combined"),
    shots: text("2"),
    facts: text("175"),
    generalizations: text("4"),
    episodes: text("80"),
    novelty: { type: "boolean" },
  },
});
const episodes = readEpisodes(positionals[0]).slice(0, Number(args.episodes));
const chalk = await createChalkwork();

async function answers(shots, options) {
  const all = [];
  for (const episode of episodes) {
    const taught = args.novelty ? episode.length / 2 : episode.length;
    const library = await teach(chalk, episode.slice(0, taught), shots, options);
    for (const [number, drawings] of episode.entries()) {
      for (const drawing of drawings.slice(FIRST_QUERY)) {
        const { label, ranked } = await library.classify(drawing);
        const [{ score, label: best }] = ranked;
        all.push({ known: number < taught, right: best === String(number), named: label !== null, score });
      }
    }
    await library.dispose();
  }
  return all;
}

function summary(all) {
  const [known, novel] = [all.filter((it) => it.known), all.filter((it) => !it.known)];
  if (!args.novelty) return percent(known.map((it) => it.right));
  const wins = known.flatMap((a) => novel.map((b) => (Math.sign(a.score - b.score) + 1) / 2));
  const area = wins.reduce((sum, win) => sum + win) / wins.length;
  const [named, refused] = [known.map((it) => it.named), novel.map((it) => !it.named)].map(percent);
  return `AUROC ${area.toFixed(3)}, ${named} of known get a label, ${refused} of new get null`;
}

for (const method of args.method.split(",")) {
  for (const shots of args.shots.split(",").map(Number)) {
    for (const factLimit of args.facts.split(",").map(Number)) {
      const result = summary(
        await answers(shots, { method, factLimit, maxGeneralizations: Number(args.generalizations) }),
      );
      console.log(`${basename(positionals[0])}, ${method}, ${shots} examples, ${factLimit} facts: ${result}`);
    }
  }
}
