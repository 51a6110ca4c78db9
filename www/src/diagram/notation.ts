// Names and values as Rust writes and reads them, for code that cannot wait for the package.
import type { Diagram, Name } from "chalkwork";

import { getChalk } from "./loaded";

const names = new WeakMap<Diagram["network"], Record<string, Name>>();

/** Reads a value as people type it: `2,5`, `4k7`, `10 µF`. Throws the reason if it cannot. */
export function parseValue(text: string, unit: string): number {
  return getChalk().parseValue(text, unit);
}

export function formatValue(value: number, unit: string): string {
  return getChalk().formatValue(value, unit);
}

/** The name that the equations give a part. A symbol that is not in the network goes by its id. */
export function nameOfPart({ network }: Pick<Diagram, "network">, id: string): Name {
  const known = names.get(network) ?? getChalk().partNames(network);
  names.set(network, known);
  return known[id] ?? { letter: id.charAt(0), subscript: id.slice(1) };
}
