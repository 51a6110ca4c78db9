// Stands in for the package's assets.js in a course page's frame, whose script a bundler may have put anywhere.
import type { BoardFrame } from "chalkwork/board";

export { startWorker } from "../offline/embedded-assets";

export function compileWasm(): Promise<WebAssembly.Module> {
  return (frameElement as BoardFrame).compileWasm();
}
