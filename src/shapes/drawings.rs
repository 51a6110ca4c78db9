//! Drawings for the tests, about 100 units across.

use std::f64::consts::TAU;

use kurbo::{Affine, Point, Vec2};

use crate::Stroke;

pub fn line(points: &[(i32, i32)]) -> Stroke {
    points.iter().map(|&(x, y)| Point::new(x.into(), y.into())).collect()
}

/// Part of a circle, between two shares of a clockwise turn from the right.
pub fn arc(centre: (f64, f64), radius: f64, from: f64, to: f64) -> Stroke {
    let at = |step: i32| Vec2::from_angle(TAU * (from + (to - from) * f64::from(step) / 40.0));
    (0..=40).map(|step| Point::from(centre) + at(step) * radius).collect()
}

pub fn moved(strokes: &[Stroke], by: Affine) -> Vec<Stroke> {
    strokes.iter().map(|stroke| stroke.iter().map(|&point| by * point).collect()).collect()
}

pub fn square() -> Vec<Stroke> {
    vec![line(&[(0, 0), (100, 0), (100, 100), (0, 100), (0, 0)])]
}

/// Walls, roof and door.
pub fn house() -> Vec<Stroke> {
    vec![
        line(&[(0, 40), (100, 40), (100, 100), (0, 100), (0, 40)]),
        line(&[(0, 40), (50, 0), (100, 40)]),
        line(&[(38, 100), (38, 65), (62, 65), (62, 100)]),
    ]
}

/// Head, two eyes and mouth.
pub fn face() -> Vec<Stroke> {
    let eye = |x| arc((x, 36.0), 7.0, 0.0, 1.0);
    vec![arc((50.0, 50.0), 50.0, 0.0, 1.0), eye(32.0), eye(68.0), arc((50.0, 52.0), 28.0, 0.08, 0.42)]
}

/// It points to the right.
pub fn arrow() -> Vec<Stroke> {
    vec![line(&[(0, 50), (100, 50)]), line(&[(70, 25), (100, 50), (70, 75)])]
}

pub fn zigzag() -> Vec<Stroke> {
    vec![line(&[(0, 30), (16, 70), (33, 30), (50, 70), (66, 30), (83, 70), (100, 30)])]
}
