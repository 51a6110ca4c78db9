// npm runs this before it packs the package or installs it from git or a folder, and after installing its own tools.
import { relative } from "node:path";

import { buildPackage } from "./steps.mjs";
import { ROOT } from "./tools.mjs";

const { INIT_CWD = "", npm_command: command } = process.env;
const isInstallingTools = ["install", "ci"].includes(command) && relative(ROOT, INIT_CWD) === "";
if (!isInstallingTools) buildPackage();
