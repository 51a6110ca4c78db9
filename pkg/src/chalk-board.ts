// <chalk-board> for a course page. The app's own element runs in a frame, which keeps keys and styles apart.
import type { Point } from "../wasm/chalkwork.js";
import { compileWasm } from "./assets.js";
import type { Diagram } from "./recognition.js";

/** It fires `change` whenever its diagrams have caught up with its ink. */
export interface ChalkBoard extends HTMLElement {
  /** Everything that is drawn, in the form that `recognize` takes. */
  readonly strokes: readonly (readonly Point[])[];
  /** What was last found, the best first. */
  readonly diagrams: readonly Diagram[];
  /** Opens a board, InkML or a picture. What was drawn before is kept under Boards. */
  open(file: File): Promise<void>;
}

/** What the board in a frame asks of the page around it. */
export interface BoardFrame extends HTMLIFrameElement {
  compileWasm(): Promise<WebAssembly.Module>;
}

declare global {
  interface HTMLElementTagNameMap {
    "chalk-board": ChalkBoard;
  }
}

const STYLE = `
  :host { display: block; height: min(40rem, 90vh); border: 1px solid #8885; border-radius: 0.75rem; overflow: hidden }
  :host([hidden]) { display: none }
  iframe { display: block; width: 100%; height: 100%; border: 0 }`;

let compiled: Promise<WebAssembly.Module> | undefined;

function create<T extends keyof HTMLElementTagNameMap>(tag: T, attributes: Record<string, string>) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Bundlers know this `new URL` form and copy the files. */
function pageOf(name: string, src: string | null): string {
  const style = create("link", { rel: "stylesheet", href: new URL("./board-page.css", import.meta.url).href });
  const script = create("script", { type: "module", src: new URL("./board-page.js", import.meta.url).href });
  const board = document.implementation.createHTMLDocument().createElement("chalk-board");
  board.setAttribute("name", name);
  if (src) board.setAttribute("src", src);
  return `<!doctype html><html lang="en"><title>Chalkwork</title>${style.outerHTML}${script.outerHTML}${board.outerHTML}`;
}

class FramedBoard extends HTMLElement implements ChalkBoard {
  readonly #frame: BoardFrame = Object.assign(create("iframe", { title: "Drawing board" }), {
    compileWasm: () => (compiled ??= compileWasm()),
  });
  readonly #loaded = new Promise((resolve) => this.#frame.addEventListener("load", resolve));

  constructor() {
    super();
    const styles = new CSSStyleSheet();
    styles.replaceSync(STYLE);
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [styles];
    this.#frame.addEventListener("change", () => this.dispatchEvent(new Event("change", { bubbles: true })));
  }

  connectedCallback(): void {
    if (this.#frame.parentNode) return;
    const number = [...(this.getRootNode() as ParentNode).querySelectorAll("chalk-board")].indexOf(this);
    const name = this.getAttribute("name") || `${location.pathname}${location.search} ${number}`;
    this.#frame.srcdoc = pageOf(name, this.getAttribute("src"));
    this.shadowRoot?.append(this.#frame);
  }

  get #board(): Partial<ChalkBoard> {
    return this.#frame.contentDocument?.querySelector("chalk-board") ?? {};
  }

  get strokes(): ChalkBoard["strokes"] {
    return structuredClone(this.#board.strokes ?? []);
  }

  get diagrams(): ChalkBoard["diagrams"] {
    return structuredClone(this.#board.diagrams ?? []);
  }

  async open(file: File): Promise<void> {
    await this.#loaded;
    const board = this.#board;
    if (!board.open) throw new Error("the board did not load");
    await board.open(file);
  }
}

if (!customElements.get("chalk-board")) customElements.define("chalk-board", FramedBoard);
