import * as wasm from "../wasm/chalkwork.js";
import type { Diagram, Offer, Point, Target } from "../wasm/chalkwork.js";
import { json } from "./arguments.js";
import { promised } from "./handle.js";

export type { Edit, Offer, Place, Target } from "../wasm/chalkwork.js";

// Both are quick, and run in the caller's thread so that they never wait behind recognition.
export function edit() {
  return {
    /** The corrections worth offering for a part, a tap or a drag. Pass the chosen ones to recognition as `edits`. */
    offerEdits: (diagram: Diagram, target: Target): Promise<Offer[]> =>
      promised(() => wasm.offerEdits(diagram, json(target))),
    /** The numbers of the strokes that the last one scribbles out: none if it is meant as ink. */
    findScribbledOut: (sketch: { strokes: readonly (readonly Point[])[] }, penWidth: number): Promise<number[]> =>
      promised(() => [...wasm.findScribbledOut(sketch, Number(penWidth))]),
  };
}
