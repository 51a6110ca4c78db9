// What is drawn over a circuit: its voltages as colours, its currents as moving dots, its switches and its probes.
import type { Point, Track } from "chalkwork";

import { remOnPage } from "../diagram/marks";
import { Painter, step } from "../diagram/painter";
import { inwardSide } from "../diagram/parts";
import { type Box, boxAround, distance, distanceToSegment, grow, sizeOf } from "../page/box";
import { voltageColor } from "./colors";
import { UNITS } from "./probes";
import type { CircuitRun } from "./run";
import { measured } from "./units";

/** In rem. */
const BAND = 0.75;
const DOT = 0.34;
const DOT_RIM = 0.06;
const DOT_SPACING = 1.35;
const TAP_REACH = 0.8;
const TAG_OFFSET = 1.25;
const VEIL_MARGIN = 0.2;
/** How far the dots move at a typical current, in rem a second. */
const DOT_SPEED = 4.5;
/** Dots fade away below this share of a typical current. */
const FAINT_FLOW = 0.04;
/** How far an open lever is raised, in radians. */
const LEVER_ANGLE = 0.5;

const tracksOf = (run: CircuitRun, clean: boolean) => run.tracks[clean ? "clean" : "drawn"];
const isWire = ({ part, nets }: Track) => part === nets[0];

function endsOf({ path }: Track): [Point, Point] {
  const first = path[0] ?? { x: 0, y: 0 };
  return [first, path.at(-1) ?? first];
}

function boxOf({ diagram }: CircuitRun, { part, path }: Track): Box {
  return diagram.symbols.find(({ id }) => id === part)?.box ?? boxAround(path);
}

const between = (from: Point, to: Point, share: number) => step(from, { x: to.x - from.x, y: to.y - from.y }, share);

/** The id of the net or element at a point. */
export function partNear(run: CircuitRun, clean: boolean, point: Point): string | undefined {
  const reach = TAP_REACH * remOnPage(run.app.stage);
  const gaps = tracksOf(run, clean).map((track) => {
    const [from, to] = endsOf(track);
    // An element is as easy to hit as it is wide, and its ends are left to the wires.
    const gap = isWire(track)
      ? Math.min(...track.path.map((corner, i) => distanceToSegment(point, track.path[i - 1] ?? corner, corner)))
      : Math.max(0, distance(point, between(from, to, 0.5)) - 0.3 * distance(from, to));
    return { part: track.part, gap };
  });
  return gaps.filter(({ gap }) => gap < reach).sort((a, b) => a.gap - b.gap)[0]?.part;
}

export function drawOverlay(context: CanvasRenderingContext2D, run: CircuitRun, clean: boolean): void {
  const [painter, tracks] = [new Painter(context, run.app.stage), tracksOf(run, clean)];
  for (const track of tracks) drawSwitch(painter, run, track, clean);
  if (!run.started) return;
  drawVoltages(painter, run, tracks);
  tracks.forEach((track, index) => drawDots(painter, track, run.flow[index] ?? 0, run.travel[index] ?? 0));
  drawProbes(painter, run, tracks);
}

/** Like a highlighter, which leaves the ink as dark or as bright as it was. */
function drawVoltages({ context, rem, stage }: Painter, run: CircuitRun, tracks: Track[]): void {
  const isDark = stage.paperTone === "dark";
  context.save();
  // These keep the darker or lighter of two colours, so bands do not pile up where they meet.
  Object.assign(context, { globalCompositeOperation: isDark ? "lighten" : "darken", lineWidth: BAND * rem });
  const shade = (net: string) => voltageColor((run.now.voltages[net] ?? 0) / run.scales.voltages, stage.paperTone);
  for (const track of tracks) {
    const [from, to] = endsOf(track);
    if (run.model.closed[track.part] === false) continue;
    if (isWire(track)) {
      context.strokeStyle = shade(track.part);
    } else {
      const gradient = context.createLinearGradient(from.x, from.y, to.x, to.y);
      track.nets.forEach((net, end) => gradient.addColorStop(end, shade(net)));
      context.strokeStyle = gradient;
    }
    context.beginPath();
    for (const { x, y } of track.path) context.lineTo(x, y);
    context.stroke();
  }
  context.restore();
}

function drawDots(painter: Painter, { path }: Track, flow: number, travel: number): void {
  const { context, rem } = painter;
  const alpha = Math.min(1, Math.abs(flow) / FAINT_FLOW);
  if (!(alpha > FAINT_FLOW)) return;
  context.save();
  context.setLineDash([0, DOT_SPACING * rem]);
  context.lineDashOffset = -((travel * DOT_SPEED) % DOT_SPACING) * rem;
  painter.line(path, "#1e2726", DOT + 2 * DOT_RIM, alpha);
  painter.line(path, "#fff3a8", DOT, alpha);
  context.restore();
}

/** A switch that is not as it was drawn gets a new lever, over a veil that lets the ink show through. */
function drawSwitch(painter: Painter, run: CircuitRun, track: Track, clean: boolean): void {
  const { context, stage } = painter;
  const closed = run.model.closed[track.part];
  const drawn = run.diagram.network.elements.find(({ id }) => id === track.part)?.closed ?? false;
  if (closed === undefined || closed === drawn) return;
  const [from, to] = endsOf(track);
  const [middle, length] = [between(from, to, 0.5), distance(from, to)];
  const [left, top, right, bottom] = grow(boxOf(run, track), VEIL_MARGIN * painter.rem);
  context.beginPath();
  if (clean) context.arc(middle.x, middle.y, 0.5 * length, 0, 2 * Math.PI);
  else context.rect(left, top, right - left, bottom - top);
  const paper = run.app.page.content.picture?.paper ?? stage.palette.papers[stage.paperTone];
  Object.assign(context, { fillStyle: paper, globalAlpha: 0.85 });
  context.fill();
  context.globalAlpha = 1;
  const heading = Math.atan2(to.y - from.y, to.x - from.x);
  const raised = heading - (closed ? 0 : LEVER_ANGLE) * (to.x < from.x ? -1 : 1);
  const color = stage.penColor("plain");
  painter.line([from, step(from, { x: Math.cos(raised), y: Math.sin(raised) }, length)], color, 0.2);
  for (const contact of [from, to]) painter.dot(contact, 0.26, color);
}

/** A net's reading stands at the middle of its longest wire, and an element's beside it, with its sense. */
function drawProbes(painter: Painter, run: CircuitRun, tracks: Track[]): void {
  const { palette } = painter.stage;
  for (const { measure, part, series } of run.probes) {
    const color = palette.series[series] ?? palette.ink;
    const text = measured(run.now[measure][part] ?? 0, UNITS[measure], run.scales[measure]);
    const span = (track: Track) => distance(...endsOf(track));
    const track = tracks.filter((each) => each.part === part).sort((a, b) => span(b) - span(a))[0];
    if (!track) continue;
    const [from, to] = endsOf(track);
    if (isWire(track)) {
      const at = midway(track.path);
      painter.dot(at, 0.36, color);
      painter.tag(text, step(at, { x: 0, y: -TAG_OFFSET * painter.rem }), color);
      continue;
    }
    const [middle, length] = [between(from, to, 0.5), distance(from, to)];
    const along = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
    const side = inwardSide(run.diagram, [from, to]);
    const second = measure === "currents" && run.probeOn("voltages", part) ? 1.4 * painter.rem : 0;
    const [width, height] = sizeOf(boxOf(run, track));
    const reach = Math.max(Math.abs(side.x) * width, Math.abs(side.y) * height) / 2;
    const clearance = reach + (0.9 + 1.5 * Math.abs(side.x)) * painter.rem;
    painter.tag(text, step(step(middle, side, clearance), { x: 0, y: side.y < 0 ? -second : second }), color);
    if (measure === "currents")
      painter.head(step(to, along, 1.1 * painter.rem), Math.atan2(along.y, along.x), color, 0.9);
    else painter.tag("+", step(step(from, along, -0.6 * painter.rem), side, TAG_OFFSET * 0.8 * painter.rem), color);
  }
}

function midway(path: Point[]): Point {
  const lengths = path.map((corner, i) => distance(path[i - 1] ?? corner, corner));
  let left = lengths.reduce((sum, length) => sum + length) / 2;
  const index = lengths.findIndex((length) => (left -= length) <= 0);
  const corner = path[index] ?? { x: 0, y: 0 };
  return between(corner, path[index - 1] ?? corner, -left / (lengths[index] || 1));
}
