// The panel's list of what has been taught, with undo and the library file.
import { Download, Undo2, Upload } from "lucide";

import type { App } from "../app";
import { button, download, el, reconcileChildren, section } from "../ui/dom";
import { latest } from "../ui/latest";
import { CategoryRow, counted } from "./category-view";
import type { LibraryStore } from "./store";

/** The newest this many categories are listed, and a search finds the rest. */
const LISTED = 20;
/** As the library limits it. A larger file is refused before it is read. */
const MAX_FILE_BYTES = 200_000_000;
/** How much of a file is searched for its format's name. */
const HEADER_BYTES = 4096;

export async function isLibraryFile(file: File): Promise<boolean> {
  return /"format"\s*:\s*"chalkwork-library"/.test(await file.slice(0, HEADER_BYTES).text());
}

export async function importFile(file: File, app: App, store: LibraryStore): Promise<void> {
  if (file.size > MAX_FILE_BYTES) throw new Error(`“${file.name}” is too large to be a shape library.`);
  const added = (await store.edit(async (library) => library.import(await file.text(), file.name)))?.result;
  if (added === 0) app.notify(`“${file.name}” has nothing that is not in your library already.`);
  else if (added) app.notify(`Added ${counted(added, "example")} from “${file.name}”.`);
}

async function exportFile(store: LibraryStore): Promise<void> {
  const text = await store.use((library) => library.export());
  download("shapes.chalkwork.json", new Blob([text], { type: "application/json" }));
}

export function libraryView(app: App, store: LibraryStore): { element: HTMLElement; refresh: () => void } {
  const report = (error: unknown) => app.report(error);
  const picker = el("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) importFile(file, app, store).catch(report);
    picker.value = "";
  };
  const undo = button({ label: "Undo", icon: Undo2, onClick: () => store.undo() });
  undo.title = undo.ariaLabel = "Undo the last change to the library";
  const open = button({ label: "Import", icon: Upload, onClick: () => picker.click() });
  const save = button({ label: "Export", icon: Download, onClick: () => void exportFile(store).catch(report) });
  const search = el("input", { type: "search", placeholder: "Find a shape", ariaLabel: "Find a shape", hidden: true });
  const list = el("div", { className: "shape-categories" });
  const note = el("p", { className: "hint" }, "Opening your library…");
  let rows = new Map<string, CategoryRow>();

  const render = () =>
    store.use(async (library) => {
      const labels = await library.labels();
      const matches = labels.filter((label) => label.toLowerCase().includes(search.value.trim().toLowerCase()));
      const categories = await Promise.all(matches.slice(-LISTED).map((label) => library.category(label)));
      const previousRows = rows;
      rows = new Map();
      for (const category of categories.reverse()) {
        const row = previousRows.get(category.label) ?? new CategoryRow(app, store, category.label);
        row.update(category);
        rows.set(category.label, row);
      }
      reconcileChildren(
        list,
        Array.from(rows.values(), (row) => row.element),
      );
      undo.disabled = !store.canUndo;
      save.disabled = labels.length === 0;
      search.hidden = labels.length <= LISTED && search.value === "" && document.activeElement !== search;
      note.textContent = labels.length === 0 ? "No shapes yet." : `Showing ${rows.size} of ${labels.length}.`;
      note.hidden = labels.length > 0 && rows.size === labels.length;
    });
  const refresh = latest(() => render().catch(report));
  search.oninput = refresh;
  store.changed.on(refresh);
  const actions = el("div", { className: "shape-actions" }, undo, open, save, picker);
  return { element: section("Library", actions, search, list, note), refresh };
}
