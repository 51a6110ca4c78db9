//! What the user has set for parts, as a board stores it.
//!
//! Recognition renumbers parts as a drawing grows, so an entry identifies its part by kind and position, not by id.

mod baseline;
#[cfg(test)]
mod tests;

use kurbo::{Line, Point};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tsify::Tsify;

pub use self::baseline::{Baseline, InkChange, WrittenValues};
use crate::{Diagram, Error, Kind, Result, Symbol, geometry};

/// The position of a bar's anchor, as a fraction of its length: off the midpoint, where braces cross.
const BAR_ANCHOR_FRACTION: f64 = 0.4;
/// The greatest distance from a bar to an anchor that it owns, in lengths of the bar.
const MAX_BAR_DISTANCE_LENGTHS: f64 = 0.1;
/// The field that holds the settings of a whole linkage. It is stored with any one of its parts.
const GLOBAL_FIELD: &str = "whole";

/// The fields that are set for one part. Its domain defines them.
pub type ValueFields = Map<String, Value>;

/// An entry of a board's `values`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct PartValues {
    /// The kind of its part.
    pub kind: Kind,
    /// A point in the part's box, or on a bar.
    #[tsify(type = "Point")]
    pub at: Point,
    /// The part's ink and writing when the values were set. Without it, the values override any writing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub baseline: Option<Baseline>,
    /// The values, and any field of a later release.
    #[serde(flatten)]
    #[tsify(type = "Record<string, unknown>")]
    pub fields: ValueFields,
}

impl PartValues {
    /// The symbol of `diagram` that this entry belongs to.
    fn find_owner<'a>(&self, diagram: &'a Diagram) -> Option<&'a Symbol> {
        let symbols = diagram.symbols.iter().filter(|symbol| symbol.kind == self.kind);
        let candidates = symbols.filter_map(|symbol| Some((symbol, measure_anchor_distance(symbol, self.at)?)));
        // A fixed pin takes precedence over the wall that it stands on.
        let best = candidates.min_by(|a, b| a.0.pin.is_none().cmp(&b.0.pin.is_none()).then(a.1.total_cmp(&b.1)));
        best.map(|(symbol, _)| symbol)
    }

    /// Its fields, without those that newer writing for the part `id` overrides.
    fn get_effective_fields(&self, diagram: &Diagram, id: &str) -> ValueFields {
        let mut fields = self.fields.clone();
        if let Some(baseline) = &self.baseline {
            baseline.remove_overridden(&mut fields, self.kind, diagram, id);
        }
        fields
    }
}

fn get_anchor_point(symbol: &Symbol) -> Point {
    match symbol.axis {
        Some([from, to]) if symbol.kind == Kind::Bar => from.lerp(to, BAR_ANCHOR_FRACTION),
        _ => symbol.bounds.center(),
    }
}

/// The distance from `anchor` to a bar, or to the center of any other symbol. `None` if the symbol cannot own it.
fn measure_anchor_distance(symbol: &Symbol, anchor: Point) -> Option<f64> {
    match symbol.axis {
        Some([from, to]) if symbol.kind == Kind::Bar => {
            let distance = geometry::distance(std::iter::once(Line::new(from, to)), anchor);
            (distance < MAX_BAR_DISTANCE_LENGTHS * from.distance(to)).then_some(distance)
        }
        _ => symbol.bounds.contains_rect((anchor, anchor).into()).then(|| symbol.bounds.center().distance(anchor)),
    }
}

/// The id and the fields in effect of each part of `diagram` that has an entry, the most recently set last.
pub fn resolve_values(diagram: &Diagram, values: &[PartValues]) -> Vec<(String, ValueFields)> {
    let mut parts: Vec<(String, ValueFields)> = Vec::new();
    for entry in values {
        let Some(Symbol { id, .. }) = entry.find_owner(diagram) else { continue };
        let earlier = parts.iter().position(|part| part.0 == *id).map(|index| parts.remove(index).1);
        let mut fields = earlier.unwrap_or_default();
        fields.extend(entry.get_effective_fields(diagram, id));
        parts.push((id.clone(), fields));
    }
    parts
}

/// `values` with `fields` as all that is set for the part `id`. They override its present writing.
pub fn set_values(diagram: &Diagram, values: &[PartValues], id: &str, fields: ValueFields) -> Result<Vec<PartValues>> {
    let symbol = diagram
        .symbol(id)
        .ok_or_else(|| Error::InvalidArgument(format!("the diagram has no symbol with the id `{id}`")))?;
    if let Some(field) = ["kind", "at", "baseline"].iter().find(|&&field| fields.contains_key(field)) {
        return Err(Error::InvalidArgument(format!("`{field}` is reserved, and cannot be set as a value of {id}")));
    }
    let is_owned = |entry: &PartValues| entry.find_owner(diagram).is_some_and(|owner| owner.id == id);
    let (owned, mut others): (Vec<_>, Vec<_>) = values.iter().cloned().partition(is_owned);
    if matches!(&owned[..], [entry] if entry.fields == fields && entry.get_effective_fields(diagram, id) == fields) {
        return Ok(values.to_vec());
    }
    let previous = owned.last().and_then(|entry| entry.baseline.as_ref());
    let baseline = Some(Baseline::capture(diagram, symbol, previous));
    others.push(PartValues { kind: symbol.kind, at: get_anchor_point(symbol), baseline, fields });
    Ok(others)
}

/// The entries that parts of `from` own, anchored on the parts of `to` that `pairs` of ids map them to.
///
/// Writing in `to` that differs from that in `from` overrides the typed value.
pub fn move_values(values: &[PartValues], from: &Diagram, to: &Diagram, pairs: &[(String, String)]) -> Vec<PartValues> {
    let diagonal = |diagram: &Diagram| diagram.bounds().unwrap_or_default().size().to_vec2().length();
    let magnification = Some(diagonal(to) / diagonal(from)).filter(|ratio| ratio.is_normal()).unwrap_or(1.0);
    let move_entry = |entry: &PartValues| {
        let source = entry.find_owner(from)?;
        let target = to.symbol(&pairs.iter().find(|pair| pair.0 == source.id)?.1)?;
        let mut fields = entry.get_effective_fields(from, &source.id);
        let baseline = Baseline::capture(from, source, entry.baseline.as_ref()).into_edited();
        baseline.remove_overridden(&mut fields, entry.kind, to, &target.id);
        // A linkage's scale is in the page's units for each metre.
        if let Some(scale) = fields.get_mut(GLOBAL_FIELD).and_then(|global| global.get_mut("scale")) {
            *scale = scale.as_f64().map(|scale| scale * magnification).into();
        }
        let baseline = Some(Baseline::capture(to, target, Some(&baseline)));
        Some(PartValues { kind: entry.kind, at: get_anchor_point(target), baseline, fields })
    };
    values.iter().filter_map(move_entry).collect()
}

/// `values` after a `change` of the strokes, without the entries of erased parts.
///
/// `diagrams` are those that were read before the change, if they are known. They give a baseline to each entry that
/// has none. A part that is misread, or gains a stroke, keeps its entry.
pub fn follow_ink(values: &[PartValues], diagrams: &[Diagram], change: &InkChange) -> Vec<PartValues> {
    let follow_entry = |entry: &PartValues| {
        let mut entry = entry.clone();
        if entry.baseline.is_none() {
            let capture = |diagram| Some(Baseline::capture(diagram, entry.find_owner(diagram)?, None));
            entry.baseline = diagrams.iter().find_map(capture);
        }
        let Some(baseline) = &mut entry.baseline else { return Some(entry) };
        baseline.record_change(entry.kind, change);
        if !baseline.is_erased(entry.kind, change) {
            return Some(entry);
        }
        entry.fields.retain(|field, _| field == GLOBAL_FIELD);
        (!entry.fields.is_empty()).then_some(PartValues { baseline: None, ..entry })
    };
    values.iter().filter_map(follow_entry).collect()
}
