// Deletion from lists: one item for each click or double-click, and an undo stack of the deleted items.
import { Trash2 } from "lucide";

import { button, type ButtonOptions, el } from "./dom";

/** Limits within which a second tap counts as a double tap. iOS reports a click count of 1 for every tap. */
const DOUBLE_TAP_INTERVAL_MS = 400;
const DOUBLE_TAP_DISTANCE_PX = 24;

function isNearPreviousClick(previous: PointerEvent, event: PointerEvent): boolean {
  return (
    event.timeStamp - previous.timeStamp < DOUBLE_TAP_INTERVAL_MS &&
    Math.hypot(event.clientX - previous.clientX, event.clientY - previous.clientY) < DOUBLE_TAP_DISTANCE_PX
  );
}

function isRepeatedClick(previous: PointerEvent, event: PointerEvent): boolean {
  if (event.detail !== 1) return event.detail > 1;
  return event.pointerType !== "mouse" && isNearPreviousClick(previous, event);
}

/** Discards the remaining clicks of the double-click that `first` starts, whichever element they hit. */
function suppressRepeatedClicks(first: PointerEvent): void {
  const controller = new AbortController();
  const options = { capture: true, signal: controller.signal };
  // The canvas draws on `pointerdown`, which has no click count.
  const onPointerDown = (event: PointerEvent) => {
    if (isNearPreviousClick(first, event)) event.stopPropagation();
  };
  const onClick = (event: PointerEvent) => {
    if (!isRepeatedClick(first, event)) {
      controller.abort();
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("pointerdown", onPointerDown, options);
  addEventListener("click", onClick, options);
}

/** An icon button for which a double-click is one click, although another control moves under the pointer. */
export function createDeleteButton(options: Pick<ButtonOptions, "label" | "icon" | "onClick">): HTMLButtonElement {
  const element = button({ icon: Trash2, kind: "icon", ...options });
  element.addEventListener("click", suppressRepeatedClicks);
  return element;
}

interface Deletion {
  message: string;
  restore: () => Promise<unknown>;
}

/** A status line that offers to restore the latest deletion, and then each earlier one. Hidden while it is empty. */
export class DeletionStack {
  readonly #message = el("span");
  readonly #restoreButton = button({ label: "Bring it back", onClick: () => void this.#restoreLatest() });
  readonly element = el("p", { className: "deletions hint row", role: "status" }, this.#message, this.#restoreButton);
  readonly #deletions: Deletion[] = [];

  /** `reportError` receives the error of a failed restore. That deletion stays on the stack. */
  constructor(private readonly reportError: (error: unknown) => void) {
    this.#render();
  }

  /** If the deletion removed the focused control, the focus moves to the restore button. */
  push(message: string, restore: Deletion["restore"]): void {
    this.#deletions.push({ message, restore });
    this.#render();
    if (document.activeElement === document.body) this.#restoreButton.focus({ preventScroll: true });
  }

  async #restoreLatest(): Promise<void> {
    const deletion = this.#deletions.pop();
    if (!deletion) return;
    this.#render();
    try {
      await deletion.restore();
    } catch (error) {
      this.#deletions.push(deletion);
      this.#render();
      this.reportError(error);
    }
  }

  #render(): void {
    const latest = this.#deletions.at(-1);
    const earlierCount = this.#deletions.length - 1;
    this.element.hidden = !latest;
    this.#message.textContent = latest
      ? latest.message + (earlierCount > 0 ? ` (${earlierCount} more before it)` : "")
      : "";
  }
}
