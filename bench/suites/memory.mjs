// The wasm's memory, which never shrinks, so that its size is also its peak.
import { withPage } from "../common.mjs";

/** A worker runs the wasm in place, so its memory can be read there. */
function inFreshWorker(job) {
  const worker = new Worker("memory-worker.mjs", { type: "module" });
  worker.postMessage(job);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
    worker.onerror = ({ message }) => reject(new Error(message));
  }).finally(() => worker.terminate());
}

export function run({ browser }) {
  const megabytes = (sizes) => sizes.map((bytes) => (bytes / 1e6).toFixed(0)).join(", ");
  return withPage(browser, ".", "bench/in-page/index.html", async (page) => {
    console.log(
      `A 12-megapixel photo, flattened, read and lifted: ${megabytes(await page.evaluate(inFreshWorker, "photo"))} MB`,
    );
    console.log(
      `After each 100 of 1,000 recognitions: ${megabytes(await page.evaluate(inFreshWorker, "thousand"))} MB`,
    );
  });
}
