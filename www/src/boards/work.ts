import { type Content, isBlank } from "../page/page";

/** Both are in milliseconds since 1970. */
export interface SnapshotInfo {
  /** When the lecture's first snapshot was taken. It identifies the lecture. */
  readonly lecture: number;
  readonly time: number;
}

/** Everything that is stored of a board. */
export interface Work {
  readonly content: Content;
  readonly title?: string;
  /** Set if the camera took the board's picture. */
  readonly snapshot?: SnapshotInfo;
}

export function getPrompt({ worksheet }: Pick<Content, "worksheet">): string | undefined {
  return typeof worksheet?.prompt === "string" ? worksheet.prompt : undefined;
}

export function isEmpty({ content, title }: Work): boolean {
  return isBlank(content) && !content.worksheet && !title;
}

/** Two windows would have to pick the same random number in the same millisecond to collide. */
export function createBoardId(): number {
  return Date.now() * 1000 + Math.floor(Math.random() * 1000);
}
