// Where a diagram's parts are on the page, and what they are called.
import type { Diagram, Point } from "chalkwork";

import { type Box, boxAround, centre, distance, grow, overlap, sizeOf } from "../page/box";
import { type InkStroke, strokeBox } from "../page/page";

/** How far past its parts a diagram's own ink may lie (hatching, a force's label), as a share of its size. */
const REACH = 0.06;

export function canRun({ problems, symbols }: Diagram): boolean {
  return symbols.length > 0 && !problems.some(({ blocking }) => blocking);
}

export function diagramBox({ symbols, wires = [] }: Diagram): Box {
  const corners = symbols.flatMap(({ outline, leads = [] }) => [...outline, ...leads.flat()]);
  return boxAround([...corners, ...wires.flatMap(({ path }) => path)]);
}

export function reachOf(diagram: Diagram): Box {
  const box = diagramBox(diagram);
  return grow(box, REACH * Math.max(...sizeOf(box)));
}

/** Every frame asks for each diagram's strokes, and neither a page's list nor a diagram ever changes. */
const knownNear = new WeakMap<readonly InkStroke[], WeakMap<Diagram, InkStroke[]>>();

export function strokesNear(diagram: Diagram, strokes: readonly InkStroke[]): InkStroke[] {
  const byDiagram = knownNear.get(strokes) ?? new WeakMap<Diagram, InkStroke[]>();
  let near = byDiagram.get(diagram);
  if (!near) {
    const reach = reachOf(diagram);
    near = strokes.filter((stroke) => overlap(reach, strokeBox(stroke)));
    knownNear.set(strokes, byDiagram.set(diagram, near));
  }
  return near;
}

/** The points around a part. A junction has no symbol, so it is where its elements' leads end. */
export function pointsOfPart({ symbols, network }: Diagram, id: string): Point[] {
  // In vibration all walls are one node, which has no symbol of its own.
  const isGround =
    network.nodes.some((node) => node.id === id && node.kind === "ground") &&
    !symbols.some((symbol) => symbol.id === id);
  const drawn = symbols.filter((symbol) => symbol.id === id || (isGround && symbol.kind === "ground"));
  if (drawn.length > 0) return drawn.flatMap(({ outline }) => outline);
  return network.elements.flatMap((element) => {
    const symbol = symbols.find((each) => each.id === element.id);
    const end = element.nodes.indexOf(id);
    return symbol?.leads?.[end]?.at(-1) ?? symbol?.axis?.[end] ?? [];
  });
}

/** How far a pose moves a part: a node by its own offset, and an element by the mean of its nodes'. */
export function offsetOfPart({ network }: Diagram, id: string, pose: Float64Array): Point {
  const nodes = network.elements.find((element) => element.id === id)?.nodes ?? [id];
  const indices = nodes.map((node) => network.nodes.findIndex((each) => each.id === node));
  const mean = (axis: number) => indices.reduce((sum, index) => sum + (pose[2 * index + axis] ?? 0), 0) / nodes.length;
  return { x: mean(0), y: mean(1) };
}

/** The pins, in a pose, at the ends of a bar or of a stretch of ground such as `g1-g2`. Other parts have none. */
export function pinsOfPart(diagram: Diagram, id: string, pose: Float64Array = new Float64Array()): Point[] {
  const ends = diagram.network.elements.find((element) => element.id === id)?.nodes ?? id.split("-");
  const pins = ends.flatMap((end) => {
    const [pin, offset] = [diagram.symbols.find((symbol) => symbol.id === end)?.pin, offsetOfPart(diagram, end, pose)];
    return pin ? { x: pin.x + offset.x, y: pin.y + offset.y } : [];
  });
  return pins.length === 2 ? pins : [];
}

export function movedBox([left, top, right, bottom]: Box, { x, y }: Point): Box {
  return [left + x, top + y, right + x, bottom + y];
}

/** The unit vector across an axis that faces the diagram's middle. A circuit's readings go there, and names opposite. */
export function inwardSide(diagram: Diagram, [from, to]: readonly [Point, Point]): Point {
  const [middle, length] = [centre(diagramBox(diagram)), distance(from, to)];
  const across = { x: (from.y - to.y) / length, y: (to.x - from.x) / length };
  const sign = Math.sign(across.x * (middle.x - from.x) + across.y * (middle.y - from.y)) || 1;
  return { x: sign * across.x, y: sign * across.y };
}
