// Recently deleted boards, cleared pages and replaced pictures. They have a database of their own, in the boards' form.
import { type Content, isBlank } from "../page/page";
import type { Picture } from "../page/picture";
import { leaveUnsavedNote } from "./notes";
import { createSummary, inkOf, Store, type Summary } from "./store";
import { createBoardId, type Work } from "./work";

export const RETENTION_DAYS = 30;
const RETENTION_MS = RETENTION_DAYS * 24 * 3600 * 1000;

interface Entry {
  work: Work;
  /** Its `modified` is the time of deletion. */
  summary: Summary;
  /** False once writing has failed or was skipped for lack of room. The entry then lasts as long as the window. */
  awaitsWrite: boolean;
}

const getPixelCount = ({ pixels }: Picture) => pixels.width * pixels.height;

/** The caller runs the asynchronous methods one at a time. */
export class Trash {
  readonly #store = new Store("chalkwork-deleted");
  readonly #unstoredEntries = new Map<number, Entry>();
  /** The entry of each content that has left the page. */
  readonly #contentIds = new WeakMap<Content, number>();
  /** Entries whose content is back on the page. They are removed once the page is saved. */
  readonly #obsoleteIds = new Set<number>();
  /** The picture that each crop or rotation was made from, by its size. Pictures with one origin share the object. */
  readonly #origins = new WeakMap<Picture, { pixelCount: number }>();

  /** Whether closing the window now would lose a picture that is about to be stored. */
  get hasUnsavedPicture(): boolean {
    return [...this.#unstoredEntries.values()].some(({ work, awaitsWrite }) => awaitsWrite && work.content.picture);
  }

  /** Holds `work` in memory until `write`. */
  add(id: number, work: Work): void {
    this.#unstoredEntries.set(id, { work, summary: createSummary(work, Date.now()), awaitsWrite: true });
  }

  /**
   * Adds `before` if the change to `after` removes its picture, or clears it other than by undo. The undo history is
   * limited and ends with the window, so it must not be the only holder of either.
   */
  recordChange(before: Work, after: Content, { isUndo }: { isUndo: boolean }): void {
    const returnedId = this.#contentIds.get(after);
    if (returnedId !== undefined) this.#obsoleteIds.add(returnedId);
    this.#contentIds.delete(after);

    const isCleared = !isUndo && isBlank(after) && !isBlank(before.content);
    if (!this.#losesPicture(before.content.picture, after.picture) && !isCleared) return;
    const id = createBoardId();
    this.#contentIds.set(before.content, id);
    this.add(id, before);
  }

  /** Stores the added entries. Without `hasRoom`, or if a write fails, they stay in memory. */
  async write({ hasRoom }: { hasRoom: boolean }): Promise<void> {
    for (const [id, entry] of this.#unstoredEntries) {
      if (!entry.awaitsWrite) continue;
      const board = { content: entry.work.content, summary: entry.summary };
      const isStored = hasRoom && (await this.#store.save(id, undefined, board).catch(() => false));
      entry.awaitsWrite = false;
      if (isStored) this.#unstoredEntries.delete(id);
    }
  }

  /** The entries that may be removed once the page's current content is saved. */
  getObsoleteIds(): number[] {
    return [...this.#obsoleteIds];
  }

  /** Leaves the ink of cleared pages that are still to be written as unsaved notes, which Boards lists. */
  leaveNotes(): void {
    for (const [id, { work, summary, awaitsWrite }] of this.#unstoredEntries) {
      if (!awaitsWrite || this.#obsoleteIds.has(id) || work.content.picture) continue;
      leaveUnsavedNote(id, { time: summary.modified - 1, title: work.title, ink: inkOf(work.content) });
    }
  }

  /** Also removes the entries that have expired. */
  async list(): Promise<Map<number, Summary>> {
    const summaries = await this.#listStored();
    for (const [id, { modified }] of summaries) {
      if (Date.now() - modified <= RETENTION_MS) continue;
      summaries.delete(id);
      await this.remove(id);
    }
    for (const [id, { summary }] of this.#unstoredEntries) summaries.set(id, summary);
    for (const id of this.#obsoleteIds) summaries.delete(id);
    return summaries;
  }

  async load(id: number): Promise<Work | undefined> {
    return this.#unstoredEntries.get(id)?.work ?? (await this.#store.load(id))?.work;
  }

  async remove(id: number): Promise<void> {
    this.#obsoleteIds.delete(id);
    // If the deletion fails, the entry only stays listed until it expires.
    if (!this.#unstoredEntries.delete(id)) await this.#store.delete(id).catch(() => undefined);
  }

  /** Frees storage by removing the oldest stored entry. Returns false if none could be removed. */
  async evictOldest(): Promise<boolean> {
    const [oldest] = [...(await this.#listStored())].sort((a, b) => a[1].modified - b[1].modified);
    if (!oldest) return false;
    await this.#store.delete(oldest[0]);
    return true;
  }

  async empty(): Promise<void> {
    this.#unstoredEntries.clear();
    for (const id of (await this.#listStored()).keys()) await this.#store.delete(id);
  }

  /** A rotation loses nothing, and neither does a second crop: the first one put the whole picture in the trash. */
  #losesPicture(before: Picture | undefined, after: Picture | undefined): boolean {
    if (!before || before === after) return false;
    const origin = this.#origins.get(before) ?? { pixelCount: getPixelCount(before) };
    this.#origins.set(before, origin);
    if (!after) return true;
    if (!this.#origins.has(after)) this.#origins.set(after, origin);
    if (this.#origins.get(after) !== origin) return true;
    return getPixelCount(before) === origin.pixelCount && getPixelCount(after) !== origin.pixelCount;
  }

  #listStored(): Promise<Map<number, Summary>> {
    return this.#store.list().catch(() => new Map<number, Summary>());
  }
}
