//! Networks as people and other programs write them, where an element need not have an id.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::Value;

use crate::{Diagram, Error, Kind, Result};

/// Reads `{ domain, network }`, and numbers the elements that have no id as recognition would: `k1`, `k2`, `c1`.
pub fn read_diagram(mut json: Value) -> Result<Diagram> {
    let parts = ["/network/nodes", "/network/elements"].into_iter().filter_map(|list| json.pointer(list)?.as_array());
    let mut taken: HashSet<String> = parts.flatten().filter_map(|part| Some(part["id"].as_str()?.into())).collect();
    let elements = json.pointer_mut("/network/elements").and_then(Value::as_array_mut);
    for element in elements.into_iter().flatten().filter(|element| element["id"].is_null()) {
        let Ok(kind) = Kind::deserialize(&element["kind"]) else { continue };
        let ids = (1..=super::MAX_PARTS).map(|number| format!("{}{number}", kind.id_letter()));
        let Some(id) = ids.into_iter().find(|id| taken.insert(id.clone())) else {
            return Err(super::graph::too_large("network"));
        };
        element["id"] = id.into();
    }
    serde_json::from_value(json).map_err(|error| Error::InvalidArgument(format!("cannot read the diagram ({error})")))
}
