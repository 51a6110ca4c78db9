// The camera's card: large for aiming, and small once the board is on the page.
import { Camera as CameraIcon, Eye, ImagePlus, Maximize2, Minimize2, RefreshCw, ScanSearch, X } from "lucide";

import type { App } from "../app";
import { button, el, relabel, setPressed } from "../ui/dom";
import { isTyping } from "../ui/shortcuts";
import { Camera } from "./camera";
import { FAILURES } from "./failures";
import { Lookout } from "./lookout";
import { createOrientationButtons, orientedSize } from "./orientation";
import { OutlineEditor, WHOLE } from "./outline";
import { turnUpright } from "./upright";

/** The space bar, and what the forward button of a presentation clicker sends. */
const SHUTTER_KEYS = [" ", "PageDown", "ArrowRight"];

const WATCH_TEXTS = {
  moving: "Waiting for the board to be still…",
  blocked: "Someone is in front of the board.",
  changed: "The board has changed.",
  unchanged: "Watching for changes.",
  held: "Paused, since your strokes are on the page. A snapshot keeps them under Boards.",
};

export class CameraPanel {
  readonly element = el("section", { className: "camera card", ariaLabel: "Camera", hidden: true });
  readonly opener = button({ label: "Camera", icon: CameraIcon, onClick: () => this.#setOpen(!this.#open) });
  readonly #app: App;
  readonly #camera = new Camera();
  readonly #lookout: Lookout;
  readonly #editor = new OutlineEditor();
  readonly #view = el("div", { className: "viewfinder" }, this.#camera.video, this.#editor.element);
  readonly #picker = el("select", { ariaLabel: "Which camera" });
  readonly #status = el("p", { className: "hint", role: "status" });
  readonly #reason = el("p", { role: "alert" });
  readonly #resize = button({ label: "", kind: "icon", onClick: () => this.#setSmall(this.#lookout.aiming) });
  readonly #unpin = button({ label: "Find the edges", icon: ScanSearch, onClick: () => this.#lookout.pin() });
  readonly #retry = button({ label: "Try again", icon: RefreshCw, onClick: () => void this.#camera.start() });
  readonly #watch = button({
    label: "Watch",
    icon: Eye,
    onClick: () => this.#lookout.setWatching(!this.#lookout.watchState),
  });
  readonly #shutter = button({
    label: "Snapshot",
    icon: CameraIcon,
    kind: "primary",
    shortcut: "Space",
    onClick: () => void this.#lookout.snapshot(),
  });
  #open = false;

  constructor(app: App) {
    this.#app = app;
    const camera = this.#camera;
    const lookout = (this.#lookout = new Lookout(app, camera));
    const turners = createOrientationButtons((change) => lookout.turnCamera(change));
    const upload = () => {
      this.#setOpen(false);
      app.pictures.choose();
    };
    const uploader = button({ label: "Open a photo instead", icon: ImagePlus, kind: "primary", onClick: upload });
    const close = button({ label: "Close the camera", icon: X, kind: "icon", onClick: () => this.#setOpen(false) });
    const spacer = () => el("span", { className: "spacer" });
    const aim = el("div", { className: "row aim" }, ...turners, this.#unpin);
    this.element.append(
      el("div", { className: "row" }, this.#picker, spacer(), this.#resize, close),
      el("div", { className: "failure" }, this.#reason, el("div", { className: "row" }, this.#retry, uploader)),
      el(
        "div",
        { className: "working" },
        this.#view,
        this.#status,
        el("div", { className: "row" }, aim, spacer(), this.#watch, this.#shutter),
      ),
    );
    this.#picker.onchange = () => {
      this.#picker.blur();
      lookout.pin();
      void camera.choose(this.#picker.value);
    };
    this.#editor.moved.on((outline) => lookout.pin(outline));
    camera.changed.on(() => this.#showCamera());
    lookout.changed.on(() => this.#showLookout());
    lookout.snapped.on(() => this.#setSmall(true));
    addEventListener("keydown", (event) => this.#onKey(event), { capture: true });
  }

  /** Turns the snapshot on the page upright, and the camera with it, unless the camera has been turned already. */
  async turnSnapshotUpright(): Promise<void> {
    if (!this.#camera.wasTurned) await turnUpright(this.#app, (change) => this.#lookout.turnCamera(change));
  }

  #setOpen(open: boolean): void {
    this.#open = open;
    this.element.hidden = !open;
    setPressed(this.opener, open);
    this.#setSmall(false);
    this.#lookout.setWatching(false);
    if (open) void this.#camera.start();
    else this.#camera.stop();
  }

  #setSmall(small: boolean): void {
    this.#lookout.aiming = !small;
    this.element.classList.toggle("small", small);
    relabel(this.#resize, small ? { label: "Enlarge", icon: Maximize2 } : { label: "Shrink", icon: Minimize2 });
    this.#showLookout();
  }

  #onKey(event: KeyboardEvent): void {
    if (this.#camera.state !== "live" || !SHUTTER_KEYS.includes(event.key) || isTyping(event)) return;
    // A focused control keeps the keys that work it, but for the button that has just opened the camera.
    const users = { " ": "button, summary, [type=checkbox]", ArrowRight: "input, .corner" }[event.key] ?? "input";
    if (event.target instanceof Element && event.target !== this.opener && event.target.matches(users)) return;
    event.preventDefault();
    this.opener.blur();
    if (!event.repeat) void this.#lookout.snapshot();
  }

  #showCamera(): void {
    const { state, devices, deviceId, orientation, video } = this.#camera;
    const failure = state === "off" || state === "starting" || state === "live" ? undefined : state;
    this.element.classList.toggle("failed", failure !== undefined);
    this.#reason.textContent = failure ? FAILURES[failure] : "";
    this.#retry.hidden = failure === "insecure";
    this.#picker.replaceChildren(...devices.map((it, i) => new Option(it.label || `Camera ${i + 1}`, it.deviceId)));
    this.#picker.value = deviceId;
    this.#picker.hidden = devices.length === 0;

    const [width, height] = orientedSize(video.videoWidth || 16, video.videoHeight || 9, orientation);
    this.#view.style.setProperty("--aspect", String(width / height));
    video.style.width = `${orientation.quarterTurns % 2 ? (100 * height) / width : 100}%`;
    video.style.rotate = `${90 * orientation.quarterTurns}deg`;
    video.style.scale = orientation.mirrored ? "-1 1" : "1";
    this.#showLookout();
  }

  #showLookout(): void {
    const { outline, isPinned, watchState, busy } = this.#lookout;
    const live = this.#camera.state === "live";
    this.#editor.outline = outline;
    this.#editor.element.hidden = !live;
    this.#unpin.hidden = !isPinned;
    this.#shutter.disabled = this.#watch.disabled = !live;
    this.element.classList.toggle("busy", busy);
    setPressed(this.#watch, watchState !== undefined);
    const text = this.#statusText();
    // A screen reader would announce even the same words again.
    if (this.#status.textContent !== text) this.#status.textContent = text;
  }

  #statusText(): string {
    const { outline, watchState, busy, aiming } = this.#lookout;
    if (this.#camera.state !== "live") return "Starting the camera. Allow it if the browser asks.";
    if (busy) return "Taking a snapshot…";
    if (watchState) return WATCH_TEXTS[watchState];
    if (!aiming) return "Space or the clicker takes another.";
    const edges = outline === WHOLE ? "No edges found, so the whole view is used." : "Drag a corner to adjust it.";
    return `Press Space or the clicker for a snapshot. ${edges}`;
  }
}
