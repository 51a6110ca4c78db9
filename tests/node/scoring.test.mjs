import assert from "node:assert/strict";
import { test } from "node:test";

import { formatReport, scoreCase } from "../../scripts/scoring.mjs";
import { network } from "../networks.mjs";

const labelled = { domain: "vibration", truth: network("vibration", "k1:g1-m1 c1:g2-m1").network };
const recognized = (text, ...problems) => ({ ...network("vibration", text), problems });

test("a case is right only if its whole network is, with all walls as one node", () => {
  assert.equal(scoreCase(labelled, recognized("c7:m2-g k1:g-m2")), "right");
  assert.equal(scoreCase(labelled, recognized("c7:m2-g k1:g-m2", { code: "doubtful" })), "right, flagged");
  assert.equal(scoreCase(labelled, recognized("k1:g-m1", { code: "doubtful" })), "wrong, flagged");
  assert.equal(scoreCase(labelled, recognized("k1:g-m1", { code: "doubtful-value" })), "silently wrong");
});

test("a case with no network is right only if it is blocked from running", () => {
  assert.equal(scoreCase({}, recognized("k1:g-m1", { code: "out-of-scope", blocking: true })), "right");
  assert.equal(scoreCase({}, recognized("k1:g-m1")), "silently wrong");
});

test("a report against a saved run lists only the cases that changed", () => {
  const cases = ["a", "b"].map((id) => ({ id, writer: "w", domain: "circuit" }));
  const report = formatReport(cases, { a: "right", b: "silently wrong" }, { a: "wrong, flagged", b: "silently wrong" });
  const lines = report.split("\n");
  assert.deepEqual(
    [lines[0], lines[1], lines.at(-1)],
    [
      "a: wrong, flagged -> right",
      "writer w: 1 of 2 right (50%); 1 silently wrong; 0 right but flagged",
      "all: 1 of 2 right (50%); 1 silently wrong; 0 right but flagged",
    ],
  );
});
