//! Systems of rigid links. Each link has a spring, a damper or a cart on it, since without one it is a linkage.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use chalkwork::detect::Class;
use kurbo::{Point, Rect, Vec2};

use crate::dice::{between, chance, noise, one_of, sign, size};
use crate::part_style::{DOWN, PartStyle, RIGHT, add_centered_caption, pick_half_width};
use crate::scene::Scene;
use crate::shape::{Axis, Path, arc, at, circle, corners};
use crate::vibration::body::{Form, wheels};
use crate::vibration::branch::Branch;

/// Draws a straight or bent lever on a fixed pin.
pub fn draw_lever(scene: &mut Scene, style: &PartStyle) {
    let (length, half_width) = (size(85.0, 220.0), pick_half_width(0.35));
    let direction = Vec2::from_angle(if chance(0.25) { noise(0.3) } else { 0.0 });
    let is_bent = chance(0.2);
    let overhang = if is_bent || chance(0.55) { 0.0 } else { length * between(0.2, 0.55) };
    let pivot = Point::ORIGIN;
    let rod = Axis::new(pivot - direction * overhang, pivot + direction * (length - overhang));
    // The ground on each side, above and below, is at one level for all elements.
    let levels =
        [-1.0, 1.0].map(|side| side * (size(42.0, 85.0) + half_width) + (direction.y * length).abs() * side * 0.6);
    let main_side = fastrand::usize(..2);
    let mut wall_points: [Vec<f64>; 2] = Default::default();

    if overhang > 0.0 && chance(0.4) {
        style.draw_bracket(scene, pivot, at(0.0, levels[main_side]));
        wall_points[main_side].push(0.0);
    } else {
        let is_at_end = overhang == 0.0 && chance(0.65);
        let support_direction = if is_at_end {
            -RIGHT
        } else if is_bent {
            DOWN
        } else {
            DOWN * one_of(&[1.0, 1.0, -1.0])
        };
        draw_pivot_support(scene, style, pivot, support_direction);
    }
    if is_bent {
        let arm =
            Axis::new(pivot, pivot + Vec2::from_angle(-one_of(&[FRAC_PI_2, between(1.0, 2.2)])) * size(50.0, 110.0));
        style.draw_member(scene, Class::Rod, arm, half_width);
        style.draw_grounded_element(scene, arm.at(arm.length * between(0.7, 1.0), -half_width), -arm.across);
    }
    style.draw_member(scene, Class::Rod, rod, half_width);

    let has_spiral = chance(0.13);
    if has_spiral {
        draw_spiral_spring(scene, pivot);
    }
    let mut stations: Vec<f64> = [0.02, 0.25, 0.48, 0.72, 0.98]
        .map(|fraction| length * (fraction + noise(0.02)).clamp(0.0, 1.0))
        .into_iter()
        .filter(|along| (along - overhang).abs() > 0.22 * length)
        .collect();
    fastrand::shuffle(&mut stations);
    let element_count = if has_spiral { fastrand::usize(..2) } else { one_of(&[1, 1, 2, 2, 3]) };
    for (index, &along) in stations.iter().take(element_count).enumerate() {
        let side = if is_bent {
            1
        } else if chance(0.75) {
            main_side
        } else {
            1 - main_side
        };
        for side in [side, 1 - side].into_iter().take(if !is_bent && chance(0.15) { 2 } else { 1 }) {
            let outward = levels[side].signum();
            let point = rod.at(along, outward * half_width);
            if index > 0 && chance(0.2) {
                let end = point + DOWN * outward * size(38.0, 65.0);
                style.draw_element(scene, point, end);
                let mass = style.draw_box_mass(scene, end, DOWN * outward);
                if chance(0.4) {
                    style.draw_grounded_element(scene, end + DOWN * outward * mass.height(), DOWN * outward);
                }
                continue;
            }
            let anchor = at(point.x + if chance(0.1) { noise(20.0) } else { 0.0 }, levels[side]);
            style.draw_element(scene, point, anchor);
            wall_points[side].push(anchor.x);
        }
        if chance(0.25) {
            scene.solid(&circle(rod.at(along, 0.0), size(1.5, 3.2)));
        }
    }
    for (xs, level) in wall_points.iter().zip(levels) {
        draw_shared_ground(scene, style, xs, level, level.signum());
    }

    let tip = rod.at(length, 0.0);
    match fastrand::u32(..10) {
        0..4 => style.draw_point_mass(scene, tip, direction),
        4 => _ = style.draw_box_mass(scene, tip, RIGHT),
        _ => {}
    }
    if overhang > 0.0 && chance(0.3) {
        style.draw_point_mass(scene, rod.origin, -direction);
    }
    if let Some(&along) = stations.get(element_count) {
        let side = sign();
        if chance(0.45) {
            style.draw_force(scene, rod.at(along, side * half_width), rod.across * side);
        } else if chance(0.25) {
            let ends = [rod.at(along, half_width), rod.at(along, half_width) + DOWN * size(15.0, 45.0)];
            style.elements.lead(scene, &ends);
            style.draw_box_mass(scene, ends[1], DOWN);
        }
    }
    style.draw_pin(scene, Class::FixedPin, pivot);
    if chance(0.1) {
        style.draw_rotation(scene, Class::Torque, pivot, size(14.0, 26.0), between(0.0, TAU));
    }
    let free_side = -levels[main_side].signum();
    for (row, &along) in (0..).zip(stations.iter().take(2).filter(|_| chance(style.annotation_probability))) {
        let offset = rod.across * free_side * (half_width + between(12.0, 20.0) + 17.0 * f64::from(row));
        style.draw_dimension(scene, pivot, rod.at(along, 0.0), offset);
    }
    annotate_link(scene, style, Axis::new(pivot, tip), direction.atan2() + sign() * between(0.15, 0.4));
}

/// Draws the ground at `level` under the points `xs`, in one piece or in several.
fn draw_shared_ground(scene: &mut Scene, style: &PartStyle, xs: &[f64], level: f64, side: f64) {
    let (left, right) = xs.iter().fold((f64::MAX, f64::MIN), |(left, right), &x| (left.min(x), right.max(x)));
    if xs.len() > 1 && chance(0.65) {
        style.draw_wall(scene, at(left.midpoint(right), level), DOWN * side, (right - left) / 2.0 + size(12.0, 45.0));
    } else {
        xs.iter().for_each(|&x| style.draw_anchor(scene, at(x, level), DOWN * side));
    }
}

fn draw_pivot_support(scene: &mut Scene, style: &PartStyle, pivot: Point, direction: Vec2) {
    if chance(0.25) {
        let base = pivot + direction * size(8.0, 28.0);
        style.draw_bracket(scene, pivot, base);
        style.draw_wall(scene, base, direction, size(16.0, 80.0));
    } else {
        style.joints.draw_support(scene, pivot, direction);
    }
}

fn draw_spiral_spring(scene: &mut Scene, center: Point) {
    let (radius, start, sweep) = (size(10.0, 21.0), between(0.0, TAU), sign() * TAU * between(1.5, 3.2));
    let get_point = |step: u32| {
        let fraction = f64::from(step) / 60.0;
        center + Vec2::from_angle(start + sweep * fraction) * radius * (0.15 + 0.85 * fraction)
    };
    scene.line(&(0..=60).map(get_point).collect::<Path>());
    scene.area(Class::TorsionSpring, &circle(center, radius));
    let side = Vec2::from_angle(between(0.0, TAU)) * radius;
    scene.caption(one_of(&["k_t", "k_θ", "K", "k_r", "k_T"]), Class::Text, center, side);
}

/// Names a link, and marks its angle from a dashed line at `reference_angle`.
fn annotate_link(scene: &mut Scene, style: &PartStyle, link: Axis, reference_angle: f64) {
    let angle = link.along.atan2();
    let sweep = (angle - reference_angle + PI).rem_euclid(TAU) - PI;
    let radius = link.length * between(0.35, 0.9);
    if chance(style.annotation_probability) {
        let end = link.origin + Vec2::from_angle(reference_angle) * link.length * between(0.7, 1.1);
        style.draw_construction_line(scene, &[link.origin, end]);
        if (sweep * radius).abs() > 8.0 {
            style.draw_curved_arrow(
                scene,
                Class::Arrow,
                &arc(link.origin, Vec2::splat(radius), reference_angle, sweep),
            );
        }
    } else if chance(style.annotation_probability) {
        style.draw_rotation(scene, Class::Arrow, link.origin, link.length + between(12.0, 30.0), angle);
    }
    if chance(style.annotation_probability) {
        let name = one_of(&["l", "L", "m, l", "m", "M, J", "2l", "m_2", "I"]);
        scene.caption(name, Class::Text, link.at(link.length * between(0.4, 0.7), 0.0), link.across * 7.0 * sign());
    }
}

fn draw_center_of_mass(scene: &mut Scene, center: Point) {
    let radius = size(2.0, 5.0);
    if radius < 3.2 {
        scene.solid(&circle(center, radius));
    } else {
        scene.trace(&circle(center, radius));
        for start in [0.0, PI] {
            scene.solid(&[vec![center], arc(center, Vec2::splat(radius), start, FRAC_PI_2)].concat());
        }
    }
    scene.caption(one_of(&["G", "C", "cg", "c.m.", "m, J"]), Class::Text, center, DOWN * -9.0);
}

/// Draws a cart with a hanging or an inverted pendulum.
pub fn draw_cart(scene: &mut Scene, style: &PartStyle) {
    let cart = Rect::from_center_size(Point::ORIGIN, (size(42.0, 100.0), size(22.0, 52.0)));
    let wheel_diameter = if chance(0.75) { size(6.0, 18.0) } else { 0.0 };
    let (floor, wall) = (cart.y1 + wheel_diameter, cart.x0 - size(42.0, 90.0));
    let has_elements = chance(0.4);
    style.masses.draw(scene, Form::Box, cart);
    if wheel_diameter > 0.0 {
        wheels(scene, cart, cart.y1, floor, chance(0.25));
    }
    if wheel_diameter == 0.0 || chance(0.85) {
        let left = if has_elements && chance(0.7) { wall } else { cart.x0 - size(8.0, 60.0) };
        style.ground.draw(scene, at(left, floor), at(cart.x1 + size(8.0, 70.0), floor), DOWN);
    }
    if has_elements {
        style.ground.draw(scene, at(wall, cart.y0 - size(4.0, 25.0)), at(wall, floor), -RIGHT);
        if cart.height() > 4.0 * style.elements.radius + 8.0 {
            for (branch, y) in [(Branch::Spring, cart.y0 * 0.6), (Branch::Damper, cart.y1 * 0.6)] {
                style.elements.draw(scene, &branch, at(wall, y), at(cart.x0, y));
            }
        } else {
            style.draw_element(scene, at(wall, 0.0), at(cart.x0, 0.0));
        }
    }
    if chance(0.7) {
        let side = if has_elements { 1.0 } else { sign() };
        style.draw_force(scene, at(side * cart.x1, 0.0), RIGHT * side);
    }
    if chance(style.annotation_probability) {
        style.draw_displacement(scene, at(one_of(&[0.0, cart.x1]), one_of(&[cart.y0 - 14.0, floor + 22.0])), RIGHT);
    }
    let vertical = if chance(0.55) { -FRAC_PI_2 } else { FRAC_PI_2 };
    let mut pin = at(0.0, cart.y1 * vertical.signum() * one_of(&[0.0, 0.5, 1.0, 1.0]));
    let (half_width, has_bobs) = (pick_half_width(0.6).min(5.5), chance(0.75));
    if pin.y == cart.y0 && chance(0.35) {
        let mount = arc(pin, Vec2::splat(size(6.0, 11.0)), PI, PI);
        style.draw_body(scene, Class::Mass, &mount);
        pin.y -= 4.0;
    }
    let link_count = one_of(&[1, 1, 1, 1, 1, 2]);
    for index in 1..=link_count {
        let length = size(52.0, 125.0) + if vertical > 0.0 { floor - pin.y } else { 0.0 };
        let link = Axis::new(pin, pin + Vec2::from_angle(vertical + sign() * between(0.08, 0.75)) * length);
        style.draw_member(scene, Class::Rod, link, half_width);
        style.draw_pin(scene, Class::Pivot, pin);
        annotate_link(scene, style, link, vertical);
        pin = link.at(length, 0.0);
        if index == link_count && has_bobs {
            style.draw_point_mass(scene, pin, link.along);
        } else if chance(0.4) {
            draw_center_of_mass(scene, link.at(length / 2.0, 0.0));
        }
    }
}

/// Draws a long body on a suspension at each end. Its center of mass and pitch angle distinguish it from a mass.
pub fn draw_half_car(scene: &mut Scene, style: &PartStyle) {
    let body = Rect::from_center_size(Point::ORIGIN, (size(120.0, 210.0), size(7.0, 30.0)));
    style.draw_body(scene, Class::Rod, &corners(body));
    let (inset, drop, has_axles) = (between(2.0, 24.0), size(42.0, 70.0), chance(0.35));
    let (axle_height, is_paired) = (size(14.0, 24.0), chance(0.5));
    let floor = body.y1 + drop + if has_axles { axle_height + 0.8 * drop } else { 0.0 };
    let xs = [body.x0 + inset, body.x1 - inset];
    for x in xs {
        let branch = if is_paired { Branch::Parallel(vec![Branch::Spring, Branch::Damper]) } else { Branch::Spring };
        style.elements.draw(scene, &branch, at(x, body.y1), at(x, body.y1 + drop));
        if has_axles {
            let axle = Rect::new(x - 20.0, body.y1 + drop, x + 20.0, body.y1 + drop + axle_height);
            style.masses.draw(scene, Form::Box, axle);
            style.elements.draw(scene, &Branch::Spring, at(x, axle.y1), at(x, floor));
        }
    }
    draw_shared_ground(scene, style, &xs, floor, 1.0);
    let center = at(noise(0.08) * body.width(), 0.0);
    draw_center_of_mass(scene, center);
    let has_dimensions = chance(0.7);
    if !has_dimensions || chance(0.7) {
        style.draw_rotation(scene, Class::Arrow, center, body.y1 + size(9.0, 22.0), between(0.0, TAU));
    }
    if has_dimensions {
        let offset = DOWN * sign() * (body.y1 + between(12.0, 28.0));
        xs.into_iter().for_each(|x| style.draw_dimension(scene, at(x, 0.0), center, offset));
    }
    if chance(style.annotation_probability) {
        style.draw_displacement(scene, center + DOWN * (body.y0 - 3.0), -DOWN);
    }
    if chance(0.25) {
        style.draw_force(scene, at(between(body.x0, body.x1), body.y0), -DOWN);
    }
}

/// Draws pendulums that are joined by springs.
pub fn draw_coupled_pendulums(scene: &mut Scene, style: &PartStyle) {
    let (spacing, length, fraction) = (size(55.0, 110.0), size(70.0, 140.0), between(0.4, 0.95));
    let (half_width, tilt) = (pick_half_width(0.7).min(4.0), one_of(&[0.0, noise(0.3)]));
    let xs: Vec<f64> = (0..one_of(&[2, 2, 2, 3])).map(|index| spacing * f64::from(index)).collect();
    draw_shared_ground(scene, style, &xs, 0.0, -1.0);
    let build_link =
        |&x: &f64| Axis::new(at(x, 0.0), at(x, 0.0) + Vec2::from_angle(FRAC_PI_2 + tilt * size(0.7, 1.4)) * length);
    let links: Vec<Axis> = xs.iter().map(build_link).collect();
    for &link in &links {
        style.draw_member(scene, Class::Rod, link, half_width);
        style.draw_pin(scene, Class::FixedPin, link.origin);
        style.draw_point_mass(scene, link.at(length, 0.0), link.along);
        annotate_link(scene, style, link, FRAC_PI_2);
    }
    for pair in links.windows(2) {
        style.draw_element(
            scene,
            pair[0].at(fraction * length, -half_width),
            pair[1].at(fraction * length, half_width),
        );
    }
}

/// Draws a rectangular or triangular plate that is pinned at a corner.
pub fn draw_plate(scene: &mut Scene, style: &PartStyle) {
    let (width, height) = (size(55.0, 120.0), size(45.0, 100.0));
    let edge = Axis::new(Point::ORIGIN, Vec2::from_angle(one_of(&[0.0, PI / 4.0, between(0.0, FRAC_PI_2)])).to_point());
    let mut outline = edge.rect(0.0, width, 0.0, height);
    if chance(0.25) {
        outline.remove(2);
    }
    let center = edge.at(0.45 * width, 0.45 * height);
    draw_pivot_support(scene, style, edge.origin, -DOWN);
    style.draw_body(scene, Class::Rod, &outline);
    style.draw_pin(scene, Class::FixedPin, edge.origin);
    style.draw_grounded_element(scene, outline[1], -edge.across);
    let corner = outline[outline.len() - 1];
    if chance(0.6) {
        style.draw_grounded_element(scene, corner, one_of(&[-edge.along, edge.across]));
    } else {
        style.draw_force(scene, corner, -edge.along);
    }
    if chance(0.5) {
        draw_center_of_mass(scene, center);
    } else {
        add_centered_caption(scene, one_of(&["m", "M", "m, J", "I_O"]), center, 0.5 * width);
    }
    if chance(style.annotation_probability) {
        style.draw_dimension(scene, corner, edge.at(width, height), edge.across * between(12.0, 22.0));
    }
}
