// Edges that correspond share a colour, on the page and in the picture of the category.
import type { Explanation } from "chalkwork";

import type { Palette } from "../stage/palette";
import type { Stage } from "../stage/stage";
import { byLikelihood, pathData, thumbnail } from "./thumbnail";

/** The width of the glow over an edge, in rem on the screen. */
const GLOW = 0.8;

/** The colour of each matched edge of the category, by its place in `usual`. */
function colors({ edges }: Explanation, { series }: Palette): Map<number | null, string | undefined> {
  const matched = edges.filter(({ counterpart }) => counterpart !== null);
  return new Map(matched.map(({ counterpart }, order) => [counterpart, series[order % series.length]]));
}

export function drawCorrespondence(context: CanvasRenderingContext2D, explanation: Explanation, stage: Stage): void {
  const colorOf = colors(explanation, stage.palette);
  context.save();
  context.globalAlpha = 0.45;
  context.lineWidth = (GLOW * stage.palette.rem) / stage.view.zoom;
  for (const { points, counterpart } of explanation.edges) {
    const color = colorOf.get(counterpart);
    if (!color) continue;
    context.strokeStyle = color;
    context.stroke(new Path2D(pathData(points)));
  }
  context.restore();
}

/** The category's generalization, with what the drawing lacks dashed. */
export function usualPicture(explanation: Explanation, palette: Palette): SVGElement {
  const colorOf = colors(explanation, palette);
  const lacking = new Set(explanation.missing.flatMap(({ edges }) => edges));
  const traces = explanation.usual.map((edge, place) => {
    const color = colorOf.get(place);
    return color ? { points: edge.points, color } : { ...byLikelihood(edge), dashed: lacking.has(place) };
  });
  return thumbnail(traces, `What “${explanation.label}” usually looks like`);
}
