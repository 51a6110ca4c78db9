// The wasm's classes have `Symbol.dispose`, whatever a user's own `lib` is.
/// <reference lib="esnext.disposable" preserve="true" />
import { analogy } from "./analogy.js";
import { circuit } from "./circuit.js";
import { comparison } from "./comparison.js";
import { boards } from "./board.js";
import { edit } from "./edit.js";
import { Engine } from "./engine.js";
import { withCodes } from "./error.js";
import { exporting } from "./export.js";
import { labels } from "./labels.js";
import { linkage } from "./linkage.js";
import { motion } from "./motion.js";
import { photo } from "./photo.js";
import { recognition } from "./recognition.js";
import { shapes } from "./shapes.js";
import { simulation } from "./simulation.js";
import { teaching } from "./teach.js";
import { storedValues } from "./values.js";

export { ChalkworkError, type ErrorCode } from "./error.js";
export type { Domain, Element, Kind, Network, Node, Problem, Symbol, Wire } from "../wasm/chalkwork.js";
export type { Pixels, Point, Sketch } from "../wasm/chalkwork.js";

export type * from "./analogy.js";
export type * from "./circuit.js";
export type * from "./comparison.js";
export type * from "./board.js";
export type * from "./export.js";
export type * from "./labels.js";
export type * from "./edit.js";
export type * from "./linkage.js";
export type * from "./motion.js";
export type * from "./photo.js";
export type * from "./recognition.js";
export type * from "./shapes.js";
export type * from "./simulation.js";
export type * from "./teach.js";
export type * from "./values.js";

/** Loads Chalkwork in a page, a worker or Node. */
export async function createChalkwork() {
  const engine = await Engine.start();
  return withCodes({
    ...recognition(engine),
    ...labels(),
    ...edit(),
    ...simulation(),
    ...linkage(),
    ...circuit(engine),
    ...motion(),
    ...photo(engine),
    ...shapes(engine),
    ...teaching(engine),
    ...analogy(engine),
    ...comparison(engine),
    ...boards(engine),
    ...storedValues(),
    ...exporting(engine),
    /** Stops the worker. Calls that are waiting, and later ones, fail with the code `closed`. */
    close: () => engine.close(),
  });
}

export type Chalkwork = Awaited<ReturnType<typeof createChalkwork>>;
