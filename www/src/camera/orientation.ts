// The eight ways to rotate and mirror a picture: how a camera is mounted, or how a photo was held.
import type { Homography } from "chalkwork";
import { FlipHorizontal2, RotateCw } from "lucide";

import { canvasOf } from "../page/picture";
import { createPointMap } from "../page/transform";
import { button } from "../ui/dom";
import { type Outline, WHOLE } from "./outline";

/** The source is mirrored first, then turned clockwise. */
export interface Orientation {
  quarterTurns: number;
  mirrored: boolean;
}

export const UPRIGHT: Orientation = { quarterTurns: 0, mirrored: false };
export const MIRRORED: Orientation = { quarterTurns: 0, mirrored: true };

export function createRotation(quarterTurns: number): Orientation {
  return { quarterTurns: quarterTurns & 3, mirrored: false };
}

/** `first`, and then `second`. */
export function composeOrientations(first: Orientation, second: Orientation): Orientation {
  const quarterTurns = second.quarterTurns + (second.mirrored ? -first.quarterTurns : first.quarterTurns);
  return { quarterTurns: quarterTurns & 3, mirrored: first.mirrored !== second.mirrored };
}

export function invertOrientation(orientation: Orientation): Orientation {
  return orientation.mirrored ? orientation : createRotation(-orientation.quarterTurns);
}

/** The orientation that a homography without perspective applies. */
export function getOrientationOf([a, b, , c, d]: Homography): Orientation {
  // Mirroring leaves the y axis alone, so its image, (b, d), gives the rotation.
  return { quarterTurns: Math.round(Math.atan2(-b, d) / (Math.PI / 2)) & 3, mirrored: a * d < b * c };
}

export function orientedSize(width: number, height: number, { quarterTurns }: Orientation): [number, number] {
  return quarterTurns % 2 ? [height, width] : [width, height];
}

/** From the coordinates of a source of `width` by `height` to those of the oriented picture. */
export function getOrientationMatrix(width: number, height: number, orientation: Orientation): DOMMatrix {
  const [orientedWidth, orientedHeight] = orientedSize(width, height, orientation);
  const angle = (orientation.quarterTurns * Math.PI) / 2;
  // Rounded, so that whole coordinates stay whole.
  const [cos, sin] = [Math.round(Math.cos(angle)), Math.round(Math.sin(angle))];
  return new DOMMatrix([cos, sin, -sin, cos, orientedWidth / 2, orientedHeight / 2])
    .scale(orientation.mirrored ? -1 : 1, 1)
    .translate(-width / 2, -height / 2);
}

/** The pixels of a source that is `width` by `height` once scaled, the right way up. */
export function orient(source: CanvasImageSource, width: number, height: number, orientation: Orientation): ImageData {
  const [orientedWidth, orientedHeight] = orientedSize(width, height, orientation);
  const context = canvasOf(orientedWidth, orientedHeight);
  context.imageSmoothingQuality = "high";
  context.setTransform(getOrientationMatrix(width, height, orientation));
  context.drawImage(source, 0, 0, width, height);
  return context.getImageData(0, 0, orientedWidth, orientedHeight);
}

export function orientPixels(pixels: ImageData, orientation: Orientation): ImageData {
  if (orientation.quarterTurns === 0 && !orientation.mirrored) return pixels;
  const context = canvasOf(pixels.width, pixels.height);
  context.putImageData(pixels, 0, 0);
  return orient(context.canvas, pixels.width, pixels.height, orientation);
}

/** The same quadrilateral in the oriented picture, again clockwise from its top left corner. */
export function orientOutline(outline: Outline, orientation: Orientation): Outline {
  if (outline === WHOLE) return WHOLE;
  const [topLeft, topRight, bottomRight, bottomLeft] = outline;
  const clockwise = orientation.mirrored ? [topRight, topLeft, bottomLeft, bottomRight] : outline;
  const start = (4 - orientation.quarterTurns) % 4;
  const mapPoint = createPointMap(getOrientationMatrix(1, 1, orientation), topLeft);
  return [...clockwise.slice(start), ...clockwise.slice(0, start)].map(mapPoint) as Outline;
}

/** Flip and Rotate. `onChange` is given the change to the picture as it is seen. */
export function createOrientationButtons(onChange: (change: Orientation) => void): HTMLElement[] {
  return [
    button({ label: "Flip", icon: FlipHorizontal2, kind: "icon", onClick: () => onChange(MIRRORED) }),
    button({ label: "Rotate", icon: RotateCw, kind: "icon", onClick: () => onChange(createRotation(1)) }),
  ];
}
