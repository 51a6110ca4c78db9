// Rows that set a value or make a choice. They are updated in place, so that a drag or an edit is not interrupted.
import { el, reconcileChildren } from "../../ui/dom";
import { QuantityRow } from "./quantity-row";

interface Row {
  /** Names the row for screen readers, and tells it from the others. */
  label: string;
  /** The part that it belongs to. */
  part: string;
  name: Node;
}

export interface Quantity extends Row {
  value: number;
  unit: string;
  assumed: boolean;
  /** Whether it is shown with an SI prefix, as in `4.7 k`. */
  prefixed?: boolean;
  /** A logarithmic slider, a finer one, one that ends in zero, or a linear one this long on either side of zero. */
  scale: "log" | "log-near" | "log-from-zero" | number;
  /** Throws if the value is refused. */
  set(value: number): void;
}

export interface Choice extends Row {
  options: Record<string, string>;
  chosen: string;
  set(chosen: string): void;
}

class ChoiceRow {
  readonly #select = el("select");
  readonly element = el("div", { className: "value-row" }, el("span"), this.#select);
  #optionsKey = "";

  update(choice: Choice): void {
    const options = Object.entries(choice.options);
    const optionsKey = JSON.stringify(options);
    if (optionsKey !== this.#optionsKey) {
      this.#select.replaceChildren(...options.map(([value, text]) => new Option(text, value)));
      this.#optionsKey = optionsKey;
    }
    this.#select.ariaLabel = choice.label;
    this.#select.value = choice.chosen;
    this.#select.onchange = () => choice.set(this.#select.value);
  }
}

export class Rows {
  readonly element = el("div", { className: "value-rows" });
  readonly #quantityRows = new Map<string, QuantityRow>();
  readonly #choiceRows = new Map<string, ChoiceRow>();

  /** Forgets the sliders' ranges, before the rows of another run are shown. The elements are reused. */
  clear(): void {
    for (const row of this.#quantityRows.values()) row.resetSliderRange();
  }

  show(rows: (Quantity | Choice)[], highlight: (part: string | undefined) => void): void {
    const elements = rows.map((row) => {
      const element = "value" in row ? this.#updateQuantityRow(row) : this.#updateChoiceRow(row);
      if (!element.firstChild?.isEqualNode(row.name)) element.firstChild?.replaceWith(row.name);
      element.onpointerenter = () => highlight(row.part);
      element.onpointerleave = () => highlight(undefined);
      return element;
    });
    reconcileChildren(this.element, elements);
  }

  #updateQuantityRow(quantity: Quantity): HTMLElement {
    const row = this.#quantityRows.get(quantity.label) ?? new QuantityRow(quantity);
    this.#quantityRows.set(quantity.label, row);
    row.update(quantity);
    return row.element;
  }

  #updateChoiceRow(choice: Choice): HTMLElement {
    const row = this.#choiceRows.get(choice.label) ?? new ChoiceRow();
    this.#choiceRows.set(choice.label, row);
    row.update(choice);
    return row.element;
  }
}
