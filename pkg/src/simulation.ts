import * as wasm from "../wasm/chalkwork.js";
import type { Diagram, FrequencyResponse, Model, SimulationSettings } from "../wasm/chalkwork.js";
import { Handle, promised } from "./handle.js";

export type {
  Coordinate,
  Drive,
  Equation,
  Excitation,
  FrequencyResponse,
  Mode,
  Model,
  Name,
} from "../wasm/chalkwork.js";
export type { Parameter, Role, SimulationSettings, Summand, Term, Waveform } from "../wasm/chalkwork.js";

/** A mass-spring-damper diagram in motion, in SI units. Every call is synchronous. */
export class Simulation extends Handle<wasm.Simulation> {
  #settings: SimulationSettings;
  #model: Model | undefined;

  constructor(diagram: Diagram, settings: SimulationSettings) {
    super(new wasm.Simulation(diagram, settings));
    this.#settings = settings;
  }

  get settings(): SimulationSettings {
    return this.#settings;
  }

  /** The matrices, modes and equations for the present settings. */
  get model(): Model {
    return (this.#model ??= this.use((it) => it.model()));
  }

  get time(): number {
    return this.use((it) => it.time());
  }

  /** Sketch units for each metre. It shrinks when the motion outgrows the drawing. */
  get scale(): number {
    return this.use((it) => it.scale());
  }

  /** Replaces the settings, and keeps the time, displacements and velocities. */
  configure(settings: SimulationSettings): void {
    this.use((it) => it.configure(settings));
    this.#settings = settings;
    this.#model = undefined;
  }

  /** Goes back to time zero. */
  reset(): void {
    this.use((it) => it.reset());
  }

  /** Moves on by any length of time, with no error but rounding. */
  advance(seconds: number): void {
    this.use((it) => it.advance(seconds));
  }

  /** In metres, for each of the model's coordinates. */
  displacements(): Float64Array {
    return this.use((it) => it.displacements());
  }

  /** The x and y offset of each node of the network, in sketch units. */
  pose(): Float64Array {
    return this.use((it) => it.pose());
  }

  /** The pose of one of the model's modes, at a phase in radians. */
  modePose(mode: number, phase: number): Float64Array {
    return this.use((it) => it.modePose(mode, phase));
  }

  /** The id of the body or free end that is now under a point of the sketch. */
  bodyAt(x: number, y: number): string | undefined {
    return this.use((it) => it.bodyAt(x, y));
  }

  /** Holds a body at an offset from its drawn place, in sketch units. The rest keeps moving. */
  hold(id: string, dx: number, dy: number): void {
    this.use((it) => it.hold(String(id), dx, dy));
  }

  release(): void {
    this.use((it) => it.release());
  }

  /** For each coordinate, its displacement at evenly spaced times from zero to `duration`. */
  timeResponse(duration: number, samples: number): Float64Array[] {
    const all = this.use((it) => it.timeResponse(duration, samples));
    const length = all.length / this.model.coordinates.length;
    return this.model.coordinates.map((_, index) => all.subarray(index * length, (index + 1) * length));
  }

  /** The response to a unit sine at one of the model's inputs: by default the first, on a grid through every peak. */
  frequencyResponse(input?: string, frequencies?: ArrayLike<number>): FrequencyResponse {
    return this.use((it) => it.frequencyResponse(input?.toString(), frequencies && Float64Array.from(frequencies)));
  }
}

export function simulation() {
  return {
    /** Starts a diagram at time zero. Rejects one that has a blocking problem. */
    simulate: (diagram: Diagram, settings: SimulationSettings = {}) =>
      promised(() => new Simulation(diagram, settings)),
  };
}
