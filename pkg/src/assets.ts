// Finds the package's wasm and worker. Bundlers know these two `new URL` forms and copy the files.

export async function compileWasm(): Promise<WebAssembly.Module> {
  const url = new URL("../wasm/chalkwork_bg.wasm", import.meta.url);
  if (url.protocol === "file:" && typeof process !== "undefined") {
    return WebAssembly.compile(await process.getBuiltinModule("node:fs/promises").readFile(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} answered ${response.status}`);
  // Streaming is quicker, but needs a media type that not every static host sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

export function startWorker(): Worker {
  return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
}
