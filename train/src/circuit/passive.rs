//! Resistors, inductors and capacitors. Each is drawn along its body, and returns its half width.

use std::f64::consts::{PI, TAU};

use chalkwork::detect::Class;

use super::style::Style;
use crate::dice::{Wave, between, chance, noise, one_of, size};
use crate::scene::{Caption, Scene};
use crate::shape::{Axis, Path, round_corners, zigzag};

pub fn resistor(scene: &mut Scene, style: &Style, body: Axis) -> f64 {
    let slop = scene.writer.slop;
    let radius = style.zigzag.0 * noise(0.12 * slop).exp();
    if style.has_boxes {
        let radius = radius.min(body.length / 3.6).max(3.0);
        scene.outline(&body.rect(0.0, body.length, -radius, radius));
        if radius > 5.0 && chance(0.3) {
            let (text, place) = (one_of(&["R", "1k", "470", "R_1"]).into(), vec![body.at(body.length / 2.0, 0.0); 2]);
            scene.captions.push(Caption { text, class: Class::Text, place, room: 1.5 * radius });
        }
        return radius;
    }
    let tips = fastrand::u32(4..if chance(0.15) { 15 } else { 10 }).min((body.length / 1.8) as u32).max(4);
    // Many hands keep their teeth to one side of the wire.
    let lift = if chance(0.35 * slop.min(1.0)) { between(0.3, 0.9) * radius } else { 0.0 };
    let mut teeth = zigzag(body, radius, tips, slop);
    teeth[1..=tips as usize].iter_mut().for_each(|tip| *tip += body.across * lift);
    scene.line(&round_corners(&teeth, between(0.0, 0.12) * slop.min(1.3)));
    radius
}

pub fn inductor(scene: &mut Scene, style: &Style, body: Axis) -> f64 {
    let slop = scene.writer.slop;
    let radius = (style.zigzag.0 * size(0.7, 1.2)).max(3.0);
    if style.has_boxes && chance(0.3) {
        let radius = radius.min(body.length / 5.0);
        let block = body.rect(0.0, body.length, -radius, radius);
        scene.fill(&block, [between(0.7, 1.0); 2]);
        scene.outline(&block);
        return radius;
    }
    let turns = f64::from(fastrand::u32(3..7)).min((body.length / 5.0).floor().max(3.0));
    let pitch = body.length / turns;
    // Arches meet in cusps. With more swing, the pen runs back through a loop between each two.
    let swing = pitch * if chance(0.45) { between(0.14, 0.2) } else { between(0.24, 0.62) };
    let (level, lean) =
        (if swing < 0.21 * pitch { one_of(&[0.0, 0.0, 0.5]) } else { between(0.2, 1.0) }, noise(0.2 * slop));
    let (heights, widths) = (Wave::new(2.5), Wave::new(2.5));
    let steps = (turns * 14.0) as u32;
    let point = |step: u32| {
        let turn = turns * f64::from(step) / f64::from(steps);
        let midpoint = (PI * turn / turns).sin();
        let rise = (1.0 - (TAU * turn).cos()) * (1.0 + 0.09 * slop * heights.at(turn));
        let across = radius * if (0.5..turns - 0.5).contains(&turn) { rise - level } else { (rise - level).max(0.0) };
        let along = pitch * (turn + 0.08 * slop * midpoint * widths.at(turn)) - swing * (TAU * turn).sin();
        body.at(along + lean * across, across)
    };
    scene.line(&(0..=steps).map(point).collect::<Path>());
    radius
}

pub fn capacitor(scene: &mut Scene, style: &Style, body: Axis) -> f64 {
    let (radius, form) = (style.plates.0, fastrand::u32(..20));
    let lean = noise(0.1 * scene.writer.slop);
    for (along, outward) in [(0.0, -1.0), (body.length, 1.0)] {
        let half = radius * noise(0.06 * scene.writer.slop).clamp(-0.1, 0.1).exp();
        let bow = match form {
            0..4 if outward > 0.0 => between(0.25, 0.6),
            4 => between(0.1, 0.3),
            _ => 0.0,
        };
        if form == 5 {
            let block = body.rect(along, along - outward * 0.3 * body.length, -half, half);
            if outward > 0.0 { scene.solid(&block) } else { scene.outline(&block) }
        } else {
            plate(scene, body, along, half, lean, outward * bow);
        }
    }
    if form < 6 && chance(0.5) {
        let corner = body.at(-4.0, 0.7 * radius);
        scene.captions.push(Caption {
            text: "+".into(),
            class: Class::Text,
            place: vec![corner, corner - body.along],
            room: 6.0,
        });
    }
    radius
}

/// A stroke across a body. Its tips lean along it, and bow away by shares of its half width.
pub fn plate(scene: &mut Scene, body: Axis, along: f64, half: f64, lean: f64, bow: f64) {
    let (shift, lean) = (noise(0.08 * scene.writer.slop) * half, lean + noise(0.04 * scene.writer.slop));
    let point = |step: i32| {
        let side = f64::from(step) / 3.0;
        body.at(along + half * (lean * side + bow * side * side), half * side + shift)
    };
    scene.line(&(-3..=3).map(point).collect::<Path>());
}
