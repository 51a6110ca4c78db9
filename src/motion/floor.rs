//! The line that a body slides or rolls on, found in the ink since nothing need attach to it.

use kurbo::{Point, Rect};

use crate::geometry::Frame;
use crate::statistics::median;

/// Where a floor must show beyond each end of the body, in body lengths.
const BEYOND: (f64, f64) = (0.04, 0.24);
/// Where it may lie from the body's side, in body heights: from overlapping to under large wheels.
const BELOW: (f64, f64) = (-0.15, 0.5);
/// The stretch beyond each end is cut into this many bins, of which one may be empty.
const BINS: usize = 4;
/// The steepest that a floor may run against the body's direction of motion.
const MAX_SLOPE: f64 = 0.15;

pub(crate) struct Floor {
    frame: Frame,
    body: Rect,
    /// 1 or −1: the side of the body that it is on.
    side: f64,
    /// Its near edge: the distance from the frame's axis at the origin, and the slope.
    line: (f64, f64),
}

/// Where a point between a body's ends lies, on the side of its floor.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Level {
    /// Such as a wheel.
    Above,
    /// On the line, which may be the body's lower side too.
    On,
    /// Such as hatching.
    Below,
}

impl Floor {
    /// Looks for a line on one `side` of a `body`, which is given in a frame at its centre and along its motion.
    pub fn find(frame: Frame, body: Rect, side: f64, still_ink: &[Point]) -> Option<Self> {
        let edge = body.height() / 2.0;
        let band = edge + BELOW.0 * body.height()..edge + BELOW.1 * body.height();
        let mut nearest = [[f64::INFINITY; BINS]; 2];
        for point in still_ink.iter().map(|&point| frame.local(point)).filter(|point| band.contains(&(point.y * side)))
        {
            let beyond = point.x.abs() / body.width() - 0.5;
            if (BEYOND.0..BEYOND.1).contains(&beyond) {
                let bin = ((beyond - BEYOND.0) / (BEYOND.1 - BEYOND.0) * BINS as f64) as usize;
                let nearest = &mut nearest[usize::from(point.x > 0.0)][bin.min(BINS - 1)];
                *nearest = nearest.min(point.y * side);
            }
        }
        let [left, right] = nearest.map(|bins| {
            let middle = median(bins)?;
            let level = |depth: &&f64| (*depth - middle).abs() <= MAX_SLOPE * BEYOND.1 * body.width();
            (bins.iter().filter(level).count() >= BINS - 1).then_some(middle)
        });
        let slope = (right? - left?) / (body.width() * (1.0 + BEYOND.0 + BEYOND.1));
        (slope.abs() <= MAX_SLOPE).then_some(Self { frame, body, side, line: ((left? + right?) / 2.0, slope) })
    }

    /// `None` for a point that is not under the body, give or take `reach`.
    pub fn level(&self, point: Point, pen: f64, reach: f64) -> Option<Level> {
        let point = self.frame.local(point);
        let (beyond, out) = (point.x.abs() - self.body.width() / 2.0, point.y * self.side);
        let depth = out - self.line.0 - self.line.1 * point.x;
        match depth / pen {
            _ if out < 0.0 || beyond > reach || depth > self.body.height() * BELOW.1 => None,
            1.75.. => Some(Level::Below),
            -0.5.. => Some(Level::On),
            _ => (beyond <= 0.0).then_some(Level::Above),
        }
    }
}
