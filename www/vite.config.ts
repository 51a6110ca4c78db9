import { defineConfig, type UserConfig } from "vite";

import { installable, singleFile, withAssetsFrom } from "./plugins.ts";

const BUILDS: Record<string, () => UserConfig> = {
  /** The installable app. */
  production: () => ({ plugins: installable(), build: { emptyOutDir: true, license: { fileName: "licenses.md" } } }),
  /** Adds dist/chalkwork.html to it. */
  single: () => ({ plugins: singleFile(), publicDir: false }),
  /** Adds to the package what <chalk-board> shows in its frame. */
  board: () => ({
    plugins: [withAssetsFrom("src/element/framed-assets.ts")],
    publicDir: false,
    build: {
      outDir: "../pkg/dist",
      license: { fileName: "board-page-licenses.md" },
      lib: { entry: "src/main.ts", formats: ["es"], fileName: "board-page" },
      rolldownOptions: { output: { minify: true } },
    },
  }),
};

export default defineConfig(({ mode }) => {
  const { build, ...rest } = BUILDS[mode]?.() ?? {};
  // Relative addresses, so that the app runs from any sub-path.
  return {
    ...rest,
    base: "./",
    build: { outDir: "../dist", emptyOutDir: false, reportCompressedSize: false, ...build },
  };
});
