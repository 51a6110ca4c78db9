// One board whose lock this window holds, and its state relative to the stored record.
import { BLANK } from "../page/page";
import { acquireLock } from "./lock";
import { leaveUnsavedNote, unsavedNotes } from "./notes";
import { createSummary, inkOf, type Store, type Stored, type Summary } from "./store";
import { createBoardId, isEmpty, type Work } from "./work";

export class OpenBoard {
  id = 0;
  work: Work;
  /** Why it could not be saved. */
  failure: Error | undefined;
  /** The work as it was when there was last nothing to save. */
  #cleanWork: Work | undefined;
  /** The starting file of a course page. The board is stored only while it differs from this. */
  #template: Work | undefined;
  #stored: Stored | undefined;
  #lock: Promise<(() => void) | undefined> | undefined;

  private constructor(work: Work) {
    this.work = work;
  }

  static create(work: Work): OpenBoard {
    const board = new OpenBoard(work);
    board.#assignNewId();
    if (isEmpty(work)) board.#cleanWork = work;
    return board;
  }

  static createFromTemplate(template: Work): OpenBoard {
    const board = OpenBoard.create(template);
    board.#cleanWork = board.#template = template;
    return board;
  }

  /** Loads board `id` with its unsaved note, or returns undefined if another window holds it. An unknown id is blank. */
  static async load(store: Store, id: number, lockTimeoutMs = 0): Promise<OpenBoard | undefined> {
    const release = await acquireLock(id, lockTimeoutMs);
    if (!release) return undefined;
    const note = unsavedNotes().get(id);
    const loaded = await store.load(id).catch((error: unknown) => {
      // Where the database cannot be used at all, the note is all there is.
      if (note) return undefined;
      release();
      throw error;
    });
    const board = new OpenBoard(loaded?.work ?? { content: BLANK });
    const { picture } = board.work.content;
    board.id = id;
    board.#lock = Promise.resolve(release);
    board.#cleanWork = board.work;
    board.#stored = loaded && { modified: loaded.modified, picture };
    if (note && note.time >= (loaded?.modified ?? 0)) {
      board.work = { ...board.work, content: { ...note.ink, picture }, title: note.title };
    } else {
      leaveUnsavedNote(id, undefined);
    }
    return board;
  }

  /** Copies a board that another window holds. The copy is saved once it is changed. */
  static async loadCopy(store: Store, id: number): Promise<OpenBoard> {
    const { content, title } = (await store.load(id))?.work ?? { content: BLANK };
    const board = OpenBoard.create({ content, title: title && `${title} (copy)` });
    board.#cleanWork = board.work;
    return board;
  }

  get isDirty(): boolean {
    return this.work !== this.#cleanWork;
  }

  /** Whether its picture differs from the stored one. An unsaved note cannot record that. */
  get hasUnsavedPicture(): boolean {
    return this.isDirty && !this.matchesTemplate && this.work.content.picture !== this.#stored?.picture;
  }

  get matchesTemplate(): boolean {
    return this.work.content === this.#template?.content && this.work.title === this.#template.title;
  }

  /** Makes an untouched starting file an ordinary board, so that it is stored and can be opened again. */
  detachTemplate(): void {
    if (this.matchesTemplate) this.#cleanWork = undefined;
    this.#template = undefined;
  }

  /** Undefined if the board is empty. */
  getSummary(): Summary | undefined {
    if (isEmpty(this.work)) return undefined;
    const last = this.#stored?.modified;
    const modified = this.isDirty ? Math.max(Date.now(), (last ?? 0) + 1) : (last ?? Date.now());
    return createSummary(this.work, modified);
  }

  /** An empty board is deleted. One that another window has changed is left to it, and this goes on as a copy. */
  async save(store: Store): Promise<void> {
    const { work } = this;
    const summary = this.matchesTemplate ? undefined : this.getSummary();
    const write = () => store.save(this.id, this.#stored, summary && { content: work.content, summary });
    if (!(await write())) {
      leaveUnsavedNote(this.id, undefined);
      this.#assignNewId();
      await write();
    }
    this.#stored = summary && { modified: summary.modified, picture: work.content.picture };
    this.#cleanWork = work;
    if (!this.isDirty) leaveUnsavedNote(this.id, undefined);
  }

  /** Puts unsaved ink where the next window to open this board finds it. */
  leaveNote(): void {
    const { content, title } = this.work;
    const storedPicture = this.#stored?.picture;
    // The ink would come back on the wrong picture.
    if (!this.isDirty || (storedPicture && storedPicture !== content.picture)) return;
    leaveUnsavedNote(this.id, { time: Date.now(), title, ink: inkOf(content) });
  }

  /** Releases the lock. */
  close(): void {
    void this.#lock?.then((release) => release?.());
  }

  #assignNewId(): void {
    this.close();
    this.id = createBoardId();
    this.#stored = undefined;
    this.#lock = acquireLock(this.id);
  }
}
