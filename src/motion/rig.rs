//! Decides which piece of a diagram each point of ink belongs to. Each domain has its own way.

use kurbo::{Point, Rect};

use super::piece::{Pieces, STILL};
use crate::{Diagram, Domain, Kind, Result, linkage, vibration};

/// The moving parts of a diagram, fitted to its ink.
pub(crate) trait Rig {
    fn pieces(&self) -> &Pieces;

    /// The piece that a point of ink moves with.
    fn claim(&self, point: Point) -> Claim;

    /// A convex polygon around each part that may be painted inside.
    fn bodies(&self) -> Vec<Vec<Point>>;

    /// Whether a mark in this box stands within a part's reach, and yet is no part of it.
    fn is_label(&self, _mark: Rect) -> bool {
        false
    }

    /// The size of the largest unclaimed mark that belongs with the ink that it touches here, if the domain knows.
    fn largest_stray(&self, _touched: Point) -> Option<f64> {
        None
    }

    /// The piece of another line that passes through a point of this one, and so has a share in its pixel.
    fn crossing(&self, _point: Point, _piece: usize) -> Option<usize> {
        None
    }
}

/// What moves a point of ink.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Claim {
    pub piece: usize,
    /// Whether it lies on a floor, and so may belong to that as well.
    pub shared: bool,
    /// The length of line that shows a stroke to be drawing this part, and not only passing by.
    pub substance: f64,
}

impl Claim {
    pub const NONE: Self = Self::of(STILL, 0.0);

    pub const fn of(piece: usize, substance: f64) -> Self {
        Self { piece, shared: false, substance }
    }
}

/// `ink` must have points no farther apart along a line than half of `pen`, the width of a line.
pub(crate) fn fit(diagram: &Diagram, ink: &[Point], pen: f64) -> Result<Box<dyn Rig>> {
    Ok(match diagram.domain {
        Domain::Vibration => Box::new(vibration::motion::Rig::new(diagram, ink, pen)?),
        Domain::Linkage => Box::new(linkage::motion::Rig::new(diagram, ink, pen)?),
        Domain::Circuit => return Err(crate::Error::InvalidArgument("a circuit's ink does not move".into())),
    })
}

/// The size of a typical symbol: the unit in which a drawing's ink is judged.
pub(crate) fn typical_size(diagram: &Diagram) -> f64 {
    match diagram.domain {
        Domain::Vibration => vibration::motion::typical_size(diagram),
        Domain::Circuit => crate::circuit::picture::typical_size(diagram),
        Domain::Linkage => linkage::motion::typical_size(diagram),
    }
}

/// A box around all the ink that may move, with the floors beside it.
pub(crate) fn surroundings(diagram: &Diagram) -> Rect {
    let symbols = diagram.symbols.iter().filter(|symbol| symbol.kind != Kind::Ground || symbol.pin.is_some());
    let boxes = symbols.flat_map(|symbol| {
        let margin = symbol.bounds.size().max_side() / 2.0;
        let leads = crate::sketch::bounds(symbol.leads.iter().flatten().copied());
        [symbol.bounds, leads.unwrap_or(symbol.bounds)].map(|bounds| bounds.inflate(margin, margin))
    });
    boxes.reduce(|a, b| a.union(b)).unwrap_or_default()
}
