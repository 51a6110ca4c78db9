// What the panel says of a twin: each part's counterpart, and the two responses in one plot.
import type { Kind } from "chalkwork";

import { largest } from "../circuit/scales";
import { measured } from "../circuit/units";
import { nameOfPart } from "../diagram/notation";
import { Chart } from "../diagram/panel/chart";
import { math, nameNode, operator } from "../diagram/panel/math";
import type { Stage } from "../stage/stage";
import { el } from "../ui/dom";
import type { TwinFigure } from "./figure";

const UNITS: Partial<Record<Kind, string>> = { capacitor: "F", inductor: "H", resistor: "Ω", "current-source": "A" };
/** Every so many samples of a voltage are drawn as a dot. */
const DOT_STRIDE = 5;
const HEADROOM = 1.1;
const COLORS = 6;

export class TwinReport {
  readonly element: HTMLElement;
  readonly #pairs = el("ul", { className: "twin-pairs" });
  readonly #chart: Chart;

  constructor(stage: Stage) {
    this.#chart = new Chart(stage, "Each velocity as a line and its twin's voltage as dots, against time");
    const axes = ["lines: velocity (m/s), dots: voltage (V)", "time (s)"].map((text) => el("span", {}, text));
    const law = el("p", { className: "hint" }, "Force is current, and velocity is voltage.");
    this.element = el("div", {}, law, this.#pairs, this.#chart.element, el("p", { className: "caption" }, ...axes));
  }

  show({ system, twin, series }: TwinFigure): void {
    const rows = twin.pairs.flatMap(([ours, theirs]) => {
      const element = twin.diagram.network.elements.find(({ id }) => id === theirs);
      if (!element) return [];
      const [own, unit] = [nameNode(nameOfPart(system, ours)), UNITS[element.kind]];
      const isReciprocal = element.kind === "inductor" || element.kind === "resistor";
      const speed = [math("mtext", "speed of\u00a0"), own];
      const source = isReciprocal ? [math("mn", "1"), math("mn", "/"), own] : unit ? [own] : speed;
      const formula = math("math", nameNode(nameOfPart(twin.diagram, theirs)), operator("="), ...source);
      const row = el("li", {}, formula, measured(element.value ?? 0, unit ?? "V"));
      row.style.setProperty("--part", `var(--series-${((series.get(ours) ?? 0) % COLORS) + 1})`);
      return row;
    });
    this.#pairs.replaceChildren(...rows);
    const { times, responses } = twin;
    const dots = responses.map(({ voltage }) => voltage.map((value, sample) => (sample % DOT_STRIDE ? null : value)));
    const limit = HEADROOM * largest(responses.flatMap(({ velocity }) => velocity)) || 1;
    this.#chart.show({
      rows: [times, ...responses.map(({ velocity }) => velocity), ...dots],
      xRange: [0, times.at(-1) ?? 1],
      yRange: [-limit, limit],
      styles: [false, true].flatMap((dotted) => responses.map((_, index) => ({ series: index, dotted }))),
    });
  }
}
