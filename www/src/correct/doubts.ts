// The question mark on each doubtful part, which offers its runners-up when it is tapped.
import type { Diagram, Point, Problem } from "chalkwork";

import type { Domains } from "../diagram/domain";
import { remOnPage } from "../diagram/marks";
import { nameOfPart } from "../diagram/notation";
import type { Subject } from "../diagram/subject";
import { distance } from "../page/box";
import type { Stage } from "../stage/stage";

/** In rem on the screen: the badge, how near a tap must be, and how far it stands off its part's corner. */
const RADIUS = 0.6;
const REACH = 0.9;
const OFFSET = 0.6;

/** The part that a problem asks the user to look at, if it is one that a correction settles. */
export function doubtedBy({ code, parts }: Problem): string | undefined {
  return code === "doubtful" || code === "direction" ? parts[0] : undefined;
}

function badges(stage: Stage, { problems, symbols }: Diagram): { part: string; at: Point }[] {
  const doubted = new Set(problems.map(doubtedBy));
  const offset = OFFSET * remOnPage(stage);
  return symbols
    .filter(({ id }) => doubted.has(id))
    .map(({ id, kind, box, axis }) => {
      const middle = kind === "bar" && axis && { x: (axis[0].x + axis[1].x) / 2, y: (axis[0].y + axis[1].y) / 2 };
      return { part: id, at: middle || { x: box[2] + offset, y: box[1] - offset } };
    });
}

export function doubtAt(stage: Stage, { diagram }: Subject, point: Point): string | undefined {
  return badges(stage, diagram).find(({ at }) => distance(at, point) <= REACH * remOnPage(stage))?.part;
}

export function drawDoubts(context: CanvasRenderingContext2D, stage: Stage, diagram: Diagram): void {
  const rem = remOnPage(stage);
  context.save();
  Object.assign(context, { font: `700 ${0.85 * rem}px ${stage.palette.font}`, textAlign: "center" });
  for (const { at } of badges(stage, diagram)) {
    context.beginPath();
    context.arc(at.x, at.y, RADIUS * rem, 0, 2 * Math.PI);
    context.fillStyle = stage.palette.warning;
    context.fill();
    context.fillStyle = stage.palette.surface;
    context.fillText("?", at.x, at.y + 0.3 * rem);
  }
  context.restore();
}

/** Such as "Spring k₁". */
export function describePart(domains: Domains, diagram: Diagram, id: string): string {
  const symbol = diagram.symbols.find((each) => each.id === id);
  const isWall = diagram.domain === "linkage" && symbol?.kind === "ground" && !symbol.pin;
  const noun = isWall ? "wall" : ((symbol && domains[diagram.domain].nouns[symbol.kind]?.[0]) ?? "part");
  const { letter, subscript } = nameOfPart(diagram, id);
  const lowered = subscript.replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉".charAt(Number(digit)));
  return `${noun.charAt(0).toUpperCase()}${noun.slice(1)} ${letter}${lowered}`;
}
