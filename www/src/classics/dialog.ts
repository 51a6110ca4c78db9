// Adds the diagram to the teacher's classics, and manages those.
import type { Chalkwork, Classic, Diagram } from "chalkwork";
import { Download, Upload } from "lucide";

import { createDeleteButton, DeletionStack } from "../ui/deletion";
import { field, openDialog } from "../ui/dialog";
import { button, download, el } from "../ui/dom";
import { classicsIn, fileOf, keepClassics, MAX_LENGTH, ownClassics } from "./store";

const MAX_NAME = 60;
const MAX_ABOUT = 200;
const GROUND_NET = "n0";

/** Only what a name depends on. */
function classicOf(name: string, about: string, { domain, network }: Diagram): Classic {
  const nodes = network.nodes.map(({ id, kind }) => ({ id, kind }));
  const elements = network.elements.map(({ id, kind, nodes: ends }) => ({ id, kind, nodes: ends }));
  const grounded = nodes.some(({ id }) => id === GROUND_NET);
  return { name, about, ...(grounded && { grounded }), domain, network: { nodes, elements } };
}

export function openClassics(chalk: Chalkwork, diagram: Diagram, changed: () => void): void {
  const name = el("input", { type: "text", required: true, pattern: ".*\\S.*", maxLength: MAX_NAME, autofocus: true });
  const about = el("input", { type: "text", maxLength: MAX_ABOUT });
  const list = el("ul", { className: "own-classics" });
  const status = el("p", { className: "hint", role: "status" });
  const showError = (error: unknown) => (status.textContent = error instanceof Error ? error.message : String(error));
  const deletions = new DeletionStack(showError);
  const applyChange = async (action: () => Promise<void> | void) => {
    status.textContent = "";
    await action();
    list.replaceChildren(...ownClassics().map(row));
    changed();
  };
  const attempt = (action: () => Promise<void> | void) => applyChange(action).catch(showError);
  const row = (classic: Classic) => {
    const remove = async () => {
      const index = ownClassics().findIndex((other) => JSON.stringify(other) === JSON.stringify(classic));
      await applyChange(() => keepClassics(ownClassics().filter((_, other) => other !== index)));
      const restore = () => keepClassics(ownClassics().toSpliced(index, 0, classic));
      deletions.push(`“${classic.name}” is deleted.`, () => applyChange(restore));
    };
    const onClick = () => void remove().catch(showError);
    return el("li", {}, classic.name, createDeleteButton({ label: `Remove ${classic.name}`, onClick }));
  };

  const picker = el("input", { type: "file", accept: ".json,application/json" });
  picker.onchange = () =>
    attempt(async () => {
      const [file] = picker.files ?? [];
      picker.value = "";
      if (!file) return;
      if (file.size > MAX_LENGTH) throw new Error("This file is too large to be one of classics.");
      const classics = classicsIn(await file.text());
      await chalk.identify(diagram, { classics });
      keepClassics([...ownClassics(), ...classics]);
    });
  const save = () => download("classics.json", new Blob([fileOf(ownClassics())], { type: "application/json" }));

  const add = el("button", { type: "submit", className: "button primary-button" }, "Add this diagram");
  const form = el("form", { className: "classic-form" }, field("Name", name), field("What it shows", about), add);
  form.onsubmit = (event) => {
    event.preventDefault();
    void attempt(() => {
      keepClassics([classicOf(name.value.trim(), about.value.trim(), diagram), ...ownClassics()]);
      dialog.close();
    });
  };
  const advice = el(
    "p",
    { className: "hint" },
    "Whenever this network is drawn, in any layout, it will get your name.",
  );
  const dialog = openDialog(
    "Your classics",
    [advice, form, list, deletions.element, status],
    [
      button({ label: "Add from a file", icon: Upload, onClick: () => picker.click() }),
      button({ label: "Save as a file", icon: Download, onClick: () => void attempt(save) }),
    ],
  );
  void attempt(() => undefined);
}
