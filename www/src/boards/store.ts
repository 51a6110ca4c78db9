// Boards in IndexedDB. docs/formats.md describes what is stored.
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB, type StoreNames } from "idb";

import type { Content } from "../page/page";
import type { Picture } from "../page/picture";
import { isCompressed, packPicture, type StoredPicture, unpackPicture } from "./compression";
import { pack, type StoredStroke, unpack } from "./packing";
import { previewOf } from "./preview";
import { getPrompt, type SnapshotInfo, type Work } from "./work";

const DATABASE_VERSION = 2;
/** A page's record has the lowest version that can hold it, so that an open window of the last release reads it. */
const RECORD_VERSIONS = { plain: 3, compressedPicture: 4 };

/** Everything in a content that is plain JSON. */
export type Ink = Omit<Content, "picture">;

/** What the list of boards needs, so that it loads no ink. */
export interface Summary {
  /** As the user typed it. */
  title?: string;
  /** A worksheet's task. */
  prompt?: string;
  /** In milliseconds since 1970. It rises with every save, so it also tells whether another window has saved. */
  modified: number;
  preview?: ImageData;
  snapshot?: SnapshotInfo;
}

/** What this window knows to be stored under an id. */
export interface Stored {
  modified: number;
  picture?: Picture;
}

interface Schema extends DBSchema {
  pages: { key: number; value: Omit<Ink, "strokes"> & { version: number; strokes: StoredStroke[] } };
  pictures: { key: number; value: StoredPicture };
  summaries: { key: number; value: Summary };
}

const STORES = ["pages", "pictures", "summaries"] as const;

export function inkOf(content: Content): Ink {
  const ink = { ...content };
  delete ink.picture;
  return ink;
}

export function createSummary({ content, title, snapshot }: Work, modified: number): Summary {
  return { title, prompt: getPrompt(content), modified, preview: previewOf(content), snapshot };
}

/** Version 1 had a page for each window. They stay as they are, and each that is not blank becomes a board. */
async function listVersion1(upgrade: IDBPTransaction<Schema, StoreNames<Schema>[], "versionchange">): Promise<void> {
  const now = Date.now();
  const withPictures = await upgrade.objectStore("pictures").getAllKeys();
  for await (const { key, value } of upgrade.objectStore("pages")) {
    const isBlank = value.version === 1 && value.strokes.length === 0 && !withPictures.includes(key);
    if (!isBlank) await upgrade.objectStore("summaries").put({ modified: now - key }, key);
  }
}

export class Store {
  #opening: Promise<IDBPDatabase<Schema>> | undefined;

  /** `onBlocked` is told when a window of an earlier release holds up the migration. */
  constructor(
    readonly databaseName: string,
    readonly onBlocked?: () => void,
  ) {}

  async list(): Promise<Map<number, Summary>> {
    const { store } = (await this.#database()).transaction("summaries");
    const [ids, summaries] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return new Map(summaries.map((summary, i) => [ids[i] ?? 0, summary]));
  }

  async load(id: number): Promise<{ work: Work; modified: number } | undefined> {
    const transaction = (await this.#database()).transaction(STORES);
    const [page, storedPicture, summary] = await Promise.all([
      transaction.objectStore("pages").get(id),
      transaction.objectStore("pictures").get(id),
      transaction.objectStore("summaries").get(id),
    ]);
    if (!page || !summary) return undefined;
    const { version, ...ink } = page;
    if (version > RECORD_VERSIONS.compressedPicture) {
      throw new Error("A saved board comes from a newer Chalkwork, and is left as it is.");
    }
    const picture = storedPicture && (await unpackPicture(storedPicture));
    const content = { ...ink, strokes: ink.strokes.map(unpack), picture };
    return { work: { content, title: summary.title, snapshot: summary.snapshot }, modified: summary.modified };
  }

  /** Writes a board, or deletes it if `board` is undefined. Returns false, and does neither, if `known` is stale. */
  async save(id: number, known: Stored | undefined, board?: { content: Content; summary: Summary }): Promise<boolean> {
    const transaction = (await this.#database()).transaction(STORES, "readwrite", { durability: "strict" });
    const [pages, pictures] = [transaction.objectStore("pages"), transaction.objectStore("pictures")];
    const summaries = transaction.objectStore("summaries");
    const write = async () => {
      if ((await summaries.get(id))?.modified !== known?.modified) return false;
      const picture = board?.content.picture;
      const version = isCompressed(picture) ? RECORD_VERSIONS.compressedPicture : RECORD_VERSIONS.plain;
      const writes: Promise<unknown>[] = board
        ? [
            pages.put({ ...inkOf(board.content), strokes: board.content.strokes.map(pack), version }, id),
            summaries.put(board.summary, id),
          ]
        : [pages.delete(id), summaries.delete(id)];
      if (!picture) {
        writes.push(pictures.delete(id));
      } else if (picture !== known?.picture) {
        writes.push(pictures.put(packPicture(picture), id));
      }
      // Without this, a transaction waits for the page's next turn, which a closing window never gives it.
      transaction.commit();
      // A write that fails says only that it was aborted. The transaction says why.
      await Promise.allSettled(writes);
      return true;
    };
    return (await Promise.all([write(), transaction.done]))[0];
  }

  /** Deletes a board whatever its state. */
  async delete(id: number): Promise<void> {
    const transaction = (await this.#database()).transaction(STORES, "readwrite");
    await Promise.all([...STORES.map((name) => transaction.objectStore(name).delete(id)), transaction.done]);
  }

  #database(): Promise<IDBPDatabase<Schema>> {
    const forget = () => (this.#opening = undefined);
    return (this.#opening ??= openDB<Schema>(this.databaseName, DATABASE_VERSION, {
      upgrade(database, oldVersion, _, transaction) {
        if (oldVersion < 1) (["pages", "pictures"] as const).forEach((name) => database.createObjectStore(name));
        database.createObjectStore("summaries");
        // A failure also aborts the upgrade, which is reported.
        listVersion1(transaction).catch(() => undefined);
      },
      blocked: this.onBlocked,
      // A later release wants to migrate, or the user has cleared the site's data.
      blocking: (_old, _new, event) => {
        (event.target as IDBDatabase).close();
        forget();
      },
      terminated: forget,
    }).catch((error: unknown) => {
      forget();
      throw error;
    }));
  }
}
