// `npm run build` builds the package and the app; `npm run build -- package` or `-- app` builds one of them.
import { buildApp, buildPackage } from "./steps.mjs";

const only = process.argv[2];
if (only !== "app") buildPackage();
if (only !== "package") buildApp();
