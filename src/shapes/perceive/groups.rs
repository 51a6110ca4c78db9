//! Connected and cyclic groups of edges.

use std::collections::VecDeque;

use imageproc::union_find::DisjointSetForest;
use kurbo::{BezPath, Point, Shape};

use super::{Edge, Form};
use crate::shapes::glyph::chain::End;
use crate::shapes::glyph::polyline::{area, turn};

/// The least area of a closed shape. Overtraced lines enclose less.
const MIN_AREA: f64 = 0.004;

/// A closed shape: edges in a ring, or one elliptical edge.
#[derive(Debug, Clone)]
pub struct Cycle {
    /// In order round the shape.
    pub edges: Vec<usize>,
    /// Whether the corner between each edge and the next is convex.
    pub convex: Vec<bool>,
    outline: BezPath,
}

impl Cycle {
    /// Whether a point is inside it.
    pub fn contains(&self, point: Point) -> bool {
        self.outline.contains(point)
    }

    fn new(edges: &[Edge], entries: &[End]) -> Option<Self> {
        let mut points = Vec::new();
        for &entry in entries {
            let start = points.len();
            points.extend(&edges[entry / 2].points);
            if entry % 2 == 1 {
                points[start..].reverse();
            }
        }
        let area = area(&points);
        let corners = entries.iter().zip(entries.iter().cycle().skip(1));
        let convex = |(&from, &to): (&End, &End)| {
            turn(-edges[from / 2].leaving(from ^ 1), edges[to / 2].leaving(to)) * area > 0.0
        };
        let mut outline = BezPath::new();
        outline.move_to(points[points.len() - 1]);
        points.iter().for_each(|&point| outline.line_to(point));
        let edges = entries.iter().map(|entry| entry / 2).collect();
        (area.abs() > MIN_AREA).then(|| Self { edges, convex: corners.map(convex).collect(), outline })
    }
}

/// For each of `count` things, the lowest number that the pairs connect it to.
pub fn components(count: usize, pairs: impl Iterator<Item = (usize, usize)>) -> Vec<usize> {
    let mut sets = DisjointSetForest::new(count);
    pairs.for_each(|(a, b)| sets.union(a, b));
    let mut first = vec![None; count];
    (0..count).map(|thing| *first[sets.root(thing)].get_or_insert(thing)).collect()
}

pub fn vertices(edges: usize, corners: &[(End, End)]) -> Vec<Vec<End>> {
    let mut vertices = vec![Vec::new(); 2 * edges];
    for (end, first) in components(2 * edges, corners.iter().copied()).into_iter().enumerate() {
        vertices[first].push(end);
    }
    vertices.retain(|ends| ends.len() > 1);
    vertices
}

/// The smallest ring through each edge, each once.
pub fn cycles(edges: &[Edge], vertices: &[Vec<End>]) -> Vec<Cycle> {
    let mut meeting: Vec<&[End]> = vec![&[]; 2 * edges.len()];
    vertices.iter().for_each(|ends| ends.iter().for_each(|&end| meeting[end] = ends));
    let mut cycles: Vec<Cycle> = Vec::new();
    for (number, edge) in edges.iter().enumerate() {
        let ring = if edge.form == Form::Elliptical { Some(vec![2 * number]) } else { shortest_ring(&meeting, number) };
        let Some(cycle) = ring.and_then(|entries| Cycle::new(edges, &entries)) else { continue };
        let same = |known: &Cycle| {
            known.edges.len() == cycle.edges.len() && known.edges.iter().all(|edge| cycle.edges.contains(edge))
        };
        if !cycles.iter().any(same) {
            cycles.push(cycle);
        }
    }
    cycles
}

/// The ends by which the ring enters its edges, found breadth first.
fn shortest_ring(meeting: &[&[End]], edge: usize) -> Option<Vec<End>> {
    let mut seen = vec![false; meeting.len() / 2];
    seen[edge] = true;
    let mut paths = VecDeque::from([vec![2 * edge]]);
    while let Some(path) = paths.pop_front() {
        let onward = meeting[path[path.len() - 1] ^ 1];
        if onward.contains(&(2 * edge)) {
            return Some(path);
        }
        for &entry in onward {
            if !std::mem::replace(&mut seen[entry / 2], true) {
                paths.push_back([&path[..], &[entry]].concat());
            }
        }
    }
    None
}
