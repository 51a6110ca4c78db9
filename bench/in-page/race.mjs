// Times recognition and the baseline by turns.
import { createChalkwork } from "../../pkg/dist/index.js";
import { CHARGING } from "../../tests/circuits.mjs";
import { rasterize } from "../../tests/drawings.mjs";
import * as scenes from "../../tests/scenes.mjs";
import * as ort from "../node_modules/onnxruntime-web/dist/ort.wasm.bundle.min.mjs";

async function baseline(model, pyramid) {
  ort.env.wasm.numThreads = 1;
  const session = await ort.InferenceSession.create(Uint8Array.from(model));
  const noise = (length) => Float32Array.from({ length }, Math.random);
  const levels = pyramid.map(([width, height]) => new ort.Tensor(noise(width * height), [1, 1, height, width]));
  return async () => {
    for (const image of levels) await session.run({ image });
  };
}

async function decode(base64) {
  const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, bitmap.width, bitmap.height);
}

const partsOf = (diagram) => diagram?.network.elements.length ?? 0;

/** Runs each job once a round, so that a busy moment slows all alike. The first round shows the cost of warming up. */
export async function race({ model, pyramid, files, rounds }) {
  const chalk = await createChalkwork();
  const recognize = async (sketch) => partsOf(await chalk.recognize(sketch));
  const snapshot = async (photo) => {
    const board = await chalk.findBoard(photo);
    const [diagram] = await chalk.findDiagrams(board ? await chalk.rectify(photo, board.corners) : photo, {
      rectify: false,
    });
    return partsOf(diagram);
  };
  const frames = (length) => Array.from({ length }, (_, seed) => scenes.classroom({ width: 1920, height: 1080, seed }));
  const burst = frames(5);
  /** A page that has just been read without one stroke: unless told, one that lies elsewhere in each round. */
  const upToAStroke = async (round, sheets, place = (round * 0.618) % 1) => {
    const strokes = scenes.notes(round, sheets);
    const last = strokes.splice(Math.floor(place * (strokes.length - 1)), 1);
    await recognize({ strokes });
    return { strokes: [...strokes, ...last] };
  };
  const jobs = [
    { name: "Baseline: inference alone, 800×600", input: () => undefined, run: await baseline(model, pyramid) },
    { name: "800×600 image", input: (round) => scenes.page(round).image, run: recognize },
    {
      name: "800×600 image of a circuit",
      input: (round) => rasterize(scenes.byHand(CHARGING, [-70, -40], 1, round), 800, 600),
      run: recognize,
    },
    {
      name: "The strokes of the first image",
      input: (round) => ({ strokes: scenes.page(round).strokes }),
      run: recognize,
    },
    { name: "1920×1080 snapshot of a board", input: (round) => burst[round % burst.length], run: snapshot },
    { name: "A page of 300 strokes", input: (round) => ({ strokes: scenes.notes(round) }), run: recognize },
    ...[1, 7].map((sheets) => ({
      name: `One more stroke on ${scenes.notes(0, sheets).length}`,
      input: (round) => upToAStroke(round, sheets),
      run: recognize,
    })),
    { name: "The last stroke of a page of 300", input: (round) => upToAStroke(round, 1, 1), run: recognize },
  ];
  for (const { name, base64 } of files) {
    const image = await decode(base64);
    jobs.push({ name: `${name} (${image.width}×${image.height})`, input: () => image, run: recognize });
  }
  const results = jobs.map(({ name }) => ({ name, times: [] }));
  for (let round = 0; round <= rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      const input = await job.input(round);
      const start = performance.now();
      results[index].found = await job.run(input);
      results[index].times.push(performance.now() - start);
    }
  }
  chalk.close();
  return results;
}
