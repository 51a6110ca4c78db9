// Moves values and corrections from a snapshot to the same diagrams in a later one.
import type { Chalkwork, Diagram, Edit, Point, Symbol as Part } from "chalkwork";

import { getEditPosition, mapEdit } from "../correct/edits";
import { mapValues, moveValues, type PartValues, valuesOf } from "../diagram/part-values";
import { diagramBox, reachOf } from "../diagram/parts";
import { readDiagrams } from "../diagram/read";
import {
  type Box,
  boxAround,
  centre,
  contains,
  distance,
  grow,
  mapBox,
  type MapPoint,
  overlap,
  sizeOf,
} from "../page/box";
import { BLANK, type Content, contentBox } from "../page/page";
import type { Picture } from "../page/picture";
import { alignInk, getFixedCameraGuesses, getSymbolGuesses, type InkSample, isInkPreserved } from "./alignment";
import { InkMap } from "./ink-map";

/** One diagram of an earlier snapshot, with what the user set for it. It holds no picture. */
export interface CarrySource {
  readonly diagram: Diagram;
  readonly sample: InkSample;
  readonly pictureSize: { width: number; height: number };
  readonly settings: Pick<Content, "values" | "edits" | "readAs" | "region">;
}

interface Match {
  readonly source: CarrySource;
  readonly mapPoint: MapPoint;
}

const SAMPLE_POINT_COUNT = 900;
/** The ink within this distance of a correction or a value must be unchanged, as a fraction of the diagram's size. */
const NEIGHBORHOOD_FRACTION = 0.08;

export function hasSettings({ values, edits, readAs, region }: CarrySource["settings"]): boolean {
  return values.length > 0 || Boolean(edits?.length) || Boolean(readAs?.length) || region !== undefined;
}

function getDistanceToBox({ x, y }: Point, [left, top, right, bottom]: Box): number {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

function readPictureContent(chalk: Chalkwork, content: Content): Promise<Diagram[]> {
  return readDiagrams(chalk, content, contentBox(content));
}

/** The diagrams of a snapshot. A value goes with the diagram that has its part, and anything else with the nearest. */
export async function extractSources(chalk: Chalkwork, content: Content): Promise<CarrySource[]> {
  const { picture, values, edits, readAs, region } = content;
  if (!picture) return [];
  const diagrams = await readPictureContent(chalk, content);
  const inkMap = new InkMap(picture);
  const findNearest = (point: Point) =>
    diagrams.toSorted((a, b) => getDistanceToBox(point, diagramBox(a)) - getDistanceToBox(point, diagramBox(b)))[0];
  const findOwner = (entry: PartValues) =>
    diagrams.find((diagram) => diagram.symbols.some(({ id }) => valuesOf([entry], diagram, id))) ??
    findNearest(entry.at);
  return diagrams.map((diagram) => {
    const box = reachOf(diagram);
    return {
      diagram,
      sample: { box, points: inkMap.sampleInk(box, SAMPLE_POINT_COUNT) },
      pictureSize: { width: picture.pixels.width, height: picture.pixels.height },
      settings: {
        values: values.filter((entry) => findOwner(entry) === diagram),
        edits: edits?.filter((edit) => findNearest(getEditPosition(edit)) === diagram),
        // The user's choice of domain may cover the whole picture, but must not reach another diagram in the next one.
        readAs: readAs?.filter((entry) => overlap(entry.box, box)).map(({ domain }) => ({ box, domain })),
        region,
      },
    };
  });
}

/** Where several sources match the same ink, the first that has not moved is kept, or else the first. */
async function matchSources(chalk: Chalkwork, sources: CarrySource[], picture: Picture, target: InkMap) {
  const matches: (Match & { box: Box; isInPlace: boolean })[] = [];
  let diagrams: Diagram[] | undefined;
  for (const source of sources) {
    const { sample, pictureSize } = source;
    const ratio = { x: picture.pixels.width / pictureSize.width, y: picture.pixels.height / pictureSize.height };
    let mapPoint = alignInk(sample, getFixedCameraGuesses(ratio, target), target);
    const isInPlace = mapPoint !== undefined;
    if (!mapPoint) {
      diagrams ??= await readPictureContent(chalk, { ...BLANK, picture });
      const guesses = diagrams.flatMap((diagram) => getSymbolGuesses(source.diagram, diagram));
      mapPoint = alignInk(sample, guesses, target);
    }
    if (mapPoint) matches.push({ source, mapPoint, isInPlace, box: mapBox(sample.box, mapPoint) });
  }
  matches.sort((a, b) => Number(b.isInPlace) - Number(a.isInPlace));
  const coincide = (a: Box, b: Box) => contains(a, centre(b)) && contains(b, centre(a));
  return matches.filter(({ box }, index) => !matches.slice(0, index).some((earlier) => coincide(earlier.box, box)));
}

function isUnchangedNear({ source: { sample }, mapPoint }: Match, point: Point, target: InkMap): boolean {
  const radius = NEIGHBORHOOD_FRACTION * Math.max(...sizeOf(sample.box));
  // Nothing is known of the ink beyond the sample.
  if (!contains(grow(sample.box, radius), point)) return false;
  return isInkPreserved(sample, grow(boxAround([point]), radius), mapPoint, target);
}

/** The ids of the parts whose ink is unchanged, each with that of the part of the same kind at its position in `to`. */
function pairParts({ source, mapPoint }: Match, to: Diagram, target: InkMap): [string, string][] {
  const candidates = source.diagram.symbols.flatMap((part) => {
    if (!isInkPreserved(source.sample, part.box, mapPoint, target)) return [];
    const expected = getKeyPoints(part).map(mapPoint);
    const tolerance = Math.max(...sizeOf(mapBox(part.box, mapPoint))) / 2;
    return to.symbols
      .filter(({ kind }) => kind === part.kind)
      .map((other) => ({ fromId: part.id, toId: other.id, gap: getGap(expected, getKeyPoints(other)) }))
      .filter(({ gap }) => gap < tolerance);
  });
  const pairs: [string, string][] = [];
  for (const { fromId, toId } of candidates.sort((a, b) => a.gap - b.gap)) {
    if (!pairs.some((pair) => pair[0] === fromId || pair[1] === toId)) pairs.push([fromId, toId]);
  }
  return pairs;
}

/** A bar is told by its ends, since crossed braces share their center. */
function getKeyPoints({ kind, axis, box }: Part): Point[] {
  return kind === "bar" && axis ? [...axis] : [centre(box)];
}

/** The largest distance from one of `expected` to the nearest of `actual`. */
function getGap(expected: Point[], actual: Point[]): number {
  return Math.max(...expected.map((point) => Math.min(...actual.map((other) => distance(point, other)))));
}

/** Also returns whether any of `diagrams` is the matched one. */
function carryValues(chalk: Chalkwork, match: Match, diagrams: Diagram[], target: InkMap) {
  const { diagram: from, settings } = match.source;
  const pairings = diagrams
    .filter(({ domain }) => domain === from.domain)
    .map((to) => ({ to, pairs: pairParts(match, to, target) }));
  const pairedIds = pairings.flatMap(({ pairs }) => pairs.map(([fromId]) => fromId));
  // A part that this reading misses keeps its values, for when it is corrected or the next reading finds it.
  const unpaired = settings.values.filter(
    (entry) => !pairedIds.some((id) => valuesOf([entry], from, id)) && isUnchangedNear(match, entry.at, target),
  );
  const moved = pairings.flatMap(({ to, pairs }) => moveValues(chalk, settings.values, from, to, pairs));
  return { values: [...mapValues(unpaired, match.mapPoint), ...moved], isRecognized: pairedIds.length > 0 };
}

/**
 * The content of a new snapshot of `picture`, with the settings of each of `sources` whose ink it still shows.
 * `missing` are the sources that it does not show, or that are not recognized in it.
 */
export async function carryOver(
  chalk: Chalkwork,
  sources: CarrySource[],
  picture: Picture,
): Promise<{ content: Content; missing: CarrySource[] }> {
  const target = new InkMap(picture);
  const matches = await matchSources(chalk, sources, picture, target);
  const edits = matches.flatMap((match): Edit[] =>
    (match.source.settings.edits ?? [])
      .filter((edit) => isUnchangedNear(match, getEditPosition(edit), target))
      .map((edit) => mapEdit(edit, match.mapPoint)),
  );
  const readAs = matches.flatMap(({ source, mapPoint }) =>
    (source.settings.readAs ?? []).map(({ box, domain }) => ({ box: mapBox(box, mapPoint), domain })),
  );
  const [region] = matches.flatMap(({ source: { settings }, mapPoint }) =>
    settings.region ? [mapBox(settings.region, mapPoint)] : [],
  );
  const corrected = {
    ...BLANK,
    picture,
    region,
    ...(edits.length > 0 && { edits }),
    ...(readAs.length > 0 && { readAs }),
  };
  const diagrams = matches.length > 0 ? await readPictureContent(chalk, corrected) : [];
  const carried = matches.map((match) => ({ source: match.source, ...carryValues(chalk, match, diagrams, target) }));
  return {
    content: { ...corrected, values: carried.flatMap(({ values }) => values) },
    missing: sources.filter((source) => !carried.some((it) => it.source === source && it.isRecognized)),
  };
}
