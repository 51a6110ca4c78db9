import { ArrowRight } from "lucide";

import type { Stage } from "../stage/stage";
import { el, icon } from "../ui/dom";
import type { VibrationRun } from "./run";
import { Chart } from "../diagram/panel/chart";
import { fold } from "../diagram/panel/fold";
import { math, nameNode } from "../diagram/panel/math";

const FORECAST_SAMPLES = 600;
/** Room above the highest peak, as a factor. */
const HEADROOM = 1.1;

function peakOf(curves: Iterable<number>[]): number {
  let peak = 0;
  for (const curve of curves) for (const value of curve) peak = Math.max(peak, Math.abs(value));
  return peak;
}

/** Displacements over time: live while it runs, and a faint forecast before. */
export class MotionPlot {
  readonly element: HTMLElement;
  readonly #chart: Chart;
  readonly #legend = el("div", { className: "legend" });
  /** The axis only grows during a run, so that a decay is seen as one. */
  #peak = 0;

  constructor(stage: Stage) {
    this.#chart = new Chart(stage, "Displacement in metres against time in seconds");
    const caption = el("p", { className: "caption" }, el("span", {}, "displacement (m)"), el("span", {}, "time (s)"));
    this.element = fold("Motion", el("div", {}, this.#chart.element, caption), this.#legend);
  }

  show(run: VibrationRun): void {
    const entries = run.model.coordinates.map(({ name, direction }, i) => {
      const arrow = icon(ArrowRight);
      arrow.style.rotate = `${Math.atan2(direction.y, direction.x)}rad`;
      const entry = el(
        "span",
        { title: "The arrow shows the positive direction" },
        math("math", nameNode(name)),
        arrow,
      );
      entry.style.color = `var(--series-${(i % 6) + 1})`;
      return entry;
    });
    this.#legend.replaceChildren(...entries);
    if (run.started) this.follow(run);
    else this.#forecast(run);
  }

  follow({ trace, simulation, traceDuration }: VibrationRun): void {
    if (trace.length === 0) return;
    this.#peak = Math.max(this.#peak, peakOf(trace.slice(1)));
    const end = Math.max(simulation.time, traceDuration);
    this.#chart.show({ rows: trace, xRange: [end - traceDuration, end], yRange: this.#yRange() });
  }

  #forecast({ simulation, traceDuration }: VibrationRun): void {
    const curves = simulation.timeResponse(traceDuration, FORECAST_SAMPLES);
    const times = Array.from({ length: FORECAST_SAMPLES }, (_, i) => (i * traceDuration) / (FORECAST_SAMPLES - 1));
    this.#peak = peakOf(curves);
    this.#chart.show({ rows: [times, ...curves], xRange: [0, traceDuration], yRange: this.#yRange(), faint: true });
  }

  #yRange(): [number, number] {
    const limit = HEADROOM * this.#peak || 1;
    return [-limit, limit];
  }
}
