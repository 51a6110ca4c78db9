// Finds a clear spot for each part's name and value, so that they do not cover the ink.
import type { Diagram, Point, TextLabel } from "chalkwork";

import { type Box, boxAround, centre, grow, overlap, sizeOf, union } from "../page/box";
import { type Content, strokeBox } from "../page/page";
import { canvasOf } from "../page/picture";
import { strokeOutline } from "../stage/ink";
import { formatValue } from "./notation";
import { diagramBox, inwardSide } from "./parts";

/** The longest side of the map of ink, in pixels. */
const MAP_SIDE = 320;
/** A smaller step between neighbouring pixels is the paper's grain, in grey levels. */
const GRAIN = 24;
/** Half a value's height, and half its width for its ends and for each letter, in radii of a name. */
const TAG_HEIGHT = 0.8;
const TAG_PADDING = 0.7;
const TAG_LETTER = 0.24;
/** The kinds whose boxes are mostly empty. */
const OPEN = ["mass", "bar", "ground"];
/** Sides of a part, in order of preference, then its corners. */
const DIRECTIONS = [[0, -1], [0, 1], [-1, 0], [1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1]] as const; // prettier-ignore

/** Returns a function that counts the edges of ink in a box, for strokes and pictures alike. */
function inkCounter(content: Content, area: Box): (box: Box) => number {
  const scale = MAP_SIDE / Math.max(...sizeOf(area));
  const context = canvasOf(MAP_SIDE, MAP_SIDE);
  context.fillStyle = content.picture?.paper ?? "white";
  context.fillRect(0, 0, MAP_SIDE, MAP_SIDE);
  context.setTransform(scale, 0, 0, scale, -area[0] * scale, -area[1] * scale);
  if (content.picture) context.drawImage(content.picture.bitmap, 0, 0);
  context.fillStyle = content.picture?.dark ? "white" : "black";
  for (const stroke of content.strokes) if (overlap(area, strokeBox(stroke))) context.fill(strokeOutline(stroke));
  const { data } = context.getImageData(0, 0, MAP_SIDE, MAP_SIDE);
  const green = (x: number, y: number) => data[4 * (y * MAP_SIDE + x) + 1] ?? 0;
  const toMap = (value: number, from: number) =>
    Math.min(MAP_SIDE - 1, Math.max(0, Math.round((value - from) * scale)));
  return ([left, top, right, bottom]) => {
    let count = 0;
    for (let y = toMap(top, area[1]); y < toMap(bottom, area[1]); y++) {
      for (let x = toMap(left, area[0]); x < toMap(right, area[0]); x++) {
        if (Math.abs(green(x, y) - green(x + 1, y + 1)) > GRAIN) count++;
      }
    }
    return count;
  };
}

/** The centres of the names and of the values, by part. */
export interface Places {
  names: Map<string, Point>;
  values: Map<string, Point>;
}

/** `radius` is half a name's size, in the page's units. */
export function placeLabels(content: Content, diagram: Diagram, values: TextLabel[], radius: number): Places {
  const anchors = values.map((label) => [label, anchorOf(label, diagram)] as const);
  const inkIn = inkCounter(content, grow(union([diagramBox(diagram), ...anchors.map(([, box]) => box)]), 4 * radius));
  const tags = new Map<string, Box>();
  for (const [label, anchor] of anchors) {
    const letters = formatValue(label.value ?? label.suggestion ?? 0, label.unit ?? "").length;
    const half = { x: (TAG_PADDING + TAG_LETTER * letters) * radius, y: TAG_HEIGHT * radius };
    const [middle, [width, height]] = [centre(anchor), sizeOf(anchor)];
    const taken = [...tags.values(), ...diagram.symbols.flatMap(({ kind, box }) => (OPEN.includes(kind) ? [] : [box]))];
    const candidates = DIRECTIONS.map(([dx, dy]) => {
      const [x, y] = [middle.x + dx * (width / 2 + 1.2 * half.x), middle.y + dy * (height / 2 + 1.2 * half.y)];
      const box: Box = [x - half.x, y - half.y, x + half.x, y + half.y];
      // The pen may be about to add a digit on the right.
      const clashes = taken.filter((other) => overlap(other, box)).length + (dx === 1 && dy === 0 ? 0.5 : 0);
      return { box, cost: inkIn(box) + MAP_SIDE * clashes };
    });
    tags.set(label.part, candidates.reduce((best, next) => (next.cost < best.cost ? next : best)).box);
  }
  return {
    names: placeNames(diagram, radius, inkIn, [...tags.values()]),
    values: new Map([...tags].map(([part, box]) => [part, centre(box)])),
  };
}

/** The ink that a value is shown beside. A definition that serves several parts is shown at each one's name. */
function anchorOf(label: TextLabel, { labels = [], symbols }: Diagram): Box {
  const others = labels.filter((other) => other !== label);
  if (!others.some(({ box }) => box.join() === label.box.join())) return label.box;
  const name = others.find(({ part }) => part === label.part) ?? symbols.find(({ id }) => id === label.part);
  return (name ?? label).box;
}

function placeNames(diagram: Diagram, radius: number, inkIn: (box: Box) => number, tags: Box[]): Map<string, Point> {
  const around = (point: Point) => grow(boxAround([point]), radius);
  const places = new Map<string, Point>();
  // Bars are too many to name, and a slanted one's box is mostly empty. The panel points them out instead.
  const compact = diagram.symbols.filter(({ kind }) => kind !== "bar");
  for (const { id, kind, box: whole, axis, pin } of compact.filter(
    (symbol) => symbol.kind !== "ground" || (symbol.pin && diagram.domain === "linkage"),
  )) {
    // A support may be wide, and the name is that of its pin.
    const box = kind === "ground" && pin ? around(pin) : whole;
    const middle = centre(box);
    const [width, height] = sizeOf(grow(box, 1.3 * radius));
    const taken = [
      ...tags,
      ...[...places.values()].map(around),
      ...compact.flatMap((symbol) => (symbol.id === id ? [] : [symbol.box])),
    ];
    const upright = axis && Math.abs(axis[1].y - axis[0].y) > Math.abs(axis[1].x - axis[0].x);
    const kept = axis && diagram.domain === "circuit" ? inwardSide(diagram, axis) : { x: 0, y: 0 };
    // The sides of a pin are left for the forces on it.
    const candidates = (pin ? DIRECTIONS.toReversed() : DIRECTIONS).map(([x, y]) => {
      // A label goes beside an element rather than at its end.
      const [dx, dy] = upright ? [y, x] : [x, y];
      const point = { x: middle.x + (dx * width) / 2, y: middle.y + (dy * height) / 2 };
      const isKept = dx * kept.x + dy * kept.y > 0.5;
      const clashes = taken.filter((other) => overlap(other, around(point))).length + (isKept ? 0.1 : 0);
      return { point, cost: inkIn(around(point)) + MAP_SIDE * clashes };
    });
    places.set(id, candidates.reduce((best, next) => (next.cost < best.cost ? next : best)).point);
  }
  return places;
}
