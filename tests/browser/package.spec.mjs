// The npm package in a browser, as plain modules with no bundler.
import { serve } from "../../scripts/serve.mjs";
import { connections, OSCILLATOR, OSCILLATOR_CONNECTIONS } from "../drawings.mjs";
import { expect, test } from "./fixtures.mjs";

let site;
test.beforeAll(async () => (site = await serve("pkg")));
test.afterAll(() => site.close());

test.beforeEach(async ({ page }) => {
  await page.route(site.url, (route) => route.fulfill({ contentType: "text/html", body: "<!doctype html>" }));
  await page.goto(site.url);
  await page.evaluate(async () => {
    const { ChalkworkError, createChalkwork } = await import("./dist/index.js");
    window.chalk = await createChalkwork();
    window.codeOf = (call) =>
      call.then(
        () => "accepted",
        (error) => error instanceof ChalkworkError && error.code,
      );
  });
});

async function expectWorking(page) {
  const { network } = await page.evaluate((strokes) => window.chalk.recognize({ strokes }), OSCILLATOR);
  expect(connections(network)).toEqual(OSCILLATOR_CONNECTIONS);
}

test("errors cross from the worker with their type, and the next call works", async ({ page }) => {
  const codes = await page.evaluate(() => {
    const sketches = [
      { strokes: [[{ x: NaN, y: 0 }]] },
      { width: 4, height: 4, data: new Uint8ClampedArray(5) },
      { strokes: () => [] },
      { width: 4, height: 4, data: () => [] },
      new ImageData(8, 8),
    ];
    return Promise.all(sketches.map((sketch) => window.codeOf(window.chalk.recognize(sketch))));
  });
  expect(codes).toEqual(["invalid-sketch", "invalid-sketch", "invalid-sketch", "invalid-argument", "accepted"]);
  await expectWorking(page);
  expect(page.workers()).toHaveLength(1);
});

test("a worker that dies fails its call as crashed, and is replaced", async ({ page }) => {
  await expectWorking(page);
  const [worker] = page.workers();
  await worker.evaluate(() => {
    self.onmessage = () => {
      throw new Error("out of memory");
    };
  });
  expect(await page.evaluate(() => window.codeOf(window.chalk.recognize({ strokes: [] })))).toBe("crashed");
  await expectWorking(page);
  await expect.poll(() => page.workers().includes(worker)).toBe(false);
});

test("closing fails the waiting call and stops the worker", async ({ page }) => {
  await expectWorking(page);
  const code = await page.evaluate(() => {
    const call = window.chalk.recognize({ strokes: [] });
    window.chalk.close();
    return window.codeOf(call);
  });
  expect(code).toBe("closed");
  await expect.poll(() => page.workers()).toHaveLength(0);
});

test("it loads inside a worker of the user's own", async ({ page }) => {
  const script = `
    import { createChalkwork } from "${site.url}dist/index.js";
    const chalk = await createChalkwork();
    postMessage(await chalk.recognize({ strokes: ${JSON.stringify(OSCILLATOR)} }));`;
  const { network } = await page.evaluate((source) => {
    const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
    return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  }, script);
  expect(connections(network)).toEqual(OSCILLATOR_CONNECTIONS);
});
