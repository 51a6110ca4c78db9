// The camera itself: opening it, remembering it, and taking its frames.
import { el } from "../ui/dom";
import { preference, remember } from "../ui/preferences";
import { Signal } from "../ui/signal";
import { type Failure, failureOf } from "./failures";
import { composeOrientations, orient, type Orientation, UPRIGHT } from "./orientation";

/** More than any camera has, so that the browser picks its largest format. */
const LARGEST = { width: { ideal: 8192 }, height: { ideal: 8192 } };
/** The frames in a snapshot. Five halve the noise; larger frames than 1080p have less, and take more memory. */
const FRAMES = { usual: 5, large: 3 };
const LARGE_FRAME = 1920 * 1200;
/** The longest wait for a new frame, in milliseconds. A hidden tab is sent none. */
const FRAME_WAIT = 250;

export class Camera {
  readonly video = el("video", { muted: true, playsInline: true });
  /** The state, the list of cameras, the orientation or the size of the picture has changed. */
  readonly changed = new Signal();
  state: "off" | "starting" | "live" | Failure = "off";
  devices: MediaDeviceInfo[] = [];
  deviceId = "";
  /** Whether this camera has been turned since it started. */
  wasTurned = false;
  #orientation = UPRIGHT;
  #stream: MediaStream | undefined;
  #attempt = 0;

  constructor() {
    this.video.onresize = () => this.changed.emit();
    if ("mediaDevices" in navigator) navigator.mediaDevices.ondevicechange = () => void this.#onDevices();
  }

  get orientation(): Orientation {
    return this.#orientation;
  }

  /** Applies `change` to the picture as it is seen, and stores the result for this camera. */
  turn(change: Orientation): void {
    const next = composeOrientations(this.#orientation, change);
    this.#orientation = next;
    this.wasTurned = true;
    remember(`camera.orientation.${this.deviceId}`, String(next.quarterTurns + (next.mirrored ? 4 : 0)));
    this.changed.emit();
  }

  choose(deviceId: string): Promise<void> {
    remember("camera", deviceId);
    return this.start(deviceId);
  }

  async start(wanted = preference("camera")): Promise<void> {
    if (!("mediaDevices" in navigator)) {
      this.stop("insecure");
      return;
    }
    this.stop("starting");
    const attempt = this.#attempt;
    try {
      const stream = await open(wanted);
      // The panel may have been closed while the browser asked for permission.
      if (attempt !== this.#attempt) {
        release(stream);
        return;
      }
      this.#adopt(stream);
      await this.video.play();
      await this.#listDevices();
      if (attempt !== this.#attempt) return;
      this.state = "live";
      this.changed.emit();
    } catch (error) {
      await this.#listDevices();
      if (attempt === this.#attempt) this.stop(failureOf(error));
    }
  }

  /** Lets go of the camera, which turns its light off. */
  stop(state: Camera["state"] = "off"): void {
    this.#attempt++;
    if (this.#stream) release(this.#stream);
    this.#stream = undefined;
    this.video.srcObject = null;
    this.state = state;
    this.changed.emit();
  }

  /** The present frame as the preview shows it, no longer than `maxSide`. */
  frame(maxSide = Infinity): ImageData {
    const { videoWidth: width, videoHeight: height } = this.video;
    const scale = Math.min(1, maxSide / Math.max(width, height));
    return orient(this.video, Math.round(width * scale), Math.round(height * scale), this.#orientation);
  }

  /** A few successive frames at full size. Fewer, if the camera stops or is turned meanwhile. */
  async burst(): Promise<ImageData[]> {
    const first = this.frame();
    const [frames, orientation] = [[first], this.#orientation];
    while (frames.length < (first.width * first.height > LARGE_FRAME ? FRAMES.large : FRAMES.usual)) {
      await new Promise((resolve) => {
        setTimeout(resolve, FRAME_WAIT);
        this.video.requestVideoFrameCallback(resolve);
      });
      const next = this.state === "live" && this.#orientation === orientation ? this.frame() : undefined;
      if (next?.width !== first.width || next.height !== first.height) break;
      frames.push(next);
    }
    return frames;
  }

  #adopt(stream: MediaStream): void {
    this.video.srcObject = this.#stream = stream;
    for (const track of stream.getVideoTracks()) {
      track.onended = () => this.stop("unplugged");
      this.deviceId = track.getSettings().deviceId ?? "";
    }
    const stored = Number(preference(`camera.orientation.${this.deviceId}`));
    this.#orientation = { quarterTurns: stored & 3, mirrored: (stored & 4) !== 0 };
    this.wasTurned = false;
  }

  async #listDevices(): Promise<void> {
    const all = await navigator.mediaDevices.enumerateDevices().catch(() => []);
    this.devices = all.filter(({ kind, deviceId }) => kind === "videoinput" && deviceId);
  }

  async #onDevices(): Promise<void> {
    if (this.state === "off") return;
    await this.#listDevices();
    // Another camera, which may face the lecturer, never starts unasked in place of one that was unplugged.
    const isBack = this.state === "unplugged" && this.devices.some(({ deviceId }) => deviceId === this.deviceId);
    if (isBack) await this.start(this.deviceId);
    else if (this.state === "missing") await this.start();
    else this.changed.emit();
  }
}

/** The wanted camera, or else the one most likely to face a board. */
async function open(deviceId: string | null): Promise<MediaStream> {
  const ask = (which: MediaTrackConstraints) =>
    navigator.mediaDevices.getUserMedia({ video: { ...LARGEST, ...which } });
  const any = () => ask({ facingMode: "environment" });
  if (!deviceId) return any();
  return ask({ deviceId: { exact: deviceId } }).catch((error: unknown) => {
    if (failureOf(error) !== "missing") throw error;
    return any();
  });
}

function release(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}
