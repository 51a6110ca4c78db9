//! How displacements in metres sit on the drawing.

use kurbo::{Point, Vec2};

use super::geometry::{distance_outside, outline};
use super::layout::Layout;
use super::system::Vector;
use crate::Kind;

/// How far a node may stray, in diagonals of the diagram.
const STRAY: f64 = 0.11;
/// Stands in for the diagonal of a diagram that has no symbols, in sketch units.
const UNDRAWN_SIZE: f64 = 400.0;
/// How near a pointer must be to a free end, in lengths of its element's body.
const GRIP: f64 = 0.25;

impl Layout {
    /// The offset of each node, for displacements of the coordinates.
    pub fn pose(&self, displacements: &Vector) -> Vec<Vec2> {
        let mut pose = vec![Vec2::ZERO; self.diagram.network.nodes.len()];
        for (freedom, &displacement) in self.freedoms.iter().zip(displacements) {
            pose[freedom.node] += freedom.direction * displacement;
        }
        pose
    }

    /// How much of the drawing's room some displacements take, read as sketch units. At one they just fit.
    pub fn crowding(&self, displacements: &Vector) -> f64 {
        let pose = self.pose(displacements);
        let diagonal = self.diagram.bounds().map(|bounds| bounds.size().to_vec2().length());
        let stray = STRAY * diagonal.filter(|length| length.is_normal()).unwrap_or(UNDRAWN_SIZE);
        let links = self.spans.iter().enumerate().filter(|&(element, _)| self.kind(element) != Kind::Force);
        let stretches = links.filter_map(|(element, span)| {
            let [from, to] = self.topology.ends[element].map(|end| end.map_or(Vec2::ZERO, |node| pose[node]));
            Some((to - from).dot(self.directions[element]).abs() / span.as_ref()?.room)
        });
        stretches.chain(pose.iter().map(|offset| offset.length() / stray)).fold(0.0, f64::max)
    }

    /// The smallest body under a point when the nodes are at `pose`, or else a free end beside it.
    pub fn node_at(&self, point: Point, pose: &[Vec2]) -> Option<usize> {
        let nodes = || self.freedoms.iter().map(|freedom| (freedom.node, point - pose[freedom.node]));
        let bodies = nodes().filter_map(|(node, drawn)| {
            let symbol = self.diagram.symbol(&self.diagram.network.nodes[node].id)?;
            (distance_outside(&outline(symbol), drawn) == 0.0).then_some((node, symbol.bounds.area()))
        });
        let grips = |&(node, drawn): &(usize, Point)| {
            let mut links = self.topology.ends.iter().zip(&self.spans);
            self.diagram.network.nodes[node].kind == Kind::Junction
                && links.any(|(ends, span)| {
                    let end = ends.iter().position(|&end| end == Some(node));
                    end.zip(span.as_ref())
                        .is_some_and(|(end, span)| span.anchor(end).distance(drawn) < GRIP * span.body)
                })
        };
        bodies
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(node, _)| node)
            .or_else(|| nodes().find(grips).map(|(node, _)| node))
    }
}
