//! Sources and grounds, and the parts that are no element of ours. A source's body runs from plus to minus, or along
//! its arrow.

use std::f64::consts::TAU;

use chalkwork::detect::Class;
use kurbo::{Affine, Point, Rect, Vec2};

use super::passive::plate;
use super::style::{EarthForm, Style};
use crate::arrow::ArrowStyle;
use crate::dice::{between, chance, jitter, noise, one_of, pick, sign, size};
use crate::part_style::add_centered_caption;
use crate::scene::Scene;
use crate::shape::{Axis, Path, at};

/// Draws the ring of a round symbol, and returns its half width.
fn ring(scene: &mut Scene, style: &Style, body: Axis) -> f64 {
    let slop = scene.writer.slop;
    let radius = body.length / 2.0 / style.oval * noise(0.07 * slop).exp();
    let place = |unit: Point| body.at(body.length * (1.0 + unit.x) / 2.0, radius * unit.y);
    let real = pick(&scene.sources.circles);
    if let [stroke] = &real.strokes[..]
        && real.size.min_side() > 0.8
        && chance(0.3 * slop.min(1.0))
    {
        let unit = |point: &Point| at(2.0 * point.x / real.size.width - 1.0, 2.0 * point.y / real.size.height - 1.0);
        scene.trace(&stroke.iter().map(unit).map(place).collect::<Path>());
    } else {
        let (start, sweep, spiral) = (between(0.0, TAU), TAU + slop * between(-0.15, 0.6), noise(0.05 * slop));
        let point = |step: u32| {
            let fraction = f64::from(step) / 28.0;
            place((Vec2::from_angle(start + sweep * fraction) * (1.0 + spiral * (fraction - 0.5))).to_point())
        };
        scene.line(&(0..=28).map(point).collect::<Path>());
    }
    radius
}

/// Draws a plus and a minus. The minus lies level on the page, or else across the wire.
pub fn signs(scene: &mut Scene, body: Axis, [plus, minus]: [Point; 2], half: f64) {
    let slop = scene.writer.slop;
    let level = if chance(0.6) { Vec2::new(1.0, 0.0) } else { body.across };
    for (center, direction) in [(plus, level), (plus, level.turn_90()), (minus, level)] {
        let extension = Vec2::from_angle(direction.atan2() + noise(0.1 * slop)) * half * noise(0.13 * slop).exp();
        let center = center + jitter(0.1 * slop * half);
        scene.trace(&[center - extension, center + extension]);
    }
}

pub fn round(scene: &mut Scene, style: &Style, body: Axis, class: Class) -> f64 {
    let (radius, slop, half) = (ring(scene, style, body), scene.writer.slop, body.length / 2.0);
    let (midpoint, aside) = (half * (1.0 + noise(0.07 * slop)), noise(0.07 * slop) * radius);
    if style.has_line_sources && class != Class::AcSource {
        draw_outer_polarity(scene, body, radius, class == Class::VoltageSource);
        return radius;
    }
    match class {
        Class::VoltageSource => {
            let apart = half * between(0.22, 0.52);
            let places = [-apart, apart].map(|along| body.at(midpoint + along, aside + noise(0.05 * slop) * radius));
            signs(scene, body, places, (radius * between(0.22, 0.58)).min(apart * between(0.75, 1.15)));
        }
        Class::CurrentSource => {
            let extension = half * between(0.42, 0.8);
            let arrow = ArrowStyle::random(0).with_head((extension * between(0.55, 1.0)).min(0.8 * radius));
            arrow.draw(
                scene,
                body.at(midpoint - extension, aside),
                body.at(midpoint + extension, aside + noise(0.5 * slop)),
            );
        }
        _ => {
            let width = radius.min(half) * between(0.38, 0.75);
            let (height, cycles) = (width * between(0.3, 0.95) * sign(), between(0.95, 1.3));
            let turn = if chance(0.7) { 0.0 } else { TAU / 4.0 } + noise(0.15 * slop);
            let place = Affine::translate(body.at(midpoint, aside).to_vec2()) * Affine::rotate(turn);
            let point = |step: i32| {
                let x = f64::from(step) / 8.0;
                place * at(width * x, height * (x * cycles * TAU / 2.0).sin())
            };
            scene.trace(&(-8..=8).map(point).collect::<Path>());
        }
    }
    if class != Class::CurrentSource && chance(if class == Class::AcSource { 0.2 } else { 0.03 }) {
        let places = [-3.0, body.length + 3.0].map(|along| body.at(along, 0.8 * radius));
        signs(scene, body, places, between(2.0, 3.5));
    }
    radius
}

/// Long and short plates in turn, the long one first.
pub fn battery(scene: &mut Scene, style: &Style, body: Axis) -> f64 {
    let plates = 2 * ((body.length / style.plates.1 + 1.5) / 2.0).round().clamp(1.0, 3.0) as u32;
    let (long, short, weight) =
        (style.plates.0.max(8.0), between(0.3, 0.62), if chance(0.35) { size(1.3, 2.4) } else { 1.0 });
    let lean = noise(0.08 * scene.writer.slop);
    for index in 0..plates {
        let (half, width) = if index % 2 == 0 { (long, 1.0) } else { (long * short, weight) };
        let along = body.length * f64::from(index) / f64::from(plates - 1);
        scene.with_pen((scene.pen.0 * width, scene.pen.1), |scene| plate(scene, body, along, half, lean, 0.0));
    }
    if chance(0.5) {
        let (aside, clear) = (long * between(0.5, 1.1), between(4.0, 8.0));
        let places = [-clear, body.length + clear].map(|along| body.at(along, aside));
        signs(scene, body, places, between(1.8, 3.2));
    }
    long
}

/// Marks a source in the IEC way: a voltage source is empty or has the wire through it, and has its signs outside; a
/// current source has a line across it, and an arrow outside.
fn draw_outer_polarity(scene: &mut Scene, body: Axis, radius: f64, is_voltage: bool) {
    let half = body.length / 2.0;
    if is_voltage {
        if chance(0.75) {
            scene.line(&[body.origin, body.at(body.length, 0.0)]);
        }
        let across = (radius * between(0.7, 1.2)).max(7.0);
        return signs(scene, body, [body.at(-4.0, across), body.at(body.length + 4.0, across)], between(2.3, 3.8));
    }
    scene.line(&body.path(&[(half, -radius), (half, radius)]));
    let arrow = ArrowStyle::random(0).with_head(size(4.5, 7.5));
    if chance(0.5) {
        arrow.draw(scene, body.at(body.length, 0.0), body.at(body.length + 11.0, 0.0));
    } else {
        let across = radius + between(3.0, 7.0);
        arrow.draw(scene, body.at(0.1 * half, across), body.at(1.9 * half, across));
    }
}

/// Draws a controlled source.
pub fn draw_diamond(scene: &mut Scene, body: Axis, class: Class) -> f64 {
    let (half, is_voltage) = (body.length / 2.0, class == Class::ControlledVoltageSource);
    let radius = half * between(0.55, 1.0);
    scene.outline(&body.path(&[(0.0, 0.0), (half, radius), (body.length, 0.0), (half, -radius)]));
    if chance(0.3) {
        draw_outer_polarity(scene, body, radius, is_voltage);
    } else if is_voltage {
        signs(scene, body, [0.66, 1.34].map(|fraction| body.at(fraction * half, 0.0)), (0.25 * radius).max(1.9));
    } else {
        let arrow = ArrowStyle::random(0).with_head(half * between(0.35, 0.55));
        arrow.draw(scene, body.at(0.45 * half, 0.0), body.at(1.55 * half, 0.0));
    }
    radius
}

/// Draws a ring around one of `letters`.
fn draw_lettered_ring(scene: &mut Scene, style: &Style, body: Axis, letters: &[&str]) -> f64 {
    let (radius, half) = (ring(scene, style, body), body.length / 2.0);
    add_centered_caption(scene, one_of(letters), body.at(half, 0.0), between(0.8, 1.1) * radius.min(half));
    radius
}

pub fn draw_meter(scene: &mut Scene, style: &Style, body: Axis) -> f64 {
    draw_lettered_ring(scene, style, body, &["A", "V"])
}

/// A lamp, a motor, a generator or some other round symbol.
pub fn unknown(scene: &mut Scene, style: &Style, body: Axis) -> f64 {
    if chance(0.3) {
        return draw_lettered_ring(scene, style, body, &["M", "M", "G"]);
    }
    let (radius, half) = (ring(scene, style, body), body.length / 2.0);
    if chance(0.75) {
        for side in [-0.68, 0.68] {
            scene.line(&body.path(&[(0.32 * half, side * radius), (1.68 * half, -side * radius)]));
        }
    } else {
        let side = 1.2 * radius.min(half);
        scene.doodle(pick(&scene.sources.doodles), Rect::from_center_size(body.at(half, 0.0), (side, side)));
    }
    radius
}

/// Draws a supply as a named arrow, tick, rail or terminal. It is labelled as the end of its wire.
pub fn draw_supply(scene: &mut Scene, style: &Style, outward: Axis) {
    let stem = outward.path(&[(0.0, 0.0), (style.unit * size(0.7, 1.8), 0.0)]);
    scene.line(&stem);
    scene.band(Class::Lead, &stem, 0.0);
    match fastrand::u32(..4) {
        0 => ArrowStyle::random(0).with_head(size(5.0, 9.0)).draw(scene, stem[0], stem[1]),
        1 => style.contact(scene, stem[1]),
        _ => {
            let half = outward.across * style.unit * size(0.4, 2.5);
            scene.line(&[stem[1] - half, stem[1] + half]);
            scene.band(Class::Lead, &[stem[1] - half, stem[1] + half], 0.0);
        }
    }
    let names =
        if outward.along.y > 0.0 { ["-V", "V_E_E", "-5V", "-2.5 V"] } else { ["V_c_c", "V_D_D", "+12V", "5 V"] };
    scene.caption(one_of(&names), Class::Text, stem[1], outward.along * 3.0);
}

/// A stem from the origin of `down`, and a ground at its end.
pub fn earth(scene: &mut Scene, style: &Style, down: Axis) {
    let (stem, half) = (style.unit * size(0.5, 2.0), style.unit * size(0.45, 1.1));
    let (depth, slop) = ((half * size(0.6, 1.5)).max(5.5), scene.writer.slop);
    let lead = down.path(&[(0.0, 0.0), (stem, 0.0)]);
    scene.line(&lead);
    scene.band(Class::Lead, &lead, 0.0);
    match style.earth_form {
        EarthForm::Triangle => {
            scene.outline(&down.path(&[(stem, -0.7 * half), (stem, 0.7 * half), (stem + depth, 0.0)]));
        }
        EarthForm::Chassis => {
            plate(scene, down, stem, half, 0.0, 0.0);
            for across in [-half, 0.0, half] {
                scene.line(&down.path(&[(stem, across), (stem + 0.7 * depth, across - 0.5 * half)]));
            }
        }
        EarthForm::SingleBar => scene
            .with_pen((scene.pen.0 * size(1.0, 2.0), scene.pen.1), |scene| plate(scene, down, stem, half, 0.0, 0.0)),
        EarthForm::Bars => {
            let (count, taper, lean) = (one_of(&[2, 3, 3, 3, 3, 3, 4]), between(0.25, 0.85), noise(0.07 * slop));
            for fraction in (0..count).map(|index| f64::from(index) / f64::from(count - 1)) {
                plate(scene, down, stem + fraction * depth, half * (1.0 - taper * fraction), lean, 0.0);
            }
        }
    }
    scene.band(Class::Earth, &down.path(&[(stem - 2.0, 0.0), (stem + depth + 1.0, 0.0)]), half);
}
