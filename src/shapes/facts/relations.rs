//! Facts about two edges that touch or lie next to each other.

use std::collections::BTreeSet;

use kurbo::{Line, Point};

use super::{Fact, Word};
use crate::shapes::perceive::{Edge, Figure, Form, Touch};
use crate::sorting::SortByNumber;

/// How many of its nearest edges each edge may be adjacent to without touching.
const NEIGHBOURS: usize = 4;
/// The sine of the largest angle between parallel edges, 20°, and the cosine of the least between perpendicular ones.
const ALIGNED: f64 = 0.34;
/// The least ratio of two lengths that are the same.
const SAME_LENGTH: f64 = 0.75;
/// An offset along an axis counts if it is this share of the whole distance, and this long in glyph sizes.
const OFFSET_SHARE: f64 = 0.45;
const MIN_OFFSET: f64 = 0.04;

pub fn all(figure: &Figure) -> Vec<Fact> {
    let mut facts = Vec::new();
    for contact in &figure.contacts {
        let word = match contact.touch {
            Touch::Corner => Word::Corner,
            Touch::ConnectsTo(_) => Word::ConnectsTo,
            Touch::Intersection => Word::Intersection,
        };
        facts.extend([Word::Connected, word].map(|word| Fact::about(word, &[contact.edges.0, contact.edges.1])));
    }
    for cycle in figure.cycles.iter().filter(|cycle| cycle.edges.len() > 1) {
        let convexity = |&convex| if convex { Word::Convex } else { Word::Concave };
        facts.extend(
            cycle.convex.iter().zip(corners(&cycle.edges)).map(|(it, corner)| Fact::Of(convexity(it), vec![corner])),
        );
    }
    for (a, b) in adjacent_pairs(figure) {
        let edge = |number: usize| (Fact::Edge(number), figure.edges[number].centre);
        facts.extend(positions(edge(a), edge(b), [Word::LeftOf, Word::Above]));
        facts.extend(alignment(&figure.edges, a, b).into_iter().flatten());
    }
    facts
}

/// The corner between each edge of a ring and the next.
pub fn corners(ring: &[usize]) -> impl Iterator<Item = Fact> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| Fact::about(Word::Corner, &[a, b]))
}

/// Which of two things is left of the other and which is above, in the given words, where that is clear.
pub fn positions(a: (Fact, Point), b: (Fact, Point), words: [Word; 2]) -> impl Iterator<Item = Fact> {
    let offset = b.1 - a.1;
    let clear = move |&(along, _): &(f64, Word)| along.abs() > MIN_OFFSET.max(OFFSET_SHARE * offset.length());
    [offset.x, offset.y].into_iter().zip(words).filter(clear).map(move |(along, word)| {
        let (first, second) = if along > 0.0 { (&a.0, &b.0) } else { (&b.0, &a.0) };
        Fact::Of(word, vec![first.clone(), second.clone()])
    })
}

/// Pairs that touch, or are near with no edge between them. The lower number, which is the longer edge, is first.
fn adjacent_pairs(figure: &Figure) -> BTreeSet<(usize, usize)> {
    let edges = &figure.edges;
    let ordered = |(a, b): (usize, usize)| (a.min(b), a.max(b));
    let mut pairs: BTreeSet<_> = figure.contacts.iter().map(|contact| ordered(contact.edges)).collect();
    for (a, edge) in edges.iter().enumerate() {
        let middle = edge.points[edge.points.len() / 2];
        let others = (0..edges.len()).filter(|&b| b != a);
        let mut sights: Vec<_> = others.map(|b| (b, Line::new(middle, edges[b].nearest(middle)))).collect();
        sights.sort_rising(|it| it.1.p1.distance_squared(middle));
        for &(b, sight) in sights.iter().take(NEIGHBOURS) {
            if !(0..edges.len()).any(|c| c != a && c != b && edges[c].crossing(sight).is_some()) {
                pairs.insert(ordered((a, b)));
            }
        }
    }
    pairs
}

/// The orientation and relative length of two straight edges, if they are parallel or perpendicular.
fn alignment(edges: &[Edge], longer: usize, shorter: usize) -> Option<[Fact; 2]> {
    let (a, b) = (&edges[longer], &edges[shorter]);
    let (along_a, along_b) = (a.chord().normalize(), b.chord().normalize());
    let orientation = match (a.form, b.form) {
        (Form::Straight, Form::Straight) if along_a.cross(along_b).abs() < ALIGNED => Word::Parallel,
        (Form::Straight, Form::Straight) if along_a.dot(along_b).abs() < ALIGNED => Word::Perpendicular,
        _ => return None,
    };
    let length = if b.length > SAME_LENGTH * a.length { Word::SameLength } else { Word::LongerThan };
    Some([orientation, length].map(|word| Fact::about(word, &[longer, shorter])))
}
