import assert from "node:assert/strict";
import { test } from "node:test";

import { createChalkwork } from "chalkwork";

import { CRANK_ROCKER, drawLinkage, PEAUCELLIER } from "../linkages.mjs";

const chalk = await createChalkwork();

const pointsOf = (flat) => Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i], flat[2 * i + 1]]);

/** How far a curve strays from the line through its ends, as a part of that line's length. */
function crookedness(curve) {
  const points = pointsOf(curve);
  const [[ax, ay], [bx, by]] = [points[0], points.at(-1)];
  const areas = points.map(([x, y]) => Math.abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)));
  return Math.max(...areas) / ((bx - ax) ** 2 + (by - ay) ** 2);
}

test("a sketched Peaucellier draws a straight line once it is tidied, and not before", async () => {
  const linkage = await chalk.simulateLinkage(await chalk.recognize({ strokes: drawLinkage(PEAUCELLIER) }));
  assert.ok(crookedness(linkage.curves()[0]) > 1e-3);
  linkage.configure({ tidy: true });
  assert.ok(crookedness(linkage.curves()[0]) < 1e-6);
});

test("a whole turn of the crank moves the strokes away and brings them back", async () => {
  const strokes = drawLinkage(CRANK_ROCKER);
  const diagram = await chalk.recognize({ strokes });
  const linkage = await chalk.simulateLinkage(diagram, { speed: 2 * Math.PI });
  const motion = await chalk.animateStrokes(diagram, strokes);
  const drawn = motion.at(linkage.pose());
  const farthest = (seconds) => {
    linkage.advance(seconds);
    return Math.max(...motion.at(linkage.pose()).map((value, i) => Math.abs(value - drawn[i])));
  };
  assert.ok(farthest(0.5) > 100);
  assert.ok(farthest(0.5) < 1e-3);
});

test("bad arguments are refused, and the linkage goes on as it was", async () => {
  const linkage = await chalk.simulateLinkage(await chalk.recognize({ strokes: drawLinkage(CRANK_ROCKER) }));
  for (const misuse of [
    () => linkage.configure({ lengths: { b1: 0 } }),
    () => linkage.configure({ mover: "wind" }),
    () => linkage.advance(NaN),
    () => linkage.turnTo(Infinity),
    () => linkage.hold("b1", 0, 0),
    () => linkage.sweep(1e9),
  ]) {
    assert.throws(misuse, { code: "invalid-argument" });
  }
  assert.equal(linkage.model.fourBar.grashof, "crank-rocker");
  await assert.rejects(chalk.simulateLinkage(await chalk.recognize({ strokes: [] })), { code: "invalid-argument" });
});
