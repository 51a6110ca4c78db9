// Mechanisms, pendulums and trusses in the Diagram mode.
import "./linkage.css";

import type { Chalkwork, Diagram } from "chalkwork";

import type { Domain, PanelActions } from "../diagram/domain";
import { fold } from "../diagram/panel/fold";
import { Rows } from "../diagram/panel/rows";
import { type PartValues, toSettings } from "../diagram/part-values";
import type { Stage } from "../stage/stage";
import { button, el } from "../ui/dom";
import { driveRows, lengthRows, shapeRows } from "./controls";
import { Editor } from "./editor";
import { EXAMPLES, LEGEND } from "./examples";
import { Facts } from "./facts";
import { ForceTable } from "./forces";
import { CyclePlot, EnergyPlot } from "./plot";
import { LinkageRun } from "./run";

export class Linkages implements Domain<LinkageRun> {
  readonly label = "Linkage";
  readonly examples = EXAMPLES;
  readonly legend = LEGEND;
  readonly nouns: Domain["nouns"] = {
    bar: ["bar", "bars"],
    ground: ["fixed pin", "fixed pins"],
    pivot: ["pivot", "pivots"],
    slider: ["slider", "sliders"],
  };
  readonly results: HTMLElement;
  readonly inputs: HTMLElement;
  readonly #stage: Stage;
  readonly #facts = new Facts();
  readonly #forces = new ForceTable();
  readonly #plots: (CyclePlot | EnergyPlot)[];
  readonly #settings = new Rows();
  readonly #lengths = new Rows();
  readonly #clearLengths = button({ label: "Back to drawn", onClick: () => this.#editor?.clearLengths() });
  readonly #assumed = el("span", { className: "caption assumed" }, "values in italics are assumed");
  #editor: Editor | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#plots = [new CyclePlot(stage), new EnergyPlot(stage)];
    const results = [this.#facts, ...this.#plots, this.#forces];
    this.results = el("div", { className: "linkage" }, ...results.map(({ element }) => element));
    const advice = el(
      "p",
      { className: "caption" },
      "One length gives the drawing its scale. Further ones change its shape.",
    );
    this.inputs = el(
      "div",
      { className: "linkage" },
      fold("Setup", this.#settings.element, el("span", {}, this.#assumed)),
      fold(
        "Lengths",
        el("div", {}, advice, this.#lengths.element),
        el("div", { className: "switches" }, this.#clearLengths),
        false,
      ),
    );
  }

  async start(chalk: Chalkwork, diagram: Diagram, values: readonly PartValues[]): Promise<LinkageRun> {
    const linkage = await chalk.simulateLinkage(diagram, toSettings(values, diagram));
    const run = new LinkageRun(diagram, linkage, this.#stage);
    run.configure(values);
    return run;
  }

  follow(run: LinkageRun, { highlight, set, on }: PanelActions): void {
    const editor = (this.#editor = run.editor = new Editor(run, set));
    const showModel = () => {
      const { model, linkage } = run;
      this.#facts.show(model, linkage.settings.tidy !== undefined, run.diagram);
      this.#forces.show(model.truss, run.diagram, highlight);
      for (const plot of this.#plots) plot.show(run);
      this.#settings.show([...driveRows(editor), ...shapeRows(editor)], highlight);
      this.#lengths.show(lengthRows(editor), highlight);
      this.#assumed.hidden = !this.inputs.querySelector(".value-row.assumed");
      this.#clearLengths.hidden = Object.keys(linkage.settings.lengths ?? {}).length === 0;
    };
    on(run.modelChanged, showModel);
    on(run.ticked, () => this.#plots.forEach((plot) => plot.follow(run)));
    this.#settings.clear();
    this.#lengths.clear();
    showModel();
  }
}
