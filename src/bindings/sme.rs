//! The structure-mapping engine on its own.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{from_json, to_js};
use crate::Result;
use crate::sme::{self, Analogy, Formula};

#[derive(Serialize, Tsify)]
pub struct Analogies(Vec<Analogy>);

#[wasm_bindgen(js_name = findAnalogies)]
pub fn find_analogies(base: &str, target: &str, options: &str) -> Result<Ts<Analogies>> {
    let (base, target): (Vec<Formula>, Vec<Formula>) = (from_json(base, "base")?, from_json(target, "target")?);
    to_js(&Analogies(sme::find_analogies(&base, &target, &from_json(options, "analogy options")?)?))
}
