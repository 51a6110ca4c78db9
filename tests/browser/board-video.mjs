// A lecture as a video file for Chromium's fake camera, which plays it in a loop.
import { appendFileSync, writeFileSync } from "node:fs";

import { classroom } from "../scenes.mjs";

export const VIDEO = { width: 1280, height: 720 };
const FRAMES_A_SECOND = 2;
/** One mass, then someone at the board, then two masses. */
const SHOTS = [
  { seconds: 8, masses: 1 },
  { seconds: 5, masses: 2, lecturer: true },
  { seconds: 8, masses: 2 },
];

/** Planar YUV 4:2:0, with BT.601's studio range. */
function yuv({ width, height, data }) {
  const plane = (step, offset, [red, green, blue]) =>
    Uint8Array.from({ length: (width * height) / step ** 2 }, (_, i) => {
      const at = 4 * step * (Math.floor((i * step) / width) * width + (i % (width / step)));
      return offset + red * data[at] + green * data[at + 1] + blue * data[at + 2];
    });
  const chroma = [plane(2, 128.5, [-0.148, -0.291, 0.439]), plane(2, 128.5, [0.439, -0.368, -0.071])];
  return Buffer.concat([Buffer.from("FRAME\n"), plane(1, 16.5, [0.257, 0.504, 0.098]), ...chroma]);
}

export function writeBoardVideo(file) {
  writeFileSync(file, `YUV4MPEG2 W${VIDEO.width} H${VIDEO.height} F${FRAMES_A_SECOND}:1 Ip A1:1 C420jpeg\n`);
  for (const { seconds, ...shot } of SHOTS) {
    const frames = [0, 1].map((seed) => yuv(classroom({ ...VIDEO, ...shot, seed })));
    for (let i = 0; i < seconds * FRAMES_A_SECOND; i++) appendFileSync(file, frames[i % frames.length]);
  }
}
