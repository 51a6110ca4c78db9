// The Share menu: the board as a link or a file, and then whatever features add.
import { FileDown, Link, PenLine, Share2 } from "lucide";

import type { App } from "../app";
import { downloadInkml } from "../boards/files";
import { isBlank } from "../page/page";
import { field, openDialog } from "../ui/dialog";
import { el } from "../ui/dom";
import { menuButton, type MenuEntry } from "../ui/menu";
import { onKeys } from "../ui/shortcuts";

/** Mail and chat programs often cut a link that is longer than this, in characters. */
const LONG_LINK = 8000;

/** What may keep a link from working for whoever gets it. */
export function adviceOn(link: string): string[] {
  const isLocal = location.protocol === "file:" || ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return [
    isLocal && "It works on this computer only, since Chalkwork runs from here.",
    link.length > LONG_LINK && "It is long enough for mail or chat to cut, so a file is safer.",
  ].filter((line) => line !== false);
}

export class Share {
  readonly element: HTMLElement;
  readonly #app: App;
  readonly #sources: (() => MenuEntry[])[] = [() => this.#boardEntries()];

  constructor(app: App) {
    this.#app = app;
    this.element = menuButton({ label: "Share", icon: Share2 }, () => this.#sources.flatMap((source) => source()));
    onKeys(["ctrl+s"], () => this.attempt(app.boards.saveFile()));
  }

  /** Adds entries, which are made afresh each time that the menu opens. */
  add(source: () => MenuEntry[]): void {
    this.#sources.push(source);
  }

  /** Reports the failure of an entry's job. */
  attempt(job: Promise<unknown>): void {
    job.catch((error: unknown) => this.#app.report(error));
  }

  #boardEntries(): MenuEntry[] {
    const app = this.#app;
    const { content } = app.page;
    const isEmpty = isBlank(content) && !content.worksheet;
    const [link, file] = [() => this.attempt(this.#copyLink()), () => this.attempt(app.boards.saveFile())];
    const inkml = () => this.attempt(downloadInkml(app));
    return [
      ...(app.seat ? [] : [{ label: "Copy a link", icon: Link, disabled: isEmpty, run: link }]),
      { label: "Save as a file", icon: FileDown, hint: ".chalk", disabled: isEmpty, run: file },
      { label: "Strokes as InkML", icon: PenLine, hint: ".inkml", disabled: content.strokes.length === 0, run: inkml },
    ];
  }

  async #copyLink(): Promise<void> {
    const link = await this.#app.boards.link();
    const advice = adviceOn(link);
    try {
      await navigator.clipboard.writeText(link);
      this.#app.notify(["The link is copied, with the drawing in it.", ...advice].join(" "));
    } catch {
      // Plain HTTP has no clipboard, and Safari refuses one once the click is over.
      const input = el("input", { type: "text", value: link, readOnly: true, autofocus: true });
      openDialog("Link", [field("Copy this link", input), el("p", { className: "hint" }, advice.join(" "))]);
      input.select();
    }
  }
}
