//! Names and values in text.

use std::collections::BTreeMap;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{from_js, to_js};
use crate::{Name, Network, Result, text};

/// The name of each node and element, by its id.
#[derive(Serialize, Tsify)]
#[serde(transparent)]
#[tsify(hashmap_as_object)]
pub struct PartNames(BTreeMap<String, Name>);

#[wasm_bindgen(js_name = parseValue)]
pub fn parse_value(text: &str, unit: &str) -> Result<f64> {
    text::parse_value(text, unit)
}

#[wasm_bindgen(js_name = formatValue)]
pub fn format_value(value: f64, unit: &str) -> String {
    text::format_value(value, unit)
}

#[wasm_bindgen(js_name = partNames)]
pub fn part_names(network: Ts<Network>) -> Result<Ts<PartNames>> {
    let network: Network = from_js(network, "network")?;
    let ids = network.nodes.iter().map(|node| &node.id).chain(network.elements.iter().map(|element| &element.id));
    to_js(&PartNames(ids.map(|id| (id.clone(), network.name_of(id))).collect()))
}
