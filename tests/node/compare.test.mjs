import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { createChalkwork } from "chalkwork";

import { audit, disguise, isSame, network, randomNetwork } from "../networks.mjs";

const chalk = await createChalkwork();
const count = (length, make) => Array.from({ length }, (_, index) => make(index));
const said = async (domain, reference, attempt) => {
  const { differences } = await chalk.compare(network(domain, reference), network(domain, attempt));
  return differences.map(({ kind, message }) => `${kind}: ${message}`).join(" ");
};
const resistors = (pairs) => network("circuit", pairs.map(([a, b], index) => `r${index}:n${a}-n${b}`).join(" "));
/** The edges of rings of these sizes, on nodes from 1. */
const rings = (sizes) => {
  let next = 1;
  return sizes.flatMap((size) => {
    const first = (next += size) - size;
    return count(size, (index) => [first + index, first + ((index + 1) % size)]);
  });
};

test("every single slip in a random network is found, as one, and blamed on the right part", async () => {
  let changes = 0;
  for (let seed = 0; seed < 40; seed++) {
    const result = await audit(chalk, randomNetwork(seed), seed);
    assert.deepEqual(result.faults, [], `seed ${seed}`);
    changes += result.changes;
  }
  assert.ok(changes > 1000);
});

test("unrelated networks match exactly when trying every pairing says so", async () => {
  const all = count(60, randomNetwork);
  for (const reference of all.slice(0, 20)) {
    for (const attempt of all) {
      const { matches, differences } = await chalk.compare(reference, attempt);
      assert.equal(matches, isSame(reference, attempt));
      assert.equal(matches, differences.length === 0);
    }
  }
});

test("mistakes are told in the attempt's own names", async () => {
  const car = "k1:g-m1 k2:m1-m2 c1:g-m2";
  const divider = "v1:n1-n2 r1:n1-n3 r2:n3-n2";
  const cases = [
    ["vibration", car, "k1:g-m1 k2:m1-m2 c1:m1-m2", "rewired: The damper should join m₂ to the wall."],
    ["vibration", car, "k1:g-m2 k2:m1-m2", "missing: A damper is missing between the wall and m₁."],
    ["vibration", car, `${car} f1:m1`, "extra: The force is extra."],
    ["vibration", car, "k1:g-m1 k2:m1-m2 k3:g-m2", "wrong-kind: The spring k₃ should be a damper."],
    ["vibration", "k1:g-m1 k2:m1-m2", "k1:g-m1", "missing: A mass is missing, with a spring to the mass."],
    ["linkage", "b1:g1-p1 b2:p1-s1", "b1:g1-p1 b2:p1-p2", "wrong-kind: The pin p₂ should be a slider."],
    ["circuit", `${divider} d1:n3-n2`, `${divider} d1:n2-n3`, "reversed: The diode is the wrong way round."],
    ["circuit", divider, "v1:n1-n2 r1:n1-n2", "missing: A resistor is missing in series with R₁."],
    [
      "circuit",
      "v1:n1-n2 r1:n1-n2 c1:n1-n2 l1:n1-n2",
      "v1:n1-n2 r1:n1-n2 c1:n3-n2 l1:n3-n2",
      "parted: The junction of C₁ and L₁ should be joined to the junction of V₁ and R₁.",
    ],
  ];
  for (const [domain, reference, attempt, words] of cases) assert.equal(await said(domain, reference, attempt), words);
});

test("the ground counts if the reference has one", async () => {
  const lowPass = "a1:n1-n0 r1:n1-n2 c1:n2-n0";
  const [highPass, ungrounded] = ["a1:n1-n0 c1:n1-n2 r1:n2-n0", "a1:n1-n3 r1:n1-n2 c1:n2-n3"];
  const missingGround = "missing: A ground is missing at the junction of a₁ and C₁.";
  for (const [reference, attempt, expected] of [
    [lowPass, "a1:n0-n7 c1:n0-n5 r1:n5-n7", ""],
    [lowPass, highPass, "rewired: The ground should be at the junction of a₁ and C₁."],
    [lowPass, ungrounded, missingGround],
    [lowPass, `${ungrounded} l1:n1-n2`, `${missingGround} extra: The inductor is extra.`],
    [ungrounded, highPass, ""],
  ]) {
    assert.equal(await said("circuit", reference, attempt), expected);
  }
  const { pairs } = await chalk.compare(network("circuit", lowPass), network("circuit", lowPass));
  assert.deepEqual(pairs.map(([id]) => id).sort(), ["a1", "c1", "n0", "n1", "n2", "r1"]);
});

test("each single change of a grounded circuit, and each move of its ground, is one difference", async () => {
  const circuits = count(60, randomNetwork).filter(({ domain }) => domain === "circuit");
  assert.ok(circuits.length >= 10);
  for (const [seed, circuit] of circuits.entries()) {
    const groundAt = (id) => JSON.parse(JSON.stringify(circuit).replaceAll(`"${id}"`, '"n0"'));
    const [reference, ...moved] = circuit.network.nodes.map(({ id }) => groundAt(id));
    assert.deepEqual((await audit(chalk, reference, seed)).faults, [], `seed ${seed}`);
    for (const attempt of moved) {
      const { differences } = await chalk.compare(reference, disguise(attempt, seed));
      assert.equal(differences.length, isSame(reference, attempt) ? 0 : 1, `seed ${seed}`);
    }
  }
});

test("several mistakes are each named once, whatever the ids", async () => {
  const reference = network("vibration", "k1:g-m1 k2:m1-m2 k3:m2-m3 k4:m3-m4 c1:g-m1 c2:m3-m4 f1:m4");
  const attempt = network("vibration", "k1:g-m1 k2:m1-m2 k3:m2-m3 k4:m3-m4 c2:m3-m4 f1:m2");
  const { differences } = await chalk.compare(reference, disguise(attempt, 1));
  assert.deepEqual(
    differences.map(({ kind, parts }) => `${kind} ${parts.reference[0]}`),
    ["missing c1", "rewired f1"],
  );
});

test("walls are one, and frame bars, unused nets, values and missing ids make no difference", async () => {
  const { network: wall } = network("vibration", "k1:g-m1=5 k2:m1-g");
  const anonymous = { nodes: wall.nodes, elements: wall.elements.map(({ kind, nodes }) => ({ kind, nodes })) };
  const unused = network("circuit", "r1:n1-n2");
  unused.network.nodes.push({ id: "n9", kind: "net" });
  for (const [reference, attempt] of [
    [{ domain: "vibration", network: anonymous }, network("vibration", "k1:g1-m1=7 k2:m1-g2")],
    [network("linkage", "b1:g1-p1 b2:p1-g2"), network("linkage", "b1:g1-p1 b2:p1-g2 b3:g1-g2")],
    [network("circuit", "r1:n3-n1"), unused],
  ]) {
    assert.equal((await chalk.compare(reference, attempt)).matches, true);
  }
});

test("large networks that look alike everywhere are told apart", async () => {
  const hub = (edges) => [...edges, ...edges.map(([node]) => [0, node])];
  const complement = (edges) => {
    const isEdge = (a, b) => edges.some((edge) => edge.includes(a) && edge.includes(b));
    return edges.flatMap(([a]) => edges.filter(([b]) => a < b && !isEdge(a, b)).map(([b]) => [a, b]));
  };
  const triangles = (number) => count(number, () => 3);
  for (const [one, other] of [
    [rings([400]), rings([200, 200])],
    [hub(rings(triangles(60))), hub(rings([...triangles(58), 6]))],
    [complement(rings(triangles(10))), complement(rings([...triangles(8), 6]))],
  ]) {
    assert.equal((await chalk.compare(resistors(one), disguise(resistors(one), 1))).matches, true);
    assert.equal((await chalk.compare(resistors(one), disguise(resistors(other), 2))).matches, false);
  }
  const ring = rings([400]);
  const { differences } = await chalk.compare(resistors(ring), disguise(resistors(ring.with(7, [8, 100])), 3));
  assert.equal(differences.length, 1);
});

test("a malformed or huge network is refused by name", async () => {
  const good = network("vibration", "k1:g-m1");
  const dangling = { ...good, network: { ...good.network, nodes: [] } };
  await assert.rejects(chalk.compare(good, dangling), { code: "invalid-argument", message: /attempt, k1/ });
  await assert.rejects(chalk.compare(undefined, good), { code: "invalid-argument", message: /reference/ });
  await assert.rejects(chalk.compare(good, resistors(rings([1001]))), { code: "too-large" });
});

const names = async (diagram, options) => (await chalk.identify(diagram, options)).map(({ name }) => name);

test("every classic is known in disguise, unless its ground or its lengths name it", async () => {
  const classics = (await chalk.classics()).filter(({ grounded, grashof }) => !grounded && !grashof);
  assert.ok(classics.length > 40);
  for (const [seed, classic] of classics.entries()) {
    assert.ok((await names(disguise(classic, seed))).includes(classic.name), classic.name);
  }
});

test("a force or a kind of source does not hide a name, and the ground tells filters apart", async () => {
  assert.deepEqual(await names(network("vibration", "k1:g-m1 c1:g-m1 f1:m1")), ["Damped oscillator"]);
  assert.deepEqual(await names(network("circuit", "v1:n1-n0 r1:n1-n2 c1:n2-n0")), ["RC low-pass filter", "RC filter"]);
  assert.deepEqual(await names(network("circuit", "a1:n1-n0 c1:n1-n2 r1:n2-n0")), ["RC high-pass filter", "RC filter"]);
  assert.deepEqual(await names(network("circuit", "a1:n1-n3 c1:n1-n2 r1:n2-n3")), ["RC filter"]);
});

test("every classic that the first release stored is identified", async () => {
  const { classics } = JSON.parse(readFileSync(new URL("../fixtures/formats/classics-1.json", import.meta.url)));
  assert.deepEqual(classics.map(({ domain }) => domain).sort(), ["circuit", "linkage", "vibration"]);
  for (const [seed, classic] of classics.entries()) {
    // They have no `grounded`, so they apply wherever the ground is.
    const ungrounded = JSON.parse(JSON.stringify(classic).replaceAll('"n0"', '"n99"'));
    const [first] = await chalk.identify(disguise(ungrounded, seed), { classics });
    assert.deepEqual(first, { name: classic.name, about: classic.about, matches: true, differences: [] });
  }
});

test("a near miss says what is amiss, and a teacher's classic comes first", async () => {
  const bridge = network("circuit", "v1:n1-n0 r1:n1-n2 r2:n2-n0 r3:n1-n3 c1:n3-n0 r5:n2-n3");
  const [near] = await chalk.identify(bridge);
  assert.deepEqual([near.name, near.matches], ["Wheatstone bridge", false]);
  assert.equal(near.differences[0].message, "The capacitor should be a resistor.");
  const [loaded] = await chalk.identify(network("circuit", "v1:n1-n0 r1:n1-n2 r2:n2-n0 r3:n2-n3 v2:n3-n0"));
  assert.match(loaded.differences[0].message, /^The voltage source .* is extra/);
  assert.deepEqual(await names(bridge, { classics: [{ name: "Lab 4", ...bridge }] }), ["Lab 4"]);
  await assert.rejects(chalk.identify(bridge, { classics: [{ name: "Broken" }] }), { message: /Broken/ });
  await assert.rejects(chalk.identify(bridge, { classic: [] }), { code: "invalid-argument", message: /`classic`/ });
});
