// The frame that features mount in: one page of ink, the canvas, the bars and the modes.
import type { Chalkwork, Point } from "chalkwork";
import { FolderOpen, type IconNode } from "lucide";

import { Boards } from "./boards/boards";
import { boardsButton } from "./boards/list";
import logo from "./icon.svg";
import { type Box, distance, grow, sizeOf, union } from "./page/box";
import { type Content, contentBox, isBlank, Page } from "./page/page";
import { Pictures } from "./page/pictures";
import { groupGesture } from "./page/undo-group";
import { Share } from "./share/menu";
import { type Intent, Pointers } from "./stage/pointers";
import { type Painter, Stage } from "./stage/stage";
import type { Gesture, Tool } from "./stage/tools";
import { panelButton, presentationButton, themeButton } from "./ui/appearance";
import { button, el, setPressed } from "./ui/dom";
import { helpButton } from "./ui/help";
import { type ToastAction, Toasts } from "./ui/toasts";
import { Toolbar } from "./ui/toolbar";
import { zoomControls } from "./ui/zoom";

export type { Gesture, Tool };

/** A way of reading the page, with a tab in the top bar. */
export interface Mode extends Painter {
  id: string;
  label: string;
  icon: IconNode;
  panel: HTMLElement;
  /** Lies over the free part of the canvas. */
  controls?: HTMLElement;
  tools: Tool[];
  /** What the right button does. */
  secondaryTool?: Tool;
  /** Background work belongs between `enter` and `leave`. */
  enter(): void;
  leave(): void;
  /** What is worth filling the window with, after the whole page. */
  focus?(): Box | undefined;
  /** Offered each touch of the page before the tool is. The tool is undefined for a finger beside a pen. */
  grab?(point: Point, tool: Tool | undefined): Gesture | undefined;
}

/** Room left around fitted strokes for their motion and labels, as a share of their size. */
const FIT_MARGIN = 0.1;

export function withRoom(box: Box): Box {
  return grow(box, FIT_MARGIN * Math.max(...sizeOf(box)));
}

export class App {
  /** In a course page, the name under which this board keeps its work. It has no address of its own there. */
  readonly seat: string | undefined;
  readonly page = new Page();
  readonly stage: Stage;
  readonly toolbar: Toolbar;
  readonly pictures: Pictures;
  readonly boards: Boards;
  readonly share = new Share(this);
  /** What features show beside the ink, and fitting makes room for. */
  readonly extras: (() => Box | undefined)[] = [];
  readonly #toasts = new Toasts();
  readonly #tabs = el("nav", { className: "tabs", ariaLabel: "Mode" });
  readonly #actions = el("div", { className: "group" });
  readonly #panel = el("aside", { className: "panel card", ariaLabel: "Side panel" });
  readonly #controls = el("div", { className: "controls" });
  readonly #modes = new Map<Mode, HTMLElement>();
  #mode: Mode | undefined;

  constructor(
    element: HTMLElement,
    readonly chalk: Promise<Chalkwork>,
  ) {
    this.seat = element.getAttribute("name") ?? undefined;
    const freeArea = el("div", { className: "free-area" });
    this.stage = new Stage(this.page, freeArea);
    this.toolbar = new Toolbar(this.page, this.stage, this.#toasts);
    this.pictures = new Pictures(this);
    this.boards = new Boards(this);
    new Pointers(this.stage, (point, intent) => this.#begin(point, intent), { sharesWheel: Boolean(this.seat) });
    const zoom = zoomControls(this.stage.view, () => this.#fitInTurn());
    const middle = el("main", {}, freeArea, this.#controls, this.#toasts.element);
    const frame = el("div", { className: "frame" }, this.#topBar(), this.toolbar.element, middle, zoom, this.#panel);
    matchMedia("(orientation: portrait)").addEventListener("change", () => this.fit());
    // Set from here, since the single file has only this copy of the icon.
    document.head.append(el("link", { rel: "icon", href: logo }));
    element.append(this.stage.element, frame);
    const open = button({ label: "Open", icon: FolderOpen, shortcut: "Ctrl+O", onClick: () => this.pictures.choose() });
    this.#actions.append(boardsButton(this), open, this.share.element);
  }

  get mode(): Mode | undefined {
    return this.#mode;
  }

  /** The first mode that is added is the one that the app starts in. */
  addMode(mode: Mode): void {
    const tab = button({ label: mode.label, icon: mode.icon, onClick: () => this.switchTo(mode) });
    this.#modes.set(mode, tab);
    this.#tabs.append(tab);
    setPressed(tab, false);
    if (!this.#mode) this.switchTo(mode);
  }

  switchTo(mode: Mode): void {
    if (mode === this.#mode) return;
    this.#mode?.leave();
    this.stage.painter = this.#mode = mode;
    for (const [each, tab] of this.#modes) setPressed(tab, each === mode);
    this.#panel.replaceChildren(mode.panel);
    this.#controls.replaceChildren(...(mode.controls ? [mode.controls] : []));
    this.toolbar.offer(mode.tools);
    mode.enter();
    this.stage.redraw();
  }

  addAction(element: HTMLElement): void {
    this.share.element.before(element);
  }

  notify(message: string, action?: ToastAction): void {
    this.#toasts.notify(message, action);
  }

  mention(message: string): void {
    this.#toasts.mention(message);
  }

  report(error: unknown, action?: ToastAction): void {
    this.#toasts.report(error, action);
  }

  dismissErrors(): void {
    this.#toasts.dismissErrors();
  }

  /** Shows an example or a lesson's sketch. Ink, a picture or a worksheet that was there stays on its own board. */
  replacePage(content: Content): void {
    const current = this.page.content;
    this.dismissErrors();
    if (isBlank(current) && !current.worksheet) this.page.edit(content);
    else void this.boards.openNew({ content });
    this.fit();
  }

  /** Brings everything on the page into view. */
  fit(maxZoom?: number): void {
    const { content } = this.page;
    if (isBlank(content)) {
      this.stage.view.reset();
      return;
    }
    const box = union([
      contentBox(content),
      ...this.extras.map((extra) => extra()).filter((extra) => extra !== undefined),
    ]);
    this.stage.view.fit(content.picture ? box : withRoom(box), maxZoom);
  }

  /** Fits the whole page, or the mode's focus if the page already fits. */
  #fitInTurn(): void {
    const { view } = this.stage;
    const origin = () => view.toScreen({ x: 0, y: 0 });
    const before = origin();
    this.fit();
    const focus = this.#mode?.focus?.();
    if (focus && distance(before, origin()) < 1) view.fit(withRoom(focus));
  }

  #begin(point: Point, intent: Intent): Gesture | undefined {
    const { current, eraser, hand } = this.toolbar;
    if (intent === "secondary") return this.#mode?.secondaryTool?.begin(point);
    if (intent === "pan") return hand.begin(point);
    const tool = { tool: current, erase: eraser, finger: current === hand ? hand : undefined }[intent];
    const grabbed = this.#mode?.grab?.(point, tool);
    return grabbed ? groupGesture(grabbed) : tool?.begin(point);
  }

  #topBar(): HTMLElement {
    const brand = el("h1", { className: "brand" }, el("img", { src: logo, alt: "" }), el("span", {}, "Chalkwork"));
    const appearance = el(
      "div",
      { className: "group" },
      themeButton(this.stage),
      presentationButton(this.stage, () => this.fit()),
      panelButton(this.#panel),
      helpButton(),
    );
    return el(
      "header",
      {},
      el("div", { className: "bar card" }, brand, this.#tabs),
      el("div", { className: "bar card" }, this.#actions, appearance),
    );
  }
}
