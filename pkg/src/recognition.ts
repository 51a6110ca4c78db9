import type { Diagram as GivenDiagram, Options, Sketch } from "../wasm/chalkwork.js";
import type { Engine } from "./engine.js";
import { packed } from "./strokes.js";
import { type TaughtDiagram, TaughtDomain, type TaughtOptions } from "./teach.js";

export type { Options as RecognizeOptions } from "../wasm/chalkwork.js";

/** A diagram that is passed in may leave out its symbols and problems. One that is recognized has both. */
export type Diagram = GivenDiagram & Required<Pick<GivenDiagram, "symbols" | "problems">>;

export function recognition(engine: Engine) {
  /** Everything in the sketch as one diagram. A sketch with none gives an empty network, and a problem that says so. */
  function recognize(sketch: Sketch, options?: Options): Promise<Diagram>;
  /** The symbols of a taught domain in the sketch, and the lines and arrows between them. */
  function recognize(sketch: Sketch, options: TaughtOptions): Promise<TaughtDiagram>;
  async function recognize(sketch: Sketch, options: Options | TaughtOptions = {}): Promise<unknown> {
    const { domain } = Object(options) as Partial<TaughtOptions>;
    if (domain instanceof TaughtDomain) return domain.recognize(sketch, options);
    return engine.call("recognize", packed(sketch), options as Options);
  }
  return {
    recognize,
    /** Each connected diagram in the sketch, the one with the most sure parts first. */
    findDiagrams: async (sketch: Sketch, options: Options = {}) =>
      engine.call("findDiagrams", packed(sketch), options) as Promise<Diagram[]>,
  };
}
