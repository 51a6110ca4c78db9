import * as wasm from "../wasm/chalkwork.js";
import type { Corners, Diagram, Pixels, Sprite, WatchState } from "../wasm/chalkwork.js";
import type { Engine } from "./engine.js";
import { Handle } from "./handle.js";

export type { Board, Corners, Homography, RectifiedPixels, Sprite, WatchState } from "../wasm/chalkwork.js";

/** A diagram's ink, cut out of a picture in pieces that follow a pose. */
export class LiftedInk extends Handle<wasm.PieceMotion> {
  /** Drawn over the picture, this hides the moving ink behind bare board. */
  readonly patch: Sprite;
  readonly sprites: Sprite[];

  constructor({ patch, sprites, motion }: ReturnType<typeof wasm.liftInk>) {
    super(new wasm.PieceMotion(motion));
    this.patch = patch;
    this.sprites = sprites;
  }

  /** For each sprite, the six numbers to give a canvas's `transform` before drawing it at its left and top. */
  at(pose: Float64Array): Float64Array {
    return this.use((it) => it.at(pose));
  }
}

/** Says when a board has changed, is still, and has nobody in front of it. */
export interface Watcher {
  /** Looks at a frame, or only within `corners`. A few frames a second, 640 pixels wide, are enough. */
  see(frame: Pixels, seconds: number, corners?: Corners): Promise<WatchState>;
  dispose(): Promise<void>;
}

export function photo(engine: Engine) {
  return {
    /** The board or page in a photo. Null for a scan, a screenshot, or a photo that shows too few of its edges. */
    findBoard: (image: Pixels) => engine.call("findBoard", image),
    /** What lies within the corners, as if seen from straight ahead, with its true proportions. */
    rectify: (image: Pixels, corners: Corners) => engine.call("rectify", image, corners),
    /** Averages frames to cut noise. The first decides wherever something has moved. */
    combineFrames: (frames: readonly Pixels[]) => engine.call("combineFrames", frames),
    /** Cuts out the ink of a diagram that was recognized in the image. */
    liftInk: async (diagram: Diagram, image: Pixels) => new LiftedInk(await engine.call("liftInk", diagram, image)),
    async createWatcher(): Promise<Watcher> {
      const remote = await engine.create("Watcher", []);
      return {
        see: (frame, seconds, corners) => remote.call("see", frame, seconds, corners),
        dispose: () => remote.free(),
      };
    },
  };
}
