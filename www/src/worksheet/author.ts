// The teacher's side: a prompt for the diagram that is on the page, shared as a link or a file.
import { Download, Link, Play } from "lucide";

import type { App } from "../app";
import { doubtedBy } from "../correct/doubts";
import { inventory } from "../diagram/panel/inventory";
import type { Subject } from "../diagram/subject";
import { BLANK, type Content } from "../page/page";
import { adviceOn } from "../share/menu";
import { field, openDialog } from "../ui/dialog";
import { button, el } from "../ui/dom";
import { createWorksheet, MAX_PROMPT } from "./worksheet";

/** Closing the dialog to mend the answer does not lose the prompt. */
let draft = "";

export function openAuthoring(app: App, subject: Subject): void {
  const placeholder = "Draw a quarter car: a body and a wheel, the suspension between them, and the tyre.";
  const prompt = el("textarea", { rows: 4, maxLength: MAX_PROMPT, required: true, autofocus: true, placeholder });
  const link = el("input", { type: "text", readOnly: true, onfocus: () => link.select() });
  const linkField = Object.assign(field("Link", link), { hidden: true });
  const status = el("p", { className: "hint", role: "status" });
  prompt.value = draft;
  prompt.oninput = () => {
    draft = prompt.value;
    linkField.hidden = true;
    status.textContent = "";
  };

  const withWorksheet = (job: (content: Content) => Promise<void>) => () => {
    prompt.value = prompt.value.trim();
    if (!prompt.reportValidity()) return;
    const content = { ...BLANK, worksheet: createWorksheet(prompt.value, subject.diagram) };
    job(content).catch(
      (error: unknown) => (status.textContent = error instanceof Error ? error.message : String(error)),
    );
  };
  const copy = withWorksheet(async (content) => {
    link.value = await app.boards.link(content);
    linkField.hidden = false;
    link.focus();
    const tell = (outcome: string) => (status.textContent = [outcome, ...adviceOn(link.value)].join(" "));
    try {
      await navigator.clipboard.writeText(link.value);
      tell("The link is copied.");
    } catch {
      // Plain HTTP has no clipboard, and a browser may refuse it.
      tell("Copy the link from its field.");
    }
  });
  const save = withWorksheet(async (content) => {
    await app.boards.saveFile(content);
    status.textContent = "The file is saved. Students open it with Open, or drop it on the page.";
  });
  const attempt = withWorksheet(async (content) => {
    await app.boards.openNew({ content });
    dialog.close();
  });

  const isDoubtful = subject.diagram.problems.some((problem) => problem.blocking || doubtedBy(problem));
  const dialog = openDialog(
    "Make a worksheet",
    [
      field("What should students draw?", prompt),
      el("p", {}, el("b", {}, "The answer"), ` is your diagram: ${inventory(subject)}.`),
      el("p", { className: "caution", hidden: !isDoubtful }, "Some of it is in doubt. Check the marked parts first."),
      el(
        "p",
        { className: "hint" },
        "Students get a blank board and hints, never your ink. The answer is in the link, so this is no exam.",
      ),
      linkField,
      status,
    ],
    [
      button({ label: "Try it", icon: Play, onClick: attempt }),
      button({ label: "Save a file", icon: Download, onClick: save }),
      ...(app.seat ? [] : [button({ label: "Copy the link", icon: Link, kind: "primary", onClick: copy })]),
    ],
  );
}
