//! Diagrams as files for other programs.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{from_js, from_js_strict, to_js};
use crate::export::{self, Export, ExportOptions, Format, FormatInfo};
use crate::{Diagram, Domain, Result};

#[derive(Serialize, Tsify)]
pub struct Formats(Vec<FormatInfo>);

/// A file that is ready to save.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ExportedFile {
    /// With its extension.
    name: String,
    media_type: &'static str,
    /// Text is in UTF-8.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    bytes: js_sys::Uint8Array,
}

#[wasm_bindgen(js_name = exportFormats)]
pub fn export_formats(domain: Ts<Domain>) -> Result<Ts<Formats>> {
    to_js(&Formats(from_js(domain, "domain")?.formats().collect()))
}

#[wasm_bindgen(js_name = exportDiagram)]
pub fn export_diagram(
    diagram: Ts<Diagram>,
    format: Ts<Format>,
    options: Ts<ExportOptions>,
) -> Result<Ts<ExportedFile>> {
    let (diagram, format) = (from_js(diagram, "diagram")?, from_js(format, "format")?);
    let Export { name, media_type, bytes } =
        export::export(&diagram, format, &from_js_strict(options, "export options")?)?;
    to_js(&ExportedFile { name, media_type, bytes: bytes.as_slice().into() })
}
