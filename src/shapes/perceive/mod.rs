//! From ink to edges: join strokes, split them at discontinuities, classify the endpoints, and group what runs on.
//!
//! All lengths here are in glyph sizes.

mod contacts;
mod edge;
mod endpoints;
mod groups;
mod network;
mod segments;
#[cfg(test)]
mod tests;

pub use contacts::{Contact, Touch};
pub use edge::{Edge, Form};
pub use groups::Cycle;

use super::glyph::Glyph;
use super::glyph::chain::End;
use crate::sorting::SortByNumber;

/// The most edges kept, the longest. The limit on facts is spent well before the last of them.
const MAX_EDGES: usize = 40;

/// A drawing as edges, and how they hang together.
#[derive(Debug, Clone)]
pub struct Figure {
    /// Longest first. Edge `n` has the ends `2n` and `2n + 1`.
    pub edges: Vec<Edge>,
    /// The places where two or more ends meet.
    pub vertices: Vec<Vec<End>>,
    /// Each pair of edges that touch.
    pub contacts: Vec<Contact>,
    /// For each edge, the first edge of its connected group.
    pub groups: Vec<usize>,
    /// The closed shapes.
    pub cycles: Vec<Cycle>,
}

/// Finds the edges of a glyph and their groups.
pub fn perceive(glyph: &Glyph) -> Figure {
    let segments = segments::find(&glyph.strokes);
    let links = endpoints::classify(&segments);
    let mut chains = endpoints::group(&segments, &links)
        .into_iter()
        .map(|chain| (Edge::new(&chain.points(&segments.lines), chain.closed), chain))
        .collect::<Vec<_>>();
    chains.sort_falling(|it| it.0.length);
    chains.truncate(MAX_EDGES);

    // Edges inherit the links of their outer segments.
    let mut edge_end = vec![None; 2 * segments.lines.len()];
    for (number, (_, chain)) in chains.iter().enumerate().filter(|(_, (edge, _))| edge.has_ends()) {
        edge_end[chain.entries[0]] = Some(2 * number);
        edge_end[chain.entries[chain.entries.len() - 1] ^ 1] = Some(2 * number + 1);
    }
    let corners: Vec<_> = links.iter().filter_map(|link| edge_end[link.ends.0].zip(edge_end[link.ends.1])).collect();
    let edges: Vec<Edge> = chains.into_iter().map(|(edge, _)| edge).collect();

    let vertices = groups::vertices(edges.len(), &corners);
    let contacts = contacts::find(&edges, &vertices);
    let groups = groups::components(edges.len(), contacts.iter().map(|contact| contact.edges));
    let cycles = groups::cycles(&edges, &vertices);
    Figure { edges, vertices, contacts, groups, cycles }
}
