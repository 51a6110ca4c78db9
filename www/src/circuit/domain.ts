// Circuits in the Diagram mode.
import "./circuit.css";

import type { Chalkwork, Diagram } from "chalkwork";

import type { App } from "../app";
import type { Domain, PanelActions } from "../diagram/domain";
import { fold } from "../diagram/panel/fold";
import { Rows } from "../diagram/panel/rows";
import type { PartValues } from "../diagram/part-values";
import { el } from "../ui/dom";
import { BodePlot } from "./bode";
import { startRows, valueRows } from "./controls";
import { EXAMPLES, LEGEND } from "./examples";
import { Meters } from "./meters";
import { CircuitRun } from "./run";
import { Scope } from "./scope";

export class Circuits implements Domain<CircuitRun> {
  readonly label = "Circuit";
  readonly examples = EXAMPLES;
  readonly legend = LEGEND;
  readonly inkStaysStill = true;
  readonly nouns: Domain["nouns"] = {
    "voltage-source": ["voltage source", "voltage sources"],
    "ac-source": ["AC source", "AC sources"],
    "current-source": ["current source", "current sources"],
    resistor: ["resistor", "resistors"],
    capacitor: ["capacitor", "capacitors"],
    inductor: ["inductor", "inductors"],
    diode: ["diode", "diodes"],
    switch: ["switch", "switches"],
    ground: ["ground", "grounds"],
  };
  readonly results: HTMLElement;
  readonly inputs: HTMLElement;
  readonly #scope: Scope;
  readonly #bode: BodePlot;
  readonly #meters: Meters;
  readonly #values = new Rows();
  readonly #start = new Rows();
  readonly #assumed = el("span", { className: "caption assumed" }, "values in italics are assumed");

  constructor(private readonly app: App) {
    this.#scope = new Scope(app.stage);
    this.#bode = new BodePlot(app.stage);
    this.#meters = new Meters(app.stage);
    this.results = el("div", {}, this.#scope.element, this.#bode.element, this.#meters.element);
    this.inputs = el(
      "div",
      {},
      fold("Values", this.#values.element, el("span", {}, this.#assumed)),
      fold("Start and speed", this.#start.element, undefined, false),
    );
  }

  async start(chalk: Chalkwork, diagram: Diagram, values: readonly PartValues[]): Promise<CircuitRun> {
    const oriented = chalk.orientResistors(diagram);
    return new CircuitRun(this.app, oriented, await chalk.simulateCircuit(oriented), values);
  }

  follow(run: CircuitRun, { highlight, set, on }: PanelActions): void {
    const showProbes = () => {
      this.#scope.show(run);
      this.#bode.show(run);
      this.#meters.update();
    };
    const showModel = () => {
      const { parameters, frequencies, initial } = run.model.numbers;
      showProbes();
      this.#values.show(valueRows(run, set), highlight);
      this.#start.show(startRows(run, set), highlight);
      this.#assumed.hidden = ![...parameters, ...frequencies, ...initial].some(({ assumed }) => assumed);
    };
    run.flip = (part) => {
      try {
        const closed = !run.model.closed[part];
        set(part, { closed });
        // A stored state that was set aside is no change, so its error is repeated here.
        if (run.model.closed[part] !== closed) this.app.report(run.rejection);
      } catch (error) {
        this.app.report(error);
        showModel();
      }
    };
    on(run.modelChanged, showModel);
    on(run.probesChanged, showProbes);
    on(run.stateChanged, showProbes);
    on(run.ticked, () => {
      this.#scope.follow(run);
      this.#meters.follow();
    });
    this.#values.clear();
    this.#start.clear();
    this.#meters.show(run, highlight);
    showModel();
  }
}
