use image::{Rgba, RgbaImage};
use kurbo::{Affine, Line, ParamCurveNearest, Point};
use proptest::prelude::*;

use super::*;
use crate::shapes::drawings::{arrow, face, house, line, moved, square, zigzag};

const METHODS: [Method; 3] = [Method::Combined, Method::Structure, Method::Embedding];

fn sketch(strokes: Vec<Stroke>) -> Sketch {
    Sketch::from_strokes(strokes).unwrap()
}

/// Elsewhere, larger, slanted, and with its strokes backwards and in the opposite order.
fn by_another_hand(strokes: &[Stroke]) -> Sketch {
    let mut strokes = moved(strokes, Affine::new([3.3, 0.15, -0.2, 3.0, 900.0, -40.0]));
    strokes.reverse();
    strokes.iter_mut().for_each(|stroke| stroke.reverse());
    sketch(strokes)
}

fn lesson() -> [(&'static str, Vec<Stroke>); 4] {
    [("house", house()), ("face", face()), ("right", arrow()), ("left", moved(&arrow(), Affine::FLIP_X))]
}

fn taught(method: Method) -> Library {
    let mut library = Library::new(LibraryOptions { method, ..LibraryOptions::default() }).unwrap();
    for (label, strokes) in lesson() {
        library.teach(label, &sketch(strokes)).unwrap();
    }
    library
}

#[test]
fn each_method_knows_what_it_was_taught_and_nothing_else() {
    for library in METHODS.map(taught) {
        for (label, strokes) in lesson() {
            assert_eq!(library.classify(&by_another_hand(&strokes)).unwrap().label.as_deref(), Some(label));
        }
        let new = library.classify(&sketch(zigzag())).unwrap();
        assert_eq!((new.label, new.ranked.len()), (None, 4), "{:?}", new.ranked);
    }
}

#[test]
fn a_picture_of_a_drawing_is_recognized_from_its_strokes() {
    let libraries = METHODS.map(taught);
    for (label, strokes) in lesson().into_iter().take(3) {
        let strokes = moved(&strokes, Affine::new([2.0, 0.0, 0.0, 2.0, 30.0, 30.0]));
        let lines: Vec<_> = strokes.iter().flat_map(|it| it.windows(2)).map(|it| Line::new(it[0], it[1])).collect();
        let inked = |at: Point| lines.iter().any(|line| line.nearest(at, 0.0).distance_sq < 4.0);
        let shade = |x: u32, y: u32| if inked(Point::new(x.into(), y.into())) { 40 } else { 235 };
        let picture = Sketch::Image(RgbaImage::from_fn(260, 260, |x, y| Rgba([shade(x, y), shade(x, y), 200, 255])));
        for library in &libraries {
            let guess = library.classify(&picture).unwrap();
            assert_eq!(guess.label.as_deref(), Some(label));
            assert!(guess.explanation.unwrap().coverage > 0.6, "{label}");
        }
    }
}

#[test]
fn an_explanation_pairs_the_edges_and_names_what_is_lacking() {
    let mut one_eyed = face();
    one_eyed.remove(1);
    let explanation = taught(Method::Combined).explain("face", &sketch(one_eyed)).unwrap();
    assert_eq!(explanation.missing.iter().map(|it| &it.text).collect::<Vec<_>>(), ["a loop on the left"]);
    assert_eq!(explanation.edges.len(), 3);
    for edge in &explanation.edges {
        let usual = &explanation.usual[edge.counterpart.unwrap()];
        assert!(edge.points[0].distance(Point::new(50.0, 50.0) + usual.points[0].to_vec2() * 100.0) < 2.0);
    }
}

#[test]
fn a_category_holds_two_ways_to_draw_it() {
    for mut library in METHODS.map(taught) {
        library.teach("house", &by_another_hand(&house()[..2])).unwrap();
        library.teach("house", &sketch(zigzag())).unwrap();
        let ways = library.category("house").unwrap().generalizations;
        assert_eq!(ways.iter().map(|way| way.members).collect::<Vec<_>>(), [2, 1]);
        assert_eq!(ways[0].edges.iter().filter(|edge| edge.probability == 0.5).count(), 3, "only one had a door");
        assert_eq!(library.classify(&by_another_hand(&zigzag())).unwrap().label.as_deref(), Some("house"));
    }
}

#[test]
fn each_change_is_one_step_of_undo() {
    let mut library = taught(Method::Structure);
    let before = library.export();
    library.rename("left", " right ").unwrap();
    assert_eq!(library.category("right").unwrap().examples.len(), 2);
    library.teach("home", &sketch(house())).unwrap();
    assert_eq!(library.classify(&sketch(house())).unwrap().taught.as_deref(), Some("home"));
    library.remove_example(library.category("face").unwrap().examples[0].id).unwrap();
    library.remove("right").unwrap();
    assert_eq!(library.labels(), ["home"]);
    assert!(library.teach("  ", &sketch(square())).is_err() && library.remove("right").is_err());
    assert!((0..4).all(|_| library.undo()));
    assert_eq!(library.export(), before);
}

#[test]
fn a_file_of_version_1_opens_and_is_written_back_the_same() {
    let file = r#"{"format":"chalkwork-library","version":1,"categories":[{"label":"✓","examples":[{"strokes":[[[0.0,6.5],[3.0,10.0],[10.0,0.0]]]}]}]}"#;
    let mut library = Library::new(LibraryOptions::default()).unwrap();
    assert_eq!(library.import(&format!("\u{feff}{file}\r\n"), "a.json"), Ok(1));
    assert_eq!(library.import(file, "a.json"), Ok(0));
    assert_eq!(library.export(), file);
}

#[test]
fn a_damaged_file_is_refused_by_name_and_changes_nothing() {
    let good = taught(Method::Structure).export();
    let mut library = Library::new(LibraryOptions::default()).unwrap();
    library.teach("box", &sketch(square())).unwrap();
    let before = library.export();
    let last_is_blank = format!(r#"{},{{"label":"x","examples":[{{"strokes":[]}}]}}]}}"#, &good[..good.len() - 2]);
    for (text, cause) in [
        (&good[..good.len() / 2], "is damaged: EOF"),
        (&good.replace("\"version\":1", "\"version\":2"), "is a library of version 2"),
        (&good.replace("\"left\"", "\"\""), "is damaged: a label"),
        (&last_is_blank, "is damaged at example 1 of “x”"),
        ("{}", "is not a Chalkwork shape library"),
    ] {
        let error = library.import(text, "mine.json").unwrap_err();
        assert!(error.to_string().starts_with(&format!("“mine.json” {cause}")), "{error}");
        assert_eq!((error.code(), library.export()), ("unreadable-file", before.clone()));
    }
}

#[test]
fn too_little_and_too_much_ink_are_refused() {
    let library = taught(Method::Structure);
    let code = |strokes| library.classify(&sketch(strokes)).unwrap_err().code();
    assert_eq!(code(vec![Vec::new()]), "invalid-sketch");
    assert_eq!(code(vec![line(&[(0, 0), (9, 9)]).repeat(1000)]), "too-large");
    assert_eq!(code(vec![line(&[(0, 0)]); 2001]), "too-large");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(7), ..ProptestConfig::with_cases(96) })]

    /// A coarse grid makes dots, repeated points, retraced lines and exact ties common.
    #[test]
    fn any_scribble_matches_itself(
        strokes in prop::collection::vec(prop::collection::vec((0..5, 0..5), 1..7), 1..6),
        scale in prop::sample::select(vec![1e-300, 1e-6, 1.0, 1e8]),
    ) {
        let drawing = sketch(moved(&strokes.iter().map(|it| line(it)).collect::<Vec<_>>(), Affine::scale(scale)));
        let mut library = Library::new(LibraryOptions::default()).unwrap();
        library.teach("it", &drawing).unwrap();
        let score = library.classify(&drawing).unwrap().ranked[0].score;
        prop_assert!((0.85..1.001).contains(&score), "{score}");
    }
}
