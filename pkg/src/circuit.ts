import * as wasm from "../wasm/chalkwork.js";
import type { CircuitModel, CircuitSettings, Diagram, Readings, SimulationSettings } from "../wasm/chalkwork.js";
import type { Sweep, Track, Twin, Waveforms } from "../wasm/chalkwork.js";
import { checkOptions, wholeNumber } from "./arguments.js";
import type { Engine } from "./engine.js";
import { Handle, promised } from "./handle.js";

export type { CircuitMode, CircuitModel, CircuitParameters, CircuitSettings, Gain } from "../wasm/chalkwork.js";
export type { Readings, Sweep, Track, Twin, TwinResponse, Waveforms } from "../wasm/chalkwork.js";

/** A circuit in time, in SI units. At time zero its sources come on. Every call is synchronous. */
export class Circuit extends Handle<wasm.Circuit> {
  #current: { settings: CircuitSettings; model?: CircuitModel };

  constructor(diagram: Diagram, settings: CircuitSettings) {
    super(new wasm.Circuit(diagram, settings));
    this.#current = { settings };
  }

  get settings(): CircuitSettings {
    return this.#current.settings;
  }

  /** The values, switches, modes and playback rate for the present settings. */
  get model(): CircuitModel {
    return (this.#current.model ??= this.use((it) => it.model()));
  }

  get time(): number {
    return this.use((it) => it.time());
  }

  /** Replaces the settings, and keeps the time, charges and fluxes. Refuses a switch that would short a source. */
  configure(settings: CircuitSettings): void {
    this.use((it) => it.configure(settings));
    this.#current = { settings };
  }

  /** Goes back to time zero. */
  reset(): void {
    this.use((it) => it.reset());
  }

  /** Moves on, in as many steps as it takes. */
  advance(seconds: number): void {
    this.use((it) => it.advance(seconds));
  }

  /** The voltages and currents now, by id. */
  readings(): Readings<number> {
    return this.use((it) => it.readings());
  }

  /** Where it comes to rest with its sines at zero. Throws, and names the source, if it never would. */
  operatingPoint(): Readings<number> {
    return this.use((it) => it.operatingPoint());
  }

  /** Every voltage and current at evenly spaced times from zero to `duration`. */
  timeResponse(duration: number, samples: number): Waveforms {
    return this.use((it) => it.timeResponse(duration, wholeNumber(samples, "number of samples")));
  }

  /** The answer to a unit sine at one of the model's inputs: by default the first, on a grid in Hz through every mode. */
  frequencyResponse(input?: string, frequencies?: ArrayLike<number>): Sweep {
    return this.use((it) => it.frequencyResponse(input?.toString(), frequencies && Float64Array.from(frequencies)));
  }

  /** The lines that current flows along: as they are drawn, or as `redraw` has them. */
  tracks(options: { clean?: boolean } = {}): Track[] {
    checkOptions(options, ["clean"]);
    return this.use((it) => it.tracks(options.clean ?? false));
  }

  /** For each track, the current along it now. */
  flow(): Float64Array {
    return this.use((it) => it.flow());
  }
}

export function circuit(engine: Engine) {
  return {
    /** Starts a circuit at time zero. Rejects one that has a blocking problem. */
    simulateCircuit: (diagram: Diagram, settings: CircuitSettings = {}) =>
      promised(() => new Circuit(diagram, settings)),
    /** A circuit with each resistor pointing along its current at time zero, as the app shows it. */
    orientResistors: <D extends Diagram>(diagram: D): D => ({ ...diagram, ...wasm.orientResistors(diagram) }),
    /** The circuit that obeys the same equations as a mass-spring system, with the response of each. */
    electricalTwin: (diagram: Diagram, settings: SimulationSettings = {}): Promise<Twin> =>
      engine.call("electricalTwin", diagram, settings),
  };
}
