//! Small diagrams to test with.

mod closed_forms;
mod drawings;
pub mod ink;
mod properties;
mod scipy;
mod waveforms;

use kurbo::{Point, Rect, Vec2};

use super::{Simulation, SimulationSettings};
use crate::{Diagram, Element, Kind, Network, Node, Symbol};

fn kind_of(id: &str) -> Kind {
    match &id[..1] {
        "g" => Kind::Ground,
        "m" => Kind::Mass,
        "j" => Kind::Junction,
        "k" => Kind::Spring,
        "c" => Kind::Damper,
        _ => Kind::Force,
    }
}

/// Reads `m1=2; k1=50 g m1; f1 m1`: each part with its value, if any, and its nodes.
pub fn diagram(text: &str) -> Diagram {
    let mut network = Network::default();
    for part in text.split(';').filter(|part| !part.trim().is_empty()) {
        let words: Vec<&str> = part.split_whitespace().collect();
        let (id, value) = words[0].split_once('=').map_or((words[0], None), |(id, value)| (id, value.parse().ok()));
        let nodes: Vec<String> = words[1..].iter().map(|&id| id.into()).collect();
        if nodes.is_empty() {
            network.nodes.push(Node { value, ..Node::new(id, kind_of(id)) });
            continue;
        }
        for id in &nodes {
            if !network.nodes.iter().any(|node| node.id == *id) {
                network.nodes.push(Node::new(id, kind_of(id)));
            }
        }
        network.elements.push(Element { value, ..Element::new(id, kind_of(id), nodes) });
    }
    Diagram { network, ..Diagram::default() }
}

pub fn boxed(id: &str, bounds: Rect) -> Symbol {
    let outline = super::geometry::corners(bounds).to_vec();
    Symbol::new(id, kind_of(id), outline)
}

/// An element 30 wide along `axis`, with straight leads of the given lengths.
pub fn along(id: &str, axis: [Point; 2], leads: [f64; 2]) -> Symbol {
    let direction = (axis[1] - axis[0]).normalize();
    let side = direction.turn_90() * 15.0;
    let outline = vec![axis[0] - side, axis[1] - side, axis[1] + side, axis[0] + side];
    let leads = vec![vec![axis[0], axis[0] - direction * leads[0]], vec![axis[1], axis[1] + direction * leads[1]]];
    Symbol { axis: Some(axis), leads, outline: outline.clone(), ..boxed(id, crate::sketch::bounds(outline).unwrap()) }
}

/// Gives the elements these directions, in degrees anticlockwise from the right.
fn aimed(text: &str, degrees: &[f64]) -> Diagram {
    let mut diagram = diagram(text);
    for (element, degrees) in diagram.network.elements.iter().zip(degrees) {
        let tip = Point::ZERO + Vec2::from_angle(-degrees.to_radians()) * 80.0;
        diagram.symbols.push(along(&element.id, [Point::ZERO, tip], [0.0, 0.0]));
    }
    diagram
}

fn settings(json: &str) -> SimulationSettings {
    serde_json::from_str(json).unwrap()
}

fn simulate(text: &str, json: &str) -> Simulation {
    Simulation::new(&diagram(text), &settings(json)).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
