import { type Diagram, type Domain, exportFormats, type ExportOptions, type Format } from "../wasm/chalkwork.js";
import { toPlainData } from "./arguments.js";
import type { Engine } from "./engine.js";

export type { ExportedFile, ExportOptions, Format, FormatInfo } from "../wasm/chalkwork.js";

export function exporting(engine: Engine) {
  return {
    /** The formats that a domain's diagrams can be exported in. */
    exportFormats: (domain: Domain) => exportFormats(domain),
    /** A diagram that can run, as a clean picture, a table of results or a model for another program. */
    export: async (diagram: Diagram, format: Format, options: ExportOptions = {}) =>
      engine.call("exportDiagram", diagram, format, toPlainData(options, "options")),
  };
}
