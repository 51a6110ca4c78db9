// Decides which value changes share an undo step.

import type { Gesture } from "../stage/tools";

let activeGroup: object | undefined;
let eventGroup: object | undefined;

/**
 * Runs `action` synchronously. Consecutive value changes made under the same `group` are one undo step, so a drag
 * passes one object from its start to its end.
 */
export function runInUndoGroup<T>(group: object, action: () => T): T {
  const outerGroup = activeGroup;
  activeGroup = group;
  try {
    return action();
  } finally {
    activeGroup = outerGroup;
  }
}

/** Makes the value changes of one gesture, such as dragging a load, one undo step. */
export function groupGesture(gesture: Gesture): Gesture {
  return {
    move: (points) => runInUndoGroup(gesture, () => gesture.move(points)),
    end: () => runInUndoGroup(gesture, () => gesture.end()),
    cancel: () => runInUndoGroup(gesture, () => gesture.cancel()),
    draw: gesture.draw?.bind(gesture),
  };
}

/** The group of `runInUndoGroup`. Outside it, the changes that one event handler makes share a group. */
export function getUndoGroup(): object {
  if (activeGroup) return activeGroup;
  if (!eventGroup) queueMicrotask(() => (eventGroup = undefined));
  return (eventGroup ??= {});
}
