//! From regions of a map to symbols in the sketch.

use kurbo::{Line, ParamCurveNearest, Point};

use super::{Map, Region};
use crate::{Kind, Symbol};

/// The area of the least stretch of wall worth showing.
const LEAST_WALL_CELLS: usize = 24;
/// In cells: a path wanders this far within the width of a band.
const WANDER: f64 = 1.5;

impl Map {
    /// A symbol with this outline, and no name yet.
    pub(crate) fn symbol(&self, kind: Kind, score: f64, outline: &[Point]) -> Symbol {
        let outline: Vec<Point> = outline.iter().map(|&point| self.to_sketch() * point).collect();
        Symbol { score, ..Symbol::new("", kind, outline) }
    }

    /// One symbol for each straight stretch of a wall.
    pub(crate) fn walls(&self, ground: &Region) -> Vec<Symbol> {
        let strips = ground.clone().strips().into_iter().enumerate();
        let shown = strips.filter(|(index, strip)| *index == 0 || strip.cells.len() >= LEAST_WALL_CELLS);
        shown.map(|(_, strip)| self.symbol(Kind::Ground, strip.score(self), &strip.hull())).collect()
    }

    /// The corners of a path through cells, in the sketch.
    pub(crate) fn path(&self, cells: &[Point]) -> Vec<Point> {
        corners(cells).into_iter().map(|point| self.to_sketch() * point).collect()
    }
}

fn corners(path: &[Point]) -> Vec<Point> {
    let [first, .., last] = *path else { return path.to_vec() };
    let stray = |point: &Point| Line::new(first, last).nearest(*point, 0.0).distance_sq;
    match path.iter().map(stray).enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((corner, stray)) if stray > WANDER * WANDER => {
            [corners(&path[..=corner]), corners(&path[corner..]).split_off(1)].concat()
        }
        _ => vec![first, last],
    }
}
