//! Anchoring relations: deep facts about three or more edges, which a mapping tends to match first.

use std::f64::consts::{PI, TAU};

use kurbo::Point;

use super::relations::{corners, positions};
use super::{Fact, Word};
use crate::shapes::perceive::{Figure, Touch};

/// Two edges within this of a straight line, in radians, are the bar of a T. Within it of each other, they merge.
const TOLERANCE: f64 = 0.3;

struct Junction {
    edges: [usize; 3],
    at: Point,
    kind: Word,
}

impl Junction {
    fn fact(&self) -> Fact {
        Fact::about(Word::Junction, &self.edges)
    }
}

pub fn all(figure: &Figure) -> Vec<Fact> {
    let mut facts = Vec::new();
    for cycle in &figure.cycles {
        match cycle.edges.len() {
            3 => facts.push(Fact::Of(Word::ThreeSided, corners(&cycle.edges).collect())),
            4 => facts.push(Fact::Of(Word::FourSided, corners(&cycle.edges).collect())),
            _ => {}
        }
    }
    let junctions: Vec<Junction> = figure.vertices.iter().filter_map(|ends| junction(figure, ends)).collect();
    for (number, a) in junctions.iter().enumerate() {
        facts.push(Fact::Of(a.kind, vec![a.fact()]));
        for b in junctions[..number].iter().filter(|b| b.edges.iter().any(|edge| a.edges.contains(edge))) {
            facts.extend(positions((a.fact(), a.at), (b.fact(), b.at), [Word::JunctionLeftOf, Word::JunctionAbove]));
        }
    }
    facts
}

/// The junction at a vertex, if exactly three edges meet there.
fn junction(figure: &Figure, ends: &[usize]) -> Option<Junction> {
    let mut edges: Vec<usize> = ends.iter().map(|end| end / 2).collect();
    for contact in &figure.contacts {
        if matches!(contact.touch, Touch::ConnectsTo(end) if ends.contains(&end)) {
            edges.push(contact.edges.1);
        }
    }
    edges.sort_unstable();
    edges.dedup();
    let kind = match *ends {
        [a, b, c] => kind([a, b, c].map(|end| figure.edges[end / 2].leaving(end).atan2())),
        _ => Word::OtherJunction,
    };
    Some(Junction { edges: edges.try_into().ok()?, at: figure.edges[ends[0] / 2].tip(ends[0]), kind })
}

/// Clowes's types, by the widest angle between the three edges.
fn kind(mut directions: [f64; 3]) -> Word {
    directions.sort_by(f64::total_cmp);
    let mut angles =
        [directions[1] - directions[0], directions[2] - directions[1], TAU + directions[0] - directions[2]];
    angles.sort_by(f64::total_cmp);
    match angles {
        [narrowest, ..] if narrowest < TOLERANCE => Word::OtherJunction,
        [.., widest] if widest > PI + TOLERANCE => Word::ArrowJunction,
        [.., widest] if widest < PI - TOLERANCE => Word::ForkJunction,
        _ => Word::TeeJunction,
    }
}
