//! Plain figures as lists of points.

use std::f64::consts::TAU;

pub use chalkwork::geometry::subdivide;
use kurbo::{Point, Rect, Vec2};

use crate::dice::noise;

pub type Path = Vec<Point>;

pub fn at(x: f64, y: f64) -> Point {
    Point::new(x, y)
}

pub fn corners(rect: Rect) -> Path {
    chalkwork::geometry::corners(rect).into()
}

pub fn arc(centre: Point, radii: Vec2, start: f64, sweep: f64) -> Path {
    let steps = (sweep.abs() * 4.0).ceil().max(3.0) as u32;
    let point = |step| {
        let angle = start + sweep * f64::from(step) / f64::from(steps);
        centre + Vec2::new(radii.x * angle.cos(), radii.y * angle.sin())
    };
    (0..=steps).map(point).collect()
}

pub fn circle(centre: Point, radius: f64) -> Path {
    arc(centre, Vec2::new(radius, radius), 0.0, TAU)
}

pub fn rounded(rect: Rect, radius: f64) -> Path {
    let centres = corners(rect.inset(-radius)).into_iter().zip([2.0, 3.0, 0.0, 1.0]);
    centres
        .flat_map(|(centre, quarter)| arc(centre, Vec2::new(radius, radius), quarter * TAU / 4.0, TAU / 4.0))
        .collect()
}

/// Cuts `share` of each segment off at every corner, twice. A quarter turns a zigzag into a wave.
pub fn round_corners(path: &[Point], share: f64) -> Path {
    let cut = |path: &[Point], share: f64| -> Path {
        let inner = path.windows(2).flat_map(|pair| [pair[0].lerp(pair[1], share), pair[1].lerp(pair[0], share)]);
        path.first().copied().into_iter().chain(inner).chain(path.last().copied()).collect()
    };
    cut(&cut(path, share), share)
}

/// Teeth along a body, with so many tips, as uneven as a writer of this slop makes them.
pub fn zigzag(body: Axis, radius: f64, tips: u32, slop: f64) -> Path {
    let step = body.length / f64::from(tips);
    let (lean, bias, taper) = (noise(0.22 * slop + 0.04) * step, noise(0.2 * slop), noise(0.2 * slop));
    let tip = |index: u32| {
        let (side, middle) = (if index.is_multiple_of(2) { 1.0 } else { -1.0 }, f64::from(index) + 0.5);
        let height = radius * (noise(0.13 * slop) + taper * (middle / f64::from(tips) - 0.5)).exp();
        body.at(step * (middle + noise(0.1 * slop)) + side * lean, height * (side + bias))
    };

    [body.origin].into_iter().chain((0..tips).map(tip)).chain([body.at(body.length, 0.0)]).collect()
}

/// Returns `path` displaced to one side by `distance(fraction)`, where `fraction` runs from 0 to 1 over its vertices.
pub fn offset_path(path: &[Point], distance: impl Fn(f64) -> f64) -> Path {
    let last = path.len() - 1;
    let normal = |segment: usize| Axis::new(path[segment], path[segment + 1]).across;
    let vertex = |index: usize| {
        let (before, after) = (normal(index.saturating_sub(1)), normal(index.min(last - 1)));
        let miter = (before + after) / (1.0 + before.dot(after)).max(0.5);
        path[index] + miter * distance(index as f64 / last as f64)
    };
    (0..=last).map(vertex).collect()
}

/// Returns a curly brace along `axis`, whose cusp is `depth` across it.
pub fn brace_path(axis: Axis, depth: f64) -> Path {
    let half = |end: f64| {
        let middle = axis.length / 2.0;
        let inset = (middle - end) * 0.12;
        let points = [(end, 0.0), (end + inset, depth / 2.0), (middle - inset, depth / 2.0), (middle, depth)];
        round_corners(&axis.path(&points), 0.2)
    };
    half(0.0).into_iter().chain(half(axis.length).into_iter().rev()).collect()
}

/// Returns the parts inside `polygon` of parallel lines at `angle`, `spacing` apart.
pub fn clip_hatching(polygon: &[Point], angle: f64, spacing: f64) -> Vec<[Point; 2]> {
    let axis = Axis::new(polygon[0], polygon[0] + Vec2::from_angle(angle));
    let to_local = |&point: &Point| at(axis.along.dot(point - axis.origin), axis.across.dot(point - axis.origin));
    let local: Path = polygon.iter().chain(&polygon[..1]).map(to_local).collect();
    let (min, max) = local.iter().fold((0.0_f64, 0.0_f64), |(min, max), point| (min.min(point.y), max.max(point.y)));
    let mut segments = Vec::new();
    for index in 0..((max - min) / spacing).round() as u32 {
        let y = min + (f64::from(index) + 0.5) * spacing;
        let crossed = local.array_windows().filter(|[a, b]| (a.y < y) != (b.y < y));
        let mut xs: Vec<f64> = crossed.map(|[a, b]| a.lerp(*b, (y - a.y) / (b.y - a.y)).x).collect();
        xs.sort_by(f64::total_cmp);
        segments.extend(xs.as_chunks().0.iter().map(|ends: &[f64; 2]| ends.map(|x| axis.at(x, y))));
    }
    segments
}

/// Coordinates along and across a direction.
#[derive(Clone, Copy)]
pub struct Axis {
    pub origin: Point,
    pub along: Vec2,
    pub across: Vec2,
    pub length: f64,
}

impl Axis {
    pub fn new(from: Point, to: Point) -> Self {
        let length = from.distance(to).max(1e-6);
        let along = (to - from) / length;
        Self { origin: from, along, across: along.turn_90(), length }
    }

    pub fn at(&self, along: f64, across: f64) -> Point {
        self.origin + along * self.along + across * self.across
    }

    pub fn path(&self, points: &[(f64, f64)]) -> Path {
        points.iter().map(|&(along, across)| self.at(along, across)).collect()
    }

    pub fn rect(&self, start: f64, end: f64, near: f64, far: f64) -> Path {
        self.path(&[(start, near), (end, near), (end, far), (start, far)])
    }
}
