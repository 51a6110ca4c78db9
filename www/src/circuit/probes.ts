// The voltages and currents that the plots follow.
import type { Diagram, Kind, Readings } from "chalkwork";

import { nameOfPart } from "../diagram/notation";
import { bracketed, math, nameNode, plainName } from "../diagram/panel/math";

export type Measure = keyof Readings<number>;

export interface Probe {
  measure: Measure;
  /** The id of a net or an element. */
  part: string;
  /** Its colour among the palette's series. */
  series: number;
}

export const UNITS: Record<Measure, string> = { voltages: "V", currents: "A" };
const LETTERS: Record<Measure, string> = { voltages: "v", currents: "i" };
/** As many as there are colours. */
const MAX_PROBES = 6;

/** Such as "v(C1)". */
export function probeText(diagram: Diagram, { measure, part }: Omit<Probe, "series">): string {
  return `${LETTERS[measure]}(${plainName(nameOfPart(diagram, part))})`;
}

export function probeName(diagram: Diagram, { measure, part, series }: Probe): HTMLElement {
  const name = document.createElement("span");
  name.append(math("math", math("mi", LETTERS[measure]), bracketed(nameNode(nameOfPart(diagram, part)))));
  name.style.color = `var(--series-${series + 1})`;
  return name;
}

/** Adds a probe in the first free colour, or takes it away. With no colour free, the oldest makes way. */
export function toggled(probes: readonly Probe[], measure: Measure, part: string): Probe[] {
  const others = probes.filter((probe) => probe.measure !== measure || probe.part !== part);
  if (others.length < probes.length) return others;
  const kept = others.slice(1 - MAX_PROBES);
  let series = 0;
  while (kept.some((probe) => probe.series === series)) series++;
  return [...kept, { measure, part, series }];
}

/** What a lesson would look at first: what stores energy, beside the sine that drives it, or else every net. */
export function firstProbes({ network }: Diagram, reference: string): Probe[] {
  const last = (kind: Kind, measure: Measure) =>
    network.elements
      .filter((element) => element.kind === kind)
      .slice(-2)
      .map(({ id }) => [measure, id] as const);
  const [sines, stores] = [
    last("ac-source", "voltages"),
    [...last("capacitor", "voltages"), ...last("inductor", "currents")],
  ];
  const nets = network.nodes.filter(({ id }) => id !== reference).map(({ id }) => ["voltages", id] as const);
  const outputs = stores.length > 0 ? stores : last("resistor", "voltages");
  const chosen = sines.length + stores.length > 0 ? [...outputs, ...sines] : nets;
  return chosen.slice(0, MAX_PROBES).map(([measure, part], series) => ({ measure, part, series }));
}
