// Masses, springs and dampers in the Diagram mode.
import "./vibration.css";

import type { Chalkwork, Diagram } from "chalkwork";

import type { Domain, PanelActions } from "../diagram/domain";
import { fold } from "../diagram/panel/fold";
import { Rows } from "../diagram/panel/rows";
import { type PartValues, toSettings, valuesOf } from "../diagram/part-values";
import type { Stage } from "../stage/stage";
import { el } from "../ui/dom";
import { type Editor, startRows, valueRows } from "./controls";
import { Equations } from "./equations";
import { EXAMPLES, LEGEND } from "./examples";
import { Modes } from "./modes";
import { MotionPlot } from "./motion-plot";
import { ResponsePlot } from "./response-plot";
import { VibrationRun } from "./run";

export class Vibration implements Domain<VibrationRun> {
  readonly label = "Masses and springs";
  readonly examples = EXAMPLES;
  readonly legend = LEGEND;
  readonly nouns: Domain["nouns"] = {
    mass: ["mass", "masses"],
    spring: ["spring", "springs"],
    damper: ["damper", "dampers"],
    force: ["force", "forces"],
    ground: ["wall", "walls"],
  };
  readonly results: HTMLElement;
  readonly inputs: HTMLElement;
  readonly #equations = new Equations();
  readonly #modes = new Modes();
  readonly #motion: MotionPlot;
  readonly #response: ResponsePlot;
  readonly #values = new Rows();
  readonly #start = new Rows();
  readonly #assumed = el("span", { className: "caption assumed" }, "values in italics are assumed");

  constructor(stage: Stage) {
    this.#motion = new MotionPlot(stage);
    this.#response = new ResponsePlot(stage);
    const results = [this.#equations, this.#motion, this.#modes, this.#response];
    this.results = el("div", {}, ...results.map(({ element }) => element));
    this.inputs = el(
      "div",
      {},
      fold("Values", this.#values.element, el("span", {}, this.#assumed)),
      fold("Start and drive", this.#start.element, undefined, false),
    );
  }

  async start(chalk: Chalkwork, diagram: Diagram, values: readonly PartValues[]): Promise<VibrationRun> {
    const run = new VibrationRun(diagram, await chalk.simulate(diagram, toSettings(values, diagram)));
    run.configure(values);
    return run;
  }

  follow(run: VibrationRun, { highlight, set, on }: PanelActions): void {
    const editor: Editor = { run, set, valuesOf: (part) => valuesOf(run.values, run.diagram, part) };
    const showModel = () => {
      this.#equations.show(run.model);
      this.#motion.show(run);
      this.#modes.show(run);
      this.#response.show(run);
      this.#values.show(valueRows(editor), highlight);
      this.#start.show(startRows(editor), highlight);
      const { parameters, excitations } = run.model;
      this.#assumed.hidden = !parameters.some((it) => it.assumed) && !excitations.some((it) => it.frequencyAssumed);
    };
    on(run.modelChanged, showModel);
    on(run.ticked, () => this.#motion.follow(run));
    on(run.stateChanged, () => {
      this.#motion.show(run);
      this.#modes.showChosen(run);
    });
    this.#values.clear();
    this.#start.clear();
    showModel();
  }
}
