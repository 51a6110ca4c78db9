import type * as wasm from "../wasm/chalkwork.js";
import { checkOptions, json, text } from "./arguments.js";
import type { Call, Engine, Remote } from "./engine.js";
import { ChalkworkError } from "./error.js";

export type { AnyWay, GraphFormat, LessonSketch, LessonSymbol, Link, LinkKind } from "../wasm/chalkwork.js";
export type { TaughtNetwork, TaughtNode, TaughtSymbol } from "../wasm/chalkwork.js";

export type TaughtDiagram = Required<wasm.TaughtDiagram>;

/** A way to follow teaching, and to stop it. */
export interface Watching {
  /** Told the share that is done, from 0 to 1. */
  onProgress?: (done: number) => void;
  /** Once it is aborted, the call fails with the code `cancelled`. */
  signal?: AbortSignal;
}

export type TeachOptions = wasm.LessonOptions & Watching;

export interface TaughtOptions extends Pick<wasm.Options, "region"> {
  domain: TaughtDomain;
}

/** A kind of diagram that was taught. Pass it to `recognize` as the `domain`. */
export class TaughtDomain {
  readonly name: string;
  /** The names of its symbols, sorted. */
  readonly kinds: readonly string[];
  readonly anyWay: wasm.AnyWay;
  /** What would make its lesson better. The `parts` of each are kinds. */
  readonly problems: readonly wasm.Problem[];
  readonly #remote: Remote<wasm.Teaching>;
  readonly #file: string;

  constructor(remote: Remote<wasm.Teaching>, { options, kinds, problems }: wasm.DomainSummary, file: string) {
    const { name, anyWay } = options as Required<wasm.LessonOptions>;
    [this.name, this.kinds, this.anyWay, this.problems] = [name, kinds, anyWay, problems];
    [this.#remote, this.#file] = [remote, file];
  }

  async recognize(sketch: wasm.Sketch, options: Pick<wasm.Options, "region"> = {}): Promise<TaughtDiagram> {
    checkOptions(options, ["domain", "region"]);
    return this.#remote.call("recognize", sketch, { region: options.region }) as Promise<TaughtDiagram>;
  }

  /** What it was taught from. Of a picture, only the ink is kept. */
  lesson(): Promise<wasm.LessonSketch[]> {
    return this.#remote.call("lesson");
  }

  /** The text of its file, which holds the lesson too. */
  save(): string {
    return this.#file;
  }

  /** Releases its memory. */
  dispose(): Promise<void> {
    return this.#remote.free();
  }
}

/** Where there is no worker, teaching lets timers and messages through this often, in milliseconds. */
const BREATH = 50;

const utf8 = (text: string) => new TextEncoder().encode(text);

async function learn(
  engine: Engine,
  prepare: (call: Call<wasm.Teaching>) => Promise<unknown>,
  { onProgress, signal }: Watching,
): Promise<TaughtDomain> {
  let file = "";
  const remote = await engine.create("Teaching", [], (call) => call("open", utf8(file), undefined));
  try {
    await prepare(remote.call);
    for (let [done, breathed] = [0, performance.now()]; done < 1;) {
      if (performance.now() - breathed > BREATH) {
        // Timers crawl in a hidden tab, and a page's worker gives it pauses enough.
        if (typeof document === "undefined") await new Promise((resolve) => setTimeout(resolve));
        breathed = performance.now();
      }
      if (signal?.aborted) throw new ChalkworkError("cancelled", "teaching was cancelled", { cause: signal.reason });
      done = await remote.call("step");
      onProgress?.(done);
    }
    file = await remote.call("save");
    return new TaughtDomain(remote, await remote.call("summary"), file);
  } catch (error) {
    await remote.free();
    throw error;
  }
}

function checkedLesson(lesson: unknown): wasm.LessonSketch[] {
  if (Array.isArray(lesson) && lesson.every((each) => typeof each === "object" && each !== null)) {
    return lesson as wasm.LessonSketch[];
  }
  throw new ChalkworkError("invalid-argument", "a lesson is a list of { sketch, symbols }");
}

function checkedFile(file: unknown): Uint8Array {
  if (typeof file === "string") return utf8(file);
  if (file instanceof Uint8Array) return file;
  throw new ChalkworkError("invalid-argument", "a domain's file must be a string or a Uint8Array");
}

function gather(lesson: readonly wasm.LessonSketch[], options: wasm.LessonOptions) {
  return async (call: Call<wasm.Teaching>) => {
    checkOptions(options, ["name", "anyWay", "draft"]);
    for (const { sketch, symbols } of checkedLesson(lesson)) await call("add", sketch, json(symbols));
    await call("start", json(options));
  };
}

export function teaching(engine: Engine) {
  return {
    /** Learns a kind of diagram from a few sketches in which every symbol is boxed and named. */
    teachDomain: (lesson: readonly wasm.LessonSketch[], { onProgress, signal, ...options }: TeachOptions = {}) =>
      learn(engine, gather(lesson, options), { onProgress, signal }),
    /** Fails as `teachDomain` would for a lesson that cannot be taught, and otherwise does nothing. */
    async checkLesson(lesson: readonly wasm.LessonSketch[], options: wasm.LessonOptions = {}): Promise<void> {
      const remote = await engine.create("Teaching", []);
      await gather(lesson, options)(remote.call).finally(() => remote.free());
    },
    /** Opens a saved domain, under a new `name` if one is given. One from a release with other features is taught again. */
    async loadDomain(file: string | Uint8Array, options: Pick<TeachOptions, "name"> & Watching = {}) {
      checkOptions(options, ["name", "onProgress", "signal"]);
      const { name, ...watching } = options;
      const open = (call: Call<wasm.Teaching>) =>
        call("open", checkedFile(file), name === undefined ? name : text(name, "name"));
      return learn(engine, open, watching);
    },
    /** A box around everything that looks like a symbol of any kind, to start a lesson from. */
    proposeBoxes: (sketch: wasm.Sketch): Promise<wasm.Boxes> => engine.call("proposeBoxes", sketch),
    /** The lines and arrows between symbols that are given, as when the user has corrected those that were found. */
    connectSymbols: async (sketch: wasm.Sketch, symbols: readonly wasm.LessonSymbol[]) =>
      engine.call("connectSymbols", sketch, json(symbols)) as Promise<TaughtDiagram>,
    /** A taught diagram's network as Graphviz or Mermaid. */
    exportGraph: async (diagram: wasm.TaughtDiagram, format: wasm.GraphFormat) =>
      engine.call("exportGraph", json(diagram), format),
  };
}
