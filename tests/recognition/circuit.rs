use std::f64::consts::{PI, TAU};

use chalkwork::{Diagram, Domain, Element, Kind, Options, Point, Sketch};
use image::{Rgba, RgbaImage, imageops};
use imageproc::drawing::draw_filled_circle;
use kurbo::Affine;

use crate::hand::{Hand, Place, along, oscillator};
use crate::{RECOGNIZER, problem_codes, recognize};

impl Hand {
    /// An element in the middle of a wire. A diode's anode, a source's plus and an arrow's tail are toward `from`.
    pub fn element(self, kind: Kind, from: Place, to: Place) -> Self {
        let (place, length) = along(from, to);
        let at = |x: f64, y: f64| place(length / 2.0 + x, y);
        let leads = |half: f64| self.clone().line(&[from, at(-half, 0.0)]).line(&[at(half, 0.0), to]);
        let round = || leads(30.0).ring(at(0.0, 0.0), 30.0);
        let curve = |point: &dyn Fn(f64) -> Place| (0..=48).map(|n| point(f64::from(n) / 48.0)).collect::<Vec<_>>();
        match kind {
            Kind::Resistor => {
                let tips = (0..6).map(|tip| at(12.0 * f64::from(tip) - 30.0, [13.0, -13.0][tip as usize % 2]));
                leads(36.0).line(&[vec![at(-36.0, 0.0)], tips.collect(), vec![at(36.0, 0.0)]].concat())
            }
            Kind::Inductor => {
                leads(44.0).line(&curve(&|t| at(88.0 * t - 44.0, -20.0 * (4.0 * PI * t).sin().abs().sqrt())))
            }
            Kind::Capacitor => {
                leads(8.0).line(&[at(-8.0, -27.0), at(-8.0, 27.0)]).line(&[at(8.0, -27.0), at(8.0, 27.0)])
            }
            Kind::Diode => leads(18.0)
                .line(&[at(-18.0, -21.0), at(18.0, 0.0), at(-18.0, 21.0), at(-18.0, -21.0)])
                .line(&[at(18.0, -22.0), at(18.0, 22.0)]),
            Kind::Switch => {
                leads(28.0).line(&[at(-28.0, 0.0), at(22.0, -30.0)]).ring(at(-28.0, 0.0), 4.0).ring(at(28.0, 0.0), 4.0)
            }
            Kind::VoltageSource => round()
                .line(&[at(-21.0, 0.0), at(-3.0, 0.0)])
                .line(&[at(-12.0, -9.0), at(-12.0, 9.0)])
                .line(&[at(13.0, -9.0), at(13.0, 9.0)]),
            Kind::CurrentSource => round().arrow(at(-20.0, 0.0), at(20.0, 0.0)),
            _ => round().line(&curve(&|t| at(9.0 * (TAU * t).sin(), 36.0 * t - 18.0))),
        }
    }

    fn battery(self, (x, y): Place, bottom: f64) -> Self {
        let middle = (y + bottom) / 2.0;
        self.line(&[(x, y), (x, middle - 9.0)])
            .line(&[(x - 32.0, middle - 9.0), (x + 32.0, middle - 9.0)])
            .line(&[(x - 14.0, middle + 9.0), (x + 14.0, middle + 9.0)])
            .line(&[(x, middle + 9.0), (x, bottom)])
    }

    fn earth(self, (x, y): Place) -> Self {
        let bar = |hand: Self, (drop, half): Place| hand.line(&[(x - half, y + drop), (x + half, y + drop)]);
        [(35.0, 26.0), (47.0, 16.0), (59.0, 7.0)].into_iter().fold(self.line(&[(x, y), (x, y + 35.0)]), bar)
    }
}

const TOP_LEFT: Place = (150.0, 130.0);
const TOP_RIGHT: Place = (560.0, 130.0);
const BOTTOM_RIGHT: Place = (560.0, 420.0);
const BOTTOM_LEFT: Place = (150.0, 420.0);

/// A source on the left, something along the top, and a resistor on the right.
fn one_loop(top: Kind) -> Hand {
    Hand::default()
        .element(Kind::VoltageSource, TOP_LEFT, BOTTOM_LEFT)
        .element(top, TOP_LEFT, TOP_RIGHT)
        .element(Kind::Resistor, TOP_RIGHT, BOTTOM_RIGHT)
        .line(&[BOTTOM_RIGHT, BOTTOM_LEFT])
}

fn element_at(diagram: &Diagram, point: impl Into<Point> + Copy) -> &Element {
    let is_there =
        |element: &&Element| diagram.symbol(&element.id).unwrap().bounds.inflate(8.0, 8.0).contains(point.into());
    diagram.network.elements.iter().find(is_there).unwrap_or_else(|| panic!("nothing there in {:?}", diagram.network))
}

fn assert_is_one_loop(diagram: &Diagram, top: Kind, placed: Affine) {
    assert_eq!((diagram.domain, diagram.network.elements.len()), (Domain::Circuit, 3), "{top:?} at {placed:?}");
    let [source, element, load] =
        [(150.0, 275.0), (355.0, 126.0), (560.0, 275.0)].map(|place| element_at(diagram, placed * Point::from(place)));
    assert_eq!([source.kind, element.kind, load.kind], [Kind::VoltageSource, top, Kind::Resistor], "at {placed:?}");
    let first = element.nodes.iter().position(|net| *net == source.nodes[0]).expect("the plus is at the top");
    let is_polar = [Kind::Diode, Kind::VoltageSource, Kind::CurrentSource].contains(&top);
    assert!(first == 0 || !is_polar, "{top:?} is reversed at {placed:?}");
    assert!(load.nodes.contains(&element.nodes[1 - first]) && load.nodes.contains(&source.nodes[1]));
    assert_eq!(diagram.network.nodes.len(), 3);
}

#[test]
fn every_element_is_read_with_its_direction_at_any_angle() {
    use Kind::*;
    let kinds = [Resistor, Capacitor, Inductor, Switch, AcSource, Diode, VoltageSource, CurrentSource];
    for (kind, degrees) in kinds.into_iter().flat_map(|kind| [0.0, 90.0, 215.0].map(|degrees: f64| (kind, degrees))) {
        let turn = Affine::rotate(degrees.to_radians());
        assert_is_one_loop(&recognize(&one_loop(kind).moved(turn).sketch()), kind, turn);
    }
}

#[test]
fn wires_end_on_terminals_or_on_each_other() {
    let diagram = recognize(&one_loop(Kind::Capacitor).earth((355.0, 420.0)).sketch());
    let terminals = diagram.symbols.iter().flat_map(|symbol| symbol.axis.into_iter().flatten().chain(symbol.pin));
    let ends = diagram.wires.iter().flat_map(|wire| [wire.path[0], wire.path[wire.path.len() - 1]]);
    let points: Vec<Point> = terminals.chain(ends).collect();
    assert_eq!(diagram.wires.len(), 5);
    assert!(points.iter().all(|point| points.iter().filter(|other| *other == point).count() > 1), "{points:?}");
    assert_eq!(element_at(&diagram, (150.0, 275.0)).nodes[1], "n0");
}

#[test]
fn separate_grounds_are_one_net() {
    let hand = Hand::default().battery(TOP_LEFT, 420.0).element(Kind::Inductor, TOP_LEFT, TOP_RIGHT).element(
        Kind::Resistor,
        TOP_RIGHT,
        BOTTOM_RIGHT,
    );
    let diagram = recognize(&hand.earth(BOTTOM_LEFT).earth(BOTTOM_RIGHT).sketch());
    assert_is_one_loop(&diagram, Kind::Inductor, Affine::IDENTITY);
}

#[test]
fn wires_that_cross_join_unless_one_hops() {
    let hop = (0..=8).map(|step| PI * f64::from(step) / 8.0).map(|a| (400.0 - 16.0 * a.cos(), 300.0 - 16.0 * a.sin()));
    let nets = |middle: Vec<Place>| {
        let hand = Hand::default()
            .element(Kind::VoltageSource, (100.0, 80.0), (100.0, 300.0))
            .element(Kind::Resistor, (100.0, 80.0), (400.0, 80.0))
            .line(&[(400.0, 80.0), (400.0, 520.0)])
            .line(&[vec![(100.0, 300.0)], middle, vec![(700.0, 300.0)]].concat())
            .element(Kind::Resistor, (700.0, 300.0), (700.0, 520.0))
            .element(Kind::Capacitor, (700.0, 520.0), (400.0, 520.0));
        recognize(&hand.sketch()).network.nodes.len()
    };
    assert_eq!((nets(hop.collect()), nets(Vec::new())), (4, 3));
}

#[test]
fn wires_that_cross_undotted_pass_where_the_joins_are_dotted() {
    let file = include_bytes!("../fixtures/regressions/crossing-undotted.png");
    let dotted_joins = image::load_from_memory(file).unwrap().into_rgba8();
    let count_nets = |image: &RgbaImage| recognize(&Sketch::Image(image.clone())).network.nodes.len();
    for (width, height) in [(900, 520), (540, 312), (1800, 1040)] {
        let resized = imageops::resize(&dotted_joins, width, height, imageops::Triangle);
        assert_eq!(count_nets(&resized), 4, "at width {width}");
    }
    let dotted_crossing = draw_filled_circle(&dotted_joins, (460, 260), 7, Rgba([0, 0, 0, 255]));
    assert_eq!(count_nets(&dotted_crossing), 3);
}

#[test]
fn a_wire_across_a_source_is_named_as_a_short() {
    let across = [TOP_LEFT, (40.0, 130.0), (40.0, 420.0), BOTTOM_LEFT];
    let diagram = recognize(&one_loop(Kind::Resistor).line(&across).sketch());
    assert!(problem_codes(&diagram).contains(&"shorted-source"), "{:?}", diagram.problems);
}

#[test]
fn a_lamp_is_not_passed_off_as_something_known() {
    let lamp = Hand::default()
        .line(&[TOP_LEFT, (325.0, 130.0)])
        .ring((355.0, 130.0), 30.0)
        .line(&[(334.0, 109.0), (376.0, 151.0)])
        .line(&[(334.0, 151.0), (376.0, 109.0)])
        .line(&[(385.0, 130.0), TOP_RIGHT]);
    let rest = Hand::default().battery(TOP_LEFT, 420.0).element(Kind::Resistor, TOP_RIGHT, BOTTOM_RIGHT);
    let diagram = recognize(&lamp.and(rest).line(&[BOTTOM_RIGHT, BOTTOM_LEFT]).sketch());
    assert_eq!(problem_codes(&diagram), ["doubtful"]);
    assert_eq!(diagram.problems[0].parts, [element_at(&diagram, (355.0, 130.0)).id.clone()]);
}

#[test]
fn a_circuit_is_read_between_two_patches_of_glare() {
    let mut photo = one_loop(Kind::Diode).picture((800, 600), 2.5, |_, ink| {
        let grey = 0.4 - 0.15 * ink;
        [grey, grey, grey, 1.0]
    });
    for (x, y, pixel) in photo.enumerate_pixels_mut() {
        let depth = (260.0 - f64::from(x)).min(80.0 - ((f64::from(y) - 275.0).abs() - 145.0).abs());
        let gain = 1.0 + (depth / 20.0).clamp(0.0, 1.0);
        pixel.0[..3].iter_mut().for_each(|channel| *channel = (f64::from(*channel) * gain) as u8);
    }
    assert_is_one_loop(&recognize(&Sketch::Image(photo)), Kind::Diode, Affine::IDENTITY);
}

#[test]
fn a_circuit_in_a_picture_does_not_hide_the_diagram_beside_it() {
    let read = |hand: Hand| {
        let reading = RECOGNIZER.read(&Sketch::Image(hand.scan((1400, 600), 2.5)), &Options::default()).unwrap();
        let mut domains: Vec<_> = reading.into_diagrams().iter().map(|diagram| diagram.domain).collect();
        domains.sort_by_key(|&domain| domain == Domain::Vibration);
        domains
    };
    assert_eq!(read(one_loop(Kind::Diode)), [Domain::Circuit]);
    let beside = oscillator().moved(Affine::translate((700.0, 0.0)));
    assert_eq!(read(one_loop(Kind::Diode).and(beside)), [Domain::Circuit, Domain::Vibration]);
}
