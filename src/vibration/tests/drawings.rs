use kurbo::Rect;

use super::{aimed, assert_near, boxed, diagram, settings, simulate};
use crate::Diagram;
use crate::vibration::{Model, Name, Simulation, Term, problems};

fn model(diagram: &Diagram) -> Model {
    Simulation::new(diagram, &settings("{}")).unwrap().model().clone()
}

#[test]
fn wobbly_parallels_share_one_axis() {
    let model = model(&aimed("k1=10 g m1; k2=20 m1 g; c1=1 g m1; f1=5 m1", &[7.0, -6.0, 192.0, 171.0]));
    assert_eq!((model.stiffness.len(), model.damping[0][0]), (1, 1.0));
    assert_near(model.stiffness[0][0], 30.0, 1e-12);
    assert_near(model.coordinates[0].direction.x, -1.0, 1e-12);
}

#[test]
fn a_body_slides_along_its_incline() {
    let direction = model(&aimed("k1 g m1; c1 g m1", &[25.0, 25.0])).coordinates[0].direction;
    assert_near(direction.angle().to_degrees(), -25.0, 1e-9);
}

#[test]
fn a_diagonal_damper_is_projected() {
    let model = model(&aimed("k1=10 g m1; c1=6 g m1", &[91.0, 43.0]));
    assert_eq!(model.coordinates.len(), 1);
    assert_near(model.damping[0][0], 3.0, 1e-9);
}

#[test]
fn springs_at_an_angle_give_two_axes_unless_a_floor_guides_the_body() {
    let square = model(&aimed("m1=1; k1=9 g m1; k2=16 g m1", &[2.0, 83.0]));
    assert_eq!(square.coordinates.iter().map(|it| it.id.as_str()).collect::<Vec<_>>(), ["m1.x", "m1.y"]);
    assert_eq!(square.stiffness, [[9.0, 0.0], [0.0, 16.0]]);

    let mut cart = aimed("m1=1; k1=9 g m1; k2=16 g m1", &[0.0, 60.0]);
    assert_near(model(&cart).stiffness[0][1], 16.0 * 0.5 * 0.75f64.sqrt(), 1e-9);
    cart.symbols
        .extend([boxed("m1", Rect::new(0.0, 0.0, 100.0, 60.0)), boxed("g1", Rect::new(-50.0, 62.0, 150.0, 80.0))]);
    assert_eq!(model(&cart).stiffness.len(), 1);
    assert_near(model(&cart).stiffness[0][0], 13.0, 1e-9);
}

#[test]
fn equations_read_as_in_a_textbook() {
    let name = |name: &Name| format!("{}{}", name.letter, name.subscript);
    let term = |term: &Term| {
        let sum: Vec<_> = term.coefficient.iter().map(|summand| name(&summand.name)).collect();
        let dots = "'".repeat(term.derivative.into());
        format!("{}({}){}{dots}", if term.negative { "-" } else { "+" }, sum.join("+"), name(&term.variable))
    };
    let json = r#"{"bases": {"m3": {"amplitude": 1, "waveform": {"shape": "step"}}}}"#;
    let simulation = simulate("m1; m2; k1 m3 m1; k2 m1 m2; c1 m1 m2; f1 m2", json);
    let side = |terms: &[Term]| terms.iter().map(term).collect::<String>();
    let written: Vec<_> =
        simulation.model().equations.iter().map(|it| side(&it.left) + " = " + &side(&it.right)).collect();
    assert_eq!(
        written,
        ["+(m1)x1''+(c1)x1'-(c1)x2'+(k1+k2)x1-(k2)x2 = +(k1)x3", "+(m2)x2''+(c1)x2'-(c1)x1'+(k2)x2-(k2)x1 = +()F1"]
    );
}

#[test]
fn assumed_values_are_marked_and_suit_the_written_ones() {
    let simulation = simulate("m1=1000; k1 g m1; c1 g m1", r#"{"values": {"c1": 7}}"#);
    let found: Vec<_> = simulation.model().parameters.iter().map(|it| (it.value, it.assumed)).collect();
    assert_eq!(found, [(1000.0, false), (40000.0, true), (7.0, false)]);
    assert!(simulation.model().coordinates[0].assumed);
    assert!(!simulate("k1 g m1; f1 m1", "{}").model().coordinates[0].assumed);
    assert!(simulate("c1 g m1", "{}").model().coordinates[0].velocity > 0.0);
    assert_near(simulate("m1=1; k1=1e6 g m1", "{}").model().playback_rate, 0.01, 1e-15);
}

#[test]
fn problems_name_the_part_at_fault() {
    let found = |text: &str| -> String {
        let found = problems(&diagram(text).network).into_iter();
        found.map(|it| format!("{}{} {}.", it.code, if it.blocking { "!" } else { "" }, it.parts.join(" "))).collect()
    };
    assert_eq!(found("k1 g m1; c1 m1 j1"), "");
    assert_eq!(found("k1 g j1"), "no-mass! k1.");
    assert_eq!(found("m1; f1 m1"), "unconnected! m1.");
    assert_eq!(found("k1 g m1; m2; k2 g g"), "idle k2.unconnected m2.");
    assert_eq!(found("k1 m1 m2"), "floating m1 m2.");
    assert_eq!(found("k1 g m1; k2 j1 j2; f1 j2"), "unsupported! k2 f1.");
    assert_eq!(found("k1=-3 g m1; f1=-3 m1"), "bad-value! k1.");
    assert_eq!(found("k1 g m1; k1 g m1; c1 m1"), "malformed! k1.malformed! c1.");
    assert_eq!(found(&(0..300).map(|i| format!("k{i} g m1;")).collect::<String>()), "too-large! .");
}
