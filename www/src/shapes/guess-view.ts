// The panel's account of the selected object: what it may be, and why.
import type { Classification, Explanation, Ranked } from "chalkwork";

import type { App } from "../app";
import { button, el, section } from "../ui/dom";
import { usualPicture } from "./correspondence";
import type { Guesser, PageObject } from "./guesser";

const CANDIDATES = 4;

const hint = (text: string) => el("p", { className: "hint" }, text);

/** The explanation of a guess that stands, and not of a forced one. */
export function explanationOf(object: PageObject | undefined): Explanation | undefined {
  const guess = object?.guess;
  if (typeof guess !== "object" || !guess.explanation) return undefined;
  return guess.explanation.label === (guess.taught ?? guess.label) ? guess.explanation : undefined;
}

function verdict({ taught, label, ranked }: Classification): string {
  if (taught) return `You taught this as “${taught}”.`;
  if (label) return `This looks like “${label}”.`;
  return ranked.length > 0 ? "This looks like something new." : "Name it, and it is recognized from then on.";
}

function reasons(explanation: Explanation, { stage }: App): HTMLElement {
  const { edges, missing } = explanation;
  const matched = edges.filter(({ counterpart }) => counterpart !== null).length;
  const words = el(
    "div",
    {},
    hint(
      `${matched} of its ${edges.length} ${edges.length === 1 ? "edge" : "edges"} found a match, in the same colour.`,
    ),
    missing.length > 0 && hint("It lacks:"),
    el("ul", { className: "hint" }, ...missing.map(({ text }) => el("li", {}, text))),
  );
  return el("div", { className: "shape-reasons" }, usualPicture(explanation, stage.palette), words);
}

function candidate({ label, score }: Ranked, teach: (label: string) => void): HTMLElement {
  const element = button({ label, onClick: () => teach(label) });
  element.title = element.ariaLabel = `Teach it as “${label}”`;
  element.classList.add("shape-candidate");
  const bar = element.appendChild(el("span", { className: "shape-score" }));
  bar.style.setProperty("--score", `${100 * Math.max(0, score)}%`);
  return element;
}

function account(app: App, guesser: Guesser): (Node | false | undefined)[] {
  const object = guesser.selected;
  if (!object) return [hint("Draw anything, and give it a name. One or two examples are enough to recognize it.")];
  const { guess } = object;
  if (typeof guess !== "object") return [hint(guess ?? "Looking…")];
  const explanation = explanationOf(object);
  const teach = (label: string) => guesser.teach(label, object);
  const candidates = guess.ranked.slice(0, CANDIDATES).map((ranked) => candidate(ranked, teach));
  return [
    el("p", { className: "shape-verdict" }, verdict(guess)),
    explanation && reasons(explanation, app),
    candidates.length > 0 && el("div", {}, hint("Tap the right name to teach it."), ...candidates),
    guesser.isLassoed && button({ label: "Group strokes automatically", onClick: () => guesser.forgetLassos() }),
  ];
}

export function guessView(app: App, guesser: Guesser): HTMLElement {
  const body = el("div", { className: "shape-guess" });
  const render = () => body.replaceChildren(...account(app, guesser).filter((part) => part instanceof Node));
  guesser.changed.on(render);
  app.stage.restyled.on(render);
  render();
  return section("This drawing", body);
}
