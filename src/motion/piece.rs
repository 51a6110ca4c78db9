//! A drawing as pieces, each of which an affine map moves.

use kurbo::{Affine, Point, Vec2};
use serde::{Deserialize, Serialize};

use crate::geometry::Frame;
use crate::{Error, Result};

/// The piece that never moves: walls, and writing that is no part.
pub(crate) const STILL: usize = 0;

/// A node, or the ground.
type End = Option<usize>;

/// Ink that moves as one.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Piece {
    Blend(Blend),
    /// It turns with the line between two nodes, which are drawn at `pins`, and stretches only along that.
    Bar {
        ends: [usize; 2],
        pins: [Point; 2],
    },
}

/// Ink that follows a blend of two nodes.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Blend {
    pub ends: [End; 2],
    pub frame: Frame,
    /// The weight of the second node for motion along the axis: its value at the frame's origin, and its slope.
    pub along: (f64, f64),
    /// Likewise for motion across the axis.
    pub across: (f64, f64),
}

/// All the pieces of one drawing.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Pieces {
    nodes: usize,
    pieces: Vec<Piece>,
}

/// Moves pictures of pieces. It can be serialized, to pass from a worker to the thread that draws.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PieceMotion(pub(crate) Pieces);

impl Blend {
    fn weight(&self, point: Point) -> f64 {
        self.along.0 + self.along.1 * self.frame.local(point).x
    }

    fn shift(&self, point: Point, pose: &[Vec2]) -> Vec2 {
        let [from, to] = self.ends.map(|end| end.and_then(|node| pose.get(node).copied()).unwrap_or_default());
        let axial = self.frame.direction * self.frame.direction.dot(to - from);
        let across = self.across.0 + self.across.1 * self.frame.local(point).x;
        from + axial * self.weight(point) + (to - from - axial) * across
    }
}

impl Piece {
    fn shift(&self, point: Point, pose: &[Vec2]) -> Vec2 {
        match *self {
            Self::Blend(ref blend) => blend.shift(point, pose),
            Self::Bar { ends, pins } => {
                let [from, to] = [0, 1].map(|end| pins[end] + pose.get(ends[end]).copied().unwrap_or_default());
                let (drawn, now) = (pins[1] - pins[0], to - from);
                let local = Frame { origin: pins[0], direction: drawn.normalize() }.local(point);
                let across = now.turn_90() / now.length().max(f64::MIN_POSITIVE);
                from + now * (local.x / drawn.length()) + across * local.y - point
            }
        }
    }

    fn transform(&self, pose: &[Vec2]) -> Affine {
        let (Self::Blend(Blend { frame: Frame { origin, .. }, .. }) | Self::Bar { pins: [origin, _], .. }) = *self;
        let moved = |step: Vec2| step + self.shift(origin + step, pose);
        let base = moved(Vec2::ZERO);
        let (x, y) = (moved(Vec2::new(1.0, 0.0)) - base, moved(Vec2::new(0.0, 1.0)) - base);
        Affine::new([x.x, x.y, y.x, y.y, origin.x + base.x, origin.y + base.y]) * Affine::translate(-origin.to_vec2())
    }
}

impl PieceMotion {
    /// The map of each piece, when each node is offset as in `pose`.
    pub fn at(&self, pose: &[Vec2]) -> Result<Vec<Affine>> {
        self.0.check(pose)?;
        Ok(self.0.pieces.iter().map(|piece| piece.transform(pose)).collect())
    }
}

impl Pieces {
    /// [`STILL`], and a rigid piece for each node.
    pub fn new(nodes: usize) -> Self {
        let frame = Frame { origin: Point::ZERO, direction: Vec2::new(1.0, 0.0) };
        let rigid = |end| Piece::Blend(Blend { ends: [end; 2], frame, along: (0.0, 0.0), across: (0.0, 0.0) });
        Self { nodes, pieces: std::iter::once(None).chain((0..nodes).map(Some)).map(rigid).collect() }
    }

    /// The piece that moves with a node.
    pub fn of_node(end: End) -> usize {
        end.map_or(STILL, |node| node + 1)
    }

    /// Returns the number of the new piece.
    pub fn add(&mut self, piece: Piece) -> usize {
        self.pieces.push(piece);
        self.pieces.len() - 1
    }

    pub fn turns(&self, piece: usize) -> bool {
        matches!(self.pieces[piece], Piece::Bar { .. })
    }

    /// Refuses a pose that is not one of this drawing.
    pub fn check(&self, pose: &[Vec2]) -> Result<()> {
        if pose.len() == self.nodes && pose.iter().all(|offset| offset.is_finite()) {
            return Ok(());
        }
        Err(Error::InvalidArgument(format!(
            "A pose of this diagram is a finite x and y for each of {} nodes.",
            self.nodes
        )))
    }

    /// How far a piece moves one of its points.
    pub fn shift(&self, piece: usize, point: Point, pose: &[Vec2]) -> Vec2 {
        self.pieces[piece].shift(point, pose)
    }

    pub fn select(&self, chosen: &[usize]) -> Self {
        Self { nodes: self.nodes, pieces: chosen.iter().map(|&piece| self.pieces[piece]).collect() }
    }

    /// The largest part of any node's motion by which two pieces would part at a point.
    pub fn parting(&self, a: usize, b: usize, point: Point) -> f64 {
        let (Piece::Blend(a), Piece::Blend(b)) = (&self.pieces[a], &self.pieces[b]) else { return f64::from(a != b) };
        let follows = |piece: &Blend, end: End| {
            let weight = piece.weight(point);
            f64::from(piece.ends[0] == end) * (1.0 - weight) + f64::from(piece.ends[1] == end) * weight
        };
        a.ends.iter().chain(&b.ends).map(|&end| (follows(a, end) - follows(b, end)).abs()).fold(0.0, f64::max)
    }
}
