// The boxes on the page: those that the user has set, and around them what the domain proposes.
import type { Point, TaughtDiagram, TaughtDomain } from "chalkwork";

import type { App } from "../app";
import { isSameSymbolBox } from "../diagram/match-part";
import { movedBox } from "../diagram/parts";
import { sketchOf } from "../diagram/read";
import type { Box } from "../page/box";
import { type Content, isBlank } from "../page/page";
import { latest } from "../ui/latest";
import { Signal } from "../ui/signal";
import type { Course } from "./course";

/** A box around a symbol. Its kind is empty until it is named, and null if the user has said that it is no symbol. */
export interface LabelledBox {
  readonly box: Box;
  readonly kind: string | null;
}

export interface ShownBox extends LabelledBox {
  readonly kind: string;
  readonly source: "user" | "proposed" | "doubtful";
}

/** What a page holds while it is being labelled. */
export interface Labelling {
  readonly boxes: readonly LabelledBox[];
  /** The lesson's sketch that it will replace. */
  readonly sketch?: string;
}

/** What proposals depend on. */
type ProposalInputs = [Content["strokes"], Content["picture"], TaughtDomain | undefined];

/** The pen must rest this long before the page is read, in milliseconds. */
const READ_DELAY_MS = 350;

/** A board may come from anyone. */
export function isLabelledBox(value: unknown): value is LabelledBox {
  const { box, kind } = Object(value) as Record<string, unknown>;
  return (
    Array.isArray(box) && box.length === 4 && box.every(Number.isFinite) && (kind === null || typeof kind === "string")
  );
}

export class Labeller {
  readonly changed = new Signal();
  /** The page's network with the user's corrections, in the coordinates of a sketch whose origin lies at `origin`. */
  reading: { diagram: TaughtDiagram; origin: Point } | undefined;
  #proposed: { inputs: ProposalInputs; boxes: ShownBox[]; diagram: TaughtDiagram | undefined } | undefined;
  /** The corrections that the reading has taken in. */
  #connected: Labelling | undefined;
  /** The proposal whose name is being edited. New proposals do not replace it. */
  #pinned: ShownBox | undefined;
  #isActive = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #read = latest(() => this.#readNow().catch((error: unknown) => this.app.report(error)));

  constructor(
    private readonly app: App,
    private readonly course: Course,
  ) {
    app.page.changed.on(() => this.#refresh());
    course.changed.on(() => this.#refresh());
  }

  set active(isActive: boolean) {
    this.#isActive = isActive;
    this.#refresh();
  }

  get boxes(): ShownBox[] {
    const own = this.#own;
    const set = own.flatMap(({ box, kind }): ShownBox[] => (kind === null ? [] : [{ box, kind, source: "user" }]));
    // A sketch from the lesson has all its boxes already.
    const proposals = this.app.page.content.labelling?.sketch === undefined ? (this.#proposed?.boxes ?? []) : [];
    const pinned = this.#pinned;
    const candidates = pinned
      ? [pinned, ...proposals.filter(({ box }) => !isSameSymbolBox(box, pinned.box))]
      : proposals;
    const all = [...set, ...candidates.filter(({ box }) => !own.some((other) => isSameSymbolBox(box, other.box)))];
    return all.sort((a, b) => a.box[0] + a.box[1] - b.box[0] - b.box[1]);
  }

  /** Keeps a proposed box as it is while its name has the focus. Undefined releases it. */
  pin(box: ShownBox | undefined): void {
    const previous = this.#pinned;
    this.#pinned = box?.source === "user" ? undefined : box;
    // After the focus has moved on: removing a field during its `blur` event throws.
    if (previous) setTimeout(() => this.#refresh());
  }

  /** Puts a box in place of another, as one step of undo. */
  set(replaced: Box | undefined, ...boxes: LabelledBox[]): void {
    const { page } = this.app;
    const others = this.#own.filter(({ box }) => box !== replaced);
    page.edit({ ...page.content, labelling: { ...page.content.labelling, boxes: [...others, ...boxes] } });
  }

  get #own(): LabelledBox[] {
    const boxes: unknown = this.app.page.content.labelling?.boxes;
    return Array.isArray(boxes) ? boxes.filter(isLabelledBox) : [];
  }

  #refresh(): void {
    clearTimeout(this.#timer);
    if (!this.#isActive) return;
    const { content } = this.app.page;
    // Old boxes stay while a drawing grows, but not on another drawing.
    const [strokes, picture] = this.#proposed?.inputs ?? [];
    const isRelated = content.picture
      ? content.picture === picture
      : content.strokes.some((it) => strokes?.includes(it));
    if (!isRelated) this.reading = this.#proposed = this.#pinned = undefined;
    if (!isBlank(content)) this.#timer = setTimeout(this.#read, READ_DELAY_MS);
    this.changed.emit();
  }

  async #readNow(): Promise<void> {
    const chalk = await this.app.chalk;
    const [{ content }, { domain }] = [this.app.page, this.course];
    const isStale = () => content !== this.app.page.content || domain !== this.course.domain;
    const inputs: ProposalInputs = [content.strokes, content.picture, domain];
    const isProposed = this.#proposed?.inputs.every((each, index) => each === inputs[index]);
    if (isBlank(content) || (isProposed && this.#connected === content.labelling)) return;
    const { sketch, origin } = sketchOf(content);
    if (!isProposed) {
      const diagram = await domain?.recognize(sketch);
      const doubted = diagram?.problems.flatMap(({ code, parts }) => (code === "doubtful" ? parts : [])) ?? [];
      const detections =
        diagram?.symbols ?? (await chalk.proposeBoxes(sketch)).map((box) => ({ id: "", box, kind: "" }));
      if (isStale()) return;
      const boxes = detections.map(({ id, box, kind }): ShownBox => {
        return { box: movedBox(box, origin), kind, source: doubted.includes(id) ? "doubtful" : "proposed" };
      });
      [this.#proposed, this.#connected] = [{ inputs, boxes, diagram }, undefined];
      this.changed.emit();
    }
    const named = this.boxes.filter(({ kind }) => kind !== "");
    const symbols = named.map(({ kind, box }) => ({ kind, box: movedBox(box, { x: -origin.x, y: -origin.y }) }));
    const isCorrected = this.#own.length > 0 && symbols.length > 0;
    const diagram = isCorrected ? await chalk.connectSymbols(sketch, symbols) : this.#proposed?.diagram;
    if (isStale()) return;
    const isDismissed = this.#own.length > 0 && !isCorrected;
    [this.reading, this.#connected] = [diagram && !isDismissed ? { diagram, origin } : undefined, content.labelling];
    this.changed.emit();
  }
}
