// The changes that a user can make to a linkage, from the panel or on the drawing.
import type { GlobalLinkageValues, Length, LinkageValues, Point, Spot } from "chalkwork";

import type { LinkageRun } from "./run";

/** A click this near a traced point of a bar is on that point, in lengths of the bar. */
const SAME_SPOT = 0.12;

export class Editor {
  constructor(
    readonly run: LinkageRun,
    /** Throws, and changes nothing, if the simulation refuses the change. */
    readonly set: (part: string, change: LinkageValues) => void,
  ) {}

  setWhole(change: GlobalLinkageValues): void {
    const [part, values] = [...this.run.parts].findLast(([, { whole }]) => whole) ?? [this.run.model.joints[0]?.id];
    if (part) this.set(part, { whole: { ...values?.whole, ...change } });
  }

  /** With no joint, it moves under gravity. */
  setMotor(joint: string | undefined): void {
    this.#clear("motor");
    if (joint) this.set(joint, { motor: true });
    this.setWhole({ gravity: !joint });
  }

  /** While it is the only given length, it sets the scale. Beside others it changes the shape, at the present scale. */
  setLength({ id, joints }: Length, length: number): void {
    const { run } = this;
    const isOnlyLength = run.model.lengths.every((other) => other.id === id || other.assumed);
    const pinnedScale = run.linkage.settings.scale;
    const scale = isOnlyLength ? undefined : (pinnedScale ?? run.model.scale);
    this.set(run.diagram.symbols.some((symbol) => symbol.id === id) ? id : joints[1], { length });
    if (scale !== pinnedScale) this.setWhole({ scale });
    run.show();
  }

  clearLengths(): void {
    this.#clear("length");
    this.setWhole({ scale: undefined });
  }

  /** An assumed load gives way to the first that the user adds. */
  setLoad(joint: string, load: Point | null): void {
    this.set(joint, { load });
  }

  toggleTrace(spot: Spot): void {
    const { traces } = this.run.model;
    const isHere = ({ part, along = 0 }: Spot) => part === spot.part && Math.abs(along - (spot.along ?? 0)) < SAME_SPOT;
    const next = traces.some(isHere) ? traces.filter((each) => !isHere(each)) : [...traces, spot];
    for (const id of new Set([...traces, spot].map(({ part }) => part))) {
      this.set(id, { traces: next.filter(({ part }) => part === id).map(({ along, across }) => ({ along, across })) });
    }
    this.run.show();
  }

  #clear(field: keyof LinkageValues): void {
    for (const [id, values] of this.run.parts) if (values[field] !== undefined) this.set(id, { [field]: undefined });
  }
}
