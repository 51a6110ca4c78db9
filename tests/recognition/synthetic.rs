//! A floor on whole-diagram accuracy, on seeded synthetic drawings. It catches a collapse; it does not measure real ink.

use chalkwork::compare::compare;
use chalkwork::{Diagram, Domain, Element, Kind, Network, Node, Sketch};
use kurbo::Affine;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::hand::Hand;
use crate::recognize;

const CASE_COUNT: usize = 24;
const MIN_RIGHT_COUNT: usize = 21;

/// A drawing and its ground truth.
type Case = (Hand, Diagram);

fn build_diagram(domain: Domain, elements: &[(Kind, [String; 2])]) -> Diagram {
    let mut ids: Vec<&String> = elements.iter().flat_map(|element| &element.1).collect();
    ids.sort();
    ids.dedup();
    let to_node = |id: &String| match &id[..1] {
        "g" => Node::new(id, Kind::Ground),
        "m" => Node::new(id, Kind::Mass),
        "p" => Node::new(id, Kind::Pivot),
        _ => Node::new(id, Kind::Net),
    };
    let elements =
        elements.iter().enumerate().map(|(index, (kind, ends))| Element::new(format!("e{index}"), *kind, ends.into()));
    let network = Network { nodes: ids.into_iter().map(to_node).collect(), elements: elements.collect() };
    Diagram { domain, network, ..Diagram::default() }
}

/// Masses in a row from a wall, each held by the elements of its entry in `stages`.
fn draw_chain(stages: Vec<Vec<Kind>>) -> Case {
    let (mut hand, mut elements) = (Hand::default().wall((0.0, -110.0), (0.0, 110.0)), Vec::new());
    for (index, kinds) in stages.iter().enumerate() {
        let left = 350.0 * index as f64;
        hand = hand.block((left + 230.0, -80.0), (left + 350.0, 80.0));
        for (slot, &kind) in kinds.iter().enumerate() {
            let y = 90.0 * slot as f64 - 45.0 * (kinds.len() - 1) as f64;
            let draw = if kind == Kind::Spring { Hand::spring } else { Hand::damper };
            hand = draw(hand, (left, y), (left + 230.0, y));
            let previous = if index == 0 { "g".into() } else { format!("m{index}") };
            elements.push((kind, [previous, format!("m{}", index + 1)]));
        }
    }
    (hand, build_diagram(Domain::Vibration, &elements))
}

/// A four-bar whose moving pins are displaced by `offsets`.
fn draw_four_bar(offsets: [f64; 4]) -> Case {
    let pins =
        [(0.0, 0.0), (50.0 + offsets[0], offsets[1] - 180.0), (330.0 + offsets[2], offsets[3] - 220.0), (380.0, 0.0)];
    let joints = Hand::default().fixed_pin(pins[0]).pivot(pins[1]).pivot(pins[2]).fixed_pin(pins[3]);
    let hand = pins.windows(2).fold(joints, |hand, pair| hand.bar(pair[0], pair[1]));
    let bars = [["g1", "p1"], ["p1", "p2"], ["p2", "g2"]].map(|ends| (Kind::Bar, ends.map(String::from)));
    (hand, build_diagram(Domain::Linkage, &bars))
}

/// A source, and then a series and a shunt element for each of `sections`.
fn draw_ladder(sections: Vec<[Kind; 2]>) -> Case {
    let mut hand = Hand::default().element(Kind::VoltageSource, (0.0, 0.0), (0.0, 260.0));
    let mut elements = vec![(Kind::VoltageSource, ["n1".into(), "n9".into()])];
    for (index, &[series, shunt]) in sections.iter().enumerate() {
        let (left, right) = (260.0 * index as f64, 260.0 * (index + 1) as f64);
        hand = hand.element(series, (left, 0.0), (right, 0.0)).element(shunt, (right, 0.0), (right, 260.0));
        hand = hand.line(&[(right, 260.0), (left, 260.0)]);
        let [before, after] = [index + 1, index + 2].map(|number| format!("n{number}"));
        elements.extend([(series, [before, after.clone()]), (shunt, [after, "n9".into()])]);
    }
    (hand, build_diagram(Domain::Circuit, &elements))
}

/// Reads the cases at random scales and slight rotations, as strokes and as scans by turns.
fn assert_floor<S: Strategy>(parameters: S, draw: fn(S::Value) -> Case) {
    let (mut runner, strategy) = (TestRunner::deterministic(), (parameters, 0.5..1.0, -0.15..0.15));
    let mut misread_indices = Vec::new();
    for index in 0..CASE_COUNT {
        let (parameters, scale, angle) = strategy.new_tree(&mut runner).unwrap().current();
        let (hand, expected) = draw(parameters);
        let hand = hand.moved(Affine::translate((120.0, 350.0)) * Affine::rotate(angle) * Affine::scale(scale));
        let sketch = if index % 2 == 0 { hand.sketch() } else { Sketch::Image(hand.scan((1280, 800), 2.5)) };
        if !compare(&expected, &recognize(&sketch)).unwrap().matches {
            misread_indices.push(index);
        }
    }
    assert!(CASE_COUNT - misread_indices.len() >= MIN_RIGHT_COUNT, "misread cases: {misread_indices:?}");
}

#[test]
fn synthetic_mass_spring_chains_meet_the_floor() {
    assert_floor(vec(vec(select(&[Kind::Spring, Kind::Damper]), 1..=2), 1..=3), draw_chain);
}

#[test]
fn synthetic_four_bars_meet_the_floor() {
    assert_floor(proptest::array::uniform4(-50.0..50.0), draw_four_bar);
}

#[test]
fn synthetic_ladder_circuits_meet_the_floor() {
    let passive = select(&[Kind::Resistor, Kind::Capacitor, Kind::Inductor]);
    assert_floor(vec(proptest::array::uniform2(passive), 1..=3), draw_ladder);
}
