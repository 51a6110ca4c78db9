import { Minus, Plus, Scan } from "lucide";

import type { View } from "../stage/view";
import { button, el } from "./dom";
import { onKeys } from "./shortcuts";

/** The factor of one press of a zoom button. */
const ZOOM_STEP = 1.25;

export function zoomControls(view: View, fit: () => void): HTMLElement {
  const zoomIn = () => view.zoomBy(ZOOM_STEP);
  const zoomOut = () => view.zoomBy(1 / ZOOM_STEP);
  const level = el("span", { className: "zoom-level" }, "100%");
  view.changed.on(() => (level.textContent = `${Math.round(view.zoom * 100)}%`));
  onKeys(["+", "="], zoomIn);
  onKeys(["-"], zoomOut);
  onKeys(["0"], fit);
  return el(
    "section",
    { className: "zoom card", ariaLabel: "Zoom" },
    button({ label: "Zoom out", icon: Minus, kind: "icon", shortcut: "−", onClick: zoomOut }),
    level,
    button({ label: "Zoom in", icon: Plus, kind: "icon", shortcut: "+", onClick: zoomIn }),
    button({ label: "Fit the page, then its diagram", icon: Scan, kind: "icon", shortcut: "0", onClick: fit }),
  );
}
