// Under a motor, the traced points' motion through a cycle. Under gravity, the energy as time passes.
import type { LinkageState, Point } from "chalkwork";

import { Chart, type Curves } from "../diagram/panel/chart";
import { fold, switches } from "../diagram/panel/fold";
import type { Stage } from "../stage/stage";
import { el } from "../ui/dom";
import { toDegrees } from "./loads";
import type { LinkageRun } from "./run";

const MOMENTS = 121;
/** How much of the energy's past is shown, in seconds of watching. */
const SHOWN_SECONDS = 8;
/** The axis ends a little above this part of the values, or a spike at a limit would flatten the rest. */
const MOST_VALUES = 0.95;
const HEADROOM = 1.25;

const sizes = (vectors: Point[], first: number) => vectors.slice(first).map(({ x, y }) => Math.hypot(x, y));

/** What can be plotted, with its axis and its values for the points from `first` on. */
const QUANTITIES = {
  Speed: ["speed (m/s)", (state, first) => sizes(state.velocities, first)],
  "Accel.": ["acceleration (m/s²)", (state, first) => sizes(state.accelerations, first)],
  "Angle μ": ["transmission angle (°)", (state) => state.transmissions.map(toDegrees)],
} satisfies Record<string, [string, (state: LinkageState, first: number) => number[]]>;

type Quantity = keyof typeof QUANTITIES;

function caption(...texts: (string | Node)[]): HTMLElement[] {
  return texts.map((text) => el("span", {}, text));
}

export class CyclePlot {
  readonly element: HTMLElement;
  readonly #chart: Chart;
  readonly #caption = el("p", { className: "caption" });
  #quantity: Quantity = "Speed";
  #run: LinkageRun | undefined;
  #curves: Curves | undefined;

  constructor(stage: Stage) {
    this.#chart = new Chart(stage, "The motion through one cycle of the motor");
    const choose = (quantity: Quantity) => {
      this.#quantity = quantity;
      if (this.#run) this.show(this.#run);
    };
    const choices = switches(Object.keys(QUANTITIES) as Quantity[], choose);
    this.element = fold("Cycle", el("div", {}, this.#chart.element, this.#caption), choices);
  }

  show(run: LinkageRun): void {
    const { motor, joints, traces } = run.model;
    this.#run = run;
    this.element.hidden = !motor;
    if (!motor) return;
    const [axis, valuesOf] = QUANTITIES[this.#quantity];
    const sweep = run.linkage.sweep(MOMENTS);
    const inputs = sweep.map((state) => this.#inputOf(state));
    const values = sweep.map((state) => valuesOf(state, joints.length));
    const rows = (values[0] ?? []).map((_, curve) => values.map((each) => each[curve] ?? 0));
    const sorted = values.flat().sort((a, b) => a - b);
    const isAngle = this.#quantity === "Angle μ";
    const top = isAngle ? 90 : HEADROOM * (sorted[Math.floor(MOST_VALUES * sorted.length)] ?? 0) || 1;
    this.#curves = { rows: [inputs, ...rows], xRange: [inputs[0] ?? 0, inputs.at(-1) ?? 1], yRange: [0, top] };
    const lack = isAngle
      ? rows.length === 0 && "no coupler drives a rocker"
      : traces.length === 0 && "no point is traced";
    const what = lack || (isAngle ? axis : `traced ${axis}`);
    this.#caption.replaceChildren(...caption(what, motor.tip ? "motor angle (°)" : "travel (m)"));
    this.follow(run);
  }

  follow(run: LinkageRun): void {
    if (run.model.motor && this.#curves) this.#chart.show({ ...this.#curves, markAt: this.#inputOf(run.state) });
  }

  #inputOf({ input }: LinkageState): number {
    return this.#run?.model.motor?.tip ? toDegrees(input ?? 0) : (input ?? 0);
  }
}

export class EnergyPlot {
  readonly element: HTMLElement;
  readonly #chart: Chart;
  /** Times, and the kinetic, potential and total energy at each. */
  #rows: number[][] = [];

  constructor(stage: Stage) {
    this.#chart = new Chart(stage, "Energy in joules against time in seconds");
    const names = ["kinetic", "potential", "total"].map((name, i) => {
      const entry = el("span", {}, name);
      entry.style.color = `var(--series-${i + 1})`;
      return entry;
    });
    const axes = el("p", { className: "caption" }, ...caption("energy (J)", "time (s)"));
    const legend = el("div", { className: "legend caption" }, ...names);
    this.element = fold("Energy", el("div", {}, this.#chart.element, axes), legend);
  }

  show(run: LinkageRun): void {
    this.element.hidden = run.model.mover !== "gravity";
    this.#rows = [[], [], [], []];
    this.follow(run);
  }

  follow({ state, linkage, model }: LinkageRun): void {
    if (!state.energy) return;
    const [kinetic, potential] = state.energy;
    [linkage.time, kinetic, potential, kinetic + potential].forEach((value, i) => this.#rows[i]?.push(value));
    const span = SHOWN_SECONDS * model.playbackRate;
    const stale = this.#rows[0]?.findIndex((time) => time >= linkage.time - span) ?? 0;
    for (const row of this.#rows) row.splice(0, stale);
    const peak = 1.1 * Math.max(...this.#rows.slice(1).flat().map(Math.abs)) || 1;
    const end = Math.max(linkage.time, (this.#rows[0]?.[0] ?? 0) + span);
    this.#chart.show({ rows: this.#rows, xRange: [end - span, end], yRange: [-peak, peak] });
  }
}
