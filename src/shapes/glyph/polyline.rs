//! Measures of a line given as points.

use kurbo::{Line, ParamCurveNearest, Point, Vec2};

use crate::geometry::length;

/// The mean of some points, of which there is at least one.
pub fn centroid(points: &[Point]) -> Point {
    (points.iter().fold(Vec2::ZERO, |sum, point| sum + point.to_vec2()) / points.len() as f64).to_point()
}

/// `count` points, at least two, spaced evenly from one end of the line to the other.
pub fn resample(points: &[Point], count: usize) -> Vec<Point> {
    let step = length(points) / (count - 1) as f64;
    let mut spaced = vec![points[0]];
    let mut walked = 0.0;
    for pair in points.windows(2) {
        let span = pair[0].distance(pair[1]);
        while spaced.len() < count - 1 && step * (spaced.len() as f64) < walked + span {
            spaced.push(pair[0].lerp(pair[1], (step * spaced.len() as f64 - walked) / span));
        }
        walked += span;
    }
    spaced.resize(count, points[points.len() - 1]);
    spaced
}

/// The signed angle from one direction to another, in radians. Clockwise on the page is positive.
pub fn turn(from: Vec2, to: Vec2) -> f64 {
    from.cross(to).atan2(from.dot(to))
}

/// How far the line strays from the chord between its ends.
pub fn bulge(points: &[Point]) -> f64 {
    let chord = Line::new(points[0], points[points.len() - 1]);
    points.iter().map(|&point| chord.nearest(point, 0.0).distance_sq).fold(0.0, f64::max).sqrt()
}

/// The area inside the line once it is closed: positive if it runs clockwise on the page.
pub fn area(points: &[Point]) -> f64 {
    points.windows(2).map(|pair| (pair[0] - points[0]).cross(pair[1] - points[0])).sum::<f64>() / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resampling_walks_round_corners_and_over_repeated_points() {
        let corner = [(0.0, 0.0), (0.0, 0.0), (2.0, 0.0), (2.0, 2.0)].map(Point::from);
        let expected = [(0.0, 0.0), (1.0, 0.0), (2.0, 0.0), (2.0, 1.0), (2.0, 2.0)].map(Point::from);
        assert_eq!(resample(&corner, 5), expected);
        assert_eq!(resample(&corner[..2], 3), [Point::ZERO; 3]);
        assert_eq!(area(&corner), 2.0);
    }
}
