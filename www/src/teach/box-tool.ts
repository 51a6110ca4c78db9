import type { Point } from "chalkwork";
import { SquarePlus } from "lucide";

import type { App, Gesture, Tool } from "../app";
import { isSameSymbolBox } from "../diagram/match-part";
import { type Box, boxAround, contains, distance, grow, sizeOf } from "../page/box";
import type { Content } from "../page/page";
import type { Labeller } from "./labeller";
import { drawBox } from "./overlay";
import type { Tags } from "./tags";

/** A smaller drag is a tap, and a drag from this near a corner moves that corner. */
const GRAB_RADIUS_PX = 10;

function corners([left, top, right, bottom]: Box): Point[] {
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
}

/** Teaching looks into a picture's pixels itself. */
function mayHoldInk({ strokes, picture }: Content, box: Box): boolean {
  const onPicture =
    picture && box[2] > 0 && box[3] > 0 && box[0] < picture.pixels.width && box[1] < picture.pixels.height;
  return onPicture ?? strokes.some((stroke) => stroke.points.some((point) => contains(box, point)));
}

/** Drags out a new box, or drags a corner of one that is there. A tap in a box goes to its name. */
export function boxTool(app: App, labeller: Labeller, tags: Tags): Tool {
  const { stage, page } = app;
  const begin = (start: Point): Gesture => {
    const radius = GRAB_RADIUS_PX / stage.view.zoom;
    const isNear = (corner: Point) => distance(corner, start) < radius;
    const grabbed = labeller.boxes.find(({ box }) => corners(box).some(isNear));
    const anchor = (grabbed && corners(grabbed.box).at(corners(grabbed.box).findIndex(isNear) - 2)) ?? start;
    let [box, moved] = [grabbed?.box ?? boxAround([start]), false];
    const end = () => {
      if (!moved || Math.max(...sizeOf(box)) < radius) {
        tags.focus(labeller.boxes.findLast((each) => contains(grow(each.box, radius), start))?.box);
      } else if (!mayHoldInk(page.content, box)) {
        app.notify("That box is empty. Drag it around a symbol.");
      } else {
        const old = grabbed ?? labeller.boxes.find((each) => isSameSymbolBox(each.box, box));
        labeller.set(old?.box, { box, kind: old?.kind ?? "" });
        if (!old?.kind) tags.focus(box);
      }
    };
    return {
      move(points) {
        moved ||= !points.every(isNear);
        if (moved) box = boxAround([anchor, ...points.slice(-1)]);
      },
      end,
      cancel: () => undefined,
      draw: (context) => drawBox(context, stage, { box, kind: "", source: "user" }),
    };
  };
  return { id: "box", label: "Box a symbol", icon: SquarePlus, key: "b", cursor: "crosshair", begin };
}
