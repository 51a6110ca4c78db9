// What a window leaves behind in web storage, which unlike IndexedDB can be written as it closes or when the disk is full.
import type { Ink } from "./store";

const WINDOW_KEY = "chalkwork.window.2";
const VERSION_1_KEY = "chalkwork.handover.1";
const UNSAVED_PREFIX = "chalkwork.unsaved.2.";

/** For this window after a reload or a crash. */
export interface WindowNote {
  /** The board that it showed. */
  id?: number;
  /** Ink that was drawn before the board had arrived, and adds to it. */
  early?: Ink;
  /** From version 1 only: ink that had not reached the database, and replaces the board's. */
  newer?: Ink;
}

/** A board's state that had not reached the database. */
export interface UnsavedNote {
  time: number;
  title?: string;
  ink: Ink;
}

/** These notes only back up the database, which reports its own failures. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** The boards of a course page share its storage, so each has a key of its own. */
const windowKey = (seat: string | undefined) => (seat ? `${WINDOW_KEY}.${seat}` : WINDOW_KEY);

export function windowNote(seat: string | undefined): WindowNote {
  const read = (key: string) => attempt(() => JSON.parse(sessionStorage.getItem(key) ?? "") as WindowNote);
  // Version 1 called a board's number its slot.
  const { slot, ...former }: WindowNote & { slot?: number } = (seat ? undefined : read(VERSION_1_KEY)) ?? {};
  return read(windowKey(seat)) ?? { ...former, id: slot };
}

export function leaveWindowNote(seat: string | undefined, note: WindowNote): void {
  attempt(() => sessionStorage.setItem(windowKey(seat), JSON.stringify(note)));
}

export function unsavedNotes(): Map<number, UnsavedNote> {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(UNSAVED_PREFIX))) ?? [];
  const entry = (key: string): [number, UnsavedNote] => [
    Number(key.slice(UNSAVED_PREFIX.length)),
    JSON.parse(localStorage.getItem(key) ?? "") as UnsavedNote,
  ];
  return new Map(keys.flatMap((key) => attempt(() => [entry(key)]) ?? []));
}

/** Without a note, takes the board's note away. */
export function leaveUnsavedNote(id: number, note: UnsavedNote | undefined): void {
  const key = `${UNSAVED_PREFIX}${id}`;
  attempt(() => (note ? localStorage.setItem(key, JSON.stringify(note)) : localStorage.removeItem(key)));
}
