// <chalk-board> where it has the window to itself: in the app, and in the frame that a course page gives it.
import { createChalkwork } from "chalkwork";
import type { ChalkBoard } from "chalkwork/board";

import { App } from "../app";
import { followLinks } from "../boards/files";
import { mountCamera } from "../camera/mount";
import { mountClassics } from "../classics/mount";
import { mountScribbling } from "../correct/scribble";
import { mountDiagram } from "../diagram/mode";
import type { Session } from "../diagram/session";
import { keepOfflineCopy } from "../offline/install";
import { BLANK, isBlank } from "../page/page";
import { mountShapes } from "../shapes/mode";
import { mountExports } from "../share/exports";
import { mountTeaching } from "../teach/mode";
import { mountTwin } from "../twin/mount";
import { mountWorksheets } from "../worksheet/mount";

export class BoardElement extends HTMLElement implements ChalkBoard {
  #mounted: { app: App; session: Session } | undefined;

  connectedCallback(): void {
    // Nothing waits for the wasm: the pen works while it loads.
    const app = new App(this, createChalkwork());
    const diagram = mountDiagram(app);
    mountClassics(app, diagram);
    mountTwin(app, diagram);
    mountShapes(app);
    mountTeaching(app);
    mountCamera(app);
    mountScribbling(app);
    mountWorksheets(app, diagram);
    mountExports(app, diagram);

    const { session } = diagram;
    this.#mounted = { app, session };
    let told = session.diagrams;
    session.changed.on(() => {
      if (session.status !== "ready" || told === session.diagrams) return;
      told = session.diagrams;
      (app.seat ? frameElement : this)?.dispatchEvent(new Event("change"));
    });
    this.#openSource(app).catch((error: unknown) => app.report(error));
    if (app.seat) return;
    followLinks(app);
    keepOfflineCopy(app).catch((error: unknown) => console.warn("Chalkwork will not work offline:", error));
  }

  get strokes(): ChalkBoard["strokes"] {
    return this.#mounted?.app.page.content.strokes.map(({ points }) => points) ?? [];
  }

  get diagrams(): ChalkBoard["diagrams"] {
    return this.#mounted?.session.diagrams ?? [];
  }

  async open(file: File): Promise<void> {
    // A course page's file, and the bytes read from it, would be of that page's classes and not of this one's.
    await this.#mounted?.app.pictures.open(new File([file], file.name, { type: file.type }));
  }

  /** The page's own file is only a start: it never replaces a visitor's work, and is not stored until it is changed. */
  async #openSource({ boards, pictures }: App): Promise<void> {
    const source = this.getAttribute("src");
    if (!source) return;
    const { content } = (await boards.resumed) ? boards.work : { content: BLANK };
    if (!isBlank(content) || content.worksheet) return;
    // Revalidated, since the course may have updated the file.
    const response = await fetch(source, { cache: "no-cache" });
    if (!response.ok) throw new Error(`“${source}” cannot be opened: the server answered ${response.status}.`);
    const blob = await response.blob();
    await pictures.openTemplate(new File([blob], getFileName(response.url), { type: blob.type }));
  }
}

function getFileName(url: string): string {
  const segment = new URL(url).pathname.split("/").pop() ?? "";
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
