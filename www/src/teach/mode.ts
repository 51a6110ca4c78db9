// The Teach mode: box and name the symbols in a few sketches, and a whole new kind of diagram is read from then on.
import "./teach.css";

import { GraduationCap } from "lucide";

import type { App, Mode } from "../app";
import { DeletionStack } from "../ui/deletion";
import { el } from "../ui/dom";
import { boxTool } from "./box-tool";
import { Course } from "./course";
import { DOMAIN_EXTENSION, domainView, importDomain } from "./domain-view";
import { Labeller } from "./labeller";
import { lessonView } from "./lesson-view";
import { drawOverlay } from "./overlay";
import { pageView } from "./page-view";
import { Tags } from "./tags";

export function mountTeaching(app: App): void {
  const course = new Course(app);
  const labeller = new Labeller(app, course);
  const tags = new Tags(app, course, labeller);
  const deletions = new DeletionStack((error) => app.report(error));
  const sections = [
    domainView(app, course, deletions),
    pageView(app, course, labeller, tags),
    lessonView(app, course, deletions),
  ];
  let opened: Promise<void> | undefined;
  labeller.changed.on(() => app.stage.redraw());
  const mode: Mode = {
    id: "teach",
    label: "Teach",
    icon: GraduationCap,
    panel: el("div", { className: "teach-panel" }, ...sections, deletions.element),
    tools: [boxTool(app, labeller, tags)],
    enter() {
      app.stage.layer.append(tags.element);
      labeller.active = true;
      opened ??= course.open();
    },
    leave() {
      tags.element.remove();
      labeller.active = false;
    },
    drawOverlay: (context) => drawOverlay(context, app.stage, labeller),
  };
  app.addMode(mode);
  app.pictures.openers.push({
    accepts: (file) => file.name.toLowerCase().endsWith(`.${DOMAIN_EXTENSION}`),
    async open(file) {
      app.switchTo(mode);
      await opened;
      await importDomain(course, file);
    },
  });
}
