//! An exact test of whether two coloured graphs are the same, which symmetry does not slow down.

use super::partition::{Coloured, Partition};

/// For each vertex of `a`, its image in `b`.
pub(super) fn isomorphism(a: &Coloured, b: &Coloured) -> Option<Vec<usize>> {
    let (cells_a, cells_b) = (Partition::of(a), Partition::of(b));
    if cells_a.trace != cells_b.trace {
        return None;
    }
    let mut images: Vec<usize> = cells_a.cell_of.iter().map(|&cell| cells_b.cell(cell)[0]).collect();
    // What is left falls into pieces. Sameness is an equivalence, so any piece that fits will do, and no choice among
    // like pieces is ever taken back.
    let mut spare = pieces(b, &cells_b);
    for piece in pieces(a, &cells_a) {
        let fit = |(index, other): (usize, &Piece)| Some((index, piece.onto(other)?));
        let (index, inner) = spare.iter().enumerate().find_map(fit)?;
        let other = spare.swap_remove(index);
        for (&vertex, image) in piece.vertices.iter().zip(inner) {
            images[vertex] = other.vertices[image];
        }
    }
    Some(images)
}

/// A connected part of what refinement leaves undecided, coloured by cell.
struct Piece {
    vertices: Vec<usize>,
    graph: Coloured,
    sorted_colours: Vec<u64>,
}

fn pieces(graph: &Coloured, cells: &Partition) -> Vec<Piece> {
    let mut seen: Vec<bool> = (0..graph.colours.len()).map(|vertex| cells.peers(vertex).len() == 1).collect();
    let mut found = Vec::new();
    for first in 0..seen.len() {
        let (mut vertices, mut open) = (Vec::new(), vec![first]);
        while let Some(vertex) = open.pop() {
            if !std::mem::replace(&mut seen[vertex], true) {
                vertices.push(vertex);
                open.extend(graph.arcs[vertex].iter().map(|arc| arc.0));
            }
        }
        if !vertices.is_empty() {
            vertices.sort_unstable();
            let graph = graph.induced(&vertices, |vertex| cells.cell_of[vertex] as u64);
            let mut sorted_colours = graph.colours.clone();
            sorted_colours.sort_unstable();
            found.push(Piece { vertices, graph, sorted_colours });
        }
    }
    found
}

impl Piece {
    /// Marks one vertex, and tries each that it could become.
    fn onto(&self, other: &Self) -> Option<Vec<usize>> {
        if self.sorted_colours != other.sorted_colours {
            return None;
        }
        let rarest = self.sorted_colours.chunk_by(|a, b| a == b).min_by_key(|run| run.len())?[0];
        let marked = self.marked(rarest).next()?;
        let trace = Partition::of(&marked).trace;
        let mut failures: Vec<Coloured> = Vec::new();
        for candidate in other.marked(rarest).filter(|candidate| Partition::of(candidate).trace == trace) {
            // A symmetry that takes a failure to this candidate takes the failure with it.
            if failures.iter().all(|failure| isomorphism(failure, &candidate).is_none()) {
                match isomorphism(&marked, &candidate) {
                    None => failures.push(candidate),
                    found => return found,
                }
            }
        }
        None
    }

    /// The graph with each vertex of a colour in turn given a colour of its own.
    fn marked(&self, colour: u64) -> impl Iterator<Item = Coloured> {
        (0..self.vertices.len()).filter(move |&vertex| self.graph.colours[vertex] == colour).map(|vertex| {
            let mut graph = self.graph.clone();
            graph.colours[vertex] = u64::MAX;
            graph
        })
    }
}
