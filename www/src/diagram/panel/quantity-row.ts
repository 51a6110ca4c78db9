// The row of one numeric value: its name, a slider, a text field and its unit.
import { el } from "../../ui/dom";
import { formatValue, parseValue } from "../notation";
import { formatNumber } from "./numbers";
import type { Quantity } from "./rows";
import { Slider } from "./slider";

/** The range of a logarithmic slider on either side of its midpoint. */
const RANGE_DECADES = 1.5;
const NEAR_RANGE_DECADES = 0.3;

/** The state of a field that is being edited, in a form that another row can take over. */
export interface FieldEdit {
  /** Undefined if nothing has been typed yet. */
  text: string | undefined;
  selection: [start: number | null, end: number | null];
}

const rowsByField = new WeakMap<Element, QuantityRow>();

export function findQuantityRow(field: Element | null): QuantityRow | undefined {
  return field ? rowsByField.get(field) : undefined;
}

function formatQuantity({ value, unit, prefixed, assumed }: Quantity): string {
  return prefixed ? formatValue(value, unit).slice(0, -unit.length).trim() : formatNumber(value, assumed ? 3 : 12);
}

export class QuantityRow {
  readonly field = el("input", { type: "text", autocapitalize: "off", autocomplete: "off", enterKeyHint: "done" });
  readonly #slider = new Slider((position) => this.#apply(() => Number(this.#toValue(position).toPrecision(3))));
  readonly #unit = el("span", { className: "hint" });
  readonly element = el("div", { className: "value-row" }, el("span"), this.#slider.element, this.field, this.#unit);
  /** The value at the midpoint of a logarithmic slider, or at the end of a linear one. Zero until it is chosen. */
  #reference = 0;
  /** Whether the field holds typed text that has not been applied. */
  #isDirty = false;

  constructor(public quantity: Quantity) {
    rowsByField.set(this.field, this);
    this.field.oninput = () => {
      this.#isDirty = true;
      this.field.setCustomValidity("");
    };
    this.field.onkeydown = ({ key }) => {
      if (key === "Enter") this.commitText();
      if (key === "Escape") this.discardText();
    };
    // Not on `change`, which text that another row handed over does not fire.
    this.field.onblur = () => {
      if (this.isSuspended) return;
      this.commitText();
      this.discardText();
    };
  }

  /** A suspended row has no run: its field keeps its text and applies nothing. */
  get isSuspended(): boolean {
    return this.element.classList.contains("suspended");
  }

  set isSuspended(isSuspended: boolean) {
    this.element.classList.toggle("suspended", isSuspended);
    this.#slider.element.disabled = isSuspended;
  }

  get edit(): FieldEdit {
    const { value, selectionStart, selectionEnd } = this.field;
    return { text: this.#isDirty ? value : undefined, selection: [selectionStart, selectionEnd] };
  }

  resumeEdit({ text, selection }: FieldEdit): void {
    this.#isDirty = text !== undefined;
    if (text !== undefined) this.field.value = text;
    this.field.setSelectionRange(...selection);
  }

  commitText(): void {
    if (!this.#isDirty || this.isSuspended) return;
    const text = this.field.value;
    this.#apply(() => parseValue(text, this.quantity.unit));
  }

  discardText(): void {
    this.#isDirty = false;
    this.field.setCustomValidity("");
    this.update(this.quantity);
  }

  resetSliderRange(): void {
    this.#reference = 0;
  }

  update(quantity: Quantity): void {
    this.quantity = quantity;
    const { label, value, unit, scale, assumed, prefixed } = quantity;
    // A typed value may lie past the slider's end, and then the slider moves its range there.
    if (!(Math.abs(this.#toPosition(value)) <= 1.01) || this.#reference === 0) {
      this.#reference = typeof scale === "number" ? Math.max(scale, Math.abs(value)) : value || 1;
    }
    const text = formatQuantity(quantity);
    this.#slider.position = this.#toPosition(value);
    Object.assign(this.#slider.element, { ariaLabel: label, ariaValueText: `${text} ${unit}` });
    if (!this.#isDirty) this.#showText(text);
    // A phone's decimal keypad has neither a minus sign nor letters.
    const isPositive = scale === "log" || scale === "log-near";
    this.field.inputMode = isPositive && !prefixed ? "decimal" : "text";
    this.field.ariaLabel = `${label} in ${unit}`;
    this.field.title = assumed ? "Assumed: you have not set this value" : "";
    this.#unit.textContent = unit;
    this.element.classList.toggle("assumed", assumed);
  }

  /** Keeps a full selection, so that the next key still replaces the text. */
  #showText(text: string): void {
    const { field } = this;
    field.ariaInvalid = "false";
    if (field.value === text) return;
    const isSelected = field.selectionStart === 0 && field.selectionEnd === field.value.length;
    field.value = text;
    if (isSelected && document.activeElement === field) field.select();
  }

  /** If `getValue` or the simulation throws, the field keeps its text and shows the error. */
  #apply(getValue: () => number): void {
    const { text } = this.edit;
    try {
      const value = getValue();
      this.#isDirty = false;
      this.quantity.set(value);
      this.field.setCustomValidity("");
    } catch (error) {
      this.#isDirty = text !== undefined;
      if (text !== undefined) this.field.value = text;
      this.field.setCustomValidity(error instanceof Error ? error.message : String(error));
    }
    this.field.ariaInvalid = String(!this.field.reportValidity());
  }

  get #decades(): number {
    return this.quantity.scale === "log-near" ? NEAR_RANGE_DECADES : RANGE_DECADES;
  }

  #toValue(position: number): number {
    const { scale } = this.quantity;
    if (typeof scale === "number") return position * this.#reference;
    return scale === "log-from-zero" && position === -1 ? 0 : this.#reference * 10 ** (this.#decades * position);
  }

  #toPosition(value: number): number {
    if (typeof this.quantity.scale === "number") return value / this.#reference;
    return value === 0 ? -1 : Math.log10(value / this.#reference) / this.#decades;
  }
}
