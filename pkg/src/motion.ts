import * as wasm from "../wasm/chalkwork.js";
import type { Diagram, Label, PathInfo, Point } from "../wasm/chalkwork.js";
import { Handle, promised } from "./handle.js";

export type { Label, PathInfo, Style } from "../wasm/chalkwork.js";

/** The user's strokes, following a pose. */
export class StrokeMotion extends Handle<wasm.StrokeMotion> {
  /** Path `i` is the points from `starts[i]` up to `starts[i + 1]`. */
  readonly starts: Uint32Array = this.use((it) => it.starts());
  /** For each path, the stroke that it comes from. A stroke is cut where its parts move apart. */
  readonly sources: Uint32Array = this.use((it) => it.sources());

  /** The x and y of each point. */
  at(pose: Float64Array): Float32Array {
    return this.use((it) => it.at(pose));
  }
}

/** The diagram redrawn with textbook symbols, following a pose. */
export class Schematic extends Handle<wasm.Schematic> {
  /** Path `i` is the points from `starts[i]` up to `starts[i + 1]`. */
  readonly starts: Uint32Array = this.use((it) => it.starts());
  readonly paths: PathInfo[] = this.use((it) => it.paths());
  readonly labels: Label[] = this.use((it) => it.labels());
  readonly lineWidth: number = this.use((it) => it.lineWidth());

  /** The x and y of each point. */
  at(pose: Float64Array): Float32Array {
    return this.use((it) => it.at(pose));
  }

  /** The x and y of each label's centre. */
  labelsAt(pose: Float64Array): Float32Array {
    return this.use((it) => it.labelsAt(pose));
  }
}

export function motion() {
  return {
    /** Fits strokes to the diagram that was recognized in them. */
    animateStrokes: (diagram: Diagram, strokes: readonly (readonly Point[])[]) =>
      promised(() => new StrokeMotion(new wasm.StrokeMotion(diagram, { strokes }))),
    /** Redraws a diagram cleanly, with each part where it was drawn. */
    redraw: (diagram: Diagram) => promised(() => new Schematic(new wasm.Schematic(diagram))),
  };
}
