// The function and the phase of a sine, for forces, bases and sources. A stored phase is always that of a sine.
import type { Diagram } from "chalkwork";

import { math } from "./panel/math";
import type { Quantity } from "./panel/rows";

export type SineFunction = "sine" | "cosine";

export interface SineValues {
  /** In degrees. */
  phase?: number;
  /** How the phase is shown. It has no effect on the simulation. */
  function?: SineFunction;
}

/** A sine as the panel shows it: `phase` is in degrees from `function`. */
export interface DisplayedSine {
  function: SineFunction;
  phase: number;
}

const PHASE_OFFSET_DEGREES: Record<SineFunction, number> = { sine: 0, cosine: 90 };
const PHASE_SLIDER_DEGREES = 180;

/** The `phase` of a part's sine, relative to the function that was chosen in `values` or else written. */
export function toDisplayedSine(diagram: Diagram, part: string, phase: number, values?: SineValues): DisplayedSine {
  const isWrittenCosine = diagram.labels?.some((label) => label.part === part && /cos/i.test(label.text)) ?? false;
  const isCosine = values?.function ? values.function === "cosine" : isWrittenCosine;
  const shown = isCosine ? "cosine" : "sine";
  return { function: shown, phase: phase - PHASE_OFFSET_DEGREES[shown] };
}

export function toSineValues(sine: DisplayedSine): SineValues {
  return { function: sine.function, phase: sine.phase + PHASE_OFFSET_DEGREES[sine.function] };
}

export function isSineFunction(text: string): text is SineFunction {
  return Object.hasOwn(PHASE_OFFSET_DEGREES, text);
}

export function createPhaseRow(
  part: string,
  partName: string,
  sine: DisplayedSine,
  set: (change: SineValues) => void,
): Quantity {
  return {
    label: `Phase of ${partName}`,
    part,
    name: math("math", math("mi", "φ")),
    value: sine.phase,
    unit: "°",
    assumed: false,
    scale: PHASE_SLIDER_DEGREES,
    set: (phase) => set(toSineValues({ ...sine, phase })),
  };
}
