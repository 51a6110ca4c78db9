import type { Comparison, Domain, Element, Grashof, Likeness, LinkageSettings, Node } from "../wasm/chalkwork.js";
import { checkOptions, json } from "./arguments.js";
import type { Engine } from "./engine.js";

export type { Comparison, Difference, DifferenceKind, Likeness } from "../wasm/chalkwork.js";

/** As much of a diagram as comparing needs. An element with no id is numbered as recognition would. */
export interface Wiring {
  domain: Domain;
  network: { nodes: readonly Node[]; elements: readonly (Omit<Element, "id"> & { id?: string })[] };
}

/** A network with a name. Several may share a name, as forms of one thing. */
export interface Classic extends Wiring {
  name: string;
  /** What it is for, in a sentence. */
  about?: string;
  /** Whether a circuit's ground must be where this one has the net `n0`. */
  grounded?: boolean;
  /** The type that a four-bar's lengths must give it. */
  grashof?: Grashof;
}

export interface IdentifyOptions {
  /** Your own classics, which are tried first. */
  classics?: readonly Classic[];
  /** Of a linkage: it is named by the shape that they give it, and otherwise as it is drawn. */
  settings?: LinkageSettings;
}

export function comparison(engine: Engine) {
  return {
    /** Whether two diagrams are the same network, and if not, what to change in the attempt. */
    async compare(reference: Wiring, attempt: Wiring): Promise<Comparison> {
      return engine.call("compareDiagrams", json(reference), json(attempt));
    },
    /** The classics that a diagram is, or else those that it nearly is. */
    async identify(diagram: Wiring, options: IdentifyOptions = {}): Promise<Likeness[]> {
      checkOptions(options, ["classics", "settings"]);
      const { classics = [], settings = {} } = options;
      return engine.call("identify", json(diagram), json(classics), json(settings));
    },
    /** The classics that `identify` always knows. */
    async classics(): Promise<Classic[]> {
      return (await engine.call("classics")) as Classic[];
    },
  };
}
