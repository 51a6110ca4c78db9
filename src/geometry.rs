//! Paths, convex outlines and turned frames.

use kurbo::{Line, ParamCurveNearest, Point, Rect, Vec2};
use serde::{Deserialize, Serialize};

use crate::Symbol;

/// Coordinates along a direction (x) and across it (y).
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Frame {
    pub origin: Point,
    /// A unit vector.
    pub direction: Vec2,
}

impl Frame {
    pub fn local(self, point: Point) -> Point {
        let offset = point - self.origin;
        Point::new(self.direction.dot(offset), self.direction.cross(offset))
    }

    pub fn world(self, local: impl Into<Point>) -> Point {
        let local = local.into();
        self.origin + self.direction * local.x + self.direction.turn_90() * local.y
    }

    /// The box around some points, in this frame.
    pub fn extent(self, points: &[Point]) -> Rect {
        crate::sketch::bounds(points.iter().map(|&point| self.local(point))).unwrap_or_default()
    }
}

/// A symbol's outline, or its box where it has none.
pub(super) fn outline(symbol: &Symbol) -> Vec<Point> {
    if symbol.outline.len() >= 3 { symbol.outline.clone() } else { corners(symbol.bounds).to_vec() }
}

/// Clockwise from the top left.
pub fn corners(rect: Rect) -> [Point; 4] {
    [(rect.x0, rect.y0), (rect.x1, rect.y0), (rect.x1, rect.y1), (rect.x0, rect.y1)].map(Point::from)
}

/// The sides of a polygon.
pub(super) fn sides(polygon: &[Point]) -> impl Iterator<Item = Line> + Clone {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(&a, &b)| Line::new(a, b))
}

/// Whether a convex polygon of either winding holds a point.
pub(super) fn contains(polygon: &[Point], point: Point) -> bool {
    let mut turns = sides(polygon).map(|side| (side.p1 - side.p0).cross(point - side.p0));
    turns.clone().any(|turn| turn > 0.0) != turns.any(|turn| turn < 0.0)
}

/// The distance from a point to the nearest of some segments.
pub(super) fn distance(segments: impl Iterator<Item = Line>, point: Point) -> f64 {
    segments.map(|line| line.nearest(point, 0.0).distance_sq).fold(f64::INFINITY, f64::min).sqrt()
}

/// The distance from a point to a convex polygon: zero inside it.
pub(super) fn distance_outside(polygon: &[Point], point: Point) -> f64 {
    if contains(polygon, point) { 0.0 } else { distance(sides(polygon), point) }
}

pub(super) fn length(path: &[Point]) -> f64 {
    path.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// Adds points to a path until none is farther than `spacing` from the next. Its shape is unchanged.
pub fn subdivide(path: &[Point], spacing: f64) -> Vec<Point> {
    let between = path.windows(2).flat_map(|pair| {
        let steps = (pair[0].distance(pair[1]) / spacing).ceil().max(1.0) as usize;
        (0..steps).map(move |step| pair[0].lerp(pair[1], step as f64 / steps as f64))
    });
    between.chain(path.last().copied()).collect()
}
