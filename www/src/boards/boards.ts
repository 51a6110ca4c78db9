// The board that this window shows: saves it as it changes, and moves to others without losing any.
import type { SavedModel } from "chalkwork";

import type { App } from "../app";
import { BLANK, type Content, type History, isBlank } from "../page/page";
import { commitPendingEdit } from "../ui/fields";
import { latest } from "../ui/latest";
import { Signal } from "../ui/signal";
import { downloadBoard, linkTo } from "./files";
import { leaveWindowNote, type WindowNote, windowNote } from "./notes";
import { OpenBoard } from "./open-board";
import { previewOf } from "./preview";
import { listSummaries, loadAppBoard, loadEmbeddedBoard, recordEmbeddedBoard } from "./resume";
import { inkOf, Store, type Summary } from "./store";
import { Trash } from "./trash";
import { getPrompt, isEmpty, type Work } from "./work";

/** The minimum time between saves, so that a slider does not copy all the ink at every step. */
const SAVE_INTERVAL_MS = 250;
const COPY_NOTICE = "That board is open in another window, so this is a copy.";

export interface Listed extends Summary {
  id: number;
  isOpen?: boolean;
  isUnsaved?: boolean;
}

const isQuotaError = (error: unknown) => error instanceof Error && error.name === "QuotaExceededError";

export class Boards {
  /** Saving has failed, or works again. */
  readonly changed = new Signal();
  /** The diagrams that a board's file holds beside its ink. */
  modelsOf: (content: Content) => Promise<SavedModel[]> = () => Promise.resolve([]);
  /** Resolves once the window has its first board: to true if that is stored work. */
  readonly resumed: Promise<boolean>;
  readonly #app: App;
  readonly #store: Store;
  readonly #trash = new Trash();
  /** The open board, and any that was left before it could be saved. */
  readonly #heldBoards = new Set<OpenBoard>();
  /** The undo history of each board that this window has left, by id. */
  readonly #histories = new Map<number, History>();
  readonly #scheduleSave = latest(async () => {
    // In a task of its own, since lifting the pen also hands the page to recognition.
    await new Promise((resolve) => setTimeout(resolve));
    await this.#enqueue(() => this.#saveAll());
    await new Promise((resolve) => setTimeout(resolve, SAVE_INTERVAL_MS));
  });
  /** Undefined until `resumed`. */
  #open: OpenBoard | undefined;
  /** Whether a window of an earlier release keeps this one from its boards. */
  #isBlocked = false;
  #queue: Promise<unknown>;

  constructor(app: App) {
    this.#app = app;
    this.#store = new Store("chalkwork-pages", () => {
      app.report("Close Chalkwork's other windows, so that this newer one can save.");
      this.#isBlocked = true;
      this.changed.emit();
    });
    const note = windowNote(app.seat);
    if (note.early) app.page.amend(note.early);
    this.#queue = this.resumed = this.#resume(note);
    app.page.changed.on(() => this.#followPage());
    addEventListener("pagehide", () => {
      if (!this.#open) leaveWindowNote(app.seat, { ...note, early: inkOf(app.page.content) });
      for (const board of this.#heldBoards) board.leaveNote();
      this.#trash.leaveNotes();
    });
    addEventListener("beforeunload", (event) => {
      const hasUnsavedPicture = [this.#trash, ...this.#heldBoards].some((holder) => holder.hasUnsavedPicture);
      if (this.isFailing || hasUnsavedPicture) event.preventDefault();
    });
  }

  /** That of the open board. */
  get id(): number | undefined {
    return this.#open?.id;
  }

  /** The open board. */
  get work(): Work {
    return this.#open?.work ?? { content: this.#app.page.content };
  }

  get title(): string | undefined {
    return this.work.title;
  }

  /** What files made from the open board are called. */
  get name(): string | undefined {
    return this.title ?? getPrompt(this.#app.page.content);
  }

  get isFailing(): boolean {
    return this.#isBlocked || [...this.#heldBoards].some(({ failure }) => failure);
  }

  rename(title: string): void {
    this.update({ title: title.trim() || undefined });
  }

  /** Changes what the open board holds besides the page's content. */
  update(change: Omit<Work, "content">): void {
    this.#setWork({ ...this.work, ...change });
  }

  /** The latest first. */
  async list(): Promise<Listed[]> {
    const listed = await this.#enqueue(async () => {
      const summaries = await listSummaries(this.#store);
      const held = new Map([...this.#heldBoards].map((board) => [board.id, board]));
      return [...new Set([...summaries.keys(), ...held.keys()])].flatMap((id) => {
        const board = held.get(id);
        const summary = board ? board.getSummary() : summaries.get(id);
        return summary ? [{ ...summary, id, isOpen: id === this.#open?.id, isUnsaved: Boolean(board?.failure) }] : [];
      });
    });
    // Version 1 stored no previews. One that cannot be loaded is reported when it is opened.
    for (const board of listed.filter(({ preview }) => !preview)) {
      const work = await this.read(board.id).catch(() => undefined);
      board.preview = work && previewOf(work.content);
    }
    return listed.sort((a, b) => b.modified - a.modified);
  }

  /** The most recently deleted first. `modified` is the time of deletion. */
  async listDeleted(): Promise<Listed[]> {
    const summaries = await this.#enqueue(() => this.#trash.list());
    return [...summaries].map(([id, summary]) => ({ ...summary, id })).sort((a, b) => b.modified - a.modified);
  }

  /** Returns a board without opening it. */
  async read(id: number): Promise<Work | undefined> {
    return this.#findHeld(id)?.work ?? (await this.#store.load(id))?.work;
  }

  /** Shows `work` as a new board. The one that was open is kept, and unless `isQuiet` the user is told where. */
  async openNew(work: Work, { isQuiet = false } = {}): Promise<void> {
    if (!this.#open) await this.resumed;
    const previous = this.#open;
    this.#show(OpenBoard.create(work));
    if (isQuiet || !previous || isBlank(previous.work.content)) return;
    const run = () => void this.open(previous.id).catch((error: unknown) => this.#app.report(error));
    this.#app.notify("This is a new board. The last one is kept under Boards.", { label: "Go back", run });
  }

  /** Shows a course page's starting file, which is stored only once it is changed. Ink drawn meanwhile goes on it. */
  openTemplate(template: Work): void {
    const { content, title } = this.work;
    // The visitor has opened something else.
    if (content.picture || content.worksheet || (title && !isBlank(content))) return;
    if (this.#open) this.#open.work = { content: BLANK, title };
    this.#show(OpenBoard.createFromTemplate(template));
    this.#addEarlyInk(content);
  }

  open(id: number): Promise<void> {
    return this.#enqueue(async () => {
      if (id === this.#open?.id) return;
      const board = await this.#acquire(id);
      this.#show(board ?? (await OpenBoard.loadCopy(this.#store, id)));
      if (!board) this.#app.notify(COPY_NOTICE);
      else if (this.#app.seat) recordEmbeddedBoard(this.#app.seat, board);
    });
  }

  /** Moves a board to the trash. */
  delete(id: number): Promise<void> {
    return this.#enqueue(async () => {
      const board = await this.#acquire(id);
      if (!board) throw new Error("That board is open in another window. Close it there first.");
      if (board === this.#open) this.#show(OpenBoard.create({ content: BLANK }));
      if (!isEmpty(board.work)) this.#trash.add(id, board.work);
      board.work = { content: BLANK };
      await this.#saveAll(board);
    });
  }

  /** Moves a board from the trash back to the list. Does nothing if the trash no longer has it. */
  restore(id: number): Promise<void> {
    return this.#enqueue(async () => {
      const work = await this.#trash.load(id);
      if (!work) return;
      // It keeps its id if that is free, since a course page and the undo history refer to it.
      let board = await this.#acquire(id);
      if (board) this.#heldBoards.add(board);
      if (board && board !== this.#open && isEmpty(board.work)) board.work = work;
      else board = OpenBoard.create(work);
      await this.#saveAll(board);
      if (!board.failure) await this.#trash.remove(id);
    });
  }

  emptyTrash(): Promise<void> {
    return this.#enqueue(async () => {
      await this.#trash.empty();
      await this.#saveAll();
    });
  }

  /** Downloads the open board, or some other content, as a file. */
  saveFile(content?: Content): Promise<void> {
    return this.#download(content ? { content } : this.work);
  }

  link(content?: Content): Promise<string> {
    return linkTo(this.#app, content ? { content } : this.work);
  }

  async #download(work: Work): Promise<void> {
    // The ink must reach the file even if it cannot be read.
    await downloadBoard(this.#app, work, await this.modelsOf(work.content).catch(() => []));
  }

  /** Runs jobs one at a time, so that a board is never saved, loaded or deleted twice at once. */
  #enqueue<T>(job: () => T | Promise<T>): Promise<T> {
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => undefined);
    return done;
  }

  #followPage(): void {
    const { page } = this.#app;
    const before = this.work;
    if (page.content === before.content) return;
    this.#trash.recordChange(before, page.content, { isUndo: !page.remembers(before.content) });
    this.#setWork({ ...before, content: page.content });
  }

  #setWork(work: Work): void {
    if (!this.#open) return;
    this.#open.work = work;
    if (this.#app.seat) recordEmbeddedBoard(this.#app.seat, this.#open);
    this.#requestSave(this.#open);
  }

  #requestSave(board: OpenBoard): void {
    if (board.hasUnsavedPicture && !board.failure) void this.#enqueue(() => this.#saveAll());
    else this.#scheduleSave();
  }

  #findHeld(id: number): OpenBoard | undefined {
    return [...this.#heldBoards].find((board) => board.id === id);
  }

  async #acquire(id: number): Promise<OpenBoard | undefined> {
    return this.#findHeld(id) ?? OpenBoard.load(this.#store, id);
  }

  /** Brings back this window's board, or else the latest, along with anything drawn before it arrived. */
  async #resume({ id: previousId, newer }: WindowNote): Promise<boolean> {
    const { page, seat } = this.#app;
    const loadBoard = async () => {
      if (!seat) return loadAppBoard(this.#store, previousId);
      const loaded = await loadEmbeddedBoard(this.#store, previousId, seat);
      if (loaded?.isCopy) this.#app.notify(COPY_NOTICE);
      return loaded?.board;
    };
    const board = await loadBoard().catch((error: unknown) => this.#app.report(error));
    const early = page.content;
    if (!board || early.picture) {
      if (board) this.#heldBoards.add(board);
      this.#setOpen(OpenBoard.create({ content: early }));
      return false;
    }
    this.#show(board);
    if (newer) page.edit({ ...newer, picture: page.content.picture });
    this.#addEarlyInk(early);
    return true;
  }

  #addEarlyInk({ strokes, values, edits = [] }: Content): void {
    const { page } = this.#app;
    const { content } = page;
    if (strokes.length === 0) return;
    page.edit({
      ...content,
      strokes: [...content.strokes, ...strokes],
      values: [...content.values, ...values],
      edits: edits.length > 0 ? [...(content.edits ?? []), ...edits] : content.edits,
    });
  }

  #show(board: OpenBoard): void {
    const { page } = this.#app;
    commitPendingEdit();
    if (this.#open) this.#histories.set(this.#open.id, page.exportHistory());
    this.#open?.detachTemplate();
    this.#setOpen(board);
    page.load(board.work.content, this.#histories.get(board.id));
    // A drawing comes back at the size that it was drawn, if that fits.
    this.#app.fit(board.work.content.picture ? undefined : 1);
  }

  #setOpen(board: OpenBoard): void {
    this.#heldBoards.add((this.#open = board));
    this.#recordOpen(board);
    this.#requestSave(board);
  }

  /** Records the open board for a reload, and in a course page new work for the next visit too. */
  #recordOpen(board: OpenBoard): void {
    const { seat } = this.#app;
    leaveWindowNote(seat, { id: board.id });
    if (seat && board.isDirty) recordEmbeddedBoard(seat, board);
  }

  /** `first` is saved before the others, since it may make room for them. */
  async #saveAll(first?: OpenBoard): Promise<void> {
    if (first) this.#heldBoards.add(first);
    const wasFailing = this.isFailing;
    this.#isBlocked = false;
    const obsoleteIds = this.#trash.getObsoleteIds();
    for (const board of new Set([...(first ? [first] : []), ...this.#heldBoards])) {
      // The trash is written before the record that it backs up is overwritten.
      await this.#trash.write({ hasRoom: !wasFailing });
      if (board.isDirty) await this.#save(board);
      if (board.isDirty || board === this.#open) continue;
      board.close();
      this.#heldBoards.delete(board);
    }
    if (!this.isFailing) for (const id of obsoleteIds) await this.#trash.remove(id);
    if (wasFailing === this.isFailing) return;
    this.changed.emit();
    if (!wasFailing) return;
    this.#app.dismissErrors();
    this.#app.notify("Everything is saved again.");
  }

  async #save(board: OpenBoard): Promise<void> {
    const { id } = board;
    try {
      await board.save(this.#store);
      board.failure = undefined;
    } catch (error) {
      if (isQuotaError(error) && (await this.#trash.evictOldest().catch(() => false))) return this.#save(board);
      board.leaveNote();
      const failure = error instanceof Error ? error : new Error(String(error));
      if (!board.failure) this.#reportFailure(board, failure);
      board.failure = failure;
    }
    if (board.id === id || board !== this.#open) return;
    this.#recordOpen(board);
    if (this.#app.seat) recordEmbeddedBoard(this.#app.seat, board);
    this.#app.notify("This board was changed elsewhere, so your version is saved as a copy.");
  }

  #reportFailure(board: OpenBoard, failure: Error): void {
    const full = "the browser's storage is full. Delete some boards to make room";
    const cause = isQuotaError(failure) ? full : (failure.message || failure.name).replace(/\.$/, "");
    const run = () => void this.#download(board.work).catch((error: unknown) => this.#app.report(error));
    this.#app.report(`This board is not being saved: ${cause}.`, { label: "Save as a file", run });
  }
}
