//! Strings pieces of line together, end to end.

use kurbo::{Point, Vec2};

use crate::Stroke;

/// One end of a numbered piece: `2 * piece` for its first point, and one more for its last.
pub type End = usize;

/// Pieces in a row.
pub struct Chain {
    /// The end by which the chain enters each piece.
    pub entries: Vec<End>,
    /// Whether the last piece leads back to the first.
    pub closed: bool,
}

impl Chain {
    /// The points of all its pieces, and the first again if it is closed.
    pub fn points(&self, pieces: &[Stroke]) -> Stroke {
        let mut points: Stroke = self.entries.iter().flat_map(|&entry| inward(pieces, entry)).collect();
        if self.closed {
            points.push(points[0]);
        }
        points.dedup();
        points
    }
}

/// The points of a piece, starting at one of its ends.
pub fn inward(pieces: &[Stroke], end: End) -> impl Iterator<Item = Point> {
    let piece = &pieces[end / 2];
    (0..piece.len()).map(move |index| piece[if end.is_multiple_of(2) { index } else { piece.len() - 1 - index }])
}

/// Where an end is.
pub fn tip(pieces: &[Stroke], end: End) -> Point {
    let piece = &pieces[end / 2];
    piece[end % 2 * (piece.len() - 1)]
}

/// The way that a piece points out of an end, over its last `steps`.
pub fn heading(pieces: &[Stroke], end: End, steps: usize) -> Vec2 {
    inward(pieces, end).take(steps + 1).last().map_or(Vec2::ZERO, |inner| tip(pieces, end) - inner)
}

/// Follows `partners`, which gives for each end the end that it is joined to. Every piece is in one chain.
pub fn chains(partners: &[Option<End>]) -> Vec<Chain> {
    let mut used = vec![false; partners.len() / 2];
    let loose_ends = (0..partners.len()).filter(|&end| partners[end].is_none());
    let mut chains = Vec::new();
    for start in loose_ends.chain((0..partners.len()).step_by(2)) {
        let mut entries = Vec::new();
        let mut next = Some(start);
        while let Some(entry) = next.filter(|entry| !used[entry / 2]) {
            used[entry / 2] = true;
            entries.push(entry);
            next = partners[entry ^ 1];
        }
        if !entries.is_empty() {
            chains.push(Chain { entries, closed: next.is_some() });
        }
    }
    chains
}
