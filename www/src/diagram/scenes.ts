// The ways to draw a diagram in a pose: the user's own ink, or redrawn cleanly.
import type { Chalkwork, Diagram, LiftedInk, Point, Sprite } from "chalkwork";

import { overlap } from "../page/box";
import type { Content, InkStroke, Page } from "../page/page";
import { toImageData } from "../page/picture";
import type { Stage } from "../stage/stage";
import { drawName } from "./names";
import { diagramBox, strokesNear } from "./parts";

export interface Scene {
  /** The page's strokes that it draws, or stands in for. */
  readonly strokes: ReadonlySet<InkStroke>;
  /** Hides the picture's own ink. It comes before any scene's moving ink, which it might cover. */
  drawBoard?(context: CanvasRenderingContext2D): void;
  draw(context: CanvasRenderingContext2D, pose: Float64Array): void;
  dispose(): void;
}

/** Leaves all ink where it is. */
export const STILL_SCENE: Scene = { strokes: new Set(), draw: () => undefined, dispose: () => undefined };

/** Splits a flat array of x, y into paths. */
export function pathsOf(coordinates: Float32Array, starts: Uint32Array): Point[][] {
  return Array.from(starts.subarray(1), (end, path) => {
    const start = starts[path] ?? 0;
    const point = (i: number) => ({ x: coordinates[2 * i] ?? 0, y: coordinates[2 * i + 1] ?? 0 });
    return Array.from({ length: end - start }, (_, i) => point(start + i));
  });
}

/** Strokes that are in no scene stay as they are, those added since the scenes were made too. */
export function drawScenes(
  context: CanvasRenderingContext2D,
  stage: Stage,
  strokes: readonly InkStroke[],
  posed: { scene: Scene; pose: Float64Array }[],
): void {
  for (const { scene } of posed) scene.drawBoard?.(context);
  const still = strokes.filter((stroke) => !posed.some(({ scene }) => scene.strokes.has(stroke)));
  stage.drawStrokes(context, still);
  for (const { scene, pose } of posed) scene.draw(context, pose);
}

async function liftedScene(lifted: LiftedInk): Promise<Omit<Scene, "strokes">> {
  const prepare = async (sprite: Sprite) => ({
    left: sprite.left,
    top: sprite.top,
    bitmap: await createImageBitmap(toImageData(sprite)),
  });
  const patch = await prepare(lifted.patch);
  const sprites = await Promise.all(lifted.sprites.map(prepare));
  return {
    drawBoard: (context) => context.drawImage(patch.bitmap, patch.left, patch.top),
    draw(context, pose) {
      const transforms = lifted.at(pose);
      sprites.forEach(({ bitmap, left, top }, i) => {
        const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = transforms.subarray(6 * i, 6 * i + 6);
        context.save();
        context.transform(a, b, c, d, e, f);
        context.drawImage(bitmap, left, top);
        context.restore();
      });
    },
    dispose() {
      for (const { bitmap } of [patch, ...sprites]) bitmap.close();
      lifted.dispose();
    },
  };
}

export interface Setting {
  chalk: Chalkwork;
  stage: Stage;
  page: Page;
  /** The content in which the diagram was found. */
  content: Content;
  diagram: Diagram;
}

export async function inkScene({ chalk, stage, content, diagram }: Setting): Promise<Scene> {
  const pixels = content.picture?.pixels;
  // A diagram may be drawn wholly beside the picture.
  const isOnPicture = pixels && overlap(diagramBox(diagram), [0, 0, pixels.width, pixels.height]);
  const photo = isOnPicture ? await liftedScene(await chalk.liftInk(diagram, pixels)) : undefined;
  const strokes = strokesNear(diagram, content.strokes);
  const motion = await chalk.animateStrokes(
    diagram,
    strokes.map(({ points }) => points),
  );
  // A stroke that stays still may be a neighbouring diagram's to move.
  const pathsAt = (offset: number) =>
    pathsOf(motion.at(new Float64Array(2 * diagram.network.nodes.length).fill(offset)), motion.starts);
  const [drawn, shifted] = [pathsAt(0), pathsAt(1)];
  const moves = (path: number) => drawn[path]?.some(({ x }, i) => x !== shifted[path]?.[i]?.x);
  const own = new Set([...motion.sources].flatMap((source, path) => (moves(path) ? (strokes[source] ?? []) : [])));
  return {
    strokes: own,
    drawBoard: (context) => photo?.drawBoard?.(context),
    draw(context, pose) {
      photo?.draw(context, pose);
      const xy = motion.at(pose);
      motion.sources.forEach((source, path) => {
        const stroke = strokes[source];
        if (!stroke || !own.has(stroke)) return;
        // A plain line: to outline each stroke as at rest would cost more than a frame on a full page.
        const [start = 0, end = 0] = motion.starts.subarray(path, path + 2);
        context.beginPath();
        context.moveTo(xy[2 * start] ?? 0, xy[2 * start + 1] ?? 0);
        for (let i = start; i < end; i++) context.lineTo(xy[2 * i] ?? 0, xy[2 * i + 1] ?? 0);
        context.strokeStyle = stage.penColor(stroke.color);
        context.lineWidth = stroke.width;
        context.stroke();
      });
    },
    dispose() {
      photo?.dispose();
      motion.dispose();
    },
  };
}

/** The opacity of a body's fill, and the width of thin lines as a share of the others'. */
const BODY_TINT = 0.16;
const THIN = 0.55;

export async function cleanScene(setting: Setting, colorOf: (part: string) => string | undefined): Promise<Scene> {
  const { chalk, stage, content, diagram } = setting;
  const schematic = await chalk.redraw(diagram);
  const drawPath = (context: CanvasRenderingContext2D, points: Point[], index: number) => {
    const { part = "", style = "line" } = schematic.paths[index] ?? {};
    const ink = stage.penColor("plain");
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    if (style !== "line" && style !== "thin") {
      const fills = { body: colorOf(part), hollow: stage.palette.papers[stage.paperTone], solid: ink, shade: ink };
      context.closePath();
      context.fillStyle = fills[style] ?? ink;
      context.globalAlpha = { body: BODY_TINT, shade: BODY_TINT / 2, hollow: 1, solid: 1 }[style];
      context.fill();
      context.globalAlpha = 1;
    }
    if (style === "shade") return;
    context.strokeStyle = ink;
    context.lineWidth = schematic.lineWidth * (style === "thin" ? THIN : 1);
    context.stroke();
  };
  return {
    strokes: new Set(strokesNear(diagram, content.strokes)),
    draw(context, pose) {
      pathsOf(schematic.at(pose), schematic.starts).forEach((points, index) => drawPath(context, points, index));
      const centres = schematic.labelsAt(pose);
      context.fillStyle = stage.penColor("plain");
      schematic.labels.forEach(({ name, size }, i) => {
        drawName(context, name, { x: centres[2 * i] ?? 0, y: centres[2 * i + 1] ?? 0 }, size);
      });
    },
    dispose: () => schematic.dispose(),
  };
}
