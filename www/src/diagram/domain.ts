// What the Diagram mode needs from a kind of diagram. Each kind is one folder, and one entry in domains.ts.
import type { Chalkwork, Diagram, Kind } from "chalkwork";

import type { Signal } from "../ui/signal";
import type { Hand } from "./hand";
import type { PartValues } from "./part-values";
import type { Run } from "./run";

export interface Example {
  title: string;
  hand: Hand;
  values: PartValues[];
}

/** What a domain's part of the panel can do. */
export interface PanelActions {
  /** Rings a part on the canvas, or none. */
  highlight: (part: string | undefined) => void;
  /** Sets and stores values of a part. Throws, and changes nothing, if the run refuses them. */
  set: (part: string, change: object) => void;
  /** Listens for as long as the panel shows this run. */
  on: (signal: Signal, listener: () => void) => void;
}

export interface Domain<R extends Run = Run> {
  /** Names the kind of diagram in a menu. */
  label: string;
  examples: Example[];
  /** How to draw each part. */
  legend: { name: string; how: string; hand: Hand }[];
  nouns: Partial<Record<Kind, [one: string, many: string]>>;
  /** Whether its runs only draw over the ink. */
  inkStaysStill?: boolean;
  /** The panel's sections: results, which scroll, and inputs, which stay in view. */
  results: HTMLElement;
  inputs: HTMLElement;
  start(chalk: Chalkwork, diagram: Diagram, values: readonly PartValues[]): Promise<R>;
  /** Makes the panel's sections show a run from now on. */
  follow(run: R, actions: PanelActions): void;
}

export type Domains = Record<Diagram["domain"], Domain>;
