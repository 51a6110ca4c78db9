import { Pause, PencilRuler, Play, RotateCcw } from "lucide";

import { button, el, relabel, setPressed } from "../ui/dom";
import type { Run } from "./run";

export interface TransportActions {
  togglePlay: () => void;
  reset: () => void;
  toggleClean: () => void;
}

/** The bar at the bottom that plays the diagram. */
export class Transport {
  readonly element: HTMLElement;
  readonly #play: HTMLButtonElement;
  readonly #reset: HTMLButtonElement;
  readonly #clean: HTMLButtonElement;
  readonly #clock = el("span", { className: "clock", role: "timer" });

  constructor({ togglePlay, reset, toggleClean }: TransportActions) {
    this.#play = button({ label: "Play", icon: Play, shortcut: "Space", kind: "primary", onClick: togglePlay });
    this.#reset = button({ label: "Reset", icon: RotateCcw, kind: "icon", shortcut: "Backspace", onClick: reset });
    this.#clean = button({ label: "Clean view", icon: PencilRuler, shortcut: "V", onClick: toggleClean });
    this.element = el(
      "div",
      { className: "transport bar card" },
      el("div", { className: "group" }, this.#play, this.#reset, this.#clock),
      el("div", { className: "group" }, this.#clean),
    );
  }

  /** The buttons act on all `runs`. The clock is that of `run`, and `idleText` takes its place if there is none. */
  update(run: Run | undefined, runs: Run[], clean: boolean, idleText: string): void {
    const face = runs.some(({ playing }) => playing) ? { label: "Pause", icon: Pause } : { label: "Play", icon: Play };
    if (face.label !== this.#play.ariaLabel) relabel(this.#play, { ...face, shortcut: "Space" });
    this.#play.classList.toggle("idle", !run && runs.length === 0);
    this.#reset.disabled = !runs.some((each) => each.pose());
    this.#clean.disabled = !run;
    setPressed(this.#clean, clean);
    if (run) this.showTime(run);
    else this.#clock.textContent = idleText;
  }

  showTime(run: Run): void {
    const text = run.clockText();
    if (text !== this.#clock.textContent) this.#clock.textContent = text;
  }
}
