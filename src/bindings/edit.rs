//! Corrections, and scribbles that erase.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{JsSketch, from_js, from_json, to_js};
use crate::edit::{self, Offer, Target};
use crate::{Diagram, Error, Result, Sketch};

/// The corrections to choose from.
#[derive(Serialize, Tsify)]
#[serde(transparent)]
pub struct Offers(Vec<Offer>);

#[wasm_bindgen(js_name = offerEdits)]
pub fn offer_edits(diagram: Ts<Diagram>, target: &str) -> Result<Ts<Offers>> {
    to_js(&Offers(edit::offers(&from_js(diagram, "diagram")?, &from_json::<Target>(target, "target")?)))
}

#[wasm_bindgen(js_name = findScribbledOut)]
pub fn find_scribbled_out(sketch: &JsSketch, pen_width: f64) -> Result<Vec<usize>> {
    let Sketch::Strokes(strokes) = sketch.read()? else {
        return Err(Error::InvalidSketch("only strokes can be scribbled out".into()));
    };
    strokes.split_last().map_or(Ok(Vec::new()), |(last, earlier)| edit::scribbled_out(earlier, last, pen_width))
}
