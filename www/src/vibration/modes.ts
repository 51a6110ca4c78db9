import type { Model } from "chalkwork";

import { el, setPressed } from "../ui/dom";
import type { VibrationRun } from "./run";
import { fold } from "../diagram/panel/fold";
import { formatNumber } from "../diagram/panel/numbers";

/** A bar for each coordinate, up or down as the mode moves it. */
function shapeBars(shape: number[]): HTMLElement {
  const largest = Math.max(...shape.map(Math.abs)) || 1;
  const bars = shape.map((value, i) => {
    const bar = el("i");
    bar.style.background = `var(--series-${(i % 6) + 1})`;
    bar.style.scale = `1 ${value / largest}`;
    return bar;
  });
  return el("span", { className: "shape" }, ...bars);
}

function describe({ frequency, hertz, dampingRatio }: Model["modes"][number]): HTMLElement[] {
  if (frequency === 0) return [el("b", {}, "Rigid body"), el("span", {}, "moves freely")];
  return [
    el("b", {}, `${formatNumber(frequency)} rad/s`),
    el("span", {}, `${formatNumber(hertz)} Hz`),
    el(
      "span",
      { title: "Damping ratio" },
      ...(dampingRatio === null ? [] : [el("var", {}, "ζ"), ` = ${formatNumber(dampingRatio, 2)}`]),
    ),
  ];
}

/** The natural modes. A click animates one, and another click stops it. */
export class Modes {
  readonly #list = el("div", { className: "modes" });
  readonly element = fold("Modes", this.#list, el("span", { className: "caption" }, "click one to see it"));

  show(run: VibrationRun): void {
    const buttons = run.model.modes.map((mode, index) => {
      const label = el("span", {}, `Mode ${index + 1}`);
      const element = el(
        "button",
        { type: "button", className: "button mode" },
        shapeBars(mode.shape),
        label,
        ...describe(mode),
      );
      element.onclick = (event) => {
        if (event.detail > 0) element.blur();
        if (run.shownMode === index) run.reset();
        else run.showMode(index);
      };
      return element;
    });
    this.element.hidden = buttons.length === 0;
    this.#list.replaceChildren(...buttons);
    this.showChosen(run);
  }

  showChosen({ shownMode }: VibrationRun): void {
    this.#list.querySelectorAll("button").forEach((element, index) => setPressed(element, index === shownMode));
  }
}
