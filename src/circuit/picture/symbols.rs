//! The textbook symbols. Each is drawn along x from its first node, in a body that runs from −0.5 to 0.5.

use std::f64::consts::{PI, TAU};

use kurbo::{Point, Vec2};

use crate::geometry::Frame;
use crate::motion::{STILL, Schematic, Style, circle};
use crate::{Element, Kind};

const SOURCE_RADIUS: f64 = 0.42;
const TEETH: usize = 6;
const HUMPS: usize = 4;
/// The points of a curve, for each half turn.
const CURVE_POINTS: usize = 10;

struct Shape {
    /// From its middle to where each lead begins, and to its side.
    half_length: f64,
    half_width: f64,
    paths: Vec<(Style, Vec<Point>)>,
}

fn line(points: impl IntoIterator<Item = (f64, f64)>) -> (Style, Vec<Point>) {
    (Style::Line, points.into_iter().map(Point::from).collect())
}

fn arrow_head(tip: f64, length: f64, half_width: f64) -> (Style, Vec<Point>) {
    (Style::Solid, line([(tip, 0.0), (tip - length, half_width), (tip - length, -half_width)]).1)
}

/// `upright` turns a point so that it stands on the page as writing does.
fn shape(element: &Element, upright: impl Fn(f64, f64) -> (f64, f64)) -> Shape {
    let across = |x: f64, half: f64| line([(x, -half), (x, half)]);
    let ring = (Style::Hollow, circle(Point::ZERO, SOURCE_RADIUS).to_vec());
    let sign = |x: f64, (dx, dy): (f64, f64)| {
        line([-1.0, 1.0].map(|end| upright(end * dx, end * dy)).map(|it| (x + it.0, it.1)))
    };
    let (half_length, half_width, paths) = match element.kind {
        Kind::Resistor => {
            let teeth = (0..TEETH).map(|tooth| ((tooth as f64 + 0.5) / TEETH as f64 - 0.5, [0.17, -0.17][tooth % 2]));
            (0.5, 0.17, vec![line([(-0.5, 0.0)].into_iter().chain(teeth).chain([(0.5, 0.0)]))])
        }
        Kind::Inductor => {
            let coil = (0..=HUMPS * CURVE_POINTS).map(|step| {
                let (hump, angle) =
                    ((step / CURVE_POINTS) as f64, PI * (step % CURVE_POINTS) as f64 / CURVE_POINTS as f64);
                ((hump + (1.0 - angle.cos()) / 2.0) / HUMPS as f64 - 0.5, -0.18 * angle.sin())
            });
            (0.5, 0.18, vec![line(coil)])
        }
        Kind::Capacitor => (0.09, 0.32, vec![across(-0.09, 0.32), across(0.09, 0.32)]),
        Kind::Diode => (0.2, 0.22, vec![arrow_head(0.2, 0.4, 0.22), across(0.2, 0.22)]),
        Kind::Switch => {
            let rise = if element.closed { 0.06 } else { 0.32 };
            let contact = |x| (Style::Solid, circle(Point::new(x, 0.0), 0.05).to_vec());
            let side = if upright(0.0, -1.0).1 > 0.0 { 1.0 } else { -1.0 };
            (0.36, 0.32, vec![line([(-0.36, 0.0), (0.38 - rise / 3.0, side * rise)]), contact(-0.36), contact(0.36)])
        }
        Kind::VoltageSource => {
            let signs = [sign(-0.18, (0.1, 0.0)), sign(-0.18, (0.0, 0.1)), sign(0.2, (0.1, 0.0))];
            (SOURCE_RADIUS, SOURCE_RADIUS, [ring].into_iter().chain(signs).collect())
        }
        Kind::CurrentSource => {
            (SOURCE_RADIUS, SOURCE_RADIUS, vec![ring, line([(-0.26, 0.0), (0.1, 0.0)]), arrow_head(0.26, 0.18, 0.08)])
        }
        _ => {
            let turns = (0..=2 * CURVE_POINTS).map(|step| step as f64 / (2 * CURVE_POINTS) as f64);
            let sine = turns.map(|turn| upright(0.5 * (turn - 0.5), -0.13 * (TAU * turn).sin()));
            (SOURCE_RADIUS, SOURCE_RADIUS, vec![ring, line(sine)])
        }
    };
    Shape { half_length, half_width, paths }
}

/// Draws an element with its leads, around the frame's origin. Returns how far it reaches to the side.
pub(super) fn element(schematic: &mut Schematic, element: &Element, frame: Frame, length: f64) -> f64 {
    let upright = |x, y| frame.local(frame.origin + Vec2::new(x, y)).into();
    let Shape { half_length, half_width, paths } = shape(element, upright);
    let scale = schematic.unit.min(length / 2.0 / half_length);
    let leads = [-1.0, 1.0].map(|end| line([(end * half_length * scale, 0.0), (end * length / 2.0, 0.0)]));
    let body = paths
        .into_iter()
        .map(|(style, path)| (style, path.iter().map(|it| (it.to_vec2() * scale).to_point()).collect()));
    for (style, path) in leads.into_iter().chain(body) {
        schematic.draw((&element.id, element.kind), style, STILL, path.into_iter().map(|point| frame.world(point)));
    }
    half_width * scale
}

/// The frame points from the terminal into the ground.
pub(super) fn ground(schematic: &mut Schematic, id: &str, frame: Frame) {
    let unit = schematic.unit;
    let bars = [(0.25, 0.3), (0.37, 0.19), (0.49, 0.08)].map(|(depth, half)| [(depth, -half), (depth, half)]);
    for path in bars.into_iter().chain([[(0.0, 0.0), (0.25, 0.0)]]) {
        schematic.draw((id, Kind::Ground), Style::Line, STILL, path.map(|(x, y)| frame.world((x * unit, y * unit))));
    }
}
