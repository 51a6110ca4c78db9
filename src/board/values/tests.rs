use kurbo::{Affine, Point, Rect};
use serde_json::{Value, from_value, json};

use super::{InkChange, PartValues, follow_ink, move_values, set_values};
use crate::board::{Board, convert_values};
use crate::geometry::{corners, sides};
use crate::linkage::tests::linkage;
use crate::photo::Homography;
use crate::text::TextLabel;
use crate::vibration::tests::{along, boxed, diagram};
use crate::{Diagram, Stroke};

const MASS_BOX: Rect = Rect::new(200.0, 50.0, 300.0, 150.0);
const LABEL_BOX: Rect = Rect::new(60.0, 20.0, 140.0, 50.0);

/// A spring from x = 50 to 150 and a mass. `label` is the spring's written value and the box of its writing.
fn create_oscillator(label: Option<(f64, Rect)>) -> Diagram {
    let mut diagram = diagram("m1; k1 g m1");
    diagram.symbols =
        vec![boxed("m1", MASS_BOX), along("k1", [(50.0, 100.0).into(), (150.0, 100.0).into()], [50.0; 2])];
    if let Some((value, bounds)) = label {
        diagram.network.elements[0].value = Some(value);
        diagram.labels.push(TextLabel { part: "k1".into(), value: Some(value), bounds, ..TextLabel::default() });
    }
    diagram
}

fn draw_spring() -> Stroke {
    (0..=10).map(|tooth| Point::new(50.0 + 10.0 * f64::from(tooth), 86.0 + 28.0 * f64::from(tooth % 2))).collect()
}

fn draw_label(area: Rect) -> Stroke {
    corners(area.inset(-2.0)).into()
}

fn type_value(diagram: &Diagram, values: &[PartValues], id: &str, fields: Value) -> Vec<PartValues> {
    set_values(diagram, values, id, from_value(fields).unwrap()).unwrap()
}

fn change_ink(values: &[PartValues], diagrams: &[Diagram], before: &[Stroke], after: &[Stroke]) -> Vec<PartValues> {
    follow_ink(values, diagrams, &InkChange { before, after, has_photo: false })
}

fn get_settings(diagram: &Diagram, values: &[PartValues]) -> Value {
    convert_values(diagram, values).unwrap().into()
}

#[test]
fn newer_writing_overrides_typed_value() {
    let values = type_value(&create_oscillator(None), &[], "k1", json!({ "value": 50 }));
    assert_eq!(get_settings(&create_oscillator(None), &values)["values"], json!({ "k1": 50.0 }));
    let labelled = create_oscillator(Some((200.0, LABEL_BOX)));
    assert_eq!(get_settings(&labelled, &values)["values"], json!({}));
    let retyped = type_value(&labelled, &values, "k1", json!({ "value": 50 }));
    assert_eq!(get_settings(&labelled, &retyped)["values"], json!({ "k1": 50.0 }));
}

#[test]
fn another_reading_of_unchanged_ink_keeps_typed_value() {
    let values = type_value(&create_oscillator(Some((700.0, LABEL_BOX))), &[], "k1", json!({ "value": 200 }));
    for label in [None, Some((100.0, LABEL_BOX.inset(1.0)))] {
        assert_eq!(get_settings(&create_oscillator(label), &values)["values"], json!({ "k1": 200.0 }));
    }
    let decimal_point = vec![LABEL_BOX.center()];
    let edited = change_ink(&values, &[], &[draw_label(LABEL_BOX)], &[draw_label(LABEL_BOX), decimal_point]);
    assert_eq!(get_settings(&create_oscillator(Some((7.0, LABEL_BOX))), &edited)["values"], json!({}));
}

#[test]
fn label_that_is_erased_and_written_again_overrides_typed_value() {
    let labelled = create_oscillator(Some((200.0, LABEL_BOX)));
    let values = type_value(&labelled, &[], "k1", json!({ "value": 50 }));
    let values = change_ink(&values, &[], &[draw_spring(), draw_label(LABEL_BOX)], &[draw_spring()]);
    assert_eq!(get_settings(&create_oscillator(None), &values)["values"], json!({ "k1": 50.0 }));
    assert_eq!(get_settings(&labelled, &values)["values"], json!({}));
}

#[test]
fn entry_without_baseline_overrides_present_writing_but_not_later_writing() {
    let values: Vec<PartValues> =
        from_value(json!([{ "kind": "spring", "at": { "x": 90, "y": 99 }, "value": 77 }])).unwrap();
    let labelled = [create_oscillator(Some((200.0, LABEL_BOX)))];
    let values = change_ink(&values, &labelled, &[draw_spring()], &[draw_spring(), vec![Point::ZERO]]);
    assert_eq!(get_settings(&labelled[0], &values)["values"], json!({ "k1": 77.0 }));
    let extended = create_oscillator(Some((2000.0, LABEL_BOX.with_size((100.0, 30.0)))));
    assert_eq!(get_settings(&extended, &values)["values"], json!({}));
}

#[test]
fn newer_waveform_overrides_typed_step_and_keeps_typed_amplitude() {
    let mut diagram = diagram("m1; k1 g m1; f1 m1");
    diagram.symbols = vec![along("f1", [Point::ZERO, (80.0, 0.0).into()], [0.0; 2])];
    let values = type_value(&diagram, &[], "f1", json!({ "value": 3, "waveform": { "shape": "step" } }));
    diagram.network.elements[1].phase = Some(0.0);
    let settings = get_settings(&diagram, &values);
    assert_eq!((&settings["values"], &settings["forces"]), (&json!({ "f1": 3.0 }), &json!({})));
}

#[test]
fn entry_is_removed_with_most_of_its_ink_and_not_before() {
    let diagram = create_oscillator(None);
    let values = type_value(&diagram, &[], "k1", json!({ "value": 50 }));
    let mut values = type_value(&diagram, &values, "m1", json!({ "value": 2 }));
    let mut strokes = vec![draw_spring(), draw_label(MASS_BOX.inset(-20.0))];
    strokes.extend(sides(&corners(MASS_BOX)).map(|side| vec![side.p0, side.p1]));
    // The mass's four sides go one by one, then its label, and then the spring. No diagram is read meanwhile.
    for expected_count in [2, 2, 1, 1, 1, 0] {
        values = change_ink(&values, &[], &strokes, &strokes[..strokes.len() - 1]);
        strokes.pop();
        assert_eq!(values.len(), expected_count, "with {} strokes left", strokes.len());
    }
}

#[test]
fn erasing_a_mark_on_a_photographed_part_keeps_its_entry() {
    let values = type_value(&create_oscillator(None), &[], "k1", json!({ "value": 50 }));
    let mark = [vec![Point::new(90.0, 80.0), Point::new(110.0, 120.0)]];
    assert_eq!(follow_ink(&values, &[], &InkChange { before: &mark, after: &[], has_photo: true }).len(), 1);
}

fn create_three_pin_linkage() -> Diagram {
    let pins = [("g1", (0, 0)), ("g2", (200, 0)), ("g3", (400, 0)), ("p1", (100, -150)), ("p2", (300, -150))];
    linkage(&pins.map(|(id, (x, y))| (id, Point::new(x.into(), y.into()))), "g1-p1 g2-p1 g2-p2 g3-p2")
}

#[test]
fn linkage_values_become_settings() {
    let diagram = create_three_pin_linkage();
    let values = from_value::<Vec<PartValues>>(json!([
        { "kind": "ground", "at": { "x": 400, "y": 10 }, "length": 2, "whole": { "scale": 100, "gravity": true } },
        { "kind": "bar", "at": { "x": 40, "y": -60 }, "length": 1.8, "traces": [{ "along": 0.5 }] },
        { "kind": "pivot", "at": { "x": 100, "y": -150 }, "load": null, "mass": 3, "later": "field" },
        { "kind": "pivot", "at": { "x": 900, "y": 900 }, "mass": 5 },
    ]));
    let expected = json!({
        "lengths": { "b1": 1.8, "g2-g3": 2.0 }, "scale": 100.0, "mover": "gravity", "rigid": {}, "masses": { "p1": 3.0 },
        "loads": {}, "traces": [{ "part": "b1", "along": 0.5, "across": 0.0 }],
    });
    assert_eq!(get_settings(&diagram, &values.unwrap()), expected);
}

#[test]
fn saved_model_with_lengths_for_every_pair_of_pins_opens() {
    let settings = json!({ "lengths": { "g1-g2": 2, "g2-g2": 2, "g3-g2": 2 } });
    let file = json!({ "format": "chalkwork-board", "version": 2, "models": [{ "diagram": create_three_pin_linkage(), "settings": settings }] });
    let board = Board::read(file.to_string().as_bytes()).unwrap();
    assert_eq!(board.models[0].settings["lengths"], json!({ "g1-g2": 2.0 }));
}

#[test]
fn moved_values_follow_pairs_scale_and_newer_writing() {
    let from = create_three_pin_linkage();
    let values = type_value(&from, &[], "p1", json!({ "mass": 3, "whole": { "scale": 100 } }));
    let values = type_value(&from, &values, "b1", json!({ "length": 2 }));
    let values = type_value(&from, &values, "b2", json!({ "length": 4 }));
    let mut to = from.clone();
    Homography::from(Affine::scale(2.0)).map_diagram(&mut to);
    to.network.elements[3].value = Some(2.5);
    let pairs = [("p1", "p2"), ("b1", "b4"), ("b2", "b3")].map(|(from, to)| (from.into(), to.into()));
    let settings = get_settings(&to, &move_values(&values, &from, &to, &pairs));
    assert_eq!((&settings["masses"], &settings["lengths"]), (&json!({ "p2": 3.0 }), &json!({ "b3": 4.0 })));
    assert!((settings["scale"].as_f64().unwrap() - 200.0).abs() < 2.0);
}
