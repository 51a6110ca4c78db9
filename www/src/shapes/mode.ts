// The Shapes mode: draw anything, name it, and have it recognized from then on.
import "./shapes.css";

import { Shapes } from "lucide";

import type { App, Mode } from "../app";
import { grow, sizeOf } from "../page/box";
import type { Stage } from "../stage/stage";
import { el } from "../ui/dom";
import { drawCorrespondence } from "./correspondence";
import { explanationOf, guessView } from "./guess-view";
import { Guesser } from "./guesser";
import { lasso } from "./lasso";
import { importFile, isLibraryFile, libraryView } from "./library-view";
import { LibraryStore } from "./store";
import { Tags } from "./tags";

/** The room between an object and its frame, in rem on the screen. */
const FRAME_MARGIN = 0.75;

function drawFrames(context: CanvasRenderingContext2D, { objects, selected }: Guesser, { palette, view }: Stage): void {
  const margin = (FRAME_MARGIN * palette.rem) / view.zoom;
  context.lineWidth = 1 / view.zoom;
  for (const object of objects) {
    const frame = grow(object.box, margin);
    context.beginPath();
    context.roundRect(frame[0], frame[1], ...sizeOf(frame), margin);
    context.strokeStyle = object === selected ? palette.accent : palette.line;
    context.stroke();
  }
}

export function mountShapes(app: App): void {
  const store = new LibraryStore(app);
  const guesser = new Guesser(app, store);
  const tags = new Tags(app, guesser);
  const library = libraryView(app, store);
  guesser.changed.on(() => app.stage.redraw());
  const mode: Mode = {
    id: "shapes",
    label: "Shapes",
    icon: Shapes,
    panel: el("div", {}, guessView(app, guesser), library.element),
    tools: [lasso(app, guesser)],
    enter() {
      app.stage.layer.append(tags.element);
      guesser.active = true;
      library.refresh();
    },
    leave() {
      tags.element.remove();
      guesser.active = false;
    },
    drawOverlay(context) {
      drawFrames(context, guesser, app.stage);
      const explanation = explanationOf(guesser.selected);
      if (explanation) drawCorrespondence(context, explanation, app.stage);
    },
  };
  app.addMode(mode);
  app.pictures.openers.push({
    accepts: isLibraryFile,
    async open(file) {
      app.switchTo(mode);
      await importFile(file, app, store);
    },
  });
}
