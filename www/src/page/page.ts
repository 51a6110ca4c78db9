// What the user has made, and its history. Contents are never changed in place, so steps of undo share their strokes.
import type { Domain, Edit, Network, Point } from "chalkwork";

import type { PartValues } from "../diagram/part-values";
import type { Labelling } from "../teach/labeller";
import { Signal } from "../ui/signal";
import { type Box, boxAround, grow, union } from "./box";
import type { Picture } from "./picture";

export type InkColor = "plain" | "blue" | "red" | "green";

export interface InkStroke {
  readonly points: readonly Point[];
  readonly color: InkColor;
  /** In the page's units. */
  readonly width: number;
}

/** A task, and the network that answers it. */
export interface Worksheet {
  readonly prompt: string;
  readonly answer: { domain: Domain; network: Network };
}

export interface Content {
  readonly strokes: readonly InkStroke[];
  /** Lies under the strokes, one pixel to a unit, with its top left at the origin. */
  readonly picture?: Picture;
  /** Recognition looks only here. */
  readonly region?: Box;
  /** Parts of the page that the user has said are of one domain. */
  readonly readAs?: readonly { box: Box; domain: Domain }[];
  /** The user's corrections to what is recognized, in the order that they were made. */
  readonly edits?: readonly Edit[];
  /** What the user has set for parts of a diagram. */
  readonly values: readonly PartValues[];
  /** What the user has been asked to draw here. */
  readonly worksheet?: Worksheet;
  /** The boxes that the user has set in the Teach mode. */
  readonly labelling?: Labelling;
}

export const BLANK: Content = { strokes: [], values: [] };

const MAX_STEPS = 500;
/** Each picture holds up to 130 MB, so undo keeps only a few. */
const MAX_PICTURES = 5;

const strokeBoxes = new WeakMap<InkStroke, Box>();

export function strokeBox(stroke: InkStroke): Box {
  const box = strokeBoxes.get(stroke) ?? grow(boxAround(stroke.points), stroke.width / 2);
  strokeBoxes.set(stroke, box);
  return box;
}

export function isBlank({ strokes, picture }: Content): boolean {
  return strokes.length === 0 && !picture;
}

/** The box around a content that is not blank. */
export function contentBox({ strokes, picture }: Content): Box {
  const boxes = strokes.map(strokeBox);
  if (picture) boxes.push([0, 0, picture.pixels.width, picture.pixels.height]);
  return union(boxes);
}

/** A board's undo and redo steps while another board is open. It holds no picture, to free that memory. */
export interface History {
  readonly past: readonly HistoryStep[];
  readonly future: readonly HistoryStep[];
}

interface HistoryStep {
  /** The content without its picture. */
  readonly content: Content;
  /** Whether it lies on the board's current picture. */
  readonly hasPicture: boolean;
}

export class Page {
  readonly changed = new Signal();
  /** Applied to each change that the user makes, within its undo step. It is not applied by load, undo or redo. */
  adjustEdit = (_before: Content, after: Content): Content => after;
  #content = BLANK;
  #past: Content[] = [];
  #future: Content[] = [];
  /** The group of the last edit, while further edits may still join its undo step. */
  #undoGroup: object | undefined;

  get content(): Content {
    return this.#content;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Makes a change that undo takes back. Consecutive edits with the same `undoGroup` are one step. */
  edit(content: Content, undoGroup?: object): void {
    if (!undoGroup || undoGroup !== this.#undoGroup) this.#past = trimSteps([...this.#past, this.#content]);
    this.#undoGroup = undoGroup;
    this.#future = [];
    this.amend(content);
  }

  /** Makes a change that is no step of its own, such as the rest of an eraser's sweep. */
  amend(content: Content): void {
    this.#setContent(this.adjustEdit(this.#content, content));
  }

  /** Shows another board, with the `history` that it had when it was last open. */
  load(content: Content, history?: History): void {
    const restoreStep = (step: HistoryStep) =>
      step.hasPicture ? { ...step.content, picture: content.picture } : step.content;
    this.#past = history?.past.map(restoreStep) ?? [];
    this.#future = history?.future.map(restoreStep) ?? [];
    this.#undoGroup = undefined;
    this.#setContent(content);
  }

  /** Omits the steps on other pictures than the current one. `Trash` has those pictures. */
  exportHistory(): History {
    const exportSteps = (steps: Content[]) =>
      steps
        .filter(({ picture }) => !picture || picture === this.#content.picture)
        .map(({ picture, ...content }) => ({ content, hasPicture: picture !== undefined }));
    return { past: exportSteps(this.#past), future: exportSteps(this.#future) };
  }

  undo(): void {
    this.#step(this.#past, this.#future);
  }

  redo(): void {
    this.#step(this.#future, this.#past);
  }

  /** Whether undo leads back to a content. It never leads to another board's. */
  remembers(content: Content): boolean {
    return this.#past.includes(content);
  }

  /** A function that restores what the last edit replaced, even after further edits. */
  wayBack(): () => void {
    const before = this.#past.at(-1) ?? BLANK;
    return () => this.edit(before);
  }

  #step(from: Content[], to: Content[]): void {
    const content = from.pop();
    if (!content) return;
    this.#undoGroup = undefined;
    to.push(this.#content);
    this.#setContent(content);
  }

  #setContent(content: Content): void {
    this.#content = content;
    this.changed.emit();
  }
}

/**
 * Limits `steps` to `MAX_STEPS` and `MAX_PICTURES`. The pictures dropped first are those that have a single step, such
 * as the intermediate results of repeated rotation, since nothing was drawn or typed on them. The first and the last
 * picture stay. No picture is lost: `Trash` stores each original when it leaves the page.
 */
function trimSteps(steps: Content[]): Content[] {
  const pictures = [...new Set(steps.flatMap(({ picture }) => picture ?? []))];
  const hasEdits = (picture: Picture) => Number(steps.filter((step) => step.picture === picture).length > 1);
  const excessCount = Math.max(0, pictures.length - MAX_PICTURES);
  const dropped = pictures
    .slice(1, -1)
    .sort((a, b) => hasEdits(a) - hasEdits(b))
    .slice(0, excessCount);
  return steps.filter(({ picture }) => !picture || !dropped.includes(picture)).slice(-MAX_STEPS);
}
