// Runs the project's tools, and installs each one the first time that it is needed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const CACHE = join(homedir(), ".cache", "chalkwork");
export const WASM_TARGET = "wasm32-unknown-unknown";

const CONDA_OPENMODELICA = "1.26.3";
const WINDOWS = process.platform === "win32";

function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/** Runs a command in the project's root with its output shown, and stops the script if it fails. */
export function run(command, args, env = {}) {
  const { status, error } = spawnSync(command, args, { cwd: ROOT, stdio: "inherit", env: { ...process.env, ...env } });
  if (error) fail(`Cannot run ${command}; is it installed? (${error.message})`);
  if (status !== 0) fail(`Failed: ${command} ${args.join(" ")}`);
}

/** The first of some programs that is on the path, if any is. */
function onPath(names) {
  const files = names.map((name) => (WINDOWS ? `${name}.exe` : name));
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) => files.map((file) => join(folder, file)));
  return candidates.find((path) => existsSync(path));
}

export function npm(args) {
  if (process.env.npm_execpath) run(process.execPath, [process.env.npm_execpath, ...args]);
  else run("npm", args);
}

/** Calls `install` unless it has already succeeded for the present contents of `source`. */
function installOnce(source, stamp, install) {
  const wanted = readFileSync(join(ROOT, source), "utf8");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  install();
  writeFileSync(stamp, wanted);
}

export function installNodeModules(folder = ".") {
  const install = () => npm(["ci", "--include=dev", "--prefix", folder]);
  installOnce(join(folder, "package-lock.json"), join(ROOT, folder, "node_modules", ".installed"), install);
}

/** Runs a program from the project's npm packages. */
export function runNodeTool(name, args, env = {}) {
  installNodeModules();
  const folder = join(ROOT, "node_modules", name === "tsc" ? "typescript" : name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  run(process.execPath, [join(folder, typeof bin === "string" ? bin : bin[name]), ...args], env);
}

/** The Python of a virtual environment that holds the packages listed in `scripts/NAME.txt`. */
export function pythonEnvironment(name) {
  const folder = join(CACHE, name);
  const python = join(folder, WINDOWS ? "Scripts" : "bin", "python");
  const requirements = `scripts/${name}.txt`;
  installOnce(requirements, join(folder, ".installed"), () => {
    run(WINDOWS ? "python" : "python3", ["-m", "venv", folder]);
    run(python, ["-m", "pip", "install", "--quiet", "--requirement", requirements]);
  });
  return python;
}

/** Runs ruff or mypy. */
export function runPythonTool(name, args) {
  run(pythonEnvironment("python-checks"), ["-m", name, ...args]);
}

function condaForge(folder, packages) {
  const channel = ["--override-channels", "--channel", "conda-forge"];
  run("micromamba", ["create", "--yes", "--quiet", "--prefix", folder, ...channel, ...packages]);
}

/** Makes sure of a program that Debian packages, and installs it if this is root on a system with apt. */
export function systemProgram(program, debianPackage = program) {
  if (onPath([program])) return program;
  if (process.getuid?.() !== 0 || !onPath(["apt-get"]))
    fail(`Install ${debianPackage}, so that ${program} is on the path.`);
  run("apt-get", ["update", "-qq"]);
  const install = ["install", "-qq", "--yes", "--no-install-recommends", "-o=Dpkg::Use-Pty=0", debianPackage];
  run("apt-get", install, { DEBIAN_FRONTEND: "noninteractive" });
  return program;
}

/** OpenModelica's compiler, the user's own or conda-forge's, with the environment and first commands that it needs. */
export function openModelica() {
  if (onPath(["omc"])) return { omc: "omc", env: {}, preamble: "" };
  const folder = join(CACHE, "openmodelica");
  const omc = join(folder, "bin", "omc");
  if (!existsSync(omc)) {
    if (!onPath(["micromamba"])) fail("Install OpenModelica, or micromamba to fetch it from conda-forge.");
    condaForge(folder, [`omcompiler=${CONDA_OPENMODELICA}`]);
  }
  // This build looks for a C compiler in the folder that it was built in. Rust needs `cc` too, so there is one.
  return { omc, env: { PATH: join(folder, "bin") + delimiter + process.env.PATH }, preamble: 'setCompiler("cc");' };
}

/** Adds Rust's wasm target with rustup, unless the toolchain already has it. */
export function installWasmTarget() {
  const { stdout } = spawnSync("rustc", ["--print", "target-libdir", "--target", WASM_TARGET], { encoding: "utf8" });
  if (!existsSync(stdout?.trim() ?? "")) run("rustup", ["target", "add", WASM_TARGET]);
}

/** The path of the wasm-bindgen program, whose version must equal the crate's. */
export function wasmBindgen() {
  const [, version] = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(readFileSync(join(ROOT, "Cargo.lock"), "utf8"));
  const folder = join(CACHE, `wasm-bindgen-${version}`);
  const program = join(folder, "bin", WINDOWS ? "wasm-bindgen.exe" : "wasm-bindgen");
  if (!existsSync(program)) {
    const args = ["install", "wasm-bindgen-cli", "--version", version, "--bin", "wasm-bindgen", "--root", folder];
    // It runs for seconds, so compiling it quickly matters more than optimizing it.
    run("cargo", args, { CARGO_PROFILE_RELEASE_OPT_LEVEL: "1" });
  }
  return program;
}

function findChromium() {
  return process.env.CHROMIUM ?? onPath(["chromium", "chromium-browser", "google-chrome"]);
}

export function installChromium() {
  if (!findChromium()) systemProgram("chromium");
}

export function installFirefox() {
  if (!firefoxPath()) systemProgram("firefox-esr");
}

/** Playwright's launch options for the system's Chromium: the one named by `CHROMIUM`, or the first on the path. */
export function chromiumOptions(extraArgs = []) {
  const executablePath = findChromium();
  if (!executablePath) fail("Install Chromium, or set CHROMIUM to the path of a Chromium or Chrome program.");
  return { executablePath, args: ["--disable-gpu", "--disable-quic", ...extraArgs] };
}

/** The system's Firefox, if it has one: the one named by `FIREFOX`, or the first on the path. */
export function firefoxPath() {
  return process.env.FIREFOX ?? onPath(["firefox-esr", "firefox"]);
}
