// The user's library, kept in IndexedDB as the text of a library file.
import type { Library } from "chalkwork";
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

import type { App } from "../app";
import { Signal } from "../ui/signal";
import { WindowChannel } from "../ui/window-channel";

interface Schema extends DBSchema {
  /** `revision` is new at each save, and tells a window that another has changed the library. */
  library: { key: "file" | "revision"; value: string };
}

type Job<T> = (library: Library) => Promise<T>;

interface UndoStep {
  /** The instance that was changed. Its own history is lost when another window's save replaces it. */
  library: Library;
  /** Reverts the change on any later instance. */
  revert: Job<unknown> | undefined;
}

const DATABASE_NAME = "chalkwork-shapes";
/** The length of the library's own history. */
const MAX_UNDO_STEPS = 100;

export class LibraryStore {
  readonly changed = new Signal();
  readonly #app: App;
  readonly #channel = new WindowChannel(DATABASE_NAME);
  /** Undefined if the browser refuses storage, or holds a library that must not be overwritten. */
  #database: IDBPDatabase<Schema> | undefined;
  #library: Library | undefined;
  #revision: string | undefined;
  #undoSteps: UndoStep[] = [];
  #queue: Promise<unknown> = Promise.resolve();

  constructor(app: App) {
    this.#app = app;
    this.#channel.received.on(() => {
      if (this.#library) this.use(() => Promise.resolve()).catch((error: unknown) => app.report(error));
    });
  }

  get canUndo(): boolean {
    return this.#undoSteps.length > 0;
  }

  /** Runs a job when those before it are done, on the library as any window last saved it. */
  use<T>(job: Job<T>): Promise<T> {
    const done = this.#queue.then(async () => job(await this.#loadLatest()));
    this.#queue = done.catch(() => undefined);
    return done;
  }

  /**
   * Makes one change and saves it, or reports why not. A `change` that returns 0 or false has changed nothing.
   * With `revert`, it can be undone even after another window has changed the library.
   */
  edit<T>(change: Job<T>, revert?: Job<unknown>): Promise<{ result: T } | undefined> {
    return this.#commit(change, (library) => {
      this.#undoSteps = [...this.#undoSteps, { library, revert }].slice(-MAX_UNDO_STEPS);
    });
  }

  undo(): void {
    const revertLatest = async (library: Library) => {
      const step = this.#undoSteps.at(-1);
      if (!step) return false;
      await (step.library === library ? library.undo() : step.revert?.(library));
      return true;
    };
    void this.#commit(revertLatest, () => this.#undoSteps.pop());
  }

  /** Runs `change` again on the newer library if another window saves between this window's read and write. */
  #commit<T>(change: Job<T>, onSaved: (library: Library) => void): Promise<{ result: T } | undefined> {
    const committed = this.use(async (first) => {
      for (let library = first; ; library = await this.#loadLatest()) {
        const result = await change(library);
        if (result === 0 || result === false) return { result };
        const status = await this.#save(library).catch((error: unknown) => this.#warn(error));
        if (status === "conflict") continue;
        onSaved(library);
        this.changed.emit();
        return { result };
      }
    });
    return committed.catch((error: unknown) => {
      this.#app.report(error);
      return undefined;
    });
  }

  async #loadLatest(): Promise<Library> {
    const chalk = await this.#app.chalk;
    const isFirst = !this.#library;
    this.#library ??= await chalk.createLibrary();
    try {
      if (isFirst) {
        const upgrade = (created: IDBPDatabase<Schema>) => void created.createObjectStore("library");
        this.#database = await openDB<Schema>(DATABASE_NAME, 1, { upgrade });
      }
      const store = this.#database?.transaction("library").store;
      const revision = await store?.get("revision");
      if (revision === undefined || revision === this.#revision) return this.#library;
      const file = (await store?.get("file")) ?? "";
      const stored = await chalk.createLibrary();
      await stored.import(file, "the saved library");
      await this.#library.dispose();
      this.#library = stored;
      this.#revision = revision;
      this.#undoSteps = this.#undoSteps.filter(({ revert }) => revert);
      this.changed.emit();
    } catch (error) {
      this.#database = undefined;
      this.#warn(error);
    }
    return this.#library;
  }

  /** Writes nothing if the stored revision is not the one that `library` was loaded from. */
  async #save(library: Library): Promise<"saved" | "conflict"> {
    if (!this.#database) throw new Error("its storage could not be opened");
    const file = await library.export();
    const revision = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const transaction = this.#database.transaction("library", "readwrite");
    const storedRevision = await transaction.store.get("revision");
    if (storedRevision !== undefined && storedRevision !== this.#revision) return "conflict";
    const writes = [transaction.store.put(file, "file"), transaction.store.put(revision, "revision")];
    transaction.commit();
    await Promise.all([...writes, transaction.done]);
    this.#revision = revision;
    this.#channel.notifyOthers();
    return "saved";
  }

  #warn(error: unknown): void {
    const cause = error instanceof Error ? error.message || error.name : String(error);
    this.#app.report(`Your shapes are not being saved, so export them before you leave: ${cause}`);
  }
}
