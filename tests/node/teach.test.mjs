import assert from "node:assert/strict";
import { test } from "node:test";

import { createChalkwork } from "chalkwork";

import { damagedJson, fuzz } from "../damage.mjs";
import { rasterize, WRITING } from "../drawings.mjs";
import { chain, LESSON, UNSEEN, UNSEEN_KINDS } from "../fixtures/lessons.mjs";

const chalk = await createChalkwork();
const progress = [];
const domain = await chalk.teachDomain(LESSON, { name: "plans", onProgress: (done) => progress.push(done) });

const kinds = ({ symbols }) => symbols.map(({ kind }) => kind);
const links = ({ network }) => network.elements.map(({ kind, nodes }) => `${kind} ${nodes.join(" ")}`);
const ARROWS = ["arrow s1 s2", "arrow s2 s3", "arrow s3 s4"];
const mapped = ({ strokes }, map) => ({ strokes: strokes.map((stroke) => stroke.map(map)) });

test("another writer's symbols are named, boxed and joined", async () => {
  const diagram = await chalk.recognize(UNSEEN.sketch, { domain });
  assert.deepEqual([diagram.domain, kinds(diagram), links(diagram)], ["plans", UNSEEN_KINDS, ARROWS]);
  diagram.symbols.forEach(({ box }, index) =>
    box.forEach((edge, side) => assert.ok(Math.abs(edge - UNSEEN.symbols[index].box[side]) < 6, `${box}`)),
  );
  assert.match(await chalk.exportGraph(diagram, "mermaid"), /^flowchart LR\n {2}s1\["stop"\]\n[^]* s3 --> s4\n$/);
  assert.match(await chalk.exportGraph(diagram, "graphviz"), /^digraph "plans" {[^]* s1 -> s2;/);
});

test("a file with seeded damage is read or refused", () => {
  // Cancelling stops once the file is read, before a lesson whose weights are damaged is taught again.
  const read = (file) =>
    chalk
      .loadDomain(file, { signal: AbortSignal.abort() })
      .catch((error) => error.code === "cancelled" || Promise.reject(error));
  return fuzz(domain.save(), damagedJson, read, 60);
});

test("arrows lead the way that they point, in any unit", async () => {
  const mirrored = mapped(UNSEEN.sketch, ({ x, y }) => ({ x: 5 - x / 1000, y: y / 1000 }));
  const diagram = await chalk.recognize(mirrored, { domain });
  assert.deepEqual(kinds(diagram), UNSEEN_KINDS.toReversed());
  assert.deepEqual(links(diagram), ["arrow s2 s1", "arrow s3 s2", "arrow s4 s3"]);
});

test("a picture reads as its strokes do, and a region leaves out the rest", async () => {
  const picture = rasterize(UNSEEN.sketch.strokes, 900, 600);
  const diagram = await chalk.recognize(picture, { domain });
  assert.deepEqual([kinds(diagram), links(diagram)], [UNSEEN_KINDS, ARROWS]);
  const region = [100, 200, UNSEEN.symbols[1].box[2] + 30, 400];
  assert.deepEqual(kinds(await chalk.recognize(picture, { domain, region })), UNSEEN_KINDS.slice(0, 2));
});

test("writing and blank pages hold no symbols, and say so", async () => {
  for (const strokes of [WRITING, []]) {
    const { symbols, problems } = await chalk.recognize({ strokes }, { domain });
    assert.deepEqual([symbols, problems.map(({ code }) => code)], [[], ["empty"]]);
  }
});

test("boxes are proposed before any lesson, and given ones are joined", async () => {
  assert.equal((await chalk.proposeBoxes(UNSEEN.sketch)).length, 4);
  assert.deepEqual(links(await chalk.connectSymbols(UNSEEN.sketch, UNSEEN.symbols)), ARROWS);
});

test("progress rises to one, and teaching can be cancelled", async () => {
  assert.ok(progress.length > 20 && progress.every((done, index) => done > (progress[index - 1] ?? 0)));
  assert.equal(progress.at(-1), 1);
  const stop = new AbortController();
  setTimeout(() => stop.abort());
  await assert.rejects(chalk.teachDomain(LESSON, { signal: stop.signal }), { code: "cancelled" });
});

test("the file holds the lesson, and opens as the same domain without teaching", async () => {
  const steps = [];
  const file = Buffer.from(`\uFEFF${domain.save().replaceAll("\n", "\r\n")}`, "utf16le");
  const opened = await chalk.loadDomain(file, { onProgress: (done) => steps.push(done) });
  assert.deepEqual([steps, opened.name, opened.kinds], [[1], "plans", ["choice", "step", "stop"]]);
  assert.deepEqual(await opened.recognize(UNSEEN.sketch), await domain.recognize(UNSEEN.sketch));
  assert.deepEqual(kinds((await opened.lesson())[1]), kinds(LESSON[1]));
  await opened.dispose();
  await assert.rejects(chalk.recognize(UNSEEN.sketch, { domain: opened }), { code: "closed" });
});

test("a file that is torn, foreign or too new is refused as that", async () => {
  const file = domain.save();
  const refusals = [
    [file.slice(0, -40), /damaged/],
    ['{"format": "chalkwork-board"}', /not a taught/],
    [file.replace('"version":1', '"version":2'), /newer/],
  ];
  for (const [text, message] of refusals) {
    await assert.rejects(chalk.loadDomain(text), { code: "unreadable-file", message });
  }
});

test("a lesson that cannot teach says why", async () => {
  const [{ sketch, symbols }] = LESSON;
  const refusals = [
    [[], /no examples/],
    [[chain(["step", "step", "stop"])], /"stop" has only one example/],
    [[{ sketch, symbols: [...symbols, { kind: "step", box: [0, 0, 50, 50] }] }], /box 5 of sketch 1 .* is empty/],
    [[{ sketch, symbols: [{ kind: "step", box: [50, 50, 0, 0] }] }], /left, top, right, bottom/],
    [[{ sketch, symbols: [{ ...symbols[0], kind: " " }] }], /has no name/],
    [[LESSON[0], { sketch: rasterize([], 300, 200), symbols }], /sketch 2 has no ink/],
    [Array(41).fill(LESSON[0]), /the limit is 40/],
    [{ sketch, symbols }, /a lesson is a list/],
  ];
  for (const [lesson, message] of refusals) await assert.rejects(chalk.teachDomain(lesson), { message });
});
