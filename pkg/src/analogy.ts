import type { Analogy, AnalogyOptions, Formula } from "../wasm/chalkwork.js";
import { json } from "./arguments.js";
import type { Engine } from "./engine.js";

export type { Analogy, AnalogyOptions, Declaration, Formula } from "../wasm/chalkwork.js";

export function analogy(engine: Engine) {
  return {
    /** Structure mapping between two lists of facts, such as `["orbits", "planet", "sun"]`. The best comes first. */
    async findAnalogies(base: Formula[], target: Formula[], options: AnalogyOptions = {}): Promise<Analogy[]> {
      return engine.call("findAnalogies", json(base), json(target), json(options));
    },
  };
}
