// The menu that overrules the domain that recognition found for a diagram.
import type { Domain } from "chalkwork";

import { type Box, overlap } from "../../page/box";
import { contentBox, isBlank, type Page } from "../../page/page";
import { el } from "../../ui/dom";
import { reachOf } from "../parts";
import type { Session } from "../session";

const AUTOMATIC = "";

export class ReadAs {
  readonly element: HTMLElement;
  readonly #automatic = new Option("", AUTOMATIC);
  readonly #select: HTMLSelectElement;

  constructor(
    private readonly page: Page,
    private readonly session: Session,
  ) {
    const options = Object.entries(session.domains).map(([domain, { label }]) => new Option(label, domain));
    this.#select = el("select", { ariaLabel: "Read as", onchange: () => this.#choose() }, this.#automatic, ...options);
    this.element = el("label", { className: "caption read-as" }, "Read as", this.#select);
  }

  update(): void {
    const { content } = this.page;
    this.element.hidden = isBlank(content);
    if (this.element.hidden) return;
    const named = content.readAs?.findLast(({ box }) => overlap(box, this.#place()));
    const found = !named && this.session.subject?.domain.label;
    this.#automatic.text = found ? `${found} (automatic)` : "Automatic";
    this.#select.value = named?.domain ?? AUTOMATIC;
  }

  /** A misread diagram may cover only part of its drawing, so one that is alone stands for the whole page. */
  #place(): Box {
    const { subject, subjects } = this.session;
    const { content } = this.page;
    return content.region ?? (subject && subjects.length > 1 ? reachOf(subject.diagram) : contentBox(content));
  }

  #choose(): void {
    const [{ content }, box, { value }] = [this.page, this.#place(), this.#select];
    const elsewhere = content.readAs?.filter((named) => !overlap(named.box, box)) ?? [];
    const readAs = value === AUTOMATIC ? elsewhere : [...elsewhere, { box, domain: value as Domain }];
    this.page.edit({ ...content, readAs });
    this.#select.blur();
  }
}
