import type { InkStroke, Pixels, SavedBoard, SavedModel } from "../wasm/chalkwork.js";
import { checkOptions, json, text, toPlainData } from "./arguments.js";
import type { Engine } from "./engine.js";
import { ChalkworkError } from "./error.js";
import type { Diagram } from "./recognition.js";
import { packed } from "./strokes.js";

export type { InkColor, InkStroke, SavedBoard, SavedModel } from "../wasm/chalkwork.js";

/** A board that has been read always has its list of strokes. */
export type OpenedBoard = SavedBoard & Required<Pick<SavedBoard, "strokes">>;

/** A board, or any object with those of its fields that decide its diagrams. */
export interface ReadableBoard {
  strokes?: readonly Pick<InkStroke, "points" | "width">[];
  photo?: string;
  region?: unknown;
  readAs?: unknown;
  edits?: unknown;
  worksheet?: unknown;
  values?: unknown;
  models?: readonly SavedModel[];
}

export interface BoardReadOptions {
  /** The decoded pixels of the board's photo. Required if it has one. */
  photo?: Pixels;
  /** Where to look for the first parts of a drawing in which nothing is connected yet: left, top, right, bottom. */
  visible?: readonly [number, number, number, number];
}

function packBoard(board: ReadableBoard, options: BoardReadOptions) {
  checkOptions(options, ["photo", "visible"]);
  const { strokes = [], region, readAs, edits, worksheet, values } = board;
  if (board.photo !== undefined && !options.photo) {
    throw new ChalkworkError(
      "invalid-argument",
      "the board has a photo: pass its decoded pixels as the option `photo`",
    );
  }
  const fields = toPlainData({ region, readAs, edits, worksheet, values }, "board");
  const request = { fields, widths: strokes.map(({ width }) => width), visible: options.visible };
  return [request, packed({ strokes: strokes.map(({ points }) => points) }), options.photo] as const;
}

function bytesOf(file: unknown): Uint8Array {
  if (typeof file === "string") return new TextEncoder().encode(file);
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  if (ArrayBuffer.isView(file)) return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  throw new ChalkworkError("invalid-argument", "a file must be given as text or as bytes");
}

export function boards(engine: Engine) {
  const parse = (board: string) => JSON.parse(board) as OpenedBoard;
  return {
    /** Reads a board file, InkML or a link. */
    readBoard: async (file: string | ArrayBuffer | Uint8Array) => parse(await engine.call("readBoard", bytesOf(file))),
    /** The text of a `.chalk` file. */
    writeBoard: async (board: SavedBoard) => engine.call("writeBoard", json(board)),
    /** A board's strokes as InkML. */
    writeInkml: async (board: SavedBoard) => engine.call("writeInkml", json(board)),
    /** The fragment of a link to a board that has no photo, without the `#`. */
    boardToLink: async (board: SavedBoard) => engine.call("boardToLink", json(board)),
    /** Reads a whole link, or only its fragment. */
    boardFromLink: async (link: string) => parse(await engine.call("boardFromLink", text(link, "link"))),
    /** The diagrams in a board's ink as the app reads them, by its region, corrections, named domains and worksheet. */
    findBoardDiagrams: async (board: ReadableBoard, options: BoardReadOptions = {}) =>
      engine.call("findBoardDiagrams", ...packBoard(board, options)) as Promise<Diagram[]>,
    /** A board's saved models, or else each diagram in its ink with the settings that its `values` stand for. */
    findBoardModels: async (board: ReadableBoard, options: BoardReadOptions = {}): Promise<SavedModel[]> =>
      board.models?.length ? [...board.models] : engine.call("findBoardModels", ...packBoard(board, options)),
  };
}
