//! Rigid and flexible shafts, dashpots and bearings.

use chalkwork::detect::Class;
use kurbo::Point;

use super::Style;
use crate::dice::{between, chance, one_of, sign, size};
use crate::part_style::{DOWN, RIGHT};
use crate::scene::Scene;
use crate::shape::Axis;
use crate::vibration::branch::Branch;

const STIFFNESS_NAMES: [&str; 10] = ["k", "k", "K", "k_1", "K_2", "k_t", "k_t_1", "GJ", "k_θ", "G, l"];

/// Draws a plain shaft and labels it as `class`.
pub fn draw_shaft(scene: &mut Scene, style: &Style, class: Class, start: Point, end: Point) {
    let (axis, radius) = (Axis::new(start, end), style.shaft_radius);
    if radius == 0.0 {
        scene.with_pen((one_of(&[1.0, 1.0, 1.5, 2.4]), 1.0), |scene| scene.line(&[start, end]));
    } else {
        scene.fill(&axis.rect(0.0, axis.length, -radius, radius), style.parts.shade);
        let bulge = -style.foreshortening * radius;
        scene.line(&axis.path(&[(0.0, -radius), (bulge, -0.5 * radius), (bulge, 0.5 * radius), (0.0, radius)]));
        [-radius, radius].into_iter().for_each(|side| scene.line(&axis.path(&[(0.0, side), (axis.length, side)])));
    }
    scene.band(class, &[start, end], radius.max(4.0));
    if style.has_bearings && chance(0.8) {
        draw_bearing(scene, axis, axis.length * one_of(&[0.2, 0.8]), radius + between(0.0, 2.5));
    }
}

/// Draws an ideal bearing, which has no label: a crossed box or a bracket on each side of the shaft.
fn draw_bearing(scene: &mut Scene, shaft: Axis, along: f64, clearance: f64) {
    let (half, is_crossed) = (size(3.5, 7.0), chance(0.75));
    for side in [-1.0, 1.0] {
        let outline = shaft.rect(along - half, along + half, side * clearance, side * (clearance + 2.0 * half));
        if is_crossed {
            scene.outline(&outline);
            (0..2).for_each(|corner| scene.line(&[outline[corner], outline[corner + 2]]));
        } else {
            scene.line(&[outline[3], outline[0], outline[1], outline[2]]);
        }
    }
}

/// Draws a torsion spring, a dashpot or both. The first `overlap` units cross a rotor's face of `rotor_radius`.
pub fn draw_flexible_shaft(
    scene: &mut Scene,
    style: &Style,
    start: Point,
    end: Point,
    overlap: f64,
    rotor_radius: f64,
) {
    if !chance(style.coil_probability) {
        draw_shaft(scene, style, Class::TorsionSpring, start, end);
        // A shaft that is fixed to a wall is flexible even without a name.
        if start != Point::ORIGIN || chance(0.8) {
            let anchor = (start + RIGHT * overlap).midpoint(end);
            scene.caption(one_of(&STIFFNESS_NAMES), Class::Text, anchor, DOWN * sign() * (style.shaft_radius + 1.0));
        }
        return;
    }
    let (elements, first_label) = (&style.parts.elements, scene.labels.len());
    let offset = 1.4 * elements.radius + 3.0;
    if offset < 0.75 * rotor_radius && chance(0.35) {
        let offset = DOWN * sign() * offset;
        // Away from the axis, the next rotor's curved outline is farther off.
        let extension = RIGHT * overlap * 0.2;
        for (branch, offset) in [(Branch::Spring, offset), (Branch::Damper, -offset)] {
            elements.draw(scene, &branch, start + offset + RIGHT * 0.85 * overlap, end + offset + extension);
        }
    } else {
        let body_start = start + RIGHT * overlap * between(0.5, 1.0);
        elements.lead(scene, &[start, body_start]);
        elements.draw(scene, &Branch::single(if rotor_radius > 0.0 { 0.25 } else { 0.0 }), body_start, end);
    }
    for label in scene.labels[first_label..].iter_mut().filter(|label| label.class == Class::Spring) {
        label.class = Class::TorsionSpring;
    }
}
