//! Free-body diagrams: an isolated body with several arrows on it.

use std::f64::consts::{FRAC_PI_2, TAU};

use chalkwork::detect::Class;
use kurbo::{Affine, Point, Rect, Vec2};

use crate::dice::{between, chance, noise, one_of, sign, size};
use crate::part_style::{DOWN, PartStyle, RIGHT, add_centered_caption, build_ring, pick_half_width};
use crate::scene::Scene;
use crate::shape::{Axis, corners};
use crate::vibration;

const FORCE_NAMES: [&str; 8] = ["F", "F(t)", "f(t)", "F_k", "F_c", "F_1", "F_s", "P"];
/// Weights and reactions are no inputs, so their arrows are not `Force`.
const REACTION_NAMES: [&str; 14] =
    ["mg", "mg", "N", "kx", "kx", "cx'", "bx'", "k_1x_1", "k(x-y)", "T", "A_x", "B_y", "R", "W"];

fn draw_load(scene: &mut Scene, style: &PartStyle, point: Point, outward: Vec2) {
    let (near, far) = (point + outward * between(0.0, 3.0), point + outward * size(20.0, 52.0));
    let (class, name) =
        if chance(0.4) { (Class::Force, one_of(&FORCE_NAMES)) } else { (Class::Arrow, one_of(&REACTION_NAMES)) };
    style.draw_arrow(scene, class, if chance(0.7) { [near, far] } else { [far, near] }, name, point);
}

pub fn draw_free_body(scene: &mut Scene, style: &PartStyle) {
    match fastrand::u32(..10) {
        0..6 => draw_free_block(scene, style),
        6 | 7 => {
            let radius = one_of(&[size(3.0, 7.0), size(14.0, 40.0), size(14.0, 40.0)]);
            style.draw_body(scene, Class::OutOfScope, &build_ring(scene, Point::ORIGIN, radius));
            for quarter in 0..one_of(&[3, 3, 4]) {
                let normal = Vec2::from_angle(FRAC_PI_2 * f64::from(quarter) + one_of(&[0.0, noise(0.35)]));
                let direction = if radius > 10.0 && chance(0.3) { normal.turn_90() * sign() } else { normal };
                draw_load(scene, style, (normal * radius).to_point(), direction);
            }
        }
        _ => {
            let tip = Vec2::from_angle(one_of(&[0.0, between(0.0, TAU)])) * size(70.0, 190.0);
            let link = Axis::new(Point::ORIGIN, tip.to_point());
            style.draw_member(scene, Class::OutOfScope, link, pick_half_width(0.3));
            for (end, outward) in [(link.origin, -tip), (tip.to_point(), tip)] {
                draw_load(scene, style, end, DOWN * outward.y.signum());
                if chance(0.7) {
                    draw_load(scene, style, end, RIGHT * outward.x.signum());
                }
            }
            draw_load(scene, style, link.at(link.length / 2.0, 0.0), DOWN);
        }
    }
    if chance(0.25) {
        let extent = scene.extent();
        scene.caption("FBD", Class::Text, Point::new(extent.center().x, extent.y0 - 12.0), -DOWN * 4.0);
    }
}

fn draw_free_block(scene: &mut Scene, style: &PartStyle) {
    let bounds = Rect::from_center_size(Point::ORIGIN, (size(24.0, 75.0), size(22.0, 62.0)));
    style.draw_body(scene, Class::OutOfScope, &corners(bounds));
    if chance(0.8) {
        add_centered_caption(scene, one_of(&["m", "m", "M", "m_1", "m_2"]), Point::ORIGIN, 0.7 * bounds.width());
    }
    let first = one_of(&[RIGHT, -RIGHT, DOWN, -DOWN]);
    let counts =
        one_of(&[[2, 1, 0, 0], [2, 1, 0, 0], [2, 2, 0, 0], [2, 0, 0, 0], [1, 1, 1, 1], [2, 1, 1, 1], [1, 1, 1, 0]]);
    for (outward, count) in [first, -first, first.turn_90(), -first.turn_90()].into_iter().zip(counts) {
        for &fraction in [&[][..], &[0.0], &[-0.6, 0.6]][count] {
            let unit = outward + outward.turn_90() * fraction;
            draw_load(scene, style, Point::new(unit.x * bounds.x1, unit.y * bounds.y1), outward);
        }
    }
}

/// Draws a mass-spring system with a free-body diagram beside it, as worked solutions have them.
pub fn draw_beside_system(scene: &mut Scene, style: &PartStyle) {
    vibration::draw(scene);
    let extent = scene.extent();
    let translation = Affine::translate((-extent.x1 - between(90.0, 120.0), -extent.center().y));
    scene.deform(|point| translation * point);
    draw_free_block(scene, style);
}
