//! A circuit redrawn with straight wires and textbook symbols.

mod straighten;
mod symbols;

use std::collections::BTreeMap;

use kurbo::{Point, Vec2};

use super::flow::{Track, place};
use crate::geometry::Frame;
use crate::motion::{Pieces, Pin, STILL, Schematic, Style, TYPE_SIZE, circle};
use crate::statistics::median;
use crate::{Diagram, Kind, Result};

pub(super) use straighten::straightened;

/// In sizes of a typical symbol.
const JOIN_RADIUS: f64 = 0.055;
const LABEL_GAP: f64 = 0.3;

/// The size of a typical element.
pub(crate) fn typical_size(diagram: &Diagram) -> f64 {
    let elements = diagram.symbols.iter().filter(|symbol| symbol.axis.is_some());
    let sizes = elements.map(|symbol| symbol.bounds.size().max_side());
    median(sizes.filter(|size| size.is_normal())).unwrap_or(1.0)
}

pub(crate) fn redraw(drawn: &Diagram) -> Result<Schematic> {
    super::problems::check_form(drawn)?;
    let (diagram, unit) = (straightened(drawn), typical_size(drawn));
    let mut schematic = Schematic::blank(Pieces::new(diagram.network.nodes.len()), unit);
    for wire in &diagram.wires {
        schematic.draw((&wire.net, Kind::Net), Style::Line, STILL, wire.path.iter().copied());
    }
    let middle = drawn.bounds().unwrap_or_default().center();
    for element in &diagram.network.elements {
        let Some([from, to]) = diagram.symbol(&element.id).and_then(|symbol| symbol.axis) else { continue };
        let frame = Frame { origin: from.midpoint(to), direction: Vec2::from_angle((to - from).angle()) };
        let half_width = symbols::element(&mut schematic, element, frame, from.distance(to));
        // A name stands above a level element, and on the outer side of an upright one.
        let side = frame.direction.turn_90();
        let outward = if side.y.abs() > 0.9 { Vec2::new(0.0, -1.0) } else { frame.origin - middle };
        let beside = frame.origin + side * side.dot(outward).signum() * (half_width + LABEL_GAP * unit);
        schematic.label((&element.id, element.kind), Pin::new(beside, STILL), TYPE_SIZE * unit);
    }
    for (ground, as_drawn) in diagram.symbols.iter().zip(&drawn.symbols).filter(|it| it.0.kind == Kind::Ground) {
        let Some((origin, drawn_pin)) = ground.pin.zip(as_drawn.pin) else { continue };
        let quarters = ((as_drawn.bounds.center() - drawn_pin).angle() / std::f64::consts::FRAC_PI_2).round();
        let direction = Vec2::from_angle(quarters * std::f64::consts::FRAC_PI_2);
        symbols::ground(&mut schematic, &ground.id, Frame { origin, direction });
    }
    for (net, point) in joins(&diagram) {
        schematic.draw((&net, Kind::Net), Style::Solid, STILL, circle(point, JOIN_RADIUS * unit));
    }
    Ok(schematic)
}

/// Where three lines or more meet.
fn joins(diagram: &Diagram) -> Vec<(String, Point)> {
    let mut meetings: BTreeMap<[u64; 2], (usize, String, Point)> = BTreeMap::new();
    let tracks = Track::all(diagram).into_iter().filter(|track| track.ends()[0] != track.ends()[1]);
    let ends = tracks.flat_map(|track| track.ends().into_iter().zip(track.nets));
    let grounds = diagram.symbols.iter().filter_map(|symbol| Some((symbol.pin?, super::GROUND.into())));
    for (point, net) in ends.chain(grounds) {
        meetings.entry(place(point)).or_insert((0, net, point)).0 += 1;
    }
    meetings.into_values().filter(|meeting| meeting.0 > 2).map(|(_, net, point)| (net, point)).collect()
}
