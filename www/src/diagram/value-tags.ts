// Each value that was read, beside its ink. A tap edits it, or accepts it if it is only a suggestion.
import "./value-tags.css";

import type { TextLabel } from "chalkwork";

import type { App } from "../app";
import { el, reconcileChildren } from "../ui/dom";
import { matchPart } from "./match-part";
import { formatValue, nameOfPart, parseValue } from "./notation";
import { plainName } from "./panel/math";
import { typedValue, valueChange } from "./part-values";
import type { Session } from "./session";
import type { Subject } from "./subject";

class Tag {
  readonly element = el("span", { className: "value-tag" });
  readonly #button = el("button", { type: "button", onclick: (event) => this.#tap(event) });
  readonly #field = el("input", { type: "text", hidden: true, enterKeyHint: "done", autocapitalize: "off" });

  constructor(
    private readonly app: App,
    private readonly session: Session,
    private subject: Subject,
    public label: TextLabel,
  ) {
    this.#field.oninput = () => this.#field.setCustomValidity("");
    this.#field.onkeydown = (event) => this.#press(event);
    this.#field.onblur = () => {
      if (!this.#field.hidden && !this.#commit()) app.notify(this.#field.validationMessage);
      this.#setEditing(false);
    };
    this.element.append(this.#button, this.#field);
    this.update();
  }

  get isEditing(): boolean {
    return !this.#field.hidden;
  }

  /** Moves to the same part's label in a newer recognition. If there is none, it reports that the edit is dropped. */
  rebind(subject: Subject | undefined): void {
    const part = subject?.motion && matchPart(this.label.part, this.subject.diagram, subject.diagram);
    const label = subject?.marks.values.find((each) => each.part === part && each.unit === this.label.unit);
    if (subject && label) {
      this.subject = subject;
      this.label = label;
      return;
    }
    const text = this.#field.value.trim();
    if (text !== this.#text) this.app.report(`“${text}” was not applied to ${this.#name}, whose drawing has changed.`);
    this.#setEditing(false);
  }

  get #name(): string {
    return plainName(nameOfPart(this.subject.diagram, this.label.part));
  }

  get #unit(): string {
    return this.label.unit ?? "";
  }

  get #typed(): number | undefined {
    return typedValue(this.app.page.content.values, this.subject.diagram, this.label.part);
  }

  /** What a tap would accept. */
  get #offer(): number | undefined {
    return this.#typed === undefined ? this.label.suggestion : undefined;
  }

  get #text(): string {
    return formatValue(this.#typed ?? this.label.value ?? this.label.suggestion ?? 0, this.#unit);
  }

  update(): void {
    const { value } = this.label;
    this.#field.ariaLabel = `Value of ${this.#name} in ${this.#unit}`;
    this.#field.placeholder = value === undefined ? this.#unit : formatValue(value, this.#unit);
    const isOffered = this.#offer !== undefined;
    const isChanged = ![undefined, this.label.value, this.label.suggestion].includes(this.#typed);
    const origin = isChanged ? "typed in place of what is written" : "as written";
    this.element.dataset.state = isOffered ? "suggested" : isChanged ? "typed" : "read";
    this.#button.textContent = isOffered ? `${this.#text}?` : this.#text;
    this.#button.title = this.#button.ariaLabel = isOffered
      ? `Use ${this.#text}? for ${this.#name}: its label is hard to read`
      : `Edit ${this.#name}: ${this.#text}, ${origin}`;
    this.#button.disabled = this.subject.motion === undefined;
  }

  #tap({ detail }: MouseEvent): void {
    if (this.#offer === undefined) this.#setEditing(true);
    else if (!this.#set(() => this.#offer)) this.app.notify(this.#field.validationMessage);
    // Or the space bar would tap it again instead of playing.
    if (detail > 0) this.#button.blur();
  }

  #press(event: KeyboardEvent): void {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Enter" && !this.#commit()) return void this.#field.reportValidity();
    this.#setEditing(false);
    this.#button.focus();
  }

  #setEditing(editing: boolean): void {
    this.#field.hidden = !editing;
    this.#button.hidden = editing;
    if (!editing) return;
    this.#field.setCustomValidity("");
    this.#field.value = this.#text;
    this.#field.focus();
    this.#field.select();
  }

  /** An empty field goes back to what is written. */
  #commit(): boolean {
    const text = this.#field.value.trim();
    return text === this.#text || this.#set(() => (text === "" ? undefined : parseValue(text, this.#unit)));
  }

  /** Whether the value was understood and taken. If not, the field holds the reason. */
  #set(value: () => number | undefined): boolean {
    try {
      this.session.set(this.label.part, valueChange(this.subject.diagram, this.label.part, value()));
      this.update();
      return true;
    } catch (error) {
      this.#field.setCustomValidity(error instanceof Error ? error.message : String(error));
      return false;
    }
  }
}

export function valueTags(app: App, session: Session): HTMLElement {
  const element = el("div", { className: "value-tags", role: "group", ariaLabel: "Written values" });
  let shown: { subject: Subject | undefined; tags: Tag[] } = { subject: undefined, tags: [] };

  const updatePositions = () => {
    const { subject, tags } = shown;
    // Ink that moves leaves its tags behind.
    const isMoving = !subject?.domain.inkStaysStill && subject?.motion?.run.pose() !== undefined;
    element.hidden = tags.length === 0 || isMoving;
    for (const tag of element.hidden ? [] : tags) {
      const at = subject?.marks.placeOfValue(tag.label.part);
      const { x, y } = app.stage.view.toScreen(at ?? { x: 0, y: 0 });
      Object.assign(tag.element.style, { left: `${x}px`, top: `${y}px` });
    }
  };
  const update = () => {
    const { subject } = session;
    if (subject !== shown.subject) {
      const editing = shown.tags.find((tag) => tag.isEditing);
      editing?.rebind(subject);
      const tags =
        subject?.marks.values.map((label) =>
          label === editing?.label ? editing : new Tag(app, session, subject, label),
        ) ?? [];
      shown = { subject, tags };
      reconcileChildren(
        element,
        tags.map((tag) => tag.element),
      );
    }
    for (const tag of shown.tags) tag.update();
    updatePositions();
  };
  for (const signal of [session.changed, session.runChanged, app.page.changed]) signal.on(update);
  app.stage.view.changed.on(updatePositions);
  return element;
}
