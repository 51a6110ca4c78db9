import { ChevronDown } from "lucide";

import { button, el, icon, setPressed } from "../../ui/dom";
import { preference, remember } from "../../ui/preferences";

/** A section of the panel that folds away, and stays so. `switches` sit on its title's line. */
export function fold(title: string, body: HTMLElement, switches?: HTMLElement, openAtFirst = true): HTMLElement {
  const key = `fold.${title}`;
  const show = (open: boolean) => {
    toggle.ariaExpanded = String(open);
    body.hidden = !open;
    if (switches) switches.hidden = !open;
  };
  const toggle = el("button", { type: "button", className: "fold" }, icon(ChevronDown), title);
  toggle.onclick = (event) => {
    if (event.detail > 0) toggle.blur();
    show(toggle.ariaExpanded === "false");
    remember(key, String(toggle.ariaExpanded));
  };
  show((preference(key) ?? String(openAtFirst)) === "true");
  return el(
    "section",
    { className: "section", ariaLabel: title },
    el("header", {}, el("h2", {}, toggle), switches),
    body,
  );
}

/** A row of buttons of which one is on, the first to begin with. */
export function switches<T extends string>(labels: readonly T[], onChange: (label: T) => void): HTMLElement {
  const buttons = labels.map((label, index) => {
    const onClick = () => {
      buttons.forEach((each, i) => setPressed(each, i === index));
      onChange(label);
    };
    return button({ label, onClick });
  });
  buttons.forEach((each, i) => setPressed(each, i === 0));
  return el("div", { className: "switches", role: "group" }, ...buttons);
}
