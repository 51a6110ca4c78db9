// Elements pinned to the drawing: its values, buttons that pick another diagram or drop the region, and why it cannot run.
import type { Point, Problem } from "chalkwork";
import { MousePointerClick, X } from "lucide";

import type { App } from "../app";
import { boxAround, centre } from "../page/box";
import { button, el } from "../ui/dom";
import { diagramBox, pointsOfPart, reachOf } from "./parts";
import type { Session } from "./session";
import { valueTags } from "./value-tags";

/** On a diagram narrower than this on the screen, in pixels, a button with words would hide its neighbours. */
const NARROW = 160;

export class Pins {
  readonly element = el("div");
  readonly #app: App;
  readonly #session: Session;
  readonly #pinned = el("div", { className: "pins" });
  #pins: { element: HTMLElement; at: Point; width?: number }[] = [];

  constructor(app: App, session: Session) {
    this.#app = app;
    this.#session = session;
    this.element.append(valueTags(app, session), this.#pinned);
    app.stage.view.changed.on(() => this.#place());
  }

  update(explained: Problem | undefined): void {
    this.#pins = [...this.#pickers(), ...this.#regionRemover(), ...this.#callout(explained)];
    this.#pinned.replaceChildren(...this.#pins.map(({ element }) => element));
    this.#place();
  }

  #pickers() {
    if (this.#session.status !== "ready") return [];
    const others = this.#session.subjects.filter((subject) => subject !== this.#session.subject);
    return others.map((subject) => {
      const [left, top, right] = reachOf(subject.diagram);
      const onClick = () => this.#session.pick(subject);
      const element = button({ label: "Use this one", icon: MousePointerClick, onClick });
      element.classList.add("picker");
      return { element, at: { x: (left + right) / 2, y: top }, width: right - left };
    });
  }

  #regionRemover() {
    const { page } = this.#app;
    if (!page.content.region) return [];
    const [left, top, right] = page.content.region;
    const onClick = () => page.edit({ ...page.content, region: undefined });
    return [
      { element: button({ label: "Read the whole page", icon: X, onClick }), at: { x: (left + right) / 2, y: top } },
    ];
  }

  #callout(problem: Problem | undefined) {
    const diagram = this.#session.subject?.diagram;
    if (!problem || !diagram) return [];
    // A problem of the whole diagram, such as nothing being joined, points at the parts that the others name.
    const parts = problem.parts.length > 0 ? problem.parts : diagram.problems.flatMap((other) => other.parts);
    const points = parts.flatMap((part) => pointsOfPart(diagram, part));
    const box = problem.box ?? (points.length > 0 ? boxAround(points) : diagramBox(diagram));
    const element = el("p", { className: "callout", role: "alert" }, problem.message);
    return [{ element, at: { x: centre(box).x, y: box[3] } }];
  }

  #place(): void {
    for (const { element, at, width = Infinity } of this.#pins) {
      element.classList.toggle("small", width * this.#app.stage.view.zoom < NARROW);
      const { x, y } = this.#app.stage.view.toScreen(at);
      Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
    }
  }
}
