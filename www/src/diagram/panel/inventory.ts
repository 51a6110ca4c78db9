import type { Subject } from "../subject";

/** Such as "2 masses, 1 spring, 1 wall". */
export function inventory({ diagram, domain }: Subject): string {
  const counts = Object.entries(domain.nouns).flatMap(([kind, [one, many]]) => {
    const ofKind = diagram.symbols.filter((symbol) => symbol.kind === kind);
    // A linkage's walls only carry its fixed pins.
    const count = ofKind.filter(({ pin }) => pin).length || ofKind.length;
    return count === 0 ? [] : `${count} ${count === 1 ? one : many}`;
  });
  return counts.join(", ");
}
