import { nameOfPart } from "../diagram/notation";
import { Chart } from "../diagram/panel/chart";
import { fold, switches } from "../diagram/panel/fold";
import { plainName } from "../diagram/panel/math";
import type { Stage } from "../stage/stage";
import { el } from "../ui/dom";
import type { CircuitRun } from "./run";

/** How far below the highest peak the plot reaches, in dB. A notch has no bottom. */
const DEEPEST = 100;
/** Room beyond the curves, in dB and in degrees. */
const MARGINS = { gain: 6, phase: 15 };
/** A smaller gain is rounding error, and has no phase. */
const LEAST_GAIN = 1e-13;

/** The probes' answer to a small sine, against its frequency. */
export class BodePlot {
  readonly element: HTMLElement;
  readonly #chart: Chart;
  readonly #quantity = el("span");
  readonly #input = el("select", { ariaLabel: "Input of the Bode plot" });
  readonly #note = el("p", { className: "hint" }, "For small signals, with each diode as it is at rest.");
  #view: keyof typeof MARGINS = "gain";
  #run: CircuitRun | undefined;

  constructor(stage: Stage) {
    this.#chart = new Chart(stage, "Bode plot of the probes");
    const redraw = () => this.#run && this.show(this.#run);
    this.#input.onchange = redraw;
    const views = switches(["Gain", "Phase"], (view) => {
      this.#view = view === "Gain" ? "gain" : "phase";
      redraw();
    });
    const axes = [el("span", {}, this.#quantity, this.#input), el("span", {}, "frequency (Hz)")];
    const body = el("div", {}, this.#chart.element, el("p", { className: "caption" }, ...axes), this.#note);
    this.element = fold("Bode plot", body, views);
  }

  show(run: CircuitRun): void {
    const { inputs, numbers } = run.model;
    const input = run === this.#run && inputs.includes(this.#input.value) ? this.#input.value : inputs[0];
    this.#run = run;
    this.element.hidden = input === undefined || numbers.initial.length === 0 || run.probes.length === 0;
    if (this.element.hidden) return;
    const option = (id: string) => new Option(plainName(nameOfPart(run.diagram, id)), id, false, id === input);
    this.#input.replaceChildren(...inputs.map(option));
    this.#note.hidden = !run.diagram.network.elements.some(({ kind }) => kind === "diode");

    const { frequencies, gains } = run.circuit.frequencyResponse(input);
    const curves = run.probes.map(({ measure, part }) => {
      const { magnitude = [], phase = [] } = gains[measure][part] ?? {};
      const shown = (size: number, point: number) => (this.#view === "gain" ? 20 * Math.log10(size) : phase[point]);
      return magnitude.map((size, point) => (size > LEAST_GAIN && size < Infinity ? shown(size, point) : null) ?? null);
    });
    const values = curves.flat().filter((value) => value !== null);
    const [low, high] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 0];
    const margin = MARGINS[this.#view];
    const emptyNote = values.length > 0 ? "" : "nothing reaches the probes from";
    this.#quantity.textContent = emptyNote || (this.#view === "gain" ? "gain (dB) from" : "phase (°) from");
    this.#chart.show({
      rows: [frequencies, ...curves],
      xRange: [frequencies[0] ?? 1, frequencies.at(-1) ?? 10],
      yRange: [(this.#view === "gain" ? Math.max(low, high - DEEPEST) : low) - margin, high + margin],
      styles: run.probes.map(({ series }) => ({ series })),
      logX: true,
      markAt: numbers.frequencies.find(({ id }) => id === input)?.value,
    });
  }
}
