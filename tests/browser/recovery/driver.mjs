// The app's own page, boards and session, with each user action as a function of `window.driver`.
import "../../../www/src/styles/theme.css";
import "../../../www/src/styles/layout.css";

import { createChalkwork } from "chalkwork";

import { App } from "../../../www/src/app.ts";
import { Store } from "../../../www/src/boards/store.ts";
import { Trash } from "../../../www/src/boards/trash.ts";
import { mountDiagram } from "../../../www/src/diagram/mode.ts";
import { createPicture } from "../../../www/src/page/picture.ts";
import { moved, OSCILLATOR, rasterize } from "../../drawings.mjs";

const DRAWING = moved(OSCILLATOR, -160, -180);
/** A picture's width is this plus its id. */
const BASE_WIDTH = 450;
const HEIGHT = 280;

const app = new App(document.querySelector("div"), createChalkwork());
const { session } = mountDiagram(app);
const { boards, page, pictures } = app;

/** Each puts back a loss of an earlier release, to prove that the model detects it. */
const FAULTS = {
  "a typed value amends the last undo step"() {
    const edit = page.edit.bind(page);
    page.edit = (content, undoGroup) => (undoGroup ? page.amend(content) : edit(content));
  },
  "a snapshot replaces the page"() {
    const openNew = boards.openNew.bind(boards);
    boards.openNew = async (work, options) => (work.snapshot ? page.edit(work.content) : openNew(work, options));
  },
  "deleted work is not kept"() {
    Trash.prototype.add = () => undefined;
  },
};
FAULTS[new URLSearchParams(location.search).get("fault")]?.();

/** What the model compares. A stroke is identified by its first point. */
function describeContent({ strokes, picture, values }) {
  return {
    strokes: strokes.map(({ points: [{ x, y }] }) => `${x},${y}`),
    picture: picture ? picture.pixels.width - BASE_WIDTH : null,
    stiffness: values.findLast(({ kind }) => kind === "spring")?.value ?? null,
  };
}

function createPixels(id, height = HEIGHT) {
  const { data, width } = rasterize(DRAWING, BASE_WIDTH + id, height);
  return new ImageData(data, width);
}

const createStrokes = () => DRAWING.map((points) => ({ points, color: "plain", width: 3 }));

function waitUntilRead() {
  return new Promise((resolve) => {
    const stop = session.changed.on(() => check());
    const check = () => session.status === "ready" && resolve(stop());
    check();
  });
}

const ACTIONS = {
  draw: (id) => app.toolbar.pen.begin({ x: 20 + id, y: 275 }).end(),
  async type(id) {
    await waitUntilRead();
    session.set("k1", { value: id });
  },
  undo: () => page.undo(),
  redo: () => page.redo(),
  clear: () => document.querySelector("[aria-label='Clear the page']").click(),
  crop: async (id) => page.edit({ ...page.content, picture: await createPicture(createPixels(id, HEIGHT - 1)) }),
  snapshot: (id) => pictures.showSnapshot(createPixels(id)),
  async openPicture(id) {
    const context = new OffscreenCanvas(BASE_WIDTH + id, HEIGHT).getContext("2d");
    context.putImageData(createPixels(id), 0, 0);
    await pictures.open(new File([await context.canvas.convertToBlob()], `${id}.png`));
  },
  openFile(id) {
    const text = JSON.stringify({ format: "chalkwork-board", version: 2, strokes: createStrokes() });
    return pictures.open(new File([text], `${id}.chalk`));
  },
  openExample: () => app.replacePage({ strokes: createStrokes(), values: [] }),
  rename: (id) => boards.rename(`Board ${id}`),
  openBoard: (boardId) => boards.open(boardId),
  delete: (boardId) => boards.delete(boardId),
  restore: (boardId) => boards.restore(boardId),
};

async function describeAll(listed, load) {
  const describe = async ({ id, title = null }) => {
    // A board that only an unsaved note holds is read when it is opened.
    const note = JSON.parse(localStorage.getItem(`chalkwork.unsaved.2.${id}`));
    const content = (await load(id))?.content;
    return { id, title, state: describeContent(id !== boards.id && note ? { ...content, ...note.ink } : content) };
  };
  return Promise.all(listed.map(describe));
}

window.driver = {
  /** Performs `action`, if any, and describes the open board. */
  async perform(action, argument) {
    await boards.resumed;
    await ACTIONS[action]?.(argument);
    return { id: boards.id, title: boards.title ?? null, state: describeContent(page.content) };
  },
  /** Whether closing the window would ask first. */
  warnsOnUnload: () => !dispatchEvent(new Event("beforeunload", { cancelable: true })),
  /** Everything that Boards offers. Call it after a reload, so that the trash has nothing in memory. */
  async listRecoverable() {
    const trash = new Store("chalkwork-deleted");
    return {
      saved: await describeAll(await boards.list(), (id) => boards.read(id)),
      deleted: await describeAll(await boards.listDeleted(), async (id) => (await trash.load(id)).work),
    };
  },
};
