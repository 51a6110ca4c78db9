// The variables that the manual's samples take for granted. It runs in the page.
import { createChalkwork } from "../../pkg/dist/index.js";
import { CHARGING } from "../circuits.mjs";
import { OSCILLATOR, rasterize } from "../drawings.mjs";
import { LESSON, UNSEEN } from "../fixtures/lessons.mjs";
import { house, placed } from "../fixtures/shapes.mjs";
import { CRANK_ROCKER, drawLinkage } from "../linkages.mjs";
import { network } from "../networks.mjs";
import { classroom } from "../scenes.mjs";

const FOR_PAGE = {
  circuits: async (chalk) => ({ diagram: await chalk.recognize({ strokes: CHARGING }) }),
  async formats(chalk) {
    const strokes = OSCILLATOR.map((points) => ({ points, color: "plain", width: 3 }));
    return { bytesOrText: await chalk.writeBoard({ strokes }) };
  },
  labels: (_, written) => ({ sketch: { strokes: written } }),
  linkages: () => ({ sketch: { strokes: drawLinkage(CRANK_ROCKER) } }),
  async photos(chalk) {
    const photo = classroom({ width: 1280, height: 720 });
    const [diagram] = await chalk.findDiagrams(photo);
    const [ink, simulation] = await Promise.all([chalk.liftInk(diagram, photo), chalk.simulate(diagram)]);
    return { frames: [photo, photo, photo], ink, simulation, context: new OffscreenCanvas(1280, 720).getContext("2d") };
  },
  shapes: () => ({ sketch: { strokes: house }, another: { strokes: placed(house, 5, 5) } }),
  simulation: () => ({ diagram: network("vibration", "k1:g-m1 f1:m1") }),
  teaching: () => ({ lesson: LESSON, another: UNSEEN.sketch, onProgress() {}, signal: new AbortController().signal }),
};

export async function givens(page, written) {
  const [chalk, sketch] = [await createChalkwork(), { strokes: OSCILLATOR }];
  const diagram = await chalk.recognize(sketch);
  const common = {
    chalk,
    sketch,
    diagram,
    strokes: OSCILLATOR,
    imageData: rasterize(OSCILLATOR, 800, 600),
    system: network("vibration", "k1:g-m1"),
    reference: network("vibration", "k1:g-m1 k2:m1-m2 c1:g-m2"),
    attempt: network("vibration", "k1:g-m1 k2:m1-m2 c1:m1-m2"),
  };
  return { ...common, ...(await FOR_PAGE[/(\w+)\.md/.exec(page)[1]]?.(chalk, written)) };
}
