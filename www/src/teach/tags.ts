// The name on each box, which is typed or corrected in place.
import { X } from "lucide";

import type { App } from "../app";
import type { Box } from "../page/box";
import { TagLayout, type TagPlacement } from "../stage/tag-layout";
import { createDeleteButton } from "../ui/deletion";
import { el } from "../ui/dom";
import { type Course, kindsOf } from "./course";
import type { Labeller, ShownBox } from "./labeller";
import { BOX_MARGIN } from "./overlay";

/** As a lesson limits it. */
export const MAX_NAME = 60;
const PLACEHOLDER = "Name it";

interface Tag {
  element: HTMLElement;
  field: HTMLInputElement;
  shown: ShownBox;
}

export class Tags {
  readonly #kinds = el("datalist", { id: "taught-kinds" });
  readonly element = el("div", { role: "group", ariaLabel: "Boxes" }, this.#kinds);
  readonly #tags = new Map<Box, Tag>();
  readonly #layout: TagLayout;

  constructor(
    private readonly app: App,
    private readonly course: Course,
    private readonly labeller: Labeller,
  ) {
    labeller.changed.on(() => this.#update());
    this.#layout = new TagLayout(app.stage.view, this.element, () => this.#getPlacements());
  }

  focus(box: Box | undefined): void {
    // After the pointer's own events, which move the focus too.
    requestAnimationFrame(() => box && this.#tags.get(box)?.field.focus({ preventScroll: true }));
  }

  #update(): void {
    const { boxes } = this.labeller;
    for (const [box, { element }] of this.#tags) {
      if (boxes.some((shown) => shown.box === box)) continue;
      this.#tags.delete(box);
      element.remove();
    }
    let before: Element = this.#kinds;
    for (const [index, shown] of boxes.entries()) {
      const tag = this.#tags.get(shown.box) ?? this.#create(shown);
      if (!this.#tags.has(shown.box)) before.after(tag.element);
      if (tag.shown.kind !== shown.kind) tag.field.value = shown.kind;
      this.#tags.set(shown.box, Object.assign(tag, { shown }));
      tag.field.ariaLabel = `Name of box ${index + 1}${shown.source === "doubtful" ? ", a doubtful guess" : ""}`;
      tag.element.dataset.source = shown.source;
      fit(tag.field);
      before = tag.element;
    }
    const kinds = new Set([...kindsOf(this.course.saved.sketches).keys(), ...boxes.flatMap(({ kind }) => kind || [])]);
    this.#kinds.replaceChildren(...[...kinds].map((value) => el("option", { value })));
    this.#layout.update();
  }

  #create(shown: ShownBox): Tag {
    const { box } = shown;
    const field = el("input", {
      value: shown.kind,
      placeholder: PLACEHOLDER,
      maxLength: MAX_NAME,
      enterKeyHint: "next",
    });
    Object.assign(field, { autocapitalize: "none", spellcheck: false }).setAttribute("list", this.#kinds.id);
    const name = () => {
      const kind = field.value.trim().replace(/\s+/g, " ");
      const tag = this.#tags.get(box);
      if (tag && kind !== tag.shown.kind) this.labeller.set(box, { box, kind });
    };
    field.oninput = () => fit(field);
    field.onfocus = () => {
      this.labeller.pin(this.#tags.get(box)?.shown);
      field.select();
    };
    field.onblur = () => this.labeller.pin(undefined);
    field.onchange = name;
    const remove = createDeleteButton({
      label: "Remove the box",
      icon: X,
      onClick: () => this.labeller.set(box, { box, kind: null }),
    });
    // The field must keep the focus, or the button would hide before it is clicked.
    remove.onpointerdown = (event) => event.preventDefault();
    const element = el("form", { className: "teach-tag" }, field, remove);
    element.onsubmit = (event) => {
      event.preventDefault();
      name();
      const next = this.labeller.boxes.find((other) => other.kind === "" && other.box !== box);
      if (next) this.#tags.get(next.box)?.field.focus({ preventScroll: true });
      else field.blur();
    };
    return { element, field, shown };
  }

  #getPlacements(): TagPlacement[] {
    return Array.from(this.#tags, ([box, { element }]) => {
      const { x, y } = this.app.stage.view.toScreen({ x: box[0], y: box[1] });
      return { element, target: box, position: { x: x - BOX_MARGIN, y: y - BOX_MARGIN } };
    });
  }
}

function fit(field: HTMLInputElement): void {
  field.style.setProperty("--letters", String((field.value || PLACEHOLDER).length));
}
