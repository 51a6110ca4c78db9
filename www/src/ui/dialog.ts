import { X } from "lucide";

import { button, el } from "./dom";

/** Shows a modal dialog, which is removed once it closes. The focus starts on what has `autofocus`. */
export function openDialog(title: string, body: Node[], buttons: HTMLElement[] = []): HTMLDialogElement {
  const close = button({ label: "Close", icon: X, kind: "icon", shortcut: "Esc", onClick: () => dialog.close() });
  const dialog = el(
    "dialog",
    { className: "dialog", ariaLabel: title, onclose: () => dialog.remove() },
    el("div", { className: "dialog-title" }, el("h2", {}, title), close),
    ...body,
    buttons.length > 0 && el("div", { className: "dialog-buttons" }, ...buttons),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** An input under its label. */
export function field(label: string, input: HTMLElement): HTMLElement {
  return el("label", { className: "field" }, el("span", {}, label), input);
}
