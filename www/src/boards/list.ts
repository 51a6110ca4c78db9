// The button and the dialog that list the saved boards.
import "./boards.css";

import { FileDown, FilePlus, LayoutGrid, TriangleAlert, Undo2 } from "lucide";

import type { App } from "../app";
import { BLANK } from "../page/page";
import { createDeleteButton, DeletionStack } from "../ui/deletion";
import { field, openDialog } from "../ui/dialog";
import { button, el, relabel } from "../ui/dom";
import type { Listed } from "./boards";
import { RETENTION_DAYS } from "./trash";

const MAX_TITLE_LENGTH = 80;
const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });

export function boardsButton(app: App): HTMLElement {
  const defaultFace = { label: "Boards", icon: LayoutGrid };
  const element = button({ ...defaultFace, onClick: () => new BoardList(app) });
  app.boards.changed.on(() => {
    const { isFailing } = app.boards;
    relabel(element, isFailing ? { label: "Not saved", icon: TriangleAlert } : defaultFace);
    element.classList.toggle("unsaved", isFailing);
  });
  return element;
}

function getName({ title, prompt, snapshot }: Listed): string {
  return title ?? prompt ?? (snapshot ? `Snapshot at ${TIME.format(snapshot.time)}` : "Untitled");
}

/** A preview beside a name and a line of detail. */
function createCaption({ preview }: Listed, name: string, detail: HTMLElement): HTMLElement[] {
  const canvas = el("canvas", { width: preview?.width ?? 1, height: preview?.height ?? 1, ariaHidden: "true" });
  if (preview) canvas.getContext("2d")?.putImageData(preview, 0, 0);
  return [canvas, el("span", {}, el("strong", {}, name), detail)];
}

/** Puts the snapshots of each lecture in one group, in the order taken, at the position of its first in `boards`. */
function groupByLecture(boards: Listed[]): Listed[][] {
  const groups = new Map<string, Listed[]>();
  for (const board of boards) {
    const key = board.snapshot ? `lecture ${board.snapshot.lecture}` : `board ${board.id}`;
    groups.set(key, [...(groups.get(key) ?? []), board]);
  }
  return [...groups.values()].map((group) => group.sort((a, b) => (a.snapshot?.time ?? 0) - (b.snapshot?.time ?? 0)));
}

class BoardList {
  readonly #app: App;
  readonly #rows = el("ul", { className: "board-list", ariaLabel: "Saved boards" });
  readonly #deletedRows = el("ul", { className: "board-list", ariaLabel: "Recently deleted" });
  readonly #trashSummary = el("summary");
  readonly #trash = el("details", { className: "board-trash", hidden: true }, this.#trashSummary, this.#deletedRows);
  #deletions = new DeletionStack((error) => this.#showError(error));
  readonly #status = el("p", { className: "hint row", role: "status" });
  readonly #title = el("input", { type: "text", placeholder: "Untitled", maxLength: MAX_TITLE_LENGTH });
  /** Whether each lecture is expanded, by its start time. */
  readonly #expandedLectures = new Map<number, boolean>();
  readonly #dialog: HTMLDialogElement;

  constructor(app: App) {
    const { boards } = app;
    this.#app = app;
    this.#title.value = boards.title ?? "";
    this.#title.oninput = () => {
      boards.rename(this.#title.value);
      this.#rows.querySelector("[aria-current=true] strong")?.replaceChildren(boards.name ?? "Untitled");
    };
    this.#title.onkeydown = ({ key }) => {
      if (key === "Enter") this.#dialog.close();
    };
    this.#status.textContent = "Boards are kept in this browser only. Save a file of any that you must not lose.";
    this.#trash.append(
      el(
        "p",
        { className: "hint row" },
        el("span", {}, `Kept for ${RETENTION_DAYS} days, unless the storage fills up.`),
        button({ label: "Delete all for good", onClick: () => this.#attempt(this.#emptyTrash()) }),
      ),
    );
    this.#dialog = openDialog(
      "Boards",
      [field("Name of this board", this.#title), this.#rows, this.#deletions.element, this.#trash, this.#status],
      [
        button({ label: "Save as a file", icon: FileDown, onClick: () => this.#attempt(boards.saveFile()) }),
        button({
          label: "New board",
          icon: FilePlus,
          kind: "primary",
          onClick: () => this.#closeAfter(boards.openNew({ content: BLANK })),
        }),
      ],
    );
    this.#attempt(this.#update());
    // Asks the browser not to clear them when its disk runs low. Some browsers ask the user, so not in mid-drawing.
    if ("storage" in navigator) navigator.storage.persist().catch(() => undefined);
  }

  async #update(): Promise<void> {
    const { boards } = this.#app;
    const [listed, deleted] = await Promise.all([boards.list(), boards.listDeleted()]);
    if (this.#title.value.trim() !== (boards.title ?? "")) this.#title.value = boards.title ?? "";
    this.#rows.replaceChildren(...groupByLecture(listed).flatMap((group) => this.#createGroupRows(group)));
    this.#rows.hidden = listed.length === 0;
    this.#deletedRows.replaceChildren(...deleted.map((board) => this.#createDeletedRow(board)));
    this.#trashSummary.textContent = `Recently deleted (${deleted.length})`;
    this.#trash.hidden = deleted.length === 0;
  }

  /** One row that expands to a lecture's snapshots, or the row of a single board. */
  #createGroupRows(group: Listed[]): HTMLElement[] {
    const rows = group.map((board) => this.#createRow(board));
    const last = group.at(-1);
    if (group.length === 1 || !last?.snapshot) return rows;
    const { lecture } = last.snapshot;
    const name = `Lecture of ${DATE_AND_TIME.format(lecture)}`;
    const count = el("span", { className: "hint" }, `${group.length} snapshots`);
    const details = el(
      "details",
      { open: this.#expandedLectures.get(lecture) ?? group.some(({ isOpen }) => isOpen) },
      el("summary", { className: "button board-caption" }, ...createCaption(last, name, count)),
      el("ul", { ariaLabel: name }, ...rows),
    );
    details.ontoggle = () => this.#expandedLectures.set(lecture, details.open);
    return [el("li", { className: "lecture" }, details, this.#createDeleteButton(name, group))];
  }

  #createRow(board: Listed): HTMLElement {
    const name = getName(board);
    const state = board.isUnsaved ? "Not saved" : DATE_AND_TIME.format(board.modified);
    const text = board.isOpen ? `Open now · ${state}` : state;
    const open = el(
      "button",
      { type: "button", className: "button board-caption", ariaCurrent: String(board.isOpen) },
      ...createCaption(board, name, el("span", { className: board.isUnsaved ? "unsaved" : "hint" }, text)),
    );
    open.onclick = () => this.#closeAfter(this.#app.boards.open(board.id));
    return el("li", {}, open, this.#createDeleteButton(name, [board]));
  }

  #createDeletedRow(board: Listed): HTMLElement {
    const name = getName(board);
    const detail = el("span", { className: "hint" }, `Deleted ${DATE_AND_TIME.format(board.modified)}`);
    const onClick = () => this.#attempt(this.#restore([board.id]));
    return el(
      "li",
      {},
      el("div", { className: "board-caption" }, ...createCaption(board, name, detail)),
      // Restoring also moves the next row under the pointer.
      createDeleteButton({ label: `Bring back ${name}`, icon: Undo2, onClick }),
    );
  }

  #createDeleteButton(name: string, boards: Listed[]): HTMLElement {
    return createDeleteButton({ label: `Delete ${name}`, onClick: () => this.#attempt(this.#delete(name, boards)) });
  }

  async #delete(name: string, boards: Listed[]): Promise<void> {
    const deletedIds: number[] = [];
    try {
      for (const { id } of boards) {
        await this.#app.boards.delete(id);
        deletedIds.push(id);
      }
    } finally {
      await this.#update();
      const subject = deletedIds.length < boards.length ? `Part of “${name}”` : `“${name}”`;
      if (deletedIds.length > 0) this.#deletions.push(`${subject} is deleted.`, () => this.#restore(deletedIds));
    }
  }

  async #restore(ids: number[]): Promise<void> {
    for (const id of ids) await this.#app.boards.restore(id);
    await this.#update();
    if (!document.activeElement?.closest("dialog")) this.#rows.querySelector<HTMLElement>(".board-caption")?.focus();
  }

  async #emptyTrash(): Promise<void> {
    if (!confirm("Delete every recently deleted board for good? This cannot be undone.")) return;
    await this.#app.boards.emptyTrash();
    const { element } = this.#deletions;
    this.#deletions = new DeletionStack((error) => this.#showError(error));
    element.replaceWith(this.#deletions.element);
    await this.#update();
  }

  #closeAfter(job: Promise<void>): void {
    this.#attempt(job.then(() => this.#dialog.close()));
  }

  #attempt(job: Promise<void>): void {
    job.catch((error: unknown) => this.#showError(error));
  }

  /** A toast would lie behind the dialog. */
  #showError(error: unknown): void {
    this.#status.textContent = error instanceof Error ? error.message : String(error);
  }
}
