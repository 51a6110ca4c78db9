// The steps of a build, shared by the npm scripts.
import { rmSync } from "node:fs";
import { join } from "node:path";

import { installWasmTarget, ROOT, run, runNodeTool, WASM_TARGET, wasmBindgen } from "./tools.mjs";

/** Builds the npm package: the wasm in pkg/wasm, and its facade and <chalk-board> in pkg/dist. */
export function buildPackage() {
  installWasmTarget();
  run("cargo", ["build", "--profile", "wasm", "--lib", "--target", WASM_TARGET]);
  const wasm = join(process.env.CARGO_TARGET_DIR ?? "target", WASM_TARGET, "wasm", "chalkwork.wasm");
  const trim = ["--omit-default-module-path", "--remove-name-section"];
  run(wasmBindgen(), ["--target", "web", ...trim, "--out-dir", "pkg/wasm", wasm]);
  rmSync(join(ROOT, "pkg", "dist"), { recursive: true, force: true });
  runNodeTool("tsc", ["--project", "pkg"]);
  runNodeTool("vite", ["build", "www", "--logLevel", "warn", "--mode", "board"]);
}

/** Builds the installable app in dist/, and beside it the single file chalkwork.html. */
export function buildApp() {
  runNodeTool("vite", ["build", "www", "--logLevel", "warn"]);
  runNodeTool("vite", ["build", "www", "--logLevel", "warn", "--mode", "single"]);
}
