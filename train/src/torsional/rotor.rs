//! Rotors and gears. Each starts at a point on its far side, and returns the center of its near face.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use chalkwork::detect::Class;
use kurbo::{Point, Rect, Vec2};

use super::Style;
use crate::dice::{between, chance, one_of, sign, size};
use crate::part_style::{DOWN, RIGHT, add_centered_caption, build_ring};
use crate::scene::Scene;
use crate::shape::{Path, arc, at, circle, corners};

const INERTIA_NAMES: [&str; 10] = ["J", "J", "J", "J_1", "J_2", "I", "I_1", "I_2", "J_L", "J_m"];

pub fn draw_cylinder(scene: &mut Scene, style: &Style, start: Point, radius: f64, length: f64) -> Point {
    let radii = Vec2::new(style.foreshortening * radius, radius);
    let (back, face) = (start + RIGHT * radii.x, start + RIGHT * (radii.x + length));
    let outline = if style.foreshortening == 0.0 {
        corners(Rect::new(back.x, back.y - radius, face.x, face.y + radius))
    } else {
        [arc(back, radii, FRAC_PI_2, PI), arc(face, radii, -FRAC_PI_2, PI)].concat()
    };
    style.parts.draw_body(scene, Class::Inertia, &outline);
    if style.foreshortening > 0.0 {
        scene.line(&arc(face, radii, FRAC_PI_2, PI));
    }
    face
}

/// Names a rotor: inside it if `inner_width` allows, and otherwise `radius` away from `center`.
pub fn name_rotor(scene: &mut Scene, center: Point, radius: f64, inner_width: f64) {
    if inner_width > 15.0 && chance(0.7) {
        add_centered_caption(scene, one_of(&INERTIA_NAMES), center, 0.8 * inner_width);
    } else {
        scene.caption(one_of(&INERTIA_NAMES), Class::Text, center, DOWN * radius * sign());
    }
}

pub fn draw_rotor(scene: &mut Scene, style: &Style, start: Point, radius: f64) -> Point {
    let is_side_view = style.foreshortening == 0.0;
    let (radius, length) = if is_side_view {
        (radius * size(1.0, 1.5), radius * size(0.3, 1.1))
    } else {
        (radius, radius * size(0.35, 2.8))
    };
    let face = draw_cylinder(scene, style, start, radius, length);
    name_rotor(scene, start + RIGHT * length / 2.0, radius, length);
    if chance(0.18) {
        draw_rim_friction(scene, style, face - RIGHT * length / 2.0, radius, (length / 2.0).max(9.0));
    }
    if !is_side_view && chance(0.3 * style.parts.annotation_probability) {
        let tips = [0.0, 0.45].map(|lean| face + Vec2::new(lean * radius, -radius) * 1.5);
        tips.iter().for_each(|&tip| style.parts.draw_construction_line(scene, &[face, tip]));
        style.parts.draw_curved_arrow(scene, Class::Arrow, &[tips[0], tips[0].midpoint(tips[1]) - DOWN, tips[1]]);
    }
    face
}

/// Draws viscous friction as a piece of ground beside the rim. Its label touches the rotor's.
fn draw_rim_friction(scene: &mut Scene, style: &Style, center: Point, radius: f64, half_length: f64) {
    let (side, gap) = (DOWN * sign(), between(2.0, 7.0));
    let (rim, surface) = (center + side * radius, center + side * (radius + gap));
    style.parts.joints.ground.draw(scene, surface - RIGHT * half_length, surface + RIGHT * half_length, side);
    let film = Rect::from_points(rim - RIGHT * half_length, surface + RIGHT * half_length);
    scene.area(Class::Ground, &corners(film));
    if gap > 4.0 {
        for x in (0..(film.width() / gap) as u32).map(|index| film.x0 + gap * f64::from(index)) {
            scene.trace(&[at(x, film.y0), at(x + gap, film.y1)]);
            scene.trace(&[at(x, film.y1), at(x + gap, film.y0)]);
        }
    }
    scene.caption(one_of(&["B", "b", "B_1", "D", "c", "b_2"]), Class::Text, surface, side * 10.0);
}

/// Draws two meshed gears, and returns the center of the second one's face.
pub fn draw_gear_pair(scene: &mut Scene, style: &Style, start: Point) -> Point {
    let mut radii = [size(9.0, 20.0), size(18.0, 40.0)].map(|radius| radius + style.shaft_radius);
    fastrand::shuffle(&mut radii);
    let offset = DOWN * sign() * (radii[0] + radii[1]);
    let (is_round, thickness) = (style.foreshortening > 0.0 && chance(0.55), size(6.0, 18.0));
    let (has_teeth, pitch) = (chance(if is_round { 0.3 } else { 0.65 }), size(3.5, 7.0));
    let names = one_of(&[["N_1", "N_2"], ["N_1", "N_2"], ["20", "60"], ["z_1", "z_2"], ["r_1", "r_2"], ["n_1", "100"]]);
    let first_center = start + RIGHT * if is_round { radii[0] } else { style.foreshortening * radii[0] };
    let mut face = first_center;
    for (index, (radius, name)) in radii.into_iter().zip(names).enumerate() {
        let center = first_center + offset * index as f64;
        if is_round {
            let outline =
                if has_teeth { build_toothed_ring(center, radius, pitch) } else { build_ring(scene, center, radius) };
            style.parts.draw_body(scene, Class::Inertia, &outline);
            scene.solid(&circle(center, size(1.0, 2.5)));
            face = center;
        } else {
            let depth = style.foreshortening * radius;
            face = draw_cylinder(scene, style, center - RIGHT * depth, radius, thickness);
            let stripe_count = if has_teeth { (2.0 * radius / pitch) as u32 } else { 0 };
            for height in (1..stripe_count).map(|stripe| 2.0 * f64::from(stripe) / f64::from(stripe_count) - 1.0) {
                let left = center + Vec2::new(-depth * (1.0 - height * height).sqrt(), height * radius);
                scene.line(&[left, left + RIGHT * thickness]);
            }
        }
        scene.caption(name, Class::Text, center, offset.normalize() * radius * (2.0 * index as f64 - 1.0));
    }
    face
}

fn build_toothed_ring(center: Point, radius: f64, pitch: f64) -> Path {
    let point_count = 4 * (TAU * radius / (1.8 * pitch)).max(6.0) as u32;
    let get_point = |index: u32| {
        let height = if index % 4 < 2 { 0.35 } else { -0.35 } * pitch;
        center + Vec2::from_angle(TAU * f64::from(index) / f64::from(point_count)) * (radius + height)
    };
    (0..point_count).map(get_point).collect()
}
