import assert from "node:assert/strict";
import { test } from "node:test";

import { createChalkwork } from "chalkwork";

import { network, randomNetwork } from "../networks.mjs";

const chalk = await createChalkwork();
const peak = (values) => Math.max(...values.map(Math.abs));

/** Runs the twin here, and integrates its voltages to set them against the system's displacements. */
async function assertSameResponse(system, settings, what) {
  const twin = await chalk.electricalTwin(system, settings);
  const [mechanical, electrical] = [
    await chalk.simulate(system, settings),
    await chalk.simulateCircuit(twin.diagram, twin.settings),
  ];
  const [duration, samples] = [twin.times.at(-1) / 4, 1001];
  const { voltages } = electrical.timeResponse(duration, samples).values;
  const displacements = mechanical.timeResponse(duration, samples);
  const reach = Math.max(1e-6, ...displacements.map((curve) => peak([...curve])));
  const speed = Math.max(1e-4, ...twin.responses.map(({ velocity }) => peak(velocity)));
  twin.responses.forEach(({ net, velocity, voltage }, coordinate) => {
    const expected = displacements[coordinate];
    let flux = expected[0];
    for (let sample = 1; sample < samples; sample++) {
      flux += ((voltages[net][sample - 1] + voltages[net][sample]) / 2) * (duration / (samples - 1));
      assert.ok(Math.abs(flux - expected[sample]) < 1e-3 * reach, `${what}: ${net} at sample ${sample}`);
    }
    assert.ok(peak(velocity.map((value, sample) => value - voltage[sample])) < 1e-3 * speed, `${what}: ${net}`);
  });
  return twin;
}

test("each part has its twin, with the reciprocal or the same value", async () => {
  const system = network("vibration", "k1:g-m1=80 k2:g-m1=20 c1:g-m1=0.5 k3:m1-m2=40 f1:m2=3");
  const { pairs, diagram } = await assertSameResponse(system, { values: { m1: 2 } }, "chain");
  assert.deepEqual(pairs.join(" "), "g,n0 m1,n1 m2,n2 m1,c1 m2,c2 k1,l1 k2,l2 c1,r1 k3,l3 f1,i1");
  const values = Object.fromEntries(diagram.network.elements.map(({ id, value }) => [id, value]));
  assert.deepEqual(values, { c1: 2, c2: 1, l1: 1 / 80, l2: 1 / 20, r1: 2, l3: 1 / 40, i1: 3 });
  const schematic = await chalk.redraw(diagram);
  assert.equal(schematic.labels.length, 7);
});

test("sines, blows, moving bases and massless models all carry over", async () => {
  const sine = { shape: "sine", frequency: 5 };
  const mounted = "k1:m2-m1 c1:m2-m1";
  for (const [text, settings] of [
    ["k1:g-m1 c1:g-m1 f1:m1", { forces: { f1: sine } }],
    ["k1:g-m1 c1:g-m1 f1:m1", { forces: { f1: { shape: "impulse" } } }],
    [mounted, { bases: { m2: { amplitude: 0.02, waveform: sine } } }],
    [mounted, { bases: { m2: { amplitude: 0.02, waveform: { shape: "step" } } } }],
    ["k1:g-j1 c1:g-j1 f1:j1", {}],
    ["k1:g-j1 c1:j1-j2 f1:j2", {}],
  ]) {
    await assertSameResponse(network("vibration", text), settings, text);
  }
});

test("random systems have the same response as their twins, and every element is paired", async () => {
  let compared = 0;
  for (let seed = 0; compared < 15; seed++) {
    const system = randomNetwork(seed);
    const simulation = await chalk.simulate(system).catch(() => undefined);
    if (system.domain !== "vibration" || !simulation) continue;
    const { pairs, diagram } = await assertSameResponse(system, {}, `seed ${seed}`);
    for (const { id } of diagram.network.elements) assert.ok(pairs.flat().includes(id), `seed ${seed}: ${id}`);
    compared++;
  }
});

test("a mass that moves in two directions has no twin, and says why", async () => {
  const system = network("vibration", "k1:g-m1 k2:g-m1");
  const spring = (id, x, y) => {
    const axis = [
      { x, y },
      { x: 0, y: 0 },
    ];
    return { id, kind: "spring", box: [x, y, 0, 0], score: 1, outline: [], axis };
  };
  system.symbols = [spring("k1", -100, 0), spring("k2", 0, -100)];
  await assert.rejects(chalk.electricalTwin(system), { message: /m1 does not keep to one line/ });
});
