import type { Stage } from "../stage/stage";
import { el } from "../ui/dom";
import { nameOfPart } from "../diagram/notation";
import type { VibrationRun } from "./run";
import { Chart } from "../diagram/panel/chart";
import { fold, switches } from "../diagram/panel/fold";
import { plainName } from "../diagram/panel/math";

/** How far below the highest peak the plot reaches, as a factor. An undamped notch has no bottom. */
const DEEPEST = 1e-5;

/** The steady response to a sine, against its frequency. */
export class ResponsePlot {
  readonly element: HTMLElement;
  readonly #chart: Chart;
  readonly #quantity = el("span");
  readonly #input = el("select", { ariaLabel: "Input of the frequency response" });
  #showsPhase = false;
  #run: VibrationRun | undefined;

  constructor(stage: Stage) {
    this.#chart = new Chart(stage, "Frequency response");
    const redraw = () => this.#run && this.show(this.#run);
    const views = switches(["Gain", "Phase"], (view) => {
      this.#showsPhase = view === "Phase";
      redraw();
    });
    this.#input.onchange = redraw;
    const caption = el(
      "p",
      { className: "caption" },
      el("span", {}, this.#quantity, this.#input),
      el("span", {}, "frequency (rad/s)"),
    );
    this.element = fold("Frequency response", el("div", {}, this.#chart.element, caption), views);
  }

  show(run: VibrationRun): void {
    const { inputs } = run.model;
    const input = run === this.#run && inputs.includes(this.#input.value) ? this.#input.value : inputs[0];
    this.#run = run;
    this.element.hidden = input === undefined || run.model.equations.length === 0;
    if (input === undefined) return;
    const { forces = {}, bases = {} } = run.simulation.settings;
    const describe = (id: string) => {
      const name = plainName(nameOfPart(run.diagram, id));
      if (id in bases) return `moving ${name}`;
      return id.startsWith("f") ? name : `a force on ${name}`;
    };
    this.#input.replaceChildren(...inputs.map((id) => new Option(describe(id), id, false, id === input)));

    const { frequencies, magnitude, phase, unit } = run.simulation.frequencyResponse(input);
    const waveform = forces[input] ?? bases[input]?.waveform;
    const plottable = (value: number) => Number.isFinite(value) && (this.#showsPhase || value > 0);
    const curves = (this.#showsPhase ? phase : magnitude).map((curve) =>
      curve.map((value) => (plottable(value) ? value : null)),
    );
    const values = curves.flat().filter((value) => value !== null);
    const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 1);
    const high = values.reduce((a, b) => Math.max(a, b), values[0] ?? 1);
    this.#quantity.textContent = this.#showsPhase ? "phase (°) for" : `gain (${unit}) for`;
    this.#chart.show({
      rows: [frequencies, ...curves],
      xRange: [frequencies[0] ?? 1, frequencies.at(-1) ?? 10],
      yRange: this.#showsPhase ? [low - 15, high + 15] : [Math.max(low, high * DEEPEST) / 2, high * 2],
      logX: true,
      logY: !this.#showsPhase,
      markAt: waveform?.shape === "sine" ? waveform.frequency : undefined,
    });
  }
}
