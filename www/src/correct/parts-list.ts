// The panel's way to correct: every part as a button, for the keyboard and for screen readers.
import type { Problem } from "chalkwork";

import type { App } from "../app";
import { fold } from "../diagram/panel/fold";
import type { Session } from "../diagram/session";
import { centre } from "../page/box";
import { button, el } from "../ui/dom";
import type { Corrector } from "./corrector";
import { describePart, doubtedBy } from "./doubts";

export class PartsList {
  readonly element: HTMLElement;
  readonly #parts = el("div", { className: "choices" });
  readonly #forget: HTMLElement;

  constructor(
    private readonly app: App,
    private readonly session: Session,
    private readonly corrector: Corrector,
    private readonly highlight: (part: string | undefined) => void,
  ) {
    const { page } = app;
    const onClick = () => page.edit({ ...page.content, edits: undefined });
    this.#forget = button({ label: "Forget the corrections", onClick });
    const hint = el("p", { className: "hint" }, "Or tap a part's name. For a missed one, press long on its ink.");
    const body = el("div", { className: "parts-list" }, this.#parts, hint, this.#forget);
    this.element = fold("Correct a part", body, undefined, false);
  }

  update(): void {
    const { subject, domains } = this.session;
    this.#forget.hidden = !this.app.page.content.edits?.length;
    this.element.hidden = !subject && this.#forget.hidden;
    const focused = [...this.#parts.children].indexOf(document.activeElement as Element);
    const buttons = subject?.diagram.symbols.map(({ id }) => {
      const onClick = () => this.corrector.correct(id, element.getBoundingClientRect());
      const element = button({ label: describePart(domains, subject.diagram, id), onClick });
      element.ariaHasPopup = "menu";
      element.onpointerenter = element.onfocus = () => this.highlight(id);
      element.onpointerleave = element.onblur = () => this.highlight(undefined);
      return element;
    });
    this.#parts.replaceChildren(...(buttons ?? []));
    // The keyboard stays where it was, though the part there may be another now.
    if (focused >= 0) (buttons?.[focused] ?? buttons?.at(-1))?.focus();
  }

  /** The answers to a doubt: that it is right, and the runners-up. */
  answersTo(problem: Problem): HTMLElement | undefined {
    if (problem.code === "unused-arrow" && problem.box) {
      const from = centre(problem.box);
      const onClick = () => this.corrector.apply({ action: "mark", kind: "force", from });
      return el("div", { className: "choices" }, button({ label: "It is a force", onClick }));
    }
    const [part, diagram] = [doubtedBy(problem), this.session.subject?.diagram];
    if (!part || !diagram) return undefined;
    const more = button({
      label: "Something else…",
      onClick: () => this.corrector.correct(part, more.getBoundingClientRect()),
    });
    const element = el("div", { className: "choices", role: "group", ariaLabel: `What ${part} is` }, more);
    const fill = async () => {
      const offers = await (await this.app.chalk).offerEdits(diagram, { part });
      const likeliest = offers.filter(({ likely }, i) => likely || i === 0);
      more.before(...likeliest.map(({ label, edit }) => button({ label, onClick: () => this.corrector.apply(edit) })));
    };
    fill().catch((error: unknown) => this.app.report(error));
    return element;
  }
}
