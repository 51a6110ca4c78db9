// Which rows a circuit offers: its values and switches, how it starts, and how fast it plays.
import type { CircuitValues, Parameter } from "chalkwork";

import { nameOfPart } from "../diagram/notation";
import { bracketed, math, nameNode, numberNode, plainName } from "../diagram/panel/math";
import type { Choice, Quantity } from "../diagram/panel/rows";
import { valuesOf } from "../diagram/part-values";
import { createPhaseRow, isSineFunction, type SineValues, toDisplayedSine, toSineValues } from "../diagram/sine-rows";
import type { CircuitRun } from "./run";

export type Setter = (part: string, change: CircuitValues & SineValues) => void;

function quantity({ id, name, value, unit, assumed }: Parameter, set: (value: number) => void): Quantity {
  const [label, formula] = [plainName(name), math("math", nameNode(name))];
  return { label, part: id, name: formula, value, unit, assumed, prefixed: true, scale: "log", set };
}

/** A source's function and, for a sine, its frequency and phase. */
function createWaveformRows(run: CircuitRun, { id, name, kind }: Parameter, set: Setter): (Quantity | Choice)[] {
  const { frequencies, phases } = run.model.numbers;
  const [frequency, phase] = [frequencies, phases].map((list) => list.find((parameter) => parameter.id === id));
  const values = valuesOf(run.values, run.diagram, id);
  const writtenPhase = run.diagram.network.elements.find((element) => element.id === id)?.phase;
  const sine = toDisplayedSine(run.diagram, id, phase?.value ?? writtenPhase ?? 0, values);
  const functionRow: Choice = {
    label: `Function of ${plainName(name)}`,
    part: id,
    name: math("math"),
    options: { ...(kind !== "ac-source" && { constant: "Constant" }), sine: "Sine", cosine: "Cosine" },
    chosen: frequency ? sine.function : "constant",
    set(chosen) {
      if (!isSineFunction(chosen)) set(id, { frequency: 0, phase: undefined, function: undefined });
      else set(id, { ...(!frequency && { frequency: undefined }), ...toSineValues({ ...sine, function: chosen }) });
    },
  };
  if (!frequency) return [functionRow];
  const frequencyRow: Quantity = {
    ...quantity(frequency, (hertz) => set(id, { frequency: hertz })),
    label: `Frequency of ${plainName(name)}`,
    name: math("math", math("mi", "f")),
  };
  return [functionRow, frequencyRow, createPhaseRow(id, plainName(name), sine, (change) => set(id, change))];
}

export function valueRows(run: CircuitRun, set: Setter): (Quantity | Choice)[] {
  const { numbers, closed } = run.model;
  const values = numbers.parameters.flatMap((parameter) => [
    quantity(parameter, (value) => set(parameter.id, { value })),
    ...(parameter.kind.endsWith("-source") ? createWaveformRows(run, parameter, set) : []),
  ]);
  const switches = Object.entries(closed).map(([id, isClosed]): Choice => {
    const name = nameOfPart(run.diagram, id);
    return {
      label: `Switch ${plainName(name)}`,
      part: id,
      name: math("math", nameNode(name)),
      options: { open: "Open", closed: "Closed" },
      chosen: isClosed ? "closed" : "open",
      set: () => run.flip?.(id),
    };
  });
  return [...switches, ...values];
}

export function startRows(run: CircuitRun, set: Setter): (Quantity | Choice)[] {
  const starts = run.model.numbers.initial.map((parameter): Quantity => {
    const restart = (start: number) => {
      set(parameter.id, { start });
      run.reset();
    };
    return {
      ...quantity(parameter, restart),
      label: `Start of ${plainName(parameter.name)}`,
      name: math("math", nameNode(parameter.name), bracketed(numberNode(0))),
      scale: Number(run.scales[parameter.unit === "V" ? "voltages" : "currents"].toPrecision(1)),
    };
  });
  const speed: Choice = {
    label: "Playback speed",
    part: "",
    name: math("math", math("mi", "t")),
    options: {
      "1e-3": "1000× slower",
      "1e-2": "100× slower",
      "1e-1": "10× slower",
      "1e+0": "As suits the circuit",
      "1e+1": "10× faster",
    },
    chosen: run.haste.toExponential(),
    set: (chosen) => run.setHaste(Number(chosen)),
  };
  return [...starts, speed];
}
