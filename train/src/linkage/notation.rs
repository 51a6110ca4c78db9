//! What is drawn around a mechanism and is no bar: angles, dimensions, loads, construction lines.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use chalkwork::detect::Class;
use kurbo::{Point, Vec2};

use super::mechanism::{Family, Hold, Mechanism};
use crate::arrow::ArrowStyle;
use crate::clutter;
use crate::dice::{between, chance, jitter, noise, one_of, sign, size};
use crate::scene::Scene;
use crate::shape::{Axis, arc, at, circle, round_corners};
use crate::vibration::force_names::generate_load_name;

/// Annotates `mechanism`. `half_width` is that of its links, if they have a body.
pub fn annotate(scene: &mut Scene, mechanism: &Mechanism, pin_radius: f64, half_width: Option<f64>) {
    let clearance = half_width.unwrap_or(0.0);
    let style = ArrowStyle::random(0);
    let pen = if chance(0.6) { (size(0.5, 1.0), between(0.45, 1.0)) } else { (1.0, 1.0) };
    let is_truss = mechanism.family == Family::Truss;
    let habit = |share: f64, often: f64| if chance(share) { often } else { 0.0 };
    let angles =
        habit(if mechanism.family == Family::Pendulum { 0.75 } else { 0.35 }, if is_truss { 0.1 } else { 0.75 });
    let words = habit(0.22, if is_truss { 0.1 } else { 0.8 });
    let (names, lengths) = (habit(0.65, 0.9), habit(if is_truss { 0.15 } else { 0.6 }, 0.9));
    let (loads, dimensions) =
        (habit(if is_truss { 0.8 } else { 0.25 }, 0.45), habit(0.2, if is_truss { 0.1 } else { 0.6 }));
    let (vectors, frames) =
        (habit(if is_truss { 0.05 } else { 0.3 }, 0.6), habit(if is_truss { 0.04 } else { 0.18 }, 0.5));
    let (reactions, corner_angles) =
        (habit(if is_truss { 0.2 } else { 0.06 }, 0.9), habit(0.25, if is_truss { 0.3 } else { 0.6 }));
    let mass_centers = habit(if is_truss { 0.0 } else { 0.14 }, 0.8);
    let load_style = if chance(0.7) { style } else { ArrowStyle::random(12) };
    for (joint, &(place, hold)) in mechanism.joints.iter().enumerate() {
        let outward = -mechanism.spokes(joint).sum::<Vec2>() + jitter(0.2);
        if chance(names) {
            let name = one_of(&[
                "A", "B", "C", "D", "E", "O", "P", "a", "b", "c", "d", "e", "O_2", "A_0", "B_0", "P_1", "m_1", "m", "1",
            ]);
            scene.caption(name, Class::Text, place, outward.normalize() * (pin_radius.max(clearance) + 1.0));
        }
        if matches!(hold, Hold::Sliding(_)) && chance(words) {
            let start = place + outward.normalize() * between(15.0, 30.0);
            clutter::word_along(scene, Axis::new(start, start + Vec2::new(80.0 * outward.x.signum(), 0.0)));
        }
        let find_clear_direction = |angles: &[f64]| {
            let is_clear = |direction: &Vec2| mechanism.spokes(joint).all(|spoke| spoke.dot(*direction) < 0.95);
            std::iter::repeat_with(|| Vec2::from_angle(one_of(angles))).take(4).find(is_clear)
        };
        let standoff = if hold == Hold::Free { pin_radius } else { between(4.0, 25.0) };
        if hold != Hold::Fixed
            && chance(loads)
            && let Some(direction) =
                find_clear_direction(&[FRAC_PI_2, FRAC_PI_2, -FRAC_PI_2, -FRAC_PI_2, 0.0, PI, between(0.0, TAU)])
            && !(is_truss && hold != Hold::Free && direction.y > 0.5)
        {
            draw_load(scene, load_style, place, direction, standoff, is_truss);
        }
        if hold != Hold::Fixed
            && chance(vectors)
            && let Some(direction) = find_clear_direction(&[FRAC_PI_2, 0.0, PI, between(0.0, TAU), between(0.0, TAU)])
        {
            let name = if direction.y > 0.99 { one_of(&WEIGHT_NAMES) } else { one_of(&VECTOR_NAMES) };
            let tail = place + direction * standoff * f64::from(chance(0.5));
            let pen = one_of(&[pen, (1.0, 1.0)]);
            scene.with_pen(pen, |scene| draw_vector(scene, style, tail, tail + direction * size(20.0, 70.0), name));
        }
        if hold != Hold::Free && mechanism.family != Family::Pendulum && chance(reactions) {
            let (tip, name) =
                (place + Vec2::new(0.0, between(14.0, 34.0)), one_of(&["R_A", "R_B", "A_y", "B_y", "R", "V_A"]));
            let tail = tip + Vec2::new(0.0, size(18.0, 36.0));
            draw_vector(scene, style, tail, tip, "");
            scene.caption(name, Class::Text, tail, Vec2::new(1.0, 1.0));
        }
        if chance(if hold == Hold::Fixed { 1.6 * frames } else { 0.6 * frames }) {
            let angle = if hold == Hold::Fixed || chance(0.4) { 0.0 } else { (-outward).atan2() + PI };
            scene.with_pen(pen, |scene| draw_frame(scene, style, mechanism, joint, angle));
        }
        if let [a, b, ..] = mechanism.spokes(joint).collect::<Vec<_>>()[..]
            && chance(corner_angles)
        {
            scene.with_pen(pen, |scene| draw_corner_angle(scene, place, [a, b], clearance));
        }
    }
    scene.with_pen(pen, |scene| {
        for &[a, b] in &mechanism.bars {
            let bar = Axis::new(mechanism.place(a), mechanism.place(b));
            if chance(angles) {
                angle(scene, style, bar, mechanism.family == Family::Pendulum);
            }
            if chance(words) {
                clutter::word_along(scene, bar);
            }
            if chance(lengths) {
                let name = one_of(&[
                    "2", "3", "4", "l", "L", "l_1", "l_2", "r_2", "a", "b", "L2", "r", "40", "crank", "link", "m_2",
                ]);
                scene.caption(
                    name,
                    Class::Text,
                    bar.at(bar.length * between(0.35, 0.65), 0.0),
                    bar.across * (2.0 + clearance) * sign(),
                );
            }
            if chance(dimensions) {
                let offset = sign() * (clearance + size(9.0, 34.0));
                if chance(0.5) {
                    for along in [0.0, bar.length] {
                        scene.line(&bar.path(&[(along, offset * between(0.0, 0.35)), (along, offset * 1.15)]));
                    }
                }
                style.dimension(scene, bar.at(0.0, offset), bar.at(bar.length, offset));
            }
            if chance(mass_centers) {
                draw_mass_center(scene, style, bar, pin_radius);
            }
            if chance(if is_truss { 0.06 } else { 0.27 }) {
                flourish(scene, style, bar, clearance);
            }
        }
        let (first, last) = (mechanism.joints[0].0, mechanism.joints.iter().rfind(|joint| joint.1 != Hold::Free));
        if let Some(&(last, _)) = last.filter(|last| last.0 != first && !is_truss && chance(0.25)) {
            let overhang = (last - first).normalize() * between(-5.0, 30.0);
            scene.with_pen((size(0.6, 2.0), pen.1), |scene| scene.dashes(&[first - overhang, last + overhang]));
        }
        if chance(if is_truss { 0.5 } else { 0.1 }) {
            spans(scene, style, mechanism);
        }
    });
}

const WEIGHT_NAMES: [&str; 6] = ["mg", "mg", "mg", "m_1g", "W", "G"];
const VECTOR_NAMES: [&str; 14] =
    ["v", "v", "v_A", "v_B", "V_A", "v_C", "v\u{20d7}_B", "V\u{20d7}_A", "a", "a_B", "a_t", "2 m/s", "v_0", "x'"];

/// Draws an applied force along `direction` from `position`, which starts `standoff` away from it.
fn draw_load(scene: &mut Scene, style: ArrowStyle, position: Point, direction: Vec2, standoff: f64, is_truss: bool) {
    let near = position + direction * (standoff + between(-2.0, 7.0));
    let far = near + direction * size(16.0, 58.0);
    let (tail, tip) = if chance(if direction.y > 0.5 { 0.92 } else { 0.3 }) { (near, far) } else { (far, near) };
    scene.with_pen((size(0.7, 2.0), between(0.55, 1.0)), |scene| style.draw(scene, tail, tip));
    scene.band(Class::Force, &[tail, tip], 4.0);
    if !is_truss || chance(0.93) {
        let (anchor, side) = match chance(0.6) {
            true => (far, direction),
            false => (far.lerp(near, between(0.0, 0.5)), direction.turn_90() * 3.0 * sign()),
        };
        scene.caption(generate_load_name(is_truss), Class::ForceText, anchor, side);
    }
}

/// Draws an arrow that is no input: a velocity, an axis, a weight or a reaction.
fn draw_vector(scene: &mut Scene, style: ArrowStyle, tail: Point, tip: Point, name: &str) {
    if chance(0.08) {
        style.draw_dashed(scene, tail, tip);
    } else {
        style.draw(scene, tail, tip);
    }
    scene.band(Class::Arrow, &[tail, tip], 4.0);
    if !name.is_empty() {
        scene.caption(name, Class::Text, tip, Vec2::from_angle((tip - tail).atan2() + one_of(&[0.0, 1.3, -1.3])) * 2.0);
    }
}

/// Draws coordinate axes from `joint`, the first at `angle`. They may be longer than a bar.
fn draw_frame(scene: &mut Scene, style: ArrowStyle, mechanism: &Mechanism, joint: usize, angle: f64) {
    let names =
        one_of(&[["x", "y"], ["x", "y"], ["X", "Y"], ["x_1", "y_1"], ["a\u{302}_x", "a\u{302}_y"], ["e_r", "e_θ"]]);
    let origin = mechanism.place(joint);
    let max_length = if mechanism.joints[joint].1 == Hold::Fixed { 190.0 } else { 50.0 };
    for (name, angle) in names.into_iter().zip([angle, angle + one_of(&[-FRAC_PI_2, -FRAC_PI_2, FRAC_PI_2])]) {
        let direction = Vec2::from_angle(angle);
        if mechanism.spokes(joint).all(|spoke| spoke.dot(direction) < 0.985) {
            let tail = origin - direction * between(0.0, 25.0) * f64::from(chance(0.25));
            draw_vector(scene, style, tail, origin + direction * size(24.0, max_length), name);
        }
    }
}

/// Marks the angle between two bars at `vertex` with an arc, or a square if it is right.
fn draw_corner_angle(scene: &mut Scene, vertex: Point, [a, b]: [Vec2; 2], clearance: f64) {
    let (sweep, radius) = (a.cross(b).atan2(a.dot(b)), clearance + size(9.0, 26.0));
    if a.dot(b).abs() < 0.15 && chance(0.6) {
        return scene.line(&[a, a + b, b].map(|corner| vertex + corner * (clearance + 0.45 * radius)));
    }
    scene.line(&arc(vertex, Vec2::new(radius, radius), a.atan2(), sweep));
    let bisector = Vec2::from_angle(a.atan2() + sweep / 2.0);
    scene.caption(one_of(&["θ", "α", "β", "60", "45", "30", "θ_3"]), Class::Text, vertex + bisector * radius, bisector);
}

/// Marks the center of mass of `bar`, which is no joint: a dot that is smaller than a pin, a cross or a quartered circle.
fn draw_mass_center(scene: &mut Scene, style: ArrowStyle, bar: Axis, pin_radius: f64) {
    let center = bar.at(bar.length * between(0.4, 0.6), 0.0);
    let radius = between(3.0, 6.0);
    match fastrand::u32(..5) {
        0 | 1 => {
            scene.fill(&circle(center, radius), [0.0; 2]);
            scene.trace(&circle(center, radius));
            for start in [0.0, PI] {
                scene.solid(&[vec![center], arc(center, Vec2::new(radius, radius), start, FRAC_PI_2)].concat());
            }
        }
        2 => {
            for direction in [bar.along + bar.across, bar.along - bar.across] {
                scene.line(&[center - direction * 0.7 * radius, center + direction * 0.7 * radius]);
            }
        }
        _ => scene.solid(&circle(center, (pin_radius * between(0.4, 0.75)).clamp(1.4, 3.0))),
    }
    scene.caption(
        one_of(&["G", "G", "G_1", "G_2", "S", "cm", "m_1"]),
        Class::Text,
        center,
        bar.across * radius * sign(),
    );
    if bar.along.x.abs() > 0.3 && chance(0.4) {
        draw_vector(scene, style, center, center + Vec2::new(0.0, size(18.0, 45.0)), one_of(&WEIGHT_NAMES));
    }
}

fn turning_arrow(scene: &mut Scene, style: ArrowStyle, centre: Point, radius: f64, start: f64, sweep: f64) {
    let path = arc(centre, Vec2::new(radius, radius), start, sweep);
    scene.line(&path);
    if chance(0.7) {
        let (tip, before) = (path[path.len() - 1], path[path.len() - 2]);
        style.draw_head(scene, tip + (before - tip).normalize() * 12.0, tip);
        scene.band(Class::Arrow, &path, 3.0);
    }
    let middle = Vec2::from_angle(start + sweep / 2.0);
    scene.caption(
        one_of(&["θ", "θ", "θ_1", "θ_2", "q_1", "ω", "ω_2", "a", "α", "60", "ω_A_B"]),
        Class::Text,
        centre + middle * radius,
        middle,
    );
}

/// A bar's angle from a reference line, which is as long and as solid as a bar may be.
fn angle(scene: &mut Scene, style: ArrowStyle, bar: Axis, hangs: bool) {
    let reference = if hangs { FRAC_PI_2 } else { 0.0 };
    let sweep = (bar.along.atan2() - reference + PI).rem_euclid(TAU) - PI;
    if sweep.abs() < 0.25 {
        return;
    }
    let length = bar.length * if hangs { between(0.5, 1.35) } else { between(0.3, 0.7) };
    let line = [bar.origin, bar.origin + Vec2::from_angle(reference) * length];
    if chance(0.4) {
        scene.dashes(&line);
    } else {
        scene.line(&line);
    }
    turning_arrow(scene, style, bar.origin, length * between(0.35, 0.85), reference, sweep);
}

/// One of the odd things that cross or touch a bar.
fn flourish(scene: &mut Scene, style: ArrowStyle, bar: Axis, clearance: f64) {
    let middle = bar.at(bar.length * between(0.3, 0.7), 0.0);
    let aside = Vec2::from_angle(bar.across.atan2() + noise(0.4)) * sign();
    match fastrand::u32(..13) {
        0 | 1 => {
            let sweep = sign() * between(0.7, 1.6);
            turning_arrow(scene, style, bar.origin, size(14.0, 40.0), bar.along.atan2() - sweep / 2.0, sweep);
        }
        2 => turning_arrow(scene, style, bar.origin, size(10.0, 20.0), between(0.0, TAU), between(2.5, 5.5)),
        3 => scene.dashes(
            &bar.path(&[(bar.length * one_of(&[-0.3, 1.0]), noise(1.0)), (bar.length * between(1.3, 1.7), 0.0)]),
        ),
        4 => scene.dashes(&round_corners(&[middle - aside * 60.0, middle + jitter(12.0), middle + aside * 60.0], 0.25)),
        5 => clutter::leader(scene, middle + aside * 2.0, aside),
        9 => {
            // A unit vector that lies on the bar.
            let tip = middle + bar.along * size(14.0, 30.0) * sign();
            style.draw(scene, middle, tip);
            scene.caption(one_of(&["a_x", "b_y", "e_r", "v"]), Class::Text, tip, aside * 4.0);
        }
        10 => {
            let name = scene.lettering(one_of(&["r_2", "l_1", "3", "θ_2", "L"]), 40.0);
            scene.write(name, Class::Text, middle + aside * between(2.0, 7.0));
        }
        6 => draw_load(scene, style, middle, aside, 2.0 + clearance, false),
        7 if bar.length < 70.0 => scene.dashes(&circle(bar.origin, bar.length)),
        11 => {
            let offset = aside * (clearance + between(4.0, 9.0));
            clutter::draw_brace(scene, bar.origin + offset, bar.at(bar.length, 0.0) + offset, aside);
        }
        12 => {
            // The bar's extension, from which the next bar's angle is measured.
            let end = bar.at(bar.length, 0.0);
            let pen = (scene.pen.0.min(0.6), scene.pen.1);
            scene.with_pen(pen, |scene| scene.line(&[end, end + bar.along * size(20.0, 50.0)]));
        }
        _ => clutter::leader(scene, middle + aside * clearance, aside),
    }
}

/// A row of dimensions under the drawing, and its height beside it.
fn spans(scene: &mut Scene, style: ArrowStyle, mechanism: &Mechanism) {
    let extent = scene.extent().inflate(size(8.0, 30.0), size(8.0, 25.0));
    for is_level in [true, false].into_iter().filter(|_| chance(0.75)) {
        let mut stops: Vec<f64> =
            mechanism.joints.iter().map(|joint| if is_level { joint.0.x } else { joint.0.y }).collect();
        stops.sort_by(f64::total_cmp);
        stops.dedup_by(|a, b| *a - *b < 30.0);
        let side = one_of(&[extent.x0, extent.x1]);
        if chance(0.4) {
            // Extension lines run from the dimensions toward the joints.
            for &stop in &stops {
                let length = size(12.0, 45.0);
                scene.line(&match is_level {
                    true => [at(stop, extent.y1), at(stop, extent.y1 - length)],
                    false => [at(side, stop), at(side + length * (extent.center().x - side).signum(), stop)],
                });
            }
        }
        for pair in stops.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|stop| if is_level { at(stop, extent.y1) } else { at(side, stop) });
            style.dimension(scene, from, to);
        }
    }
}
