// Finds the board that a window starts with, and records it for the next start.
import { isBlank } from "../page/page";
import { preference, remember } from "../ui/preferences";
import { isBoardLink } from "./files";
import { unsavedNotes } from "./notes";
import { OpenBoard } from "./open-board";
import type { Store, Summary } from "./store";
import { getPrompt, isEmpty } from "./work";

/** How long a reloaded window waits for its previous document to release the board's lock. */
const RELOAD_LOCK_TIMEOUT_MS = 3000;

/** The summaries in the database, and those of boards that only an unsaved note holds. */
export async function listSummaries(store: Store): Promise<Map<number, Summary>> {
  const summaries = await store.list().catch(() => new Map<number, Summary>());
  for (const [id, { time, title, ink }] of unsavedNotes()) {
    summaries.set(id, { ...summaries.get(id), title, prompt: getPrompt(ink), modified: time });
  }
  return summaries;
}

/** The board that the app showed in this window before a reload (`previousId`), or else the latest. */
export async function loadAppBoard(store: Store, previousId: number | undefined): Promise<OpenBoard | undefined> {
  if (previousId !== undefined) return OpenBoard.load(store, previousId, RELOAD_LOCK_TIMEOUT_MS);
  // Whoever follows a link is not shown other work while it loads.
  if (isBoardLink(location.hash)) return undefined;
  const [latest] = [...(await listSummaries(store))].sort((a, b) => b[1].modified - a[1].modified);
  return latest && OpenBoard.load(store, latest[0]);
}

/** The visitor's work in the embedded board `instanceName`, as a copy if another tab holds it, or undefined. */
export async function loadEmbeddedBoard(
  store: Store,
  previousId: number | undefined,
  instanceName: string,
): Promise<{ board: OpenBoard; isCopy: boolean } | undefined> {
  const recordedId = preference(`seat.${instanceName}`);
  for (const id of new Set([previousId, recordedId ? Number(recordedId) : undefined])) {
    if (id === undefined) continue;
    const original = await OpenBoard.load(store, id, id === previousId ? RELOAD_LOCK_TIMEOUT_MS : 0);
    const board = original ?? (await OpenBoard.loadCopy(store, id));
    if (!isEmpty(board.work)) return { board, isCopy: !original };
    // A note that says the board was cleared has yet to reach the database.
    if (board.isDirty) await board.save(store);
    board.close();
  }
  return undefined;
}

/** Makes `board` the one that the next visit shows, unless it holds no work of the visitor's. */
export function recordEmbeddedBoard(instanceName: string, board: OpenBoard): void {
  if (!isBlank(board.work.content) && !board.matchesTemplate) remember(`seat.${instanceName}`, String(board.id));
}
