// The label under each object, where a guess is confirmed or a name is typed.
import { Check, Pencil } from "lucide";

import type { App } from "../app";
import { centre } from "../page/box";
import { TagLayout, type TagPlacement } from "../stage/tag-layout";
import { button, el, reconcileChildren, relabel } from "../ui/dom";
import type { Guesser, PageObject } from "./guesser";

/** As the library limits it. */
export const MAX_LABEL = 200;

class Tag {
  readonly element = el("form", { className: "shape-tag card" });
  readonly #name: HTMLElement;
  readonly #confirm: HTMLElement;
  readonly #rename: HTMLElement;
  readonly #field = el("input", { ariaLabel: "Name", placeholder: "What is it?", maxLength: MAX_LABEL, size: 14 });
  #label: string | null = null;

  /** `object` is replaced if its strokes are regrouped while a name is being typed. */
  constructor(
    public object: PageObject,
    guesser: Guesser,
  ) {
    const startTyping = () => {
      guesser.select(this.object);
      this.element.classList.add("typing");
      this.#field.focus({ preventScroll: true });
    };
    const teach = (label: string | null) => label && guesser.teach(label, this.object);
    this.#name = button({ label: "", onClick: () => (this.#label ? guesser.select(this.object) : startTyping()) });
    this.#confirm = button({ label: "Confirm", icon: Check, kind: "icon", onClick: () => teach(this.#label) });
    this.#rename = button({ label: "Give another name", icon: Pencil, kind: "icon", onClick: startTyping });
    this.#field.enterKeyHint = "done";
    this.#field.onblur = () => {
      // Switching to another window also fires `blur`, and the typing goes on afterwards.
      if (this.isTyping) return;
      teach(this.#field.value.trim());
      this.#field.value = "";
      this.element.classList.remove("typing");
    };
    this.#field.onkeydown = ({ key }) => {
      if (key !== "Escape") return;
      this.#field.value = "";
      this.#field.blur();
    };
    this.element.onsubmit = (event) => {
      event.preventDefault();
      this.#field.blur();
    };
    this.element.append(this.#name, this.#confirm, this.#rename, this.#field);
  }

  get isTyping(): boolean {
    return document.activeElement === this.#field;
  }

  show(selected: boolean): void {
    const guess = typeof this.object.guess === "object" ? this.object.guess : undefined;
    this.element.hidden = !guess && !this.isTyping;
    if (!guess) return;
    this.#label = guess.taught ?? guess.label;
    const label = guess.taught ?? (guess.label ? `${guess.label}?` : "Name it");
    // Replacing the button's children between a press and its release would cancel the click.
    if (label !== this.#name.ariaLabel) relabel(this.#name, { label });
    this.#confirm.hidden = guess.taught !== null || guess.label === null;
    this.#rename.hidden = this.#label === null;
    this.element.classList.toggle("taught", guess.taught !== null);
    this.element.classList.toggle("selected", selected);
  }
}

export class Tags {
  readonly element = el("div", { className: "shape-tags" });
  readonly #layout: TagLayout;
  #tags: Tag[] = [];

  constructor(
    private readonly app: App,
    private readonly guesser: Guesser,
  ) {
    this.#layout = new TagLayout(app.stage.view, this.element, () => this.#getPlacements());
    guesser.changed.on(() => this.#update());
    for (const signal of [app.page.changed, guesser.changed]) {
      signal.on(() => this.element.setAttribute("aria-busy", String(guesser.isBehind)));
    }
  }

  #update(): void {
    const { objects, selected } = this.guesser;
    const typing = this.#tags.find((tag) => tag.isTyping);
    if (typing && !objects.includes(typing.object)) {
      const lines = new Set(typing.object.strokes);
      typing.object = objects.find(({ strokes }) => strokes.some((line) => lines.has(line))) ?? typing.object;
    }
    const reusable = typing ? [typing, ...this.#tags] : this.#tags;
    this.#tags = objects.map(
      (object) => reusable.find((tag) => tag.object === object) ?? new Tag(object, this.guesser),
    );
    for (const tag of this.#tags) tag.show(tag.object === selected);
    reconcileChildren(
      this.element,
      this.#tags.map(({ element }) => element),
    );
    this.#layout.update();
  }

  #getPlacements(): TagPlacement[] {
    return this.#tags.map(({ element, object: { box } }) => {
      return { element, target: box, position: this.app.stage.view.toScreen({ x: centre(box).x, y: box[3] }) };
    });
  }
}
