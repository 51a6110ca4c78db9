// The time, voltage and current that set the playback speed, the colours and the speed of the dots.
import type { Readings } from "chalkwork";

/** Below these, in V and A, nothing is happening. */
const LEAST = { voltages: 1e-6, currents: 1e-8 };
/** Amperes for each volt: so far above a blocking diode's leak that the leak moves no dots. */
export const ABOVE_LEAK = 1e-6;
/** A scale stays until it is off by this factor, so that the effect of a slider shows. */
const SLACK = 6;
/** The share of the time for which the current may be past its scale, so that an inrush does not dwarf the rest. */
const SURGE = 0.05;

export function sticky(scale: number | undefined, wanted: number): number {
  return scale !== undefined && wanted < SLACK * scale && wanted > scale / SLACK ? scale : wanted;
}

export function largest(values: Iterable<number>, least = 0): number {
  for (const value of values) least = Math.max(least, Math.abs(value));
  return least;
}

export function typicalVoltage({ voltages }: Readings<number[]>, nets: string[]): number {
  return largest(
    nets.flatMap((net) => voltages[net] ?? []),
    LEAST.voltages,
  );
}

export function typicalCurrent({ currents }: Readings<number[]>, now: Readings<number>): number {
  const curves = Object.values(currents);
  const peaks = (curves[0] ?? []).map((_, sample) => largest(curves.map((curve) => curve[sample] ?? 0)));
  const usual = peaks.sort((a, b) => b - a)[Math.floor(SURGE * peaks.length)] ?? 0;
  return largest([usual, ...Object.values(now.currents)], LEAST.currents);
}
