// Finds a diagram's ink again in a later snapshot. Two drawings of one network differ in their ink, so they do not match.
import type { Diagram, Point } from "chalkwork";

import { type Box, centre, contains, distance, type MapPoint, sizeOf } from "../page/box";
import type { InkMap } from "./ink-map";

/** Ink of one picture, to be found in another. */
export interface InkSample {
  readonly box: Box;
  readonly points: readonly Point[];
}

/** Where the corners of a sample's box go: top left, top right, bottom left, bottom right. */
type Corners = Point[];

/** A point this near to ink is still there. In pixels of the ink map. */
const MATCH_DISTANCE_PIXELS = 1;
/** The fraction of a diagram's ink that must be found. The rest may have been erased or covered. */
const MIN_DIAGRAM_COVERAGE = 0.8;
/** Likewise of one part's ink, or of the ink around a correction. */
const MIN_PART_COVERAGE = 0.75;
/** Fewer points than this match by accident. */
const MIN_POINT_COUNT = 40;
/** The points that rank the initial guesses, and the guesses that are then refined. */
const RANKING_POINT_COUNT = 100;
const REFINED_GUESS_COUNT = 4;
const REFINEMENT_STEPS_PIXELS = [4, 2, 1, 0.5];
const MAX_PASSES_PER_STEP = 6;
/** The corners that move together: all, each side, and each alone. */
const CORNER_GROUPS = [[0, 1, 2, 3], [0, 1], [2, 3], [0, 2], [1, 3], [0], [1], [2], [3]];
/** How far the edges that are found around a board vary between snapshots of a fixed camera. */
const MAX_SHIFT_PIXELS = 24;
const SHIFT_STEP_PIXELS = 6;
/** Limits on the motion of a camera that is held in the hand. */
const MAX_ROTATION_RADIANS = Math.PI / 6;
const MAX_ZOOM_RATIO = 2.5;
/** Limits the pairs of symbols that are tried, which grow with the fourth power of the count. */
const MAX_SYMBOL_COUNT = 12;

/** Bilinear interpolation, which is close to a perspective view over the extent of one diagram. */
function createWarp(box: Box, corners: Corners): MapPoint {
  const [width, height] = sizeOf(box);
  const [a, b, c, d] = corners as [Point, Point, Point, Point];
  return ({ x, y }) => {
    const u = (x - box[0]) / width;
    const v = (y - box[1]) / height;
    return {
      x: (1 - v) * (a.x + u * (b.x - a.x)) + v * (c.x + u * (d.x - c.x)),
      y: (1 - v) * (a.y + u * (b.y - a.y)) + v * (c.y + u * (d.y - c.y)),
    };
  };
}

function getMeanDistance(points: readonly Point[], mapPoint: MapPoint, target: InkMap): number {
  return points.reduce((sum, point) => sum + target.getDistance(mapPoint(point)), 0) / points.length;
}

function getCoverage(points: readonly Point[], mapPoint: MapPoint, target: InkMap): number {
  return points.filter((point) => target.getDistance(mapPoint(point)) <= MATCH_DISTANCE_PIXELS).length / points.length;
}

/** Coordinate descent on the corners, minimizing the mean distance to the ink of `target`. */
function refineGuess({ box, points }: InkSample, guess: MapPoint, target: InkMap): MapPoint {
  let corners = [box[1], box[3]].flatMap((y) => [box[0], box[2]].map((x) => guess({ x, y })));
  let cost = getMeanDistance(points, createWarp(box, corners), target);
  for (const stepPixels of REFINEMENT_STEPS_PIXELS) {
    const step = stepPixels / target.scale;
    const offsets = [-step, step].flatMap((length) => [
      { x: length, y: 0 },
      { x: 0, y: length },
    ]);
    for (let pass = 0, previousCost = Infinity; pass < MAX_PASSES_PER_STEP && cost < previousCost; pass++) {
      previousCost = cost;
      for (const group of CORNER_GROUPS) {
        for (const { x, y } of offsets) {
          const moved = corners.map((it, i) => (group.includes(i) ? { x: it.x + x, y: it.y + y } : it));
          const movedCost = getMeanDistance(points, createWarp(box, moved), target);
          if (movedCost < cost) [corners, cost] = [moved, movedCost];
        }
      }
    }
  }
  return createWarp(box, corners);
}

/** Refines the best of `guesses`. Returns undefined if none of them finds the ink of `sample` in `target`. */
export function alignInk(sample: InkSample, guesses: MapPoint[], target: InkMap): MapPoint | undefined {
  const { points } = sample;
  if (points.length < MIN_POINT_COUNT) return undefined;
  const stride = Math.ceil(points.length / RANKING_POINT_COUNT);
  const rankingPoints = points.filter((_, i) => i % stride === 0);
  const ranked = guesses
    .map((guess) => ({ guess, cost: getMeanDistance(rankingPoints, guess, target) }))
    .sort((a, b) => a.cost - b.cost);
  const [best] = ranked
    .slice(0, REFINED_GUESS_COUNT)
    .map(({ guess }) => refineGuess(sample, guess, target))
    .map((mapPoint) => ({ mapPoint, coverage: getCoverage(points, mapPoint, target) }))
    .sort((a, b) => b.coverage - a.coverage);
  return best && best.coverage >= MIN_DIAGRAM_COVERAGE ? best.mapPoint : undefined;
}

/** Whether the ink of `sample` within `box` is still there. True if it has none. */
export function isInkPreserved(sample: InkSample, box: Box, mapPoint: MapPoint, target: InkMap): boolean {
  const points = sample.points.filter((point) => contains(box, point));
  return points.length === 0 || getCoverage(points, mapPoint, target) >= MIN_PART_COVERAGE;
}

/** Guesses for a camera that has not moved: the picture scaled by `ratio`, and shifted a little. */
export function getFixedCameraGuesses(ratio: Point, target: InkMap): MapPoint[] {
  const shifts: number[] = [];
  for (let shift = -MAX_SHIFT_PIXELS; shift <= MAX_SHIFT_PIXELS; shift += SHIFT_STEP_PIXELS) {
    shifts.push(shift / target.scale);
  }
  const createGuess = (dx: number, dy: number) => (point: Point) => ({
    x: point.x * ratio.x + dx,
    y: point.y * ratio.y + dy,
  });
  return shifts.flatMap((dx) => shifts.map((dy) => createGuess(dx, dy)));
}

/** Guesses for a camera that has moved: each similarity that takes two symbols of `from` to two like ones of `to`. */
export function getSymbolGuesses(from: Diagram, to: Diagram): MapPoint[] {
  const matches = from.symbols.slice(0, MAX_SYMBOL_COUNT).flatMap((source) =>
    to.symbols
      .filter(({ kind }) => kind === source.kind)
      .slice(0, MAX_SYMBOL_COUNT)
      .map((symbol) => ({ source: centre(source.box), target: centre(symbol.box) })),
  );
  const getAngle = (start: Point, end: Point) => Math.atan2(end.y - start.y, end.x - start.x);
  return matches.flatMap((first, index) =>
    matches.slice(index + 1).flatMap((second) => {
      const zoom = distance(first.target, second.target) / distance(first.source, second.source);
      const angle = getAngle(first.target, second.target) - getAngle(first.source, second.source);
      const isPlausible =
        Math.abs(Math.log(zoom)) < Math.log(MAX_ZOOM_RATIO) && Math.cos(angle) > Math.cos(MAX_ROTATION_RADIANS);
      if (!isPlausible) return [];
      const [cos, sin] = [zoom * Math.cos(angle), zoom * Math.sin(angle)];
      return ({ x, y }: Point) => ({
        x: first.target.x + cos * (x - first.source.x) - sin * (y - first.source.y),
        y: first.target.y + sin * (x - first.source.x) + cos * (y - first.source.y),
      });
    }),
  );
}
