// Each feature through the page, the package and the command line, on a usual input and on ten times as much.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { createChalkwork } from "../../pkg/dist/index.js";
import { ROOT, run as runTool } from "../../scripts/tools.mjs";
import { press } from "../../tests/browser/fixtures.mjs";
import { boardOf, median, milliseconds, openInApp, printTable, withPage } from "../common.mjs";
import { photo, workload } from "../workloads.mjs";

const SIZES = [1, 10];
const ROUNDS = 3;

async function timed(job) {
  const start = performance.now();
  await job();
  return performance.now() - start;
}

const fileOf = (strokes, rest) => JSON.stringify(boardOf(strokes, rest));

async function shared(page, entry) {
  await press(page, "Share");
  return timed(() =>
    Promise.all([page.waitForEvent("download"), page.getByRole("menuitem", { name: entry }).dispatchEvent("click")]),
  );
}

async function jpegOf(page, { width, height, data }) {
  const encode = async ([base64, width, height]) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas
      .getContext("2d")
      .putImageData(new ImageData(new Uint8ClampedArray(Uint8Array.fromBase64(base64)), width), 0, 0);
    return canvas.toDataURL("image/jpeg").split(",")[1];
  };
  return Buffer.from(await page.evaluate(encode, [Buffer.from(data).toString("base64"), width, height]), "base64");
}

/**
 * Each feature yields its name and then its milliseconds in the page, the package and the command line.
 * What a feature needs besides is made outside its time.
 */
async function* features({ chalk, page, command }, size, round) {
  const { drawings, notes } = workload(size, round);
  for (const [domain, strokes] of Object.entries(drawings)) {
    const { read } = await openInApp(page, "a.chalk", fileOf(strokes));
    const inPackage = await timed(() => chalk.findDiagrams({ strokes }));
    yield [
      `Recognize a ${domain} drawing`,
      read,
      inPackage,
      command("recognize a.chalk", { "a.chalk": fileOf(strokes) }),
    ];
  }

  const pixels = photo(size);
  const jpeg = await jpegOf(page, pixels);
  const flattenAndRead = async () =>
    chalk.findDiagrams(await chalk.rectify(pixels, (await chalk.findBoard(pixels)).corners));
  yield [
    "Read a photo",
    (await openInApp(page, "a.jpg", jpeg)).read,
    await timed(flattenAndRead),
    command("recognize a.jpg", { "a.jpg": jpeg }),
  ];

  const diagram = await chalk.recognize({ strokes: drawings.vibration });
  const files = { "a.json": JSON.stringify(diagram) };
  const worksheet = { prompt: "Draw it", answer: { domain: diagram.domain, network: diagram.network } };
  await openInApp(page, "a.chalk", fileOf(drawings.vibration, { worksheet }));
  const check = async () => {
    await page.keyboard.press("w");
    await page.getByText("That's right.").waitFor();
  };
  yield [
    "Compare",
    await timed(check),
    await timed(() => chalk.compare(diagram, diagram)),
    command("compare a.json a.json", files),
  ];
  for (const [name, format, entry] of [
    ["Simulate, to a table", "csv", "Results as CSV"],
    ["Export a picture", "png", "as PNG"],
    ["Export a model", "python", "SciPy"],
  ]) {
    yield [
      name,
      await shared(page, entry),
      await timed(() => chalk.export(diagram, format)),
      command(`export a.json -f ${format}`, files),
    ];
  }

  const [file, inkml] = [fileOf(notes), await chalk.writeInkml(boardOf(notes))];
  const { shown } = await openInApp(page, "a.chalk", file);
  yield [
    "Load a board",
    shown,
    await timed(() => chalk.readBoard(file)),
    command("convert a.chalk b.inkml", { "a.chalk": file }),
  ];
  const inPackage = await timed(() => chalk.writeBoard(boardOf(notes)));
  yield [
    "Save a board",
    await shared(page, "Save as a file"),
    inPackage,
    command("convert a.inkml b.chalk", { "a.inkml": inkml }),
  ];
}

/** The same for those that take too long to repeat. */
async function* learning({ chalk, page, command }, size) {
  const { lesson, flowchart, examples, query } = workload(size, 0);
  const library = await chalk.createLibrary();
  const teachShapes = await timed(async () => {
    for (const { label, strokes } of examples) await library.teach(label, { strokes });
  });
  await press(page, "Clear the page");
  await press(page, "Shapes");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Import")]);
  const buffer = Buffer.from(await library.export());
  const importShapes = async () => {
    await chooser.setFiles({ name: "a.json", mimeType: "application/json", buffer });
    await page.locator(".shape-category").first().waitFor();
  };
  yield ["Teach shapes", await timed(importShapes), teachShapes];
  const guess = async () => {
    await openInApp(page, "a.chalk", fileOf(query), { isRead: false });
    await page.locator(".shape-tag").first().waitFor();
  };
  yield ["Classify a shape", await timed(guess), await timed(() => library.classify({ strokes: query }))];

  let domain;
  const inPackage = await timed(async () => (domain = await chalk.teachDomain(lesson)));
  const taught = domain.save();
  await press(page, "Clear the page");
  const unlearned = JSON.stringify({ ...JSON.parse(taught), learned: null });
  const { shown } = await openInApp(page, "a.chalkdomain", unlearned, { isRead: false });
  const sketches = Object.fromEntries(lesson.map(({ sketch }, it) => [`${it}.chalk`, fileOf(sketch.strokes)]));
  const listed = JSON.stringify(lesson.map(({ symbols }, it) => ({ sketch: `${it}.chalk`, symbols })));
  yield ["Teach a domain", shown, inPackage, command("teach a.json a.chalkdomain", { ...sketches, "a.json": listed })];
  const read = async () => {
    await openInApp(page, "a.chalk", fileOf(flowchart), { isRead: false });
    await page.getByText(/^Found \d+ symbols/).waitFor();
  };
  const inCommand = command("recognize --taught a.chalkdomain a.chalk", { "a.chalk": fileOf(flowchart) });
  yield [
    "Recognize with it",
    await timed(read),
    await timed(() => chalk.recognize({ strokes: flowchart }, { domain })),
    inCommand,
  ];
}

export async function run({ browser, built }) {
  const program = join(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "release", "chalkwork");
  if (!built) runTool("cargo", ["build", "--release", "--workspace", "--bin", "chalkwork"]);
  const [chalk, folder, times] = [await createChalkwork(), mkdtempSync(join(tmpdir(), "chalkwork-")), new Map()];
  const command = (line, files) => {
    for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
    const start = performance.now();
    execFileSync(program, line.split(" "), { cwd: folder, stdio: "ignore" });
    return performance.now() - start;
  };
  for (const size of SIZES) {
    await withPage(browser, "dist", "", async (page) => {
      const setting = { chalk, page, command };
      const rounds = Array.from({ length: ROUNDS }, (_, round) => features(setting, size, round));
      for (const round of [...rounds, learning(setting, size)]) {
        for await (const [name, ...each] of round) times.set(name, [...(times.get(name) ?? []), { size, each }]);
      }
    });
  }
  rmSync(folder, { recursive: true });
  const cell = (runs, way) => {
    const at = (size) => median(runs.filter((it) => it.size === size).map(({ each }) => each[way]));
    return at(1) === undefined ? "" : SIZES.map((size) => milliseconds(at(size))).join(" / ");
  };
  const rows = [...times].map(([name, runs]) => [name, ...[0, 1, 2].map((way) => cell(runs, way))]);
  printTable(["Milliseconds at 1× / 10×", "Page", "Package", "Command line"], rows);
}
