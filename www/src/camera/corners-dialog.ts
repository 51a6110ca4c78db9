// Sets the corners of the picture that is on the page.
import { Maximize, ScanSearch } from "lucide";

import type { App } from "../app";
import type { Picture } from "../page/picture";
import { button, el } from "../ui/dom";
import {
  composeOrientations,
  createOrientationButtons,
  type Orientation,
  orientOutline,
  orientPixels,
} from "./orientation";
import { OutlineEditor, WHOLE } from "./outline";
import { findOutline, getSource, renderFraming } from "./photos";
import { replacePicture } from "./reframe";

const INSTRUCTION = "Drag the corners onto those of the board or page.";

export function openCornersDialog(app: App, picture: Picture): void {
  const source = getSource(picture.pixels);
  let { orientation } = source;
  let photo = orientPixels(source.photo, orientation);
  const [canvas, editor] = [el("canvas"), new OutlineEditor()];
  const view = el("div", { className: "viewfinder" }, canvas, editor.element);
  const hint = el("p", { className: "hint", role: "status" }, INSTRUCTION);
  const paint = () => {
    Object.assign(canvas, { width: photo.width, height: photo.height });
    canvas.getContext("2d")?.putImageData(photo, 0, 0);
    view.style.setProperty("--aspect", String(photo.width / photo.height));
  };
  // A toast would lie behind the dialog.
  const attempt = (job: () => Promise<void>) => {
    job().catch((error: unknown) => (hint.textContent = error instanceof Error ? error.message : String(error)));
  };
  const find = async () => {
    const searched = photo;
    const outline = await findOutline(await app.chalk, searched);
    if (searched !== photo) return;
    editor.outline = outline;
    hint.textContent = editor.outline === WHOLE ? `No edges were found. ${INSTRUCTION}` : INSTRUCTION;
  };
  const turn = (change: Orientation) => {
    orientation = composeOrientations(orientation, change);
    photo = orientPixels(photo, change);
    editor.outline = orientOutline(editor.outline, change);
    paint();
  };
  const apply = async () => {
    const { outline } = editor;
    if (orientation !== source.orientation || outline !== source.outline) {
      const pixels = await renderFraming(await app.chalk, { photo: source.photo, orientation, outline });
      // Cancel may have been pressed meanwhile.
      if (dialog.open) await replacePicture(app, picture, pixels);
    }
    dialog.close();
  };
  const dialog = el(
    "dialog",
    { className: "corners", ariaLabel: "Corners", onclose: () => dialog.remove() },
    hint,
    view,
    el(
      "div",
      { className: "row" },
      button({ label: "Find the edges", icon: ScanSearch, onClick: () => attempt(find) }),
      button({ label: "Whole picture", icon: Maximize, onClick: () => (editor.outline = WHOLE) }),
      ...createOrientationButtons(turn),
      el("span", { className: "spacer" }),
      button({ label: "Cancel", onClick: () => dialog.close() }),
      Object.assign(button({ label: "Apply", kind: "primary", onClick: () => attempt(apply) }), { autofocus: true }),
    ),
  );
  editor.outline = source.outline;
  paint();
  document.body.append(dialog);
  dialog.showModal();
}
