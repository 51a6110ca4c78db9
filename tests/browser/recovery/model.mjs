// What must be recoverable after a sequence of actions. A state is `{ strokes, picture, stiffness }`.
import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";

const BLANK = { strokes: [], picture: null, stiffness: null };
/** Undo keeps the steps of this many pictures. */
const MAX_CROP_COUNT = 3;

const isBlank = ({ strokes, picture }) => strokes.length === 0 && picture === null;
const hasDiagram = ({ strokes, picture }) => picture !== null || strokes.includes("40,20");

export class Model {
  /** `{ id, title, state, past, future }` by id. */
  #boards = new Map();
  #deletedBoards = new Map();
  /** Pages that were cleared and not brought back. */
  #clearedStates = new Set();
  /** Every picture that was opened or taken. */
  #pictures = new Set();
  #open;

  constructor(actual) {
    this.#addBoard(actual);
  }

  /** The arguments that `action` can take now: board ids, or else `[id]`. Empty if it does not apply. */
  getArguments(action, id) {
    const { state, past, future } = this.#open;
    const listedIds = [...this.#boards.values()].filter((board) => !isBlank(board.state)).map((board) => board.id);
    if (action === "delete") return listedIds;
    if (action === "openBoard") return listedIds.filter((boardId) => boardId !== this.#open.id);
    if (action === "restore") return [...this.#deletedBoards.keys()];
    const applies = {
      type: hasDiagram(state),
      clear: !isBlank(state),
      crop: state.picture !== null && new Set(past.map(({ picture }) => picture)).size < MAX_CROP_COUNT,
      undo: past.length > 0 || id % 4 === 0,
      redo: future.length > 0 || id % 4 === 0,
    };
    return (applies[action] ?? true) ? [id] : [];
  }

  /** Applies an action, and throws unless `actual`, the board that the app then shows, is the expected one. */
  apply(action, argument, actual) {
    const { state } = this.#open;
    switch (action) {
      case "draw":
        this.#edit({ ...state, strokes: [...state.strokes, `${20 + argument},275`] });
        break;
      case "type":
        this.#edit({ ...state, stiffness: argument });
        break;
      case "crop":
        this.#edit({ ...state, picture: argument });
        break;
      case "clear":
        this.#edit(BLANK);
        break;
      case "undo":
        this.#step(this.#open.past, this.#open.future);
        break;
      case "redo":
        this.#step(this.#open.future, this.#open.past);
        break;
      case "rename":
        this.#open.title = `Board ${argument}`;
        break;
      case "snapshot":
      case "openPicture":
        assert.equal(actual.state.picture, argument);
        this.#pictures.add(argument);
        this.#replace(actual);
        break;
      case "openFile":
      case "openExample":
        assert.ok(hasDiagram(actual.state));
        this.#replace(actual);
        break;
      case "openBoard":
        this.#switchTo(this.#boards.get(argument));
        break;
      case "delete":
        this.#deletedBoards.set(argument, this.#boards.get(argument));
        this.#boards.delete(argument);
        if (argument === this.#open.id) this.#addBoard({ id: actual.id, title: null, state: BLANK });
        break;
      case "restore":
        this.#boards.set(argument, this.#deletedBoards.get(argument));
        this.#deletedBoards.delete(argument);
        break;
      case "reload":
        for (const board of [...this.#boards.values(), ...this.#deletedBoards.values()]) {
          Object.assign(board, { past: [], future: [] });
        }
        break;
    }
    if (["clear", "redo"].includes(action) && !isBlank(state) && isBlank(this.#open.state))
      this.#clearedStates.add(state);
    this.#clearedStates.delete(this.#open.state);
    const { id, title, state: expectedState } = this.#open;
    assert.deepEqual(actual, { id, title, state: expectedState });
  }

  /** Throws unless Boards, which lists `saved` and `deleted`, has everything. */
  audit({ saved, deleted }) {
    const assertListed = (list, { id, title, state }) =>
      assert.deepEqual(
        list.find((board) => board.id === id),
        { id, title, state },
      );
    for (const board of this.#boards.values()) if (!isBlank(board.state) || board.title) assertListed(saved, board);
    for (const board of this.#deletedBoards.values()) assertListed(deleted, board);
    const states = [...saved, ...deleted].map(({ state }) => state);
    for (const state of this.#clearedStates) {
      assert.ok(
        states.some((other) => isDeepStrictEqual(other, state)),
        `cleared page ${JSON.stringify(state)} is lost`,
      );
    }
    for (const id of this.#pictures) {
      assert.ok(
        states.some(({ picture }) => picture === id),
        `picture ${id} is lost`,
      );
    }
  }

  #edit(state) {
    this.#open.past.push(this.#open.state);
    Object.assign(this.#open, { state, future: [] });
  }

  #step(from, to) {
    if (from.length === 0) return;
    to.push(this.#open.state);
    this.#open.state = from.pop();
  }

  /** Something new may use the open board only if that is blank. */
  #replace(actual) {
    if (actual.id !== this.#open.id) return this.#addBoard(actual);
    assert.ok(isBlank(this.#open.state), "the page was replaced, and is on no board");
    this.#edit(actual.state);
  }

  #addBoard(actual) {
    this.#boards.set(actual.id, { ...actual, past: [], future: [] });
    this.#switchTo(this.#boards.get(actual.id));
  }

  /** The board that is left keeps its undo steps, except those on other pictures, which `audit` finds in the trash. */
  #switchTo(board) {
    const previous = this.#open;
    const isKept = ({ picture }) => picture === null || picture === previous.state.picture;
    if (previous)
      Object.assign(previous, { past: previous.past.filter(isKept), future: previous.future.filter(isKept) });
    this.#open = board;
  }
}
