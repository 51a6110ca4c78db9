//! Mobility, rigid links, tidying and typed lengths.

use serde_json::json;

use super::*;
use crate::linkage::{Grashof, Mover, problems};

fn rigid_joints(simulation: &Simulation) -> Vec<String> {
    simulation.model().joints.into_iter().filter(|joint| !joint.rigid_with.is_empty()).map(|joint| joint.id).collect()
}

fn watt() -> Diagram {
    let pins = [
        ("g1", at(0.0, 0.0)),
        ("p1", at(200.0, 4.0)),
        ("p2", at(204.0, 62.0)),
        ("p3", at(201.0, 120.0)),
        ("g2", at(400.0, 122.0)),
    ];
    linkage(&pins, "g1-p1 p1-p2 p2-p3 p3-g2")
}

fn three_cranks(slip: f64) -> Diagram {
    let pins = [
        ("g1", at(0.0, 0.0)),
        ("g2", at(200.0, slip)),
        ("g3", at(400.0, 0.0)),
        ("p1", at(50.0, -100.0)),
        ("p2", at(250.0 + slip, -100.0)),
        ("p3", at(450.0, -100.0 - slip)),
    ];
    linkage(&pins, "g1-p1 g2-p2 g3-p3 p1-p2 p2-p3")
}

#[test]
fn mobility_comes_from_rank_and_not_from_counting() {
    let model = run(&three_cranks(0.0), json!({ "tidy": false })).model();
    assert_eq!((model.mobility, model.redundant), (1, 1));
    assert_eq!(run(&peaucellier([Vec2::ZERO; 6]), json!({})).model().mobility, 1);
    // Both of these have one more freedom by rank where they are drawn than they really have.
    let flat = [("g1", at(0.0, 0.0)), ("p1", at(100.0, 0.0)), ("p2", at(400.0, 0.0)), ("g2", at(300.0, 0.0))];
    assert_eq!(run(&linkage(&flat, "g1-p1 p1-p2 p2-g2"), json!({ "rigid": { "p1": false } })).model().mobility, 1);
    let taut = run(
        &linkage(&[("g1", at(0.0, 0.0)), ("p1", at(100.0, 0.0)), ("g2", at(300.0, 0.0))], "g1-p1 p1-g2"),
        json!({}),
    );
    assert_eq!((taut.model().mobility, taut.model().problems[0].code.as_str()), (0, "shaky"));
}

#[test]
fn three_sketched_cranks_are_tidied_so_that_they_turn() {
    let diagram = three_cranks(5.0);
    let mut simulation = run(&diagram, json!({}));
    let model = simulation.model();
    assert!(model.tidied && model.motor.unwrap().limits.is_none());
    assert_eq!(rigid_joints(&simulation), ["p2"]);
    let (tear, jump) = tear_and_jump(&diagram, &mut simulation);
    assert!(tear < 1e-6 && jump < 4.0, "{tear} {jump}");
}

#[test]
fn a_straight_pair_is_one_link_if_the_linkage_still_moves() {
    let simulation = run(&watt(), json!({}));
    let model = simulation.model();
    assert_eq!((model.mobility, model.traces[0].part.as_str()), (1, "p2"));
    assert!(model.four_bar.is_some() && !model.tidied);
    assert_eq!(rigid_joints(&simulation), ["p2"]);
    assert_eq!(run(&watt(), json!({ "rigid": { "p2": false } })).model().mobility, 2);

    let dead_centre = [("g1", at(0.0, 0.0)), ("p1", at(100.0, 0.0)), ("s1", at(400.0, 0.0))];
    assert!(run(&linkage(&dead_centre, "g1-p1 p1-s1"), json!({})).model().motor.unwrap().limits.is_none());
    let hanging = [("g1", at(0.0, 0.0)), ("p1", at(50.0, 100.0)), ("p2", at(103.0, 200.0))];
    assert_eq!(run(&linkage(&hanging, "g1-p1 p1-p2"), json!({})).model().mobility, 2);
    let seesaw = [("g1", at(0.0, 0.0)), ("p1", at(-100.0, 3.0)), ("p2", at(150.0, 0.0))];
    let model = run(&linkage(&seesaw, "p1-g1 g1-p2"), json!({})).model();
    assert_eq!((model.mobility, model.mover), (1, Mover::Gravity));
}

#[test]
fn one_motor_drives_a_five_bar_by_holding_its_other_crank() {
    let pins = [
        ("g1", at(0.0, 0.0)),
        ("p1", at(0.0, -60.0)),
        ("p2", at(150.0, -250.0)),
        ("p3", at(300.0, -80.0)),
        ("g2", at(300.0, 0.0)),
    ];
    let diagram = linkage(&pins, "g1-p1 p1-p2 p2-p3 p3-g2");
    assert_eq!(run(&diagram, json!({})).model().mover, Mover::Gravity);
    let mut simulation = run(&diagram, json!({ "motor": "g1" }));
    assert_eq!(simulation.model().motor.unwrap().held, ["g2"]);
    simulation.advance(1.0).unwrap();
    assert!(simulation.pose()[3].length() < 1e-9 && simulation.pose()[1].length() > 50.0);
    simulation.hold("p2", at(120.0, -220.0)).unwrap();
    assert!(simulation.state().places[2].distance(at(120.0, -220.0)) < 0.01);
}

#[test]
fn a_sketched_parallelogram_runs_as_drawn_and_is_exact_when_tidied() {
    let diagram = four_bar([300.0, 100.0, 306.0, 97.0], 1.0);
    let (tear, jump) = tear_and_jump(&diagram, &mut run(&diagram, json!({})));
    assert!(tear < 1e-6 && jump < 25.0, "{tear} {jump}");
    let tidied = run(&diagram, json!({ "tidy": true }));
    assert_eq!(tidied.model().four_bar.unwrap().grashof, Grashof::Parallelogram);
    let coupler = |places: &[Point]| places[2] - places[1];
    let start = coupler(&tidied.state().places);
    assert!(tidied.sweep(361).unwrap().iter().all(|state| (coupler(&state.places) - start).length() < 1e-3));
}

#[test]
fn typed_lengths_are_met_and_the_rest_are_kept() {
    let diagram = four_bar([300.0, 100.0, 280.0, 220.0], 1.0);
    let lengths = |json| run(&diagram, json).model().lengths.iter().map(|it| it.value).collect::<Vec<_>>();
    let assert_lengths = |json, expected: [f64; 4]| {
        let actual = lengths(json);
        assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{actual:?}");
    };
    assert_lengths(json!({ "lengths": { "b1": 0.05 } }), [0.05, 0.14, 0.11, 0.15]);
    assert_lengths(json!({ "lengths": { "b1": 0.6 }, "scale": 100 }), [0.6, 2.8, 2.2, 3.0]);
    assert_lengths(json!({ "lengths": { "b1": 2, "b2": 7, "b3": 9, "g1-g2": 6 } }), [2.0, 7.0, 9.0, 6.0]);
    let pose = run(&diagram, json!({ "lengths": { "b2": 3.5 }, "scale": 100 })).pose();
    assert!(pose[0].length() < 1e-6 && pose[3].length() < 1e-6, "the fixed pins stay");

    let model = run(&diagram, json!({ "lengths": { "b1": 1, "b2": 1, "b3": 1, "g1-g2": 4 } })).model();
    assert_eq!(
        (model.problems[0].code.as_str(), &model.problems[0].parts[..]),
        ("cannot-assemble", &["g1-g2".into()][..])
    );
}

#[test]
fn a_typed_length_carries_to_the_bars_that_tidying_made_equal_to_it() {
    let diagram = four_bar([300.0, 100.0, 306.0, 97.0], 1.0);
    let model = run(&diagram, json!({ "tidy": true, "lengths": { "b1": 1.5 }, "scale": 100 })).model();
    assert!((model.lengths[2].value - 1.5).abs() < 1e-9);
}

#[test]
fn problems_name_the_part_at_fault() {
    let found = |diagram: &Diagram| -> Vec<_> {
        problems(diagram).into_iter().map(|it| format!("{} {} {}", it.code, it.parts.join(","), it.blocking)).collect()
    };
    let pins = [("g1", at(0.0, 0.0)), ("p1", at(90.0, 0.0)), ("p2", at(0.0, 90.0)), ("p3", at(0.0, 90.0))];
    assert_eq!(found(&linkage(&pins, "")), ["no-bars  true"]);
    assert_eq!(found(&linkage(&pins[1..3], "p1-p2")), ["no-ground p1,p2 true"]);
    assert_eq!(found(&linkage(&pins[..3], "g1-p1")), ["unsupported p2 false"]);
    assert_eq!(found(&linkage(&pins, "g1-p1 p1-p2 p2-p3")), ["collapsed b3 true"]);
    let mut diagram = linkage(&pins[..2], "g1-p1");
    assert!(Simulation::new(&diagram, &settings(json!({ "lengths": { "b1": -1 } }))).is_err());
    diagram.symbols[1].pin = Some(at(f64::NAN, 0.0));
    assert_eq!(found(&diagram), ["malformed p1 true"]);
    assert!(Simulation::new(&diagram, &LinkageSettings::default()).is_err());
}
