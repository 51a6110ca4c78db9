//! How well a line is placed to be the label of a part.

use kurbo::{Line as Segment, Rect};

use super::Line;
use crate::geometry::{self, corners, distance_outside};
use crate::{Kind, Symbol};

/// The odds that a fitting label which touches a part is its own, and how many times they fall by e in a unit.
const TOUCHING: f64 = 3000.0;
const FALL: f64 = 1.9;
/// The unit is the label's height, or this share of the part's size if that is more.
const SHARE_OF_PART: f64 = 0.3;
/// Labels stand beside the middle of a part, so an offset along it counts this much again.
const OFF_CENTRE: f64 = 0.5;
/// A length within this many of its own heights of a bar is written along it.
const ALONG_BAR: f64 = 1.0;
/// The minimum odds from its position for a line to be beside a symbol.
const MIN_ODDS_BESIDE: f64 = 20.0;

/// Whether `line` is placed as the label of `symbol`, and no better for any of `all`.
pub fn is_beside(line: &Line, symbol: &Symbol, all: &[&Symbol]) -> bool {
    let own_odds = odds(line, symbol);
    own_odds > MIN_ODDS_BESIDE && all.iter().all(|other| odds(line, other) <= own_odds)
}

/// The distance between a box and a symbol.
pub fn gap(bounds: Rect, symbol: &Symbol) -> f64 {
    let to_box = |point: kurbo::Point| {
        point.distance((point.x.clamp(bounds.x0, bounds.x1), point.y.clamp(bounds.y0, bounds.y1)).into())
    };
    let outline = geometry::outline(symbol);
    let from_box = corners(bounds).map(|corner| distance_outside(&outline, corner));
    outline.iter().map(|&point| to_box(point)).chain(from_box).fold(f64::INFINITY, f64::min)
}

/// Whether a length may be that of a dimension line, which gives a span across or up, not a slanted bar's own length.
pub fn may_be_dimension(line: &Line, symbol: &Symbol) -> bool {
    symbol.kind == Kind::Bar && gap(line.bounds, symbol) > ALONG_BAR * line.height
}

/// The odds, from its place alone, that a line labels a symbol.
pub fn odds(line: &Line, symbol: &Symbol) -> f64 {
    // However long a bar is, its label hugs it.
    let size = if symbol.kind == Kind::Bar { 0.0 } else { symbol.bounds.size().max_side() };
    let unit = line.height.max(SHARE_OF_PART * size.min(10.0 * line.height));
    let off_centre = match (symbol.kind, symbol.axis) {
        // An arrow is labelled at either end as often as beside it.
        (Kind::Force | Kind::Slider, _) | (_, None) => 0.0,
        (_, Some([from, to])) => {
            let along = (to - from) / Segment::new(from, to).length().max(f64::MIN_POSITIVE);
            (line.bounds.center() - from.midpoint(to)).dot(along).abs()
        }
    };
    let outside = if symbol.kind == Kind::Mass && !symbol.bounds.contains(line.bounds.center()) { 1.0 } else { 0.0 };
    TOUCHING * (-FALL * (outside + (gap(line.bounds, symbol) + OFF_CENTRE * off_centre) / unit)).exp()
}
