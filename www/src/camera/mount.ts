// Boards and pages, from a camera or from an opened photo.
import "./camera.css";

import { FlipHorizontal2, type IconNode, RefreshCw, RotateCcw, RotateCw, RotateCwSquare, Scan } from "lucide";

import type { App } from "../app";
import { button } from "../ui/dom";
import { menuButton } from "../ui/menu";
import { openCornersDialog } from "./corners-dialog";
import { createRotation, MIRRORED, type Orientation } from "./orientation";
import { CameraPanel } from "./panel";
import { flatten } from "./photos";
import { turnPicture } from "./reframe";
import { turnUpright } from "./upright";

const TURNS: { label: string; icon: IconNode; change: Orientation }[] = [
  { label: "Rotate right", icon: RotateCw, change: createRotation(1) },
  { label: "Rotate left", icon: RotateCcw, change: createRotation(-1) },
  { label: "Rotate 180°", icon: RefreshCw, change: createRotation(2) },
  { label: "Flip", icon: FlipHorizontal2, change: MIRRORED },
];

export function mountCamera(app: App): void {
  const panel = new CameraPanel(app);
  app.addAction(panel.opener);
  document.querySelector("main")?.append(panel.element);

  for (const action of [createCornersButton(app), createTurnButton(app)]) {
    action.hidden = true;
    app.page.changed.on(() => (action.hidden = !app.page.content.picture));
    app.addAction(action);
  }
  app.pictures.prepare = async (photo) => flatten(await app.chalk, photo);
  app.pictures.shown.on(({ autoplay: isSnapshot }) => {
    (isSnapshot ? panel.turnSnapshotUpright() : turnUpright(app)).catch((error: unknown) => app.report(error));
  });
}

function createCornersButton(app: App): HTMLElement {
  const onClick = () => {
    const { picture } = app.page.content;
    if (picture) openCornersDialog(app, picture);
  };
  return button({ label: "Corners", icon: Scan, onClick });
}

function createTurnButton(app: App): HTMLElement {
  const applyTurn = async (change: Orientation) => {
    const { picture } = app.page.content;
    if (picture) await turnPicture(app, picture, change);
  };
  const items = TURNS.map(({ label, icon, change }) => ({
    label,
    icon,
    run: () => void applyTurn(change).catch((error: unknown) => app.report(error)),
  }));
  return menuButton({ label: "Turn", icon: RotateCwSquare }, () => items);
}
