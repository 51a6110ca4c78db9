import { Redo2, Trash2, Undo2 } from "lucide";

import { BLANK, type InkColor, isBlank, type Page } from "../page/page";
import { INK_COLORS } from "../stage/palette";
import type { Stage } from "../stage/stage";
import { eraser, hand, Pen, type Tool } from "../stage/tools";
import { button, el, setPressed } from "./dom";
import { onKeys } from "./shortcuts";
import type { Toasts } from "./toasts";

/** The rail of tools, pen colours and history. */
export class Toolbar {
  readonly element: HTMLElement;
  readonly eraser: Tool;
  readonly hand: Tool;
  readonly pen: Pen;
  readonly #stage: Stage;
  readonly #toolGroup = el("div", { className: "group" });
  #tools: { tool: Tool; element: HTMLElement; stopKey: () => void }[] = [];
  #current: Tool;

  constructor(page: Page, stage: Stage, toasts: Toasts) {
    this.#stage = stage;
    this.#current = this.pen = new Pen(page, stage);
    this.eraser = eraser(page, stage);
    this.hand = hand(stage.view);
    // On an empty page, nothing but the pen is of use.
    page.changed.on(() => {
      if (isBlank(page.content)) this.choose();
    });
    this.element = el(
      "section",
      { className: "toolbar card", ariaLabel: "Tools" },
      this.#toolGroup,
      this.#colorGroup(),
      historyGroup(page, toasts),
    );
  }

  get current(): Tool {
    return this.#current;
  }

  /** Shows a mode's own tools after the common ones. */
  offer(modeTools: Tool[]): void {
    for (const { stopKey } of this.#tools) stopKey();
    const tools = [this.pen, this.eraser, this.hand, ...modeTools];
    this.#tools = tools.map((tool) => {
      const onClick = () => this.choose(tool);
      const face = { label: tool.label, icon: tool.icon, shortcut: tool.key.toUpperCase() };
      return { tool, element: button({ ...face, kind: "icon", onClick }), stopKey: onKeys([tool.key], onClick) };
    });
    this.#toolGroup.replaceChildren(...this.#tools.map(({ element }) => element));
    this.choose(tools.includes(this.#current) ? this.#current : this.pen);
  }

  choose(chosen: Tool = this.pen): void {
    this.#current = chosen;
    this.#stage.surface.style.cursor = chosen.cursor;
    for (const { tool, element } of this.#tools) setPressed(element, tool === chosen);
  }

  #colorGroup(): HTMLElement {
    const choose = (chosen: InkColor) => {
      this.pen.color = chosen;
      for (const { color, element } of swatches) setPressed(element, color === chosen);
      this.choose(this.pen);
    };
    const swatches = INK_COLORS.map((color) => {
      const element = button({ label: `Ink: ${color}`, kind: "icon", onClick: () => choose(color) });
      element.classList.add("swatch");
      element.style.color = `var(--pen-${color})`;
      return { color, element };
    });
    choose(this.pen.color);
    return el("div", { className: "group" }, ...swatches.map(({ element }) => element));
  }
}

function historyGroup(page: Page, toasts: Toasts): HTMLElement {
  const undo = button({ label: "Undo", icon: Undo2, kind: "icon", shortcut: "Ctrl+Z", onClick: () => page.undo() });
  const redo = button({ label: "Redo", icon: Redo2, kind: "icon", shortcut: "Ctrl+Y", onClick: () => page.redo() });
  const clearPage = () => {
    const { worksheet } = page.content;
    page.edit(worksheet ? { ...BLANK, worksheet } : BLANK);
    toasts.notify("The page is cleared.", { label: "Bring it back", run: page.wayBack() });
  };
  const clear = button({ label: "Clear the page", icon: Trash2, kind: "icon", onClick: clearPage });
  const update = () => {
    undo.disabled = !page.canUndo;
    redo.disabled = !page.canRedo;
    clear.disabled = isBlank(page.content);
  };
  onKeys(["ctrl+z"], () => page.undo());
  onKeys(["ctrl+y", "ctrl+shift+z"], () => page.redo());
  page.changed.on(update);
  update();
  return el("div", { className: "group" }, undo, redo, clear);
}
