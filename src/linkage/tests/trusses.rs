//! Structures against the method of joints, worked by hand.

use serde_json::json;

use super::*;
use crate::linkage::Truss;

fn assert_tensions(truss: &Truss, expected: &[f64]) {
    let actual: Vec<f64> = truss.bars.iter().map(|bar| bar.tension).collect();
    assert_eq!(actual.len(), expected.len());
    assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{actual:?}");
}

/// Two 4 m bays, 3 m high, on a pin and a roller.
fn roof(slip: f64) -> Diagram {
    let pins =
        [("g1", at(0.0, 0.0)), ("p1", at(200.0 + slip, slip)), ("s1", at(400.0, -slip)), ("p2", at(200.0, -150.0))];
    linkage(&pins, "g1-p1 p1-s1 g1-p2 p2-s1 p1-p2")
}

#[test]
fn a_roof_truss_matches_the_method_of_joints() {
    let loads = json!({ "p1": { "x": 0, "y": 600 }, "p2": { "x": 160, "y": 0 } });
    let model = run(&roof(0.0), json!({ "loads": loads })).model();
    assert!(model.mobility == 0 && model.joints.iter().all(|joint| joint.rigid_with.is_empty()));
    let truss = model.truss.unwrap();
    assert_tensions(&truss, &[480.0, 480.0, -400.0, -600.0, 600.0]);
    for (reaction, expected) in truss.reactions.iter().zip([Vec2::new(-160.0, -240.0), Vec2::new(0.0, -360.0)]) {
        assert!((reaction.force - expected).length() < 1e-9, "{reaction:?}");
    }
}

#[test]
fn a_cantilever_has_a_bar_that_carries_nothing() {
    let pins = [
        ("g1", at(0.0, 0.0)),
        ("g2", at(0.0, 150.0)),
        ("p1", at(200.0, 0.0)),
        ("p2", at(200.0, 150.0)),
        ("p3", at(400.0, 0.0)),
    ];
    let truss = run(&linkage(&pins, "g1-p1 p1-p3 g1-p2 p1-p2 p2-p3 g2-p2"), json!({})).model().truss.unwrap();
    assert!(truss.assumed && truss.loads[0].joint == "p3");
    assert_tensions(&truss, &[4.0, 4.0, 5.0, 0.0, -5.0, -8.0].map(|thirds| 1000.0 * thirds / 3.0));
    assert_eq!(truss.bars[3].tension, 0.0);
}

#[test]
fn three_bars_share_a_load_by_their_stiffness() {
    let pins = [("g1", at(-150.0, 0.0)), ("g2", at(0.0, 0.0)), ("g3", at(150.0, 0.0)), ("p1", at(0.0, 200.0))];
    let model = run(&linkage(&pins, "g1-p1 g2-p1 g3-p1"), json!({})).model();
    let (cos, middle) = (0.8f64, 1000.0 / (1.0 + 2.0 * 0.8f64.powi(3)));
    assert_eq!(model.redundant, 1);
    assert_tensions(&model.truss.unwrap(), &[middle * cos * cos, middle, middle * cos * cos]);
}

#[test]
fn a_sketched_truss_with_typed_lengths_gives_the_textbook_forces() {
    let settings = json!({ "tidy": true, "lengths": { "b1": 4, "b5": 3 }, "loads": { "p1": { "x": 0, "y": 600 } } });
    assert_tensions(&run(&roof(6.0), settings).model().truss.unwrap(), &[400.0, 400.0, -500.0, -500.0, 600.0]);
}

#[test]
fn a_bar_between_fixed_pins_makes_a_truss_indeterminate() {
    let pins = [("g1", at(0.0, 0.0)), ("g2", at(400.0, 0.0)), ("p1", at(200.0, -150.0))];
    // The degree of indeterminacy is bars + reactions − 2 · joints.
    for (bars, expected) in [("g1-p1 p1-g2", 2 + 4 - 6), ("g1-p1 p1-g2 g1-g2", 3 + 4 - 6)] {
        let model = run(&linkage(&pins, bars), json!({})).model();
        assert_eq!((model.mobility, model.redundant), (0, expected), "{bars}");
    }
    let error = Simulation::new(&linkage(&pins[..2], "g1-g2"), &LinkageSettings::default()).unwrap_err();
    assert!(error.to_string().contains("Every pin is fixed"), "{error}");
}

#[test]
fn the_drawn_frame_of_a_mechanism_is_not_redundant() {
    let pins = [("g1", at(0.0, 0.0)), ("g2", at(300.0, 0.0)), ("p1", at(40.0, -90.0)), ("p2", at(280.0, -200.0))];
    let model = run(&linkage(&pins, "g1-p1 p1-p2 p2-g2 g1-g2"), json!({})).model();
    assert_eq!((model.mobility, model.redundant), (1, 0));
}
