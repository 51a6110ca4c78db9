// The menu that corrects a part, and the ways to open it. Rust decides what it offers.
import type { Diagram, Edit, Offer, Point, Target } from "chalkwork";
import { FlipHorizontal2, type IconNode, Link2, Scissors, ToggleLeft, Trash2, Wrench } from "lucide";

import type { App, Gesture, Tool } from "../app";
import { highlight } from "../diagram/highlight";
import { remOnPage } from "../diagram/marks";
import { reachOf } from "../diagram/parts";
import type { Session } from "../diagram/session";
import { contains, grow, sizeOf } from "../page/box";
import { type InkStroke, strokeBox } from "../page/page";
import { isTap, watchTap } from "../stage/tap";
import { type MenuEntry, openMenu } from "../ui/menu";
import { describePart, doubtAt } from "./doubts";

/** The largest letter, in rem on the screen. */
const LETTER = 3;

const ICONS: Partial<Record<Edit["action"], IconNode>> = {
  flip: FlipHorizontal2,
  switch: ToggleLeft,
  join: Link2,
  part: Scissors,
  delete: Trash2,
};

export class Corrector {
  readonly tool: Tool = {
    id: "correct",
    label: "Correct a part by tapping it",
    icon: Wrench,
    key: "c",
    cursor: "pointer",
    begin: (point) => this.#point(point),
  };
  /** What the open menu is about, and the offer under its pointer. */
  #open: { diagram: Diagram | undefined; target: Target; parts: string[] } | undefined;
  /** The last stroke, if nothing has been done since. */
  #written: InkStroke | undefined;

  constructor(
    private readonly app: App,
    private readonly session: Session,
  ) {
    // The page has changed by the time that the pen says so.
    app.page.changed.on(() => (this.#written = undefined));
    app.toolbar.pen.wrote.on((stroke) => (this.#written = stroke));
  }

  apply(edit: Edit): void {
    const { page } = this.app;
    page.edit({ ...page.content, edits: [...(page.content.edits ?? []), edit] });
  }

  /** Opens the menu of one of the subject's parts. */
  correct(part: string, anchor: Point | DOMRect): void {
    this.#show(this.session.subject?.diagram, { part }, anchor);
  }

  /** Lets a tool work as ever, except that a tap on a part's name or a long press opens the menu. */
  watch(start: Point, gesture: Gesture | undefined): Gesture | undefined {
    const { stage } = this.app;
    const isOnName = !this.session.run?.pose() && this.#nameAt(start) !== undefined && !this.#isWritingAt(start);
    // With no tool at work it is a touch beside a pen, which may be a resting palm.
    if (!gesture && !isOnName) return undefined;
    const ask = () => this.#ask(start);
    return watchTap(stage, start, gesture, { pressed: ask, ...(isOnName && { tapped: ask }) });
  }

  drawOverlay(context: CanvasRenderingContext2D): void {
    if (!this.#open) return;
    const { diagram, target, parts } = this.#open;
    const { stage } = this.app;
    if (diagram) highlight(context, stage, diagram, parts, stage.palette.accent);
    if ("from" in target && parts.length === 0) this.#drawDrag(context, target.from, target.to ?? target.from);
  }

  /** The part whose name or question mark is at a point. */
  #nameAt(point: Point): string | undefined {
    const { subject } = this.session;
    return subject && (doubtAt(this.app.stage, subject, point) ?? subject.marks.partAt(point));
  }

  /** A dot beside the letter that was just written is a decimal point, even if it lands on a name. */
  #isWritingAt(point: Point): boolean {
    if (!this.#written) return false;
    const [box, letter] = [strokeBox(this.#written), LETTER * remOnPage(this.app.stage)];
    return Math.max(...sizeOf(box)) < letter && contains(grow(box, letter / 3), point);
  }

  #point(from: Point): Gesture {
    let to = from;
    this.session.reset();
    return {
      move: (points) => (to = points.at(-1) ?? to),
      end: () => this.#ask(from, isTap(this.app.stage.view, from, to) ? undefined : to),
      cancel: () => undefined,
      draw: (context) => this.#drawDrag(context, from, to),
    };
  }

  #drawDrag(context: CanvasRenderingContext2D, from: Point, to: Point): void {
    const { stage } = this.app;
    const rem = remOnPage(stage);
    context.fillStyle = context.strokeStyle = stage.palette.accent;
    context.lineWidth = rem / 6;
    context.beginPath();
    for (const { x, y } of [from, to]) context.lineTo(x, y);
    context.stroke();
    for (const { x, y } of [from, to]) {
      context.beginPath();
      context.arc(x, y, rem / 3, 0, 2 * Math.PI);
      context.fill();
    }
  }

  #ask(from: Point, to?: Point): void {
    const { subject, diagrams } = this.session;
    const { stage } = this.app;
    const anchor = stage.view.toScreen(to ?? from);
    const named = to ? undefined : this.#nameAt(from);
    const symbol = subject?.diagram.symbols.find(({ id }) => id === named);
    if (symbol) {
      // The menu opens beside the part, which stays in sight.
      this.correct(symbol.id, stage.view.toScreen({ x: Math.max(from.x, symbol.box[2]), y: from.y }));
      return;
    }
    const around = [subject?.diagram ?? [], diagrams].flat().find((diagram) => contains(reachOf(diagram), from));
    this.#show(around ?? subject?.diagram, { from, to }, anchor);
  }

  #show(diagram: Diagram | undefined, target: Target, anchor: Point | DOMRect): void {
    const { stage } = this.app;
    const open = { diagram, target, parts: [] as string[] };
    const preview = (parts: string[]) => {
      open.parts = parts;
      stage.redraw();
    };
    const show = (entries: MenuEntry[]) => {
      this.session.reset();
      this.#open = open;
      openMenu("Corrections", entries, anchor).addEventListener("close", () => {
        if (this.#open === open) this.#open = undefined;
        stage.redraw();
      });
    };
    this.#entries(diagram, target, preview).then(show, (error: unknown) => this.app.report(error));
  }

  async #entries(diagram: Diagram | undefined, target: Target, preview: (parts: string[]) => void) {
    const chalk = await this.app.chalk;
    const itemOf = ({ label, edit, parts, likely }: Offer): MenuEntry => ({
      label,
      icon: ICONS[edit.action],
      compact: !ICONS[edit.action],
      suggested: likely,
      preview: () => preview(parts),
      run: () => this.apply(edit),
    });
    if (diagram) {
      const offers = await chalk.offerEdits(diagram, target);
      // The two answers to a question of direction belong together.
      const isAnswer = ({ edit }: Offer) => Number(edit.action === "flip");
      if (offers[0]?.edit.action === "flip") offers.sort((a, b) => isAnswer(b) - isAnswer(a));
      const headings = offers.map((offer) => this.#headingOf(diagram, offer));
      return offers
        .flatMap((offer, i) => [headings[i] === headings[i - 1] ? [] : (headings[i] ?? ""), itemOf(offer)])
        .flat();
    }
    // With nothing found, the first part that is marked tells what kind of diagram this is.
    const sections = Object.entries(this.session.domains).map(async ([name, { label }]) => {
      const empty = { domain: name as Diagram["domain"], network: { nodes: [], elements: [] } };
      return [`Missed: ${label.toLowerCase()}`, ...(await chalk.offerEdits(empty, target)).map(itemOf)];
    });
    return (await Promise.all(sections)).flat();
  }

  #headingOf(diagram: Diagram, { edit, parts: [part = ""] }: Offer): string {
    if (edit.action === "mark") return "Mark a missed part";
    return edit.action === "change" ? `${describePart(this.session.domains, diagram, part)} is really` : "";
  }
}
