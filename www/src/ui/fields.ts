// Behavior that all text fields share. Each field applies its text on `change` or `blur`.

export function isTextField(target: EventTarget | null): target is HTMLInputElement {
  return target instanceof HTMLInputElement && (target.type === "text" || target.type === "search");
}

/**
 * Applies the text of the focused field, synchronously. Call it before reading or replacing the state that fields
 * edit. The field loses the focus unless `keepFocus` is set.
 */
export function commitPendingEdit({ keepFocus = false } = {}): void {
  const field = document.activeElement;
  if (!isTextField(field)) return;
  const { selectionStart, selectionEnd } = field;
  field.blur();
  if (!keepFocus) return;
  field.focus({ preventScroll: true });
  field.setSelectionRange(selectionStart, selectionEnd);
}

/** Call it before any other `pagehide` listener is added, so that those see the committed edit. */
export function installFieldListeners(): void {
  // The tap that focuses a field selects its text. A second tap sets the caret, and a drag keeps its own selection.
  let unfocusedTarget: EventTarget | null = null;
  const recordTarget = ({ target }: Event) => (unfocusedTarget = target === document.activeElement ? null : target);
  addEventListener("pointerdown", recordTarget, { capture: true });
  addEventListener("click", ({ target }) => {
    if (target === unfocusedTarget && isTextField(target) && target.selectionStart === target.selectionEnd) {
      target.select();
    }
  });
  for (const type of ["beforeunload", "pagehide"]) addEventListener(type, () => commitPendingEdit());
}
