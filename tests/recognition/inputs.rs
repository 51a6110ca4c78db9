//! The same drawing as it may arrive, and input that is no drawing at all.

use chalkwork::{Options, Point, Rect, Sketch};
use image::RgbaImage;
use kurbo::Affine;
use proptest::prelude::*;

use crate::hand::{Hand, OSCILLATOR, oscillator};
use crate::{RECOGNIZER, netlist, problem_codes, recognize};

fn writing(lines: u32, words: u32) -> Hand {
    let places = (0..lines * words).map(|n| (30.0 + 187.0 * f64::from(n % words), 60.0 + 70.0 * f64::from(n / words)));
    places.zip((4..10).cycle()).fold(Hand::default(), |hand, (place, letters)| hand.word(place, letters))
}

#[test]
fn every_medium_gives_the_same_network() {
    type Medium = fn(f64, f64) -> [f64; 4];
    let media: [(&str, Medium); 5] = [
        ("dark ink on nothing", |_, ink| [0.0, 0.0, 0.0, ink]),
        ("light ink on nothing", |_, ink| [1.0, 1.0, 1.0, ink]),
        ("yellow chalk on green", |_, ink| [0.1 + 0.8 * ink, 0.25 + 0.6 * ink, 0.2 + 0.2 * ink, 1.0]),
        ("faint pencil", |_, ink| [0.9 - 0.2 * ink, 0.9 - 0.2 * ink, 0.85 - 0.2 * ink, 1.0]),
        ("blue pen in uneven light", |x, ink| {
            [(1.0 - ink) * (0.4 + 0.6 * x), (1.0 - ink) * (0.4 + 0.6 * x), 0.3 + 0.6 * x, 1.0]
        }),
    ];
    for (name, medium) in media {
        let picture = oscillator().picture((800, 600), 3.0, medium);
        assert_eq!(netlist(&recognize(&Sketch::Image(picture))), OSCILLATOR, "{name}");
    }
}

#[test]
fn strokes_may_be_in_any_unit() {
    for (scale, shift) in [(1e-4, 0.0), (1e3, -5e8), (1.0, 9e8)] {
        let moved = oscillator().moved(Affine::translate((shift, shift)) * Affine::scale(scale));
        assert_eq!(netlist(&recognize(&moved.sketch())), OSCILLATOR, "scaled by {scale}");
    }
}

#[test]
fn a_stray_mark_far_away_does_not_hide_the_drawing() {
    let hand = oscillator().line(&[(90_000.0, 70_000.0), (90_010.0, 70_005.0)]);
    assert_eq!(netlist(&recognize(&hand.sketch())), OSCILLATOR);
}

#[test]
fn diagrams_are_found_among_writing_on_a_board() {
    let place = |x: f64, y: f64| oscillator().moved(Affine::translate((x, y)) * Affine::scale(0.9));
    let board = writing(14, 5).and(place(1000.0, -50.0)).and(place(1300.0, 600.0));
    let chalk = board.picture((1920, 1080), 3.0, |_, ink| [0.15 + 0.7 * ink, 0.2 + 0.7 * ink, 0.17 + 0.7 * ink, 1.0]);
    for sketch in [Sketch::Image(chalk), board.sketch()] {
        let diagrams = RECOGNIZER.find_diagrams(&sketch, &Options::default()).unwrap();
        assert_eq!(diagrams.iter().map(netlist).collect::<Vec<_>>(), [OSCILLATOR; 2]);
        let options = Options { region: Some([1350.0, 700.0, 1900.0, 1050.0]), ..Options::default() };
        let picked = RECOGNIZER.recognize(&sketch, &options).unwrap();
        assert_eq!(netlist(&picked), OSCILLATOR);
        assert!(Rect::new(1380.0, 740.0, 1790.0, 990.0).contains_rect(picked.bounds().unwrap()));
    }
}

#[test]
fn a_diagram_is_found_on_a_long_page_of_notes() {
    let page = writing(30, 28).and(oscillator().moved(Affine::translate((2000.0, 2000.0))));
    assert_eq!(netlist(&recognize(&page.sketch())), OSCILLATOR);
}

#[test]
fn a_blank_page_or_writing_is_empty_and_says_so() {
    let blank = Hand::default();
    let pictures = [&blank, &writing(8, 4)].map(|hand| Sketch::Image(hand.scan((800, 600), 2.5)));
    for sketch in pictures.into_iter().chain([blank.sketch(), writing(8, 4).sketch()]) {
        let diagram = recognize(&sketch);
        assert_eq!(diagram.network, Default::default());
        assert_eq!(problem_codes(&diagram)[0], "empty");
    }
}

#[test]
fn bad_input_is_refused_with_a_code() {
    let code = |result: chalkwork::Result<Sketch>| result.unwrap_err().code();
    assert_eq!(code(Sketch::from_strokes(vec![vec![Point::new(0.0, f64::NAN)]])), "invalid-sketch");
    assert_eq!(code(Sketch::from_rgba(2, 2, vec![0; 17])), "invalid-sketch");
    assert_eq!(code(Sketch::from_rgba(100_000, 100_000, Vec::new())), "too-large");
    let to_and_fro = (0..6000).map(|turn| Point::new(f64::from(turn % 2), 0.0));
    assert_eq!(code(Sketch::from_strokes(vec![to_and_fro.collect()])), "too-large");
    let options = Options { region: Some([5.0, 0.0, 1.0, 1.0]), ..Options::default() };
    assert_eq!(RECOGNIZER.recognize(&oscillator().sketch(), &options).unwrap_err().code(), "invalid-argument");
}

fn assert_sound(sketch: &Sketch) {
    let diagram = recognize(sketch);
    assert!(diagram.symbols.iter().all(|symbol| symbol.bounds.is_finite() && (0.0..=1.0).contains(&symbol.score)));
    assert!(!problem_codes(&diagram).contains(&"malformed"), "{:?}", diagram.problems);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn degenerate_strokes_give_a_sound_diagram(
        strokes in prop::collection::vec(prop::collection::vec((-9..9, -9..9), 0..9), 0..12),
        scales in [prop::sample::select(vec![0.0, 1e-300, 1e-6, 30.0, 1e8]), prop::sample::select(vec![0.0, 30.0, 1e8])],
    ) {
        let point = |&(x, y): &(i32, i32)| Point::new(f64::from(x) * scales[0], f64::from(y) * scales[1]);
        assert_sound(&Sketch::from_strokes(strokes.iter().map(|s| s.iter().map(point).collect()).collect()).unwrap());
    }

    #[test]
    fn degenerate_images_give_a_sound_diagram(
        width in prop::sample::select(vec![1, 2, 7, 90, 20_000]),
        height in prop::sample::select(vec![1, 3, 60]),
        pattern in prop::collection::vec(any::<u8>(), 1..400),
    ) {
        let data = pattern.iter().copied().cycle().take((4 * width * height) as usize).collect();
        assert_sound(&Sketch::Image(RgbaImage::from_raw(width, height, data).unwrap()));
    }
}
