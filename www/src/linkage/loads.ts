// Loads as the page shows and takes them: a size and a bearing.
import type { Point } from "chalkwork";

import { formatNumber } from "../diagram/panel/numbers";
import { distance } from "../page/box";

/** A kilonewton, downwards. */
export const FIRST_LOAD: Point = { x: 0, y: 1000 };
/** A pulled load grows by this many newtons for each rem, and turns in steps of this many degrees. */
const NEWTONS_PER_REM = 250;
const BEARING_STEP = 15;

export const toDegrees = (radians: number): number => (radians * 180) / Math.PI;

export const sizeOfForce = ({ x, y }: Point): number => Math.hypot(x, y);

/** In degrees, anticlockwise from the right. */
export const bearingOf = ({ x, y }: Point): number => toDegrees(Math.atan2(-y, x));

export function forceOf(size: number, bearing: number): Point {
  const angle = (bearing * Math.PI) / 180;
  return { x: size * Math.cos(angle), y: -size * Math.sin(angle) };
}

export function pulledLoad(joint: Point, pointer: Point, rem: number): Point {
  const size = NEWTONS_PER_REM * Math.max(1, Math.round(distance(joint, pointer) / rem));
  const bearing = bearingOf({ x: pointer.x - joint.x, y: pointer.y - joint.y });
  return forceOf(size, BEARING_STEP * Math.round(bearing / BEARING_STEP));
}

export function forceText(newtons: number): string {
  const size = Math.abs(newtons);
  return size >= 999.5 ? `${formatNumber(size / 1000)} kN` : `${formatNumber(size)} N`;
}
