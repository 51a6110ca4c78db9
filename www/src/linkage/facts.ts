// What kind of linkage it is, in a textbook's words.
import type { Diagram, FourBar, Grashof, LinkageModel, MotorInfo } from "chalkwork";
import { TriangleAlert } from "lucide";

import { fold } from "../diagram/panel/fold";
import { formatNumber } from "../diagram/panel/numbers";
import { el, icon } from "../ui/dom";
import { toDegrees } from "./loads";
import { partText } from "./names";

const FOUR_BARS: Record<Grashof, string> = {
  "crank-rocker": "Crank-rocker four-bar",
  "double-crank": "Double-crank four-bar (drag link)",
  "double-rocker": "Grashof double-rocker four-bar",
  parallelogram: "Parallelogram four-bar",
  "change-point": "Change-point four-bar",
  "triple-rocker": "Triple-rocker four-bar (not Grashof)",
};

/** Grashof's sums within this ratio of each other may be meant as equal. */
const BORDERLINE = 0.03;

type Fact = [term: string, text: string];

const degrees = (radians: number) => `${Math.round(toDegrees(radians))}°`.replace("-", "−");
const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function title({ fourBar, truss, redundant, problems, mover, motor, joints }: LinkageModel): string {
  if (problems.some(({ code }) => code === "shaky")) return "Unstable structure";
  if (truss) return `Statically ${redundant === 0 ? "determinate" : "indeterminate"} truss`;
  if (fourBar) return FOUR_BARS[fourBar.grashof];
  if (joints.length === 3 && motor?.transmissions.some(({ pin }) => !pin)) return "Slider-crank";
  return mover === "gravity" ? "Swings under gravity" : "Driven mechanism";
}

function mobilityFacts({ mobility, redundant, truss }: LinkageModel): Fact[] {
  const freedoms: Fact = ["Mobility", `${counted(mobility, "degree")} of freedom`];
  if (redundant === 0) return [freedoms];
  const note = truss ? "all bars taken as equally stiff (EA)" : `Gruebler’s count gives ${mobility - redundant}`;
  return [freedoms, ["Redundant", `${counted(redundant, "constraint")}; ${note}`]];
}

function grashofFact({ grashof, shortestAndLongest, otherTwo }: FourBar): Fact {
  const equal = grashof === "parallelogram" || grashof === "change-point";
  const sign = equal ? "=" : shortestAndLongest < otherTwo ? "<" : ">";
  const digits = !equal && formatNumber(shortestAndLongest) === formatNumber(otherTwo) ? 5 : 3;
  const sides = [shortestAndLongest, otherTwo].map((sum) => formatNumber(sum, digits));
  return ["Grashof", `s + l ${sign} p + q  (${sides.join(` ${sign} `)} m)`];
}

function motorFacts({ joint, tip, limits, held, transmissions }: MotorInfo, diagram: Diagram): Fact[] {
  const motion = !limits
    ? "turns fully"
    : tip
      ? `rocks through ${degrees(limits[1] - limits[0])}`
      : `slides through ${formatNumber(limits[1] - limits[0])} m`;
  const holding = held.length > 0 ? `, with ${held.map((id) => partText(diagram, id)).join(" and ")} held still` : "";
  return [
    ["Motor", `${partText(diagram, joint)} ${motion}${holding}`],
    ...transmissions.map(({ joint: at, least, most }): Fact => {
      return ["Transmission", `${degrees(least)} to ${degrees(most)} at ${partText(diagram, at)}`];
    }),
  ];
}

/** What was taken for granted, beside values. */
function assumptions(
  { fourBar, lengths, joints, tidied, pushed, truss }: LinkageModel,
  tidyChosen: boolean,
  diagram: Diagram,
): string[] {
  const rigid = joints.filter(({ rigidWith, rigidAssumed }) => rigidWith.length > 0 && rigidAssumed);
  const margin = fourBar ? Math.abs(fourBar.shortestAndLongest / fourBar.otherTwo - 1) : Infinity;
  return [
    !tidied &&
      lengths.some(({ assumed }) => assumed) &&
      margin < BORDERLINE &&
      "A slip of the pen decides its type. Tidy it, or type its lengths.",
    rigid.length > 0 &&
      `The bars in line at ${rigid.map(({ id }) => partText(diagram, id)).join(", ")} are taken as one link.`,
    tidied && !tidyChosen && "It is tidied, since it moves only if its lengths are exact.",
    pushed && "It is drawn at rest, so it starts with a push.",
    truss?.assumed && "The load is assumed.",
  ].filter((text) => typeof text === "string");
}

export class Facts {
  readonly element: HTMLElement;
  readonly #body = el("div", { className: "facts" });

  constructor() {
    this.element = fold("Linkage", this.#body);
  }

  show(model: LinkageModel, tidyChosen: boolean, diagram: Diagram): void {
    const { fourBar, motor, truss, problems } = model;
    const facts = [
      ...mobilityFacts(model),
      ...(fourBar ? [grashofFact(fourBar)] : []),
      ...(motor ? motorFacts(motor, diagram) : []),
    ];
    const how = truss
      ? "pull on a joint to load it, or click it to add or remove a load."
      : "drag a joint, click a fixed pin to make it the motor, or click a point to trace it.";
    this.#body.replaceChildren(
      el("h3", {}, title(model)),
      el("dl", {}, ...facts.flatMap(([term, text]) => [el("dt", {}, term), el("dd", {}, text)])),
      ...assumptions(model, tidyChosen, diagram).map((text) => el("p", { className: "caption assumed" }, text)),
      ...problems.map(({ message }) => el("p", { className: "problem", role: "alert" }, icon(TriangleAlert), message)),
      el("p", { className: "hint" }, `While it plays, or with the hand, ${how}`),
    );
  }
}
