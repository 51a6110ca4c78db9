import * as wasm from "../wasm/chalkwork.js";
import type { Diagram, PartValues, Point } from "../wasm/chalkwork.js";
import { checkOptions, text } from "./arguments.js";

export type { CircuitValues, GlobalLinkageValues, LinkageValues } from "../wasm/chalkwork.js";
export type { Baseline, PartValues, VibrationValues } from "../wasm/chalkwork.js";

/** One edit of a board's strokes. */
export interface InkChange {
  before: readonly (readonly Point[])[];
  after: readonly (readonly Point[])[];
  /** The diagrams that were read in `before`, if they are known. */
  diagrams?: readonly Diagram[];
  hasPhoto?: boolean;
}

type Values = readonly PartValues[];

// These are quick, and run in the caller's thread so that a slider never waits behind recognition.
export function storedValues() {
  return {
    /** The settings of a diagram's simulation that a board's `values` stand for. */
    convertValues: (diagram: Diagram, values: Values): object => wasm.convertValues(diagram, values),
    /** By id, the fields that are in effect for each part, the most recently set last. */
    resolveValues: (diagram: Diagram, values: Values): Map<string, Record<string, unknown>> =>
      new Map(wasm.resolveValues(diagram, values)),
    /** `values` with `fields` as all that is set for the part `id`: the same list if that changes nothing. */
    setValues: (diagram: Diagram, values: Values, id: string, fields: object): Values =>
      wasm.setValues(diagram, values, text(id, "id"), fields) ?? values,
    /** The entries that parts of `from` own, anchored on the parts of `to` that `pairs` of ids map them to. */
    moveValues: (values: Values, from: Diagram, to: Diagram, pairs: readonly (readonly [string, string])[]): Values =>
      wasm.moveValues(values, from, to, pairs),
    /** `values` after a change of the strokes, without those of erased parts: the same list if nothing changes. */
    followInk(values: Values, change: InkChange): Values {
      checkOptions(change, ["before", "after", "diagrams", "hasPhoto"]);
      const { before, after, diagrams = [], hasPhoto } = change;
      return wasm.followInk(values, diagrams, { strokes: before }, { strokes: after }, hasPhoto === true) ?? values;
    },
  };
}
