// The domain that is being taught: its lesson, and the teaching that keeps up with it.
import { ChalkworkError, type TaughtDomain, type Watching } from "chalkwork";

import type { App } from "../app";
import { latest } from "../ui/latest";
import { preference, remember } from "../ui/preferences";
import { Signal } from "../ui/signal";
import { DomainStore, newDomain, newId, type SavedDomain, type SavedSketch } from "./store";

const LAST_USED = "taught-domain";

/** The examples of each kind, in the order of their names. */
export function kindsOf(sketches: SavedSketch[]): Map<string, number> {
  const kinds = sketches.flatMap(({ symbols }) => symbols.map(({ kind }) => kind)).sort();
  return kinds.reduce((counts, kind) => counts.set(kind, (counts.get(kind) ?? 0) + 1), new Map<string, number>());
}

export class Course {
  readonly changed = new Signal();
  readonly progressed = new Signal<number>();
  readonly store = new DomainStore();
  saved = newDomain();
  /** The latest that was taught. It may be behind the lesson. */
  domain: TaughtDomain | undefined;
  /** Why the lesson could not be taught. */
  refusal: unknown;
  /** The revision of the lesson that `domain` was taught from. */
  #domainRevision: string | undefined;
  #teaching: AbortController | undefined;
  #isStored = true;
  /** Settles when this window's latest change is in `saved`. */
  #lastSave: Promise<void> = Promise.resolve();

  constructor(private readonly app: App) {
    this.store.changedElsewhere.on(latest(() => this.#followOtherWindow().catch(this.#warn.bind(this))));
  }

  get isTeaching(): boolean {
    return this.#teaching !== undefined;
  }

  /** Whether `domain` has learned all of the lesson. */
  get isCurrent(): boolean {
    return this.domain !== undefined && this.#domainRevision === this.saved.revision;
  }

  /** Whether some window has learned all of the lesson, and saved the result. */
  get isLearned(): boolean {
    return this.saved.taught?.revision === this.saved.revision;
  }

  /** Opens a saved domain, or else the one that was last used. */
  async open(id = preference(LAST_USED)): Promise<void> {
    const read = async () => (await this.store.get(id ?? "")) ?? this.store.get((await this.store.list())[0]?.id ?? "");
    this.show((await read().catch(this.#warn.bind(this))) ?? newDomain());
    const { taught } = this.saved;
    if (taught) await this.#load(taught.file, taught.revision);
  }

  show(saved: SavedDomain): void {
    this.cancel();
    this.#use(undefined);
    [this.saved, this.refusal] = [saved, undefined];
    remember(LAST_USED, saved.id);
    this.changed.emit();
  }

  /** Adds the domain of a file to the user's own. */
  async import(file: Uint8Array): Promise<void> {
    const chalk = await this.app.chalk;
    const domain = await this.#watched((watching) => chalk.loadDomain(file, watching));
    if (!domain) return;
    const sketches = (await domain.lesson()).map((sketch) => ({ ...sketch, id: newId() }));
    const anyWay = Array.isArray(domain.anyWay) ? domain.anyWay : domain.anyWay ? [...domain.kinds] : [];
    this.show({ ...newDomain(), name: domain.name, anyWay, sketches });
    await this.#adopt(domain, this.saved.revision);
  }

  /** Saves a change to the lesson, and teaches it. */
  async edit(change: (saved: SavedDomain) => Partial<SavedDomain>): Promise<void> {
    this.cancel();
    await this.#save((saved) => ({ ...saved, ...change(saved), revision: newId() }));
    void this.teach();
  }

  /** What has been learned stays. The file takes the name when it is exported. */
  rename(name: string): Promise<void> {
    return this.#save((saved) => ({ ...saved, name }));
  }

  /** The text of the domain's file, with the lesson and the name as any window last saved them. */
  async exportFile(): Promise<{ name: string; text: string }> {
    await this.#lastSave;
    const saved = (this.#isStored ? await this.store.get(this.saved.id) : undefined) ?? this.saved;
    const { name, taught, revision } = saved;
    const chalk = await this.app.chalk;
    const domain = await (taught?.revision === revision ? chalk.loadDomain(taught.file, { name }) : this.#train(saved));
    await domain.dispose();
    return { name, text: domain.save() };
  }

  async teach(): Promise<void> {
    const { saved } = this;
    if (kindsOf(saved.sketches).size === 0) {
      await this.#save((stored) => ({ ...stored, taught: undefined }));
      this.show(this.saved);
      return;
    }
    await this.#learn((watching) => this.#train(saved, watching), saved.revision);
  }

  cancel(): void {
    this.#teaching?.abort();
    this.#teaching = undefined;
    this.changed.emit();
  }

  async #train({ name, sketches, anyWay }: SavedDomain, watching?: Watching): Promise<TaughtDomain> {
    const kinds = kindsOf(sketches);
    const options = { name, anyWay: anyWay.filter((kind) => kinds.has(kind)), draft: true };
    return (await this.app.chalk).teachDomain(sketches, { ...options, ...watching });
  }

  /** Shows what another window has saved. The window that changed the lesson teaches it. */
  async #followOtherWindow(): Promise<void> {
    await this.#lastSave;
    const { id } = this.saved;
    const stored = this.#isStored ? await this.store.get(id) : undefined;
    // A domain that was deleted elsewhere stays open here, and its next change saves it again.
    if (stored && id === this.saved.id) {
      if (stored.revision !== this.saved.revision) {
        this.cancel();
        this.refusal = undefined;
      }
      this.saved = stored;
      if (stored.sketches.length === 0) this.#use(undefined);
      if (!this.isTeaching) void this.#loadIfBehind();
    }
    this.changed.emit();
  }

  async #loadIfBehind(): Promise<void> {
    const { taught } = this.saved;
    if (taught && this.isLearned && !this.isCurrent) await this.#load(taught.file, taught.revision);
  }

  async #load(file: string, revision: string): Promise<void> {
    const { name } = this.saved;
    await this.#learn(async (watching) => (await this.app.chalk).loadDomain(file, { name, ...watching }), revision);
  }

  async #learn(start: (watching: Watching) => Promise<TaughtDomain>, revision: string): Promise<void> {
    this.refusal = undefined;
    try {
      const domain = await this.#watched(start);
      if (domain) await this.#adopt(domain, revision);
    } catch (error) {
      this.refusal = error;
      this.changed.emit();
    }
  }

  /** Undefined if it was cancelled. */
  async #watched(start: (watching: Watching) => Promise<TaughtDomain>): Promise<TaughtDomain | undefined> {
    this.#teaching?.abort();
    const teaching = (this.#teaching = new AbortController());
    const { signal } = teaching;
    const onProgress = (done: number) => signal.aborted || this.progressed.emit(done);
    onProgress(0);
    this.changed.emit();
    try {
      const domain = await start({ signal, onProgress });
      if (!signal.aborted) return domain;
      await domain.dispose();
    } catch (error) {
      if (!(error instanceof ChalkworkError && error.code === "cancelled")) throw error;
    } finally {
      if (this.#teaching === teaching) this.cancel();
    }
    return undefined;
  }

  async #adopt(domain: TaughtDomain, revision: string): Promise<void> {
    this.#use(domain, revision);
    await this.#save((saved) => {
      const isSuperseded = saved.revision !== revision && saved.taught?.revision === saved.revision;
      return isSuperseded ? saved : { ...saved, taught: { file: domain.save(), revision } };
    });
    if (!this.isTeaching) await this.#loadIfBehind();
  }

  #use(domain: TaughtDomain | undefined, revision?: string): void {
    void this.domain?.dispose();
    this.domain = domain;
    this.#domainRevision = revision;
  }

  #save(change: (saved: SavedDomain) => SavedDomain): Promise<void> {
    return (this.#lastSave = this.#write(change));
  }

  async #write(change: (saved: SavedDomain) => SavedDomain): Promise<void> {
    const known = this.saved;
    // Once a write has failed, this window's copy is ahead of the stored one.
    const update = this.#isStored ? change : () => change(known);
    const saved = await this.store.update(known, update).catch(this.#warn.bind(this));
    this.#isStored = saved !== undefined;
    if (this.saved.id === known.id) this.saved = saved ?? change(known);
    this.changed.emit();
  }

  #warn(error: unknown): undefined {
    const cause = error instanceof Error ? error.message || error.name : String(error);
    this.app.report(`Your lesson is not being saved, so save its file before you leave: ${cause}`);
  }
}
