// Which rows a linkage offers: what moves or loads it, and its shape.
import type { JointForce, MotorInfo, Truss } from "chalkwork";

import { math, nameNode } from "../diagram/panel/math";
import type { Choice, Quantity } from "../diagram/panel/rows";
import { el } from "../ui/dom";
import type { Editor } from "./editor";
import { bearingOf, FIRST_LOAD, forceOf, sizeOfForce } from "./loads";
import { partName, partText } from "./names";
import type { Arrows } from "./overlay";

type Row = Quantity | Choice;

/** How far the slider of the motor's speed reaches each way, in rad/s. */
const SPEED_RANGE = 8;
const GRAVITY = "gravity";

const word = (text: string) => el("span", { className: "hint" }, text);
const symbol = (letter: string, subscript = "") => math("math", nameNode({ letter, subscript }));

export function driveRows(editor: Editor): Row[] {
  const { run } = editor;
  const { truss, motor, joints } = run.model;
  if (truss) return loadRows(editor, truss);
  const drivable = joints.filter(({ id, kind }) => {
    return kind !== "pivot" || run.diagram.network.elements.filter(({ nodes }) => nodes.includes(id)).length > 1;
  });
  const mover: Choice = {
    label: "Moved by",
    part: motor?.joint ?? "",
    name: word("By"),
    options: {
      ...Object.fromEntries(drivable.map(({ id }) => [id, `A motor at ${partText(editor.run.diagram, id)}`])),
      [GRAVITY]: "Gravity",
    },
    chosen: motor?.joint ?? GRAVITY,
    set: (chosen) => editor.setMotor(chosen === GRAVITY ? undefined : chosen),
  };
  const arrows: Choice = {
    label: "Vectors",
    part: "",
    name: word("Show"),
    options: { none: "No vectors", velocity: "Velocities", acceleration: "Accelerations", both: "Both" },
    chosen: run.arrows,
    set(chosen) {
      run.arrows = chosen as Arrows;
      run.show();
    },
  };
  return [mover, ...(motor ? [speedRow(editor, motor)] : massRows(editor)), arrows];
}

function speedRow(editor: Editor, { joint, speed }: MotorInfo): Quantity {
  return {
    label: "Motor speed",
    part: joint,
    name: symbol("ω"),
    value: speed,
    unit: "rad/s",
    assumed: editor.run.linkage.settings.speed === undefined,
    scale: SPEED_RANGE,
    set: (next) => editor.setWhole({ speed: next }),
  };
}

function massRows(editor: Editor): Quantity[] {
  const moving = editor.run.model.joints.filter(({ mass }) => mass > 0);
  return moving.map(({ id, mass, massAssumed }) => ({
    label: `Mass at ${id}`,
    part: id,
    name: symbol("m", id),
    value: mass,
    unit: "kg",
    assumed: massAssumed,
    scale: "log",
    set: (next) => editor.set(id, { mass: next }),
  }));
}

function loadRows(editor: Editor, { loads, assumed }: Truss): Row[] {
  const rowsOf = ({ joint, force }: JointForce): Quantity[] => {
    const [size, bearing] = [sizeOfForce(force), bearingOf(force)];
    const common = { part: joint, assumed };
    return [
      {
        ...common,
        label: `Load on ${joint}`,
        name: symbol("F", joint),
        value: size / 1000,
        unit: "kN",
        scale: "log-from-zero",
        set: (next) => editor.setLoad(joint, next === 0 ? null : forceOf(1000 * next, bearing)),
      },
      {
        ...common,
        label: `Direction of the load on ${joint}`,
        name: symbol("θ", joint),
        value: Number(bearing.toFixed(9)),
        unit: "°",
        scale: 180,
        set: (next) => editor.setLoad(joint, forceOf(size, next)),
      },
    ];
  };
  const free = editor.run.model.joints.filter(({ kind }) => kind !== "ground");
  const add: Choice = {
    label: "Add a load",
    part: "",
    name: word("Add"),
    options: { "": "A load on…", ...Object.fromEntries(free.map(({ id }) => [id, partText(editor.run.diagram, id)])) },
    chosen: "",
    set: (joint) => editor.setLoad(joint, loads.find((load) => load.joint === joint)?.force ?? FIRST_LOAD),
  };
  return [...loads.toSorted((a, b) => a.joint.localeCompare(b.joint)).flatMap(rowsOf), add];
}

/** Tidying, and for each joint that bars pass straight through, whether they are one link. */
export function shapeRows(editor: Editor): Row[] {
  const { run } = editor;
  const tidy: Choice = {
    label: "Tidy",
    part: "",
    name: word("Tidy"),
    options: { drawn: "Off: as drawn", tidy: "On: equal, parallel, straight" },
    chosen: run.model.tidied ? "tidy" : "drawn",
    set(chosen) {
      editor.setWhole({ tidy: chosen === "tidy" });
      run.show();
    },
  };
  const doubtful = run.model.joints.filter(({ straight, rigidWith, rigidAssumed }) => {
    return rigidWith.length > 0 || !rigidAssumed || (straight && run.model.mobility > 1);
  });
  const links = doubtful.map(({ id, rigidWith }): Choice => ({
    label: `Bars at ${id}`,
    part: id,
    name: partName(editor.run.diagram, id),
    options: { rigid: "One rigid link", hinged: "Two bars, hinged" },
    chosen: rigidWith.length > 0 ? "rigid" : "hinged",
    set: (chosen) => editor.set(id, { rigid: chosen === "rigid" }),
  }));
  return [tidy, ...links];
}

export function lengthRows(editor: Editor): Quantity[] {
  return editor.run.model.lengths.map((length) => ({
    label: `Length of ${length.id}`,
    part: length.id,
    name: partName(editor.run.diagram, length.id),
    // The solver's last digits are not the user's.
    value: Number(length.value.toPrecision(8)),
    unit: "m",
    assumed: length.assumed,
    scale: "log-near",
    set: (next) => editor.setLength(length, next),
  }));
}
