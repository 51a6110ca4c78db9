//! Diodes and switches. Each is drawn along its body, and returns its half width.

use chalkwork::detect::Class;
use kurbo::Vec2;

use super::passive::plate;
use super::style::Style;
use crate::dice::{between, chance, noise, size};
use crate::scene::Scene;
use crate::shape::{Axis, arc, circle};

/// `class` is `Diode`, `Led` or `Zener`.
pub fn diode(scene: &mut Scene, style: &Style, body: Axis, class: Class) -> f64 {
    let slop = scene.writer.slop;
    let radius = (body.length * size(0.42, 0.8)).min(1.3 * style.unit);
    let corner = |side: f64| (noise(0.08 * slop) * radius, side * radius * noise(0.08 * slop).exp());
    let triangle = body.path(&[corner(-1.0), (body.length, noise(0.5 * slop)), corner(1.0)]);
    match fastrand::u32(..10) {
        0..3 => scene.fill(&triangle, [between(0.6, 1.0); 2]),
        3 | 4 => scene.line(&body.path(&[(0.0, 0.0), (body.length, 0.0)])),
        _ => {}
    }
    scene.outline(&triangle);
    let half = radius * between(0.7, 1.25);
    if class == Class::Zener {
        let (wing, flare) = ((half * between(0.35, 0.7)).max(3.0), half * between(0.0, 0.4));
        let cathode = [(-wing, -half - flare), (0.0, -half), (0.0, half), (wing, half + flare)];
        let point_count = if chance(0.25) { 3 } else { 4 };
        scene.line(&body.path(&cathode.map(|(along, across)| (body.length + along, across))[..point_count]));
    } else {
        plate(scene, body, body.length, half, noise(0.08 * slop), 0.0);
    }
    if class == Class::Led {
        // The light of an LED.
        let direction = Vec2::from_angle((body.across + body.along * between(-0.3, 1.0)).atan2());
        for fraction in [0.2, 0.75] {
            let ray = Axis::new(
                body.at(fraction * body.length, radius + 1.5),
                body.at(fraction * body.length, radius + 1.5) + direction,
            );
            let length = radius * between(0.7, 1.3);
            scene.line(&ray.path(&[(0.0, 0.0), (length, 0.0)]));
            scene.line(&ray.path(&[(length - 3.0, -2.0), (length, 0.0), (length - 3.0, 2.0)]));
        }
    }
    if chance(if class == Class::Led { 0.15 } else { 0.04 }) {
        scene.outline(&circle(body.at(body.length / 2.0, 0.0), 1.1 * radius.hypot(body.length / 2.0)));
    }
    radius
}

pub fn switch(scene: &mut Scene, style: &Style, body: Axis, is_closed: bool) -> f64 {
    let angle: f64 = if is_closed { between(0.0, 2.5) / body.length } else { between(0.33, 0.95) };
    let lever = body.length * if is_closed { between(1.0, 1.2) } else { between(0.75, 1.25) };
    let tip = body.at(lever * angle.cos(), lever * angle.sin());
    if !is_closed && chance(0.1) {
        // A push button.
        let (lift, midpoint) = (between(3.5, 7.0), body.length / 2.0);
        scene.line(&body.path(&[(-1.0, lift), (body.length + 1.0, lift)]));
        scene.line(&body.path(&[(midpoint, lift), (midpoint, lift + between(4.0, 8.0))]));
    } else {
        scene.line(&[body.origin, tip]);
    }
    for along in [0.0, body.length] {
        let position = body.at(along, 0.0);
        if is_closed {
            // Without its rings, it would be a wire.
            scene.fill(&circle(position, 2.6), [0.0; 2]);
            scene.trace(&circle(position, between(2.2, 3.2)));
        } else if along == 0.0 || chance(0.9) {
            style.contact(scene, position);
        }
    }
    if !is_closed && chance(0.15) {
        style.contact(scene, tip);
    } else if !is_closed && chance(0.15) {
        let side = body.along.cross(body.across);
        let swing = arc(
            body.origin,
            Vec2::splat(0.65 * lever),
            body.along.atan2() + side * (angle + 0.5),
            -side * (angle + 0.7),
        );
        scene.line(&swing);
    }
    (0.6 * lever * angle.sin()).max(4.0)
}
