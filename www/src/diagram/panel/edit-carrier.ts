// Carries the edit in a value field from one run to the next, while recognition replaces the run.
import type { Diagram } from "chalkwork";

import { matchPart } from "../match-part";
import { type FieldEdit, findQuantityRow, type QuantityRow } from "./quantity-row";

interface SuspendedEdit {
  row: QuantityRow;
  diagram: Diagram;
  part: string;
  unit: string;
  /** The row's index among those of the same part and unit. */
  index: number;
}

export class EditCarrier {
  #suspended: SuspendedEdit | undefined;

  /** `container` holds the rows. */
  constructor(private readonly container: HTMLElement) {}

  /** Whether a field has the focus or unapplied text, and no run to apply it to. */
  get isWaiting(): boolean {
    const row = this.#suspended?.row;
    return row !== undefined && (document.activeElement === row.field || row.edit.text !== undefined);
  }

  /** Detaches the focused field, if there is one, from the run of `diagram`. */
  suspend(diagram: Diagram): void {
    const row = findQuantityRow(document.activeElement);
    if (!row || row.isSuspended) return;
    this.discard();
    const { part, unit } = row.quantity;
    row.isSuspended = true;
    this.#suspended = { row, diagram, part, unit, index: this.#findRows(part, unit).indexOf(row) };
  }

  /** Calls `showRows`, which shows the run of `diagram`, and continues the suspended edit in the same part's row. */
  resume(diagram: Diagram, showRows: () => void): void {
    const suspended = this.#suspended;
    if (!suspended) {
      showRows();
      return;
    }
    const { row, unit, index } = suspended;
    const edit = row.edit;
    const hasFocus = document.activeElement === row.field;
    showRows();
    const part = matchPart(suspended.part, suspended.diagram, diagram);
    const target = part === undefined ? undefined : this.#findRows(part, unit)[index];
    if (target === row) {
      row.isSuspended = false;
      this.#suspended = undefined;
    } else {
      this.discard();
      // The row may belong to another part by now.
      if (hasFocus) row.field.blur();
    }
    if (target) continueEdit(target, edit, hasFocus, target !== row);
  }

  discard(): void {
    const row = this.#suspended?.row;
    this.#suspended = undefined;
    if (!row) return;
    row.isSuspended = false;
    row.discardText();
  }

  #findRows(part: string, unit: string): QuantityRow[] {
    const rows = [...this.container.querySelectorAll("input")].flatMap((field) => findQuantityRow(field) ?? []);
    return rows.filter(({ quantity }) => quantity.part === part && quantity.unit === unit);
  }
}

function continueEdit(row: QuantityRow, edit: FieldEdit, hasFocus: boolean, isOtherRow: boolean): void {
  if (hasFocus) row.field.focus();
  if (isOtherRow) row.resumeEdit(edit);
  if (hasFocus) return;
  // The user left the field while there was no run.
  row.commitText();
  row.discardText();
}
