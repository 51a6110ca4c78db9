// The Diagram mode: recognizes as the user draws, and plays what it found.
import "../correct/correct.css";
import "./diagram.css";

import type { Point, Problem } from "chalkwork";
import { Activity } from "lucide";

import { type App, type Gesture, type Mode, type Tool, withRoom } from "../app";
import { Corrector } from "../correct/corrector";
import { drawDoubts } from "../correct/doubts";
import { PartsList } from "../correct/parts-list";
import { type Box, contains, union } from "../page/box";
import { isBlank } from "../page/page";
import { watchTap } from "../stage/tap";
import { el } from "../ui/dom";
import { onKeys } from "../ui/shortcuts";
import type { Example } from "./domain";
import { createDomains } from "./domains";
import { greeting } from "./greeting";
import type { DiagramHost, Slot } from "./host";
import { drawFrame } from "./marks";
import { Panel } from "./panel/panel";
import { diagramBox, reachOf } from "./parts";
import { Pins } from "./pins";
import { regionTool } from "./region";
import { drawScenes } from "./scenes";
import { Session } from "./session";
import { Transport } from "./transport";

class DiagramMode implements Mode, DiagramHost {
  readonly id = "diagram";
  readonly label = "Diagram";
  readonly icon = Activity;
  readonly tools: Tool[];
  readonly secondaryTool: Tool;
  readonly panel: HTMLElement;
  readonly controls: HTMLElement;
  readonly #app: App;
  readonly #session: Session;
  readonly #panel: Panel;
  readonly #pins: Pins;
  readonly #corrector: Corrector;
  readonly #parts: PartsList;
  readonly #transport: Transport;
  readonly #greeting = greeting();
  readonly #overlays: ((context: CanvasRenderingContext2D) => void)[] = [];
  #clean = false;
  /** Play was asked for before the page had been read. */
  #waitingToPlay = false;
  /** The view is still as it was fitted to an example or a picture, so it may make room for the motion. */
  #fitOnPlay = false;
  /** The part whose row in the panel is under the pointer. */
  #highlighted: string | undefined;
  /** The problem that is spelled out beside its part. */
  #explained: Problem | undefined;
  #stopKeys: (() => void)[] = [];

  constructor(app: App) {
    const domains = createDomains(app);
    this.#app = app;
    this.#session = new Session(app, domains);
    this.#pins = new Pins(app, this.#session);
    const highlight = (part: string | undefined) => {
      this.#highlighted = part;
      app.stage.redraw();
    };
    this.#corrector = new Corrector(app, this.#session);
    this.#parts = new PartsList(app, this.#session, this.#corrector, highlight);
    this.#panel = new Panel(app.page, this.#session, {
      openExample: (content) => {
        app.replacePage(content);
        this.#fitOnPlay = true;
        this.#play();
      },
      highlight,
      notify: (message) => app.notify(message),
      answersTo: (problem) => this.#parts.answersTo(problem),
      explain: (problem) => this.#explain(problem),
    });
    this.#transport = new Transport({
      togglePlay: () => this.#togglePlay(),
      reset: () => this.#session.reset(),
      toggleClean: () => this.#setClean(!this.#clean),
    });
    this.secondaryTool = this.#corrector.tool;
    this.tools = [regionTool(app), this.#corrector.tool];
    this.addSection("last", this.#parts.element);
    this.panel = this.#panel.element;
    this.controls = el("div", {}, this.#greeting, this.#transport.element);
    this.#session.changed.on(() => this.#update());
    this.#session.runChanged.on(() => {
      this.#updateTransport();
      app.stage.redraw();
    });
    this.#session.ticked.on(() => {
      if (this.#session.run) this.#transport.showTime(this.#session.run);
      app.stage.redrawNow();
    });
    warmUp(app, domains.vibration.examples[0]);
    app.stage.view.changed.on(() => (this.#fitOnPlay = false));
    app.pictures.shown.on(({ autoplay }) => {
      if (app.mode !== this) return;
      this.#fitOnPlay = true;
      if (autoplay) this.#play();
    });
  }

  get session(): Session {
    return this.#session;
  }

  addSection(slot: Slot, element: HTMLElement): void {
    this.#panel.slots[slot].append(element);
  }

  addOverlay(draw: (context: CanvasRenderingContext2D) => void): void {
    this.#overlays.push(draw);
  }

  enter(): void {
    this.#stopKeys = [
      // A presentation clicker sends Page Down and Page Up.
      onKeys([" ", "pagedown"], () => this.#togglePlay()),
      onKeys(["backspace", "pageup"], () => this.#session.reset()),
      onKeys(["v"], () => this.#setClean(!this.#clean)),
    ];
    this.#app.stage.layer.append(this.#pins.element);
    this.#session.setActive(true);
    this.#update();
  }

  leave(): void {
    for (const stop of this.#stopKeys) stop();
    this.#pins.element.remove();
    this.#waitingToPlay = false;
    this.#session.setActive(false);
  }

  focus(): Box | undefined {
    const { subject, run } = this.#session;
    return subject && union([reachOf(subject.diagram), run?.reach?.() ?? diagramBox(subject.diagram)]);
  }

  grab(point: Point, tool: Tool | undefined): Gesture | undefined {
    this.#explain(undefined);
    const { current } = this.#session;
    for (const subject of current) {
      const run = subject.motion?.run;
      // On a part that is at rest or paused, the pen draws.
      const takesHold = !tool || tool.id === "hand" || (tool.id === "pen" && run?.playing);
      const hold = takesHold ? run?.grab(point) : undefined;
      if (!hold) continue;
      this.#session.pick(subject);
      return hold;
    }
    const interrupt = () => {
      const marksPage = tool?.id === "pen" || tool?.id === "eraser";
      for (const { motion, diagram } of current) {
        if (!motion || !marksPage || !contains(reachOf(diagram), point)) continue;
        motion.run.reset();
        this.#setClean(false);
      }
    };
    const watched = !tool || tool.id === "pen" || tool.id === "hand";
    const tapped = watched ? this.#tapAt(point, tool?.id === "pen") : undefined;
    if (!tapped) interrupt();
    const gesture = watched ? this.#corrector.watch(point, tool?.begin(point)) : undefined;
    return tapped ? watchTap(this.#app.stage, point, gesture, { tapped, strayed: interrupt }) : gesture;
  }

  /** What a tap at a point would do to a diagram that can run. */
  #tapAt(point: Point, isPen: boolean): (() => void) | undefined {
    for (const subject of this.#session.current) {
      const act = subject.motion?.run.tapAt?.(point, isPen);
      if (!act) continue;
      return () => {
        this.#session.pick(subject);
        act();
      };
    }
    return undefined;
  }

  drawContent(context: CanvasRenderingContext2D): void {
    const { stage, page } = this.#app;
    const { current, subjects } = this.#session;
    const posed = current.flatMap(({ motion, diagram }) => {
      const pose = motion?.run.pose() ?? (this.#clean && new Float64Array(2 * diagram.network.nodes.length));
      return motion && pose ? [{ scene: this.#clean ? motion.clean : motion.ink, pose, diagram }] : [];
    });
    if (this.#clean && posed.length > 0) stage.fillPaper(context, stage.palette.papers[stage.paperTone]);
    else stage.drawPicture(context);
    for (const { marks, diagram } of subjects) {
      if (!posed.some((each) => each.diagram === diagram)) marks.drawTints(context);
    }
    drawScenes(context, stage, page.content.strokes, posed);
  }

  drawOverlay(context: CanvasRenderingContext2D): void {
    const { stage, page } = this.#app;
    const { accent, warning, danger } = stage.palette;
    const { subject, subjects, run } = this.#session;
    if (page.content.region) drawFrame(context, stage, page.content.region, { color: accent, dashed: true });
    for (const draw of this.#overlays) draw(context);
    this.#corrector.drawOverlay(context);
    if (!subject) return;
    const { marks, diagram } = subject;
    const pose = run?.pose();
    for (const problem of pose ? [] : this.#session.problems) {
      const explained = problem === this.#explained;
      const style = { color: explained && problem.blocking ? danger : warning, dashed: !explained };
      for (const part of problem.parts) marks.drawRing(context, part, style);
      if (problem.box) drawFrame(context, stage, problem.box, style);
    }
    if (this.#highlighted) marks.drawRing(context, this.#highlighted, { color: accent, dashed: false }, pose);
    if (!(run && this.#clean)) marks.drawLabels(context, pose);
    if (!pose) drawDoubts(context, stage, diagram);
    for (const { motion } of subjects) motion?.run.drawOverlay?.(context, this.#clean);
  }

  #togglePlay(): void {
    const { runs } = this.#session;
    if (runs.some(({ playing }) => playing)) runs.forEach((run) => run.pause());
    else this.#play();
  }

  /** Plays, or says why it cannot, as soon as the page has been read. */
  #play(): void {
    const { status, subject, failure, runs } = this.#session;
    this.#waitingToPlay = status !== "ready";
    if (this.#waitingToPlay) return;
    const blocker = subject?.diagram.problems.find(({ blocking }) => blocking);
    if (blocker) this.#explain(blocker);
    if (this.#fitOnPlay) this.#makeRoom();
    for (const run of runs) run.play();
    if (blocker || runs.length > 0) return;
    if (failure) this.#app.report(failure);
    else this.#app.notify("There is no diagram here to play.");
  }

  #makeRoom(): void {
    const { subjects, runs } = this.#session;
    const reaches = runs.flatMap((run) => (run.reach ? [run.reach()] : []));
    if (reaches.length === 0) return;
    const box = union([...reaches, ...subjects.map(({ diagram }) => diagramBox(diagram))]);
    const { view } = this.#app.stage;
    view.fit(withRoom(box), view.zoom);
  }

  #explain(problem: Problem | undefined): void {
    if (problem === this.#explained) return;
    this.#explained = problem;
    if (problem) this.#session.reset();
    this.#pins.update(problem);
    this.#app.stage.redraw();
  }

  #setClean(clean: boolean): void {
    this.#clean = clean && this.#session.run !== undefined;
    this.#updateTransport();
    this.#app.stage.redraw();
  }

  #update(): void {
    const blank = isBlank(this.#app.page.content);
    this.#greeting.hidden = !blank || this.#app.page.content.worksheet !== undefined;
    this.#transport.element.hidden = blank;
    this.#explained = this.#highlighted = undefined;
    this.#pins.update(undefined);
    this.#panel.update();
    this.#parts.update();
    if (this.#waitingToPlay && !blank) this.#play();
    else this.#waitingToPlay = false;
    this.#updateTransport();
    this.#app.stage.redraw();
  }

  #updateTransport(): void {
    const { run, runs, status, subject } = this.#session;
    const idleText = { loading: "Loading…", reading: "Reading…", ready: subject ? "Cannot run yet" : "No diagram" };
    this.#transport.update(run, runs, this.#clean, idleText[status]);
  }
}

/** The first recognition also unpacks the detector, so an idle page gets that done beforehand. */
function warmUp({ chalk, page }: App, example: Example | undefined): void {
  if (!example) return;
  // A failure here would come again, and be reported, when the user's own drawing is read.
  chalk
    .then((loaded) => (isBlank(page.content) ? loaded.findDiagrams({ strokes: example.hand.strokes }) : []))
    .catch(() => undefined);
}

export function mountDiagram(app: App): DiagramHost {
  const mode = new DiagramMode(app);
  app.addMode(mode);
  return mode;
}
