//! Pulleys, drums and rolling discs.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use chalkwork::detect::Class;
use kurbo::{Point, Rect, Vec2};

use crate::dice::{between, chance, noise, one_of, sign, size};
use crate::part_style::{DOWN, NOMINAL_RADIUS, PartStyle, RIGHT, build_ring, label_point};
use crate::scene::Scene;
use crate::shape::{Axis, arc, at, circle};
use crate::vibration::body::{Form, wheels};

fn draw_disc(scene: &mut Scene, style: &PartStyle, center: Point, radius: f64) {
    style.draw_body(scene, Class::Disc, &build_ring(scene, center, radius));
    if radius > 12.0 && chance(0.2) {
        scene.outline(&build_ring(scene, center, radius * between(0.75, 0.9)));
    }
    if radius > 16.0 && chance(0.7 * style.annotation_probability) {
        let spoke = Axis::new(center, center + Vec2::from_angle(between(0.0, TAU)) * radius);
        style.arrow.draw(scene, center, spoke.at(radius, 0.0));
        scene.caption(one_of(&["r", "R", "R", "2r"]), Class::Text, spoke.at(0.5 * radius, 0.0), spoke.across);
    }
    if chance(style.annotation_probability) {
        let side = Vec2::from_angle(between(0.0, TAU)) * if radius > 22.0 && chance(0.5) { 4.0 } else { radius };
        scene.caption(one_of(&["J", "I", "M", "m", "m, R", "J_0", "A", "B", "I, r"]), Class::Text, center, side);
    }
    if radius > 12.0 && chance(0.6 * style.annotation_probability) {
        let class = if chance(0.3) { Class::Torque } else { Class::Arrow };
        style.draw_rotation(scene, class, center, radius + between(6.0, 13.0), -FRAC_PI_2 + noise(0.8));
    }
}

/// Draws the pin at a disc's center. On a small idler, the pin's label would cover the disc's.
fn draw_axle(scene: &mut Scene, style: &PartStyle, class: Class, center: Point, radius: f64) {
    if radius > 11.0 {
        style.draw_pin(scene, class, center);
    } else if chance(0.5) {
        scene.solid(&circle(center, 1.3));
    }
}

/// Draws a rope from `start` around `pulleys` to `end`. Each pulley is a center and a signed radius, which is negative
/// where the rope runs clockwise on the page.
fn draw_rope(scene: &mut Scene, start: Point, pulleys: &[(Point, f64)], end: Point) {
    let clearance = if chance(0.25) { between(-1.0, 3.0) } else { 0.0 };
    let pulleys = pulleys.iter().map(|&(center, radius)| (center, radius + clearance * radius.signum()));
    let circles: Vec<_> = [(start, 0.0)].into_iter().chain(pulleys).chain([(end, 0.0)]).collect();
    let mut previous_normal = None;
    for &[(from, from_radius), (to, to_radius)] in circles.array_windows() {
        let normal = (to - from).atan2() + ((from_radius - to_radius) / from.distance(to)).clamp(-1.0, 1.0).acos();
        if let Some(previous) = previous_normal {
            let sense = -f64::signum(from_radius);
            let sweep = sense * f64::rem_euclid(sense * (normal - previous), TAU);
            let wrap = arc(from, Vec2::splat(from_radius), previous, sweep);
            if clearance > 1.0 || chance(0.3) {
                scene.line(&wrap);
            }
            wrap.windows(2).for_each(|segment| scene.band(Class::Rope, segment, NOMINAL_RADIUS));
        }
        let span = [from + Vec2::from_angle(normal) * from_radius, to + Vec2::from_angle(normal) * to_radius];
        scene.line(&span);
        scene.band(Class::Rope, &span, NOMINAL_RADIUS);
        previous_normal = Some(normal);
    }
}

/// Draws what a rope ends in at `point`, in the axis-aligned `direction`: a mass, an element or a force.
fn draw_load(scene: &mut Scene, style: &PartStyle, point: Point, direction: Vec2, mass_probability: f64) {
    if chance(mass_probability) {
        let mass = style.draw_box_mass(scene, point, direction);
        let far_face = mass.center() + (mass.center() - point);
        if chance(0.15) {
            style.draw_grounded_element(scene, far_face, direction);
        } else if chance(style.annotation_probability) {
            let offset = direction.turn_90() * sign() * (mass.size().max_side() / 2.0 + 11.0);
            style.draw_displacement(scene, mass.center() + offset, direction);
        }
    } else if chance(0.75) {
        style.draw_grounded_element(scene, point, direction);
    } else {
        let name = one_of(&["F", "P", "F(t)"]);
        style.draw_arrow(scene, Class::Force, [point, point + direction * size(18.0, 35.0)], name, point);
    }
}

/// Draws a pulley or a stepped drum on a fixed pin, or hung from a spring, with a load on each side.
pub fn draw_fixed_pulley(scene: &mut Scene, style: &PartStyle) {
    let (center, radius) = (Point::ORIGIN, size(13.0, 46.0));
    draw_disc(scene, style, center, radius);
    let get_drop = || radius + size(18.0, 85.0);
    let right_end = at(radius, get_drop());
    let is_stepped = radius > 22.0 && chance(0.45);
    let left_radius = if is_stepped { radius * between(0.4, 0.7) } else { radius };
    // Loads that are close together hang at different heights, so that they do not overlap.
    let left_drop = if radius + left_radius < 52.0 { right_end.y + size(45.0, 70.0) } else { get_drop() };
    let (left_end, left_direction) =
        if chance(0.3) { (at(-get_drop(), -left_radius), -RIGHT) } else { (at(-left_radius, left_drop), DOWN) };
    if is_stepped {
        scene.outline(&build_ring(scene, center, left_radius));
        let left_start = if left_direction == DOWN { at(-left_radius, 0.0) } else { at(0.0, -left_radius) };
        draw_rope(scene, left_start, &[], left_end);
        draw_rope(scene, at(radius, 0.0), &[], right_end);
    } else {
        draw_rope(scene, left_end, &[(center, -radius)], right_end);
    }
    draw_load(scene, style, right_end, DOWN, 0.85);
    let base = at(0.0, -radius - size(8.0, 35.0));
    if !is_stepped && chance(0.22) {
        let top = at(0.0, -radius - size(38.0, 70.0));
        style.elements.lead(scene, &[center, at(0.0, -radius)]);
        style.draw_element(scene, at(0.0, -radius), top);
        style.draw_anchor(scene, top, -DOWN);
        style.draw_anchor(scene, left_end, left_direction);
        return draw_axle(scene, style, Class::Pivot, center, radius);
    }
    draw_load(scene, style, left_end, left_direction, 0.5);
    if radius > 24.0 && chance(0.35) {
        let height = (0.4 * radius).min(14.0);
        style.draw_body(scene, Class::Ground, &[center, at(-0.6 * height, height), at(0.6 * height, height)]);
        style.joints.ground.draw(scene, at(-height, height), at(height, height), DOWN);
    } else {
        style.draw_bracket(scene, center, base);
        style.draw_wall(scene, base, -DOWN, size(18.0, 75.0));
    }
    draw_axle(scene, style, Class::FixedPin, center, radius);
}

/// Draws a mass on a table or an incline, roped over an idler at the edge to a hanging mass.
pub fn draw_table_pulley(scene: &mut Scene, style: &PartStyle) {
    let (radius, slope) = (size(5.0, 20.0), if chance(0.3) { between(0.3, 0.7) } else { 0.0 });
    let (height, rope_length) = (size(22.0, 44.0), size(35.0, 100.0));
    let wheel_diameter = if chance(0.25) { size(5.0, 10.0) } else { 0.0 };
    let block = Rect::new(-rope_length - size(28.0, 60.0), -radius - height / 2.0, -rope_length, height / 2.0 - radius);
    let (center, level) = (Point::ORIGIN, block.y1 + wheel_diameter);
    let (corner, left) = (at(-radius * between(0.3, 1.2) - 5.0, level), block.x0 - size(40.0, 80.0));
    style.masses.draw(scene, Form::Box, block);
    if wheel_diameter > 0.0 {
        wheels(scene, block, block.y1, level, false);
    }
    style.ground.draw(scene, at(left, level), corner, DOWN);
    if chance(0.45) {
        style.draw_element(scene, at(left, -radius), at(block.x0, -radius));
        style.ground.draw(scene, at(left, block.y0 - 10.0), at(left, level), -RIGHT);
    }
    // The table is drawn level and rotated afterwards, so the vertical is rotated the other way.
    let vertical = Vec2::from_angle(FRAC_PI_2 + slope);
    style.ground.draw(scene, corner, corner + vertical * size(40.0, 120.0), vertical.turn_90());
    draw_disc(scene, style, center, radius);
    style.draw_bracket(scene, center, corner);
    let end = center - vertical.turn_90() * radius + vertical * size(35.0, 90.0);
    draw_rope(scene, at(block.x1, -radius), &[(center, -radius)], end);
    draw_axle(scene, style, Class::FixedPin, center, radius);
    let rotation = kurbo::Affine::rotate(-slope);
    scene.deform(|point| rotation * point);
    draw_load(scene, style, rotation * end, DOWN, 0.95);
}

/// Draws a pulley that hangs in a rope and carries a mass, often beside a fixed pulley.
pub fn draw_movable_pulley(scene: &mut Scene, style: &PartStyle) {
    let (radius, fixed_radius) = (size(11.0, 28.0), size(10.0, 26.0));
    let fixed = at(radius + fixed_radius, fixed_radius + size(8.0, 30.0));
    let movable = at(0.0, fixed.y + size(40.0, 90.0));
    let has_fixed_pulley = chance(0.65);
    let start = at(-radius, if chance(0.4) { movable.y * between(0.6, 0.85) } else { 0.0 });
    if start.y > 0.0 {
        style.draw_element(scene, at(start.x, 0.0), start);
    }
    draw_disc(scene, style, movable, radius);
    let right = if has_fixed_pulley {
        let end = at(fixed.x + fixed_radius, fixed.y + size(35.0, 120.0));
        draw_disc(scene, style, fixed, fixed_radius);
        style.draw_bracket(scene, fixed, at(fixed.x, 0.0));
        draw_rope(scene, start, &[(movable, radius), (fixed, -fixed_radius)], end);
        draw_axle(scene, style, Class::FixedPin, fixed, fixed_radius);
        draw_load(scene, style, end, DOWN, 0.6);
        fixed.x
    } else {
        draw_rope(scene, start, &[(movable, radius)], at(radius, 0.0));
        radius
    };
    style.ground.draw(scene, at(-radius - size(10.0, 35.0), 0.0), at(right + size(12.0, 40.0), 0.0), -DOWN);
    let hook = movable + DOWN * (radius + size(10.0, 35.0));
    style.elements.lead(scene, &[movable, hook]);
    draw_axle(scene, style, Class::Pivot, movable, radius);
    draw_load(scene, style, hook, DOWN, 0.9);
}

/// Draws discs that roll on a floor, with elements at their centers or rims.
pub fn draw_rolling_discs(scene: &mut Scene, style: &PartStyle) {
    let (radius, count) = (size(19.0, 50.0), one_of(&[1, 1, 1, 1, 2]));
    let height = if count == 1 { one_of(&[0.0, 0.0, 0.0, 0.0, 0.55, 1.0]) * radius } else { 0.0 };
    let half_chord = (radius * radius - height * height).max(0.0).sqrt();
    // An element's body lies outside the disc, or runs across it to the attachment point.
    let inset = if chance(0.3) { 0.0 } else { half_chord };
    let centers: Vec<Point> =
        (0..count).map(|index| at(radius + size(45.0, 85.0) + f64::from(index) * (2.0 * radius + 85.0), 0.0)).collect();
    centers.iter().for_each(|&center| draw_disc(scene, style, center, radius));
    let mut start = at(0.0, -height);
    for &center in &centers {
        let point = center - DOWN * height;
        style.draw_element(scene, start, point - RIGHT * inset);
        style.elements.lead(scene, &[point - RIGHT * inset, point]);
        if start.x > 0.0 {
            style.elements.lead(scene, &[start - RIGHT * inset, start]);
        }
        start = point + RIGHT * inset;
        if height == 0.0 {
            style.draw_pin(scene, Class::Pivot, point);
        } else {
            [center, point].into_iter().for_each(|dot| scene.solid(&circle(dot, size(1.2, 2.8))));
            label_point(scene, Class::Pivot, point, RIGHT, NOMINAL_RADIUS);
        }
        if chance(style.annotation_probability) {
            style.draw_displacement(scene, center - DOWN * (radius + between(8.0, 20.0)), RIGHT);
        }
    }
    let (last, top) = (centers[centers.len() - 1], -height - size(16.0, 50.0));
    let right = last.x + radius + size(42.0, 80.0);
    match fastrand::u32(..10) {
        0..3 => {
            style.elements.lead(scene, &[last - DOWN * height, start]);
            style.draw_element(scene, start, at(right, -height));
            style.ground.draw(scene, at(right, top), at(right, radius), RIGHT);
        }
        3..6 => {
            let tip = last + RIGHT * (radius + size(10.0, 35.0));
            style.draw_arrow(scene, Class::Force, [last, tip], one_of(&["F", "F(t)", "P"]), last);
        }
        6 => style.draw_rotation(scene, Class::Torque, last, 0.6 * radius, between(-PI, 0.0)),
        _ => {}
    }
    style.ground.draw(scene, at(0.0, top), at(0.0, radius), -RIGHT);
    style.ground.draw(scene, at(one_of(&[0.0, 0.0, 25.0]), radius), at(right, radius), DOWN);
}
