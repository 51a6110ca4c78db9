// The user's taught domains, kept in IndexedDB. A lesson is saved at each change, whether or not it can be taught yet.
import type { LessonSketch } from "chalkwork";
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

import { WindowChannel } from "../ui/window-channel";

export interface SavedSketch extends LessonSketch {
  id: string;
}

export interface SavedDomain {
  id: string;
  name: string;
  /** The kinds that may face any way. */
  anyWay: string[];
  sketches: SavedSketch[];
  /** New at each change that needs teaching. */
  revision: string;
  /** The file of the last teaching, and the revision that it was taught from. */
  taught?: { file: string; revision: string };
}

interface Schema extends DBSchema {
  domains: { key: string; value: SavedDomain; indexes: { name: string } };
}

const DATABASE_NAME = "chalkwork-domains";

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export function newDomain(): SavedDomain {
  return { id: newId(), name: "My diagrams", anyWay: [], sketches: [], revision: newId() };
}

export class DomainStore {
  readonly #channel = new WindowChannel(DATABASE_NAME);
  /** Another window has changed, added or removed a domain. */
  readonly changedElsewhere = this.#channel.received;
  #opening: Promise<IDBPDatabase<Schema>> | undefined;

  get #database(): Promise<IDBPDatabase<Schema>> {
    return (this.#opening ??= openDB<Schema>(DATABASE_NAME, 1, {
      upgrade: (created) => void created.createObjectStore("domains", { keyPath: "id" }).createIndex("name", "name"),
    }));
  }

  /** In the order of their names. Their lessons are not read. */
  async list(): Promise<{ id: string; name: string }[]> {
    const listed = [];
    const index = (await this.#database).transaction("domains").store.index("name");
    for (let cursor = await index.openKeyCursor(); cursor; cursor = await cursor.continue()) {
      listed.push({ id: cursor.primaryKey, name: cursor.key });
    }
    return listed;
  }

  async get(id: string): Promise<SavedDomain | undefined> {
    return (await this.#database).get("domains", id);
  }

  /** Changes a domain as any window last saved it, so that two windows never lose each other's sketches. */
  async update(known: SavedDomain, change: (domain: SavedDomain) => SavedDomain): Promise<SavedDomain> {
    const { store, done } = (await this.#database).transaction("domains", "readwrite");
    const changed = change((await store.get(known.id)) ?? known);
    await Promise.all([store.put(changed), done]);
    this.#channel.notifyOthers();
    return changed;
  }

  /** Returns the domain as it was last saved, if it was. */
  async remove(id: string): Promise<SavedDomain | undefined> {
    const { store, done } = (await this.#database).transaction("domains", "readwrite");
    const [removed] = await Promise.all([store.get(id), store.delete(id), done]);
    this.#channel.notifyOthers();
    return removed;
  }
}
