// What sets the builds apart: an installable app, one self-contained file, and the board for course pages.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import type { Plugin, PluginOption } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { viteSingleFile } from "vite-plugin-singlefile";

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

export function installable(): PluginOption[] {
  const appleIcon: Plugin = {
    name: "apple-touch-icon",
    transformIndexHtml: () => [{ tag: "link", attrs: { rel: "apple-touch-icon", href: "icon-192.png" } }],
  };
  // Browsers load no module from file://, which would leave a blank page.
  const fileNotice: Plugin = {
    name: "file-protocol-notice",
    transformIndexHtml: () => [
      {
        tag: "p",
        attrs: { id: "file-notice", hidden: true, style: "margin: 2rem; font: 1.125rem system-ui" },
        children:
          'This page needs a web server. From a disk, open <a href="chalkwork.html">chalkwork.html</a> instead.',
        injectTo: "body-prepend",
      },
      {
        tag: "script",
        children: 'document.getElementById("file-notice").hidden = location.protocol !== "file:";',
        injectTo: "body",
      },
    ],
  };
  const serviceWorker = VitePWA({
    injectRegister: false,
    manifest: {
      name: "Chalkwork",
      short_name: "Chalkwork",
      description: "Turns a hand-drawn engineering diagram into a model that runs",
      theme_color: "#1d3b36",
      background_color: "#1d3b36",
      icons: [192, 512].map((size) => ({ src: `icon-${size}.png`, sizes: `${size}x${size}`, type: "image/png" })),
    },
    // A new version waits until every window is closed, so it never arrives in the middle of a lecture.
    workbox: {
      cacheId: "chalkwork",
      clientsClaim: true,
      globPatterns: ["**/*.{html,js,css,wasm,woff2,svg}"],
      maximumFileSizeToCacheInBytes: 100e6,
      navigateFallback: null,
      ignoreURLParametersMatching: [/.*/],
      inlineWorkboxRuntime: true,
    },
  });
  return [appleIcon, fileNotice, serviceWorker];
}

/** Puts a module in the place of the one through which the package finds its wasm and worker. */
export function withAssetsFrom(module: string): Plugin {
  return {
    name: "package-assets",
    enforce: "pre",
    resolveId: (source, importer) =>
      source === "./assets.js" && importer?.includes("/pkg/dist/") ? path(module) : null,
  };
}

export function singleFile(): PluginOption[] {
  const finishPage: Plugin = {
    name: "finish-page",
    enforce: "post",
    generateBundle(_, bundle) {
      const page = bundle["index.html"];
      if (page?.type !== "asset") this.error("the build has no index.html");
      const wasm = gzipSync(readFileSync(path("../pkg/wasm/chalkwork_bg.wasm"))).toString("base64");
      const source = String(page.source);
      const end = source.lastIndexOf("</body>");
      const script = `<script id="wasm" type="application/gzip">${wasm}</script>`;
      delete bundle["index.html"];
      this.emitFile({
        type: "asset",
        fileName: "chalkwork.html",
        source: source.slice(0, end) + script + source.slice(end),
      });
    },
  };
  return [withAssetsFrom("src/offline/embedded-assets.ts"), viteSingleFile(), finishPage];
}
