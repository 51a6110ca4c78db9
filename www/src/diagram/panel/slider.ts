// A range input for a scrolling panel: a touch changes it only by a tap or a horizontal drag.
import { runInUndoGroup } from "../../page/undo-group";
import { el } from "../../ui/dom";

/** Travel after which a touch is classified as a drag or a scroll. */
const TOUCH_SLOP_PX = 8;

/** A touch that has not proved to be a horizontal drag. */
interface PendingTouch {
  down: PointerEvent;
  isScroll: boolean;
  /** Whether it landed on a panel that was still scrolling. */
  stopsFling?: boolean;
  /** The position that the browser gave the thumb for it, which a tap applies. */
  position?: number;
}

export class Slider {
  readonly element = el("input", { type: "range", min: "-1", max: "1", step: "0.01" });
  #position = 0;
  #touch: PendingTouch | undefined;
  #undoGroup = {};

  /** `onMove` receives a position from -1 to 1. The page edits of one drag or one held key form one undo step. */
  constructor(private readonly onMove: (position: number) => void) {
    const { element } = this;
    element.oninput = () => {
      if (!this.#touch) {
        this.#move(element.valueAsNumber);
        return;
      }
      this.#touch.position = element.valueAsNumber;
      element.valueAsNumber = this.#position;
    };
    element.onkeydown = ({ repeat }) => {
      this.#touch = undefined;
      if (!repeat) this.#undoGroup = {};
    };
    element.onblur = () => (this.#undoGroup = {});
    element.onpointerdown = (down) => {
      this.#undoGroup = {};
      this.#touch = down.pointerType === "mouse" ? undefined : { down, isScroll: false };
    };
    element.onpointermove = (event) => this.#classifyTouch(event);
    // A scroll ends in `pointercancel` instead.
    element.onpointerup = () => {
      const { isScroll, stopsFling, position } = this.#touch ?? {};
      if (position !== undefined && !isScroll && !stopsFling) this.#move(position);
    };
    const detectFling = ({ cancelable }: TouchEvent) => {
      if (this.#touch) this.#touch.stopsFling = !cancelable;
    };
    element.addEventListener("touchstart", detectFling, { passive: false });
    // Touch events outlast a cancelled pointer, and still move the native thumb.
    for (const type of ["touchend", "touchcancel"]) element.addEventListener(type, () => (this.#touch = undefined));
  }

  set position(position: number) {
    this.element.valueAsNumber = this.#position = position;
  }

  #move(position: number): void {
    runInUndoGroup(this.#undoGroup, () => this.onMove(position));
  }

  #classifyTouch({ clientX, clientY }: PointerEvent): void {
    if (!this.#touch || this.#touch.isScroll) return;
    const dx = Math.abs(clientX - this.#touch.down.clientX);
    const dy = Math.abs(clientY - this.#touch.down.clientY);
    if (Math.hypot(dx, dy) < TOUCH_SLOP_PX) return;
    if (dx > dy) this.#touch = undefined;
    else this.#touch.isScroll = true;
  }
}
