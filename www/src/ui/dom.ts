// Builds elements by DOM calls alone, so that a user's text can never become markup.
import { createElement, type IconNode } from "lucide";

import { commitPendingEdit } from "./fields";

type Child = Node | string | false | undefined;

export function el<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/** Like `replaceChildren`, but never detaches a child that contains the focus and is among `children`. */
export function reconcileChildren(parent: Element, children: readonly Element[]): void {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next || (child.parentNode === parent && child.contains(document.activeElement))) {
      next = child.nextElementSibling;
    } else {
      parent.insertBefore(child, next);
    }
  }
}

export function icon(shape: IconNode): SVGElement {
  return createElement(shape, { class: "icon", "aria-hidden": "true" });
}

export interface ButtonOptions {
  label: string;
  icon?: IconNode;
  /** An `icon` button shows its label only as a tooltip. */
  kind?: "primary" | "plain" | "icon";
  /** The key that does the same, for the tooltip. */
  shortcut?: string;
  onClick: () => void;
}

export function button(options: ButtonOptions): HTMLButtonElement {
  const element = el("button", { type: "button", className: `button ${options.kind ?? "plain"}-button` });
  element.onclick = (event) => {
    // A clicked button gives the focus back, or the space bar would click it again instead of playing.
    if (event.detail > 0) element.blur();
    // On iOS, tapping a button leaves the focus in a field.
    commitPendingEdit();
    options.onClick();
  };
  relabel(element, options);
  return element;
}

export function relabel(element: HTMLElement, face: Pick<ButtonOptions, "label" | "icon" | "shortcut">): void {
  element.title = face.shortcut ? `${face.label} (${face.shortcut})` : face.label;
  element.ariaLabel = face.label;
  element.replaceChildren(...(face.icon ? [icon(face.icon)] : []), el("span", { className: "label" }, face.label));
}

export function setPressed(element: HTMLElement, pressed: boolean): void {
  element.ariaPressed = String(pressed);
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return el("section", { className: "section", ariaLabel: title }, el("h2", {}, title), ...children);
}

/** How long a browser may take to start reading a download, in milliseconds. */
const DOWNLOAD_GRACE = 60_000;

export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE);
}
