//! The long straight edges of a thumbnail from which the writing has been wiped.

use std::f64::consts::PI;

use image::GrayImage;
use kurbo::{Point, Vec2};

use super::planes::{Planes, brightness};

/// The least step across an edge, in grey levels, and as a part of the brightness there. Light varies more gently.
const LEAST_STEP: f64 = 5.0;
const LEAST_RELATIVE_STEP: f64 = 0.06;
/// Directions in the Hough transform.
const ANGLES: usize = 180;
/// How far an edge pixel's own direction may be from its line's, in those directions.
const ANGLE_SLACK: usize = 8;
/// How far it may lie from its line, in pixels. A cheap lens bends a board's edge about this much.
const DISTANCE_SLACK: f64 = 1.3;
/// The shortest line, as a part of the thumbnail's shorter side.
const SHORTEST: f64 = 0.15;
/// Enough for both edges of a frame on each side, and the furniture around it.
const MAX_LINES: usize = 22;

/// A pixel on an edge.
#[derive(Debug, Clone, Copy)]
struct Edgel {
    point: Point,
    /// A unit vector across the edge, of either sense.
    normal: Vec2,
}

/// The points whose projection on `normal` is `offset`.
#[derive(Debug, Clone)]
pub(super) struct Line {
    pub normal: Vec2,
    pub offset: f64,
    /// The places along it that have an edge, in order. Empty for a line that was not seen.
    seen: Vec<i32>,
}

impl Line {
    pub fn unseen(point: Point, normal: Vec2) -> Self {
        Self { normal, offset: normal.dot(point.to_vec2()), seen: Vec::new() }
    }

    pub fn is_seen(&self) -> bool {
        !self.seen.is_empty()
    }

    pub fn crossing(&self, other: &Self) -> Point {
        ((self.normal.turn_90() * other.offset - other.normal.turn_90() * self.offset)
            / self.normal.cross(other.normal))
        .to_point()
    }

    /// The length between two of its points that has an edge.
    pub fn support(&self, from: Point, to: Point) -> f64 {
        let [from, to] = [from, to].map(|point| self.seen.partition_point(|&place| place < self.place(point)));
        from.abs_diff(to) as f64 / self.normal.x.abs().max(self.normal.y.abs())
    }

    /// The column or row of a point, whichever changes faster along the line.
    fn place(&self, point: Point) -> i32 {
        (if self.normal.y.abs() > self.normal.x.abs() { point.x } else { point.y }) as i32
    }

    fn holds(&self, edgel: &Edgel) -> bool {
        (self.normal.dot(edgel.point.to_vec2()) - self.offset).abs() <= DISTANCE_SLACK
            && self.normal.cross(edgel.normal).abs() <= 2.0 * ANGLE_SLACK as f64 * PI / ANGLES as f64
    }

    /// The line through the edge pixels that this one holds, by least squares, with its normal down or right.
    fn refit(&self, edgels: &[Edgel]) -> Self {
        let points: Vec<Vec2> =
            edgels.iter().filter(|edgel| self.holds(edgel)).map(|edgel| edgel.point.to_vec2()).collect();
        let mean = points.iter().copied().sum::<Vec2>() / points.len() as f64;
        let doubled: Vec2 =
            points.iter().map(|&point| point - mean).map(|d| Vec2::new(d.x * d.x - d.y * d.y, 2.0 * d.x * d.y)).sum();
        let normal = Vec2::from_angle(doubled.angle() / 2.0).turn_90();
        let mut line = Self::unseen(mean.to_point(), normal * (normal.x + normal.y).signum());
        line.seen = points.iter().map(|point| line.place(point.to_point())).collect();
        line.seen.sort_unstable();
        line.seen.dedup();
        line
    }
}

/// Returns the lines, longest first, and a map in which each edge pixel is one.
pub(super) fn find_lines(surface: &Planes) -> (Vec<Line>, GrayImage) {
    let (width, height) = surface.dimensions();
    let mut edgels = edgels(surface);
    let mut map = GrayImage::new(width, height);
    edgels.iter().for_each(|edgel| map[(edgel.point.x as u32, edgel.point.y as u32)].0 = [1]);

    let reach = (width + height) as usize;
    let normals: Vec<Vec2> = (0..ANGLES).map(|angle| Vec2::from_angle(angle as f64 * PI / ANGLES as f64)).collect();
    let mut votes = vec![0_i16; ANGLES * reach];
    // Bins are two pixels wide, and offsets run from −reach to reach.
    let vote = |votes: &mut [i16], edgel: &Edgel, weight: i16| {
        let own = (edgel.normal.angle().rem_euclid(PI) / PI * ANGLES as f64).round() as usize + ANGLES;
        for angle in (own - ANGLE_SLACK..=own + ANGLE_SLACK).map(|angle| angle % ANGLES) {
            votes[angle * reach + (normals[angle].dot(edgel.point.to_vec2()) + reach as f64) as usize / 2] += weight;
        }
    };
    edgels.iter().for_each(|edgel| vote(&mut votes, edgel, 1));
    let mut lines = Vec::new();
    while lines.len() < MAX_LINES {
        let most =
            votes.iter().copied().max().filter(|&most| f64::from(most) >= SHORTEST * f64::from(width.min(height)));
        let Some(best) = most.and_then(|most| votes.iter().position(|&count| count == most)) else { break };
        let offset = (best % reach * 2 + 1) as f64 - reach as f64;
        let line = Line { normal: normals[best / reach], offset, seen: Vec::new() }
            .refit(&edgels)
            .refit(&edgels)
            .refit(&edgels);
        edgels.extract_if(.., |edgel| line.holds(edgel)).for_each(|edgel| vote(&mut votes, &edgel, -1));
        votes[best] = 0;
        lines.push(line);
    }
    lines.retain(Line::is_seen);
    (lines, map)
}

/// The pixels where some channel changes most steeply.
fn edgels(surface: &Planes) -> Vec<Edgel> {
    let (width, height) = (surface.dimensions().0 as usize, surface.dimensions().1 as usize);
    let inner = |margin: usize| {
        (margin..height.saturating_sub(margin))
            .flat_map(move |y| (margin..width.saturating_sub(margin)).map(move |x| y * width + x))
    };
    let mut slopes = vec![(0_i32, 0_i32, 0_i32); surface.len()];
    for index in inner(1) {
        let sobel = |plane: &GrayImage| {
            let at = |index: usize| i32::from(plane.as_raw()[index]);
            let step = |ahead: usize, side: usize| {
                let sum = |index: usize| at(index - side) + 2 * at(index) + at(index + side);
                sum(index + ahead) - sum(index - ahead)
            };
            let (x, y) = (step(1, width), step(width, 1));
            (x * x + y * y, x, y)
        };
        slopes[index] = surface.0.iter().map(sobel).max().unwrap_or_default();
    }
    let edgel = |index: usize| {
        let (strength, x, y) = slopes[index];
        let least = 4.0 * LEAST_STEP.max(LEAST_RELATIVE_STEP * f64::from(brightness(surface.at(index))));
        let (ahead, axis) = if x.abs() > y.abs() { (1, Vec2::new(1.0, 0.0)) } else { (width, Vec2::new(0.0, 1.0)) };
        if f64::from(strength) < least * least
            || strength < slopes[index - ahead].0
            || strength <= slopes[index + ahead].0
        {
            return None;
        }
        let [before, here, after] =
            [index - ahead, index, index + ahead].map(|index| f64::from(slopes[index].0).sqrt());
        let peak = (after - before) / (2.0 * (2.0 * here - before - after));
        let centre = Point::new((index % width) as f64 + 0.5, (index / width) as f64 + 0.5);
        Some(Edgel { point: centre + axis * peak, normal: Vec2::new(x.into(), y.into()).normalize() })
    };
    inner(2).filter_map(edgel).collect()
}
