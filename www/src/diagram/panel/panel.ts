// The side panel of the Diagram mode: what was found, what is wrong, and the domain's own sections.
import "./panel.css";

import type { Problem } from "chalkwork";
import { CircleAlert, TriangleAlert } from "lucide";

import { type Content, isBlank, type Page } from "../../page/page";
import { el, icon } from "../../ui/dom";
import { isTextField } from "../../ui/fields";
import { worksheetOf } from "../../worksheet/worksheet";
import type { Domain } from "../domain";
import type { Slot } from "../host";
import type { Run } from "../run";
import type { Session } from "../session";
import { EditCarrier } from "./edit-carrier";
import { examples } from "./examples";
import { inventory } from "./inventory";
import { Legend } from "./legend";
import { ReadAs } from "./read-as";

export interface PanelHooks {
  openExample: (content: Content) => void;
  highlight: (part: string | undefined) => void;
  notify: (message: string) => void;
  explain: (problem: Problem) => void;
  /** Buttons that settle a problem, if there are any. */
  answersTo: (problem: Problem) => HTMLElement | undefined;
}

export class Panel {
  readonly element: HTMLElement;
  readonly slots: Record<Slot, HTMLElement> = {
    task: el("div", { className: "task" }),
    findings: el("div"),
    results: el("div", { className: "results" }),
    last: el("div", { className: "results" }),
  };
  readonly #page: Page;
  readonly #session: Session;
  readonly #hooks: PanelHooks;
  readonly #summary = el("p", { className: "summary", role: "status" });
  readonly #problems = el("div", { className: "problems" });
  readonly #readAs: ReadAs;
  readonly #findings = el(
    "section",
    { className: "section", ariaLabel: "Findings" },
    this.#summary,
    this.slots.findings,
    this.#problems,
  );
  readonly #examples: HTMLElement;
  readonly #legend: Legend;
  readonly #results = el("div", { className: "results" });
  readonly #inputs = el("div", { className: "inputs", hidden: true });
  readonly #editCarrier = new EditCarrier(this.#inputs);
  readonly #stopListening: (() => void)[] = [];
  #run: Run | undefined;
  #shownProblems: Problem[] = [];

  constructor(page: Page, session: Session, hooks: PanelHooks) {
    this.#page = page;
    this.#session = session;
    this.#hooks = hooks;
    this.#readAs = new ReadAs(page, session);
    this.#examples = examples(session.domains, hooks.openExample);
    page.changed.on(() => this.#showProblems());
    this.#inputs.addEventListener("focusout", () => this.#updateInputs());
    // The browser shows a refusal only on the focused field, and one that is left goes back to its value.
    const reportRefusal = (event: Event) => {
      const field = event.target;
      if (!isTextField(field) || field === document.activeElement) return;
      event.preventDefault();
      hooks.notify(`“${field.value}” was not applied: ${field.validationMessage}`);
    };
    this.#inputs.addEventListener("invalid", reportRefusal, { capture: true });
    this.#legend = new Legend(session.domains);
    const reading = el(
      "div",
      { className: "reading" },
      this.slots.task,
      this.#findings,
      this.#readAs.element,
      this.#examples,
      this.#legend.element,
      this.#results,
      this.slots.results,
      this.slots.last,
    );
    this.element = el("div", { className: "diagram-panel" }, reading, this.#inputs);
  }

  update(): void {
    const { run, subject, failure } = this.#session;
    const { content } = this.#page;
    this.#examples.hidden = !isBlank(content) || content.worksheet !== undefined;
    this.#findings.hidden = isBlank(content) && !failure;
    this.#summary.textContent = this.#summaryText();
    this.#readAs.update();
    this.#showProblems();
    this.#legend.element.hidden = run !== undefined;
    this.#legend.narrow(worksheetOf(content)?.answer.domain);
    const previousRun = this.#run;
    this.#run = run;
    if (previousRun && run !== previousRun) this.#editCarrier.suspend(previousRun.diagram);
    if (isBlank(content)) this.#editCarrier.discard();
    this.#results.hidden = run === undefined;
    this.#updateInputs();
    if (!subject || !run || run === previousRun) return;
    this.#editCarrier.resume(run.diagram, () => this.#followRun(subject.domain, run));
  }

  /** Without a run, only a field that is being edited stays. Its text is applied once the diagram can run again. */
  #updateInputs(): void {
    this.#inputs.hidden = !this.#run && !this.#editCarrier.isWaiting;
    this.#inputs.classList.toggle("suspended", !this.#run);
  }

  #followRun(domain: Domain, run: Run): void {
    if (!domain.results.parentNode) {
      this.#results.replaceChildren(domain.results);
      this.#inputs.replaceChildren(domain.inputs);
    }
    for (const stop of this.#stopListening.splice(0)) stop();
    domain.follow(run, {
      highlight: this.#hooks.highlight,
      set: (part, change) => this.#session.set(part, change),
      on: (signal, listener) => this.#stopListening.push(signal.on(listener)),
    });
  }

  #summaryText(): string {
    const { subject, status, failure } = this.#session;
    if (failure) return `Chalkwork could not read the page: ${failure.message}`;
    if (subject) return `Found ${inventory(subject)}`;
    if (status !== "ready") return status === "loading" ? "Loading the recognizer. You can keep drawing." : "Reading…";
    const { picture, region } = this.#page.content;
    if (region) return "No diagram found in this region.";
    return picture
      ? "No diagram found in this picture. If there is one, drag a region around it."
      : "No diagram found yet.";
  }

  /** Rows that stay are not touched, or they would lose the focus. */
  #showProblems(): void {
    const [{ problems }, shown] = [this.#session, this.#shownProblems];
    if (problems.length === shown.length && problems.every((problem, i) => problem === shown[i])) return;
    this.#shownProblems = problems;
    const rows = problems.flatMap((problem) => [this.#problemRow(problem), this.#hooks.answersTo(problem) ?? []]);
    this.#problems.replaceChildren(...rows.flat());
  }

  #problemRow(problem: Problem): HTMLElement {
    const className = `problem ${problem.blocking ? "blocking" : ""}`;
    const onclick = () => this.#hooks.explain(problem);
    return el(
      "button",
      { type: "button", className, onclick },
      icon(problem.blocking ? CircleAlert : TriangleAlert),
      problem.message,
    );
  }
}
