//! Linkages for tests, and the tests that need a whole simulation.

mod closed_forms;
mod ink;
mod properties;
mod shapes;
mod swinging;
mod trusses;

use kurbo::{Point, Rect, Vec2};
use serde_json::{Value, from_value};

use super::{LinkageSettings, Simulation};
use crate::geometry::corners;
use crate::{Diagram, Domain, Element, Kind, Node, Symbol};

/// Builds a diagram from pins and from bars such as `"g1-p1 p1-s1"`. Guides are level.
pub fn linkage(pins: &[(&str, Point)], bars: &str) -> Diagram {
    let mut diagram = Diagram { domain: Domain::Linkage, ..Diagram::default() };
    let symbol = |id: &str, kind, bounds: Rect| {
        let outline = corners(bounds).to_vec();
        Symbol::new(id, kind, outline)
    };
    for &(id, pin) in pins {
        let (kind, size) = match &id[..1] {
            "g" => (Kind::Ground, Rect::new(-20.0, -7.0, 20.0, 36.0)),
            "s" => (Kind::Slider, Rect::new(-30.0, -16.0, 30.0, 16.0)),
            _ => (Kind::Pivot, Rect::new(-7.0, -7.0, 7.0, 7.0)),
        };
        let axis = (kind == Kind::Slider).then(|| [-50.0, 50.0].map(|x| pin + Vec2::new(x, 0.0)));
        diagram.symbols.push(Symbol { pin: Some(pin), axis, ..symbol(id, kind, size + pin.to_vec2()) });
        diagram.network.nodes.push(Node::new(id, kind));
    }
    for (index, bar) in bars.split_whitespace().enumerate() {
        let (id, nodes) = (format!("b{}", index + 1), bar.split('-').map(String::from).collect::<Vec<_>>());
        let [from, to] = [0, 1].map(|end| pins.iter().find(|pin| pin.0 == nodes[end]).unwrap().1);
        let side = (to - from).normalize().turn_90() * 3.0;
        let outline = vec![from - side, to - side, to + side, from + side];
        diagram.symbols.push(Symbol {
            axis: Some([from, to]),
            outline,
            ..symbol(&id, Kind::Bar, Rect::from_points(from, to))
        });
        diagram.network.elements.push(Element::new(id, Kind::Bar, nodes));
    }
    diagram
}

fn at(x: f64, y: f64) -> Point {
    Point::new(x, y)
}

fn settings(json: Value) -> LinkageSettings {
    from_value(json).unwrap()
}

fn run(diagram: &Diagram, json: Value) -> Simulation {
    Simulation::new(diagram, &settings(json)).unwrap()
}

/// The tip of a crank at an angle that is anticlockwise on the page.
fn crank(centre: Point, length: f64, angle: f64) -> Point {
    centre + Vec2::from_angle(-angle) * length
}

/// Where two circles meet, on the left of the way from `a` to `b` as seen on the page if `side` is one.
fn meet(a: Point, ra: f64, b: Point, rb: f64, side: f64) -> Point {
    let gap = a.distance(b);
    let along = (ra * ra - rb * rb + gap * gap) / (2.0 * gap);
    a + ((b - a) * along - (b - a).turn_90() * side * (ra * ra - along * along).sqrt()) / gap
}

fn four_bar([frame, input, coupler, output]: [f64; 4], angle: f64) -> Diagram {
    let (a, d) = (at(0.0, 0.0), at(frame, 0.0));
    let b = crank(a, input, angle);
    linkage(&[("g1", a), ("p1", b), ("p2", meet(b, coupler, d, output, 1.0)), ("g2", d)], "g1-p1 p1-p2 p2-g2")
}

/// With Jansen's own lengths, times four: the crank's tip, the knees, and last the foot.
fn jansen_pins(angle: f64) -> [(&'static str, Point); 8] {
    let (axle, hip) = (at(152.0, -31.2), at(0.0, 0.0));
    let tip = crank(axle, 60.0, angle);
    let (top, knee) = (meet(hip, 166.0, tip, 200.0, 1.0), meet(hip, 157.2, tip, 247.6, -1.0));
    let back = meet(hip, 160.4, top, 223.2, 1.0);
    let heel = meet(back, 157.6, knee, 146.8, -1.0);
    let foot = meet(heel, 262.8, knee, 196.0, -1.0);
    [("g1", hip), ("g2", axle), ("p1", tip), ("p2", top), ("p3", knee), ("p4", back), ("p5", heel), ("p6", foot)]
}

fn jansen() -> Diagram {
    linkage(&jansen_pins(0.5), "g2-p1 p1-p2 p1-p3 g1-p2 g1-p3 g1-p4 p2-p4 p4-p5 p3-p5 p5-p6 p3-p6")
}

/// Peaucellier's cell, with each pin off by one of `slips`. Its last pin draws the line.
fn peaucellier(slips: [Vec2; 6]) -> Diagram {
    let (origin, centre) = (at(0.0, 0.0), at(110.0, 0.0));
    let tip = crank(centre, 110.0, 0.4);
    let [a, b] = [1.0, -1.0].map(|side| meet(origin, 340.0, tip, 160.0, side));
    let mut pins = [("g1", origin), ("g2", centre), ("p1", tip), ("p2", a), ("p3", b), ("p4", a + (b - tip))];
    pins.iter_mut().zip(slips).for_each(|(pin, slip)| pin.1 += slip);
    linkage(&pins, "g2-p1 g1-p2 g1-p3 p1-p2 p1-p3 p2-p4 p3-p4")
}

/// The largest change in any bar's length, and the longest jump of any joint, over ten seconds at 60 frames a second.
fn tear_and_jump(diagram: &Diagram, simulation: &mut Simulation) -> (f64, f64) {
    let index = |id: &String| diagram.network.nodes.iter().position(|node| node.id == *id).unwrap();
    let lengths = |places: &[Point]| -> Vec<f64> {
        diagram
            .network
            .elements
            .iter()
            .map(|it| places[index(&it.nodes[0])].distance(places[index(&it.nodes[1])]))
            .collect()
    };
    let mut before = simulation.state().places;
    let (start, mut tear, mut jump) = (lengths(&before), 0.0, 0.0);
    for _ in 0..600 {
        simulation.advance(1.0 / 60.0).unwrap();
        let places = simulation.state().places;
        tear = lengths(&places).iter().zip(&start).map(|(a, b)| (a - b).abs()).fold(tear, f64::max);
        jump = places.iter().zip(&before).map(|(a, b)| a.distance(*b)).fold(jump, f64::max);
        before = places;
    }
    (tear, jump)
}
