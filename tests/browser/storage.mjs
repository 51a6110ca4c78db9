// The browser's database, as another release would write it and as the next would find it.
import { inflateSync } from "node:zlib";

/**
 * Takes lists of records by store, each keyed by its place in the list. A picture's bytes are a plain list.
 * With `summaries` it is version 2, and otherwise 1. The `handover` is what a window left for itself as it reloaded.
 */
export async function storeAsEarlier(page, stores) {
  await page.goto("./icon-192.png");
  await page.evaluate(async ({ pages, pictures = [], summaries, handover, staysOpen }) => {
    const names = ["pages", "pictures", ...(summaries ? ["summaries"] : [])];
    const opening = indexedDB.open("chalkwork-pages", summaries ? 2 : 1);
    opening.onupgradeneeded = () => names.forEach((name) => opening.result.createObjectStore(name));
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction(names, "readwrite");
    summaries?.forEach((record, slot) => transaction.objectStore("summaries").put(record, slot));
    pages.forEach((record, slot) => transaction.objectStore("pages").put(record, slot));
    pictures.forEach((picture, slot) => {
      if (picture)
        transaction.objectStore("pictures").put({ ...picture, data: new Uint8ClampedArray(picture.data) }, slot);
    });
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    if (handover) sessionStorage.setItem("chalkwork.handover.1", JSON.stringify(handover));
    if (staysOpen) window.database = opening.result;
    else opening.result.close();
  }, stores);
}

/** Every stored page, once the app has made the database. */
export function storedPages(page) {
  return page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    if ((await indexedDB.databases()).every(({ name }) => name !== "chalkwork-pages")) return [];
    const database = await result(indexedDB.open("chalkwork-pages"));
    const pages = await result(database.transaction("pages").objectStore("pages").getAll());
    database.close();
    return pages;
  });
}

/** Writes a dump of database version 2 and of `localStorage`, such as tests/fixtures/formats/browser-2.json. */
export async function restoreDump(page, dump) {
  const inflate = (_, value) => (value?.deflated ? [...inflateSync(Buffer.from(value.deflated, "base64"))] : value);
  await page.goto("./icon-192.png");
  await page.evaluate(
    async (text) => {
      const revive = (_, value) => {
        if (value?.$type === "ImageData") return new ImageData(value.data, value.width, value.height);
        return value?.$type ? new globalThis[value.$type](value.items) : value;
      };
      const { version, stores, localStorage: entries } = JSON.parse(text, revive);
      const opening = indexedDB.open("chalkwork-pages", version);
      opening.onupgradeneeded = () => {
        for (const [name, records] of Object.entries(stores)) {
          const store = opening.result.createObjectStore(name);
          for (const [key, record] of records) store.put(record, key);
        }
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
      for (const [key, value] of Object.entries(entries)) localStorage.setItem(key, value);
    },
    JSON.stringify(dump, inflate),
  );
}

/** The RGBA bytes of a `data:` URL's picture. */
export async function decodePhoto(page, url) {
  const base64 = await page.evaluate(async (url) => {
    const bitmap = await createImageBitmap(await (await fetch(url)).blob());
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    context.drawImage(bitmap, 0, 0);
    return new Uint8Array(context.getImageData(0, 0, bitmap.width, bitmap.height).data).toBase64();
  }, url);
  return Buffer.from(base64, "base64");
}

/** The size of each stored picture, in pixels and in bytes. */
export function getStoredPictureSizes(page) {
  return page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("chalkwork-pages"));
    const pictures = await result(database.transaction("pictures").objectStore("pictures").getAll());
    database.close();
    return pictures.map(({ width, height, data, jpeg }) => ({ width, height, byteCount: (data ?? jpeg).byteLength }));
  });
}
