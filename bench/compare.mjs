// `node bench/compare.mjs FOLDER...` puts `compare` through every single slip in each network of FOLDER/cases.jsonl.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { createChalkwork } from "../pkg/dist/index.js";
import { audit } from "../tests/networks.mjs";

const folders = process.argv.slice(2);
if (folders.length === 0) {
  console.error("Give one or more folders that hold cases.jsonl.");
  process.exit(2);
}

const chalk = await createChalkwork();
for (const folder of folders) {
  const lines = readFileSync(join(folder, "cases.jsonl"), "utf8").trim().split("\n");
  const totals = { copies: 0, changes: 0, faults: 0 };
  for (const [seed, line] of lines.entries()) {
    const { id, domain, truth } = JSON.parse(line);
    const elements = truth.elements.map((element, index) => ({ id: `element${index}`, ...element }));
    const { copies, changes, faults } = await audit(chalk, { domain, network: { ...truth, elements } }, seed);
    for (const fault of faults) console.log(`${id}: ${fault}`);
    totals.copies += copies;
    totals.changes += changes;
    totals.faults += faults.length;
  }
  const { copies, changes, faults } = totals;
  console.log(`${folder}: ${lines.length} networks, ${copies} copies of which ${changes} differ, ${faults} misjudged`);
  if (faults > 0) process.exitCode = 1;
}
