// Worksheets: a board with a prompt and an answer. docs/classroom.md describes them.
import "./worksheet.css";

import { ClipboardList } from "lucide";

import type { App } from "../app";
import type { DiagramHost } from "../diagram/host";
import { onKeys } from "../ui/shortcuts";
import { openAuthoring } from "./author";
import { Task } from "./task";

export function mountWorksheets(app: App, host: DiagramHost): void {
  const task = new Task(app, host.session);
  host.addSection("task", task.element);
  host.addOverlay((context) => task.drawOverlay(context));
  onKeys(["w"], () => task.advance());
  app.share.add(() => {
    const { subject } = host.session;
    const answer = subject?.diagram.network.elements.length ? subject : undefined;
    const run = () => answer && openAuthoring(app, answer);
    return [
      { label: "Worksheet…", icon: ClipboardList, disabled: !answer, hint: answer ? "" : "Draw the answer", run },
    ];
  });
}
