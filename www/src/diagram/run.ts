import type { Diagram, Point } from "chalkwork";

import type { Box } from "../page/box";
import type { Gesture } from "../stage/tools";
import { Signal } from "../ui/signal";
import { formatNumber } from "./panel/numbers";
import type { PartValues } from "./part-values";

/** After a longer wait, such as in a hidden tab, the motion goes on rather than jumps. In seconds. */
const LONGEST_FRAME = 0.1;

/** A simulation's time, and how much it is slowed or sped up for watching. */
export function timeText(seconds: number, { playbackRate: rate }: { playbackRate: number }): string {
  const time = `${seconds.toFixed(Math.max(0, 1 - Math.round(Math.log10(rate))))} s`;
  if (rate === 1) return time;
  return `${time}, ${rate < 1 ? `slowed ${formatNumber(1 / rate)}` : `sped up ${formatNumber(rate)}`}×`;
}

/** One diagram in motion. This is the clock; each domain adds what it drives. */
export abstract class Run {
  /** It has started, paused or been reset. */
  readonly stateChanged = new Signal();
  /** Its values have changed. */
  readonly modelChanged = new Signal();
  /** It has moved on by a frame. */
  readonly ticked = new Signal();
  #frame: number | undefined;

  constructor(readonly diagram: Diagram) {}

  get playing(): boolean {
    return this.#frame !== undefined;
  }

  /** What its simulation has been given, for an export to give again. */
  abstract get settings(): object;
  /** The pose that moves the ink, or undefined while the drawing is as it was drawn. */
  abstract pose(): Float64Array | undefined;
  /** Takes new values without stopping. Throws, and keeps the old ones, if they are refused. */
  abstract configure(values: readonly PartValues[]): void;
  /** Takes hold of the part under a point, if there is one that can be dragged. */
  abstract grab(point: Point): Gesture | undefined;
  /** What the bottom bar says of the time. */
  abstract clockText(): string;
  /** The number of the curve that follows a part in the plots, whose colour it shares. */
  abstract seriesOf(part: string): number | undefined;
  /** A box that its motion stays in, if that may reach well past the drawing. */
  reach?(): Box;
  /** What a tap at a point would do, if anything. A pen's tap may also be a dot of ink. */
  tapAt?(point: Point, isPen: boolean): (() => void) | undefined;
  /** Draws over the moving ink, or over the clean view, in the page's coordinates. */
  drawOverlay?(context: CanvasRenderingContext2D, clean: boolean): void;
  /** Moves on by some seconds of watching. */
  protected abstract advance(seconds: number): void;

  play(): void {
    let last: number | undefined;
    const tick = (now: number) => {
      this.#frame = requestAnimationFrame(tick);
      this.advance(Math.min(LONGEST_FRAME, (now - (last ?? now)) / 1000));
      last = now;
      this.ticked.emit();
    };
    this.#frame ??= requestAnimationFrame(tick);
    this.stateChanged.emit();
  }

  pause(): void {
    this.#stop();
    this.stateChanged.emit();
  }

  /** Goes back to the drawing as it was drawn. */
  reset(): void {
    this.pause();
  }

  dispose(): void {
    this.#stop();
  }

  #stop(): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
  }
}
