// What is drawn over a mechanism: traced curves, the motor, rigid joints, vectors and the transmission angle.
import type { MotorInfo, Point } from "chalkwork";

import { Painter, step } from "../diagram/painter";
import { drawForces } from "./forces";
import { toDegrees } from "./loads";
import type { LinkageRun } from "./run";

export type Arrows = "none" | "velocity" | "acceleration" | "both";

/** The palette's colours for vectors, clear of the first ones, which traces take. */
export const VELOCITY_SERIES = 4;
export const ACCELERATION_SERIES = 3;
/** The length of a typical vector, and of the longest that is drawn, in typical bars. */
const TYPICAL_ARROW = 0.4;
const LONGEST_ARROW = 1.5;
/** In rem. */
const MOTOR_RADIUS = 1.45;
const ANGLE_RADIUS = 1.9;
const WELD_REACH = 1.3;

const angleOf = (from: Point, to: Point) => Math.atan2(to.y - from.y, to.x - from.x);
const heading = (angle: number): Point => ({ x: Math.cos(angle), y: Math.sin(angle) });

export function drawOverlay(context: CanvasRenderingContext2D, run: LinkageRun): void {
  const painter = new Painter(context, run.stage);
  const { truss, motor } = run.model;
  drawWelds(painter, run);
  if (truss) drawForces(painter, run, truss);
  if (motor) drawMotor(painter, run, motor);
  if (!run.shown) return;
  drawCurves(painter, run);
  if (run.arrows === "none") return;
  if (motor) drawTransmissions(painter, run, motor);
  drawVectors(painter, run);
}

function drawCurves(painter: Painter, { linkage, state, model }: LinkageRun): void {
  const { series } = painter.stage.palette;
  linkage.curves().forEach((curve, index) => {
    const color = series[index % series.length] ?? "";
    const trace = () => {
      for (let i = 0; i < curve.length; i += 2) painter.context.lineTo(curve[i] ?? 0, curve[i + 1] ?? 0);
    };
    painter.stroke(color, model.motor ? 0.14 : 0.09, trace, model.motor ? 0.8 : 0.55);
    const place = state.places[model.joints.length + index];
    if (place) painter.dot(place, 0.28, color);
  });
}

/** A curved arrow around the pin, or a straight one beside a slider, with two heads if it goes to and fro. */
function drawMotor(painter: Painter, run: LinkageRun, { joint, tip, speed, limits }: MotorInfo): void {
  const { accent } = painter.stage.palette;
  const [centre, radius] = [run.placeOf(joint), MOTOR_RADIUS * painter.rem];
  if (!tip) {
    const [from = centre, to = centre] = run.diagram.symbols.find(({ id }) => id === joint)?.axis ?? [];
    for (const sign of [1, -1])
      painter.arrow(centre, step({ x: 0, y: 0 }, heading(angleOf(from, to)), sign * radius), accent);
    return;
  }
  const [middle, half] = [angleOf(centre, run.placeOf(tip)), 1.15];
  painter.stroke(accent, 0.14, () => painter.context.arc(centre.x, centre.y, radius, middle - half, middle + half));
  for (const sign of limits ? [1, -1] : [speed < 0 ? 1 : -1]) {
    const end = middle + sign * half;
    const onward = end + (sign * Math.PI) / 2 + sign * 0.12;
    painter.head(step(step(centre, heading(end), radius), heading(onward), 0.45 * painter.rem), onward, accent);
  }
}

/** A splint along the bars that are one link. It has the colour of a warning while that is only assumed. */
function drawWelds(painter: Painter, run: LinkageRun): void {
  const { warning, muted } = painter.stage.palette;
  for (const { id, rigidWith, rigidAssumed } of run.model.joints) {
    const centre = run.placeOf(id);
    const towards = (other: string) =>
      step(centre, heading(angleOf(centre, run.placeOf(other))), WELD_REACH * painter.rem);
    for (const [a, b] of rigidWith)
      painter.line([towards(a), centre, towards(b)], rigidAssumed ? warning : muted, 0.7, 0.3);
  }
}

function drawTransmissions(painter: Painter, run: LinkageRun, { transmissions }: MotorInfo): void {
  const { muted } = painter.stage.palette;
  transmissions.forEach(({ joint, from, pin }, index) => {
    if (!pin) return;
    const [centre, radius] = [run.placeOf(joint), ANGLE_RADIUS * painter.rem];
    const coupler = angleOf(centre, run.placeOf(from));
    // The acute angle lies between the coupler and the driven link's line, which may be its extension.
    const turn = Math.atan(Math.tan(angleOf(centre, run.placeOf(pin)) - coupler));
    painter.stroke(muted, 0.08, () => {
      painter.context.arc(centre.x, centre.y, radius, coupler, coupler + turn, turn < 0);
      painter.context.lineTo(centre.x, centre.y);
    });
    const text = `${toDegrees(run.state.transmissions[index] ?? 0).toFixed(0)}°`;
    painter.tag(text, step(centre, heading(coupler + turn / 2), 1.6 * radius), muted);
  });
}

function drawVectors(painter: Painter, { state, model, arrows }: LinkageRun): void {
  const draw = (vectors: Point[], typical: number, series: number) =>
    state.places.forEach((place, index) => {
      const vector = vectors[index] ?? { x: 0, y: 0 };
      const factor = Math.min(TYPICAL_ARROW / typical, LONGEST_ARROW / Math.hypot(vector.x, vector.y)) * model.size;
      const color = painter.stage.palette.series[series] ?? "";
      if (Number.isFinite(factor)) painter.arrow(place, step({ x: 0, y: 0 }, vector, factor), color);
    });
  if (arrows !== "acceleration") draw(state.velocities, model.typicalSpeed, VELOCITY_SERIES);
  if (arrows !== "velocity") draw(state.accelerations, model.typicalAcceleration, ACCELERATION_SERIES);
}
