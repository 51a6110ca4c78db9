// One diagram on the page, with everything that shows it and moves it.
import type { Diagram } from "chalkwork";

import { overlap } from "../page/box";
import type { Content } from "../page/page";
import type { Domain } from "./domain";
import { Marks } from "./marks";
import { canRun, diagramBox, strokesNear } from "./parts";
import type { Run } from "./run";
import { cleanScene, inkScene, type Scene, type Setting, STILL_SCENE } from "./scenes";

export interface Subject {
  /** The content in which it was found. */
  readonly content: Content;
  readonly diagram: Diagram;
  readonly domain: Domain;
  readonly marks: Marks;
  /** Absent if the diagram cannot run. */
  readonly motion?: { run: Run; ink: Scene; clean: Scene };
}

export async function createSubject(setting: Setting, domain: Domain): Promise<Subject> {
  const { chalk, stage, page, content, diagram } = setting;
  // A part has the colour of its curve in the plots.
  const colorOf = (part: string) => {
    const index = run?.seriesOf(part);
    return index === undefined ? undefined : stage.palette.series[index % stage.palette.series.length];
  };
  const ink = async () => (domain.inkStaysStill ? STILL_SCENE : inkScene(setting));
  const scenes = canRun(diagram) && (await Promise.all([ink(), cleanScene(setting, colorOf)]));
  const run: Run | undefined = scenes ? await domain.start(chalk, diagram, page.content.values) : undefined;
  const subject = { content, diagram, domain, marks: new Marks(stage, content, diagram, colorOf) };
  return scenes && run ? { ...subject, motion: { run, ink: scenes[0], clean: scenes[1] } } : subject;
}

export function disposeSubject({ motion }: Subject): void {
  for (const each of motion ? Object.values(motion) : []) each.dispose();
}

/** Whether its ink and the corrections are as they were when it was read. */
export function isCurrent({ diagram, content }: Subject, { picture, strokes, edits }: Content): boolean {
  const [then, now] = [strokesNear(diagram, content.strokes), strokesNear(diagram, strokes)];
  const sameInk = now.length === then.length && now.every((stroke, i) => stroke === then[i]);
  return sameInk && picture === content.picture && edits === content.edits;
}

export function shows(subject: Subject, diagram: Diagram): boolean {
  const gist = ({ network, labels }: Diagram) =>
    JSON.stringify([network, labels?.flatMap((it) => it.suggestion ?? [])]);
  const sameNetwork = gist(subject.diagram) === gist(diagram);
  return sameNetwork && overlap(diagramBox(subject.diagram), diagramBox(diagram));
}
