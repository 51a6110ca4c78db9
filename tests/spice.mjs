// Runs netlists in ngspice, and makes random circuits to run.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { systemProgram } from "../scripts/tools.mjs";
import { chooser, network } from "./networks.mjs";

/** Runs a netlist as it is. With `raw`, returns each analysis as its columns by name, and otherwise what is printed. */
export function ngspice(netlist, { raw = true } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "chalkwork-spice-"));
  try {
    writeFileSync(join(folder, "circuit.cir"), netlist);
    const options = { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1e8, timeout: 60_000 };
    const args = ["-b", ...(raw ? ["-r", "out.raw"] : []), "circuit.cir"];
    const printed = execFileSync(systemProgram("ngspice"), args, options);
    return raw ? analyses(readFileSync(join(folder, "out.raw"))) : printed;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A raw file is, for each analysis, a header in text and then its rows as doubles. */
function analyses(file) {
  const found = {};
  for (let start = 0; start < file.length;) {
    const body = file.indexOf("Binary:\n", start) + "Binary:\n".length;
    const header = file.toString("latin1", start, body);
    const names = [...header.matchAll(/^\t\d+\t(\S+)/gm)].map((match) => match[1]);
    const [length, width] = [Number(/No. Points: *(\d+)/.exec(header)[1]), header.includes("Flags: complex") ? 2 : 1];
    const at = (row, column, part) => file.readDoubleLE(body + 8 * (width * (row * names.length + column) + part));
    const cell = (row, column) => (width === 1 ? at(row, column, 0) : [at(row, column, 0), at(row, column, 1)]);
    const columns = names.map((name, column) => [name, Array.from({ length }, (_, row) => cell(row, column))]);
    found[/Plotname: (\w+)/.exec(header)[1].toLowerCase()] = Object.fromEntries(columns);
    start = body + 8 * width * length * names.length;
  }
  return found;
}

/**
 * A ring through three to six nets with some chords. Its time constants lie within two decades of a time between
 * 10 ns and a minute, and its impedances around a value between 10 Ω and 10 kΩ.
 */
export function randomCircuit(seed) {
  const { random, pick } = chooser(seed);
  const between = (low, high) => Number((low * (high / low) ** random()).toPrecision(3));
  const [seconds, ohms] = [between(1e-8, 60), between(10, 1e4)];
  const sizes = { r: ohms, c: seconds / ohms, l: seconds * ohms, v: 5, a: 5, i: 5 / ohms, d: 1, s: 1 };
  const nets = Array.from({ length: pick([3, 4, 5, 6]) }, (_, index) => `n${index}`);
  const ring = nets.map((net, index) => [nets[(index + 1) % nets.length], net]);
  const chords = nets.slice(pick([0, 1, 2])).map((net) => [net, pick(nets.filter((other) => other !== net))]);
  const settings = { frequencies: {}, closed: {} };
  const words = [...ring, ...chords].map((ends, index) => {
    const letter = pick(index === 0 ? "vvai" : index < ring.length ? "rrrrccllddv" : "rrrrcclldsia");
    const id = letter + (index + 1);
    if (letter === "a") settings.frequencies[id] = between(0.05 / seconds, 0.5 / seconds);
    if (letter === "s") settings.closed[id] = random() < 0.5;
    return `${id}:${(random() < 0.5 ? ends : ends.toReversed()).join("-")}=${between(sizes[letter] / 3, 3 * sizes[letter])}`;
  });
  return { diagram: network("circuit", words.join(" ")), settings };
}
