use std::f64::consts::TAU;

use chalkwork::edit::scribbled_out;
use chalkwork::{Point, Stroke};
use kurbo::Affine;
use proptest::prelude::*;

use crate::hand::{Hand, Place, along, oscillator};

/// The app's pen, in pixels.
const PEN: f64 = 3.5;

impl Hand {
    /// Legs that reach `reach(progress)` to either side of the way from one place to another.
    fn zigzag(self, from: Place, to: Place, legs: u32, reach: impl Fn(f64) -> f64) -> Self {
        let (at, length) = along(from, to);
        let progress = |leg: u32| f64::from(leg) / f64::from(legs);
        let tip = |leg: u32| at(length * progress(leg), reach(progress(leg)) * [1.0, -1.0][leg as usize % 2]);
        self.line(&(0..=legs).map(tip).collect::<Vec<_>>())
    }

    fn coil(self, from: Place, to: Place, turns: u32, radius: f64) -> Self {
        let (at, length) = along(from, to);
        let point = |step: u32| {
            let turn = f64::from(step) / 12.0;
            at(length * turn / f64::from(turns) + 0.6 * radius * (TAU * turn).cos(), radius * (TAU * turn).sin())
        };
        self.line(&(0..=12 * turns).map(point).collect::<Vec<_>>())
    }

    /// The last stroke, and then the same way back a little aside.
    fn and_back(mut self) -> Self {
        let last = self.strokes.last_mut().unwrap();
        last.extend(last.clone().into_iter().rev().map(|point| Point::new(point.x + 4.0, point.y + 3.0)));
        self
    }

    /// The strokes that its last one erases.
    fn erased(&self, pen: f64) -> Vec<usize> {
        let (last, earlier) = self.strokes.split_last().unwrap();
        scribbled_out(earlier, last, pen).unwrap()
    }
}

/// Drawings whose last stroke goes back and forth over or beside ink, and is meant to stay.
fn lookalikes(legs: u32) -> Vec<(&'static str, Hand)> {
    let blank = Hand::default;
    let line = || blank().line(&[(100.0, 100.0), (220.0, 100.0)]);
    let across = |hand: Hand, reach: f64| hand.zigzag((100.0, 100.0), (220.0, 100.0), legs, move |_| reach);
    let labelled_box = || blank().block((100.0, 60.0), (220.0, 140.0)).word((130.0, 108.0), 3);
    let disc = |radius: f64| move |progress: f64| radius * (1.0 - (2.0 * progress - 1.0).powi(2)).sqrt();
    let pin = |radius: f64| {
        let bars = blank().line(&[(20.0, 180.0), (100.0, 100.0)]).line(&[(100.0, 100.0), (220.0, 90.0)]);
        bars.ring((100.0, 100.0), radius).zigzag((100.0 - radius, 100.0), (100.0 + radius, 100.0), legs, disc(radius))
    };
    let diode = line().line(&[(135.0, 72.0), (185.0, 100.0), (135.0, 128.0), (135.0, 72.0)]);
    vec![
        ("a spring over a line", across(line(), 18.0)),
        ("a spring traced again", across(across(blank(), 18.0), 19.0)),
        ("a resistor over a wire", line().zigzag((135.0, 100.0), (185.0, 100.0), legs, |_| 11.0)),
        ("a coil over a line", line().coil((105.0, 100.0), (215.0, 100.0), legs / 2, 18.0)),
        ("hatching in one stroke", line().zigzag((100.0, 112.0), (220.0, 112.0), legs, |_| 15.0)),
        ("hatching there and back", line().zigzag((100.0, 112.0), (220.0, 112.0), legs, |_| 14.0).and_back()),
        (
            "hatching over hatching",
            blank().wall((100.0, 100.0), (220.0, 100.0)).zigzag((100.0, 112.0), (220.0, 112.0), legs, |_| 13.0),
        ),
        ("a shaded mass", across(labelled_box(), 38.0)),
        ("a mass shaded past its edge", across(labelled_box(), 46.0).and_back()),
        ("a mass shaded twice", across(across(labelled_box(), 36.0), 39.0).and_back()),
        ("a filled pin", pin(9.0)),
        ("a filled bob", pin(30.0).and_back()),
        ("a filled diode", diode.zigzag((136.0, 100.0), (185.0, 100.0), legs, |at| 29.0 * (1.0 - at)).and_back()),
        ("a line made bold", line().zigzag((160.0, 96.0), (160.0, 104.0), legs, |_| 60.0)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(8), ..Default::default() })]

    #[test]
    fn what_engineers_draw_back_and_forth_stays(legs in 6..40u32, angle in 0.0..TAU, scale in 0.6..2.0f64) {
        for (name, hand) in lookalikes(legs) {
            let moved = hand.moved(Affine::rotate(angle) * Affine::scale(scale));
            prop_assert!(moved.erased(PEN).is_empty() || (name == "a line made bold" && scale > 1.3), "{name}");
        }
    }

    #[test]
    fn a_scribble_erases_the_part_under_it_alone(legs in 14..30u32, angle in 0.0..TAU, unit in 0.01..100.0f64) {
        let spring = oscillator().strokes.len() - 6;
        let over = |y: f64| oscillator().zigzag((170.0, y), (362.0, y), legs, |_| 30.0);
        let erased = |hand: Hand| hand.moved(Affine::rotate(angle) * Affine::scale(unit)).erased(PEN * unit);
        prop_assert_eq!(erased(over(245.0)), [spring]);
        prop_assert_eq!(erased(over(335.0)), (spring + 1..spring + 5).collect::<Vec<_>>());
        prop_assert!(erased(over(520.0)).is_empty());
    }

    #[test]
    fn any_strokes_are_safe(strokes in prop::collection::vec(prop::collection::vec((-3..4i32, -3..4i32), 0..40), 1..4),
                            pen in prop::sample::select(vec![1e-300, 1e-9, 0.1, 1e300])) {
        let point = |(x, y): (i32, i32)| Point::new(x.into(), y.into());
        let strokes: Vec<Stroke> = strokes.into_iter().map(|it| it.into_iter().map(point).collect()).collect();
        let count = strokes.len();
        let erased = Hand { strokes }.erased(pen);
        prop_assert!(erased.iter().all(|&stroke| stroke + 1 < count));
    }
}

#[test]
fn a_plain_line_takes_a_scribble_there_and_back() {
    let line = Hand::default().line(&[(100.0, 100.0), (220.0, 100.0)]);
    assert_eq!(line.zigzag((95.0, 100.0), (225.0, 100.0), 12, |_| 18.0).and_back().erased(PEN), [0]);
}

#[test]
fn a_name_is_scribbled_out_of_its_box() {
    let mass = Hand::default().block((40.0, 20.0), (280.0, 180.0)).word((130.0, 108.0), 3);
    assert_eq!(mass.zigzag((120.0, 98.0), (190.0, 98.0), 12, |_| 28.0).erased(PEN), [1]);
}
