// `npm start` builds the package and serves the app. Arguments go to Vite: `npm start -- --host`.
import { buildPackage } from "./steps.mjs";
import { runNodeTool } from "./tools.mjs";

buildPackage();
runNodeTool("vite", ["www", ...process.argv.slice(2)]);
