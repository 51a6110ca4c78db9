// Keeps a guess for each object on the page, working in the background.
import { ChalkworkError, type Classification, type Point } from "chalkwork";

import type { App } from "../app";
import { type Box, boxAround } from "../page/box";
import type { Picture } from "../page/picture";
import { latest } from "../ui/latest";
import { Signal } from "../ui/signal";
import type { LibraryStore } from "./store";

/** A stroke of the pen, or one traced from the picture. It keeps its identity for as long as it is on the page. */
export type Line = readonly Point[];

export interface PageObject {
  /** The same for the same lines. */
  readonly key: string;
  readonly strokes: Line[];
  readonly box: Box;
  /** Undefined until it is guessed, and a sentence if it cannot be. */
  guess?: Classification | string;
  /** Whether the library has changed since it was guessed. */
  stale: boolean;
}

/** Past this, the oldest objects get no guess: their tags would bury the page. */
const MAX_OBJECTS = 60;

export class Guesser {
  readonly changed = new Signal();
  objects: PageObject[] = [];
  selected: PageObject | undefined;
  /** Guesses again for whatever has changed. */
  readonly update = latest(() => this.#update().catch((error: unknown) => this.app.report(error)));
  #active = false;
  #guessedStrokes: unknown;
  #lassos: Set<Line>[] = [];
  #nextNumber = 0;
  readonly #numbers = new WeakMap<Line, number>();
  readonly #traced = new WeakMap<Picture, Line[]>();

  constructor(
    private readonly app: App,
    private readonly store: LibraryStore,
  ) {
    app.page.changed.on(this.update);
    store.changed.on(() => {
      for (const object of this.objects) object.stale = true;
      this.update();
    });
  }

  set active(active: boolean) {
    this.#active = active;
    this.update();
  }

  get lines(): Line[] {
    const { strokes, picture } = this.app.page.content;
    return [...((picture && this.#traced.get(picture)) ?? []), ...strokes.map(({ points }) => points)];
  }

  /** Whether strokes have come or gone since the objects were guessed. */
  get isBehind(): boolean {
    return this.#guessedStrokes !== this.app.page.content.strokes;
  }

  get isLassoed(): boolean {
    return this.objects.some(({ strokes }) => strokes.some((line) => this.#inLasso(line)));
  }

  select(object: PageObject): void {
    this.selected = object;
    this.changed.emit();
  }

  /** Makes these lines one object, whatever the grouping says. */
  lasso(lines: Line[]): void {
    for (const earlier of this.#lassos) lines.forEach((line) => earlier.delete(line));
    this.#lassos.push(new Set(lines));
    this.update();
  }

  forgetLassos(): void {
    this.#lassos = [];
    this.update();
  }

  teach(label: string, { strokes }: PageObject): void {
    void this.store.edit((library) => library.teach(label, { strokes }));
  }

  async #update(): Promise<void> {
    if (!this.#active) return;
    const drawn = this.app.page.content.strokes;
    const known = new Map(this.objects.map((object) => [object.key, object]));
    this.objects = (await this.#group()).slice(-MAX_OBJECTS).map((strokes) => {
      const key = strokes.map((line) => this.#numberOf(line)).join();
      return known.get(key) ?? { key, strokes, box: boxAround(strokes.flat()), stale: true };
    });
    const fresh = this.objects.filter(({ key }) => !known.has(key));
    this.selected = fresh.at(-1) ?? this.objects.find((object) => object === this.selected) ?? this.objects.at(-1);
    for (const object of new Set([this.selected, ...this.objects])) {
      if (!object?.stale) continue;
      await this.#guess(object);
      this.changed.emit();
    }
    this.#guessedStrokes = drawn;
    this.changed.emit();
  }

  /** The lines of each object, with the lassoed ones last. */
  async #group(): Promise<Line[][]> {
    const chalk = await this.app.chalk;
    const { picture } = this.app.page.content;
    if (picture && !this.#traced.has(picture)) {
      // A picture that cannot be traced is reported once, and not at every stroke.
      this.#traced.set(picture, []);
      const objects = await chalk.findObjects(picture.pixels);
      this.#traced.set(
        picture,
        objects.flatMap(({ strokes }) => strokes),
      );
    }
    const { lines } = this;
    const lassoed = this.#lassos.map((lasso) => lines.filter((line) => lasso.has(line)));
    const free = lines.filter((line) => !this.#inLasso(line));
    const found = await chalk.findObjects({ strokes: free });
    const grouped = found.map(({ members }) => members.map((member) => free[member] ?? []));
    return [...grouped, ...lassoed].filter((strokes) => strokes.length > 0);
  }

  async #guess(object: PageObject): Promise<void> {
    try {
      object.guess = await this.store.use((library) => {
        object.stale = false;
        return library.classify({ strokes: object.strokes });
      });
    } catch (error) {
      if (!(error instanceof ChalkworkError && error.code === "too-large")) throw error;
      object.guess = `This is too much for one shape, so lasso a part of it: ${error.message}.`;
    }
  }

  #inLasso(line: Line): boolean {
    return this.#lassos.some((lasso) => lasso.has(line));
  }

  #numberOf(line: Line): number {
    const number = this.#numbers.get(line) ?? this.#nextNumber++;
    this.#numbers.set(line, number);
    return number;
  }
}
