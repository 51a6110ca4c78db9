// Runs one job in a fresh wasm instance, and answers with the sizes that its memory had.
import { createChalkwork } from "../../pkg/dist/index.js";
import loadedWasm from "../../pkg/wasm/chalkwork.js";
import { CHARGING } from "../../tests/circuits.mjs";
import { byHand, classroom, notes, oscillator, page } from "../../tests/scenes.mjs";

const JOBS = {
  async *photo(chalk) {
    const photo = classroom({ width: 4000, height: 3000 });
    const flat = await chalk.rectify(photo, (await chalk.findBoard(photo)).corners);
    const [diagram] = await chalk.findDiagrams(flat);
    await chalk.liftInk(diagram, flat);
    yield;
  },
  async *thousand(chalk) {
    for (let count = 1; count <= 1000; count++) {
      const sketches = [
        () => page(count).image,
        () => ({ strokes: byHand(CHARGING, [count, 0], 1, count) }),
        () => ({ strokes: byHand(oscillator(2), [0, count], 1 + (count % 7) / 7, count) }),
        () => ({ strokes: notes(count >> 5).slice(0, 280 + (count % 32)) }),
      ];
      await chalk.recognize(sketches[count % sketches.length]());
      if (count % 100 === 0) yield;
    }
  },
};

async function measure(job) {
  const [chalk, sizes] = [await createChalkwork(), []];
  const { memory } = await loadedWasm();
  for (const steps = JOBS[job](chalk); !(await steps.next()).done;) sizes.push(memory.buffer.byteLength);
  return sizes;
}

onmessage = ({ data: job }) => measure(job).then(postMessage, (error) => postMessage({ error: String(error) }));
