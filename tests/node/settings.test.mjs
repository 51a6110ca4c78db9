// Settings by name, unknown settings, waveforms in circuits and exports, and what exports say was assumed.
import assert from "node:assert/strict";
import { test } from "node:test";

import { createChalkwork } from "chalkwork";

import { OSCILLATOR } from "../drawings.mjs";
import { LINKAGES, TRUSS } from "../exports/systems.mjs";
import { network } from "../networks.mjs";

const chalk = await createChalkwork();
const exportText = async (...args) => new TextDecoder().decode((await chalk.export(...args)).bytes);
/** The lines of writing in a picture. */
const exportWriting = async (diagram, settings) =>
  [...(await exportText(diagram, "svg", { settings })).matchAll(/<text.*<\/text>/g)].map(([line]) =>
    line.replace(/<.*?>/g, ""),
  );

/** `diagram` with `fields` added to the elements that they list by id. */
function withFields(diagram, fields) {
  const elements = diagram.network.elements.map((element) => ({ ...element, ...fields[element.id] }));
  return { ...diagram, network: { ...diagram.network, elements } };
}

const FORCED = network("vibration", "k1:g-m1=200 f1:m1=10");
const CIRCUIT = network("circuit", "v1:n1-n0=5 r1:n1-n2=100 r2:n2-n0=100");
const FOUR_BAR = Object.values(LINKAGES).find(
  ({ diagram }) =>
    diagram.network.elements.length === 3 && diagram.network.nodes.filter(({ kind }) => kind === "ground").length === 2,
).diagram;

test("an unknown option, setting or part is an error that names it", async () => {
  const sine = { shape: "sine", frequency: 3 };
  const running = await chalk.simulate(FORCED);
  for (const [name, call] of [
    ["value", () => chalk.simulate(FORCED, { value: { k1: 5 } })],
    ["value", async () => running.configure({ value: { k1: 5 } })],
    ["value", () => chalk.electricalTwin(FORCED, { value: { k1: 5 } })],
    ["value", () => chalk.export(FORCED, "python", { settings: { value: { k1: 5 } } })],
    ["phase", () => chalk.simulate(FORCED, { forces: { f1: { ...sine, phase: 1 } } })],
    ["amplitude", () => chalk.simulate(FORCED, { forces: { f1: { shape: "step", amplitude: 1 } } })],
    ["phase", () => chalk.simulate(FORCED, { bases: { m1: { amplitude: 1, waveform: sine, phase: 1 } } })],
    ["k9", () => chalk.simulate(FORCED, { values: { k9: 5 } })],
    ["k1", () => chalk.simulate(FORCED, { forces: { k1: sine } })],
    ["m1.y", () => chalk.simulate(FORCED, { initial: { "m1.y": 1 } })],
    ["frequency", () => chalk.simulateCircuit(CIRCUIT, { frequency: { v1: 50 } })],
    ["r1", () => chalk.simulateCircuit(CIRCUIT, { phases: { r1: 50 } })],
    ["clear", async () => (await chalk.simulateCircuit(CIRCUIT)).tracks({ clear: true })],
    ["sped", () => chalk.simulateLinkage(FOUR_BAR, { sped: 2 })],
    ["b9", () => chalk.simulateLinkage(FOUR_BAR, { lengths: { b9: 2 } })],
    ["p9", () => chalk.simulateLinkage(FOUR_BAR, { motor: "p9" })],
    ["alng", () => chalk.simulateLinkage(FOUR_BAR, { traces: [{ part: "b1", alng: 1 }] })],
    ["domian", () => chalk.recognize({ strokes: OSCILLATOR }, { domian: "circuit" })],
    ["domian", () => chalk.findDiagrams({ strokes: OSCILLATOR }, { domian: "circuit" })],
    ["anyway", () => chalk.teachDomain([], { anyway: true })],
    ["nmae", () => chalk.loadDomain("", { nmae: "x" })],
  ]) {
    await assert.rejects(
      call,
      (error) => error.code === "invalid-argument" && error.message.includes(`\`${name}\``),
      name,
    );
  }
});

test("a number that is out of range is reported as people write it", async () => {
  const message = "The value of k1 is -5. It must be 0, or from 10⁻⁹ to 10¹², in SI units.";
  await assert.rejects(chalk.simulate(FORCED, { values: { k1: -5 } }), { message });
  await assert.rejects(chalk.simulateCircuit(CIRCUIT, { values: { r1: -5 } }), { message: /is -5 Ω/ });
  await assert.rejects(chalk.simulateLinkage(FOUR_BAR, { lengths: { b1: -5 } }), { message: /is -5\. / });
  await assert.rejects(chalk.simulateLinkage(FOUR_BAR, { speed: NaN }), { message: /speed must be a finite number/ });
});

test("a printed or written name works as an id, unless it is ambiguous", async () => {
  const getValues = async (diagram, values) =>
    (await chalk.simulateCircuit(diagram, { values })).model.numbers.parameters.map(({ value }) => value);
  const named = withFields(CIRCUIT, { r2: { name: "load" } });
  for (const name of ["r2", "load", "RLOAD"]) assert.deepEqual(await getValues(named, { R1: 1, [name]: 2 }), [5, 1, 2]);
  await assert.rejects(getValues(named, { r1: 1, R1: 2 }), { message: /names r1 twice/ });
  const sharing = withFields(CIRCUIT, { r1: { name: "R" }, r2: { name: "R" } });
  await assert.rejects(getValues(sharing, { R: 1 }), { message: /ambiguous.*r1, r2/ });

  const { model } = await chalk.simulate(withFields(FORCED, { k1: { name: "λ" } }), {
    values: { lambda: 7, F1: 2 },
    initial: { x1: 0.3 },
  });
  assert.deepEqual(
    [model.parameters[1].value, model.excitations[0].amplitude, model.coordinates[0].initial],
    [7, 2, 0.3],
  );
  const { lengths } = (await chalk.simulateLinkage(FOUR_BAR, { lengths: { "g2-g1": 3 } })).model;
  assert.ok(Math.abs(lengths.find(({ id }) => id === "g1-g2").value - 3) < 1e-9);
});

test("a source follows its written phase, with an assumed frequency if none is written", async () => {
  const diagram = withFields(CIRCUIT, { v1: { phase: 30 } });
  const circuit = await chalk.simulateCircuit(diagram);
  const [{ value: hertz, assumed }] = circuit.model.numbers.frequencies;
  assert.deepEqual([hertz, assumed], [50, true]);
  circuit.advance(0.003);
  assert.ok(Math.abs(circuit.readings().voltages.n1 - 5 * Math.sin(0.3 * Math.PI + Math.PI / 6)) < 1e-6);
  assert.match(await exportText(diagram, "spice"), /SIN\(0 5 50 0 0 30\) ; frequency assumed/);
  assert.match(await exportText(diagram, "spice", { settings: { phases: { v1: -45 } } }), /SIN\(0 5 50 0 0 -45\)/);
  assert.match(await exportText(diagram, "spice", { settings: { frequencies: { v1: 0 } } }), /^V1 n1 0 DC 5 /m);
});

test("the twin follows written and typed waveforms", async () => {
  const base = { amplitude: 0.02, waveform: { shape: "sine", frequency: 5 } };
  for (const [diagram, settings] of [
    [withFields(FORCED, { f1: { frequency: 0.5, phase: 90 } }), {}],
    [withFields(FORCED, { f1: { phase: 0 } }), {}],
    [network("vibration", "k1:m2-m1 c1:m2-m1"), { bases: { m2: base }, phases: { m2: 60 } }],
  ]) {
    for (const { velocity, voltage } of (await chalk.electricalTwin(diagram, settings)).responses) {
      const peak = Math.max(...velocity.map(Math.abs));
      assert.ok(velocity.every((value, sample) => Math.abs(value - voltage[sample]) < 1e-3 * peak));
    }
  }
});

test("a CSV file lists its assumptions after its headings, and its other rows hold only numbers", async () => {
  const exportRows = async (diagram, settings) =>
    (await exportText(diagram, "csv", { settings, duration: 1, samples: 2 })).trim().split("\r\n");
  const [header, firstRow] = await exportRows(network("vibration", "k1:g-m1=200"));
  assert.deepEqual([header, firstRow], ["time (s),x1 (m),ASSUMED m1 = 5 kg,ASSUMED x1(0) = 0.1 m", "0,0.1"]);
  assert.equal((await exportRows(FORCED, { values: { m1: 2 } }))[0], "time (s),x1 (m)");
  assert.match(
    (await exportRows(network("circuit", "a1:n1-n0=5 r1:n1-n0")))[0],
    /\(A\),ASSUMED R1 = 100 ohm,ASSUMED f_\w+ = 50 Hz$/,
  );
  assert.match(
    (await exportRows(FOUR_BAR))[0],
    /,ASSUMED g1-p1 = [\d.]+ m,.*,ASSUMED omega_g1 = [\d.]+ rad\/s,ASSUMED motor at g1$/,
  );
});

test("a picture shows typed frequencies, speeds and loads, and marks what is assumed", async () => {
  const diagram = await chalk.recognize({ strokes: OSCILLATOR });
  const base = { amplitude: 0.02, waveform: { shape: "sine", frequency: 5 } };
  const writing = await exportWriting(diagram, { values: { m1: 2, c1: 3 }, bases: { m1: base }, phases: { m1: -30 } });
  assert.deepEqual(writing.slice(-4), ["Ax1 = 20 mm", "ωx1 = 5 rad/s", "φx1 = −30°", "Assumed:  k1 = 40 N/m"]);
  assert.ok((await exportWriting(FOUR_BAR, { speed: 3 })).includes("ωg1 = 3 rad/s"));
  const loaded = await exportWriting(TRUSS.diagram, { loads: { p1: { x: 0, y: 2000 } } });
  assert.ok(loaded.includes("Fp1 = 2 kN") && loaded.includes("θp1 = −90°"), loaded.join());
});

test("a file's name keeps its letters, unless it must be an identifier", async () => {
  const getName = async (format) => (await chalk.export(FORCED, format, { title: "übung 3/弹簧" })).name;
  const names = await Promise.all(["csv", "python", "modelica", "matlab"].map(getName));
  assert.deepEqual(names, ["Übung_3_弹簧.csv", "Übung_3_弹簧.py", "Ubung_3.mo", "Ubung_3.m"]);
});
