//! A board's stored values, and the diagrams in its ink.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{JsSketch, from_js, from_js_strict, to_js};
use crate::board::values::{self, InkChange, PartValues, ValueFields};
use crate::{Diagram, Result, board};

/// A board's `values`.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(transparent)]
pub struct StoredValues(#[tsify(type = "readonly PartValues[]")] Vec<PartValues>);

/// Settings, or the values of one part.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(transparent)]
pub struct Fields(#[tsify(type = "object")] Map<String, Value>);

/// The id of each part that has values, with those values.
#[derive(Serialize, Tsify)]
#[serde(transparent)]
pub struct ValuesByPart(#[tsify(type = "[string, Record<string, unknown>][]")] Vec<(String, ValueFields)>);

/// The id of a part in one diagram and in another.
#[derive(Deserialize, Tsify)]
#[serde(transparent)]
pub struct IdPairs(#[tsify(type = "readonly (readonly [string, string])[]")] Vec<(String, String)>);

#[derive(Deserialize, Tsify)]
#[serde(transparent)]
pub struct GivenDiagrams(#[tsify(type = "readonly Diagram[]")] Vec<Diagram>);

fn read_values(values: Ts<StoredValues>) -> Result<Vec<PartValues>> {
    Ok(from_js_strict(values, "values")?.0)
}

/// `None` if nothing has changed, so that the caller keeps its list.
fn write_if_changed(old: &[PartValues], new: Vec<PartValues>) -> Result<Option<Ts<StoredValues>>> {
    (new != old).then(|| to_js(&StoredValues(new))).transpose()
}

#[wasm_bindgen(js_name = convertValues)]
pub fn convert_values(diagram: Ts<Diagram>, values: Ts<StoredValues>) -> Result<Ts<Fields>> {
    to_js(&Fields(board::convert_values(&from_js(diagram, "diagram")?, &read_values(values)?)?))
}

#[wasm_bindgen(js_name = resolveValues)]
pub fn resolve_values(diagram: Ts<Diagram>, values: Ts<StoredValues>) -> Result<Ts<ValuesByPart>> {
    to_js(&ValuesByPart(values::resolve_values(&from_js(diagram, "diagram")?, &read_values(values)?)))
}

#[wasm_bindgen(js_name = setValues)]
pub fn set_values(
    diagram: Ts<Diagram>,
    values: Ts<StoredValues>,
    id: &str,
    fields: Ts<Fields>,
) -> Result<Option<Ts<StoredValues>>> {
    let (old, fields) = (read_values(values)?, from_js_strict(fields, "fields")?.0);
    write_if_changed(&old, values::set_values(&from_js(diagram, "diagram")?, &old, id, fields)?)
}

#[wasm_bindgen(js_name = moveValues)]
pub fn move_values(
    values: Ts<StoredValues>,
    from: Ts<Diagram>,
    to: Ts<Diagram>,
    pairs: Ts<IdPairs>,
) -> Result<Ts<StoredValues>> {
    let (from, to, pairs) =
        (from_js(from, "source diagram")?, from_js(to, "target diagram")?, from_js(pairs, "pairs")?);
    to_js(&StoredValues(values::move_values(&read_values(values)?, &from, &to, &pairs.0)))
}

#[wasm_bindgen(js_name = followInk)]
pub fn follow_ink(
    values: Ts<StoredValues>,
    diagrams: Ts<GivenDiagrams>,
    before: &JsSketch,
    after: &JsSketch,
    has_photo: bool,
) -> Result<Option<Ts<StoredValues>>> {
    let (old, diagrams) = (read_values(values)?, from_js(diagrams, "diagrams")?.0);
    let change = InkChange { before: &before.read_strokes()?, after: &after.read_strokes()?, has_photo };
    write_if_changed(&old, values::follow_ink(&old, &diagrams, &change))
}
