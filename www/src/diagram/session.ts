// Keeps the recognized, runnable diagrams in step with the page.
import { type Chalkwork, ChalkworkError, type Diagram, type Problem } from "chalkwork";

import type { App } from "../app";
import { overlap } from "../page/box";
import { BLANK, type Content, isBlank } from "../page/page";
import { getUndoGroup } from "../page/undo-group";
import { latest } from "../ui/latest";
import { Signal } from "../ui/signal";
import type { Domains } from "./domain";
import { setChalk } from "./loaded";
import { followInk, typedValue, valuesOf, withValues } from "./part-values";
import { canRun, diagramBox } from "./parts";
import { readDiagrams, sameDrawing } from "./read";
import type { Run } from "./run";
import { createSubject, disposeSubject, isCurrent, shows, type Subject } from "./subject";

/** A worker that has died is replaced at the next call. A second death is likely this drawing's doing. */
function onceMoreIfCrashed<T>(call: () => Promise<T>): Promise<T> {
  return call().catch((error: unknown) => {
    if (error instanceof ChalkworkError && error.code === "crashed") return call();
    throw error;
  });
}

export class Session {
  /** The diagrams, the subject or the status have changed. */
  readonly changed = new Signal();
  /** A run has started, paused, been reset or taken new values. */
  readonly runChanged = new Signal();
  /** The runs have moved on by a frame. */
  readonly ticked = new Signal();
  /** Everything that was found. */
  diagrams: Diagram[] = [];
  /** The subject, and every other diagram that can run. */
  subjects: Subject[] = [];
  /** The diagram that the panel shows. */
  subject: Subject | undefined;
  status: "loading" | "reading" | "ready" = "loading";
  /** Why the page could not be read at all. */
  failure: Error | undefined;
  /** Recognition waits while this is false. */
  #active = false;
  #read: Content = BLANK;
  readonly #app: App;
  readonly #updateSoon = latest(() => this.#update());

  constructor(
    app: App,
    readonly domains: Domains,
  ) {
    this.#app = app;
    app.page.changed.on(() => this.#follow());
    // A failure to load is reported by the first update.
    app.chalk.then((chalk) => this.#useChalk(chalk)).catch(() => undefined);
    this.#updateSoon();
  }

  get run(): Run | undefined {
    return this.subject?.motion?.run;
  }

  /** The subject's problems, less the doubtful values and waveforms that the user has since accepted or typed. */
  get problems(): Problem[] {
    if (!this.subject) return [];
    const { diagram } = this.subject;
    const { values } = this.#app.page.content;
    const isUnset = (part: string, property: string | undefined) => {
      if (!property) return typedValue(values, diagram, part) === undefined;
      const typed = valuesOf(values, diagram, part);
      // A force's frequency is stored in its waveform.
      return (typed?.[property] ?? (property === "frequency" ? typed?.waveform : undefined)) === undefined;
    };
    return diagram.problems.filter(
      ({ code, parts, property }) => code !== "doubtful-value" || parts.some((part) => isUnset(part, property)),
    );
  }

  /** The subjects whose ink has not changed since it was read. */
  get current(): Subject[] {
    return this.subjects.filter((subject) => isCurrent(subject, this.#app.page.content));
  }

  /** Their runs. */
  get runs(): Run[] {
    return this.current.flatMap(({ motion }) => motion?.run ?? []);
  }

  setActive(active: boolean): void {
    this.#active = active;
    this.reset();
    this.#follow();
  }

  reset(): void {
    for (const { motion } of this.subjects) motion?.run.reset();
  }

  pick(subject: Subject): void {
    if (subject === this.subject) return;
    this.subject = subject;
    this.changed.emit();
  }

  /** Sets values of a part, as an undo step. Throws, and changes nothing, if the simulation refuses them. */
  set(part: string, change: object): void {
    const { page } = this.#app;
    if (!this.run) return;
    const values = withValues(page.content.values, this.run.diagram, part, change);
    this.run.configure(values);
    // Confirming a value that is already set would be an undo step that undoes nothing.
    if (values === page.content.values) return;
    page.edit({ ...page.content, values }, getUndoGroup());
  }

  #useChalk(chalk: Chalkwork): void {
    setChalk(chalk);
    this.#app.page.adjustEdit = (before, after) =>
      followInk(chalk, before, after, sameDrawing(before, this.#read) ? this.diagrams : []);
  }

  #follow(): void {
    if (!this.#active) return;
    const { content } = this.#app.page;
    for (const subject of this.subjects) {
      if (isCurrent(subject, content)) subject.motion?.run.configure(content.values);
      else subject.motion?.run.reset();
    }
    if (sameDrawing(content, this.#read)) return;
    // What was found in another picture, or on a page since cleared, is no longer worth showing while waiting.
    if (isBlank(content) || content.picture !== this.#read.picture) this.#forget();
    if (this.status === "ready") this.status = "reading";
    this.changed.emit();
    this.#updateSoon();
  }

  #forget(): void {
    this.#read = BLANK;
    this.diagrams = [];
    this.#setSubjects([]);
  }

  async #update(): Promise<void> {
    const { page } = this.#app;
    let { content } = page;
    try {
      const chalk = await this.#app.chalk;
      content = page.content;
      if (!sameDrawing(content, this.#read)) {
        this.status = "reading";
        this.changed.emit();
        const read = () => readDiagrams(chalk, content, this.#app.stage.view.visible);
        const diagrams = isBlank(content) ? [] : await onceMoreIfCrashed(read);
        if (content.picture !== page.content.picture) return;
        const subjects = await this.#subjectsOf(diagrams, content);
        this.#read = content;
        this.diagrams = diagrams;
        this.#setSubjects(subjects);
      }
      this.failure = undefined;
    } catch (error) {
      this.#forget();
      this.failure = error instanceof Error ? error : new Error(String(error));
    } finally {
      this.#settle(content);
    }
  }

  #settle(content: Content): void {
    const upToDate = sameDrawing(content, this.#app.page.content);
    this.status = upToDate ? "ready" : "reading";
    if (!upToDate && this.#active) this.#updateSoon();
    this.changed.emit();
  }

  /** The diagram where the subject was, or else the best. */
  #choose(diagrams: Diagram[]): Diagram | undefined {
    const former = this.subject?.diagram;
    const inPlace = diagrams.filter((each) => former && overlap(diagramBox(each), diagramBox(former)));
    const wasComplete = former !== undefined && canRun(former);
    return inPlace.find(canRun) ?? (wasComplete ? inPlace[0] : undefined) ?? diagrams[0];
  }

  /** The chosen diagram first, and then the others that can run. */
  #subjectsOf(diagrams: Diagram[], content: Content): Promise<Subject[]> {
    const chosen = this.#choose(diagrams);
    const others = diagrams.filter((diagram) => diagram !== chosen && canRun(diagram));
    // Writing beside a diagram does not interrupt it.
    const unclaimed = new Set(this.current);
    const subjectOf = async (diagram: Diagram) => {
      const kept = [...unclaimed].find((subject) => shows(subject, diagram));
      return kept && unclaimed.delete(kept) ? kept : this.#start(diagram, content);
    };
    return Promise.all((chosen ? [chosen, ...others] : []).map(subjectOf));
  }

  async #start(diagram: Diagram, content: Content): Promise<Subject> {
    const { stage, page, chalk } = this.#app;
    const setting = { chalk: await chalk, stage, page, content, diagram };
    const subject = await createSubject(setting, this.domains[diagram.domain]);
    const run = subject.motion?.run;
    run?.stateChanged.on(() => this.runChanged.emit());
    run?.modelChanged.on(() => this.runChanged.emit());
    run?.ticked.on(() => {
      // Each run that plays ticks in every frame, and one painting serves them all.
      const painter = this.subjects.findLast(({ motion }) => motion?.run.playing)?.motion?.run;
      if (painter === run) this.ticked.emit();
      else if (!painter) stage.redraw();
    });
    return subject;
  }

  #setSubjects(subjects: Subject[]): void {
    const dropped = this.subjects.filter((subject) => !subjects.includes(subject));
    [this.subjects, this.subject] = [subjects, subjects[0]];
    dropped.forEach(disposeSubject);
  }
}
