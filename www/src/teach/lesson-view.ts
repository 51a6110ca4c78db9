// The panel's lesson: its sketches, its kinds, and how teaching is going.
import { X } from "lucide";

import type { App } from "../app";
import { counted } from "../shapes/category-view";
import { createDeleteButton, type DeletionStack } from "../ui/deletion";
import { button, el, section } from "../ui/dom";
import { asSentence } from "../ui/toasts";
import { type Course, kindsOf } from "./course";
import { contentOf, sketchThumbnail } from "./sketches";
import type { SavedSketch } from "./store";

async function removeSketch(course: Course, deletions: DeletionStack, sketch: SavedSketch): Promise<void> {
  const { id: domainId, name, sketches: before } = course.saved;
  const index = before.findIndex(({ id }) => id === sketch.id);
  if (index < 0) return;
  const omitSketch = (sketches: SavedSketch[]) => sketches.filter(({ id }) => id !== sketch.id);
  const restore = async () => {
    if (course.saved.id !== domainId) await course.open(domainId);
    if (course.saved.id !== domainId) throw new Error(`The sketch belongs to “${name}”, which has been deleted.`);
    await course.edit(({ sketches }) => ({ sketches: omitSketch(sketches).toSpliced(index, 0, sketch) }));
  };
  await course.edit(({ sketches }) => ({ sketches: omitSketch(sketches) }));
  deletions.push(`Sketch ${index + 1} is out of the lesson.`, restore);
}

function sketchView(
  app: App,
  course: Course,
  deletions: DeletionStack,
  sketch: SavedSketch,
  index: number,
): HTMLElement {
  const report = (error: unknown) => app.report(error);
  const label = `sketch ${index + 1}`;
  const open = el("button", { type: "button", title: `Change ${label}` }, sketchThumbnail(sketch, `Change ${label}`));
  open.onclick = () => void contentOf(sketch).then((content) => app.replacePage(content), report);
  const onClick = () => void removeSketch(course, deletions, sketch).catch(report);
  return el(
    "div",
    { className: "shape-example" },
    open,
    createDeleteButton({ label: `Remove ${label}`, icon: X, onClick }),
  );
}

function kindView(app: App, course: Course, kind: string, count: number): HTMLElement {
  const turns = el("input", { type: "checkbox", checked: course.saved.anyWay.includes(kind) });
  turns.ariaLabel = `${kind} may face any way`;
  turns.onchange = () => {
    const added = turns.checked ? [kind] : [];
    const edited = course.edit(({ anyWay }) => ({ anyWay: [...anyWay.filter((other) => other !== kind), ...added] }));
    edited.catch((error: unknown) => app.report(error));
  };
  const examples = el("span", { className: "hint" }, counted(count, "example"));
  return el("li", {}, el("b", {}, kind), examples, el("label", { className: "hint" }, turns, "any way"));
}

function statusOf(course: Course): string {
  if (course.isTeaching) return "Learning…";
  if (course.refusal instanceof Error) return asSentence(course.refusal.message);
  if (course.isCurrent)
    return `Learned from ${course.saved.sketches.length === 1 ? "1 sketch" : `${course.saved.sketches.length} sketches`}.`;
  return course.saved.sketches.length > 0
    ? "The lesson has not been learned yet."
    : "No sketches yet. Five are enough.";
}

/** One line for all kinds that are short of examples. */
function adviceOf({ domain, isCurrent }: Course): string[] {
  const problems = isCurrent ? (domain?.problems ?? []) : [];
  const scarce = problems.flatMap(({ code, parts }) => (code === "few-examples" ? parts : []));
  const others = problems.flatMap(({ code, message }) => (code === "few-examples" ? [] : message));
  const named = new Intl.ListFormat("en").format(scarce.map((kind) => `“${kind}”`));
  return scarce.length > 0
    ? [`Too few examples of ${named} to read other people's drawings. Add a sketch.`, ...others]
    : others;
}

export function lessonView(app: App, course: Course, deletions: DeletionStack): HTMLElement {
  const status = el("p", { role: "status" });
  const progress = el("progress", { max: 1, ariaLabel: "Learning" });
  const cancel = button({ label: "Cancel", onClick: () => course.cancel() });
  const teach = button({ label: "Learn it", onClick: () => void course.teach() });
  const advice = el("div", { className: "teach-advice" });
  const gallery = el("div", { className: "shape-gallery teach-gallery" });
  const kinds = el("ul", { className: "teach-kinds" });
  let listed = "";
  course.progressed.on((done) => (progress.value = done));
  course.changed.on(() => {
    const { sketches, revision } = course.saved;
    status.textContent = statusOf(course);
    progress.hidden = cancel.hidden = !course.isTeaching;
    teach.hidden = course.isTeaching || course.isCurrent || sketches.length === 0 || course.refusal !== undefined;
    advice.replaceChildren(...adviceOf(course).map((text) => el("p", { className: "problem" }, text)));
    if (listed === revision) return;
    listed = revision;
    const focused = kinds.contains(document.activeElement) ? document.activeElement?.ariaLabel : undefined;
    gallery.replaceChildren(...sketches.map((sketch, index) => sketchView(app, course, deletions, sketch, index)));
    kinds.replaceChildren(...[...kindsOf(sketches)].map(([kind, count]) => kindView(app, course, kind, count)));
    [...kinds.querySelectorAll("input")].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
  });
  return section(
    "Lesson",
    el("div", { className: "teach-row" }, status, progress, cancel, teach),
    advice,
    gallery,
    kinds,
  );
}
