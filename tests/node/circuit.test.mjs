import assert from "node:assert/strict";
import { test } from "node:test";

import { createChalkwork } from "chalkwork";

import { chooser, network } from "../networks.mjs";
import { randomCircuit } from "../spice.mjs";

const chalk = await createChalkwork();
const start = (text, settings) => chalk.simulateCircuit(network("circuit", text), settings);
const near = (found, expected, share = 1e-5, scale = Math.abs(expected)) =>
  assert.ok(Math.abs(found - expected) <= share * scale, `${found} is not ${expected}`);

test("a divider needs no ground, and is measured from its battery's minus side", async () => {
  const circuit = await start("r1:n2-n3=1000 r2:n3-n1=2000 v1:n2-n1=9");
  const { voltages, currents } = circuit.operatingPoint();
  assert.equal(circuit.model.reference, "n1");
  near(voltages.n3, 6, 1e-12);
  near(voltages.r1, 3, 1e-12);
  near(currents.v1, -0.003, 1e-12);
});

test("a series RLC rings and resonates as its closed forms say", async () => {
  const [r, l, c] = [20, 0.1, 1e-5];
  const circuit = await start(`v1:n1-n0=1 r1:n1-n2=${r} l1:n2-n3=${l} c1:n3-n0=${c}`);
  const [decay, natural] = [r / (2 * l), (l * c) ** -0.5];
  const damped = Math.sqrt(natural ** 2 - decay ** 2);
  const { times, values } = circuit.timeResponse(0.05, 11);
  times.forEach((t, i) => {
    const expected = 1 - Math.exp(-decay * t) * (Math.cos(damped * t) + (decay / damped) * Math.sin(damped * t));
    near(values.voltages.c1[i], expected, 1e-4, 1);
  });
  const [{ frequency, quality }] = circuit.model.modes;
  near(frequency, natural / (2 * Math.PI));
  near(quality, 5);
  const { magnitude, phase } = circuit.frequencyResponse("v1", [frequency]).gains.voltages.c1;
  near(magnitude[0], 5);
  near(phase[0], -90);
});

test("a nanosecond and a minute in one circuit are both right", async () => {
  const text = "v1:n1-n0=1 r1:n1-n2=1 c1:n2-n0=1e-9 r2:n1-n3=6e6 c2:n3-n0=1e-5";
  const circuit = await start(text);
  assert.equal(circuit.model.playbackRate, 50);
  circuit.advance(1e-9);
  near(circuit.readings().voltages.r1, Math.exp(-1));
  circuit.advance(60);
  near(circuit.readings().voltages.r2, Math.exp(-1));
  near(circuit.readings().voltages.c1, 1, 1e-9);
});

test("a tank with no source starts charged, and keeps its energy for a thousand cycles", async () => {
  const circuit = await start("l1:n1-n2=1e-3 c1:n1-n2=1e-9");
  assert.deepEqual(
    circuit.model.numbers.initial.map(({ value, assumed }) => [value, assumed]),
    [
      [0, false],
      [5, true],
    ],
  );
  circuit.advance(1000 * 2 * Math.PI * 1e-6);
  const { voltages, currents } = circuit.readings();
  near(1e-9 * voltages.c1 ** 2 + 1e-3 * currents.l1 ** 2, 25e-9, 1e-3);
});

test("a lossless tank keeps its phase for millions of cycles, however it is sampled", async () => {
  const [l, c] = [1e-3, 1e-6];
  const omega = (l * c) ** -0.5;
  const circuit = await start(`l1:n1-n0=${l} c1:n1-n0=${c}`, { initial: { c1: 1 } });
  for (const [duration, sampleCount] of [
    [1, 2],
    [1, 1001],
    [0.1, 20_001],
    [1900, 7],
  ]) {
    const { times, values } = circuit.timeResponse(duration, sampleCount);
    times.forEach((t, i) => {
      near(values.voltages.c1[i], Math.cos(omega * t), 1e-4, 1);
      near(values.currents.l1[i] * omega * l, Math.sin(omega * t), 1e-4, 1);
    });
  }
  for (let frame = 0; frame < 5000; frame++) circuit.advance(1e-5 * (1 + (frame % 7)));
  near(circuit.readings().voltages.c1, Math.cos(omega * circuit.time), 1e-5, 1);
  assert.throws(() => circuit.timeResponse(1e6, 2), { code: "too-large", message: /too fast/ });
});

test("ringing with a battery, a detuned sine, a loop of capacitors or slight damping follows its closed form", async () => {
  const omega = 1e-9 ** -0.5;
  const [drive, decay] = [2 * Math.PI * 4000, 0.5];
  const damped = Math.sqrt(omega ** 2 - decay ** 2);
  const series = "l1:n1-n2=1e-3 c1:n2-n0=1e-6";
  for (const [text, getExpected] of [
    [`v1:n1-n0=1 ${series}`, (t) => 1 - Math.cos(omega * t)],
    ["v1:n1-n0=1 l1:n1-n3=4e-4 l2:n3-n2=6e-4 c1:n2-n0=3e-7 c2:n2-n0=7e-7", (t) => 1 - Math.cos(omega * t)],
    [
      `a1:n1-n0=1 ${series}`,
      (t) => (Math.sin(drive * t) - (drive / omega) * Math.sin(omega * t)) / (1 - (drive / omega) ** 2),
    ],
    [
      `v1:n3-n0=1 r1:n3-n1=1e-3 ${series}`,
      (t) => 1 - Math.exp(-decay * t) * (Math.cos(damped * t) + (decay / damped) * Math.sin(damped * t)),
    ],
  ]) {
    const circuit = await start(text, text.startsWith("a1") ? { frequencies: { a1: 4000 } } : {});
    const { times, values } = circuit.timeResponse(100, 98);
    times.forEach((t, i) => near(values.voltages.c1[i], getExpected(t), 1e-4, 1));
  }
});

test("ringing that has decayed does not limit the duration", async () => {
  const circuit = await start("v1:n1-n0=1 r1:n1-n2=0.1 l1:n2-n3=1e-7 c1:n3-n0=1e-11 r2:n1-n4=1e6 c2:n4-n0=1e-5");
  circuit.advance(10);
  near(circuit.readings().voltages.c1, 1);
  near(circuit.readings().voltages.r2, Math.exp(-1));
});

test("ringing beside a diode is accurate for a thousand cycles, and refused where it would not be", async () => {
  const circuit = await start("l1:n1-n0=1e-3 c1:n1-n0=1e-6 v1:n2-n0=5 r1:n2-n3=1000 d1:n3-n0", { initial: { c1: 1 } });
  const { times, values } = circuit.timeResponse(0.2, 14);
  times.forEach((t, i) => near(values.voltages.c1[i], Math.cos(t * 1e-9 ** -0.5), 2e-3, 1));
  assert.throws(() => circuit.timeResponse(1e5, 2), { code: "too-large", message: /too fast/ });
});

test("a balanced delta of voltage sources runs, and an unbalanced one is refused", async () => {
  const delta = "a1:n1-n2=170 a2:n2-n3=170 a3:n3-n1=170 r1:n1-n0=21 r2:n2-n0=21 r3:n3-n0=21";
  const settings = { frequencies: { a1: 50, a2: 50, a3: 50 }, phases: { a2: -120, a3: 120 } };
  const circuit = await start(delta, settings);
  const peak = 170 / (21 * Math.sqrt(3));
  const { times, values } = circuit.timeResponse(0.02, 9);
  times.forEach((t, i) => {
    near(values.currents.r1[i], peak * Math.sin(100 * Math.PI * t - Math.PI / 6), 1e-6, peak);
    near(values.currents.a1[i], (-peak / Math.sqrt(3)) * Math.sin(100 * Math.PI * t), 1e-6, peak);
  });
  for (const input of ["a1", "a3"]) {
    const { r1, r2, r3 } = circuit.frequencyResponse(input, [50]).gains.currents;
    for (const { magnitude } of [r1, r2, r3]) near(170 * magnitude[0], peak);
  }
  for (const change of [{ phases: { a2: -120, a3: 119 } }, { frequencies: { a1: 50, a2: 50, a3: 60 } }]) {
    await assert.rejects(start(delta, { ...settings, ...change }), { message: /force different voltages/ });
  }
});

test("a cut set of current sources runs if they sum to zero, and they share its voltage", async () => {
  const star = "i1:n0-n1=2 i2:n0-n2=2 i3:n0-n3=2 r1:n1-n4=10 r2:n2-n4=10 r3:n3-n4=10";
  const settings = { frequencies: { i1: 50, i2: 50, i3: 50 }, phases: { i2: -120, i3: 120 } };
  const { times, values } = (await start(star, settings)).timeResponse(0.02, 9);
  times.forEach((t, i) => near(values.voltages.n1[i], 20 * Math.sin(100 * Math.PI * t), 1e-6, 20));
  await assert.rejects(start(star, { ...settings, phases: {} }), { message: /both force the current/ });

  const series = await start("i1:n0-n1=2 i2:n1-n2=2 r1:n2-n0=5");
  for (const { voltages } of [series.readings(), series.operatingPoint()]) {
    near(voltages.n2, 10);
    near(voltages.n1, 5);
  }
});

test("capacitors in series share a voltage, and inductors in parallel a current, at rest and in time", async () => {
  const circuit = await start("v1:n1-n0=9 c1:n1-n2=1e-6 c2:n2-n0=2e-6 r1:n1-n3=3 l1:n3-n0=1 l2:n3-n0=2");
  near(circuit.readings().voltages.c2, 3);
  circuit.advance(10);
  for (const { voltages, currents } of [circuit.readings(), circuit.operatingPoint()]) {
    near(voltages.c2, 3);
    near(currents.l1, 2);
    near(currents.l2, 1);
  }
});

test("a capacitor straight across a sine, and inductors in series, follow derivatives", async () => {
  const across = await start("a1:n1-n0=2 c1:n1-n0=1e-6", { frequencies: { a1: 50 } });
  const { times, values } = across.timeResponse(0.04, 9);
  const peak = 2e-6 * 100 * Math.PI;
  times.forEach((t, i) => near(values.currents.c1[i], peak * Math.cos(100 * Math.PI * t), 2e-3, peak));
  const series = await start("v1:n1-n0=4 l1:n1-n2=1 l2:n2-n0=3");
  series.advance(2);
  near(series.readings().voltages.l2, 3);
  near(series.readings().currents.l1, 2);
  assert.throws(() => series.operatingPoint(), { message: /no steady state.*V₁/ });
  const pump = await start("i1:n0-n1 c1:n1-n0 d1:n0-n1");
  assert.throws(() => pump.operatingPoint(), { message: /no steady state: I₁ charges a capacitor/ });
});

test("a switch shares charge, stops an inductor, or hands its current to a diode", async () => {
  const shared = await start("c1:n1-n0=1e-6 s1:n1-n2 c2:n2-n0=3e-6", { initial: { c1: 8 } });
  shared.advance(1);
  shared.configure({ closed: { s1: true } });
  near(shared.readings().voltages.c2, 2);

  const coil = "v1:n1-n0=10 s1:n1-n2 l1:n2-n3=1 r1:n3-n0=10";
  for (const [text, amperes] of [
    [coil, 0],
    [`${coil} d1:n0-n2`, 1],
  ]) {
    const circuit = await start(text, { closed: { s1: true } });
    circuit.advance(3);
    circuit.configure({});
    near(circuit.readings().currents.l1, amperes, 1e-5, 1);
    circuit.advance(1);
    near(circuit.readings().currents.l1, 0, 1e-6, 1);
  }
});

test("a bridge rectifier with a floating source charges its capacitor to the peak less two drops", async () => {
  const text = "a1:n1-n2=10 d1:n1-n3 d2:n2-n3 d3:n0-n1 d4:n0-n2 r1:n3-n0=1000 c1:n3-n0=1e-3";
  const { values } = (await start(text, { frequencies: { a1: 50 } })).timeResponse(0.2, 201);
  for (const volts of values.voltages.c1.slice(100)) near(volts, 8.4, 0.02);
});

test("equal batteries in parallel share their load", async () => {
  const { currents } = (await start("v1:n1-n0=2 v2:n1-n0=2 r1:n1-n0=1")).readings();
  assert.deepEqual([currents.v1, currents.v2], [-1, -1]);
});

test("what cannot run is refused with the part at fault", async () => {
  for (const [text, message, settings] of [
    ["v1:n1-n1 r1:n1-n2", /A wire shorts V₁/],
    ["v1:n1-n0 r1:n1-n0 s1:n1-n0", /V₁ is shorted through S₁/, { closed: { s1: true } }],
    ["v1:n1-n0=1 v2:n1-n0=2", /V₂ and V₁ force different voltages/],
    ["i1:n0-n1 r1:n1-n2", /I₁ has no way back/],
    ["i1:n0-n1 r1:n1-n2 s1:n2-n0", /I₁ has no way back to it while S₁ is open/],
    ["i1:n0-n1 d1:n0-n1", /I₁ has no way back to it, since D₁ blocks it/],
    ["r1:n1-n2 r2:n1-n2", /Nothing drives/],
    ["v1:n1-n0 r1:n1-n0=-5", /value of R₁/],
    ["a1:n1-n0 r1:n1-n0", /frequency/, { frequencies: { a1: -50 } }],
  ]) {
    await assert.rejects(start(text, settings), { code: "invalid-argument", message });
  }
  const circuit = await start("v1:n1-n0=1 r1:n1-n0=1 s1:n1-n0");
  assert.throws(() => circuit.configure({ closed: { s1: true } }), { message: /shorted/ });
  assert.deepEqual(circuit.model.closed, { s1: false });
  assert.throws(() => circuit.advance(-1), { code: "invalid-argument" });
  assert.throws(() => circuit.timeResponse(1, 1e9), { code: "too-large" });
});

test("assumed values suit the written ones, and say that they are assumed", async () => {
  const { numbers, playbackRate } = (await start("a1:n1-n0 r1:n1-n2=1000 c1:n2-n0=1e-9")).model;
  const summary = [...numbers.parameters, ...numbers.frequencies].map(({ value, assumed }) => [value, assumed]);
  assert.deepEqual(summary.flat(), [5, true, 1000, false, 1e-9, false, 2e5, true]);
  assert.equal(playbackRate, 2e-6);
});

test("whatever the values, power balances and nothing crashes", async () => {
  let ran = 0;
  for (let seed = 0; seed < 150; seed++) {
    const { diagram, settings } = randomCircuit(1000 + seed);
    const { random } = chooser(seed);
    const passive = diagram.network.elements.filter(({ kind }) => !kind.endsWith("source"));
    for (const element of passive) element.value *= 10 ** (6 * random() - 3);
    const circuit = await chalk.simulateCircuit(diagram, settings).catch((error) => {
      assert.equal(error.code, "invalid-argument", `seed ${seed}: ${error.message}`);
    });
    if (!circuit) continue;
    assert.doesNotThrow(() => circuit.advance(2 * circuit.model.playbackRate), `seed ${seed}`);
    const { voltages, currents } = circuit.readings();
    const powers = Object.keys(currents).map((id) => voltages[id] * currents[id]);
    const balance = powers.reduce((sum, power) => sum + power);
    near(balance, 0, 1e-6, Math.max(1e-6, ...powers));
    ran++;
  }
  assert.ok(ran > 100);
});

test("current splits along the drawn wires, and passes between ground symbols", async () => {
  const diagram = network("circuit", "v1:n1-n0=6 r1:n1-n0=2 r2:n1-n0=3");
  const at = (x, y) => ({ x, y });
  const symbol = (id, kind, more) => ({ id, kind, box: [0, 0, 1, 1], score: 1, outline: [], ...more });
  diagram.symbols = [
    ...diagram.network.elements.map(({ id, kind }, x) => symbol(id, kind, { axis: [at(x, 0), at(x, 1)] })),
    ...[0, 1].map((x) => symbol(`g${x}`, "ground", { pin: at(x, 1) })),
  ];
  diagram.wires = [
    { net: "n1", path: [at(0, 0), at(1, 0)] },
    { net: "n1", path: [at(2, 0), at(1, 0)] },
    { net: "n0", path: [at(2, 1), at(1, 1)] },
  ];
  const circuit = await chalk.simulateCircuit(diagram);
  assert.deepEqual(
    circuit.tracks().map(({ part }) => part),
    ["n1", "n1", "n0", "v1", "r1", "r2"],
  );
  [5, -2, 2, -5, 3, 2].forEach((amperes, track) => near(circuit.flow()[track], amperes));
});
