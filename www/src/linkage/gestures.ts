// What the pointer does to a linkage: drags drive it or load it, and clicks choose its motor and what it traces.
import type { Point, Spot } from "chalkwork";

import { remOnPage } from "../diagram/marks";
import { distance } from "../page/box";
import type { Gesture } from "../stage/tools";
import { FIRST_LOAD, pulledLoad } from "./loads";
import type { LinkageRun } from "./run";

/** In rem on the screen: how near the pointer must be, and how far a click may slip. */
const REACH = 1.3;
const SLIP = 0.35;

export function grab(run: LinkageRun, start: Point): Gesture | undefined {
  const rem = remOnPage(run.stage);
  const spot = run.linkage.spotAt(start, REACH * rem) ?? sliderAt(run, start);
  const joint = spot && handleOf(run, spot);
  if (!spot || !joint) return undefined;
  const grabbed = run.placeOf(joint);
  let dragged = false;
  const finish = (onClick?: () => void) => {
    if (run.linkage.disposed) return;
    if (!dragged) onClick?.();
    else if (!run.model.truss) run.release();
  };
  return {
    move(points) {
      const at = points.at(-1) ?? start;
      dragged ||= distance(at, start) > SLIP * rem;
      if (!dragged || run.linkage.disposed) return;
      if (run.model.truss) run.editor?.setLoad(joint, pulledLoad(grabbed, at, rem));
      else run.hold(joint, { x: grabbed.x + at.x - start.x, y: grabbed.y + at.y - start.y });
    },
    end: () => finish(() => click(run, spot, joint)),
    cancel: () => finish(),
  };
}

/** A slider can be taken anywhere on its block. */
function sliderAt(run: LinkageRun, point: Point): Spot | undefined {
  const reaches = ({ id, kind, box }: LinkageRun["diagram"]["symbols"][number]) =>
    kind === "slider" && distance(run.placeOf(id), point) < Math.max(box[2] - box[0], box[3] - box[1]) / 2;
  const slider = run.diagram.symbols.find(reaches);
  return slider && { part: slider.id };
}

/** The joint that a drag pulls: the one under the pointer, or the nearer moving end of the bar there. */
function handleOf({ diagram, model }: LinkageRun, { part, along = 0 }: Spot): string | undefined {
  const ends = diagram.network.elements.find(({ id }) => id === part)?.nodes;
  if (!ends) return part;
  if (model.truss) return undefined;
  const moves = (end: string) => model.joints.some(({ id, kind }) => id === end && kind !== "ground");
  return (along < 0.5 ? ends : ends.toReversed()).find(moves);
}

function click({ editor, model }: LinkageRun, spot: Spot, joint: string): void {
  const kind = model.joints.find(({ id }) => id === spot.part)?.kind;
  if (model.truss) editor?.setLoad(joint, model.truss.loads.some((load) => load.joint === joint) ? null : FIRST_LOAD);
  else if (kind === "ground" || kind === "slider") editor?.setMotor(model.motor?.joint === joint ? undefined : joint);
  else editor?.toggleTrace(spot);
}
