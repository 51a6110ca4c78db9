// A vibrating diagram: its simulation or one of its modes, and the trace that it leaves.
import type { Diagram, Model, Point, Simulation } from "chalkwork";

import { type PartValues, toSettings } from "../diagram/part-values";
import { offsetOfPart } from "../diagram/parts";
import { Run, timeText } from "../diagram/run";
import type { Gesture } from "../stage/tools";

/** How much the plot shows, in seconds of watching. */
const TRACE_SECONDS = 8;
/** The trace has a sample this often even when frames are slow, in seconds of watching. */
const SAMPLE_SECONDS = 1 / 100;
/** A mode is shown at its own pace as far as that can be followed, in radians per second of watching. */
const SLOWEST_MODE = 2;
const FASTEST_MODE = 14;

export class VibrationRun extends Run {
  /** The recent past: times, then the displacements of each coordinate. */
  trace: number[][] = [];
  #values: readonly PartValues[] = [];
  #showing: "drawing" | "time" | { mode: number; phase: number } = "drawing";

  constructor(
    diagram: Diagram,
    readonly simulation: Simulation,
  ) {
    super(diagram);
  }

  get values(): readonly PartValues[] {
    return this.#values;
  }

  get settings(): object {
    return this.simulation.settings;
  }

  get model(): Model {
    return this.simulation.model;
  }

  /** Whether the simulation's time has begun. */
  get started(): boolean {
    return this.#showing === "time";
  }

  get shownMode(): number | undefined {
    return typeof this.#showing === "object" ? this.#showing.mode : undefined;
  }

  /** The length of the trace, in the simulation's seconds. */
  get traceDuration(): number {
    return TRACE_SECONDS * this.model.playbackRate;
  }

  pose(): Float64Array | undefined {
    if (typeof this.#showing === "object") return this.simulation.modePose(this.#showing.mode, this.#showing.phase);
    return this.started ? this.simulation.pose() : undefined;
  }

  configure(values: readonly PartValues[]): void {
    if (values === this.#values) return;
    const shapeOf = ({ coordinates, modes }: Model) =>
      [modes.length, ...coordinates.map(({ id, role }) => id + role)].join();
    const apply = (all: readonly PartValues[]) => this.simulation.configure(toSettings(all, this.diagram));
    const shape = shapeOf(this.model);
    try {
      apply(values);
      // Values that lie too far apart to follow are refused now, rather than in the middle of playing.
      this.simulation.timeResponse(this.traceDuration, 2);
    } catch (error) {
      apply(this.#values);
      throw error;
    }
    this.#values = values;
    if (shapeOf(this.model) !== shape) this.reset();
    this.modelChanged.emit();
  }

  clockText(): string {
    if (this.shownMode !== undefined) return `Mode ${this.shownMode + 1}`;
    return timeText(this.simulation.time, this.model);
  }

  seriesOf(part: string): number | undefined {
    const index = this.model.coordinates.findIndex(({ node }) => node === part);
    return index < 0 ? undefined : index;
  }

  override play(): void {
    if (this.#showing === "drawing") this.#showing = "time";
    super.play();
  }

  override reset(): void {
    this.simulation.reset();
    this.#showing = "drawing";
    this.trace = [];
    super.reset();
  }

  showMode(mode: number): void {
    this.reset();
    this.#showing = { mode, phase: 0 };
    this.play();
  }

  /** The rest of the system responds while a mass is held. */
  grab(start: Point): Gesture | undefined {
    const shown = this.pose() ?? new Float64Array();
    const id = this.#bodyAt(start, shown);
    if (id === undefined) return undefined;
    const from = offsetOfPart(this.diagram, id, shown);
    const holdAt = ({ x, y }: Point) => {
      if (this.playing) this.simulation.hold(id, from.x + x - start.x, from.y + y - start.y);
    };
    const release = () => {
      if (!this.simulation.disposed) this.simulation.release();
    };
    this.#showing = "time";
    this.play();
    holdAt(start);
    return { move: (points) => holdAt(points.at(-1) ?? start), end: release, cancel: release };
  }

  override dispose(): void {
    super.dispose();
    this.simulation.dispose();
  }

  protected advance(seconds: number): void {
    const { simulation, trace } = this;
    const { modes, playbackRate } = this.model;
    if (typeof this.#showing === "object") {
      const pace = (modes[this.#showing.mode]?.frequency ?? 0) * playbackRate;
      this.#showing.phase += seconds * Math.min(FASTEST_MODE, Math.max(SLOWEST_MODE, pace));
      return;
    }
    const steps = Math.ceil(seconds / SAMPLE_SECONDS);
    for (let step = 0; step < steps; step++) {
      simulation.advance((seconds * playbackRate) / steps);
      [simulation.time, ...simulation.displacements()].forEach((value, i) => (trace[i] ??= []).push(value));
    }
    const oldest = simulation.time - this.traceDuration;
    const stale = trace[0]?.findIndex((time) => time >= oldest) ?? 0;
    for (const row of trace) row.splice(0, stale);
  }

  /** The simulation finds bodies where it has them, which is not where they show before it starts or in a mode. */
  #bodyAt(point: Point, shown: Float64Array): string | undefined {
    const simulated = this.simulation.pose();
    return this.diagram.network.nodes.find(({ id }) => {
      const [there, here] = [offsetOfPart(this.diagram, id, simulated), offsetOfPart(this.diagram, id, shown)];
      return this.simulation.bodyAt(point.x + there.x - here.x, point.y + there.y - here.y) === id;
    })?.id;
  }
}
