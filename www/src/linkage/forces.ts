// The forces in a truss, on the drawing and as a table.
import type { Diagram, Point, Truss } from "chalkwork";

import type { PanelActions } from "../diagram/domain";
import { type Painter, step } from "../diagram/painter";
import { fold } from "../diagram/panel/fold";
import { el } from "../ui/dom";
import { forceText, sizeOfForce } from "./loads";
import { partName } from "./names";
import type { LinkageRun } from "./run";

/** The palette's blue and orange, which differ for colour-blind readers too. */
const seriesOf = (tension: number) => (tension > 0 ? 4 : 1);
/** In rem. */
const THINNEST = 0.3;
const THICKEST = 0.9;
const ARROW = 3.4;
const PIN_CLEARANCE = 0.6;

export function drawForces(painter: Painter, run: LinkageRun, { bars, loads, reactions, assumed }: Truss): void {
  const { series, muted, ink, warning } = painter.stage.palette;
  const largest = Math.max(...bars.map(({ tension }) => Math.abs(tension)));
  const shown = bars.map(({ bar, tension }) => {
    const ends = run.diagram.network.elements.find(({ id }) => id === bar)?.nodes.map((id) => run.placeOf(id)) ?? [];
    return {
      ends,
      tension,
      color: tension ? (series[seriesOf(tension)] ?? "") : muted,
    };
  });
  for (const { ends, tension, color } of shown) {
    if (tension) painter.line(ends, color, THINNEST + ((THICKEST - THINNEST) * Math.abs(tension)) / largest, 0.4);
  }
  for (const {
    ends: [from, to],
    tension,
    color,
  } of shown) {
    if (!from || !to) continue;
    const text = tension ? `${forceText(tension)} ${tension > 0 ? "T" : "C"}` : "0";
    painter.tag(text, { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, color);
  }
  for (const { joint, force } of loads) drawForce(painter, run, joint, force, assumed ? warning : ink, assumed);
  for (const { joint, force } of reactions) drawForce(painter, run, joint, force, muted, false);
}

/** An arrow that pulls the joint or pushes it, whichever keeps it outside the structure. */
function drawForce(
  painter: Painter,
  run: LinkageRun,
  joint: string,
  force: Point,
  color: string,
  assumed: boolean,
): void {
  const [size, place, { rem }] = [sizeOfForce(force), run.placeOf(joint), painter];
  if (size === 0) return;
  const unit = { x: force.x / size, y: force.y / size };
  const places = run.model.joints.map(({ id }) => run.placeOf(id));
  const pushes = places.reduce((sum, { x, y }) => sum + (x - place.x) * unit.x + (y - place.y) * unit.y, 0) > 0;
  const { box = [0, 0, 0, 0], kind } = run.diagram.symbols.find(({ id }) => id === joint) ?? {};
  const support = kind === "pivot" ? 0 : Math.min(box[2] - box[0], box[3] - box[1]);
  const [out, clearance] = [pushes ? -1 : 1, PIN_CLEARANCE * rem + support];
  const tail = step(place, unit, out * (clearance + (pushes ? ARROW * rem : 0)));
  painter.arrow(tail, step({ x: 0, y: 0 }, unit, ARROW * rem), color, 0.18);
  const label = step(place, unit, out * (clearance + (ARROW + 0.9 + 1.1 * Math.abs(unit.x)) * rem));
  painter.tag(forceText(size), label, color, assumed);
}

export class ForceTable {
  readonly element: HTMLElement;
  readonly #rows = el("div", { className: "forces" });

  constructor() {
    this.element = fold("Forces", this.#rows);
  }

  show(truss: Truss | null, diagram: Diagram, highlight: PanelActions["highlight"]): void {
    this.element.hidden = !truss?.bars.length;
    const row = (part: string, value: string, meaning: string, series?: number) => {
      const cells = [partName(diagram, part), el("b", {}, value), el("span", {}, meaning)];
      const element = el(
        "p",
        { onpointerenter: () => highlight(part), onpointerleave: () => highlight(undefined) },
        ...cells,
      );
      if (series !== undefined) element.style.setProperty("--tone", `var(--series-${series + 1})`);
      return element;
    };
    const bars = truss?.bars.map(({ bar, tension }) => {
      if (tension === 0) return row(bar, "0 N", "no force");
      return row(bar, forceText(tension), tension > 0 ? "tension" : "compression", seriesOf(tension));
    });
    const reactions = truss?.reactions.map(({ joint, force: { x, y } }) => {
      const parts = [x && `${forceText(x)} ${x > 0 ? "→" : "←"}`, y && `${forceText(y)} ${y > 0 ? "↓" : "↑"}`];
      return row(joint, parts.filter(Boolean).join("  ") || "0 N", "reaction");
    });
    this.#rows.replaceChildren(...(bars ?? []), ...(reactions ?? []));
  }
}
