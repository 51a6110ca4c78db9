// node bench/shapes/speed.mjs DRAWINGS.ndjson...
// The time of a query against 8 and against 500 categories, which are taken from the files in turn.
import { createChalkwork } from "../../pkg/dist/index.js";

import { readCategories, teach } from "./sets.mjs";
import { cost, time } from "./timing.mjs";

const QUERIES = 160;
const all = process.argv.slice(2).flatMap((file) => readCategories(file).categories);
const chalk = await createChalkwork();

for (const method of ["combined", "structure"]) {
  for (const [count, shots] of [
    [8, 2],
    [8, 6],
    [500, 2],
  ]) {
    const categories = all.slice(0, count);
    let library;
    const teaching = Math.round(await cost(async () => (library = await teach(chalk, categories, shots, { method }))));
    const query = (number) => categories[number % categories.length].at(-1 - Math.floor(number / categories.length));
    const speed = await time(Array.from({ length: QUERIES }, (_, number) => () => library.classify(query(number))));
    console.log(`${method}, ${categories.length} categories of ${shots}: taught in ${teaching} ms, a query ${speed}`);
  }
}
