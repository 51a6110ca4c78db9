// Menus. Each is a modal dialog, so the tap that dismisses it leaves no ink and the focus returns by itself.
import type { Point } from "chalkwork";
import type { IconNode } from "lucide";

import { button, type ButtonOptions, el, icon } from "./dom";

export interface MenuItem {
  label: string;
  icon?: IconNode;
  /** A word or two at the right, such as a file's ending. */
  hint?: string;
  disabled?: boolean;
  /** Shares its row with the next, as one of many short choices. */
  compact?: boolean;
  /** Stands out as a likely choice. */
  suggested?: boolean;
  /** Told when the pointer or the focus comes to it, and when it leaves. */
  preview?(on: boolean): void;
  run(): void;
}

/** A string is a heading, and an empty one only a line. */
export type MenuEntry = MenuItem | string;

/** Between a menu and both what opened it and the window's edge, in pixels. */
const CLEARANCE = 10;

function itemOf(item: MenuItem, close: () => void): HTMLElement {
  const element = el(
    "button",
    { type: "button", role: "menuitem", className: "button", disabled: item.disabled ?? false, tabIndex: -1 },
    item.icon && icon(item.icon),
    el("span", {}, item.label),
    item.hint !== undefined && el("span", { className: "hint" }, item.hint),
  );
  element.classList.toggle("compact", item.compact ?? false);
  element.classList.toggle("suggested", item.suggested ?? false);
  element.onpointermove = () => element.focus({ preventScroll: true });
  element.onfocus = () => item.preview?.(true);
  element.onblur = () => item.preview?.(false);
  element.onclick = () => {
    close();
    item.run();
  };
  return element;
}

function headingOf(text: string): HTMLElement {
  return text ? el("p", { className: "menu-heading", role: "presentation" }, text) : el("hr");
}

/** The item that a key moves the focus to. A letter goes to the next item that starts with it. */
function itemAfter(key: string, items: HTMLElement[]): HTMLElement | undefined {
  const at = items.findIndex((item) => item === document.activeElement);
  const onward = [...items.slice(at + 1), ...items.slice(0, at + 1)];
  const named = { ArrowDown: onward[0], ArrowUp: items.at(Math.max(at, 0) - 1), Home: items[0], End: items.at(-1) };
  if (key in named) return named[key as keyof typeof named];
  return key.length === 1 ? onward.find((item) => item.textContent[0]?.toLowerCase() === key.toLowerCase()) : undefined;
}

/** Beside a point of the screen or under an element, and never over either unless the window leaves no choice. */
function place(menu: HTMLElement, anchor: Point | DOMRect): void {
  const { width, height } = menu.getBoundingClientRect();
  const fitsRight = anchor.x + width + 2 * CLEARANCE < innerWidth;
  const [left, top] =
    anchor instanceof DOMRect
      ? [anchor.right - width, anchor.bottom + CLEARANCE]
      : [fitsRight ? anchor.x + CLEARANCE : anchor.x - CLEARANCE - width, anchor.y + CLEARANCE];
  const within = (start: number, room: number) => `${Math.max(CLEARANCE, Math.min(start, room - CLEARANCE))}px`;
  Object.assign(menu.style, { left: within(left, innerWidth - width), top: within(top, innerHeight - height) });
}

/** The dialog fires `close` when the menu goes, whether or not something was chosen. */
export function openMenu(label: string, entries: MenuEntry[], anchor: Point | DOMRect): HTMLDialogElement {
  const close = () => dialog.close();
  const rows = entries.map((entry) => (typeof entry === "string" ? headingOf(entry) : itemOf(entry, close)));
  const menu = el("div", { role: "menu", ariaLabel: label }, ...rows);
  const dialog = el("dialog", { className: "menu", ariaLabel: label, onclose: () => dialog.remove() }, menu);
  const items = rows.filter((row) => row.matches("button:enabled"));
  dialog.onkeydown = (event) => {
    if (event.key === "Tab") close();
    const next = itemAfter(event.key, items);
    if (next || event.key === "Tab") event.preventDefault();
    next?.focus();
  };
  // The touch that opened the menu still ends in a click, which must neither dismiss it nor choose from it.
  let pressed = false;
  dialog.onpointerdown = () => (pressed = true);
  const onClick = (event: MouseEvent) => {
    if (event.detail > 0 && !pressed) event.stopPropagation();
    else if (event.target === dialog) close();
  };
  dialog.addEventListener("click", onClick, { capture: true });
  dialog.oncontextmenu = (event) => event.preventDefault();
  document.body.append(dialog);
  dialog.showModal();
  place(dialog, anchor);
  // A list that scrolls needs one stop for the Tab key.
  if (items[0]) items[0].tabIndex = 0;
  items[0]?.focus();
  return dialog;
}

/** A button whose menu is made afresh each time that it opens. */
export function menuButton(face: Omit<ButtonOptions, "onClick">, entries: () => MenuEntry[]): HTMLButtonElement {
  const onClick = () => {
    element.ariaExpanded = "true";
    const menu = openMenu(face.label, entries(), element.getBoundingClientRect());
    menu.addEventListener("close", () => (element.ariaExpanded = "false"));
  };
  const element = Object.assign(button({ ...face, onClick }), { ariaHasPopup: "menu", ariaExpanded: "false" });
  return element;
}
