// What the Diagram mode offers to features that build on its diagrams.
import type { Session } from "./session";

/** Places in the panel: above everything, under the line that says what was found, after the domain's results, and last. */
export type Slot = "task" | "findings" | "results" | "last";

export interface DiagramHost {
  readonly session: Session;
  addSection(slot: Slot, element: HTMLElement): void;
  /** Draws over the ink, in the page's coordinates, whenever the mode is on. */
  addOverlay(draw: (context: CanvasRenderingContext2D) => void): void;
}
