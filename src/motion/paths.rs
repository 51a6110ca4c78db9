//! Polylines whose points are pinned to pieces.

use kurbo::{Point, Vec2};

use super::piece::Pieces;
use crate::Result;

/// A point that moves as `anchor` does in `piece`, or else turns with it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pin {
    pub point: Point,
    pub anchor: Point,
    pub piece: usize,
}

impl Pin {
    pub fn new(point: Point, piece: usize) -> Self {
        Self { point, anchor: point, piece }
    }
}

/// Polylines that follow a pose.
#[derive(Debug, Clone)]
pub struct Paths {
    pub(crate) pieces: Pieces,
    pins: Vec<Pin>,
    starts: Vec<u32>,
}

impl Paths {
    pub(crate) fn new(pieces: Pieces) -> Self {
        Self { pieces, pins: Vec::new(), starts: vec![0] }
    }

    pub(crate) fn push(&mut self, path: impl IntoIterator<Item = Pin>) {
        self.pins.extend(path);
        self.starts.push(self.pins.len() as u32);
    }

    /// Path `i` is the points from `starts[i]` up to `starts[i + 1]`.
    pub fn starts(&self) -> &[u32] {
        &self.starts
    }

    /// The points of all paths, when each node is offset as in `pose`.
    pub fn at(&self, pose: &[Vec2]) -> Result<Vec<Point>> {
        self.place(&self.pins, pose)
    }

    pub(crate) fn place(&self, pins: &[Pin], pose: &[Vec2]) -> Result<Vec<Point>> {
        self.pieces.check(pose)?;
        let anchor = |pin: &Pin| if self.pieces.turns(pin.piece) { pin.point } else { pin.anchor };
        Ok(pins.iter().map(|pin| pin.point + self.pieces.shift(pin.piece, anchor(pin), pose)).collect())
    }
}
