// Scribbling over ink erases it. The scribble is ink first, so nothing waits and undo can keep it as drawn.
import type { App } from "../app";
import { grow, overlap, sizeOf } from "../page/box";
import { type InkStroke, strokeBox } from "../page/page";
import { preference, remember } from "../ui/preferences";
import { withoutStrokes } from "./edits";

/** Ink this far around a scribble may be the outline that it shades, as a share of its shorter side. */
const SURROUNDINGS = 0.5;

let enabled = preference("scribble") !== "off";

export const scribbling = {
  get erases(): boolean {
    return enabled;
  },
  set erases(on: boolean) {
    enabled = on;
    remember("scribble", on ? "on" : "off");
  },
};

/** The entries that were removed between `before` and `after`, followed by the `current` ones, which are newer. */
function restoreEntries<T>(before: readonly T[], after: readonly T[] = [], current: readonly T[] = []): T[] {
  const retained = new Set(after.map((entry) => JSON.stringify(entry)));
  return [...before.filter((entry) => !retained.has(JSON.stringify(entry))), ...current];
}

async function eraseUnder(app: App, scribble: InkStroke): Promise<void> {
  const { page } = app;
  const { content } = page;
  const box = strokeBox(scribble);
  const around = grow(box, SURROUNDINGS * Math.min(...sizeOf(box)));
  const near = content.strokes.filter((stroke) => overlap(around, strokeBox(stroke)));
  if (near.length < 2) return;
  const under = await (await app.chalk).findScribbledOut({ strokes: near.map(({ points }) => points) }, scribble.width);
  // While the wasm was loading, the user may have moved on.
  if (under.length === 0 || page.content !== content) return;
  const erased = new Set([scribble, ...under.map((index) => near[index])]);
  const earlier = { ...content, strokes: content.strokes.filter((stroke) => stroke !== scribble) };
  page.edit(withoutStrokes(earlier, erased));
  const after = page.content;
  const keep = () => {
    const since = page.content.strokes.filter((stroke) => !after.strokes.includes(stroke));
    const strokes = content.strokes.filter((stroke) => erased.has(stroke) || page.content.strokes.includes(stroke));
    if (page.content === after) page.undo();
    else if (page.remembers(after)) {
      page.edit({
        ...page.content,
        strokes: [...new Set([...strokes, ...since])],
        edits: content.edits ? restoreEntries(content.edits, after.edits, page.content.edits) : page.content.edits,
        values: restoreEntries(content.values, after.values, page.content.values),
      });
    }
  };
  app.notify("Scribbled out.", { label: "Keep it as ink", run: keep });
}

export function mountScribbling(app: App): void {
  app.toolbar.pen.wrote.on((stroke) => {
    // Whatever stops the wasm is reported where the page is read.
    if (enabled) eraseUnder(app, stroke).catch(() => undefined);
  });
}
