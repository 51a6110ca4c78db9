import { commitPendingEdit } from "./fields";

/** Shortcuts that have no meaning in a text field, and so also work while one has the focus. */
const GLOBAL_KEYS = ["ctrl+s", "ctrl+o"];

/** Whether a key or a paste belongs to a field or a dialog rather than to the page. */
export function isTyping(event: Event): boolean {
  const fields = "input:not([type=range], [type=checkbox]), textarea, select, dialog";
  return event.target instanceof Element && event.target.closest(fields) !== null;
}

function getKeyName(event: KeyboardEvent): string {
  const command = event.ctrlKey || event.metaKey;
  return `${command ? "ctrl+" : ""}${command && event.shiftKey ? "shift+" : ""}${event.key.toLowerCase()}`;
}

/** Runs `action` on any of the keys, named like "p", " " or "ctrl+shift+z". Returns a function that stops it. */
export function onKeys(keys: string[], action: () => void): () => void {
  const listener = (event: KeyboardEvent) => {
    const key = getKeyName(event);
    if (event.defaultPrevented || event.altKey || !keys.includes(key)) return;
    if (isTyping(event) && !GLOBAL_KEYS.includes(key)) return;
    const clicksControl = event.target instanceof Element && event.target.matches("button, summary, [type=checkbox]");
    if (event.key === " " && clicksControl) return;
    event.preventDefault();
    commitPendingEdit({ keepFocus: true });
    action();
  };
  addEventListener("keydown", listener);
  return () => removeEventListener("keydown", listener);
}
