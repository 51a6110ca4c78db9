//! Beams, cantilevers and frames under load.

use std::f64::consts::PI;

use chalkwork::detect::Class;
use kurbo::{Point, Rect};

use crate::dice::{between, chance, noise, one_of, sign, size};
use crate::linkage::joint::Pin;
use crate::part_style::{DOWN, NOMINAL_RADIUS, PartStyle, RIGHT, label_point, label_region, pick_half_width};
use crate::scene::Scene;
use crate::shape::{Axis, Path, at, circle, corners};
use crate::vibration::body::Form;

/// Draws a member with square ends.
fn draw_girder(scene: &mut Scene, style: &PartStyle, axis: Axis, half_width: f64) {
    if half_width == 0.0 {
        return style.draw_member(scene, Class::OutOfScope, axis, 0.0);
    }
    style.draw_body(scene, Class::OutOfScope, &axis.rect(0.0, axis.length, -half_width, half_width));
}

/// Draws a pin or a roller under `point`.
fn draw_support(scene: &mut Scene, style: &PartStyle, point: Point, is_roller: bool) {
    if !is_roller && chance(0.5) {
        style.joints.draw_support(scene, point, DOWN);
    } else {
        let (height, class) = (size(8.0, 20.0), if is_roller { Class::Block } else { Class::Ground });
        let (half, base) = (height * between(0.5, 0.8), point + DOWN * height);
        let is_ball = is_roller && chance(0.3);
        let outline = match is_ball {
            true => circle(point.midpoint(base), height / 2.0),
            false => vec![point, base - RIGHT * half, base + RIGHT * half],
        };
        style.draw_body(scene, class, &outline);
        let clearance = if is_roller && !is_ball { between(3.0, 7.0) } else { 0.0 };
        if clearance > 4.0 {
            for side in [-0.6, 0.6] {
                scene.trace(&circle(base + RIGHT * side * half + DOWN * clearance / 2.0, clearance / 2.0));
            }
        }
        let (level, extension) = (base + DOWN * clearance, RIGHT * half * between(1.0, 2.0));
        style.joints.ground.draw(scene, level - extension, level + extension, DOWN);
    }
    if chance(0.35) {
        style.joints.draw_pin(scene, Pin::Ring, point, size(1.8, 3.5));
    }
    label_point(scene, if is_roller { Class::Slider } else { Class::FixedPin }, point, RIGHT, NOMINAL_RADIUS);
    if chance(style.annotation_probability) {
        scene.caption(one_of(&["A", "B", "C", "a", "b"]), Class::Text, point, RIGHT * sign() * 9.0);
    }
}

/// Draws a uniform or triangular load on the `-across` side of `span`.
pub fn draw_distributed_load(scene: &mut Scene, style: &PartStyle, span: Axis, half_width: f64) {
    let (height, near) = (size(11.0, 30.0), -half_width - between(0.0, 3.0));
    let start_height = if chance(0.25) { 0.0 } else { height };
    let arrow_count = (span.length / size(8.0, 24.0)).max(3.0) as u32;
    let arrow = style.arrow.with_head(size(3.5, 7.0));
    for fraction in (0..=arrow_count).map(|index| f64::from(index) / f64::from(arrow_count)) {
        let length = start_height + (height - start_height) * fraction;
        if length > 4.0 {
            arrow.draw(scene, span.at(fraction * span.length, near - length), span.at(fraction * span.length, near));
        }
    }
    let outline =
        span.path(&[(0.0, 0.0), (0.0, near - start_height), (span.length, near - height), (span.length, 0.0)]);
    if chance(0.9) {
        scene.line(&outline[1..3]);
    }
    label_region(scene, Class::OutOfScope, &outline);
    let name = one_of(&["q", "w", "10 kN/m", "q=4 kN/m", "w_0", "2 kN/m", "p"]);
    scene.caption(name, Class::Text, outline[1].midpoint(outline[2]), span.across * -2.0);
}

fn draw_point_load(scene: &mut Scene, style: &PartStyle, member: Axis, along: f64, half_width: f64) {
    let point = member.at(along, -half_width - between(0.0, 2.0));
    let tail = point + (member.along * one_of(&[0.0, 0.0, 0.0, noise(0.7)]) - member.across) * size(20.0, 50.0);
    let name = one_of(&["P", "P", "F", "F_1", "5 kN", "20 kN", "100 N", "2P"]);
    style.draw_arrow(scene, Class::Force, [tail, point], name, point);
}

/// Draws loads on a member, and sometimes its deflected shape and its stiffness.
fn draw_loads(scene: &mut Scene, style: &PartStyle, member: Axis, half_width: f64) {
    let (split, form) = (member.length * between(0.35, 0.65), fastrand::u32(..10));
    let start = if form < 2 { 0.0 } else { split };
    if form < 5 {
        draw_distributed_load(
            scene,
            style,
            Axis::new(member.at(start, 0.0), member.at(member.length, 0.0)),
            half_width,
        );
    }
    if form >= 3 {
        draw_point_load(scene, style, member, split * between(0.4, if form < 5 { 0.7 } else { 1.0 }), half_width);
    }
    if form >= 8 {
        draw_point_load(scene, style, member, between(split + 15.0, member.length), half_width);
    }
    if chance(0.15) {
        style.draw_rotation(scene, Class::Torque, member.at(one_of(&[0.0, split]), 0.0), size(11.0, 18.0), PI);
    }
    if chance(0.18) {
        let (sag, half_waves) = (size(6.0, 20.0), one_of(&[1.0, 1.0, 2.0]));
        let get_point = |step: u32| {
            let fraction = f64::from(step) / 20.0;
            member.at(fraction * member.length, sag * (PI * half_waves * fraction).sin())
        };
        let curve: Path = (0..=20).map(get_point).collect();
        if chance(0.5) { scene.dashes(&curve) } else { scene.line(&curve) }
    }
    if chance(0.3) {
        scene.caption(one_of(&["EI", "EI", "E, I", "EI, L"]), Class::Text, member.at(split, half_width), member.across);
    }
}

/// Draws a beam on supports, clamps or reaction arrows.
pub fn draw_beam(scene: &mut Scene, style: &PartStyle) {
    let (length, half_width) = (size(120.0, 320.0), pick_half_width(0.45));
    let beam = Axis::new(Point::ORIGIN, at(length, 0.0));
    let get_overhang = || if chance(0.25) { length * between(0.1, 0.28) } else { 0.0 };
    let mut supports = vec![get_overhang(), length - get_overhang()];
    if length > 200.0 && chance(0.3) {
        supports.insert(1, length * between(0.42, 0.58));
    }
    let (has_reactions, has_rollers) = (chance(0.15), chance(0.75));
    for (index, &x) in supports.iter().enumerate() {
        let point = at(x, half_width);
        if has_reactions {
            let name = one_of(&["R_A", "R_B", "A_y", "B_y", "V_a"]);
            style.draw_arrow(scene, Class::Arrow, [point + DOWN * size(18.0, 38.0), point], name, point);
        } else if (x == 0.0 || x == length) && chance(0.2) {
            style.draw_wall(scene, at(x, 0.0), RIGHT * (x - 1.0).signum(), half_width + size(9.0, 28.0));
        } else {
            draw_support(scene, style, point, index > 0 && has_rollers);
        }
    }
    draw_girder(scene, style, beam, half_width);
    if chance(0.1) {
        style.draw_box_mass(scene, at(length / 2.0, -half_width), -DOWN);
        scene.caption("EI", Class::Text, at(0.25 * length, 0.0), -DOWN * (half_width + 1.0));
    } else {
        draw_loads(scene, style, beam, half_width);
    }
    if chance(0.65) {
        let (midpoint, offset) = (at(length * between(0.3, 0.7), 0.0), DOWN * (half_width + size(28.0, 55.0)));
        [beam.origin, at(length, 0.0)].into_iter().for_each(|end| style.draw_dimension(scene, end, midpoint, offset));
    }
}

/// Draws a beam or a column that is clamped at one end, with loads or with a mass at the other.
pub fn draw_cantilever(scene: &mut Scene, style: &PartStyle) {
    let (length, half_width) = (size(90.0, 220.0), pick_half_width(0.35));
    let direction = if chance(0.3) { -DOWN } else { RIGHT };
    let beam = Axis::new(Point::ORIGIN, (direction * length).to_point());
    style.draw_wall(scene, beam.origin, -direction, half_width + size(12.0, 45.0));
    draw_girder(scene, style, beam, half_width);
    if chance(0.45) {
        let tip = beam.at(length, 0.0);
        if chance(0.5) {
            style.draw_point_mass(scene, tip, direction);
        } else {
            style.draw_box_mass(scene, tip, direction);
        }
        scene.caption(
            one_of(&["EI", "EI", "E, I", "EI, l"]),
            Class::Text,
            beam.at(length / 2.0, 0.0),
            beam.across * -8.0,
        );
        if chance(0.25) {
            style.draw_grounded_element(scene, beam.at(length * between(0.5, 0.9), half_width), beam.across);
        }
    } else if chance(0.4) {
        draw_point_load(scene, style, beam, length, half_width);
    } else {
        draw_loads(scene, style, beam, half_width);
    }
    if chance(style.annotation_probability) {
        style.draw_dimension(scene, beam.origin, beam.at(length, 0.0), beam.across * (half_width + size(14.0, 35.0)));
    }
}

/// Draws a portal frame. It has clamped columns or a distributed load, which no linkage has.
pub fn draw_frame(scene: &mut Scene, style: &PartStyle) {
    let (width, height, half_width) = (size(75.0, 180.0), size(60.0, 130.0), pick_half_width(0.65).min(5.0));
    let (is_clamped, has_floor_mass) = (chance(0.55), chance(0.3));
    let storey_count = if is_clamped && chance(0.2) { 2 } else { 1 };
    let top = -height * f64::from(storey_count);
    for x in [0.0, width].into_iter().take(if chance(0.15) { 1 } else { 2 }) {
        if is_clamped {
            style.draw_wall(scene, at(x, 0.0), DOWN, size(9.0, 24.0));
        } else {
            draw_support(scene, style, at(x, 0.0), x > 0.0 && chance(0.4));
        }
        draw_girder(scene, style, Axis::new(at(x, 0.0), at(x, top)), half_width);
    }
    for y in (1..=storey_count).map(|storey| -height * f64::from(storey)) {
        let girder = Axis::new(at(0.0, y), at(width, y));
        if is_clamped && has_floor_mass {
            let slab = Rect::new(-half_width, y - size(9.0, 22.0), width + half_width, y);
            style.masses.draw(scene, Form::Box, slab);
            label_region(scene, Class::OutOfScope, &corners(slab));
            scene.caption(one_of(&["EI", "k/2", "EI", "h"]), Class::Text, at(0.0, y + height / 2.0), RIGHT * 4.0);
        } else if y == top && chance(0.25) {
            let ridge = at(width / 2.0, y - width * between(0.12, 0.3));
            [girder.origin, at(width, y)]
                .into_iter()
                .for_each(|end| draw_girder(scene, style, Axis::new(end, ridge), half_width));
            draw_distributed_load(scene, style, Axis::new(at(0.0, ridge.y), at(width, ridge.y)), half_width);
        } else {
            draw_girder(scene, style, girder, half_width);
            if !is_clamped {
                draw_distributed_load(scene, style, girder, half_width);
            } else if chance(0.6) {
                draw_loads(scene, style, girder, half_width);
            }
        }
    }
    if chance(0.6) {
        style.draw_force(scene, at(-half_width, top * one_of(&[1.0, 1.0, 0.5])), -RIGHT);
    }
    if chance(style.annotation_probability) {
        style.draw_dimension(scene, at(0.0, 0.0), at(width, 0.0), DOWN * size(24.0, 42.0));
        style.draw_dimension(scene, at(width, 0.0), at(width, top), RIGHT * size(20.0, 40.0));
    }
}
