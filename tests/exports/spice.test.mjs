import assert from "node:assert/strict";
import { test } from "node:test";

import { createChalkwork } from "chalkwork";

import { network } from "../networks.mjs";
import { ngspice, randomCircuit } from "../spice.mjs";

const chalk = await createChalkwork();
const CIRCUITS = 100;
const SAMPLES = 101;

const netlistOf = async (diagram, options) =>
  new TextDecoder().decode((await chalk.export(diagram, "spice", options)).bytes);
const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

/** Each net's voltage, and each current that ngspice keeps: its column, and how to find it in our results. */
function quantities({ network: { nodes, elements } }) {
  const letters = { "voltage-source": "v", "ac-source": "v", inductor: "l" };
  const branches = elements.filter(({ kind }) => kind in letters);
  return [
    nodes.filter(({ id }) => id !== "n0").map(({ id }) => [`v(${id})`, (results) => results.voltages[id]]),
    branches.map(({ id, kind }) => {
      const name = id.startsWith(letters[kind]) ? id : letters[kind] + id;
      return [`i(${name})`, (results) => results.currents[id]];
    }),
  ];
}

function interpolated(times, values, time) {
  const after = times.findIndex((each) => each >= time);
  if (after < 0) return values.at(-1);
  const share = (time - times[after - 1]) / (times[after] - times[after - 1]);
  return values[after - 1] + share * (values[after] - values[after - 1]);
}

/** The worst relative miss of each analysis. What is under a thousandth of its scale is judged as if it were that. */
function misses(diagram, circuit, duration, { operating, transient, ac }) {
  const ours = {
    operating: circuit.operatingPoint(),
    transient: circuit.timeResponse(duration, SAMPLES),
    ac: circuit.frequencyResponse(
      undefined,
      ac.frequency.map(([hertz]) => hertz),
    ),
  };
  const worst = { operating: 0, transient: 0, ac: 0 };
  const note = (analysis, miss, size) => (worst[analysis] = Math.max(worst[analysis], Math.abs(miss) / size));
  const resistors = diagram.network.elements.filter(({ kind }) => kind === "resistor");
  const leastAmperes = 1e-3 / largest([1e3, ...resistors.map(({ value }) => value)]);
  quantities(diagram).forEach((group, isCurrent) => {
    const least = isCurrent ? leastAmperes : 1e-3;
    for (const [column, read] of group) {
      const [steady] = operating[column];
      note("operating", read(ours.operating) - steady, Math.max(Math.abs(steady), least));
      // At time zero SPICE has not yet applied the sources.
      const theirs = ours.transient.times.slice(1).map((time) => interpolated(transient.time, transient[column], time));
      const gaps = theirs.map((value, sample) => read(ours.transient.values)[sample + 1] - value);
      note("transient", largest(gaps), Math.max(largest(theirs), least));
      const { magnitude, phase } = read(ours.ac.gains);
      ac[column].forEach(([real, imaginary], point) => {
        const [size, angle] = [magnitude[point], (phase[point] * Math.PI) / 180];
        const gap = Math.hypot(size * Math.cos(angle) - real, size * Math.sin(angle) - imaginary);
        note("ac", gap, Math.max(Math.hypot(real, imaginary), least));
      });
    }
  });
  return worst;
}

test("random circuits agree with ngspice: 0.1% at rest, 1% in time and in frequency", async (context) => {
  const limits = { operating: 0.001, transient: 0.01, ac: 0.01 };
  const worst = { operating: 0, transient: 0, ac: 0 };
  const failures = [];
  let [seed, withDiodes] = [0, 0];
  for (let compared = 0; compared < CIRCUITS; seed++) {
    const { diagram, settings } = randomCircuit(seed);
    let circuit;
    try {
      circuit = await chalk.simulateCircuit(diagram, settings);
      circuit.operatingPoint();
    } catch (error) {
      // A shorted or open source has no solution to compare. Any other refusal is a failure.
      assert.match(error.message, /shorted|different voltages|no way back|both force|no steady state/, `seed ${seed}`);
      continue;
    }
    const duration = 8 * circuit.model.playbackRate;
    const found = misses(diagram, circuit, duration, ngspice(await netlistOf(diagram, { settings, duration })));
    for (const [analysis, miss] of Object.entries(found)) {
      worst[analysis] = Math.max(worst[analysis], miss);
      if (!(miss <= limits[analysis])) failures.push(`seed ${seed}: ${analysis} misses by ${miss}`);
    }
    withDiodes += Number(diagram.network.elements.some(({ kind }) => kind === "diode"));
    compared++;
  }
  context.diagnostic(`${CIRCUITS} of ${seed} seeds, ${withDiodes} with diodes. Worst misses: ${JSON.stringify(worst)}`);
  assert.deepEqual(failures, []);
});

test("ngspice runs and prints a netlist with no ground, odd names and ideal loops and cuts", async () => {
  const diagram = network("circuit", "v1:n1-n2=6 v2:n1-n2=6 c1:n1-n3=1e-6 c2:n3-n2=2e-6 r1:n1-n4 l1:n4-n2 l2:n4-n2");
  Object.assign(diagram.network.elements[4], { name: "Load\n.end" });
  const netlist = await netlistOf(diagram, { title: ".include secrets\nR9 1 0 1" });
  assert.equal(netlist.match(/^\.(end|include)/gm).length, 1);
  assert.match(netlist, /value assumed/);
  const printed = ngspice(netlist, { raw: false });
  const dividerVoltage = Number(/^\tn3\s+(\S+)$/m.exec(printed)[1]);
  assert.ok(Math.abs(dividerVoltage - 2) < 1e-4, `${dividerVoltage} V`);
  assert.match(printed, /Transient Analysis/);
  assert.match(printed, /AC Analysis/);
});

test("ngspice follows a bridge rectifier on the mains, whose source floats between blocking diodes", async () => {
  const text = "a1:n1-n2=325 d1:n1-n3 d2:n2-n3 d3:n0-n1 d4:n0-n2 r1:n3-n0=1000 c1:n3-n0=1e-3";
  const [diagram, settings, duration] = [network("circuit", text), { frequencies: { a1: 50 } }, 0.08];
  const { transient } = ngspice(await netlistOf(diagram, { settings, duration }));
  const { times, values } = (await chalk.simulateCircuit(diagram, settings)).timeResponse(duration, SAMPLES);
  const gaps = times.map(
    (time, i) => i && values.voltages.n3[i] - interpolated(transient.time, transient["v(n3)"], time),
  );
  assert.ok(largest(gaps) < 0.001 * 325, `${largest(gaps)} V`);
});

test("ngspice agrees on a loop of voltage sources and a cut set of current sources that sum to zero", async () => {
  const load = "r1:n1-n4=21 r2:n2-n4=21 r3:n3-n4=21";
  for (const [text, letter] of [
    [`a1:n1-n2=170 a2:n2-n3=170 a3:n3-n1=170 ${load} r4:n4-n0=5 r5:n1-n0=50`, "a"],
    [`i1:n0-n1=2 i2:n0-n2=2 i3:n0-n3=2 ${load} r4:n1-n2=50`, "i"],
  ]) {
    const bySource = (values) => Object.fromEntries(values.map((value, index) => [letter + (index + 1), value]));
    const settings = { frequencies: bySource([50, 50, 50]), phases: bySource([0, -120, 120]) };
    const [diagram, duration] = [network("circuit", text), 0.04];
    const circuit = await chalk.simulateCircuit(diagram, settings);
    const errors = misses(diagram, circuit, duration, ngspice(await netlistOf(diagram, { settings, duration })));
    assert.ok(largest(Object.values(errors)) < 0.001, `${text}: ${JSON.stringify(errors)}`);
  }
});
