import { el, section } from "../../ui/dom";
import type { Domains } from "../domain";
import { thumbnail } from "../thumbnail";

/** How to draw each part. */
export class Legend {
  readonly element: HTMLElement;
  readonly #groups: [domain: string, element: HTMLElement][];

  constructor(domains: Domains) {
    this.#groups = Object.entries(domains).map(([domain, { label, legend }]) => {
      const rows = legend.map(({ name, how, hand }) => {
        const words = el("span", {}, el("b", {}, name), el("span", { className: "hint" }, how));
        return el("li", {}, thumbnail(hand.strokes), words);
      });
      return [domain, el("div", {}, el("h3", {}, label), el("ul", { className: "symbol-legend" }, ...rows))];
    });
    const advice = "Draw them at any angle and join them with lines. Names, values and notes can stay.";
    const groups = this.#groups.map(([, element]) => element);
    this.element = section("What to draw", el("p", { className: "hint" }, advice), ...groups);
  }

  /** Shows the parts of one domain, or of all. */
  narrow(only: string | undefined): void {
    for (const [domain, element] of this.#groups) element.hidden = only !== undefined && domain !== only;
  }
}
