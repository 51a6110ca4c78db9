import type { App } from "../app";

/** Keeps a copy of the app in the browser, so that later visits need no network. */
export async function keepOfflineCopy(app: App): Promise<void> {
  // Browsers offer service workers only on HTTPS and localhost; the single file needs none.
  if (import.meta.env.MODE !== "production" || !("serviceWorker" in navigator)) return;
  // Waiting lets the copy of the wasm come from the browser's cache instead of a second download.
  await app.chalk;
  if (!navigator.serviceWorker.controller) {
    navigator.serviceWorker.addEventListener("controllerchange", () => app.mention("Chalkwork now works offline."), {
      once: true,
    });
  }
  await navigator.serviceWorker.register("./sw.js");
}
