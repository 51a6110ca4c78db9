// A user's first program, which must run unchanged wherever the package is installed.
import { createChalkwork } from "chalkwork";

import { OSCILLATOR } from "./drawings.js";

const chalk = await createChalkwork();
const diagram = await chalk.recognize({ strokes: OSCILLATOR });
const simulation = await chalk.simulate(diagram, { values: { m1: 2, k1: 50 } });
const refusal = await chalk.readBoard("no board").catch((error) => error.code);
console.log(`result: ${simulation.model.modes[0].frequency.toFixed(3)} rad/s, ${refusal}`);
