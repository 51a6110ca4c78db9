// The diagram in hand as pictures, results, models and a video.
import type { Chalkwork, Diagram, Format, SavedModel } from "chalkwork";
import { Clapperboard, FileCode, Image, type IconNode, Table } from "lucide";

import type { App } from "../app";
import type { DiagramHost } from "../diagram/host";
import { canRun, diagramBox } from "../diagram/parts";
import { readDiagrams } from "../diagram/read";
import type { Run } from "../diagram/run";
import type { Session } from "../diagram/session";
import { overlap } from "../page/box";
import { type Content, isBlank } from "../page/page";
import { download } from "../ui/dom";
import type { MenuEntry } from "../ui/menu";
import { recordVideo, videoFormat } from "./video";

const ICONS: Partial<Record<Format, IconNode>> = { svg: Image, png: Image, csv: Table };

export function mountExports(app: App, { session }: DiagramHost): void {
  let loaded: Chalkwork | undefined;
  // The session reports a failure to load.
  app.chalk.then((chalk) => (loaded = chalk)).catch(() => undefined);
  app.boards.modelsOf = (content) => modelsOf(app, session, content);
  app.share.add(() => {
    if (app.mode?.id !== "diagram") return [];
    const run = session.runs.find((each) => each === session.run);
    if (loaded && run) return entries(app, loaded, session, run);
    return ["", { label: "Exports need a diagram that can run", disabled: true, run: () => undefined }];
  });
}

function entries(app: App, chalk: Chalkwork, session: Session, run: Run): MenuEntry[] {
  const save = async (format: Format) => {
    const options = { settings: run.settings, title: app.boards.name };
    const { name, mediaType, bytes } = await chalk.export(run.diagram, format, options);
    download(name, new Blob([bytes], { type: mediaType }));
  };
  const files = chalk.exportFormats(run.diagram.domain).map(({ format, label, extension }) => ({
    label,
    icon: ICONS[format] ?? FileCode,
    hint: `.${extension}`,
    run: () => app.share.attempt(save(format)),
  }));
  const format = videoFormat();
  const video = {
    label: "Video of the motion",
    icon: Clapperboard,
    hint: format && `.${format.extension}`,
    disabled: !format,
    run: () => format && app.share.attempt(recordVideo(app, session, format)),
  };
  const models = files.filter(({ icon }) => icon === FileCode);
  return ["Export", ...files.filter((file) => !models.includes(file)), video, "Model to run elsewhere", ...models];
}

/** Reads a content afresh, since the session rests while another mode is on. The diagram in hand comes first. */
async function modelsOf(app: App, session: Session, content: Content): Promise<SavedModel[]> {
  if (isBlank(content)) return [];
  const chalk = await app.chalk;
  const diagrams = (await readDiagrams(chalk, content, app.stage.view.visible)).filter(canRun);
  const models = diagrams.map(async (diagram) => {
    const run = await session.domains[diagram.domain].start(chalk, diagram, content.values);
    const model = { diagram: run.diagram, settings: run.settings };
    run.dispose();
    return model;
  });
  const inHand = session.subject && diagramBox(session.subject.diagram);
  const isInHand = ({ diagram }: { diagram: Diagram }) =>
    Number(inHand !== undefined && overlap(inHand, diagramBox(diagram)));
  return (await Promise.all(models)).sort((a, b) => isInHand(b) - isInHand(a));
}
