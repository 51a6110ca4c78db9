// The panel's first section: which domain is open, its name, and its file.
import { ChalkworkError } from "chalkwork";
import { Download, Ellipsis, Plus, Trash2, Upload } from "lucide";

import type { App } from "../app";
import { fileName } from "../boards/files";
import type { DeletionStack } from "../ui/deletion";
import { download, el, section } from "../ui/dom";
import { type MenuEntry, menuButton } from "../ui/menu";
import type { Course } from "./course";
import { newDomain } from "./store";
import { MAX_NAME } from "./tags";

export const DOMAIN_EXTENSION = "chalkdomain";
/** As the package limits it. A larger file is refused before it is read. */
const MAX_FILE_BYTES = 200_000_000;

export async function importDomain(course: Course, file: File): Promise<void> {
  const refuse = (reason: string) => new Error(`“${file.name}” cannot be opened: ${reason}.`);
  if (file.size > MAX_FILE_BYTES) throw refuse(`the limit is ${MAX_FILE_BYTES / 1e6} MB`);
  await course.import(new Uint8Array(await file.arrayBuffer())).catch((error: unknown) => {
    throw error instanceof ChalkworkError ? refuse(error.message) : error;
  });
}

async function removeDomain(course: Course, deletions: DeletionStack): Promise<void> {
  const { saved } = course;
  course.cancel();
  const removed = (await course.store.remove(saved.id)) ?? saved;
  await course.open();
  // Another window that still had it open may have saved it again, with newer sketches.
  const restore = async () => course.open((await course.store.update(removed, (stored) => stored)).id);
  deletions.push(`“${removed.name}” is deleted.`, restore);
}

async function downloadDomain(course: Course): Promise<void> {
  const { name, text } = await course.exportFile();
  // A browser would add ".json" to a name if the type said JSON.
  download(fileName(name, DOMAIN_EXTENSION), new Blob([text], { type: "application/octet-stream" }));
}

export function domainView(app: App, course: Course, deletions: DeletionStack): HTMLElement {
  const report = (error: unknown) => app.report(error);
  const picker = el("input", { type: "file", hidden: true, ariaLabel: "A taught domain's file" });
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) importDomain(course, file).catch(report);
    picker.value = "";
  };
  const name = el("input", { type: "text", ariaLabel: "Name of the domain", maxLength: MAX_NAME });
  name.onchange = () => {
    name.value = name.value.trim() || course.saved.name;
    course.rename(name.value).catch(report);
  };
  const save = () => void downloadDomain(course).catch(report);
  let shownName = "";

  let others: { id: string; name: string }[] = [];
  const entries = (): MenuEntry[] => [
    { label: "New domain", icon: Plus, run: () => course.show(newDomain()) },
    { label: "Open a domain's file", icon: Upload, run: () => picker.click() },
    { label: "Save as a file", icon: Download, hint: `.${DOMAIN_EXTENSION}`, disabled: !course.isLearned, run: save },
    { label: "Delete this domain", icon: Trash2, run: () => void removeDomain(course, deletions).catch(report) },
    ...(others.length > 0 ? ["Your other domains"] : []),
    ...others.map(({ id, name }) => ({ label: name, run: () => void course.open(id) })),
  ];
  course.changed.on(() => {
    const isEdited = document.activeElement === name && name.value !== shownName;
    shownName = course.saved.name;
    if (!isEdited && name.value !== shownName) name.value = shownName;
    // The course has said so if there is no storage.
    void course.store.list().then(
      (all) => (others = all.filter(({ id }) => id !== course.saved.id)),
      () => [],
    );
  });
  const menu = menuButton({ label: "Domains and files", icon: Ellipsis, kind: "icon" }, entries);
  return section("Kind of diagram", el("div", { className: "teach-row" }, name, menu, picker));
}
