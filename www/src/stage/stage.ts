import { overlap } from "../page/box";
import { type InkColor, type InkStroke, type Page, strokeBox } from "../page/page";
import { el } from "../ui/dom";
import { Signal } from "../ui/signal";
import { strokeOutline } from "./ink";
import { type Fill, InkLayer, weightOf } from "./ink-layer";
import { type Palette, readPalette, type Tone } from "./palette";
import type { Gesture } from "./tools";
import { View } from "./view";

/** Up to this weight, ink is painted afresh in every frame, so it is sharp even in the middle of a zoom. */
const LIGHT_PAGE = 5000;

/** What a mode adds to the canvas. Contexts are in the page's coordinates. */
export interface Painter {
  /** Replaces the picture and the ink. */
  drawContent?(context: CanvasRenderingContext2D): void;
  drawOverlay(context: CanvasRenderingContext2D): void;
}

/** The full-window canvas. The stroke under the pen has a canvas of its own, so it never waits for the rest. */
export class Stage {
  readonly view: View;
  /** The theme or the size of text has changed. */
  readonly restyled = new Signal();
  /** The canvas on top, which takes the pointer. */
  readonly surface = el("canvas", {
    className: "surface",
    role: "application",
    ariaLabel: "Drawing",
    ariaDescription: "The arrow keys move a pointer, and drag it with Shift. Enter taps.",
  });
  /** For elements that sit on the drawing, in screen coordinates. */
  readonly layer = el("div", { className: "layer" });
  readonly element: HTMLElement;
  palette: Palette = readPalette();
  painter: Painter | undefined;
  readonly #scene = el("canvas", { className: "scene" });
  readonly #page: Page;
  #gesture: Gesture | undefined;
  #frame: number | undefined;
  #sceneIsStale = true;
  /** Only while the window is full of ink. */
  #inkLayer: InkLayer | undefined;
  #layerTone: Tone | undefined;

  constructor(page: Page, freeArea: HTMLElement) {
    this.#page = page;
    this.view = new View(freeArea);
    this.element = el("section", { className: "stage", ariaLabel: "Board" }, this.#scene, this.surface, this.layer);
    page.changed.on(() => this.redraw());
    this.view.changed.on(() => this.redraw());
    addEventListener("resize", () => this.restyle());
    // A canvas does not repaint its text when a font arrives.
    document.fonts.addEventListener("loadingdone", () => this.redraw());
    this.redraw();
  }

  /** Repaints before the next frame. */
  redraw(): void {
    this.#sceneIsStale = true;
    this.#frame ??= requestAnimationFrame(() => this.#paint());
  }

  /** Repaints at once, for a caller that is already in an animation frame. */
  redrawNow(): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#sceneIsStale = true;
    this.#paint();
  }

  /** Repaints only the gesture in progress, or wipes it. */
  showGesture(gesture: Gesture | undefined): void {
    this.#gesture = gesture;
    this.#frame ??= requestAnimationFrame(() => this.#paint());
  }

  restyle(): void {
    this.palette = readPalette();
    this.restyled.emit();
    this.redraw();
  }

  /** Whether ink lies on light or dark: the picture decides if there is one, and otherwise the theme. */
  get paperTone(): Tone {
    return (this.#page.content.picture ?? this.palette).dark ? "dark" : "light";
  }

  penColor(color: InkColor): string {
    return this.palette.pens[this.paperTone][color];
  }

  fillPaper(context: CanvasRenderingContext2D, color: string): void {
    context.save();
    context.resetTransform();
    context.fillStyle = color;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    context.restore();
  }

  /** Draws the picture, and carries its paper on across the window, so that a pen suits both. */
  drawPicture(context: CanvasRenderingContext2D): void {
    const { picture } = this.#page.content;
    if (!picture) return;
    this.fillPaper(context, picture.paper);
    context.drawImage(picture.bitmap, 0, 0);
  }

  drawStrokes(context: CanvasRenderingContext2D, strokes: readonly InkStroke[]): void {
    const { visible } = this.view;
    const shown = strokes.filter((stroke) => overlap(visible, strokeBox(stroke)));
    if (context.canvas !== this.#scene || (!this.#inkLayer && weightOf(shown) <= LIGHT_PAGE)) {
      for (const stroke of shown) this.#fill(context, stroke);
      return;
    }
    this.#inkLayer ??= new InkLayer(this.#fill);
    if (this.paperTone !== this.#layerTone) this.#inkLayer.outdate();
    this.#layerTone = this.paperTone;
    if (!this.#inkLayer.draw(context, strokes)) this.redraw();
    else if (weightOf(shown) < LIGHT_PAGE / 2) this.#inkLayer = undefined;
  }

  readonly #fill: Fill = (context, stroke) => {
    context.fillStyle = this.penColor(stroke.color);
    context.fill(strokeOutline(stroke));
  };

  /** Draws all that shows but the gesture, on a context in the page's coordinates. */
  drawScene(context: CanvasRenderingContext2D): void {
    context.save();
    if (this.painter?.drawContent) {
      this.painter.drawContent(context);
    } else {
      this.drawPicture(context);
      this.drawStrokes(context, this.#page.content.strokes);
    }
    context.restore();
    this.painter?.drawOverlay(context);
  }

  #paint(): void {
    this.#frame = undefined;
    if (this.#sceneIsStale) {
      this.#sceneIsStale = false;
      this.#paintOn(this.#scene, (context) => this.drawScene(context));
    }
    if (this.#gesture?.draw || this.surface.width > 1) this.#paintGesture();
  }

  #paintGesture(): void {
    const gesture = this.#gesture;
    // Between gestures the canvas shrinks to a pixel, which costs nothing to composite.
    if (gesture?.draw) this.#paintOn(this.surface, (context) => gesture.draw?.(context));
    else this.surface.width = this.surface.height = 1;
  }

  #paintOn(canvas: HTMLCanvasElement, draw: (context: CanvasRenderingContext2D) => void): void {
    const context = canvas.getContext("2d");
    if (!context) return;
    const width = Math.round(this.element.clientWidth * devicePixelRatio);
    const height = Math.round(this.element.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.reset();
    const { x, y } = this.view.toScreen({ x: 0, y: 0 });
    context.scale(devicePixelRatio, devicePixelRatio);
    context.transform(this.view.zoom, 0, 0, this.view.zoom, x, y);
    context.lineCap = context.lineJoin = "round";
    draw(context);
  }
}
