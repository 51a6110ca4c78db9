//! From edges to a ranked list of qualitative facts.

mod anchors;
mod attributes;
mod relations;
pub(crate) mod vocabulary;

use std::f64::consts::TAU;

use kurbo::Vec2;
use vocabulary::Word;

use super::perceive::{Edge, Figure};
use crate::sme::{Description, DescriptionBuilder, Item};

/// The directions in which the outer bounds of a drawing are probed.
const PROBES: usize = 16;
/// An edge this near to the outer bounds, in glyph sizes, reaches them.
const OUTER: f64 = 0.04;

/// A statement about edges, or an edge by its number.
#[derive(Debug, Clone)]
enum Fact {
    Edge(usize),
    Of(Word, Vec<Fact>),
}

impl Fact {
    fn about(word: Word, edges: &[usize]) -> Self {
        Self::Of(word, edges.iter().copied().map(Self::Edge).collect())
    }

    /// The last place that any of its edges has in the ranking.
    fn rank(&self, places: &[usize]) -> usize {
        match self {
            Self::Edge(edge) => places[*edge],
            Self::Of(_, parts) => parts.iter().map(|part| part.rank(places)).max().unwrap_or(0),
        }
    }

    fn size(&self) -> usize {
        match self {
            Self::Edge(_) => 0,
            Self::Of(_, parts) => 1 + parts.iter().map(Self::size).sum::<usize>(),
        }
    }

    fn state(&self, builder: &mut DescriptionBuilder) -> Item {
        match self {
            Self::Edge(edge) => *edge,
            Self::Of(word, parts) => {
                let arguments: Vec<Item> = parts.iter().map(|part| part.state(builder)).collect();
                builder.add(word.predicate(), &arguments)
            }
        }
    }
}

/// The most important facts about a figure, at most `limit` with those nested in others. Entity `n` is edge `n`.
///
/// Anchoring relations come first. The rest follow their edges: external ones, then those connected to an external
/// one, then internal ones, and the longer first within each class.
pub fn describe(figure: &Figure, limit: usize) -> Description {
    let places = rank_edges(figure);
    let mut anchors = anchors::all(figure);
    let mut others = [attributes::all(figure), relations::all(figure)].concat();
    anchors.sort_by_cached_key(|fact| fact.rank(&places));
    others.sort_by_cached_key(|fact| fact.rank(&places));
    let mut builder = DescriptionBuilder::new(figure.edges.len());
    for fact in anchors.iter().chain(&others) {
        if builder.expressions() + fact.size() <= limit {
            fact.state(&mut builder);
        }
    }
    builder.build()
}

/// Each edge's place in the ranking.
fn rank_edges(figure: &Figure) -> Vec<usize> {
    let edges = &figure.edges;
    let mut external = vec![false; edges.len()];
    for direction in (0..PROBES).map(|probe| Vec2::from_angle(TAU * probe as f64 / PROBES as f64)) {
        let reach =
            |edge: &Edge| edge.points.iter().map(|point| direction.dot(point.to_vec2())).fold(f64::MIN, f64::max);
        let reaches: Vec<f64> = edges.iter().map(reach).collect();
        let outermost = reaches.iter().copied().fold(f64::MIN, f64::max);
        external.iter_mut().zip(reaches).for_each(|(external, reach)| *external |= reach > outermost - OUTER);
    }
    let class = |edge: usize| {
        let attached = (0..edges.len()).any(|other| external[other] && figure.groups[other] == figure.groups[edge]);
        usize::from(!external[edge]) + usize::from(!attached)
    };
    (0..edges.len()).map(|edge| class(edge) * edges.len() + edge).collect()
}
