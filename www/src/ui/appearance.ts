// The top bar's buttons for light and dark, presentation mode and the side panel.
import { Minimize, Moon, PanelRight, Presentation, Sun } from "lucide";

import type { Stage } from "../stage/stage";
import { button, relabel, setPressed } from "./dom";
import { preference, remember } from "./preferences";
import { onKeys } from "./shortcuts";

const root = document.documentElement;

export function themeButton(stage: Stage): HTMLElement {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = preference("theme");
  const isDark = () => (chosen ? chosen === "dark" : system.matches);
  const apply = () => {
    root.dataset.theme = isDark() ? "dark" : "light";
    relabel(element, { label: isDark() ? "Light theme" : "Dark theme", icon: isDark() ? Sun : Moon, shortcut: "T" });
    stage.restyle();
  };
  const toggle = () => {
    chosen = isDark() ? "light" : "dark";
    remember("theme", chosen);
    apply();
  };
  const element = button({ label: "Theme", kind: "icon", onClick: toggle });
  system.addEventListener("change", apply);
  onKeys(["t"], toggle);
  apply();
  return element;
}

export function presentationButton(stage: Stage, refit: () => void): HTMLElement {
  const face = (on: boolean) => ({
    label: on ? "Stop presenting" : "Present",
    icon: on ? Minimize : Presentation,
    shortcut: "F",
  });
  const isOn = () => root.classList.contains("presenting");
  const set = (on: boolean) => {
    root.classList.toggle("presenting", on);
    relabel(element, face(on));
    stage.restyle();
    refit();
  };
  const toggle = () => {
    set(!isOn());
    // Where full screen is missing or refused, the large type still helps.
    if (isOn() && document.fullscreenEnabled) root.requestFullscreen().catch(() => undefined);
    if (!isOn() && document.fullscreenElement) void document.exitFullscreen();
  };
  const element = button({ ...face(false), kind: "icon", onClick: toggle });
  document.addEventListener("fullscreenchange", () => set(document.fullscreenElement !== null));
  // The window may reach its full size only after that event.
  addEventListener("resize", () => {
    if (isOn()) refit();
  });
  onKeys(["f"], toggle);
  return element;
}

export function panelButton(panel: HTMLElement): HTMLElement {
  const toggle = () => {
    panel.hidden = !panel.hidden;
    setPressed(element, !panel.hidden);
  };
  const element = button({ label: "Side panel", icon: PanelRight, kind: "icon", onClick: toggle });
  element.classList.add("quiet");
  setPressed(element, true);
  return element;
}
