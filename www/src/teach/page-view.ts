// The panel's account of the page: what to do next, and the network that was read.
import type { GraphFormat } from "chalkwork";
import { Download, Plus } from "lucide";

import type { App } from "../app";
import { fileName } from "../boards/files";
import { BLANK, isBlank } from "../page/page";
import { counted } from "../shapes/category-view";
import { button, download, el, relabel, section } from "../ui/dom";
import type { Course } from "./course";
import type { Labeller } from "./labeller";
import { lessonSketch } from "./sketches";
import { newId } from "./store";
import type { Tags } from "./tags";

const GRAPHS: [GraphFormat, label: string, extension: string][] = [
  ["graphviz", "Graphviz", "dot"],
  ["mermaid", "Mermaid", "mmd"],
];

function hintOf(app: App, course: Course, { boxes }: Labeller): string {
  const unnamed = boxes.filter(({ kind }) => kind === "").length;
  if (isBlank(app.page.content)) {
    return course.domain
      ? "Draw or photograph another sketch, and its symbols are named for you."
      : "Draw or photograph a diagram of any kind: a flowchart, logic gates, your own notation.";
  }
  if (boxes.length === 0) return "Choose the box tool (B), and drag a box around each symbol.";
  if (unnamed > 0)
    return `Name ${unnamed === 1 ? "the box" : `the ${unnamed} boxes`} marked “Name it”, and box anything missed (B).`;
  return "To teach from it, correct any name, box anything missed (B), and add it.";
}

async function addToLesson(app: App, course: Course, { boxes }: Labeller, tags: Tags): Promise<void> {
  const { content } = app.page;
  const unnamed = boxes.find(({ kind }) => kind === "");
  if (boxes.length === 0) throw new Error("This sketch has no examples. Drag a box around each symbol, and name it.");
  if (unnamed) {
    tags.focus(unnamed.box);
    throw new Error("A box has no name. Name it, or remove it.");
  }
  const sketch = { ...(await lessonSketch(content, boxes)), id: newId() };
  await (await app.chalk).checkLesson([sketch], { draft: true });
  await course.edit(({ sketches }) => {
    const replacedIndex = sketches.findIndex(({ id }) => id === content.labelling?.sketch);
    return {
      sketches:
        replacedIndex < 0
          ? [...sketches, sketch]
          : sketches.map((old, index) => (index === replacedIndex ? sketch : old)),
    };
  });
  // Whatever was drawn meanwhile is not in the lesson, and stays.
  if (app.page.content === content) app.page.edit({ ...BLANK, worksheet: content.worksheet });
}

export function pageView(app: App, course: Course, labeller: Labeller, tags: Tags): HTMLElement {
  const report = (error: unknown) => app.report(error);
  const hint = el("p", { className: "hint" });
  const summary = el("p", { role: "status", className: "teach-found" });
  const problems = el("div", { className: "teach-advice" });
  let isAdding = false;
  const onClick = () => {
    if (isAdding) return;
    isAdding = true;
    addToLesson(app, course, labeller, tags)
      .catch(report)
      .finally(() => (isAdding = false));
  };
  const add = button({ label: "Add to the lesson", icon: Plus, kind: "primary", onClick });
  const exports = GRAPHS.map(([format, label, extension]) => {
    const save = async () => {
      const diagram = labeller.reading?.diagram;
      if (!diagram) return;
      const text = await (await app.chalk).exportGraph({ ...diagram, domain: course.saved.name }, format);
      download(fileName(course.saved.name, extension), new Blob([text], { type: "application/octet-stream" }));
    };
    return button({ label, icon: Download, onClick: () => void save().catch(report) });
  });
  labeller.changed.on(() => {
    const [{ content }, diagram] = [app.page, labeller.reading?.diagram];
    const isOfLesson = course.saved.sketches.some(({ id }) => id === content.labelling?.sketch);
    hint.textContent = hintOf(app, course, labeller);
    add.hidden = isBlank(content);
    const label = isOfLesson ? "Update the lesson" : "Add to the lesson";
    // Pressing the button ends the typing of a name, and a button that then changed or moved would miss the click.
    if (add.ariaLabel !== label) relabel(add, { label, icon: Plus });
    const links = (kind: string) => diagram?.network.elements.filter((link) => link.kind === kind).length ?? 0;
    const counts = { symbol: diagram?.symbols.length ?? 0, arrow: links("arrow"), line: links("line") };
    const parts = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : []));
    summary.textContent = parts.length > 0 ? `Found ${parts.join(", ")}` : "";
    const notes = diagram?.problems.filter(({ parts }) => parts.length === 0) ?? [];
    problems.replaceChildren(...notes.map(({ message }) => el("p", { className: "problem" }, message)));
    for (const each of exports) each.hidden = parts.length === 0;
  });
  return section("This sketch", add, hint, summary, problems, el("div", { className: "shape-actions" }, ...exports));
}
