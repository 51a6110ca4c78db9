// A linkage in motion, and what is drawn over it.
import type { Diagram, Linkage, LinkageModel, LinkageState, LinkageValues, Point } from "chalkwork";

import { type PartValues, resolveValues, toSettings } from "../diagram/part-values";
import { Run, timeText } from "../diagram/run";
import type { Box } from "../page/box";
import type { Stage } from "../stage/stage";
import type { Gesture } from "../stage/tools";
import type { Editor } from "./editor";
import { grab } from "./gestures";
import { type Arrows, drawOverlay } from "./overlay";

export class LinkageRun extends Run {
  /** What the user has set, by part. */
  parts: ReadonlyMap<string, LinkageValues> = new Map();
  /** The panel gives it one while this is the diagram in hand. */
  editor: Editor | undefined;
  arrows: Arrows = "none";
  #values: readonly PartValues[] | undefined;
  /** Whether the ink follows the simulation, or is as it was drawn. */
  #shown = false;
  #state: LinkageState | undefined;

  constructor(
    diagram: Diagram,
    readonly linkage: Linkage,
    readonly stage: Stage,
  ) {
    super(diagram);
  }

  get settings(): object {
    return this.linkage.settings;
  }

  get model(): LinkageModel {
    return this.linkage.model;
  }

  get state(): LinkageState {
    return (this.#state ??= this.linkage.state());
  }

  get shown(): boolean {
    return this.#shown;
  }

  /** Where a joint is on the screen now. */
  placeOf(joint: string): Point {
    const index = this.model.joints.findIndex(({ id }) => id === joint);
    const drawn = this.#shown ? undefined : this.diagram.symbols.find(({ id }) => id === joint)?.pin;
    return drawn ?? this.state.places[index] ?? { x: 0, y: 0 };
  }

  pose(): Float64Array | undefined {
    return this.#shown ? this.linkage.pose() : undefined;
  }

  configure(values: readonly PartValues[]): void {
    if (values === this.#values) return;
    const parts = resolveValues(values, this.diagram);
    const settings = toSettings(values, this.diagram);
    const changed = JSON.stringify(settings) !== JSON.stringify(this.linkage.settings);
    if (changed) this.linkage.configure(settings);
    [this.#values, this.parts] = [values, parts];
    if (changed) this.#modelHasChanged();
  }

  clockText(): string {
    return this.model.truss && this.#shown ? "Deflection, exaggerated" : timeText(this.linkage.time, this.model);
  }

  seriesOf(part: string): number | undefined {
    const index = this.model.traces.findIndex((trace) => trace.part === part);
    return index < 0 || !this.model.joints.some(({ id }) => id === part) ? undefined : index;
  }

  /** Lets the ink take the simulation's shape without playing. */
  show(): void {
    this.#shown = true;
    this.stateChanged.emit();
  }

  override play(): void {
    this.#shown = true;
    super.play();
  }

  override reset(): void {
    const moved = this.#shown;
    this.#shown = false;
    if (moved) this.linkage.reset();
    if (moved) this.#modelHasChanged();
    super.reset();
  }

  hold(joint: string, { x, y }: Point): void {
    if (!this.#shown) this.show();
    this.linkage.hold(joint, x, y);
    this.#state = undefined;
    this.ticked.emit();
  }

  /** What swings does so when it is let go. What is driven waits for its motor. */
  release(): void {
    this.linkage.release();
    this.#modelHasChanged();
    if (this.model.mover === "gravity") this.play();
  }

  grab(point: Point): Gesture | undefined {
    return grab(this, point);
  }

  override reach(): Box {
    return this.model.reach;
  }

  override drawOverlay(context: CanvasRenderingContext2D): void {
    drawOverlay(context, this);
  }

  override dispose(): void {
    super.dispose();
    this.linkage.dispose();
  }

  protected advance(seconds: number): void {
    this.linkage.advance(seconds * this.model.playbackRate);
    this.#state = undefined;
  }

  #modelHasChanged(): void {
    this.#state = undefined;
    this.modelChanged.emit();
  }
}
