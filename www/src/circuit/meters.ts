// Every voltage and current as a number. Each is a button that plots it.
import type { Readings } from "chalkwork";

import { nameOfPart } from "../diagram/notation";
import { fold, switches } from "../diagram/panel/fold";
import { plainName } from "../diagram/panel/math";
import type { Stage } from "../stage/stage";
import { el, setPressed } from "../ui/dom";
import { voltageRamp } from "./colors";
import { type Measure, probeText, UNITS } from "./probes";
import type { CircuitRun } from "./run";
import { measured } from "./units";

/** Numbers that change more often than this, in milliseconds, cannot be read. */
const REFRESH = 150;

type Reader = (measure: Measure, part: string) => string;

function reader(run: CircuitRun, readings: Readings<number>): Reader {
  return (measure, part) => measured(readings[measure][part] ?? 0, UNITS[measure], run.scales[measure]);
}

/** Phasors where one sine drives a linear circuit, and otherwise the operating point. */
function steadyState(run: CircuitRun): { read: Reader; note: string } {
  const { inputs, numbers } = run.model;
  const [sine] = numbers.frequencies;
  if (sine && inputs.length === 1 && run.diagram.network.elements.every(({ kind }) => kind !== "diode")) {
    const { gains } = run.circuit.frequencyResponse(sine.id, [sine.value]);
    const amplitude = numbers.parameters.find(({ id }) => id === sine.id)?.value ?? 0;
    const read: Reader = (measure, part) => {
      const { magnitude: [gain = 0] = [], phase: [degrees = 0] = [] } = gains[measure][part] ?? {};
      const size = measured(gain * amplitude, UNITS[measure], run.scales[measure]);
      return size.startsWith("0 ") ? size : `${size} ∠${Math.round(degrees) + 0}°`.replace("-", "−");
    };
    return { read, note: `Amplitude and phase at ${measured(sine.value, "Hz")}.` };
  }
  try {
    const note = sine ? "The operating point, with every sine at zero." : "The operating point.";
    return { read: reader(run, run.circuit.operatingPoint()), note };
  } catch (error) {
    return { read: () => "–", note: error instanceof Error ? error.message : String(error) };
  }
}

export class Meters {
  readonly element: HTMLElement;
  readonly #rows = el("tbody");
  readonly #note = el("p", { className: "hint" });
  readonly #limits = [el("span"), el("span")] as const;
  readonly #ramp = el("i");
  #cells: { measure: Measure; part: string; button: HTMLButtonElement }[] = [];
  #isSteady = false;
  #refreshed = 0;
  #run: CircuitRun | undefined;

  constructor(stage: Stage) {
    stage.restyled.on(() => this.#paintKey(stage));
    const views = switches(["Now", "Steady"], (view) => {
      this.#isSteady = view === "Steady";
      this.update();
    });
    const heads = ["Part", "Voltage", "Current"].map((title) => el("th", { scope: "col" }, title));
    const table = el("table", { className: "meters" }, el("thead", {}, el("tr", {}, ...heads)), this.#rows);
    const key = el("p", { className: "caption voltage-key" }, this.#limits[0], this.#ramp, this.#limits[1]);
    this.element = fold("Readings", el("div", {}, key, table, this.#note), views);
  }

  show(run: CircuitRun, highlight: (part: string | undefined) => void): void {
    const { nodes, elements } = run.diagram.network;
    [this.#run, this.#cells] = [run, []];
    const cell = (measure: Measure, part: string) => {
      if (!(part in run.now[measure])) return el("td");
      const button = el("button", { type: "button", title: `Plot ${probeText(run.diagram, { measure, part })}` });
      button.onclick = ({ detail }) => {
        if (detail > 0) button.blur();
        run.toggleProbe(measure, part);
      };
      this.#cells.push({ measure, part, button });
      return el("td", {}, button);
    };
    const rows = [...elements, ...nodes.filter(({ id }) => id !== run.model.reference)].map(({ id }) => {
      const name = nameOfPart(run.diagram, id);
      const written = [el("var", {}, name.letter), el("sub", {}, name.subscript)];
      const head = el("th", { scope: "row", ariaLabel: plainName(name) }, ...written);
      const hover = { onpointerenter: () => highlight(id), onpointerleave: () => highlight(undefined) };
      return el("tr", hover, head, cell("voltages", id), cell("currents", id));
    });
    this.#rows.replaceChildren(...rows);
  }

  #paintKey({ paperTone }: Stage): void {
    this.#ramp.style.background = voltageRamp(paperTone);
  }

  follow(): void {
    if (!this.#isSteady && performance.now() - this.#refreshed > REFRESH) this.update();
  }

  update(): void {
    const run = this.#run;
    if (!run) return;
    this.#refreshed = performance.now();
    const { read, note } = this.#isSteady ? steadyState(run) : { read: reader(run, run.now), note: "" };
    const isGrounded = run.diagram.symbols.some(({ kind }) => kind === "ground");
    this.#note.textContent = `${note} ${isGrounded ? "" : "No ground is drawn, so the grey wire is taken as 0 V."}`;
    this.#paintKey(run.app.stage);
    this.#limits.forEach((limit, end) => (limit.textContent = measured((2 * end - 1) * run.scales.voltages, "V")));
    for (const { measure, part, button } of this.#cells) {
      const probe = run.probeOn(measure, part);
      button.textContent = read(measure, part);
      button.style.setProperty("--probe", probe ? `var(--series-${probe.series + 1})` : "transparent");
      setPressed(button, probe !== undefined);
    }
  }
}
