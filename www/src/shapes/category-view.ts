// One category of the library: a row that opens to show its generalizations and examples.
import type { CategoryView, ExampleView, GeneralizationView, Library } from "chalkwork";
import { X } from "lucide";

import type { App } from "../app";
import { createDeleteButton } from "../ui/deletion";
import { el } from "../ui/dom";
import type { LibraryStore } from "./store";
import { MAX_LABEL } from "./tags";
import { byLikelihood, thumbnail } from "./thumbnail";

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function drawGeneralization({ edges, members }: GeneralizationView): SVGElement {
  return thumbnail(edges.map(byLikelihood), `Learned from ${counted(members, "example")}`);
}

async function teachExamples(library: Library, label: string, examples: ExampleView[]): Promise<void> {
  for (const { strokes } of examples) await library.teach(label, { strokes });
}

/** Finds the example by its strokes, since ids change whenever another window's save is loaded. */
async function removeExample(library: Library, label: string, { strokes }: ExampleView): Promise<boolean> {
  const key = JSON.stringify(strokes);
  const { examples } = await library.category(label);
  const example = examples.find((each) => JSON.stringify(each.strokes) === key);
  if (example) await library.removeExample(example.id);
  return example !== undefined;
}

/** It is updated in place, so that its name field survives a refresh of the list. */
export class CategoryRow {
  readonly element: HTMLDetailsElement;
  readonly #summary = el("summary");
  readonly #generalizations = el("div", { className: "shape-gallery" });
  readonly #examples = el("div", { className: "shape-gallery" });
  #shownKey = "";

  constructor(
    private readonly app: App,
    private readonly store: LibraryStore,
    private readonly label: string,
  ) {
    const field = el("input", { value: label, ariaLabel: `Rename “${label}”`, maxLength: MAX_LABEL });
    field.onchange = () => void this.#rename(field.value.trim()).then(() => (field.value = label));
    const remove = createDeleteButton({ label: `Delete “${label}”`, onClick: () => void this.#remove() });
    this.element = el(
      "details",
      { className: "shape-category" },
      this.#summary,
      el("div", { className: "row" }, field, remove),
      el("p", { className: "hint" }, "What it has learned, with the likelier edges darker:"),
      this.#generalizations,
      el("p", { className: "hint" }, "Examples:"),
      this.#examples,
    );
  }

  update({ examples, generalizations }: CategoryView): void {
    const key = JSON.stringify(examples.map(({ strokes }) => strokes));
    if (key === this.#shownKey) return;
    this.#shownKey = key;
    const commonest = generalizations.reduce((best, other) => (other.members > best.members ? other : best));
    this.#summary.replaceChildren(
      drawGeneralization(commonest),
      el("span", { className: "label" }, this.label),
      el("span", { className: "hint" }, counted(examples.length, "example")),
    );
    this.#generalizations.replaceChildren(...generalizations.map(drawGeneralization));
    this.#examples.replaceChildren(...examples.map((example) => this.#createExample(example)));
  }

  #createExample(example: ExampleView): HTMLElement {
    const onClick = () => void this.#removeExample(example);
    const traces = example.strokes.map((points) => ({ points }));
    return el(
      "div",
      { className: "shape-example" },
      thumbnail(traces, `An example of “${this.label}”`),
      createDeleteButton({ label: "Remove this example", icon: X, onClick }),
    );
  }

  async #rename(newLabel: string): Promise<void> {
    const { label } = this;
    if (newLabel === "" || newLabel === label) return;
    let examples: ExampleView[] = [];
    const rename = async (library: Library) => {
      ({ examples } = await library.category(label));
      await library.rename(label, newLabel);
    };
    const edited = await this.store.edit(rename, (library) => teachExamples(library, label, examples));
    if (edited) this.app.notify(`“${label}” is now “${newLabel}”.`);
  }

  async #remove(): Promise<void> {
    const { label } = this;
    let examples: ExampleView[] = [];
    const remove = async (library: Library) => {
      ({ examples } = await library.category(label));
      await library.remove(label);
    };
    const edited = await this.store.edit(remove, (library) => teachExamples(library, label, examples));
    if (edited) this.app.notify(`Deleted “${label}”. Undo in Library brings it back.`);
  }

  async #removeExample(example: ExampleView): Promise<void> {
    const { label } = this;
    const edited = await this.store.edit(
      (library) => removeExample(library, label, example),
      (library) => teachExamples(library, label, [example]),
    );
    if (edited?.result) this.app.notify(`Removed an example of “${label}”. Undo in Library brings it back.`);
  }
}
