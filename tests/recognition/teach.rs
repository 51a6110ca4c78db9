use std::f64::consts::FRAC_PI_2;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use chalkwork::teach::{GraphFormat, LinkKind, Opened, TaughtDomain};
use chalkwork::{Point, Sketch};
use kurbo::Affine;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::hand::Hand;

/// Tanks and pumps from left to right, joined by plain lines, within 800 × 300. And their boxes.
fn plant(kinds: &[&str], half: f64) -> (Hand, Vec<Value>) {
    let (mut hand, mut symbols) = (Hand::default(), Vec::new());
    for (&kind, x) in kinds.iter().zip([110.0, 300.0, 490.0, 680.0]) {
        let (left, top, right, bottom) = (x - half, 150.0 - half, x + half, 150.0 + half);
        hand = match kind {
            "tank" => hand.block((left, top), (right, bottom)),
            _ => hand.line(&[(left, top), (right, 150.0), (left, bottom), (left, top)]),
        };
        if !symbols.is_empty() {
            hand = hand.line(&[(right - 190.0, 150.0), (left, 150.0)]);
        }
        symbols.push(json!({ "kind": kind, "box": [left, top, right, bottom] }));
    }
    (hand, symbols)
}

fn run(folder: &Path, args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_chalkwork")).args(args).current_dir(folder).output().unwrap()
}

/// Holds `plant.chalkdomain`, which the command line has taught from two pictures.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("teach");
    fs::create_dir_all(&folder).unwrap();
    let page = |name: &str, kinds: &[&str], half| {
        let (hand, symbols) = plant(kinds, half);
        hand.scan((800, 300), 3.0).save(folder.join(name)).unwrap();
        json!({ "sketch": name, "symbols": symbols })
    };
    let first = page("one.png", &["tank", "pump", "tank", "pump"], 32.0);
    let lesson = json!([first, page("two.png", &["pump", "pump", "tank", "tank"], 40.0)]);
    fs::write(folder.join("lesson.json"), lesson.to_string()).unwrap();
    let output = run(&folder, &["teach", "lesson.json", "plant.chalkdomain", "--any-way", "pump"]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    folder
});

static DOMAIN: LazyLock<TaughtDomain> =
    LazyLock::new(|| TaughtDomain::from_file(&fs::read(FOLDER.join("plant.chalkdomain")).unwrap()).unwrap());

#[test]
fn the_command_line_prints_a_taught_network_and_names_a_file_that_is_no_domain() {
    plant(&["pump", "tank", "pump"], 36.0).0.scan((800, 300), 2.5).save(FOLDER.join("new.png")).unwrap();
    let output = run(&FOLDER, &["recognize", "--taught", "plant.chalkdomain", "--graph", "mermaid", "new.png"]);
    let expected = "flowchart LR\n  s1[\"pump\"]\n  s2[\"tank\"]\n  s3[\"pump\"]\n  s1 --- s2\n  s2 --- s3\n";
    assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
    let output = run(&FOLDER, &["recognize", "--taught", "lesson.json", "new.png"]);
    assert!(String::from_utf8(output.stderr).unwrap().contains("lesson.json: this is not a taught"));
}

#[test]
fn a_symbol_that_may_face_any_way_is_found_turned() {
    let upright = plant(&["pump", "tank", "pump"], 36.0).0.moved(Affine::rotate(FRAC_PI_2));
    let diagram = DOMAIN.recognize(&upright.sketch(), None).unwrap();
    assert_eq!(Vec::from_iter(diagram.symbols.iter().map(|it| &it.kind)), ["pump", "tank", "pump"]);
    assert_eq!(Vec::from_iter(diagram.network.elements.iter().map(|it| it.kind)), [LinkKind::Line; 2]);
}

#[test]
fn a_file_is_written_as_it_was_read_and_keeps_its_lesson_when_the_features_change() {
    let text = fs::read_to_string(FOLDER.join("plant.chalkdomain")).unwrap();
    let mut file: Value = serde_json::from_str(&text).unwrap();
    let again: Value = serde_json::from_str(&DOMAIN.to_file()).unwrap();
    assert!(again["lesson"] == file["lesson"] && again["learned"]["weights"] == file["learned"]["weights"]);
    file["learned"]["features"] = json!("of another release");
    let Ok(Opened::Lesson(lesson)) = Opened::read(file.to_string().as_bytes(), Some("works".into())) else {
        panic!("weights for other features were used");
    };
    assert_eq!((lesson.options().name.as_str(), lesson.pages().len()), ("works", 2));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn dots_and_scrawls_at_any_scale_give_a_network_that_exports(
        strokes in prop::collection::vec(prop::collection::vec((0..4, 0..4), 0..6), 0..6),
        exponent in -9..8,
    ) {
        let point = |&(x, y): &(i32, i32)| (Point::new(x.into(), y.into()).to_vec2() * 10_f64.powi(exponent)).to_point();
        let sketch = Sketch::from_strokes(strokes.iter().map(|it| it.iter().map(point).collect()).collect()).unwrap();
        let diagram = DOMAIN.recognize(&sketch, None).unwrap();
        prop_assert!(diagram.symbols.iter().all(|it| it.bounds.is_finite() && (0.0..=1.0).contains(&it.score)));
        prop_assert!(diagram.to_graph(GraphFormat::Graphviz).is_ok());
    }
}
