import type * as wasm from "../wasm/chalkwork.js";
import { json, text, wholeNumber } from "./arguments.js";
import type { Call, Engine } from "./engine.js";

export type { CategoryView, ExampleView, GeneralizationView, LikelyEdge } from "../wasm/chalkwork.js";
export type { Classification, DrawnEdge, Explanation, Missing, Ranked } from "../wasm/chalkwork.js";
export type { DrawnObject, LibraryOptions, Method } from "../wasm/chalkwork.js";

/** Named shapes, each learned from examples. A call that is refused changes nothing. */
export interface Library {
  /** Adds an example. Teaching the same strokes again corrects their label. */
  teach(label: string, sketch: wasm.Sketch): Promise<wasm.ExampleView>;
  /** Guesses what a drawing of one object is. */
  classify(sketch: wasm.Sketch): Promise<wasm.Classification>;
  /** Compares a drawing with any one category. */
  explain(label: string, sketch: wasm.Sketch): Promise<wasm.Explanation>;
  /** In the order that they were first taught. */
  labels(): Promise<string[]>;
  category(label: string): Promise<wasm.CategoryView>;
  /** If another category has the new name already, the two become one. */
  rename(label: string, newLabel: string): Promise<void>;
  remove(label: string): Promise<void>;
  removeExample(id: number): Promise<void>;
  /** Takes back the last change. False if there is none. */
  undo(): Promise<boolean>;
  /** The text of a library file. */
  export(): Promise<string>;
  /** Adds the examples of a library file that are new, and returns their number. An error calls the file `name`. */
  import(contents: string, name?: string): Promise<number>;
  /** Releases its memory. */
  dispose(): Promise<void>;
}

type Change<T> = (call: Call<wasm.ShapeLibrary>) => Promise<T>;

async function createLibrary(engine: Engine, options: wasm.LibraryOptions): Promise<Library> {
  // Replayed if the worker has to be started again.
  const journal: Change<unknown>[] = [];
  const remote = await engine.create("ShapeLibrary", [json(options)], async (call) => {
    for (const change of journal) await change(call);
  });
  const apply = async <T>(change: Change<T>) => {
    const result = await change(remote.call);
    journal.push(change);
    return result;
  };
  return {
    async teach(label, sketch) {
      const example = await remote.call("teach", text(label, "label"), sketch);
      // The journal keeps its own strokes, and no pixels.
      const strokes = JSON.stringify(example.strokes);
      journal.push((call) => call("teach", label, { strokes: JSON.parse(strokes) as wasm.Point[][] }));
      return example;
    },
    classify: (sketch) => remote.call("classify", sketch),
    explain: async (label, sketch) => remote.call("explain", text(label, "label"), sketch),
    labels: () => remote.call("labels"),
    category: async (label) => remote.call("category", text(label, "label")),
    rename: (label, newLabel) => apply((call) => call("rename", text(label, "label"), text(newLabel, "new label"))),
    remove: (label) => apply((call) => call("remove", text(label, "label"))),
    removeExample: (id) => apply((call) => call("removeExample", wholeNumber(id, "id"))),
    undo: () => apply((call) => call("undo")),
    export: () => remote.call("exportFile"),
    import: (contents, name = "the file") =>
      apply((call) => call("importFile", text(contents, "file's contents"), text(name, "file's name"))),
    dispose: () => remote.free(),
  };
}

export function shapes(engine: Engine) {
  return {
    /** An empty library of shapes. */
    createLibrary: (options: wasm.LibraryOptions = {}) => createLibrary(engine, options),
    /** Splits a page into its separate objects. A picture's ink is traced into strokes first. */
    findObjects: (sketch: wasm.Sketch): Promise<wasm.DrawnObject[]> => engine.call("findObjects", sketch),
  };
}
