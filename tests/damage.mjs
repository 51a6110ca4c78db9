// Damages a sample of a format in a few places, and checks that its reader copes.
import assert from "node:assert/strict";

import { ChalkworkError } from "chalkwork";

import { chooser } from "./networks.mjs";

export const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 200);
const REFUSALS = ["invalid-sketch", "invalid-argument", "unreadable-file", "too-large"];

const PIECES = [
  ..."0123456789-+.,eE#'\"!*?<>/&;:= \n\0é弹",
  "1e999",
  "1e-320",
  "99999999999999999999",
  "&#x",
  "<![CDATA[",
];
const NUMBERS = [0, -1, 0.5, 1e-320, 1e-9, 1e9, -1e9, 2 ** 32, 1e300];
const OTHERS = [null, true, "", "g", '弹\n"<', [], {}, [[]]];

/** Inserts, replaces, drops and repeats short runs of characters. */
export function damagedText(text, { random, pick }) {
  for (let left = pick([1, 1, 2, 4]); left > 0; left--) {
    const [at, from] = [random(), random()].map((share) => Math.floor(share * (text.length + 1)));
    const inserted = pick([pick(PIECES), pick(PIECES), "", text.slice(from, from + pick([1, 4, 40]))]);
    text = text.slice(0, at) + inserted + text.slice(at + pick([0, 1, 1, 5]));
  }
  return text;
}

/** Each field and item within some JSON, as its holder, its key, and the keys that lead to it without the numbers. */
function placesIn(holder, path = "") {
  return Object.entries(typeof holder === "object" ? (holder ?? {}) : {}).flatMap(([key, value]) => {
    const own = Array.isArray(holder) ? `${path}[]` : `${path}.${key}`;
    return [{ holder, key, path: own }, ...placesIn(value, own)];
  });
}

/** Keeps it JSON, but changes, drops or repeats values. A field with a thousand points is hit as often as any other. */
export function damagedJson(text, { pick }) {
  const root = JSON.parse(text);
  const places = placesIn(root);
  const paths = [...new Set(places.map(({ path }) => path))];
  for (let left = pick([1, 1, 2, 3]); left > 0; left--) {
    const path = pick(paths);
    const alike = places.filter((place) => place.path === path);
    const [{ holder, key }, other] = [pick(alike), pick(alike)];
    const sibling = structuredClone(other.holder[other.key]);
    const value = pick([
      typeof holder[key] === "number" ? pick(NUMBERS) : sibling,
      sibling,
      pick(NUMBERS),
      pick(OTHERS),
      undefined,
    ]);
    if (value === undefined && Array.isArray(holder)) holder.splice(key, 1);
    else holder[key] = value;
  }
  return JSON.stringify(root);
}

/** Gives `read` damaged copies of a sample. Some must be read and some refused, or the damage is too light or heavy. */
export async function fuzz(sample, damage, read, rounds = ROUNDS) {
  await read(sample);
  let refused = 0;
  for (let seed = 0; seed < rounds; seed++) {
    const input = damage(sample, chooser(seed));
    try {
      // JSON cannot hold NaN, so it shows in whatever is written from the input.
      assert.doesNotMatch(String(await read(input)), /\bNaN\b|\binf\b|Infinity/);
    } catch (error) {
      const isRefusal = error instanceof ChalkworkError && REFUSALS.includes(error.code);
      if (!isRefusal) assert.fail(`seed ${seed}: ${error.message.slice(0, 300)}\n${input}`);
      refused++;
    }
  }
  assert.ok(refused > 0 && refused < rounds, `${refused} of ${rounds} were refused`);
}
