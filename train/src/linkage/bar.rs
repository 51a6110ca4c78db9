//! Links: lines, outlined bodies, bent links and plates.

use std::f64::consts::PI;

use chalkwork::detect::Class;
use kurbo::{Point, Vec2};

use super::joint::{JointStyle, Pin};
use super::mechanism::{Family, Mechanism};
use crate::arrow::ArrowStyle;
use crate::dice::{between, chance, noise, one_of, sign, size, weighted};
use crate::scene::Scene;
use crate::shape::{Axis, Path, arc, circle, offset_path, round_corners};

/// The end of a link that has a body.
#[derive(Clone, Copy, PartialEq)]
enum Cap {
    Round,
    Square,
    /// Only the two sides are drawn.
    Open,
    /// A boss that is wider than the link.
    Boss,
}

/// One writer's style of links.
pub struct BarStyle {
    /// Half the width of a link's body, or `None` if links are lines.
    pub half_width: Option<f64>,
    /// The width of a line, as a multiple of the scene's pen.
    pub line_width: f64,
    cap: Cap,
    /// The darkness of a body, or `None` if it is transparent.
    shade: Option<f64>,
    is_outlined: bool,
    /// The standard deviation of the logarithm of the ratio of a body's widths at its two ends.
    taper: f64,
    min_darkness: f64,
    gap_probability: f64,
    bend_probability: f64,
}

impl BarStyle {
    pub fn random(is_print: bool, mechanism: &Mechanism, joints: &JointStyle) -> Self {
        let lengths = mechanism.bars.iter().map(|&[a, b]| mechanism.place(a).distance(mechanism.place(b)));
        let max_half_width = (0.2 * lengths.fold(f64::MAX, f64::min)).clamp(3.0, 12.0);
        let is_truss = mechanism.family == Family::Truss;
        let body_probability = if is_truss && !is_print { 0.15 } else { 0.42 };
        let half_width = chance(body_probability).then(|| size(1.8, max_half_width * if is_truss { 0.7 } else { 1.0 }));
        let shade = match is_print {
            true => Some(weighted(&[(2, 0.0), (5, size(0.12, 0.9))])),
            false => weighted(&[(4, None), (5, Some(0.0)), (1, Some(size(0.12, 0.6)))]),
        };
        let may_bend = mechanism.family == Family::Machine && (half_width.is_some() || joints.pin != Pin::Bare);
        Self {
            half_width,
            line_width: weighted(&[(58, 1.0), (30, size(1.0, 3.0)), (12, size(0.45, 0.9))]),
            cap: weighted(&[(42, Cap::Round), (32, Cap::Square), (20, Cap::Open), (6, Cap::Boss)]),
            shade,
            is_outlined: shade.is_none_or(|shade| shade < 0.2) || chance(0.65),
            taper: if chance(0.15) { 0.35 } else { 0.0 },
            min_darkness: if chance(0.3) { 0.3 } else { 1.0 },
            gap_probability: if is_print { 0.0 } else { between(0.0, 0.4) },
            bend_probability: if may_bend && chance(0.18) { 0.45 } else { 0.0 },
        }
    }

    pub fn draw(&self, scene: &mut Scene, mechanism: &Mechanism, joints: &JointStyle) {
        let plate_edges_show = draw_plates(scene, mechanism);
        let vector_style =
            (self.half_width.is_none() && joints.pin != Pin::Bare && chance(0.05)).then(|| ArrowStyle::random(0));
        let mut bodies: Vec<Path> = Vec::new();
        for bar in &mechanism.bars {
            let is_plate_edge = mechanism.plates.iter().any(|plate| bar.iter().all(|joint| plate.contains(joint)));
            let axis = Axis::new(mechanism.place(bar[0]), mechanism.place(bar[1]));
            let is_bent = !is_plate_edge && axis.length > 60.0 && chance(self.bend_probability);
            let centerline = if is_bent { generate_bend(axis) } else { self.generate_straight_line(scene, axis) };
            scene.band(Class::Bar, &centerline, self.half_width.unwrap_or(2.0));
            if is_plate_edge && !plate_edges_show {
                continue;
            }
            if self.half_width.is_some() {
                bodies.push(centerline);
            } else {
                self.draw_line(scene, centerline, joints, vector_style);
            }
        }
        if chance(0.7) {
            bodies = merge_collinear(bodies);
        }
        fastrand::shuffle(&mut bodies);
        bodies.iter().for_each(|centerline| self.draw_body(scene, centerline));
    }

    fn generate_straight_line(&self, scene: &Scene, axis: Axis) -> Path {
        let bow = if self.half_width.is_some() { 0.0 } else { noise(0.015 * scene.writer.slop) * axis.length };
        match bow == 0.0 {
            true => axis.path(&[(0.0, 0.0), (axis.length, 0.0)]),
            false => round_corners(&axis.path(&[(0.0, 0.0), (axis.length / 2.0, bow), (axis.length, 0.0)]), 0.25),
        }
    }

    /// Draws a link as a line that stops at its pins, with an arrowhead if there is a `vector_style`.
    fn draw_line(&self, scene: &mut Scene, mut path: Path, joints: &JointStyle, vector_style: Option<ArrowStyle>) {
        let last = path.len() - 1;
        let (start, end) = (path[0], path[last]);
        for (index, inward) in [(0, path[1] - start), (last, path[last - 1] - end)] {
            let has_gap = joints.pin != Pin::Bare && chance(self.gap_probability);
            let gap = if has_gap { size(1.0, 10.0).min(0.12 * start.distance(end)) } else { 0.0 };
            let tip = path[index];
            let inset = gap + if joints.pin == Pin::Ring { joints.radius } else { 0.0 };
            let shortened = tip + inward.normalize() * inset;
            path.iter_mut().filter(|point| point.distance(tip) <= inset).for_each(|point| *point = shortened);
        }
        scene.with_pen((self.line_width, between(self.min_darkness, 1.0)), |scene| {
            scene.line(&path);
            if let Some(style) = vector_style {
                style.draw_head(scene, start, end + (start - end).normalize() * joints.radius);
            }
        });
    }

    fn draw_body(&self, scene: &mut Scene, centerline: &[Point]) {
        let half_width = self.half_width.unwrap_or(2.0) * noise(0.08 * scene.writer.slop).exp();
        let taper = noise(self.taper + 0.08 * scene.writer.slop);
        let get_half_width = |fraction: f64| half_width * (taper * (fraction - 0.5)).exp();
        let last = centerline.len() - 1;
        let ends =
            [(0, 1), (last, last - 1)].map(|(end, inner)| (end, (centerline[end] - centerline[inner]).normalize()));
        let mut extended = centerline.to_vec();
        for (index, outward) in ends {
            extended[index] += outward
                * half_width
                * match self.cap {
                    Cap::Square => between(0.6, 1.6),
                    Cap::Round if chance(0.2) => between(0.0, 1.0),
                    _ => 0.0,
                };
        }
        let [left, mut right] =
            [1.0, -1.0].map(|side| offset_path(&extended, |fraction| side * get_half_width(fraction)));
        right.reverse();
        let [start_cap, end_cap] = ends.map(|(index, outward)| match self.cap {
            Cap::Round => {
                let radius = get_half_width(index as f64 / last as f64);
                arc(extended[index], Vec2::splat(radius), outward.atan2() + PI / 2.0, -PI)
            }
            _ => Vec::new(),
        });
        let outline = [&left[..], &end_cap, &right, &start_cap].concat();
        if let Some(shade) = self.shade {
            scene.fill(&outline, [shade; 2]);
        }
        if self.is_outlined && self.cap == Cap::Open {
            [left, right].iter().for_each(|side| scene.line(side));
        } else if self.is_outlined {
            scene.outline(&outline);
        }
        if self.cap == Cap::Boss {
            for (index, _) in ends {
                let boss = circle(centerline[index], half_width + 3.0);
                scene.fill(&boss, [self.shade.unwrap_or(0.0); 2]);
                scene.outline(&boss);
            }
        }
        if half_width > 4.0 && chance(0.04) {
            scene.with_pen((0.6, 0.8), |scene| scene.dashes(centerline));
        }
    }
}

/// Returns the centerline of a link between the ends of `axis` that is curved, has one elbow, or has two.
fn generate_bend(axis: Axis) -> Path {
    let (length, side) = (axis.length, sign());
    let (start, end) = (axis.origin, axis.at(length, 0.0));
    match fastrand::u32(..4) {
        0 | 1 => round_corners(&[start, axis.at(length / 2.0, side * length * between(0.08, 0.4)), end], 0.25),
        2 => {
            let elbow = axis.at(length * between(0.3, 0.7), side * length * between(0.18, 0.48));
            if chance(0.5) { vec![start, elbow, end] } else { round_corners(&[start, elbow, end], 0.1) }
        }
        _ => {
            let angle = between(0.45, 0.8);
            let run = Vec2::from_angle(axis.along.atan2() + side * angle) * length * angle.cos();
            let fraction = between(0.4, 0.6);
            vec![start, start + run * fraction, end - run * (1.0 - fraction), end]
        }
    }
}

/// Joins straight centerlines that continue one another, so that one body runs past the pin between them.
fn merge_collinear(centerlines: Vec<Path>) -> Vec<Path> {
    let mut merged: Vec<Path> = Vec::new();
    for centerline in centerlines {
        let join = |other: &Path| {
            let (&[a, b], &[c, d]) = (&other[..], &centerline[..]) else { return None };
            let orders = [[a, b, c, d], [a, b, d, c], [b, a, c, d], [b, a, d, c]];
            let continues = |&[p, q, r, s]: &[Point; 4]| {
                q.distance(r) < 0.01 && (q - p).normalize().dot((s - r).normalize()) > 0.9999
            };
            orders.into_iter().find(continues).map(|[start, .., end]| vec![start, end])
        };
        match merged.iter().enumerate().find_map(|(index, other)| Some((index, join(other)?))) {
            Some((index, joined)) => merged[index] = joined,
            None => merged.push(centerline),
        }
    }
    merged
}

/// Shades or hatches the plates, and returns whether their edges are to be drawn.
fn draw_plates(scene: &mut Scene, mechanism: &Mechanism) -> bool {
    let shade = chance(0.65).then(|| [size(0.12, 0.7), size(0.12, 0.7)]);
    let is_filled = scene.is_print() || chance(0.4);
    for plate in &mechanism.plates {
        let corners = plate.map(|joint| mechanism.place(joint));
        match shade {
            Some(shade) if is_filled => scene.fill(&corners, shade),
            Some(_) => {
                scene.with_pen((one_of(&[0.6, 1.0]), 1.0), |scene| scene.hatch_polygon(&corners, size(4.0, 11.0)));
            }
            None => {}
        }
    }
    shade.is_none() || !scene.is_print() || chance(0.45)
}
