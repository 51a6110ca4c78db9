//! An edge: a run of ink with no corner in it.

use std::f64::consts::TAU;

use kurbo::{Line, ParamCurve, ParamCurveNearest, Point, Rect, Vec2};

use crate::Stroke;
use crate::geometry::length;
use crate::shapes::glyph::polyline::{area, bulge, centroid, resample, turn};
use crate::sketch::bounds;

/// The most points kept of an edge, which bounds the work of comparing two.
const MAX_POINTS: usize = 25;
/// Ink that fits in a box this wide is a dot.
const DOT: f64 = 0.05;
/// The most that a straight edge bulges, as a share of its length.
const STRAIGHT: f64 = 0.1;
/// A curve closes on itself if its ends are within this share of its length, or it winds this share of a full turn.
const CLOSING_GAP: f64 = 0.1;
const CLOSING_WINDING: f64 = 0.93;
/// The least area of a loop against a circle as long. A line that doubles back has none.
const ROUNDNESS: f64 = 0.25;

/// The type of an edge.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A line.
    Straight,
    /// An open curve.
    Curved,
    /// A curve that closes on itself.
    Elliptical,
    /// Too small to have a shape.
    Dot,
}

/// A run of ink with no corner in it.
#[derive(Debug, Clone)]
pub struct Edge {
    /// Evenly spaced, and at least two.
    pub points: Stroke,
    /// Its type.
    pub form: Form,
    /// The length along it.
    pub length: f64,
    /// The box around it.
    pub bounds: Rect,
    /// The mean of its points.
    pub centre: Point,
}

impl Edge {
    pub(super) fn new(points: &[Point], closed: bool) -> Self {
        let points = resample(points, points.len().clamp(2, MAX_POINTS));
        let (length, centre) = (length(&points), centroid(&points));
        let bounds = bounds(points.iter().copied()).unwrap_or_default();
        let winding: f64 = points.windows(2).map(|pair| turn(pair[0] - centre, pair[1] - centre)).sum();
        let gap = points[0].distance(points[points.len() - 1]);
        let closes = closed || gap < CLOSING_GAP * length || winding.abs() > CLOSING_WINDING * TAU;
        let form = if bounds.size().max_side() < DOT {
            Form::Dot
        } else if closes && area(&points).abs() > ROUNDNESS * length * length / (2.0 * TAU) {
            Form::Elliptical
        } else if bulge(&points) < STRAIGHT * length {
            Form::Straight
        } else {
            Form::Curved
        };
        Self { points, form, length, bounds, centre }
    }

    pub(super) fn has_ends(&self) -> bool {
        matches!(self.form, Form::Straight | Form::Curved)
    }

    /// Its first point for an even end, and its last for an odd one.
    pub fn tip(&self, end: usize) -> Point {
        self.points[end % 2 * (self.points.len() - 1)]
    }

    /// From its first point to its last.
    pub fn chord(&self) -> Vec2 {
        self.tip(1) - self.tip(0)
    }

    /// The direction in which it leaves an end, over its first third.
    pub fn leaving(&self, end: usize) -> Vec2 {
        let (last, third) = (self.points.len() - 1, self.points.len().div_ceil(3));
        self.points[if end.is_multiple_of(2) { third } else { last - third }] - self.tip(end)
    }

    /// Its point nearest to another point.
    pub fn nearest(&self, point: Point) -> Point {
        let candidates = self.lines().map(|line| (line, line.nearest(point, 0.0)));
        let best = candidates.min_by(|a, b| a.1.distance_sq.total_cmp(&b.1.distance_sq));
        best.map_or(self.centre, |(line, nearest)| line.eval(nearest.t))
    }

    /// Where a line first crosses it.
    pub fn crossing(&self, line: Line) -> Option<Point> {
        if !self.bounds.overlaps(Rect::from_points(line.p0, line.p1)) {
            return None;
        }
        let straddles = |a: Line, b: Line| (a.p1 - a.p0).cross(b.p0 - a.p0) * (a.p1 - a.p0).cross(b.p1 - a.p0) <= 0.0;
        self.lines()
            .filter(|&own| straddles(line, own) && straddles(own, line))
            .find_map(|own| own.crossing_point(line))
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = Line> {
        self.points.windows(2).map(|pair| Line::new(pair[0], pair[1]))
    }
}
