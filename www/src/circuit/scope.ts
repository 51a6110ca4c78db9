import type { CircuitMode } from "chalkwork";

import { Chart } from "../diagram/panel/chart";
import { fold } from "../diagram/panel/fold";
import { formatNumber } from "../diagram/panel/numbers";
import type { Stage } from "../stage/stage";
import { el } from "../ui/dom";
import { type Measure, probeName, UNITS } from "./probes";
import type { CircuitRun } from "./run";
import { largest } from "./scales";
import { axisUnit, measured } from "./units";

/** Room beyond the curves, as a share of their range. */
const HEADROOM = 0.08;
/** A flat curve gets an axis of this share of the circuit's scale. */
const LEAST_RANGE = 1e-3;
const MAX_MODES = 3;
const NOUNS: Record<Measure, string> = { voltages: "voltage", currents: "current" };

function modeText(mode: CircuitMode): string {
  if (mode.kind === "decay") return `τ = ${measured(mode.tau, "s")}`;
  const damping = mode.quality === null ? "undamped" : `Q = ${formatNumber(mode.quality)}`;
  return `f₀ = ${measured(mode.frequency, "Hz")}, ${damping}`;
}

/** The probes of one measure. */
class Screen {
  readonly element: HTMLElement;
  readonly #chart: Chart;
  readonly #axes = [el("span"), el("span")] as const;
  /** The axis only grows during a run, so that a decay is seen as one. */
  #range: [number, number] = [0, 0];

  constructor(
    stage: Stage,
    private readonly measure: Measure,
  ) {
    this.#chart = new Chart(stage, `Each probed ${NOUNS[measure]} against time`);
    this.element = el("div", {}, this.#chart.element, el("p", { className: "caption" }, ...this.#axes));
  }

  show(run: CircuitRun, refit: boolean): void {
    const { measure } = this;
    const probes = run.probes.filter((probe) => probe.measure === measure);
    this.element.hidden = probes.length === 0;
    if (this.element.hidden) return;
    const forecast = probes.map(({ part }) => run.forecast.values[measure][part] ?? []);
    const traces = probes.map(({ part }) => run.trace.map(({ readings }) => readings[measure][part] ?? 0));
    const [times, curves] = run.started ? [run.trace.map(({ time }) => time), traces] : [run.forecast.times, forecast];
    const values = refit ? [...forecast, ...traces].flat() : [...this.#range, ...traces.flat()];
    this.#range = [Math.min(0, ...values), Math.max(0, ...values)];

    const [low, high] = this.#range;
    const margin = HEADROOM * Math.max(high - low, LEAST_RANGE * run.scales[measure]);
    const end = Math.max(run.circuit.time, run.traceDuration);
    const [x, y] = [axisUnit(run.traceDuration, "s"), axisUnit(largest([low, high, margin]), UNITS[measure])];
    this.#axes[0].textContent = `${NOUNS[measure]} (${y.name})`;
    this.#axes[1].textContent = `time (${x.name})`;
    this.#chart.show({
      rows: [times.map((time) => time / x.factor), ...curves.map((curve) => curve.map((value) => value / y.factor))],
      xRange: [(end - run.traceDuration) / x.factor, end / x.factor],
      yRange: [(low - margin) / y.factor, (high + margin) / y.factor],
      styles: probes.map(({ series }) => ({ series })),
      faint: !run.started,
    });
  }
}

/** The probes over time: live while it runs, and a faint forecast before. */
export class Scope {
  readonly element: HTMLElement;
  readonly #screens: Screen[];
  readonly #legend = el("div", { className: "legend" });
  readonly #modes = el("p", { className: "circuit-modes" });
  readonly #advice = el("p", { className: "hint" }, "While it plays, click a wire or a part to plot it.");

  constructor(stage: Stage) {
    this.#screens = [new Screen(stage, "voltages"), new Screen(stage, "currents")];
    const body = el("div", {}, ...this.#screens.map(({ element }) => element), this.#modes, this.#advice);
    this.element = fold("Probes", body, this.#legend);
  }

  show(run: CircuitRun): void {
    this.#legend.replaceChildren(...run.probes.map((probe) => probeName(run.diagram, probe)));
    this.#modes.replaceChildren(...run.model.modes.slice(0, MAX_MODES).map((mode) => el("span", {}, modeText(mode))));
    for (const screen of this.#screens) screen.show(run, true);
  }

  follow(run: CircuitRun): void {
    for (const screen of this.#screens) screen.show(run, false);
  }
}
