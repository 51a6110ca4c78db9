// Holds back the page's calls to its worker, so that a test decides when a recognition or a teaching ends.

/** Call it before `page.goto`. */
export async function installWorkerGate(page) {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    let heldCalls;
    Worker.prototype.postMessage = function (...parameters) {
      const send = () => postMessage.apply(this, parameters);
      if (heldCalls) heldCalls.push(send);
      else send();
    };
    window.setWorkerHeld = (isHeld) => {
      const calls = heldCalls ?? [];
      heldCalls = isHeld ? calls : undefined;
      if (!isHeld) for (const send of calls) send();
    };
  });
  return {
    hold: () => page.evaluate(() => window.setWorkerHeld(true)),
    release: () => page.evaluate(() => window.setWorkerHeld(false)),
  };
}
