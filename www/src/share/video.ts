// Films the diagram in hand as it plays from its start.
import { type App, withRoom } from "../app";
import { fileName } from "../boards/files";
import type { Session } from "../diagram/session";
import { type Box, centre, sizeOf } from "../page/box";
import { openDialog } from "../ui/dialog";
import { button, download, el } from "../ui/dom";

/** As long as the plot, and two turns of a motor at its usual speed. */
const SECONDS = 8;
const WIDTH = 1280;
const HEIGHT = 720;
const FRAME_RATE = 30;
/** Enough for thin lines to stay sharp. */
const BITS_PER_SECOND = 5_000_000;

/** MP4 comes first, since every slide program plays it. */
const FORMATS = [
  { mimeType: "video/mp4;codecs=avc1", extension: "mp4" },
  { mimeType: "video/webm", extension: "webm" },
];

type VideoFormat = (typeof FORMATS)[number];

export function videoFormat(): VideoFormat | undefined {
  return "MediaRecorder" in globalThis ? FORMATS.find((it) => MediaRecorder.isTypeSupported(it.mimeType)) : undefined;
}

function paint({ stage }: App, context: CanvasRenderingContext2D, box: Box): void {
  const [[width, height], middle] = [sizeOf(box), centre(box)];
  const scale = Math.min(WIDTH / width, HEIGHT / height);
  context.reset();
  stage.fillPaper(context, stage.palette.papers[stage.paperTone]);
  context.setTransform(scale, 0, 0, scale, WIDTH / 2 - middle.x * scale, HEIGHT / 2 - middle.y * scale);
  context.lineCap = context.lineJoin = "round";
  stage.drawScene(context);
}

export async function recordVideo(app: App, session: Session, { mimeType, extension }: VideoFormat): Promise<void> {
  const focus = app.mode?.focus?.();
  const canvas = el("canvas", { width: WIDTH, height: HEIGHT, role: "img", ariaLabel: "What is being filmed" });
  const context = canvas.getContext("2d", { alpha: false });
  if (!focus || !context) return;
  const box = withRoom(focus);
  // Ink outside the window is not drawn.
  app.stage.view.fit(box);
  const stream = canvas.captureStream(FRAME_RATE);
  const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: BITS_PER_SECOND });
  const chunks: Blob[] = [];
  recorder.ondataavailable = ({ data }) => chunks.push(data);
  const stopped = new Promise((resolve) => (recorder.onstop = resolve));

  const progress = el("progress", { max: SECONDS, value: 0, ariaLabel: "Filmed so far" });
  canvas.style.width = progress.style.width = "100%";
  const finish = button({ label: "Stop and save", kind: "primary", onClick: () => recorder.stop() });
  const dialog = openDialog("Filming", [canvas, progress], [finish]);
  dialog.addEventListener("close", () => recorder.stop());
  session.reset();
  paint(app, context, box);
  const start = performance.now();
  const stopPainting = session.ticked.on(() => {
    paint(app, context, box);
    progress.value = (performance.now() - start) / 1000;
    if (progress.value >= SECONDS) recorder.stop();
  });
  try {
    recorder.start();
    for (const run of session.runs) run.play();
    await stopped;
  } finally {
    stopPainting();
    session.reset();
    for (const track of stream.getTracks()) track.stop();
  }
  // Closing the dialog cancels.
  if (!dialog.open) return;
  dialog.close();
  const video = new Blob(chunks, { type: mimeType });
  if (video.size === 0) throw new Error("The browser made no video. Try again, with this window in view.");
  download(fileName(app.boards.name, extension), video);
}
