//! Construction lines under a mechanism: a second position, paths of joints, and lines to an instant center.

use std::f64::consts::FRAC_PI_2;

use chalkwork::detect::Class;
use kurbo::{Affine, Point, Vec2};

use super::bar::BarStyle;
use super::mechanism::{Family, Hold, Mechanism};
use crate::dice::{between, chance, noise, one_of, sign, size};
use crate::scene::Scene;
use crate::shape::{Axis, arc, at, circle};

pub fn draw_underlay(scene: &mut Scene, mechanism: &Mechanism, bars: &BarStyle) {
    if mechanism.family == Family::Truss {
        return;
    }
    let is_pendulum = mechanism.family == Family::Pendulum;
    // Solid construction lines can be told from links only where the links are heavier.
    let has_heavy_links = bars.half_width.is_some() || bars.line_width > 1.7;
    scene.with_pen((size(0.55, 1.0), between(0.5, 1.0)), |scene| {
        if chance(if is_pendulum { 0.2 } else { 0.08 }) {
            draw_second_position(scene, mechanism, bars.half_width);
        }
        if chance(if is_pendulum { 0.22 } else { 0.06 }) {
            let [center, tip] = mechanism.bars[0].map(|joint| mechanism.place(joint));
            let start = (tip - center).atan2();
            let sweep = if is_pendulum { (FRAC_PI_2 - start) * between(1.0, 2.2) + noise(0.3) } else { noise(1.5) };
            scene.draw_reference_line(&arc(center, Vec2::splat(center.distance(tip)), start, sweep), 0.8);
        }
        if chance(if has_heavy_links { 0.3 } else { 0.14 }) {
            draw_construction_lines(scene, mechanism, if has_heavy_links { 0.35 } else { 1.0 });
        }
    });
}

/// Draws the mechanism again, displaced, with dashed links and joints.
fn draw_second_position(scene: &mut Scene, mechanism: &Mechanism, half_width: Option<f64>) {
    let rotation = Affine::rotate_about(sign() * between(0.3, 0.9), mechanism.place(0));
    let shift = sign() * size(15.0, 40.0);
    let displace = |&(position, hold): &(Point, Hold)| match hold {
        Hold::Fixed => position,
        Hold::Sliding(guide) => position + Vec2::from_angle(guide) * shift,
        Hold::Free if mechanism.bars.len() < mechanism.joints.len() && mechanism.family == Family::Pendulum => {
            rotation * position
        }
        Hold::Free => position + Vec2::new(shift, noise(10.0)),
    };
    let positions: Vec<Point> = mechanism.joints.iter().map(displace).collect();
    for &[a, b] in &mechanism.bars {
        let axis = Axis::new(positions[a], positions[b]);
        for across in half_width.map_or(vec![0.0], |half_width| vec![-half_width, half_width]) {
            scene.dashes(&axis.path(&[(0.0, across), (axis.length, across)]));
        }
    }
    let radius = size(3.5, 14.0);
    if radius > 6.0 && mechanism.family == Family::Pendulum {
        scene.dashes(&circle(positions[positions.len() - 1], radius));
    }
}

/// Draws lines from two joints to a point off the mechanism: an instant center, or the corner of their projections.
fn draw_construction_lines(scene: &mut Scene, mechanism: &Mechanism, dash_probability: f64) {
    let [a, b] = one_of(&mechanism.bars).map(|joint| mechanism.place(joint));
    let bar = Axis::new(a, b);
    let is_projection = chance(0.5) && bar.along.x.abs().min(bar.along.y.abs()) > 0.3;
    let vertex = match is_projection {
        true => one_of(&[at(a.x, b.y), at(b.x, a.y)]),
        false => bar.at(bar.length * between(-0.2, 1.2), sign() * size(35.0, 110.0)),
    };
    for joint in [a, b] {
        scene.draw_reference_line(&[joint, joint.lerp(vertex, between(1.0, 1.2))], dash_probability);
    }
    if !is_projection {
        if chance(0.5) {
            scene.solid(&circle(vertex, between(1.0, 2.2)));
        }
        scene.caption(one_of(&["IC", "I", "C", "P", "I_1_3"]), Class::Text, vertex, Vec2::new(2.0, -2.0));
    }
}
