// A circuit at work: its simulation, the trace that it leaves, and how far the current has carried its dots.
import type { Circuit, CircuitModel, CircuitSettings, Diagram, Point, Readings, Track, Waveforms } from "chalkwork";

import type { App } from "../app";
import { type PartValues, toSettings } from "../diagram/part-values";
import { Run } from "../diagram/run";
import { Signal } from "../ui/signal";
import { drawOverlay, partNear } from "./overlay";
import { firstProbes, type Measure, type Probe, toggled } from "./probes";
import { ABOVE_LEAK, largest, sticky, typicalCurrent, typicalVoltage } from "./scales";
import { measured } from "./units";

/** How much the plot shows, in seconds of watching, and with how many samples. */
const TRACE_SECONDS = 8;
const SAMPLES = 400;
/** Dots move no faster than at this many typical currents, or they would seem to go backwards. */
const FASTEST_FLOW = 2.5;

/** `settings` without the entries that are the same in `rejected`. */
function subtractSettings(settings: CircuitSettings, rejected: CircuitSettings): CircuitSettings {
  const fields = Object.keys(settings) as (keyof CircuitSettings)[];
  const subtractTable = (field: keyof CircuitSettings) =>
    Object.fromEntries(Object.entries(settings[field] ?? {}).filter(([id, value]) => rejected[field]?.[id] !== value));
  return Object.fromEntries(fields.map((field) => [field, subtractTable(field)]));
}

export class CircuitRun extends Run {
  readonly probesChanged = new Signal();
  /** Flips a switch and stores that, once the panel shows this run. */
  flip: ((part: string) => void) | undefined;
  readonly tracks: { drawn: Track[]; clean: Track[] };
  /** Whether the simulation's time has begun. */
  started = false;
  probes: Probe[];
  now: Readings<number>;
  trace: { time: number; readings: Readings<number> }[] = [];
  /** The first stretch of the trace, if nothing is touched. */
  forecast: Waveforms;
  scales: Record<Measure, number> = { voltages: 0, currents: 0 };
  /** For each track, its current in typical currents, and the sum of that over the seconds watched. */
  flow: number[] = [];
  travel: number[] = [];
  /** Why some stored values were set aside, if any were. */
  rejection: unknown;
  #fittingRate: number;
  #haste = 1;
  #values: readonly PartValues[] = [];
  /** The stored settings that this run does without. */
  #rejected: CircuitSettings = {};
  #isClean = false;

  constructor(
    readonly app: App,
    diagram: Diagram,
    readonly circuit: Circuit,
    values: readonly PartValues[],
  ) {
    super(diagram);
    this.tracks = { drawn: circuit.tracks(), clean: circuit.tracks({ clean: true }) };
    this.probes = firstProbes(diagram, this.model.reference);
    this.#adopt(values);
    this.#fittingRate = this.model.playbackRate;
    this.now = circuit.readings();
    try {
      this.forecast = circuit.timeResponse(this.traceDuration, SAMPLES);
    } catch (error) {
      // A circuit that cannot be followed for long is still shown, so that its values can be changed.
      this.forecast = circuit.timeResponse(0, 1);
      app.report(error);
    }
    this.#rescale(false);
  }

  get model(): CircuitModel {
    return this.circuit.model;
  }

  get values(): readonly PartValues[] {
    return this.#values;
  }

  get settings(): CircuitSettings {
    return this.circuit.settings;
  }

  /** Simulated seconds for each real one. */
  get rate(): number {
    return this.#fittingRate * this.#haste;
  }

  /** How many times faster than suits it the circuit is played. */
  get haste(): number {
    return this.#haste;
  }

  get traceDuration(): number {
    return TRACE_SECONDS * this.rate;
  }

  /** Nothing moves, but the mode tells a run at work from a drawing by its having a pose. */
  pose(): Float64Array | undefined {
    return this.started ? new Float64Array(2 * this.diagram.network.nodes.length) : undefined;
  }

  configure(values: readonly PartValues[]): void {
    if (values === this.#values) return;
    const [before, switches] = [this.settings, JSON.stringify(this.model.closed)];
    this.#apply(values);
    try {
      const fittingRate = sticky(this.#fittingRate, this.model.playbackRate);
      this.forecast = this.circuit.timeResponse(TRACE_SECONDS * fittingRate * this.#haste, SAMPLES);
      this.#fittingRate = fittingRate;
    } catch (error) {
      this.circuit.configure(before);
      throw error;
    }
    this.#values = values;
    this.#sample();
    this.#rescale(switches !== JSON.stringify(this.model.closed));
    this.modelChanged.emit();
  }

  setHaste(haste: number): void {
    try {
      this.forecast = this.circuit.timeResponse(TRACE_SECONDS * this.#fittingRate * haste, SAMPLES);
      this.#haste = haste;
    } catch (error) {
      this.app.report(error);
    }
    this.modelChanged.emit();
  }

  toggleProbe(measure: Measure, part: string): void {
    this.probes = toggled(this.probes, measure, part);
    this.probesChanged.emit();
    this.app.stage.redraw();
  }

  probeOn(measure: Measure, part: string): Probe | undefined {
    return this.probes.find((probe) => probe.measure === measure && probe.part === part);
  }

  clockText(): string {
    const [time, rate] = [measured(this.circuit.time, "s"), measured(this.rate, "s")];
    return this.rate === 1 ? time : `${time}, at ${rate} a second`;
  }

  seriesOf(part: string): number | undefined {
    return this.probes.find((probe) => probe.part === part)?.series;
  }

  grab(): undefined {
    return undefined;
  }

  /** A switch flips. Anything else takes a probe, but not while a pen may be drawing a dot on it. */
  override tapAt(point: Point, isPen: boolean): (() => void) | undefined {
    const part = partNear(this, this.#isClean, point);
    if (part === undefined) return undefined;
    if (part in this.model.closed) return () => this.flip?.(part);
    if (isPen && !this.started) return undefined;
    return () => {
      // An element's probe goes from its voltage to its current, and then away.
      const [voltage, current] = [this.probeOn("voltages", part), this.probeOn("currents", part)];
      if (voltage || !current) this.toggleProbe("voltages", part);
      if ((voltage || current) && part in this.now.currents) this.toggleProbe("currents", part);
    };
  }

  override drawOverlay(context: CanvasRenderingContext2D, clean: boolean): void {
    this.#isClean = clean;
    drawOverlay(context, this, clean);
  }

  override play(): void {
    this.started = true;
    if (this.trace.length === 0) this.#sample();
    super.play();
  }

  override reset(): void {
    this.circuit.reset();
    [this.started, this.trace, this.travel] = [false, [], []];
    this.#sample();
    super.reset();
  }

  override dispose(): void {
    super.dispose();
    this.circuit.dispose();
  }

  protected advance(seconds: number): void {
    const steps = Math.ceil((seconds / TRACE_SECONDS) * SAMPLES);
    try {
      for (let step = 0; step < steps; step++) {
        this.circuit.advance((seconds * this.rate) / steps);
        this.#sample();
        this.travel = this.flow.map((flow, track) => (this.travel[track] ?? 0) + (flow * seconds) / steps);
      }
    } catch (error) {
      this.pause();
      this.app.report(error);
    }
    const oldest = this.circuit.time - this.traceDuration;
    this.trace = this.trace.filter(({ time }) => time >= oldest);
  }

  #apply(values: readonly PartValues[]): void {
    this.circuit.configure(subtractSettings(toSettings(values, this.diagram), this.#rejected));
  }

  /** A switch that was left closed may short a source that has been drawn since. Such values are set aside. */
  #adopt(values: readonly PartValues[]): void {
    this.#values = values;
    const settings: CircuitSettings = toSettings(values, this.diagram);
    for (const rejected of [{}, { closed: settings.closed }, settings]) {
      this.#rejected = rejected;
      try {
        this.#apply(values);
        break;
      } catch (error) {
        this.rejection ??= error;
      }
    }
    if (this.rejection) this.app.report(this.rejection);
  }

  #sample(): void {
    this.now = this.circuit.readings();
    if (this.started) this.trace.push({ time: this.circuit.time, readings: this.now });
    const nets = this.diagram.network.nodes.map(({ id }) => this.now.voltages[id] ?? 0);
    this.scales.voltages = largest(nets, this.scales.voltages);
    const limited = (current: number) =>
      Math.max(-FASTEST_FLOW, Math.min(FASTEST_FLOW, current / this.scales.currents));
    this.flow = Array.from(this.circuit.flow(), limited);
  }

  /** After a flip the scales only grow: what is left in the circuit is measured against what it had. */
  #rescale(isFlip: boolean): void {
    const nets = this.diagram.network.nodes.map(({ id }) => id);
    const { values } = this.forecast;
    const voltages = typicalVoltage(values, nets);
    const hasDiode = this.diagram.network.elements.some(({ kind }) => kind === "diode");
    const currents = Math.max(typicalCurrent(values, this.now), hasDiode ? ABOVE_LEAK * voltages : 0);
    this.scales = isFlip
      ? { voltages: Math.max(voltages, this.scales.voltages), currents: Math.max(currents, this.scales.currents) }
      : { voltages, currents: sticky(this.scales.currents, currents) };
  }
}
