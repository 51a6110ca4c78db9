import { formatValue } from "../diagram/notation";

/** What is less than this share of the circuit's scale is a solver's dust, or a diode's leak. */
const DUST = 1e-5;
/** The powers of ten that have a prefix. */
const [LEAST_POWER, MOST_POWER] = [-12, 9];

/** A result to three digits, such as "−4.7 mA". */
export function measured(value: number, unit: string, scale = 0): string {
  const shown = Math.abs(value) < DUST * scale ? 0 : Number(value.toPrecision(3));
  return formatValue(shown, unit).replace("-", "−");
}

/** The prefixed unit for an axis that reaches `size`, and how many SI units it is. */
export function axisUnit(size: number, unit: string): { name: string; factor: number } {
  const power = Math.min(MOST_POWER, Math.max(LEAST_POWER, 3 * Math.floor(Math.log10(size) / 3)));
  const factor = Number(`1e${power}`);
  return { name: formatValue(factor, unit).replace("1 ", ""), factor };
}
