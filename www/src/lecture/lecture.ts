// Makes each snapshot the next board of a lecture.
import type { App } from "../app";
import type { Work } from "../boards/work";
import { BLANK, type Content } from "../page/page";
import type { Picture } from "../page/picture";
import { commitPendingEdit } from "../ui/fields";
import { carryOver, type CarrySource, extractSources, hasSettings } from "./carry-over";

/** A snapshot that comes later than this after the last one starts a new lecture. */
const MAX_GAP_MS = 45 * 60_000;
const MAX_MISSING_SOURCE_COUNT = 8;
/** Limits how often the carry-over starts again because the user has changed the last snapshot meanwhile. */
const MAX_ATTEMPT_COUNT = 4;

export class Lecture {
  /** Diagrams with settings that the last snapshot lacked. Someone may have stood in front of them. */
  #missingSources: CarrySource[] = [];

  constructor(private readonly app: App) {}

  /** The board for `picture`, with the values and corrections of the diagrams that earlier snapshots showed too. */
  async createSnapshot(picture: Picture): Promise<Work> {
    const snapshots = (await this.app.boards.list()).flatMap(({ id, snapshot }) =>
      snapshot ? { id, ...snapshot } : [],
    );
    const [previous] = snapshots.sort((a, b) => b.time - a.time);
    const time = Math.max(Date.now(), (previous?.time ?? 0) + 1);
    const lecture = previous && time - previous.time <= MAX_GAP_MS ? previous.lecture : time;
    // The picture must be kept even if recognition fails.
    const content = await this.#carryFrom(previous?.id, picture).catch((error: unknown) => {
      const cause = error instanceof Error ? error.message : String(error);
      this.app.mention(`Values and corrections stay with the last snapshot, under Boards: ${cause}`);
      return { ...BLANK, picture };
    });
    return { content, snapshot: { lecture, time } };
  }

  async #carryFrom(boardId: number | undefined, picture: Picture): Promise<Content> {
    const { boards } = this.app;
    commitPendingEdit();
    let previous = (boardId === undefined ? undefined : (await boards.read(boardId))?.content) ?? BLANK;
    if (!hasSettings(previous) && this.#missingSources.length === 0) return { ...BLANK, picture };
    const chalk = await this.app.chalk;
    for (let attemptCount = 1; ; attemptCount++) {
      const sources = [...(await extractSources(chalk, previous)), ...this.#missingSources];
      const { content, missing } = await carryOver(chalk, sources, picture);
      commitPendingEdit();
      const current = boards.id === boardId ? boards.work.content : previous;
      if (current === previous || attemptCount === MAX_ATTEMPT_COUNT) {
        this.#missingSources = missing
          .filter(({ settings }) => hasSettings(settings))
          .slice(0, MAX_MISSING_SOURCE_COUNT);
        return content;
      }
      previous = current;
    }
  }
}
