use std::collections::{HashMap, HashSet};
use std::f64::consts::{SQRT_2, TAU};

use chalkwork::{Diagram, Element, Kind, Options, Point, Recognizer, Sketch};

use crate::hand::{Hand, Place};
use crate::{RECOGNIZER, recognize};

impl Hand {
    /// Writes from a top left corner, with capitals 30 high. A digit after `_` is a subscript.
    pub fn write(mut self, text: &str, (mut x, y): Place) -> Self {
        let letters: HashMap<char, Vec<Vec<Place>>> =
            serde_json::from_str(include_str!("../fixtures/letters.json")).unwrap();
        for (letter, before) in text.chars().zip([' '].into_iter().chain(text.chars())).filter(|it| it.0 != '_') {
            let (size, top) = if before == '_' { (1.9, y + 20.0) } else { (3.0, y) };
            let left = x;
            for stroke in letters.get(&letter).into_iter().flatten() {
                self.strokes.push(stroke.iter().map(|&(u, v)| Point::new(left + size * u, top + size * v)).collect());
                x = stroke.iter().fold(x, |right, point| right.max(left + size * point.0));
            }
            x += 7.0;
        }
        self
    }
}

/// Each part that has a name or a value, as `id name value`.
fn written(diagram: &Diagram) -> Vec<String> {
    let nodes = diagram.network.nodes.iter().map(|it| (&it.id, &it.name, it.value));
    let parts = nodes.chain(diagram.network.elements.iter().map(|it| (&it.id, &it.name, it.value)));
    let mut rows: Vec<_> = parts
        .filter(|part| part.1.is_some() || part.2.is_some())
        .map(|(id, name, value)| format!("{id} {} {}", name.as_deref().unwrap_or("-"), value.unwrap_or(f64::NAN)))
        .collect();
    rows.sort();
    rows
}

/// Two springs side by side, from a wall to a mass.
fn oscillator() -> Hand {
    Hand::default()
        .wall((100.0, 100.0), (100.0, 420.0))
        .spring((100.0, 180.0), (380.0, 180.0))
        .spring((100.0, 340.0), (380.0, 340.0))
        .block((380.0, 140.0), (560.0, 380.0))
}

pub fn divider() -> Hand {
    Hand::default()
        .element(Kind::VoltageSource, (150.0, 130.0), (150.0, 420.0))
        .element(Kind::Resistor, (150.0, 130.0), (560.0, 130.0))
        .element(Kind::Resistor, (560.0, 130.0), (560.0, 420.0))
        .line(&[(560.0, 420.0), (150.0, 420.0)])
        .write("12V", (35.0, 260.0))
        .write("4.7kΩ", (300.0, 70.0))
        .write("330Ω", (595.0, 260.0))
}

#[test]
fn a_circuit_takes_the_values_beside_its_parts_from_strokes_and_from_pixels() {
    for sketch in [divider().sketch(), Sketch::Image(divider().scan((800, 500), 3.0))] {
        assert_eq!(written(&recognize(&sketch)), ["r1 - 4700", "r2 - 330", "v1 - 12"]);
    }
}

#[test]
fn a_stroke_that_is_erased_from_a_label_and_drawn_again_is_read_as_at_first_sight() {
    let (all, remembering) = (divider().strokes, Recognizer::new().unwrap());
    let in_label = |index: &usize| all[*index].iter().all(|point| point.x >= 300.0 && point.y < 110.0);
    let mut texts = HashSet::new();
    for index in (0..all.len()).filter(in_label) {
        let others = [&all[..index], &all[index + 1..]].concat();
        for sketch in [others.clone(), [&others, &all[index..=index]].concat()].map(Sketch::Strokes) {
            let read = |recognizer: &Recognizer| recognizer.read(&sketch, &Options::default()).unwrap().lines;
            let (found, wanted) = (read(&remembering), read(&Recognizer::new().unwrap()));
            assert_eq!(found.len(), wanted.len());
            for (found, wanted) in found.iter().zip(&wanted).map(|(a, b)| (&a.spellings[0], &b.spellings[0])) {
                assert!(
                    found.text == wanted.text && (found.chance - wanted.chance).abs() < 1e-3,
                    "{found:?} and {wanted:?}"
                );
                texts.insert(found.text.clone());
            }
        }
    }
    assert!(texts.contains("4.7kΩ") && texts.len() > 4, "{texts:?}");
}

#[test]
fn a_definition_under_the_diagram_reaches_both_parts_of_its_name() {
    let hand = oscillator().write("k", (230.0, 115.0)).write("k", (230.0, 275.0)).write("5 kg", (430.0, 240.0));
    let diagram = recognize(&hand.write("k = 200", (200.0, 500.0)).sketch());
    assert_eq!(written(&diagram), ["k1 k 200", "k2 k 200", "m1 - 5"]);
}

#[test]
fn a_subscript_numbers_its_part() {
    let hand = oscillator().write("k_2 = 30", (180.0, 105.0)).write("k_1 = 75", (180.0, 265.0));
    assert_eq!(written(&recognize(&hand.sketch())), ["k1 k1 75", "k2 k2 30"]);
}

#[test]
fn a_handwritten_fraction_over_a_bar_is_read() {
    let fraction =
        oscillator().write("3", (410.0, 215.0)).line(&[(404.0, 254.0), (436.0, 254.0)]).write("4", (410.0, 263.0));
    assert_eq!(written(&recognize(&fraction.write("kg", (450.0, 240.0)).sketch())), ["m1 - 0.75"]);
}

#[test]
fn a_handwritten_diagonal_fraction_is_read() {
    let fraction =
        oscillator().write("3", (400.0, 220.0)).line(&[(413.0, 282.0), (443.0, 222.0)]).write("4", (438.0, 254.0));
    assert_eq!(written(&recognize(&fraction.write("kg", (475.0, 242.0)).sketch())), ["m1 - 0.75"]);
}

fn load_regression(name: &str) -> image::RgbaImage {
    image::open(format!("tests/fixtures/regressions/{name}.png")).unwrap().into_rgba8()
}

fn recognize_regression(name: &str) -> Diagram {
    recognize(&Sketch::Image(load_regression(name)))
}

fn list_elements(diagram: &Diagram, kind: Kind) -> Vec<&Element> {
    diagram.network.elements.iter().filter(|element| element.kind == kind).collect()
}

#[test]
fn printed_labels_give_value_frequency_and_phase() {
    let cases = [
        ("force-10N", Kind::Force, [Some(10.0), None, None]),
        ("force-cos-runs-as-sine", Kind::Force, [Some(10.0), Some(3.0 / TAU), Some(90.0)]),
        ("force-sin-omega", Kind::Force, [Some(10.0), None, Some(0.0)]),
        ("120-vac", Kind::AcSource, [Some(120.0 * SQRT_2), None, None]),
        ("source-sin-120pi", Kind::AcSource, [Some(5.0), Some(60.0), Some(0.0)]),
        ("current-4MA", Kind::CurrentSource, [Some(0.004), None, None]),
        ("k-lb-per-ft", Kind::Spring, [Some(50.0 * 14.593_903), None, None]),
    ];
    let round = |numbers: [Option<f64>; 3]| numbers.map(|number| number.map(|it| format!("{it:.5e}")));
    for (name, kind, expected) in cases {
        let diagram = recognize_regression(name);
        let actual = list_elements(&diagram, kind).into_iter().map(|it| round([it.value, it.frequency, it.phase]));
        assert_eq!(actual.collect::<Vec<_>>(), [round(expected)], "{name}");
    }
}

#[test]
fn two_phasors_keep_their_angles() {
    let diagram = recognize_regression("two-phases");
    let sources: Vec<_> = list_elements(&diagram, Kind::AcSource).iter().map(|it| (it.value, it.phase)).collect();
    assert_eq!(sources, [(Some(10.0), Some(0.0)), (Some(10.0), Some(90.0))]);
}

#[test]
fn a_printed_fraction_is_read_and_an_ambiguous_point_is_only_suggested() {
    let nodes = recognize_regression("fraction-half-kg").network.nodes;
    assert_eq!(nodes.iter().find(|node| node.kind == Kind::Mass).unwrap().value, Some(0.5));
    let diagram = recognize_regression("k-10.000");
    assert_eq!(list_elements(&diagram, Kind::Spring)[0].value, None);
    assert!(diagram.labels.iter().any(|label| label.suggestion == Some(10_000.0)));
}

#[test]
fn a_force_that_its_label_identifies_has_its_direction_and_can_be_deleted() {
    let (sketch, diagram) = (Sketch::Image(load_regression("force-10N")), recognize_regression("force-10N"));
    let force = diagram.symbols.iter().find(|symbol| symbol.kind == Kind::Force).unwrap();
    let [tail, head] = force.axis.unwrap();
    assert!(head.x > tail.x);
    let edit = serde_json::json!({ "action": "delete", "part": { "kind": "force", "at": tail.midpoint(head) } });
    let options = Options { edits: vec![serde_json::from_value(edit).unwrap()], ..Options::default() };
    assert!(list_elements(&RECOGNIZER.recognize(&sketch, &options).unwrap(), Kind::Force).is_empty());
}
