//! Random linkage diagrams.

mod bar;
mod construction;
pub mod joint;
pub mod mechanism;
pub mod notation;

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use chalkwork::detect::Class;
use kurbo::{Affine, Point, Vec2};

use crate::dice::{between, chance, noise, one_of, size, weighted};
use crate::scene::{Caption, Scene};
use crate::shape::{Axis, circle};
use bar::BarStyle;
use joint::{JointStyle, Pin, Support};
use mechanism::{Family, Hold, Mechanism};

/// The radius given for every joint. It tells the product how large the drawing is, whatever the size of its pins.
const NOMINAL_RADIUS: f64 = 6.5;

/// Draws a mechanism or a truss, and leaves its captions to be written.
pub fn draw(scene: &mut Scene) {
    let mut mechanism = Mechanism::random();
    let is_free = mechanism.family == Family::Machine;
    let turn = if is_free {
        weighted(&[(80, 0.0), (5, FRAC_PI_2), (5, -FRAC_PI_2), (3, PI), (7, between(0.0, TAU))])
    } else {
        0.0
    };
    let mirror = if chance(0.25) { Affine::FLIP_X } else { Affine::IDENTITY };
    for (place, hold) in &mut mechanism.joints {
        *place = Affine::rotate(turn) * *place;
        if let Hold::Sliding(guide) = hold {
            *guide += turn;
        }
    }
    let style =
        JointStyle::random(scene.is_print(), mechanism.family == Family::Truss, mechanism.family == Family::Pendulum);
    let bars = BarStyle::random(scene.is_print(), &mechanism, &style);
    let style = style.fit_to_links(bars.half_width.unwrap_or(0.0));
    construction::draw_underlay(scene, &mechanism, &bars);
    // Links with a body hide the supports behind them, or lie behind the supports. Pins come last.
    if chance(0.7) {
        draw_supports(scene, &mechanism, &style, turn);
        bars.draw(scene, &mechanism, &style);
    } else {
        bars.draw(scene, &mechanism, &style);
        draw_supports(scene, &mechanism, &style, turn);
    }
    let pin_radius = draw_pins(scene, &mechanism, &style, bars.half_width);
    notation::annotate(scene, &mechanism, pin_radius, bars.half_width);
    scene.warp();
    scene.deform(|point| mirror * point);
}

fn draw_supports(scene: &mut Scene, mechanism: &Mechanism, style: &JointStyle, turn: f64) {
    let fixed: Vec<Point> =
        mechanism.joints.iter().filter(|joint| joint.1 == Hold::Fixed).map(|joint| joint.0).collect();
    if let ([a, b], Support::Wall) = (&fixed[..], style.support) {
        let wall = Axis::new(*a, *b);
        let sides: Vec<f64> = mechanism.joints.iter().map(|joint| wall.across.dot(joint.0 - *a)).collect();
        if let Some(side) = [1.0, -1.0].into_iter().find(|side| sides.iter().all(|offset| side * offset < 1.0)) {
            let ends = wall.path(&[(-size(10.0, 40.0), 0.0), (wall.length + size(10.0, 40.0), 0.0)]);
            style.ground.draw(scene, ends[0], ends[1], wall.across * side);
        }
    }
    for (joint, &(place, hold)) in mechanism.joints.iter().enumerate() {
        // The first of some directions that no bar is in, or else the freest.
        let freest = |angles: &[f64]| {
            let crowding = |way: &Vec2| mechanism.spokes(joint).map(|spoke| spoke.dot(*way)).fold(0.45, f64::max);
            let ways = angles.iter().map(|&angle| Vec2::from_angle(angle + noise(0.03 * scene.writer.slop)));
            ways.min_by(|a, b| crowding(a).total_cmp(&crowding(b))).unwrap_or_default()
        };
        match hold {
            Hold::Free => {}
            Hold::Sliding(guide) => style.draw_slider(scene, place, freest(&[guide + FRAC_PI_2, guide - FRAC_PI_2])),
            Hold::Fixed => {
                let is_on_wall = mechanism.family == Family::Truss
                    && mechanism.place(1).x == 0.0
                    && mechanism.joints[1].1 != Hold::Free;
                let first = match mechanism.family {
                    Family::Pendulum => -FRAC_PI_2,
                    _ if is_on_wall => PI,
                    _ => weighted(&[(7, FRAC_PI_2), (2, FRAC_PI_2 + turn), (1, between(0.0, TAU))]),
                };
                // Now and then a bar runs right through its own support.
                let ways = [first, PI, 0.0, -FRAC_PI_2, FRAC_PI_2];
                style.draw_support(scene, place, freest(&ways[..if chance(0.2) { 1 } else { 5 }]));
            }
        }
    }
}

/// Draws and labels every joint, and returns the usual radius of a pin. `half_width` is that of links with a body.
fn draw_pins(scene: &mut Scene, mechanism: &Mechanism, style: &JointStyle, half_width: Option<f64>) -> f64 {
    let bob = (mechanism.family == Family::Pendulum && chance(if half_width.is_some() { 0.45 } else { 0.9 }))
        .then(|| (weighted(&[(5, Bob::Solid), (5, Bob::Ring), (1, Bob::Square)]), size(4.0, 22.0)));
    let (usual_pin, usual_radius) = match half_width {
        Some(_) if chance(0.45) => (Pin::Dot, size(0.6, 2.0)),
        Some(half_width) if chance(0.6) => (style.pin, style.radius.min(0.7 * half_width).max(1.5)),
        _ => (style.pin, style.radius),
    };
    for (joint, &(position, hold)) in mechanism.joints.iter().enumerate() {
        let spokes: Vec<Vec2> = mechanism.spokes(joint).collect();
        let is_straight = matches!(spokes[..], [a, b] if a.dot(b) < -0.9);
        let is_tip =
            hold == Hold::Free && (spokes.len() == 1 || mechanism.plates.iter().any(|plate| plate[2] == joint));
        // A string may start on the ceiling itself, and a triangle's apex is a pin.
        let is_hung = mechanism.family == Family::Pendulum && style.support == Support::Wall && bob.is_some();
        let is_fixed = hold == Hold::Fixed;
        let must_show = is_straight || (is_fixed && style.support != Support::Triangle && !is_hung);
        let omission_probability = if is_tip || (is_fixed && is_hung) { 0.45 } else { 0.06 };
        match bob {
            Some((form, radius)) if hold == Hold::Free => {
                let length = mechanism.place(joint - 1).distance(position);
                let radius = radius.max(half_width.unwrap_or(0.0) + 3.0).min(0.25 * length);
                draw_bob(scene, form, Axis::new(position, position + spokes[0]), radius);
            }
            _ if usual_pin == Pin::Bare && must_show => style.draw_pin(scene, Pin::Ring, position, usual_radius),
            _ if !must_show && chance(omission_probability) => {}
            _ => style.draw_pin(scene, usual_pin, position, usual_radius),
        }
        let (class, guide) = match hold {
            Hold::Free => (Class::Pivot, 0.0),
            Hold::Fixed => (Class::FixedPin, 0.0),
            Hold::Sliding(guide) => (Class::Slider, guide),
        };
        scene.band(class, &[position, position + Vec2::from_angle(guide) * 0.1], NOMINAL_RADIUS);
    }
    usual_radius
}

/// The form of a pendulum's mass.
#[derive(Clone, Copy, PartialEq)]
enum Bob {
    Solid,
    Ring,
    Square,
}

/// Draws a pendulum's mass at the origin of `rod`, which points along the rod.
fn draw_bob(scene: &mut Scene, form: Bob, rod: Axis, radius: f64) {
    let outline = match form {
        Bob::Square => rod.rect(-0.85 * radius, 0.85 * radius, -0.85 * radius, 0.85 * radius),
        _ => circle(rod.origin, radius),
    };
    let is_scribbled = form == Bob::Solid && !scene.is_print() && chance(0.5);
    let darkness = if form == Bob::Solid && !is_scribbled { size(0.25, 1.4).min(1.0) } else { 0.0 };
    scene.fill(&outline, [darkness, darkness * one_of(&[1.0, 1.0, 0.5])]);
    if is_scribbled {
        scene.hatch_polygon(&outline, size(1.5, 4.5));
    }
    if darkness < 0.4 || chance(0.7) {
        scene.outline(&outline);
    }
    let name = one_of(&["m", "m", "m", "M", "m_1", "m_2", "A", "2 kg"]);
    if radius > 7.0 && darkness < 0.45 && !is_scribbled && chance(0.75) {
        let place = vec![rod.origin; 2];
        scene.captions.push(Caption { text: name.into(), class: Class::Text, place, room: 1.2 * radius });
    } else if chance(0.6) {
        scene.caption(name, Class::Text, rod.origin, Vec2::from_angle(between(-0.5, 2.0)) * radius);
    }
}
