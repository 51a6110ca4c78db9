//! Random torsional systems. A chain is drawn along x from its far end to its near end, and rotated afterwards.

mod rotor;
mod shaft;

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use chalkwork::detect::Class;
use kurbo::{Affine, Point, Vec2};

use crate::dice::{between, chance, noise, one_of, sign, size, weighted};
use crate::part_style::{DOWN, PartStyle, RIGHT, orient_scene, pick_half_width, pick_rotation_name};
use crate::scene::Scene;
use crate::shape::{arc, at};

/// One writer's style of torsional systems.
struct Style {
    parts: PartStyle,
    /// The axial radius of a rotor's face over its true radius. It is zero in a side view.
    foreshortening: f64,
    /// The half width of a shaft, or zero for a single line.
    shaft_radius: f64,
    /// The probability that a flexible shaft is drawn as a coil or a zigzag.
    coil_probability: f64,
    has_bearings: bool,
}

/// Draws a system, and leaves its captions to be written.
pub fn draw(scene: &mut Scene) {
    let (is_side_view, is_hanging) = (chance(0.3), chance(0.17));
    // In a side view, rectangles with a coil between them would be a mass-spring system.
    let coil_probability = if is_hanging || is_side_view { 0.0 } else { one_of(&[0.0, 1.0, 0.8]) };
    let style = Style {
        parts: PartStyle::random(scene.is_print()),
        foreshortening: if is_side_view { 0.0 } else { between(0.2, 0.65) },
        shaft_radius: pick_half_width(if coil_probability > 0.5 { 0.8 } else { 0.2 })
            * if is_side_view { 1.5 } else { 1.0 },
        coil_probability,
        has_bearings: is_side_view && chance(0.6),
    };
    if is_hanging {
        draw_hanging_disc(scene, &style);
        return orient_scene(scene, 0.0);
    }
    draw_chain(scene, &style);
    let slope = if is_side_view { 0.0 } else { between(0.3, 0.85) * sign() };
    if !is_side_view && chance(0.2) {
        // An oblique projection, in which walls stay vertical.
        scene.deform(|point| Affine::skew(0.0, 0.8 * slope) * point);
        return orient_scene(scene, 0.0);
    }
    orient_scene(scene, weighted(&[(65, 0.0), (22, slope), (5, FRAC_PI_2), (4, PI), (4, between(0.0, TAU))]));
}

fn draw_chain(scene: &mut Scene, style: &Style) {
    let (has_wall, radius) = (chance(0.6), size(15.0, 38.0).max(2.2 * style.shaft_radius));
    let (rotor_count, has_gears) = (one_of(&[1, 1, 2, 2, 2, 3]), chance(0.35));
    let gear_index = if has_gears { fastrand::u32(..rotor_count) } else { u32::MAX };
    let mut point = Point::ORIGIN;
    if has_wall {
        style.parts.draw_wall(scene, point, -RIGHT, radius * between(0.8, 1.6));
    }
    for index in 0..rotor_count {
        let mut is_flexible = index > 0 || has_wall;
        if index == gear_index {
            point = draw_span(scene, style, point, radius, is_flexible, index == 0 && !has_wall);
            point = rotor::draw_gear_pair(scene, style, point);
            is_flexible = chance(0.4);
        }
        let is_input = index == 0 && !has_wall && index != gear_index;
        if !is_input || chance(0.7) {
            point = draw_span(scene, style, point, radius, is_flexible, is_input);
        }
        point = rotor::draw_rotor(scene, style, point, radius * size(0.8, 1.25));
    }
    match fastrand::u32(..10) {
        0..3 => {
            let end = draw_span(scene, style, point, radius, true, false);
            style.parts.draw_wall(scene, end, RIGHT, radius * between(0.8, 1.6));
        }
        3..5 if style.foreshortening > 0.0 => {
            let name = format!("{}{}", pick_rotation_name(Class::Torque), one_of(&["", ", θ", ",θ_1"]));
            style.parts.draw_arrow(scene, Class::Torque, [point, point + RIGHT * size(35.0, 70.0)], &name, point);
        }
        5..7 => _ = draw_span(scene, style, point, radius, false, true),
        _ => {
            let class = if chance(0.6) { Class::Torque } else { Class::Arrow };
            draw_axial_rotation(
                scene,
                style,
                class,
                point + RIGHT * (style.foreshortening * radius + 12.0),
                0.8 * radius,
            );
        }
    }
    if !has_gears && chance(0.3) {
        style.parts.draw_construction_line(scene, &[at(-15.0, 0.0), point + RIGHT * 25.0]);
    }
}

/// Draws a shaft from `start`, with a torque around it if `is_driven`, and returns its other end.
fn draw_span(scene: &mut Scene, style: &Style, start: Point, radius: f64, is_flexible: bool, is_driven: bool) -> Point {
    // The part of the span that lies in front of the previous rotor's face.
    let overlap = if start == Point::ORIGIN { 0.0 } else { style.foreshortening * radius };
    let end = start + RIGHT * (overlap + if is_flexible { size(42.0, 100.0) } else { size(28.0, 70.0) });
    if is_flexible {
        shaft::draw_flexible_shaft(scene, style, start, end, overlap, radius);
    } else {
        shaft::draw_shaft(scene, style, Class::Shaft, start, end);
    }
    let ring_radius = style.shaft_radius + size(10.0, 22.0);
    if is_driven {
        draw_axial_rotation(scene, style, Class::Torque, start.lerp(end, between(0.2, 0.6)), ring_radius);
    }
    if chance(0.5 * style.parts.annotation_probability) {
        draw_axial_rotation(scene, style, Class::Arrow, end - RIGHT * between(6.0, 12.0), ring_radius);
    }
    end
}

/// Draws a curved arrow around the x axis, seen obliquely.
fn draw_axial_rotation(scene: &mut Scene, style: &Style, class: Class, center: Point, radius: f64) {
    let sweep = sign() * between(2.0, 4.8);
    let midpoint = one_of(&[0.0, PI]) + noise(0.5);
    let path = arc(center, Vec2::new(radius * between(0.25, 0.55), radius), midpoint - sweep / 2.0, sweep);
    style.parts.draw_curved_arrow(scene, class, &path);
}

/// Draws one or two flat discs on a vertical shaft, seen from above.
fn draw_hanging_disc(scene: &mut Scene, style: &Style) {
    let radius = size(28.0, 65.0);
    let (mut point, disc_count) = (Point::ORIGIN, one_of(&[1, 1, 1, 2]));
    for _ in 0..disc_count {
        let face = rotor::draw_cylinder(scene, style, point, radius, size(4.0, 18.0));
        let overlap = style.foreshortening * radius;
        rotor::name_rotor(scene, face + DOWN * 0.6 * radius, radius * 0.45, 0.0);
        if chance(0.7) {
            let class = if chance(0.25) { Class::Torque } else { Class::Arrow };
            let radii = Vec2::new(overlap.max(0.25 * radius), radius) * between(1.2, 1.45);
            style.parts.draw_curved_arrow(
                scene,
                class,
                &arc(face, radii, between(1.5, 3.5), sign() * between(0.8, 1.6)),
            );
        }
        if overlap > 0.0 && chance(0.4) {
            for angle in [FRAC_PI_2, between(2.0, 2.8)] {
                scene.line(&[face, face + Vec2::new(overlap * angle.cos(), radius * angle.sin()) * 1.3]);
            }
        }
        point = face + RIGHT * (overlap + size(45.0, 110.0));
        shaft::draw_flexible_shaft(scene, style, face, point, overlap, 0.0);
    }
    style.parts.draw_wall(scene, point, RIGHT, size(22.0, 70.0));
    scene.deform(|point| Affine::rotate(-FRAC_PI_2) * point);
}
