// What the canvas shows of recognition: a tint on each part, its name beside it, and a ring where something is wrong.
import type { Diagram, Point, TextLabel } from "chalkwork";

import { type Box, boxAround, distance, grow, sizeOf } from "../page/box";
import type { Content } from "../page/page";
import type { Stage } from "../stage/stage";
import { type Places, placeLabels } from "./label-places";
import { drawName } from "./names";
import { nameOfPart } from "./notation";
import { offsetOfPart, pinsOfPart, pointsOfPart } from "./parts";

/** Sizes in rem on the screen. */
const LABEL_RADIUS = 0.95;
const LABEL_TEXT = 1.1;
const RING_MARGIN = 0.6;
/** Faint enough to read the ink through. */
const TINT = 0.1;

export class Marks {
  #labels: (Places & { radius: number }) | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly content: Content,
    private readonly diagram: Diagram,
    private readonly colorOf: (part: string) => string | undefined,
  ) {}

  /** The labels that give a value or suggest one. */
  get values(): TextLabel[] {
    return this.diagram.labels?.filter(({ unit }) => unit !== undefined) ?? [];
  }

  placeOfValue(part: string): Point | undefined {
    return this.#places().values.get(part);
  }

  #places(): Places {
    const radius = LABEL_RADIUS * remOnPage(this.stage);
    // Placing reads pixels, so a pinch does it again only when the labels have clearly changed size.
    if (!this.#labels || Math.abs(Math.log2(radius / this.#labels.radius)) > 0.25) {
      this.#labels = { radius, ...placeLabels(this.content, this.diagram, this.values, radius) };
    }
    return this.#labels;
  }

  drawTints(context: CanvasRenderingContext2D): void {
    context.globalAlpha = TINT;
    for (const { id, kind, outline } of this.diagram.symbols) {
      const { muted, accent } = this.stage.palette;
      context.fillStyle = this.colorOf(id) ?? (kind === "ground" ? muted : accent);
      context.beginPath();
      outline.forEach((point, i) => roundCorner(context, outline.at(i - 1), point, outline[i + 1] ?? outline[0]));
      context.fill();
    }
    context.globalAlpha = 1;
  }

  drawLabels(context: CanvasRenderingContext2D, pose: Float64Array | undefined): void {
    const { palette } = this.stage;
    const rem = remOnPage(this.stage);
    const radius = LABEL_RADIUS * rem;
    for (const [id, place] of this.#places().names) {
      const offset = pose ? offsetOfPart(this.diagram, id, pose) : { x: 0, y: 0 };
      const at = { x: place.x + offset.x, y: place.y + offset.y };
      const color = this.colorOf(id);
      context.beginPath();
      context.roundRect(at.x - radius, at.y - 0.8 * radius, 2 * radius, 1.6 * radius, 0.6 * radius);
      context.fillStyle = color ?? palette.surface;
      context.fill();
      context.strokeStyle = color ?? palette.line;
      context.lineWidth = rem / 16;
      context.stroke();
      context.fillStyle = color ? palette.surface : palette.ink;
      drawName(context, nameOfPart(this.diagram, id), at, LABEL_TEXT * rem);
    }
  }

  /** The part whose label is at a point, while the diagram is at rest. */
  partAt(point: Point): string | undefined {
    const { radius = 0, names = [] } = this.#labels ?? {};
    return [...names].find(([, place]) => distance(place, point) <= radius)?.[0];
  }

  drawRing(context: CanvasRenderingContext2D, part: string, style: FrameStyle, pose?: Float64Array): void {
    const pins = pinsOfPart(this.diagram, part, pose);
    if (pins.length > 0) {
      context.beginPath();
      for (const { x, y } of pins) context.lineTo(x, y);
      Object.assign(context, { strokeStyle: style.color, lineWidth: remOnPage(this.stage), globalAlpha: 3 * TINT });
      context.stroke();
      context.globalAlpha = 1;
      return;
    }
    const offset = pose ? offsetOfPart(this.diagram, part, pose) : { x: 0, y: 0 };
    const points = pointsOfPart(this.diagram, part).map(({ x, y }) => ({ x: x + offset.x, y: y + offset.y }));
    if (points.length > 0)
      drawFrame(context, this.stage, grow(boxAround(points), RING_MARGIN * remOnPage(this.stage)), style);
  }
}

export function remOnPage({ palette, view }: Stage): number {
  return palette.rem / view.zoom;
}

/** Adds a polygon's corner to a path, rounded over a sixth of each side. */
function roundCorner(
  context: CanvasRenderingContext2D,
  before: Point | undefined,
  at: Point,
  after: Point | undefined,
) {
  const toward = (other = at) => [at.x + (other.x - at.x) / 6, at.y + (other.y - at.y) / 6] as const;
  context.lineTo(...toward(before));
  context.quadraticCurveTo(at.x, at.y, ...toward(after));
}

export interface FrameStyle {
  color: string;
  dashed: boolean;
}

export function drawFrame(
  context: CanvasRenderingContext2D,
  stage: Stage,
  box: Box,
  { color, dashed }: FrameStyle,
): void {
  const rem = remOnPage(stage);
  context.beginPath();
  context.roundRect(box[0], box[1], ...sizeOf(box), RING_MARGIN * rem);
  context.setLineDash(dashed ? [0.35 * rem, 0.4 * rem] : []);
  context.strokeStyle = color;
  context.lineWidth = rem / 8;
  context.stroke();
  context.setLineDash([]);
}
