// A teacher's own classics, kept in the browser in the same form as their file.
import type { Classic } from "chalkwork";

const KEY = "chalkwork.classics";
const FORMAT = "chalkwork-classics";
const VERSION = 1;
/** In characters: some thousands of classics, and well within what a browser stores. */
export const MAX_LENGTH = 1_000_000;

export function fileOf(classics: readonly Classic[]): string {
  return JSON.stringify({ format: FORMAT, version: VERSION, classics });
}

/** Checks the envelope only. `identify` checks the networks. */
export function classicsIn(text: string): Classic[] {
  let file: { format?: unknown; version?: unknown; classics?: unknown } | null;
  try {
    file = JSON.parse(text) as typeof file;
  } catch (error) {
    if (text.includes(FORMAT))
      throw new Error(`These classics are damaged (${(error as Error).message}).`, { cause: error });
    file = null;
  }
  if (file?.format !== FORMAT || !Array.isArray(file.classics)) throw new Error("This is not a file of classics.");
  if (file.version !== VERSION) throw new Error("These classics are from a newer Chalkwork.");
  return file.classics as Classic[];
}

/** Read afresh each time, since another tab may have added some. */
export function ownClassics(): Classic[] {
  const text = localStorage.getItem(KEY);
  return text === null ? [] : classicsIn(text);
}

/** Throws if the browser will not store them. */
export function keepClassics(classics: readonly Classic[]): void {
  const text = fileOf([...new Map(classics.map((classic) => [JSON.stringify(classic), classic])).values()]);
  if (text.length > MAX_LENGTH) throw new Error("There is no room for more classics.");
  localStorage.setItem(KEY, text);
}
