//! Which edges touch, and how.

use kurbo::Point;

use super::Edge;
use crate::shapes::glyph::chain::End;

/// An end this near to an edge, short of it or past it, was meant to touch it.
const TOUCHING: f64 = 0.05;
/// The same as a share of the edge that ends, so that small details must come nearer.
const TOUCHING_SHARE: f64 = 0.3;
/// Two loops this near to each other, or a loop and a line, rest against each other.
const RESTING: f64 = 0.025;

/// How two edges touch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Touch {
    /// End to end.
    Corner,
    /// This end of the first edge touches the middle of the second.
    ConnectsTo(End),
    /// Both run on past the place.
    Intersection,
}

/// Two edges that touch.
#[derive(Debug, Clone, Copy)]
pub struct Contact {
    /// Their numbers.
    pub edges: (usize, usize),
    /// How they touch.
    pub touch: Touch,
}

pub fn find(edges: &[Edge], vertices: &[Vec<End>]) -> Vec<Contact> {
    let share_a_vertex = |a: usize, b: usize| {
        vertices.iter().any(|ends| [a, b].iter().all(|&edge| ends.iter().any(|end| end / 2 == edge)))
    };
    let contact = |(a, b): (usize, usize)| {
        if share_a_vertex(a, b) {
            return Some(Contact { edges: (a, b), touch: Touch::Corner });
        }
        if !edges[a].bounds.inflate(TOUCHING, TOUCHING).overlaps(edges[b].bounds) {
            return None;
        }
        let crossing = || meet(&edges[a], &edges[b]).then_some(Contact { edges: (a, b), touch: Touch::Intersection });
        ends_on(edges, b, a).or_else(|| ends_on(edges, a, b)).or_else(crossing)
    };
    (0..edges.len()).flat_map(|b| (0..b).map(move |a| (a, b))).filter_map(contact).collect()
}

fn ends_on(edges: &[Edge], a: usize, b: usize) -> Option<Contact> {
    let reach = TOUCHING.min(TOUCHING_SHARE * edges[a].length);
    let touches = |point: Point| edges[b].nearest(point).distance(point) < reach;
    let end = [2 * a, 2 * a + 1].into_iter().find(|&end| edges[a].has_ends() && touches(edges[a].tip(end)))?;
    Some(Contact { edges: (a, b), touch: Touch::ConnectsTo(end) })
}

fn meet(a: &Edge, b: &Edge) -> bool {
    let rests = |point: &Point| a.nearest(*point).distance(*point) < RESTING;
    b.lines().any(|line| a.crossing(line).is_some()) || (!(a.has_ends() && b.has_ends()) && b.points.iter().any(rests))
}
