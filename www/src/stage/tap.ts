// Tells a tap from a stroke, while a tool works as ever.
import type { Point } from "chalkwork";

import { distance } from "../page/box";
import type { Stage } from "./stage";
import type { Gesture } from "./tools";
import type { View } from "./view";

/** A pointer that strays less than this has tapped, in screen pixels. */
const TAP = 8;
/** A tap that lasts this long is a long press, in milliseconds. */
const LONG_PRESS = 500;
/** The ring that shows a long press from under a finger, in rem on the screen. */
const RING = 1.75;

export function isTap(view: View, from: Point, to: Point): boolean {
  return distance(from, to) * view.zoom < TAP;
}

/** A tap or a long press that has a listener takes the place of the gesture. */
export interface TapListeners {
  tapped?: () => void;
  pressed?: () => void;
  /** The pointer has left the spot, so the gesture stands. */
  strayed?: () => void;
}

function drawRing(context: CanvasRenderingContext2D, { palette, view }: Stage, { x, y }: Point): void {
  const radius = (RING * palette.rem) / view.zoom;
  Object.assign(context, { strokeStyle: palette.accent, lineWidth: radius / 8 });
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.stroke();
}

/** A long press acts only once the pointer lifts, so a stroke that starts with a pause is still a stroke. */
export function watchTap(stage: Stage, start: Point, gesture: Gesture | undefined, listeners: TapListeners): Gesture {
  let [isStill, isLong] = [true, false];
  const watcher: Gesture = {
    move(points) {
      const strays = isStill && !points.every((point) => isTap(stage.view, start, point));
      if (strays) listeners.strayed?.();
      isStill &&= !strays;
      gesture?.move(points);
    },
    end() {
      clearTimeout(timer);
      const listener = isStill ? listeners[isLong ? "pressed" : "tapped"] : undefined;
      gesture?.[listener ? "cancel" : "end"]();
      listener?.();
    },
    cancel() {
      clearTimeout(timer);
      gesture?.cancel();
    },
    draw(context) {
      if (isStill && isLong && listeners.pressed) drawRing(context, stage, start);
      else gesture?.draw?.(context);
    },
  };
  const timer = setTimeout(() => {
    isLong = true;
    stage.showGesture(watcher);
  }, LONG_PRESS);
  return watcher;
}
