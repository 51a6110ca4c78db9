// Which rows a simulation offers: its values, and what sets it moving.
import type { Drive, Excitation, Model, VibrationValues, Waveform } from "chalkwork";

import { nameOfPart } from "../diagram/notation";
import { bracketed, math, nameNode, numberNode, plainName } from "../diagram/panel/math";
import type { Choice, Quantity } from "../diagram/panel/rows";
import {
  createPhaseRow,
  type DisplayedSine,
  isSineFunction,
  type SineValues,
  toDisplayedSine,
  toSineValues,
} from "../diagram/sine-rows";
import type { VibrationRun } from "./run";

type Values = VibrationValues & SineValues;

/** How far the slider of a displacement reaches, and a new base's amplitude, in metres. */
const DISPLACEMENT_RANGE = 0.2;
const BASE_AMPLITUDE = 0.02;
/** A new sine starts at this share of the lowest natural frequency: lively, but short of resonance. */
const FIRST_DRIVE = 0.8;

export interface Editor {
  run: VibrationRun;
  valuesOf(part: string): Values | undefined;
  set(part: string, change: Values): void;
}

const formula = (...nodes: Node[]) => math("math", ...nodes);

function createSine({ modes }: Model): Waveform {
  const lowest = modes.find(({ frequency }) => frequency > 0)?.frequency ?? 2 * Math.PI;
  return { shape: "sine", frequency: Number((FIRST_DRIVE * lowest).toPrecision(2)) };
}

function findExcitation({ run }: Editor, part: string): Excitation | undefined {
  return run.model.excitations.find(({ id }) => id === part);
}

/** How a part's sine is shown, if it has one. */
function getSine(editor: Editor, part: string): DisplayedSine | undefined {
  const excitation = findExcitation(editor, part);
  if (excitation?.waveform.shape !== "sine") return undefined;
  return toDisplayedSine(editor.run.diagram, part, excitation.phase, editor.valuesOf(part));
}

/** The frequency and the phase of a part's sine, if it has one. */
function createSineRows(editor: Editor, part: string, setWaveform: (waveform: Waveform) => void): Quantity[] {
  const [excitation, sine] = [findExcitation(editor, part), getSine(editor, part)];
  if (!sine || excitation?.waveform.shape !== "sine") return [];
  const partName = plainName(nameOfPart(editor.run.diagram, part));
  const frequencyRow: Quantity = {
    label: `Frequency of ${partName}`,
    part,
    name: formula(math("mi", "ω")),
    // A written frequency has been converted to hertz and back.
    value: Number(excitation.waveform.frequency.toPrecision(12)),
    unit: "rad/s",
    assumed: excitation.frequencyAssumed,
    scale: "log",
    set: (frequency) => setWaveform({ shape: "sine", frequency }),
  };
  return [frequencyRow, createPhaseRow(part, partName, sine, (change) => editor.set(part, change))];
}

/** The change that makes a force a step, an impulse, a sine or a cosine. */
function changeForceShape(editor: Editor, part: string, shape: string): Values {
  if (!isSineFunction(shape)) {
    return { waveform: { shape: shape === "impulse" ? "impulse" : "step" }, phase: undefined, function: undefined };
  }
  const sine = getSine(editor, part);
  if (sine) return toSineValues({ ...sine, function: shape });
  const force = editor.run.diagram.network.elements.find(({ id }) => id === part);
  const isWrittenSine = (force?.frequency ?? force?.phase) !== undefined;
  const writtenPhase = toDisplayedSine(editor.run.diagram, part, force?.phase ?? 0).phase;
  const waveform = isWrittenSine ? undefined : createSine(editor.run.model);
  return { waveform, ...toSineValues({ function: shape, phase: isWrittenSine ? writtenPhase : 0 }) };
}

function forceRows(editor: Editor, part: string): (Quantity | Choice)[] {
  const shape: Choice = {
    label: `Shape of ${plainName(nameOfPart(editor.run.diagram, part))}`,
    part,
    name: formula(),
    options: {
      step: "Step: a steady push",
      impulse: "Impulse: a hammer blow",
      sine: "Sine: a shaker",
      cosine: "Cosine: a shaker",
    },
    chosen: getSine(editor, part)?.function ?? findExcitation(editor, part)?.waveform.shape ?? "step",
    set(chosen) {
      editor.set(part, changeForceShape(editor, part, chosen));
      editor.run.reset();
    },
  };
  return [shape, ...createSineRows(editor, part, (waveform) => editor.set(part, { waveform }))];
}

/** A slider for each mass, spring, damper and force. */
export function valueRows(editor: Editor): (Quantity | Choice)[] {
  return editor.run.model.parameters.flatMap(({ id, name, kind, value, unit, assumed }) => {
    const row: Quantity = {
      label: plainName(name),
      part: id,
      name: formula(nameNode(name)),
      value,
      unit,
      assumed,
      scale: kind === "damper" || kind === "force" ? "log-from-zero" : "log",
      set: (next) => editor.set(id, { value: next }),
    };
    return kind === "force" ? [row, ...forceRows(editor, id)] : [row];
  });
}

function initialRows(editor: Editor, part: string): Quantity[] {
  const own = editor.run.model.coordinates.filter(({ node, role }) => node === part && role === "body");
  return own.map(({ name, initial, assumed }, index) => ({
    label: `Initial ${plainName(name)}`,
    part,
    name: formula(nameNode(name), bracketed(numberNode(0))),
    value: initial,
    unit: "m",
    assumed,
    scale: DISPLACEMENT_RANGE,
    set(value) {
      const before = editor.valuesOf(part)?.initial;
      editor.set(part, { initial: own.map((_, i) => (i === index ? value : before?.[i])) });
      editor.run.reset();
    },
  }));
}

function baseRows(editor: Editor, part: string, base: Drive): Quantity[] {
  const amplitude: Quantity = {
    label: `Amplitude of ${part}`,
    part,
    name: formula(math("mi", "A")),
    value: base.amplitude,
    unit: "m",
    assumed: false,
    scale: "log-from-zero",
    set: (next) => editor.set(part, { base: { ...base, amplitude: next } }),
  };
  return [amplitude, ...createSineRows(editor, part, (waveform) => editor.set(part, { base: { ...base, waveform } }))];
}

/** The change that frees a mass, or drives it by a step, a sine or a cosine. */
function changeRole(editor: Editor, part: string, role: string): Values {
  const amplitude = editor.valuesOf(part)?.base?.amplitude ?? BASE_AMPLITUDE;
  if (!isSineFunction(role)) {
    const base: Drive | undefined = role === "step" ? { amplitude, waveform: { shape: "step" } } : undefined;
    return { base, phase: undefined, function: undefined };
  }
  const sine = getSine(editor, part);
  if (sine) return toSineValues({ ...sine, function: role });
  return { base: { amplitude, waveform: createSine(editor.run.model) }, ...toSineValues({ function: role, phase: 0 }) };
}

/** For each mass: where it starts, or how it is driven as a base. */
export function startRows(editor: Editor): (Quantity | Choice)[] {
  const masses = editor.run.diagram.network.nodes.filter(({ kind }) => kind === "mass");
  return masses.flatMap(({ id }) => {
    const base = editor.valuesOf(id)?.base;
    const role: Choice = {
      label: `Role of ${id}`,
      part: id,
      name: formula(nameNode(nameOfPart(editor.run.diagram, id))),
      options: {
        free: "Moves freely",
        sine: "A base, shaken by a sine",
        cosine: "A base, shaken by a cosine",
        step: "A base, moved by a step",
      },
      chosen: getSine(editor, id)?.function ?? base?.waveform.shape ?? "free",
      set: (chosen) => editor.set(id, changeRole(editor, id, chosen)),
    };
    return [role, ...(base ? baseRows(editor, id, base) : initialRows(editor, id))];
  });
}
