// Brings pictures onto the page: chosen, pasted, dropped or handed over by the camera. Other files are passed on.
import type { App } from "../app";
import { createCompressedPicture } from "../boards/compression";
import { getFileTitle, isBoardFile, readBoardFile } from "../boards/files";
import type { Work } from "../boards/work";
import { Lecture } from "../lecture/lecture";
import { el } from "../ui/dom";
import { isTyping, onKeys } from "../ui/shortcuts";
import { Signal } from "../ui/signal";
import { decodePicture } from "./decode";
import { BLANK, isBlank, type Worksheet } from "./page";
import { createPicture, type Picture } from "./picture";

/** Opens the files of another feature. */
export interface FileOpener {
  accepts(file: File): boolean | Promise<boolean>;
  open(file: File): Promise<void>;
}

interface OpenOptions {
  isPasted?: boolean;
  /** The worksheet that a picture answers. */
  worksheet?: Worksheet;
}

export class Pictures {
  /** A picture is now on the page. */
  readonly shown = new Signal<{ autoplay: boolean }>();
  /** Every file passes through this on its way to the page. */
  prepare = (pixels: ImageData) => Promise.resolve(pixels);
  /** Tried in order, before a file is taken for a board or a picture. */
  readonly openers: FileOpener[] = [];
  readonly #app: App;
  readonly #lecture: Lecture;
  /** It takes any file, since a phone would grey out the endings that it does not know. */
  readonly #picker = el("input", { type: "file", hidden: true });
  #lastOpened: File | undefined;
  #pickerWorksheet: Worksheet | undefined;

  constructor(app: App) {
    this.#app = app;
    this.#lecture = new Lecture(app);
    document.body.append(this.#picker);
    this.#picker.onchange = () => {
      this.#openFirst(this.#picker.files, { worksheet: this.#pickerWorksheet });
      this.#pickerWorksheet = undefined;
      this.#picker.value = "";
    };
    onKeys(["ctrl+o"], () => this.choose());
    addEventListener("paste", (event) => {
      if (!isTyping(event)) this.#openFirst(event.clipboardData?.files, { isPasted: true });
    });
    this.#acceptDrops();
  }

  /** Opens the file picker. With `asAnswer`, the chosen picture answers the open board's worksheet. */
  choose({ asAnswer = false } = {}): void {
    this.#pickerWorksheet = asAnswer ? this.#app.page.content.worksheet : undefined;
    this.#picker.click();
  }

  /** Shows a camera frame as the lecture's next board, with the values and corrections of the diagrams it still has. */
  async showSnapshot(pixels: ImageData): Promise<Picture> {
    const picture = await createCompressedPicture(pixels);
    await this.#show(await this.#lecture.createSnapshot(picture), { autoplay: true });
    return picture;
  }

  async open(file: File, { isPasted = false, worksheet }: OpenOptions = {}): Promise<void> {
    this.#lastOpened = file;
    const opener = await this.#findOpener(file);
    if (opener) return opener.open(file);
    if (await isBoardFile(file)) {
      const work = await readBoardFile(this.#app, file);
      this.#app.dismissErrors();
      return this.#app.boards.openNew(work);
    }
    const { content, title } = await this.#readPicture(file);
    // A large file may finish after a small one that was opened later.
    if (this.#lastOpened !== file) return;
    // Browsers call every pasted screenshot "image.png".
    const isNamed = !(isPasted && title === "image");
    await this.#show({ content: { ...content, worksheet }, title: isNamed ? title : undefined }, { autoplay: false });
  }

  /** Opens a course page's starting file, unless the visitor opens another meanwhile. */
  async openTemplate(file: File): Promise<void> {
    const opener = await this.#findOpener(file);
    if (opener) return opener.open(file);
    const isBoard = await isBoardFile(file);
    const work = await (isBoard ? readBoardFile(this.#app, file) : this.#readPicture(file));
    if (this.#lastOpened) return;
    this.#app.boards.openTemplate(work);
    if (!isBoard && this.#app.page.content.picture === work.content.picture) this.shown.emit({ autoplay: false });
  }

  async #findOpener(file: File): Promise<FileOpener | undefined> {
    for (const opener of this.openers) if (await opener.accepts(file)) return opener;
    return undefined;
  }

  async #readPicture(file: File): Promise<Work> {
    const picture = await createPicture(await this.prepare(await decodePicture(file)));
    return { content: { ...BLANK, picture }, title: getFileTitle(file) };
  }

  /** A picture becomes a new board, unless the open one is blank and waits for it: a worksheet, or one just named. */
  async #show(work: Work, { autoplay }: { autoplay: boolean }): Promise<void> {
    const { boards, page } = this.#app;
    await boards.resumed;
    const previous = boards.work;
    const { worksheet } = previous.content;
    this.#app.dismissErrors();
    if (isBlank(previous.content) && (worksheet || (previous.title && !page.canUndo))) {
      page.edit({ ...work.content, worksheet });
      boards.update({ snapshot: work.snapshot });
      this.#app.fit();
    } else {
      const offersAnswer = worksheet !== undefined && !work.content.worksheet;
      const continuesLecture = previous.snapshot !== undefined && work.snapshot !== undefined;
      await boards.openNew(work, { isQuiet: offersAnswer || continuesLecture });
      if (offersAnswer) this.#offerAsAnswer(worksheet);
    }
    this.shown.emit({ autoplay });
  }

  #offerAsAnswer(worksheet: Worksheet): void {
    const { page } = this.#app;
    const shownContent = page.content;
    const run = () => {
      if (page.content === shownContent || page.remembers(shownContent)) page.edit({ ...page.content, worksheet });
    };
    this.#app.notify("This is a new board. The worksheet is kept under Boards.", { label: "Use as the answer", run });
  }

  #openFirst(files: FileList | null | undefined, options?: OpenOptions): void {
    const file = files?.[0];
    if (!file) return;
    if (files.length > 1) this.#app.notify(`One file is opened at a time, so only “${file.name}” is opened.`);
    this.open(file, options).catch((error: unknown) => this.#app.report(error));
  }

  #acceptDrops(): void {
    const mark = (on: boolean) => document.body.classList.toggle("dropping", on);
    addEventListener("dragover", (event) => {
      event.preventDefault();
      mark(event.dataTransfer?.types.includes("Files") ?? false);
    });
    addEventListener("dragleave", () => mark(false));
    addEventListener("drop", (event) => {
      event.preventDefault();
      mark(false);
      if (event.dataTransfer?.files.length) this.#openFirst(event.dataTransfer.files);
      else this.#app.notify("Drop a file, or copy the picture and paste it here.");
    });
  }
}
