import type { Tone } from "../stage/palette";

/** From the most negative voltage, through zero, to the most positive. */
const STOPS = [
  [53, 88, 232],
  [53, 184, 232],
  [154, 165, 162],
  [245, 176, 20],
  [238, 59, 43],
];
/** How much of a colour is left once it is thinned with the paper's, so that ink can be read through it. */
const STRENGTH = 0.72;

/** The colour of a voltage, given as a share of the largest: from −1 to 1. */
export function voltageColor(share: number, paper: Tone): string {
  const position = ((Math.max(-1, Math.min(1, share)) + 1) / 2) * (STOPS.length - 1);
  const [low = [], high = []] = [STOPS[Math.floor(position)], STOPS[Math.ceil(position)]];
  const channels = low.map((from, channel) => from + (position % 1) * ((high[channel] ?? from) - from));
  const thinned = channels.map((level) => Math.round(STRENGTH * level + (1 - STRENGTH) * (paper === "dark" ? 0 : 255)));
  return `rgb(${thinned.join(" ")})`;
}

/** All of them, as a CSS background. */
export function voltageRamp(paper: Tone): string {
  const colors = STOPS.map((_, stop) => voltageColor((2 * stop) / (STOPS.length - 1) - 1, paper));
  return `linear-gradient(to right, ${colors.join()})`;
}
