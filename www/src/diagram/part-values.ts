// What the user has set for each part. The rules of the stored entries are in Rust, in `src/board/values`.
import type { Chalkwork, Diagram, Kind, LinkageValues, PartValues, Point } from "chalkwork";

import { mapBox, type MapPoint } from "../page/box";
import type { Content } from "../page/page";
import { getChalk } from "./loaded";

export type { PartValues };

type Fields = Record<string, unknown>;

/** Each value tag asks at each change of the page, and neither a list of values nor a diagram ever changes. */
const resolvedCache = new WeakMap<readonly PartValues[], WeakMap<Diagram, ReadonlyMap<string, Fields>>>();

/** By id, the fields that are in effect for each part, the most recently set last. */
export function resolveValues(all: readonly PartValues[], diagram: Diagram): ReadonlyMap<string, Fields> {
  const byDiagram = resolvedCache.get(all) ?? new WeakMap<Diagram, ReadonlyMap<string, Fields>>();
  const resolved = byDiagram.get(diagram) ?? getChalk().resolveValues(diagram, all);
  resolvedCache.set(all, byDiagram.set(diagram, resolved));
  return resolved;
}

export function valuesOf(all: readonly PartValues[], diagram: Diagram, id: string): Fields | undefined {
  return resolveValues(all, diagram).get(id);
}

/** The settings of the simulation of `diagram` that `all` stand for. */
export function toSettings(all: readonly PartValues[], diagram: Diagram): object {
  return getChalk().convertValues(diagram, all);
}

/** The field that holds what a label would say of a part of each kind. For the others it is `value`. */
const LABELLED: Partial<Record<Kind, "length" | "mass">> = { bar: "length", pivot: "mass", slider: "mass" };

function labelledField({ symbols }: Diagram, id: string): "length" | "mass" | "value" {
  const kind = symbols.find((symbol) => symbol.id === id)?.kind;
  return (kind && LABELLED[kind]) ?? "value";
}

/** The value that was typed for a part, unless newer writing overrides it. */
export function typedValue(all: readonly PartValues[], diagram: Diagram, id: string): number | undefined {
  const typed = valuesOf(all, diagram, id)?.[labelledField(diagram, id)];
  return typeof typed === "number" ? typed : undefined;
}

/** The change that types a part's value, or takes a typed one back. */
export function valueChange(diagram: Diagram, id: string, value: number | undefined): object {
  return { [labelledField(diagram, id)]: value };
}

/** `all` with `change` applied to the part `id`, or `all` itself if nothing changes. An undefined field is unset. */
export function withValues(
  all: readonly PartValues[],
  diagram: Diagram,
  id: string,
  change: object,
): readonly PartValues[] {
  if (!diagram.symbols.some((symbol) => symbol.id === id)) return all;
  return getChalk().setValues(diagram, all, id, { ...valuesOf(all, diagram, id), ...change });
}

/** The entries that parts of `from` own, anchored on the parts of `to` that `pairs` of ids map them to. */
export function moveValues(
  chalk: Chalkwork,
  values: readonly PartValues[],
  from: Diagram,
  to: Diagram,
  pairs: readonly (readonly [string, string])[],
): PartValues[] {
  return [...chalk.moveValues(values, from, to, pairs)];
}

/** `values` for the same ink in another geometry. */
export function mapValues(values: readonly PartValues[], mapPoint: MapPoint): PartValues[] {
  return values.map((entry) => {
    const at = mapPoint(entry.at);
    const mapStep = (x: number, y: number) => {
      const end = mapPoint({ x: entry.at.x + x, y: entry.at.y + y });
      return { x: end.x - at.x, y: end.y - at.y };
    };
    const [right, down] = [mapStep(1, 0), mapStep(0, 1)];
    const { baseline, ...fields } = entry;
    const mapped: PartValues = { ...fields, ...mapLinkageValues(entry as LinkageValues, right, down), at };
    // The ink is measured at its first change. Until then no writing is newer, even if it only now becomes legible.
    if (baseline?.inkLength === undefined) return mapped;
    const magnification = Math.sqrt(Math.abs(getDeterminant(right, down)));
    mapped.baseline = {
      ...baseline,
      outline: baseline.outline?.map(mapPoint),
      labelBoxes: baseline.labelBoxes?.map((box) => mapBox(box, mapPoint)),
      inkLength: baseline.inkLength * magnification,
    };
    return mapped;
  });
}

function getDeterminant(right: Point, down: Point): number {
  return right.x * down.y - right.y * down.x;
}

/** The fields that depend on the page's axes, under a map that takes unit steps along them to `right` and `down`. */
function mapLinkageValues({ load, traces, whole }: LinkageValues, right: Point, down: Point): LinkageValues {
  const determinant = getDeterminant(right, down);
  const handedness = Math.sign(determinant);
  // A typed direction follows quarter turns and mirrors, but not the slight skew of a perspective.
  const axis =
    Math.abs(right.x) >= Math.abs(right.y) ? { x: Math.sign(right.x), y: 0 } : { x: 0, y: Math.sign(right.y) };
  const rotate = ({ x, y }: Point) => ({
    x: x * axis.x - handedness * y * axis.y,
    y: x * axis.y + handedness * y * axis.x,
  });
  return {
    ...(load && { load: rotate(load) }),
    ...(traces && { traces: traces.map((trace) => ({ ...trace, across: handedness * (trace.across ?? 0) })) }),
    ...(whole?.scale && { whole: { ...whole, scale: whole.scale * Math.sqrt(Math.abs(determinant)) } }),
  };
}

/**
 * `after`, without the values of the parts that the edit from `before` has erased.
 * `diagrams` are those that were read in `before`, if they are known.
 */
export function followInk(chalk: Chalkwork, before: Content, after: Content, diagrams: readonly Diagram[]): Content {
  const changesOnlyInk = before.picture === after.picture && before.values === after.values;
  if (!changesOnlyInk || before.strokes === after.strokes || after.values.length === 0) return after;
  const toPoints = ({ strokes }: Content) => strokes.map(({ points }) => points);
  const change = { before: toPoints(before), after: toPoints(after), diagrams, hasPhoto: after.picture !== undefined };
  const values = chalk.followInk(after.values, change);
  return values === after.values ? after : { ...after, values };
}
