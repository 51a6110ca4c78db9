// Looks at the live camera a few times a second: for the board's edges, and in watch mode for changes.
import type { Watcher, WatchState } from "chalkwork";

import type { App } from "../app";
import { toImageData } from "../page/picture";
import { isTextField } from "../ui/fields";
import { Signal } from "../ui/signal";
import type { Camera } from "./camera";
import { type Orientation, orientOutline } from "./orientation";
import { type Outline, scaled, WHOLE } from "./outline";
import { findOutline, flatten, getSource, setSource } from "./photos";

/** The pause between looks, in milliseconds, and the longer side of what is looked at, in pixels. */
const PAUSE = 300;
const SIDE = 640;

export class Lookout {
  readonly changed = new Signal();
  /** A snapshot is on the page. */
  readonly snapped = new Signal();
  /** Whether the preview is large enough for its outline to be worth keeping up to date. */
  aiming = true;
  busy = false;
  /** Undefined when not watching. `held` is when a new snapshot would take the user's own strokes off the page. */
  watchState: WatchState | "held" | undefined;
  readonly #app: App;
  readonly #camera: Camera;
  #found = WHOLE;
  #pinned: Outline | undefined;
  #watcher: Promise<Watcher> | undefined;
  /** Where the watcher looks. It stays put, since an outline that trembled would seem to be a change. */
  #watched: Outline | undefined;
  #owesSnapshot = false;
  #looking = false;

  constructor(app: App, camera: Camera) {
    this.#app = app;
    this.#camera = camera;
    camera.changed.on(() => void this.#keepLooking());
  }

  get outline(): Outline {
    return this.#pinned ?? this.#watched ?? this.#found;
  }

  get isPinned(): boolean {
    return this.#pinned !== undefined;
  }

  /** Fixes the corners for every snapshot, or with none goes back to finding them. */
  pin(outline?: Outline): void {
    this.#pinned = outline;
    this.#watched = undefined;
    this.changed.emit();
  }

  /** Rotates or mirrors the camera's picture, and the outline with it. */
  turnCamera(change: Orientation): void {
    this.#camera.turn(change);
    this.#found = orientOutline(this.#found, change);
    this.pin(this.#pinned && orientOutline(this.#pinned, change));
  }

  setWatching(on: boolean): void {
    this.#watcher?.then((watcher) => watcher.dispose()).catch(() => undefined);
    this.#watcher = on ? this.#app.chalk.then((chalk) => chalk.createWatcher()) : undefined;
    this.#watched = undefined;
    this.#owesSnapshot = false;
    this.watchState = on ? "moving" : undefined;
    this.changed.emit();
  }

  /** Puts the board on the page and plays it. */
  async snapshot(): Promise<void> {
    if (this.busy || this.#camera.state !== "live") return;
    this.busy = true;
    this.changed.emit();
    try {
      const [frames, chalk] = await Promise.all([this.#camera.burst(), this.#app.chalk]);
      const photo = toImageData(await chalk.combineFrames(frames));
      const pixels = await flatten(chalk, photo, this.#pinned);
      const picture = await this.#app.pictures.showSnapshot(pixels);
      setSource(picture.pixels, getSource(pixels));
      this.#owesSnapshot = false;
      this.snapped.emit();
    } catch (error) {
      this.#app.report(error);
    } finally {
      this.busy = false;
      this.changed.emit();
    }
  }

  async #keepLooking(): Promise<void> {
    if (this.#looking) return;
    this.#looking = true;
    while (this.#camera.state === "live") {
      await this.#look().catch((error: unknown) => {
        if (!this.#watcher) return;
        this.setWatching(false);
        this.#app.report(error);
      });
      await new Promise((resolve) => setTimeout(resolve, PAUSE));
    }
    this.#looking = false;
  }

  async #look(): Promise<void> {
    const watcher = this.#watcher;
    const seeksEdges = !this.#pinned && (watcher ? !this.#watched : this.aiming);
    if (this.busy || !(seeksEdges || watcher)) return;
    const [frame, seconds] = [this.#camera.frame(SIDE), performance.now() / 1000];
    if (seeksEdges) this.#found = await findOutline(await this.#app.chalk, frame);
    if (watcher && watcher === this.#watcher) {
      this.#watched = this.outline;
      const state = await (await watcher).see(frame, seconds, scaled(this.#watched, frame.width, frame.height));
      if (watcher === this.#watcher) await this.#follow(state);
    }
    this.changed.emit();
  }

  async #follow(state: WatchState): Promise<void> {
    this.#owesSnapshot ||= state === "changed";
    const due = this.#owesSnapshot && (state === "changed" || state === "unchanged");
    this.watchState = due && this.#app.page.content.strokes.length > 0 ? "held" : state;
    // The snapshot stays due until the user has left the field or closed the dialog.
    const isUserBusy = isTextField(document.activeElement) || document.querySelector("dialog[open]") !== null;
    if (!due || this.watchState === "held" || isUserBusy) return;
    this.#owesSnapshot = false;
    await this.snapshot();
  }
}
