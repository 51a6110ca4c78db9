// Turns a new picture upright if its writing shows that it is sideways, upside down or mirrored.
import type { App } from "../app";
import { readPicture } from "../diagram/read";
import { getOrientationOf, invertOrientation, type Orientation } from "./orientation";
import { turnPicture } from "./reframe";

function describeChange({ quarterTurns, mirrored }: Orientation): string {
  if (mirrored) return "The writing was mirrored, so the picture has been flipped.";
  return `The writing was ${quarterTurns === 2 ? "upside down" : "sideways"}, so the picture has been turned.`;
}

/** `onTurn` is called with the change, and again with its inverse if the user chooses Turn back. */
export async function turnUpright(app: App, onTurn?: (change: Orientation) => void): Promise<void> {
  const { picture } = app.page.content;
  if (!picture) return;
  // The session reports a failure of recognition.
  const diagrams = await readPicture(await app.chalk, picture).catch(() => []);
  const toPage = diagrams[0]?.toPage;
  if (!toPage || app.page.content.picture !== picture) return;
  const change = getOrientationOf(toPage);
  const turned = await turnPicture(app, picture, change);
  if (!turned) return;
  onTurn?.(change);
  const turnBack = async () => {
    if (await turnPicture(app, turned, invertOrientation(change))) onTurn?.(invertOrientation(change));
  };
  const run = () => void turnBack().catch((error: unknown) => app.report(error));
  app.notify(describeChange(change), { label: "Turn back", run });
}
