//! A part's ink and writing at the time its values were set, from which erasure and newer writing are detected.

use kurbo::{Point, Rect};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::ValueFields;
use crate::geometry::{corners, outline, sides};
use crate::sketch::bounds;
use crate::{Diagram, Kind, Stroke, Symbol};

/// A part is erased once less than this fraction of its ink is left. A box that lacks two sides is being redrawn.
const MIN_REMAINING_INK_FRACTION: f64 = 0.4;
/// Ink is measured in the outline scaled by this factor, since a detected outline may cut through the part's line.
const OUTLINE_SCALE: f64 = 1.15;
/// Ink in a mass's outline scaled by this factor is its label, and is not measured.
const INTERIOR_SCALE: f64 = 0.6;
/// On a photo, a part with less pen ink than this, in lengths of its longer side, is part of the photo.
const MIN_PEN_INK_SIDES: f64 = 0.9;
/// The box of unchanged writing moves by up to this much between readings, in its shorter sides.
const MAX_LABEL_DRIFT_HEIGHTS: f64 = 0.3;
/// Written values that differ by less than this ratio are equal: a stored number may lose its last bit.
const VALUE_TOLERANCE: f64 = 1e-9;

/// A part as it was drawn and labelled when its values were set.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
pub struct Baseline {
    /// The outline of its symbol.
    #[tsify(type = "Point[]")]
    pub outline: Vec<Point>,
    /// The length of the strokes in that outline. It is measured before the first change of the ink.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ink_length: Option<f64>,
    /// What its writing said.
    pub written: WrittenValues,
    /// The box of each label that gave or suggested a value: left, top, right, bottom.
    pub label_boxes: Vec<[f64; 4]>,
    /// Whether a stroke has since been added to one of those boxes, or erased from it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub label_edited: bool,
}

/// The fields of a node or an element that labels fill.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default)]
pub struct WrittenValues {
    /// In SI units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<f64>,
    /// In Hz.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frequency: Option<f64>,
    /// In degrees.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<f64>,
}

/// One edit of a board's strokes.
pub struct InkChange<'a> {
    /// All strokes before it.
    pub before: &'a [Stroke],
    /// All strokes after it.
    pub after: &'a [Stroke],
    /// Whether a photo lies under them. Its ink cannot be erased.
    pub has_photo: bool,
}

impl WrittenValues {
    fn of(diagram: &Diagram, id: &str) -> Self {
        let network = &diagram.network;
        match network.elements.iter().find(|element| element.id == id) {
            Some(element) => Self { value: element.value, frequency: element.frequency, phase: element.phase },
            None => Self {
                value: network.nodes.iter().find(|node| node.id == id).and_then(|node| node.value),
                ..Self::default()
            },
        }
    }
}

impl Baseline {
    /// `symbol` as it is in `diagram`. Writing that this reading has missed is taken from the `previous` baseline.
    pub(super) fn capture(diagram: &Diagram, symbol: &Symbol, previous: Option<&Self>) -> Self {
        let written = WrittenValues::of(diagram, &symbol.id);
        let label_boxes = list_label_boxes(diagram, &symbol.id).map(|it| [it.x0, it.y0, it.x1, it.y1]).collect();
        let current = Self { outline: outline(symbol), written, label_boxes, ..Self::default() };
        match previous {
            Some(previous) if written == WrittenValues::default() && current.label_boxes.is_empty() => {
                Self { outline: current.outline, ink_length: None, ..previous.clone() }
            }
            _ => current,
        }
    }

    /// The same values, for writing that may be anywhere.
    pub(super) fn into_edited(self) -> Self {
        Self { label_boxes: Vec::new(), label_edited: true, ..self }
    }

    /// Removes from `fields` what the writing of the part `id` says differently than it did at this baseline.
    /// A different reading of the same ink removes nothing: correcting a misread label is a reason to type a value.
    pub(super) fn remove_overridden(&self, fields: &mut ValueFields, kind: Kind, diagram: &Diagram, id: &str) {
        if self.has_same_label_ink(diagram, id) {
            return;
        }
        let (old, new) = (self.written, WrittenValues::of(diagram, id));
        let is_newer = |old: Option<f64>, new: Option<f64>| {
            new.is_some_and(|new| old.is_none_or(|old| (new - old).abs() > VALUE_TOLERANCE * new.abs()))
        };
        let value_field = match kind {
            Kind::Bar => "length",
            Kind::Pivot | Kind::Slider => "mass",
            _ => "value",
        };
        // A written phase makes a sine, so it overrides a typed step or constant but not a typed frequency.
        let is_typed_sine = fields.get("waveform").is_some_and(|waveform| waveform["shape"] == "sine")
            || fields.get("frequency").and_then(|hertz| hertz.as_f64()).is_some_and(|hertz| hertz > 0.0);
        fields.retain(|field, _| match field.as_str() {
            "frequency" | "waveform" => {
                !is_newer(old.frequency, new.frequency) && (is_typed_sine || !is_newer(old.phase, new.phase))
            }
            "phase" | "function" => !is_newer(old.phase, new.phase),
            _ => field != value_field || !is_newer(old.value, new.value),
        });
    }

    fn has_same_label_ink(&self, diagram: &Diagram, id: &str) -> bool {
        let is_known = |label: Rect| {
            let max_drift = MAX_LABEL_DRIFT_HEIGHTS * label.size().min_side();
            let edges = [label.x0, label.y0, label.x1, label.y1];
            self.label_boxes.iter().any(|known| known.iter().zip(edges).all(|(a, b)| (a - b).abs() <= max_drift))
        };
        let mut labels = list_label_boxes(diagram, id).peekable();
        !self.label_edited && labels.peek().is_some() && labels.all(is_known)
    }

    /// Measures the part's ink if that has not been done, and notes what `change` does to its labels.
    pub(super) fn record_change(&mut self, kind: Kind, change: &InkChange) {
        if self.ink_length.is_none() {
            self.ink_length = Some(self.measure_part_ink(kind, change.before));
        }
        let mut is_label_erased = false;
        for &[left, top, right, bottom] in &self.label_boxes {
            let label = Rect::new(left, top, right, bottom);
            // A decimal point has no length, so points are counted too.
            let [before, after] = [change.before, change.after].map(|strokes| {
                let point_count = strokes.iter().flatten().filter(|&&point| label.contains(point)).count();
                (point_count, measure_ink(strokes, &corners(label)))
            });
            self.label_edited |= before != after;
            is_label_erased |= before != after && after == (0, 0.0) && !change.has_photo;
        }
        // Whatever is written next is newer, even if it says the same.
        if is_label_erased {
            (self.written, self.label_boxes) = Default::default();
        }
    }

    pub(super) fn is_erased(&self, kind: Kind, change: &InkChange) -> bool {
        let ink_length = self.ink_length.unwrap_or(0.0);
        let longer_side = bounds(self.outline.iter().copied()).unwrap_or_default().size().max_side();
        let is_drawn_by_pen = !change.has_photo || ink_length >= MIN_PEN_INK_SIDES * longer_side;
        is_drawn_by_pen && self.measure_part_ink(kind, change.after) < MIN_REMAINING_INK_FRACTION * ink_length
    }

    fn measure_part_ink(&self, kind: Kind, strokes: &[Stroke]) -> f64 {
        let center = bounds(self.outline.iter().copied()).unwrap_or_default().center();
        let measure_scaled = |scale: f64| {
            measure_ink(strokes, &self.outline.iter().map(|&point| center.lerp(point, scale)).collect::<Vec<_>>())
        };
        measure_scaled(OUTLINE_SCALE) - if kind == Kind::Mass { measure_scaled(INTERIOR_SCALE) } else { 0.0 }
    }
}

fn list_label_boxes(diagram: &Diagram, id: &str) -> impl Iterator<Item = Rect> {
    let labels = diagram.labels.iter().filter(move |label| label.part == id);
    labels.filter(|label| label.value.or(label.suggestion).is_some()).map(|label| label.bounds)
}

/// The length of `strokes` inside a convex `polygon` of either winding.
fn measure_ink(strokes: &[Stroke], polygon: &[Point]) -> f64 {
    let area: f64 = sides(polygon).map(|side| side.p0.to_vec2().cross(side.p1.to_vec2())).sum();
    let Some(extent) = bounds(polygon.iter().copied()).filter(|_| area.is_normal()) else { return 0.0 };
    // Cyrus–Beck clipping: each side narrows the interval of the segment that is inside.
    let measure_segment = |&[from, to]: &[Point; 2]| {
        let (mut start, mut end) = (0.0_f64, 1.0_f64);
        for side in sides(polygon) {
            let [a, b] = [from, to].map(|point| area.signum() * (side.p1 - side.p0).cross(point - side.p0));
            match (a < 0.0, b < 0.0) {
                (true, true) => return 0.0,
                (true, false) => start = start.max(a / (a - b)),
                (false, true) => end = end.min(a / (a - b)),
                (false, false) => {}
            }
        }
        (end - start).max(0.0) * from.distance(to)
    };
    let segments = strokes.iter().flat_map(|stroke| stroke.array_windows());
    segments.filter(|&&[from, to]| Rect::from_points(from, to).overlaps(extent)).map(measure_segment).sum::<f64>() + 0.0
}
