// Turns pen, touch and mouse into gestures, pans and zooms.
import type { Point } from "chalkwork";

import { boxAround, centre, distance } from "../page/box";
import { commitPendingEdit, isTextField } from "../ui/fields";
import { KeyPointer } from "./key-pointer";
import type { Stage } from "./stage";
import { isTap } from "./tap";
import type { Gesture } from "./tools";

/** What a pointer asks for. A `finger` is a touch beside a pen, which may move things but never marks the page. */
export type Intent = "tool" | "finger" | "erase" | "pan" | "secondary";

/** A touch this soon after the pen was near the screen is the writing hand, in milliseconds. */
const PALM_INTERVAL_MS = 400;
/** A second finger this soon after the first makes a pinch. Later it is a stray, and the stroke goes on. */
const PINCH_INTERVAL_MS = 300;
const MIDDLE_BUTTON = 1;
/** A mouse's right button, or the one on a pen's barrel. */
const SECONDARY_BUTTON = 2;
const ERASER_BUTTON = 5;
/** How far a wheel turns to double the zoom, in pixels; one event counts for no more than a fifth of that. */
const WHEEL_PER_DOUBLING = 120;
const PIXELS_PER_WHEEL_LINE = 16;

const getScreenPoint = (event: MouseEvent): Point => ({ x: event.clientX, y: event.clientY });

/** Whether a press belongs to the text of the focused field, where a mouse selects and a touch sets the caret. */
function isTextSelection({ target, pointerType }: PointerEvent): boolean {
  return pointerType !== "pen" && isTextField(target) && target === document.activeElement && target.value !== "";
}

export class Pointers {
  readonly #stage: Stage;
  readonly #begin: (point: Point, intent: Intent) => Gesture | undefined;
  readonly #touches = new Map<number, Point>();
  #active: { gesture: Gesture; down: PointerEvent } | undefined;
  /** A press on an element of the layer, such as a tag. It is a click there unless it moves, and then a gesture. */
  #deferred: { down: PointerEvent; intent: Intent; points: Point[] } | undefined;
  /** Whether the last press began on such an element and became a gesture. */
  #suppressesClick = false;
  #penLastSeen: number | undefined;

  /** With `sharesWheel`, the wheel alone scrolls the page around the board. */
  constructor(
    stage: Stage,
    begin: (point: Point, intent: Intent) => Gesture | undefined,
    { sharesWheel }: { sharesWheel: boolean },
  ) {
    this.#stage = stage;
    this.#begin = begin;
    new KeyPointer(stage, (point) => begin(point, "tool"));
    const { element, surface, layer } = stage;
    element.onpointerdown = (event) => this.#down(event);
    element.onpointermove = (event) => this.#move(event);
    element.onpointerup = element.onpointercancel = (event) => this.#up(event);
    surface.onlostpointercapture = ({ pointerId }) => {
      if (pointerId === this.#active?.down.pointerId && !surface.hasPointerCapture(pointerId)) this.#finish("end");
    };
    // The default would focus a tag's field and select its text before it is known whether the press is a tap.
    layer.onmousedown = (event) => {
      if (this.#deferred && isTextField(event.target)) event.preventDefault();
    };
    layer.addEventListener("click", (event) => this.#clickLayer(event), { capture: true });
    // Even with `touch-action: none`, Chromium takes a quick stroke for a fling, and then swallows the next tap.
    const preventFling = (event: TouchEvent) => {
      if (this.#active && event.cancelable) event.preventDefault();
    };
    element.addEventListener("touchmove", preventFling, { passive: false });
    surface.oncontextmenu = (event) => event.preventDefault();
    const wheel = (event: WheelEvent) => {
      if (!sharesWheel || event.ctrlKey || event.metaKey) this.#wheel(event);
    };
    element.addEventListener("wheel", wheel, { passive: false });
  }

  #down(event: PointerEvent): void {
    this.#endStaleGesture(event);
    this.#suppressesClick = false;
    if (isTextSelection(event)) return;
    const intent = event.pointerType === "touch" ? this.#touchDown(event) : this.#penOrMouseDown(event);
    if (!intent || this.#active) return;
    const points = [this.#stage.view.toPage(getScreenPoint(event))];
    if (event.target === this.#stage.surface) this.#start(event, intent, points);
    else this.#deferred = { down: event, intent, points };
  }

  #start(down: PointerEvent, intent: Intent, [first, ...rest]: Point[]): void {
    commitPendingEdit();
    const gesture = first && this.#begin(first, intent);
    if (!gesture) return;
    this.#stage.surface.setPointerCapture(down.pointerId);
    this.#active = { gesture, down };
    if (rest.length > 0) gesture.move(rest);
    this.#stage.showGesture(gesture);
    document.body.classList.add("gesturing");
  }

  /** Ends a gesture whose `pointerup` never arrived, as far as the press `event` shows that, and keeps its ink. */
  #endStaleGesture(event: PointerEvent): void {
    const isFirstTouch = event.pointerType === "touch" && event.isPrimary;
    if (isFirstTouch) this.#touches.clear();
    if (event.pointerType !== "touch" || this.#deferred?.down.pointerType === "touch") this.#deferred = undefined;
    if (!this.#active) return;
    const { pointerId, pointerType } = this.#active.down;
    // A touch and a pen are on the screen together whenever a palm rests there.
    const isSuperseded = pointerType === "touch" ? isFirstTouch : event.pointerType !== "touch";
    if (isSuperseded || !this.#stage.surface.hasPointerCapture(pointerId)) this.#finish("end");
  }

  #clickLayer(event: MouseEvent): void {
    if (this.#suppressesClick && event.detail > 0) {
      event.preventDefault();
      event.stopPropagation();
    } else if (isTextField(event.target)) {
      event.target.focus({ preventScroll: true });
    }
  }

  #penOrMouseDown(event: PointerEvent): Intent | undefined {
    if (event.pointerType === "pen") {
      this.#penLastSeen = event.timeStamp;
      // The hand often lands before the pen does.
      this.#touches.clear();
      if (this.#active?.down.pointerType === "touch") this.#finish("cancel");
    }
    if (event.button === ERASER_BUTTON) return "erase";
    if (event.button === SECONDARY_BUTTON) return "secondary";
    if (event.button === MIDDLE_BUTTON) return "pan";
    return event.button === 0 ? "tool" : undefined;
  }

  #touchDown(event: PointerEvent): Intent | undefined {
    if (event.timeStamp - (this.#penLastSeen ?? -Infinity) < PALM_INTERVAL_MS) return undefined;
    if (this.#active) {
      const { down } = this.#active;
      if (down.pointerType !== "touch" || event.timeStamp - down.timeStamp > PINCH_INTERVAL_MS) return undefined;
      this.#finish("cancel");
    }
    this.#touches.set(event.pointerId, getScreenPoint(event));
    if (this.#touches.size > 1) return undefined;
    return this.#penLastSeen === undefined ? "tool" : "finger";
  }

  #move(event: PointerEvent): void {
    if (event.pointerType === "pen") this.#penLastSeen = event.timeStamp;
    if (this.#touches.has(event.pointerId)) this.#moveTouch(event);
    const down = (this.#active ?? this.#deferred)?.down;
    if (event.pointerId !== down?.pointerId) return;
    if (event.buttons === 0 && down.buttons !== 0) {
      // The pointer hovers, so its `pointerup` was lost.
      this.#up(event);
      return;
    }
    // Only secure pages have coalesced events, and an event made by a script has an empty list.
    const coalesced = (event as Partial<PointerEvent>).getCoalescedEvents?.() ?? [];
    const samples = coalesced.length > 0 ? coalesced : [event];
    const points = samples.map((sample) => this.#stage.view.toPage(getScreenPoint(sample)));
    if (this.#active) {
      this.#active.gesture.move(points);
      this.#stage.showGesture(this.#active.gesture);
    } else {
      this.#moveDeferred(points);
    }
  }

  #moveDeferred(newPoints: Point[]): void {
    if (!this.#deferred) return;
    const { down, intent, points } = this.#deferred;
    const { view } = this.#stage;
    points.push(...newPoints);
    if (newPoints.every((point) => isTap(view, view.toPage(getScreenPoint(down)), point))) return;
    this.#deferred = undefined;
    this.#suppressesClick = true;
    this.#start(down, intent, points);
  }

  #moveTouch(event: PointerEvent): void {
    const before = [...this.#touches.values()];
    this.#touches.set(event.pointerId, getScreenPoint(event));
    if (before.length !== 2) return;
    const after = [...this.#touches.values()];
    const span = (fingers: Point[]) => Math.max(1, distance(...(fingers as [Point, Point])));
    const { view } = this.#stage;
    view.place(
      view.toPage(centre(boxAround(before))),
      centre(boxAround(after)),
      (view.zoom * span(after)) / span(before),
    );
  }

  #up(event: PointerEvent): void {
    this.#touches.delete(event.pointerId);
    if (event.pointerId === this.#deferred?.down.pointerId) this.#deferred = undefined;
    if (event.pointerType === "pen") this.#penLastSeen = event.timeStamp;
    if (event.pointerId !== this.#active?.down.pointerId) return;
    // A system cancels a touch that it takes for a palm. A pen's or mouse's ink is kept whatever happened.
    this.#finish(event.type === "pointercancel" && event.pointerType === "touch" ? "cancel" : "end");
  }

  #finish(how: "end" | "cancel"): void {
    const gesture = this.#active?.gesture;
    this.#active = undefined;
    gesture?.[how]();
    this.#stage.showGesture(undefined);
    document.body.classList.remove("gesturing");
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    if (this.#active) return;
    const { view } = this.#stage;
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE;
    const at = getScreenPoint(event);
    // Browsers report a touchpad's pinch as the wheel with Ctrl.
    if (event.ctrlKey || event.metaKey) {
      const doublings = (-event.deltaY * unit) / WHEEL_PER_DOUBLING;
      view.zoomBy(2 ** Math.min(0.2, Math.max(-0.2, doublings)), at);
    } else {
      view.place(view.toPage(at), { x: at.x - event.deltaX * unit, y: at.y - event.deltaY * unit });
    }
  }
}
