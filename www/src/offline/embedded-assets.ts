// Stands in for the package's assets.js in the single file, since a page on file:// may fetch no other file.
import InlineWorker from "../../../pkg/dist/worker.js?worker&inline";

export async function compileWasm(): Promise<WebAssembly.Module> {
  const holder = document.getElementById("wasm");
  const zipped = await fetch(`data:application/gzip;base64,${holder?.textContent ?? ""}`);
  holder?.remove();
  const wasm = zipped.body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(wasm, { headers: { "Content-Type": "application/wasm" } }));
}

export function startWorker(): Worker {
  return new InlineWorker();
}
