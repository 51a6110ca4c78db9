use super::Form::{Curved, Dot, Elliptical, Straight};
use super::*;
use crate::Stroke;
use crate::shapes::drawings::{arc, face, house, line, square, zigzag};
use crate::shapes::facts::{describe, vocabulary::name};

fn figure(strokes: &[Stroke]) -> Figure {
    perceive(&Glyph::new(strokes).unwrap())
}

fn forms(strokes: &[Stroke]) -> Vec<Form> {
    figure(strokes).edges.iter().map(|edge| edge.form).collect()
}

/// How often each of the words is said of a drawing.
fn counts<const N: usize>(strokes: &[Stroke], words: [&str; N]) -> [usize; N] {
    let description = describe(&figure(strokes), 1000);
    words.map(|word| description.expressions().filter(|(_, fact)| name(fact.predicate) == word).count())
}

#[test]
fn a_square_is_the_same_however_it_is_drawn() {
    let from_the_middle_of_a_side = vec![line(&[(50, 0), (100, 0), (100, 100), (0, 100), (0, 0), (48, 0)])];
    let sides = [[(8, 0), (92, 0)], [(100, 92), (100, 8)], [(8, 100), (92, 100)], [(0, 8), (0, 92)]];
    let overshot = vec![line(&[(-9, 0), (100, 0), (100, 100), (0, 100), (0, 0)])];
    for strokes in [square(), overshot, from_the_middle_of_a_side, sides.map(|side| line(&side)).to_vec()] {
        assert_eq!(forms(&strokes), [Straight; 4]);
        let words = ["four-sided", "corner", "convex", "horizontal", "vertical", "perpendicular", "connected"];
        assert_eq!(counts(&strokes, words), [1, 4, 4, 2, 2, 4, 4]);
    }
}

#[test]
fn edges_run_on_across_gaps_and_stop_at_corners() {
    assert_eq!(forms(&[line(&[(0, 0), (45, 0)]), line(&[(100, 0), (55, 0)])]), [Straight]);
    assert_eq!(forms(&[arc((0.0, 0.0), 50.0, 0.0, 0.49), arc((0.0, 0.0), 50.0, 0.5, 0.99)]), [Elliptical]);
    assert_eq!(forms(&[arc((0.0, 0.0), 50.0, 0.0, 1.15)]), [Elliptical]);
    assert_eq!(forms(&zigzag()), [Straight; 6]);
    assert_eq!(forms(&face()), [Elliptical, Curved, Elliptical, Elliptical]);
    assert_eq!(forms(&[line(&[(0, 30), (0, 100)]), line(&[(0, 0)])]), [Straight, Dot]);
}

#[test]
fn the_three_ways_of_touching_are_told_apart() {
    let words = ["corner", "connects-to", "intersection", "connected"];
    let bar = || line(&[(0, 0), (100, 0)]);
    assert_eq!(counts(&[bar(), line(&[(0, 0), (0, 80)])], words), [1, 0, 0, 1]);
    assert_eq!(counts(&[bar(), line(&[(50, 2), (50, 80)])], words), [0, 1, 0, 1]);
    assert_eq!(counts(&[bar(), line(&[(50, -40), (50, 40)])], words), [0, 0, 1, 1]);
    assert_eq!(counts(&[bar(), line(&[(50, 30), (50, 80)])], words), [0, 0, 0, 0]);
}

#[test]
fn pairs_have_a_position_an_orientation_and_a_relative_length() {
    let words = ["above", "left-of", "parallel", "same-length", "longer-than"];
    assert_eq!(counts(&[line(&[(0, 0), (100, 0)]), line(&[(0, 40), (100, 40)])], words), [1, 0, 1, 1, 0]);
    assert_eq!(counts(&[line(&[(0, 0), (0, 100)]), line(&[(40, 30), (40, 70)])], words), [0, 1, 1, 0, 1]);
}

#[test]
fn a_notch_is_concave_whichever_way_the_pen_goes() {
    let mut dart = line(&[(50, 0), (100, 100), (50, 65), (0, 100), (50, 0)]);
    assert_eq!(counts(&[dart.clone()], ["convex", "concave"]), [3, 1]);
    dart.reverse();
    assert_eq!(counts(&[dart], ["convex", "concave"]), [3, 1]);
}

#[test]
fn junctions_have_clowes_types() {
    let words = ["arrow-junction", "fork-junction", "tee-junction", "other-junction"];
    let star = |tips: [(i32, i32); 3]| tips.map(|tip| line(&[(0, 0), tip]));
    assert_eq!(counts(&star([(-40, 40), (0, 80), (40, 40)]), words), [1, 0, 0, 0]);
    assert_eq!(counts(&star([(-50, -30), (0, 60), (50, -30)]), words), [0, 1, 0, 0]);
    assert_eq!(counts(&star([(-50, 0), (0, 60), (50, 0)]), words), [0, 0, 1, 0]);
    let vee_on_a_floor = [line(&[(-30, -50), (0, 0), (30, -50)]), line(&[(-50, 0), (50, 0)])];
    assert_eq!(counts(&vee_on_a_floor, words), [0, 0, 0, 1]);
    assert_eq!(counts(&house(), ["three-sided", "four-sided", "junction", "junction-left-of"]), [1, 1, 2, 1]);
}

#[test]
fn the_limit_keeps_anchors_and_outer_edges_and_cuts_inner_ones() {
    let framed = figure(&[square(), vec![arc((50.0, 50.0), 25.0, 0.0, 1.0)]].concat());
    let description = describe(&framed, 20);
    let said: Vec<_> = description.expressions().map(|(_, fact)| name(fact.predicate)).collect();
    assert!(said.len() <= 20 && said.contains(&"four-sided") && said.contains(&"straight"), "{said:?}");
    assert!(!said.contains(&"elliptical"), "the circle is the longest edge, but internal");
}
