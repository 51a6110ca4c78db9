import * as wasm from "../wasm/chalkwork.js";
import type { Name, Network } from "../wasm/chalkwork.js";
import { text } from "./arguments.js";
import { ChalkworkError } from "./error.js";

export type { TextLabel } from "../wasm/chalkwork.js";

export function labels() {
  return {
    /** Reads a typed value such as `4k7` or `2,2 kΩ` as a number of `unit`, by the rules for written ones. */
    parseValue: (value: string, unit: string): number => wasm.parseValue(text(value, "value"), text(unit, "unit")),
    /** Such as `4.7 kΩ`. */
    formatValue(value: number, unit: string): string {
      if (!Number.isFinite(value)) throw new ChalkworkError("invalid-argument", "the value must be a finite number");
      return wasm.formatValue(value, text(unit, "unit"));
    },
    /** What equations and exports call each node and element, by its id. */
    partNames: (network: Network): Record<string, Name> => wasm.partNames(network),
  };
}
