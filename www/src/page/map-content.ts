// Moves everything on a page to new coordinates. Every field of `Content` that holds a position is listed here.
import type { Point } from "chalkwork";

import { mapEdit } from "../correct/edits";
import { mapValues } from "../diagram/part-values";
import { isLabelledBox } from "../teach/labeller";
import { type Box, centre, mapBox, type MapPoint } from "./box";
import { type Content, type InkStroke, strokeBox } from "./page";

/** `content` with every position mapped. The caller replaces the picture. */
export function mapContent(content: Content, mapPoint: MapPoint): Content {
  const { strokes, values, region, readAs, edits, labelling } = content;
  const mapBoxed = <T extends { box: Box }>(entry: T): T => ({ ...entry, box: mapBox(entry.box, mapPoint) });
  const boxes = Array.isArray(labelling?.boxes) ? labelling.boxes.filter(isLabelledBox) : [];
  return {
    ...content,
    strokes: strokes.map((stroke) => mapStroke(stroke, mapPoint)),
    values: mapValues(values, mapPoint),
    region: region && mapBox(region, mapPoint),
    readAs: readAs?.map(mapBoxed),
    edits: edits?.map((edit) => mapEdit(edit, mapPoint)),
    labelling: labelling && { ...labelling, boxes: boxes.map(mapBoxed) },
  };
}

function mapStroke(stroke: InkStroke, mapPoint: MapPoint): InkStroke {
  const scale = getLocalScale(centre(strokeBox(stroke)), mapPoint);
  return { ...stroke, points: stroke.points.map(mapPoint), width: stroke.width * scale };
}

/** The factor by which lengths near `point` grow, to six digits so that a rotation gives exactly 1. */
function getLocalScale(point: Point, mapPoint: MapPoint): number {
  const origin = mapPoint(point);
  const right = mapPoint({ x: point.x + 1, y: point.y });
  const down = mapPoint({ x: point.x, y: point.y + 1 });
  const area = (right.x - origin.x) * (down.y - origin.y) - (right.y - origin.y) * (down.x - origin.x);
  return Number(Math.sqrt(Math.abs(area)).toPrecision(6)) || 1;
}
