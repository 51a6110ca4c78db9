// Positions tags beside the ink that they name, clear of the window's edges and of the bars and the panel.
import type { Point } from "chalkwork";

import { type Box, boxAround, contains, grow, overlap, sizeOf } from "../page/box";
import type { View } from "./view";

export interface TagPlacement {
  element: HTMLElement;
  /** What the tag names, in page coordinates. */
  target: Box;
  /** The preferred value of the element's `left` and `top`, in screen coordinates. */
  position: Point;
}

/** The frame's elements that lie over the canvas. */
const OBSTACLE_SELECTOR = ".frame .card, .frame > header";
const CLEARANCE_PX = 4;

function getScreenBox(element: Element): Box {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return [left, top, right, bottom];
}

function containsBox(outer: Box, [left, top, right, bottom]: Box): boolean {
  return contains(outer, { x: left, y: top }) && contains(outer, { x: right, y: bottom });
}

function translateBox([left, top, right, bottom]: Box, { x, y }: Point): Box {
  return [left + x, top + y, right + x, bottom + y];
}

/** The shortest offset that puts `box` inside `bounds` and clear of `obstacles`, or undefined if there is none. */
function findOffset(box: Box, bounds: Box, obstacles: Box[]): Point | undefined {
  const isClear = (offset: Point) => {
    const moved = translateBox(box, offset);
    return containsBox(bounds, moved) && !obstacles.some((obstacle) => overlap(obstacle, moved));
  };
  if (isClear({ x: 0, y: 0 })) return { x: 0, y: 0 };
  const inner = grow(bounds, -CLEARANCE_PX);
  const padded = obstacles.map((obstacle) => grow(obstacle, CLEARANCE_PX));
  const xs = [0, inner[0] - box[0], inner[2] - box[2], ...padded.flatMap((it) => [it[0] - box[2], it[2] - box[0]])];
  const ys = [0, inner[1] - box[1], inner[3] - box[3], ...padded.flatMap((it) => [it[1] - box[3], it[3] - box[1]])];
  const offsets = xs.flatMap((x) => ys.map((y) => ({ x, y })));
  return offsets.sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y)).find(isClear);
}

function setPosition(element: HTMLElement, { x, y }: Point): void {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
}

/** Moves each covered tag to the nearest clear position, or hides it if its target is out of sight too. */
function layOutTags(view: View, tags: TagPlacement[]): void {
  for (const { element, position } of tags) setPosition(element, position);
  const bounds: Box = [0, 0, innerWidth, innerHeight];
  const cards = [...document.querySelectorAll(OBSTACLE_SELECTOR)].map(getScreenBox).filter((box) => sizeOf(box)[0] > 0);
  // All boxes are read before any is written, so that the layout is computed once.
  const measured = tags.map((tag) => ({ ...tag, box: getScreenBox(tag.element) }));
  const isCovered = (box: Box) => !containsBox(bounds, box) || cards.some((card) => overlap(card, box));
  const occupied = measured.map(({ box }) => box).filter((box) => !isCovered(box));
  for (const { element, target, position, box } of measured) {
    const [left, top, right, bottom] = target;
    const onScreen = boxAround([view.toScreen({ x: left, y: top }), view.toScreen({ x: right, y: bottom })]);
    const isTargetVisible = overlap(bounds, onScreen) && !cards.some((card) => containsBox(card, onScreen));
    const isNeeded = isTargetVisible || element.contains(document.activeElement);
    element.style.visibility = isCovered(box) && !isNeeded ? "hidden" : "";
    if (!isCovered(box) || !isNeeded) continue;
    const nearby = occupied.filter((other) => overlap(other, grow(box, 2 * sizeOf(box)[0])));
    const offset = findOffset(box, bounds, [...cards, ...nearby]) ?? findOffset(box, bounds, cards);
    if (!offset) continue;
    occupied.push(translateBox(box, offset));
    setPosition(element, { x: position.x + offset.x, y: position.y + offset.y });
  }
}

/** Keeps the tags in `container` laid out as the view, the frame or a tag's size changes. */
export class TagLayout {
  readonly #observer = new ResizeObserver(() => this.update());
  #observed = new Set<Element>();

  constructor(
    private readonly view: View,
    private readonly container: HTMLElement,
    private readonly getTags: () => TagPlacement[],
  ) {
    view.changed.on(() => this.update());
    addEventListener("resize", () => this.update());
  }

  update(): void {
    if (!this.container.isConnected) return;
    const tags = this.getTags();
    layOutTags(this.view, tags);
    const elements = new Set([...document.querySelectorAll(OBSTACLE_SELECTOR), ...tags.map(({ element }) => element)]);
    for (const element of this.#observed) if (!elements.has(element)) this.#observer.unobserve(element);
    for (const element of elements) if (!this.#observed.has(element)) this.#observer.observe(element);
    this.#observed = elements;
  }
}
