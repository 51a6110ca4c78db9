// The package as `npm pack` makes it, installed in a project outside the checkout that sets nothing for it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";

import { serve } from "../../scripts/serve.mjs";
import { chromiumOptions, installNodeModules, npm, ROOT } from "../../scripts/tools.mjs";
import { samples } from "../manual.mjs";
import { assertRunsInNode, createProject, RESULT } from "./project.mjs";

/** What each of the project's programs prints. Each has a page of its own name. */
const RESULTS = { main: RESULT, board: "result: 2 elements" };
const PROGRAMS = Object.keys(RESULTS);

installNodeModules();
installNodeModules("tests/package");
const [{ chromium }, vite, { default: webpack }] = await Promise.all(
  ["@playwright/test", "vite", "webpack"].map((name) => import(name)),
);

const project = createProject();
const write = (name, text) => writeFileSync(join(project, name), text);
const writePages = (prefix, script) =>
  PROGRAMS.forEach((name) => write(`${prefix}${name}.html`, `<!doctype html><body>${script(`./${name}.js`)}`));
const module = (file) => `<script type="module" src="${file}"></script>`;
writePages("", module);
npm(["pack", "--ignore-scripts", "--silent", "--pack-destination", project]);
const tarball = readdirSync(project).find((name) => name.endsWith(".tgz"));
npm(["install", "--silent", "--offline", "--prefix", project, join(project, tarball)]);

const browser = await chromium.launch(chromiumOptions());
after(() => browser.close());

/** Opens each program's page, which must print its result and have done its slow work in a worker. */
async function assertRuns(url) {
  for (const [name, wanted] of Object.entries(RESULTS)) {
    const page = await browser.newPage();
    const result = new Promise((resolve, reject) => {
      page.on("console", (message) => message.text().startsWith("result") && resolve(message.text()));
      page.on("pageerror", reject);
      page.on("response", (it) => it.status() >= 400 && !it.url().endsWith(".ico") && reject(new Error(it.url())));
    });
    const [printed] = await Promise.all([result, page.goto(`${url}${name}.html`)]);
    assert.deepEqual([printed, page.workers().length], [wanted, 1]);
    if (name === "board")
      assert.equal(await page.frames()[1].evaluate(() => getComputedStyle(document.body).margin), "0px");
    await page.close();
  }
}

async function served(context, folder) {
  const site = await serve(join(project, folder), "/");
  context.after(() => site.close());
  return site.url;
}

test("the wasm, with every model, is at most 6.5 MB gzipped", () => {
  const { length } = gzipSync(readFileSync(join(project, "node_modules/chalkwork/pkg/wasm/chalkwork_bg.wasm")));
  assert.ok(length <= 6.5e6, `it is ${length} bytes`);
});

test("Node", () => assertRunsInNode(project));

test("a plain module script", async (context) => {
  const files = "./node_modules/chalkwork/pkg/dist";
  const map = JSON.stringify({
    imports: { chalkwork: `${files}/index.js`, "chalkwork/board": `${files}/chalk-board.js` },
  });
  writePages("plain-", (file) => `<script type="importmap">${map}</script>${module(file)}`);
  await assertRuns(`${await served(context, ".")}plain-`);
});

test("the manual's two lines", async (context) => {
  write("node_modules/index.html", samples("html")[0].code);
  const page = await browser.newPage();
  await page.goto(await served(context, "node_modules"));
  await page.frameLocator("iframe").getByRole("button", { name: "Coupled masses" }).click();
  await page.waitForFunction(() => document.querySelector("chalk-board").diagrams.length === 1);
});

test("Vite's development server", async (context) => {
  const server = await vite.createServer({ root: project, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  context.after(() => server.close());
  await assertRuns((await server.listen()).resolvedUrls.local[0]);
});

test("Vite's build", async (context) => {
  // Making the server above left this at "development".
  process.env.NODE_ENV = "production";
  const input = PROGRAMS.map((name) => join(project, `${name}.html`));
  await vite.build({ root: project, logLevel: "error", build: { rolldownOptions: { input } } });
  await assertRuns(await served(context, "dist"));
});

test("webpack", async (context) => {
  const output = { path: join(project, "packed") };
  const entry = Object.fromEntries(PROGRAMS.map((name) => [name, `./${name}.js`]));
  const stats = await promisify(webpack)({ mode: "production", context: project, entry, output });
  const { errors, warnings } = stats.toJson({ all: false, errors: true, warnings: true });
  assert.deepEqual(
    [...errors, ...warnings].filter(({ message }) => !/size limit|performance/.test(message)),
    [],
  );
  writePages("packed/", (file) => `<script src="${file}"></script>`);
  await assertRuns(await served(context, "packed"));
});

test("TypeScript", () => {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "nodenext",
    target: "es2022",
    skipDefaultLibCheck: true,
  };
  write("tsconfig.json", JSON.stringify({ compilerOptions, files: ["typed.mts"] }));
  const tsc = spawnSync(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc")], { cwd: project });
  assert.equal(tsc.status, 0, String(tsc.stdout));
});
