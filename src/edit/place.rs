//! Finds parts and their ends by where they are drawn.

use kurbo::{Line, ParamCurve, ParamCurveNearest, Point};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::geometry::{distance_outside, outline, sides};
use crate::statistics::median;
use crate::{Kind, Symbol};

/// Where along a bar its place is, in its lengths: off the middle, where braces cross.
const ON_BAR: f64 = 0.4;
/// A part that is read afresh shifts by up to this share of its longer side.
const DRIFT: f64 = 0.1;

/// A part, by what it was taken for and where it is.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Place {
    /// What it was taken for. An element or a joint is still found once it is read as another.
    pub kind: Kind,
    /// A point on it.
    #[tsify(type = "Point")]
    pub at: Point,
}

impl Place {
    /// The place that stands for a symbol.
    pub fn of(symbol: &Symbol) -> Self {
        Self { kind: symbol.kind, at: heart(symbol) }
    }

    /// The number of the symbol that it stands for.
    pub(super) fn find<'a>(self, symbols: impl Iterator<Item = &'a Symbol>) -> Option<usize> {
        let fits = |symbol: &Symbol| {
            let is_joint = matches!(self.kind, Kind::Ground | Kind::Pivot | Kind::Slider) && symbol.pin.is_some();
            let is_alike = symbol.kind == self.kind || is_joint || are_elements_alike(symbol.kind, self.kind);
            // A pin's outline may be no more than a dot.
            let drift = symbol.bounds.size().max_side() * if symbol.kind == Kind::Pivot { 1.0 } else { DRIFT };
            is_alike && gap(symbol, self.at) <= drift
        };
        let fitting = symbols.enumerate().filter(|(_, symbol)| fits(symbol));
        least(fitting.map(|(index, symbol)| (index, heart(symbol).distance(self.at))), f64::INFINITY)
    }
}

/// Whether one kind can take the place of another between the same two nodes.
pub(super) fn are_elements_alike(a: Kind, b: Kind) -> bool {
    (is_link(a) && is_link(b)) || (a.is_circuit_element() && b.is_circuit_element())
}

pub(super) fn is_link(kind: Kind) -> bool {
    matches!(kind, Kind::Spring | Kind::Damper)
}

/// The point that is most clearly a symbol's own.
pub(super) fn heart(symbol: &Symbol) -> Point {
    match (symbol.pin, symbol.axis) {
        (Some(pin), _) => pin,
        (_, Some([from, to])) if symbol.kind == Kind::Bar => nearest_on(&spine(symbol), from.lerp(to, ON_BAR)),
        _ => symbol.bounds.center(),
    }
}

/// A bar's drawn line, or any other symbol's axis.
pub(super) fn spine(symbol: &Symbol) -> Vec<Point> {
    let bent = symbol.leads.first().filter(|_| symbol.kind == Kind::Bar).cloned();
    bent.unwrap_or_else(|| symbol.axis.map(Vec::from).unwrap_or_default())
}

/// From one end of an element's body to where it meets its node.
pub(super) fn lead(symbol: &Symbol, end: usize) -> Vec<Point> {
    let start = symbol.axis.map_or(symbol.bounds.center(), |axis| axis[end]);
    std::iter::once(start).chain(symbol.leads.get(end).into_iter().flatten().copied()).collect()
}

/// The last point of that lead.
pub(super) fn tip(symbol: &Symbol, end: usize) -> Point {
    lead(symbol, end).pop().unwrap_or_default()
}

/// The end of a symbol's axis that is nearer to a point.
pub(super) fn nearer_end(symbol: &Symbol, point: Point) -> usize {
    usize::from(symbol.axis.is_some_and(|[first, second]| second.distance(point) < first.distance(point)))
}

/// How far a point is outside a symbol.
pub(super) fn gap(symbol: &Symbol, point: Point) -> f64 {
    distance_outside(&outline(symbol), point)
}

/// The point of a symbol that is nearest to another: that point itself, if it is inside.
pub(super) fn contact(symbol: &Symbol, point: Point) -> Point {
    if gap(symbol, point) == 0.0 { point } else { nearest_among(sides(&outline(symbol)), point).unwrap_or(point) }
}

/// The point of a path that is nearest to another.
pub(super) fn nearest_on(path: &[Point], point: Point) -> Point {
    let segments = path.windows(2).map(|pair| Line::new(pair[0], pair[1]));
    nearest_among(segments, point).or(path.first().copied()).unwrap_or(point)
}

fn nearest_among(segments: impl Iterator<Item = Line>, point: Point) -> Option<Point> {
    let feet = segments.map(|line| line.eval(line.nearest(point, 0.0).t));
    least(feet.map(|foot| (foot, foot.distance(point))), f64::INFINITY)
}

/// The candidate of the least cost, if that is within `limit`.
pub(super) fn least<T>(candidates: impl Iterator<Item = (T, f64)>, limit: f64) -> Option<T> {
    candidates.filter(|(_, cost)| *cost <= limit).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(best, _)| best)
}

/// The length of a typical element among some symbols: the unit in which corrections judge what is near.
pub(super) fn unit<'a>(symbols: impl Iterator<Item = &'a Symbol> + Clone) -> Option<f64> {
    let elements = symbols.clone().filter(|symbol| symbol.pin.is_none() && symbol.kind != Kind::Force);
    let lengths = elements.filter_map(|symbol| symbol.axis).map(|[from, to]| from.distance(to));
    let bodies = symbols.filter(|symbol| symbol.kind == Kind::Mass).map(|mass| mass.bounds.area().sqrt());
    median(lengths).or_else(|| median(bodies)).filter(|unit| unit.is_normal())
}

/// The rectangle that reaches `radius` to either side of an axis.
pub(super) fn band([from, to]: [Point; 2], radius: f64) -> Vec<Point> {
    let across = (to - from).normalize().turn_90() * radius;
    vec![from - across, to - across, to + across, from + across]
}

/// A symbol along an axis, whose ends must differ.
pub(super) fn symbol_along(kind: Kind, axis: [Point; 2], radius: f64) -> Symbol {
    Symbol { axis: Some(axis), ..Symbol::new("", kind, band(axis, radius)) }
}
