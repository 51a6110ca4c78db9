import * as wasm from "../wasm/chalkwork.js";
import type { Diagram, LinkageModel, LinkageSettings, LinkageState, Point, Spot } from "../wasm/chalkwork.js";
import { Handle, promised } from "./handle.js";

export type { BarForce, FourBar, Grashof, JointForce, JointInfo, Length, LinkageModel } from "../wasm/chalkwork.js";
export type { LinkageSettings, LinkageState, MotorInfo, Mover, Spot, Transmission, Truss } from "../wasm/chalkwork.js";

/** A mechanism, pendulum or truss, in SI units with y pointing down. Every call is synchronous. */
export class Linkage extends Handle<wasm.Linkage> {
  #settings: LinkageSettings;
  #model: LinkageModel | undefined;

  constructor(diagram: Diagram, settings: LinkageSettings) {
    super(new wasm.Linkage(diagram, settings));
    this.#settings = settings;
  }

  get settings(): LinkageSettings {
    return this.#settings;
  }

  /** What holds for the whole motion: mobility, lengths, the motor's limits, a truss's forces. */
  get model(): LinkageModel {
    return (this.#model ??= this.use((it) => it.model()));
  }

  get time(): number {
    return this.use((it) => it.time());
  }

  /** Replaces the settings. It carries on from where it is, unless they change its shape. */
  configure(settings: LinkageSettings): void {
    this.#change((it) => it.configure(settings));
    this.#settings = settings;
  }

  /** Goes back to where it is drawn. */
  reset(): void {
    this.#change((it) => it.reset());
  }

  advance(seconds: number): void {
    this.use((it) => it.advance(seconds));
  }

  /** Sets the motor's angle in radians, or its slider's travel in metres, as far as its limits allow. */
  turnTo(value: number): void {
    this.use((it) => it.turnTo(value));
  }

  /** Pulls a joint as near to a point of the sketch as it can get, and keeps the linkage there. */
  hold(id: string, x: number, y: number): void {
    this.use((it) => it.hold(String(id), x, y));
  }

  /** Lets go. A motor carries on from there, on the branch that it was left on. */
  release(): void {
    this.#change((it) => it.release());
  }

  /** The x and y offset of each node of the network, in sketch units. */
  pose(): Float64Array {
    return this.use((it) => it.pose());
  }

  /** Places, velocities and accelerations now. */
  state(): LinkageState {
    return this.use((it) => it.state());
  }

  /** The states at evenly spaced values of the motor: through its whole turns, or from one limit to the other. */
  sweep(moments: number): LinkageState[] {
    return this.use((it) => it.sweep(moments));
  }

  /** For each of the model's traces, the x and y of each point of its path in the sketch. */
  curves(): Float64Array[] {
    return this.use((it) => it.curves());
  }

  /** The joint that is now within `reach` of a point of the sketch, or else the nearest point of a bar that is. */
  spotAt({ x, y }: Point, reach: number): Spot | undefined {
    return this.use((it) => it.spotAt(x, y, reach));
  }

  #change(action: (linkage: wasm.Linkage) => void): void {
    this.use(action);
    this.#model = undefined;
  }
}

export function linkage() {
  return {
    /** Starts a linkage where it is drawn. Rejects one that has a blocking problem. */
    simulateLinkage: (diagram: Diagram, settings: LinkageSettings = {}) =>
      promised(() => new Linkage(diagram, settings)),
  };
}
