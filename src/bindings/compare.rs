//! Comparing and naming networks.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{from_json, to_js};
use crate::compare::{self, Classic, Comparison, Likeness};
use crate::{Diagram, Error, Result};

#[derive(Serialize, Tsify)]
pub struct Likenesses(Vec<Likeness>);

#[derive(Serialize, Tsify)]
#[tsify(type = "unknown[]")]
pub struct Classics(&'static [Classic]);

fn diagram(text: &str, name: &str) -> Result<Diagram> {
    compare::read_diagram(from_json(text, name)?).map_err(|error| match error {
        Error::InvalidArgument(why) => Error::InvalidArgument(format!("the {name}: {why}")),
        other => other,
    })
}

#[wasm_bindgen(js_name = compareDiagrams)]
pub fn compare_diagrams(reference: &str, attempt: &str) -> Result<Ts<Comparison>> {
    to_js(&compare::compare(&diagram(reference, "reference")?, &diagram(attempt, "attempt")?)?)
}

#[wasm_bindgen]
pub fn identify(drawn: &str, added: &str, settings: &str) -> Result<Ts<Likenesses>> {
    let added: Vec<Classic> = from_json(added, "classics")?;
    let settings = from_json(settings, "settings")?;
    to_js(&Likenesses(compare::identify_with_settings(&diagram(drawn, "diagram")?, &added, &settings)?))
}

#[wasm_bindgen]
pub fn classics() -> Result<Ts<Classics>> {
    to_js(&Classics(compare::classics()))
}
