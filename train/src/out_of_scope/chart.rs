//! Plots, geometric constructions and flowcharts.

use std::f64::consts::{PI, TAU};

use chalkwork::detect::Class;
use kurbo::{Point, Rect, Vec2};

use crate::clutter;
use crate::dice::{Wave, between, chance, noise, one_of, size};
use crate::part_style::{DOWN, PartStyle, RIGHT, add_centered_caption, build_ring};
use crate::scene::Scene;
use crate::shape::{Path, arc, at, corners, rounded};

/// Draws a time response, a Bode plot, a shear diagram or a root locus. Only its axes and text have labels.
pub fn draw_plot(scene: &mut Scene, style: &PartStyle) {
    let (width, height, form) = (size(110.0, 260.0), size(40.0, 90.0), fastrand::u32(..10));
    let (is_complex_plane, is_signed) = (form < 2, form < 2 || chance(0.6));
    let (left, bottom) = (if is_complex_plane { -0.7 * width } else { -4.0 }, if is_signed { height } else { 4.0 });
    let names =
        if is_complex_plane { ["Re", "Im"] } else { one_of(&[["t", "x(t)"], ["ω", "dB"], ["x", "V"], ["t", "y"]]) };
    style.draw_arrow(scene, Class::Arrow, [at(left, 0.0), at(left + width + 12.0, 0.0)], names[0], at(left, 0.0));
    style.draw_arrow(scene, Class::Arrow, [at(0.0, bottom), at(0.0, -height - 12.0)], names[1], at(0.0, bottom));
    if chance(0.5) {
        for (index, x) in (1..6).map(|index| (index, left + width * f64::from(index) / 6.0)) {
            scene.line(&[at(x, -3.0), at(x, 3.0)]);
            scene.caption(index.to_string(), Class::Text, at(x, 0.0), DOWN * 3.0);
        }
    }
    match form {
        0 | 1 => draw_root_locus(scene, left, height),
        2..5 => {
            let xs = [0.0, between(0.2, 0.4), between(0.5, 0.75), 1.0].map(|fraction| fraction * width);
            let mut outline: Path = xs.iter().map(|&x| at(x, between(-height, bottom))).collect();
            if chance(0.4) {
                outline = outline.windows(2).flat_map(|pair| [pair[0], at(pair[1].x, pair[0].y)]).collect();
            }
            scene.line(&outline);
            if chance(0.4) {
                for point in crate::shape::subdivide(&outline, size(6.0, 12.0)) {
                    scene.line(&[point, at(point.x, 0.0)]);
                }
            } else {
                outline.iter().for_each(|&point| style.draw_construction_line(scene, &[point, at(point.x, 0.0)]));
            }
        }
        _ => (0..one_of(&[1, 1, 2, 3])).for_each(|_| draw_response(scene, width, height, is_signed)),
    }
}

fn draw_response(scene: &mut Scene, width: f64, height: f64, is_signed: bool) {
    let (cycles, decay, drift) = (size(0.4, 7.0), one_of(&[0.0, size(1.0, 6.0), size(1.0, 6.0)]), Wave::new(0.8));
    let (is_irregular, peak) = (chance(0.25), between(0.2, 0.6));
    let get_point = |step: u32| {
        let time = f64::from(step) / 90.0;
        let oscillation = (-decay * time).exp() * (TAU * cycles * time).cos();
        let value = match (is_signed, is_irregular) {
            (true, false) => oscillation,
            (true, true) => 0.45 * drift.at(time),
            (false, false) => 0.5 * (1.0 - oscillation),
            (false, true) => 0.2 / (1.0 - (time / peak).powi(2)).hypot(0.22 * time / peak),
        };
        at(time * width, -value * height)
    };
    scene.line(&(0..=90).map(get_point).collect::<Path>());
}

fn draw_root_locus(scene: &mut Scene, left: f64, height: f64) {
    let (center, radius) = (at(left * between(0.2, 0.6), 0.0), height * between(0.4, 0.95));
    let sweep = between(0.5, 1.0) * PI;
    scene.line(&arc(center, Vec2::new(radius * size(0.6, 1.3), radius), PI - sweep, 2.0 * sweep));
    for _ in 0..fastrand::u32(2..6) {
        let point = at(between(left, 0.0), one_of(&[0.0, noise(0.5 * height)]));
        if chance(0.35) {
            scene.trace(&build_ring(scene, point, 3.5));
        } else {
            [-3.5, 3.5].into_iter().for_each(|y| scene.trace(&[point - Vec2::new(3.5, y), point + Vec2::new(3.5, y)]));
        }
    }
}

/// Draws a circle with named points and chords.
pub fn draw_geometry(scene: &mut Scene, style: &PartStyle) {
    let radius = size(45.0, 110.0);
    scene.outline(&build_ring(scene, Point::ORIGIN, radius));
    let count = fastrand::u32(3..7);
    let get_point =
        |index: u32| (Vec2::from_angle(TAU * f64::from(index) / f64::from(count) + noise(0.3)) * radius).to_point();
    let points: Path = (0..count).map(get_point).collect();
    for (&point, name) in points.iter().zip(["A", "B", "C", "D", "E", "P"]) {
        scene.line(&[point, one_of(&points)]);
        style.draw_construction_line(scene, &[Point::ORIGIN, point]);
        scene.caption(name, Class::Text, point, point.to_vec2() * 0.03);
    }
}

/// Draws a column of steps and decisions.
pub fn draw_flowchart(scene: &mut Scene, style: &PartStyle) {
    let mut top = Point::ORIGIN;
    for index in 0..fastrand::u32(3..6) {
        let (width, height, is_decision) = (size(50.0, 90.0), size(20.0, 32.0), index % 2 == 1);
        let height = if is_decision { 1.7 * height } else { height };
        let bounds = Rect::from_center_size(top + DOWN * height / 2.0, (width, height));
        let (center, bottom) = (bounds.center(), top + DOWN * height);
        let outline = match index {
            0 => rounded(bounds, 0.49 * height),
            _ if is_decision => vec![top, at(bounds.x1, center.y), bottom, at(bounds.x0, center.y)],
            _ => corners(bounds),
        };
        style.draw_body(scene, Class::OutOfScope, &outline);
        add_centered_caption(scene, clutter::word(), center, 0.6 * width);
        if is_decision {
            style.draw_arrow(scene, Class::Arrow, [outline[1], outline[1] + RIGHT * size(25.0, 60.0)], "no", center);
        }
        top = bottom + DOWN * size(15.0, 32.0);
        style.draw_arrow(scene, Class::Arrow, [bottom, top], "", center);
    }
}
