// The twin's schematic on a card beside the drawing, with each part in the colour of its counterpart.
import type { Diagram, Schematic, Twin } from "chalkwork";

import { highlight } from "../diagram/highlight";
import { drawName } from "../diagram/names";
import { offsetOfPart, reachOf } from "../diagram/parts";
import { pathsOf } from "../diagram/scenes";
import { type Box, boxAround, centre, grow, sizeOf } from "../page/box";
import type { Stage } from "../stage/stage";

/** The card's margin, in line widths of the schematic. */
const MARGIN = 22;
/** The card's longer side, as a share of the drawing's, and the gap between them likewise. */
const SIZE = 0.85;
const GAP = 0.06;
/** Parts are drawn this much bolder than wires, to carry their colours. */
const BOLD = 1.5;

export class TwinFigure {
  /** The card, on the page. */
  readonly box: Box;
  /** By mechanical id, its colour among the palette's series. A body keeps that of its curve. */
  readonly series = new Map<string, number>();
  readonly #own: Box;
  readonly #pose: Float64Array;

  constructor(
    readonly system: Diagram,
    readonly twin: Twin,
    readonly schematic: Schematic,
  ) {
    const elements = system.network.elements
      .map(({ id }) => id)
      .filter((id) => twin.pairs.some(([ours]) => ours === id));
    [...twin.responses.map(({ node }) => node), ...elements].forEach((id, index) => this.series.set(id, index));
    this.#pose = new Float64Array(2 * twin.diagram.network.nodes.length);
    this.#own = grow(boxAround([...this.#paths().flat(), ...this.#labels()]), MARGIN * schematic.lineWidth);

    const reach = reachOf(system);
    const [[width, height], [ownWidth, ownHeight], middle] = [sizeOf(reach), sizeOf(this.#own), centre(reach)];
    const longer = Math.max(width, height);
    const scale = (SIZE * longer) / Math.max(ownWidth, ownHeight);
    const [left, top] =
      width > height
        ? [middle.x - (scale * ownWidth) / 2, reach[3] + GAP * longer]
        : [reach[2] + 2 * GAP * longer, middle.y - (scale * ownHeight) / 2];
    this.box = [left, top, left + scale * ownWidth, top + scale * ownHeight];
  }

  draw(context: CanvasRenderingContext2D, stage: Stage, pose: Float64Array | undefined): void {
    const { palette } = stage;
    const colorOf = (ours: string | undefined) =>
      palette.series[(this.series.get(ours ?? "") ?? NaN) % palette.series.length];
    for (const part of this.series.keys()) {
      const { x, y } = offsetOfPart(this.system, part, pose ?? new Float64Array());
      context.save();
      context.translate(x, y);
      highlight(context, stage, this.system, [part], colorOf(part) ?? palette.ink);
      context.restore();
    }
    const twinColor = (part: string) =>
      colorOf(this.twin.pairs.find(([, theirs]) => theirs === part)?.[0]) ?? palette.ink;
    const { schematic } = this;
    const scale = sizeOf(this.box)[0] / sizeOf(this.#own)[0];
    context.save();
    context.transform(scale, 0, 0, scale, this.box[0] - scale * this.#own[0], this.box[1] - scale * this.#own[1]);
    context.beginPath();
    context.roundRect(this.#own[0], this.#own[1], ...sizeOf(this.#own), (MARGIN / 2) * schematic.lineWidth);
    Object.assign(context, {
      fillStyle: palette.surface,
      strokeStyle: palette.line,
      lineWidth: schematic.lineWidth / 2,
    });
    context.fill();
    context.stroke();
    this.#paths().forEach((points, index) => {
      const { part = "", kind, style } = schematic.paths[index] ?? {};
      const [color, isWire] = [twinColor(part), kind === "net" || kind === "ground"];
      Object.assign(context, {
        fillStyle: color,
        strokeStyle: color,
        lineWidth: schematic.lineWidth * (isWire ? 1 : BOLD),
      });
      context.beginPath();
      for (const { x, y } of points) context.lineTo(x, y);
      if (style !== "line") context.closePath();
      if (style === "solid") context.fill();
      context.stroke();
    });
    this.#labels().forEach((at, index) => {
      const label = schematic.labels[index];
      if (!label) return;
      context.fillStyle = twinColor(label.part);
      drawName(context, label.name, at, label.size);
    });
    context.restore();
  }

  #paths() {
    return pathsOf(this.schematic.at(this.#pose), this.schematic.starts);
  }

  #labels() {
    return pathsOf(this.schematic.labelsAt(this.#pose), Uint32Array.of(0, this.schematic.labels.length)).flat();
  }
}
