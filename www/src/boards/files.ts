// Boards on their way to and from files and links. The formats themselves are in Rust.
import { type SavedBoard, ChalkworkError, type OpenedBoard, type SavedModel } from "chalkwork";

import type { App } from "../app";
import { decodePicture, readAsDataUrl } from "../page/decode";
import { BLANK, type Content } from "../page/page";
import { canvasOf, createPicture, type Picture } from "../page/picture";
import { download } from "../ui/dom";
import { inkOf } from "./store";
import { getPrompt, type Work } from "./work";

/** The package's limit, checked here before a file is read into memory. In bytes. */
const MAX_FILE_SIZE = 200_000_000;
/** How much of a file is looked at to tell what it is, in bytes. */
const SNIFFED = 4096;
const MAX_NAME_LENGTH = 60;

/** A name that every file system takes. */
export function fileName(title: string | undefined, extension: string): string {
  const words = title?.match(/[\p{L}\p{M}\p{N}_-]+/gu) ?? ["Board"];
  return `${Array.from(words.join(" ")).slice(0, MAX_NAME_LENGTH).join("").trim()}.${extension}`;
}

async function dataUrlOf({ pixels }: Picture): Promise<string> {
  const context = canvasOf(pixels.width, pixels.height);
  context.putImageData(pixels, 0, 0);
  return readAsDataUrl(await context.canvas.convertToBlob({ type: "image/png" }));
}

function boardOf({ content, title }: Work): SavedBoard {
  return { ...inkOf(content), strokes: [...content.strokes], title };
}

/** `fetch` would do this, but a course page's content security policy may forbid it to connect to `data:`. */
function decodeDataUrl(url: string): Uint8Array<ArrayBuffer> {
  const binary = atob(url.slice(url.indexOf(",") + 1));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

async function contentOf({ photo, ...fields }: OpenedBoard): Promise<Content> {
  delete fields.title;
  delete fields.models;
  const pixels = photo && (await decodePicture(new File([decodeDataUrl(photo)], "the board's photo")));
  return { ...BLANK, ...fields, picture: pixels ? await createPicture(pixels) : undefined };
}

export async function downloadBoard(app: App, work: Work, models: SavedModel[]): Promise<void> {
  const { picture } = work.content;
  const text = await (
    await app.chalk
  ).writeBoard({ ...boardOf(work), photo: picture && (await dataUrlOf(picture)), models });
  // A browser would add ".json" to a name if the type said JSON.
  const file = new Blob([text], { type: "application/octet-stream" });
  download(fileName(work.title ?? getPrompt(work.content), "chalk"), file);
}

export async function downloadInkml(app: App): Promise<void> {
  const { boards, page } = app;
  const text = await (await app.chalk).writeInkml(boardOf({ content: page.content, title: boards.title }));
  download(fileName(boards.name, "inkml"), new Blob([text], { type: "application/inkml+xml" }));
}

export async function linkTo(app: App, work: Work): Promise<string> {
  if (work.content.picture) throw new Error("A link cannot hold a picture. Save the board as a file instead.");
  const fragment = await (await app.chalk).boardToLink(boardOf(work));
  return Object.assign(new URL(location.href), { hash: fragment }).href;
}

/** Whether a file is a board or InkML, by its name or its start, in any encoding. */
export async function isBoardFile(file: File): Promise<boolean> {
  const start = (await file.slice(0, SNIFFED).text()).replaceAll("\0", "");
  return /\.(chalk|inkml)$/i.test(file.name) || /"chalkwork-board"|^\W*(<[?!].*)?<(\w+:)?ink[\s>]/s.test(start);
}

/** The name of `file` without its extension. */
export function getFileTitle({ name }: File): string | undefined {
  return (
    name
      .replace(/\.\w+$/, "")
      .normalize()
      .trim() || undefined
  );
}

export async function readBoardFile(app: App, file: File): Promise<Work> {
  const refuse = (reason: string) => new Error(`“${file.name}” cannot be opened: ${reason}.`);
  if (file.size > MAX_FILE_SIZE) throw refuse(`the limit is ${MAX_FILE_SIZE / 1e6} MB`);
  const board = await (await app.chalk).readBoard(await file.arrayBuffer()).catch((error: unknown) => {
    throw error instanceof ChalkworkError ? refuse(error.message) : error;
  });
  const content = await contentOf(board);
  // A worksheet goes by its prompt.
  return { content, title: board.title ?? (content.worksheet ? undefined : getFileTitle(file)) };
}

export function isBoardLink(hash: string): boolean {
  return hash.startsWith("#board=");
}

/** Opens the board in the page's address, now and whenever that changes. */
export function followLinks(app: App): void {
  const follow = async () => {
    const { hash } = location;
    if (!isBoardLink(hash)) return;
    const chalk = await app.chalk;
    try {
      const board = await chalk.boardFromLink(hash);
      await app.boards.openNew({ content: await contentOf(board), title: board.title });
    } finally {
      // Or a reload would open it again, in place of the work that has been done on it.
      if (location.hash === hash) history.replaceState(null, "", location.href.replace(/#.*/, ""));
    }
  };
  const followAndReport = () => void follow().catch((error: unknown) => app.report(error));
  addEventListener("hashchange", followAndReport);
  followAndReport();
}
