// The student's side: the prompt, and one hint at a time. Each fault is first pointed at, and only then spelled out.
import type { Diagram, Difference } from "chalkwork";
import { CircleCheck, ImagePlus, Lightbulb } from "lucide";

import type { App } from "../app";
import { highlight } from "../diagram/highlight";
import type { Session } from "../diagram/session";
import type { Worksheet } from "../page/page";
import { button, el, icon, relabel } from "../ui/dom";
import { worksheetOf } from "./worksheet";

/** What the student has been told of the drawing. */
type Verdict =
  | { kind: "unchecked" | "empty" | "right" }
  | { kind: "mended"; left: number }
  | { kind: "hint"; diagram: Diagram; differences: Difference[]; index: number; spelledOut: boolean }
  // A half-drawn part changes what is wrong without mending it, and the words of the hint are still wanted then.
  | { kind: "outdated"; told: [lead: string, text: string]; left: number };

const things = (count: number) => (count === 1 ? "1 thing" : `${count} things`);

function textOf(verdict: Verdict): [lead: string, text: string] {
  switch (verdict.kind) {
    case "unchecked":
      return ["", ""];
    case "empty":
      return ["Nothing to check yet.", "Draw the parts, and join them up."];
    case "right":
      return ["That's right.", "Your diagram matches the answer."];
    case "mended":
      return ["That part is mended.", `There ${verdict.left === 1 ? "is" : "are"} ${things(verdict.left)} left.`];
    case "outdated":
      return verdict.told;
    case "hint": {
      const { differences, index, spelledOut } = verdict;
      const { hint = "", message = "" } = differences[index] ?? {};
      const lead = differences.length > 1 ? `Hint ${index + 1} of ${differences.length}.` : "One thing to mend.";
      return [lead, spelledOut ? message : hint];
    }
  }
}

function nextStep(verdict: Verdict): string {
  if (verdict.kind === "outdated") return "Check again";
  if (verdict.kind !== "hint") return "Check my drawing";
  if (!verdict.spelledOut) return "Tell me more";
  return verdict.index + 1 < verdict.differences.length ? "Next hint" : "Check again";
}

export class Task {
  readonly element: HTMLElement;
  readonly #prompt = el("p", { className: "prompt" });
  readonly #verdictLine = el("div", { className: "verdict", role: "status" });
  readonly #misread = el("p", { className: "hint" }, "If a part was misread, tap its name to correct it.");
  readonly #button = button({ label: "", kind: "primary", onClick: () => this.advance() });
  #worksheet: Worksheet | undefined;
  #verdict: Verdict = { kind: "unchecked" };
  /** The student asked before the page had been read. */
  #asked = false;

  constructor(
    private readonly app: App,
    private readonly session: Session,
  ) {
    const title = el("h2", {}, "Worksheet");
    this.element = el("section", { className: "section worksheet", ariaLabel: "Worksheet", hidden: true });
    const onClick = () => app.pictures.choose({ asAnswer: true });
    const photo = button({ label: "Answer with a photo", icon: ImagePlus, onClick });
    const actions = el("div", { className: "worksheet-actions" }, this.#button, photo);
    this.element.append(title, this.#prompt, this.#verdictLine, actions, this.#misread);
    app.page.changed.on(() => this.#followPage());
    session.changed.on(() => this.#check());
  }

  /** Does what the button says. */
  advance(): void {
    const verdict = this.#verdict;
    if (!this.#worksheet) return;
    this.session.reset();
    const isCurrent = verdict.kind === "hint" && this.session.status === "ready";
    if (isCurrent && !verdict.spelledOut) {
      this.#show({ ...verdict, spelledOut: true });
    } else if (isCurrent && verdict.index + 1 < verdict.differences.length) {
      this.#show({ ...verdict, index: verdict.index + 1, spelledOut: false });
    } else {
      this.#asked = true;
      this.#check();
    }
  }

  drawOverlay(context: CanvasRenderingContext2D): void {
    const [verdict, { stage }] = [this.#verdict, this.app];
    if (verdict.kind !== "hint" || this.session.run?.pose()) return;
    const parts = verdict.differences[verdict.index]?.parts.attempt ?? [];
    highlight(context, stage, verdict.diagram, parts, stage.palette.highlighter);
  }

  #followPage(): void {
    const worksheet = worksheetOf(this.app.page.content);
    if (worksheet === this.#worksheet) return;
    this.#worksheet = worksheet;
    this.#asked = false;
    this.element.hidden = !worksheet;
    this.#prompt.textContent = worksheet?.prompt ?? "";
    this.#show({ kind: "unchecked" });
  }

  /** Once the student has asked, each change to the drawing is checked too, but gives no new hint away. */
  #check(): void {
    const [worksheet, { status, subject }] = [this.#worksheet, this.session];
    if (!worksheet || status !== "ready" || (!this.#asked && this.#verdict.kind === "unchecked")) return;
    const judge = async () => {
      const diagram = subject?.diagram.network.elements.length ? subject.diagram : undefined;
      const differences = diagram && (await (await this.app.chalk).compare(worksheet.answer, diagram)).differences;
      if (worksheet !== this.#worksheet || subject !== this.session.subject) return;
      const empty: Verdict = { kind: this.#asked ? "empty" : "unchecked" };
      this.#show(diagram && differences ? this.#verdictOn(diagram, differences) : empty);
      this.#asked = false;
    };
    judge().catch((error: unknown) => {
      this.#asked = false;
      this.app.report(`This worksheet cannot be checked: ${error instanceof Error ? error.message : String(error)}`);
    });
  }

  #verdictOn(diagram: Diagram, differences: Difference[]): Verdict {
    const before = this.#verdict;
    if (differences.length === 0) return { kind: "right" };
    if (this.#asked) return { kind: "hint", diagram, differences, index: 0, spelledOut: false };
    if (before.kind === "mended" && differences.length <= before.left) return { ...before, left: differences.length };
    const mended: Verdict = { kind: "mended", left: differences.length };
    if (before.kind === "outdated") return differences.length < before.left ? mended : before;
    if (before.kind !== "hint") return { kind: "unchecked" };
    const told = before.differences[before.index];
    const index = differences.findIndex(({ message }) => message === told?.message);
    if (index >= 0) return { ...before, diagram, differences, index };
    const left = before.differences.length;
    return differences.length < left ? mended : { kind: "outdated", told: textOf(before), left };
  }

  #show(verdict: Verdict): void {
    this.#verdict = verdict;
    const [lead, text] = textOf(verdict);
    const line = el("p", {}, el("b", {}, lead), ` ${text}`);
    // A screen reader repeats whatever is put here.
    if (line.textContent.trim() !== this.#verdictLine.textContent) {
      const symbol = verdict.kind === "right" || verdict.kind === "mended" ? CircleCheck : Lightbulb;
      this.#verdictLine.replaceChildren(...(lead ? [icon(symbol), line] : []));
    }
    this.#misread.hidden = verdict.kind !== "hint";
    this.#verdictLine.dataset.kind = verdict.kind;
    relabel(this.#button, { label: nextStep(verdict), shortcut: "W" });
    this.app.stage.redraw();
  }
}
