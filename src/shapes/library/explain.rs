//! Why a drawing is like a category, and where it falls short.

use serde::Serialize;
use tsify::Tsify;

use super::LikelyEdge;
use super::category::{Category, Features};
use crate::geometry::length;
use crate::shapes::facts::vocabulary::{Word, phrase};
use crate::shapes::glyph::Glyph;
use crate::shapes::glyph::polyline::centroid;
use crate::shapes::structure::Structure;
use crate::sme::{Expression, Mapping};
use crate::sorting::SortByNumber;
use crate::{Point, Result, Stroke};

/// What more than this share of a generalization's members have, it usually has.
const USUAL: f64 = 0.5;
/// The most things named as missing.
const MAX_MISSING: usize = 4;
/// Something whose centre is this far from the glyph's, in glyph sizes, is to one side.
const ASIDE: f64 = 0.15;
/// The words for a missing edge, the most telling first.
const EDGE_WORDS: [Word; 6] =
    [Word::Elliptical, Word::Dot, Word::Horizontal, Word::Vertical, Word::Curved, Word::Straight];
/// The candidate inferences that are worth naming.
const SHAPES: [Word; 2] = [Word::ThreeSided, Word::FourSided];
/// An unmatched edge that is on average this near to ink, in glyph sizes, was drawn but divided differently.
const INKED: f64 = 0.06;

/// A drawing side by side with the generalization of a category that it matches best.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Explanation {
    /// The category.
    pub label: String,
    /// The share of facts that match: the mean of the category's and the drawing's, from 0 to 1.
    pub coverage: f64,
    /// The drawing's edges.
    pub edges: Vec<DrawnEdge>,
    /// The generalization's edges.
    pub usual: Vec<LikelyEdge>,
    /// What the category usually has and this drawing lacks, the largest first.
    pub missing: Vec<Missing>,
}

/// An edge of the drawing.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct DrawnEdge {
    /// In the sketch's coordinates.
    #[tsify(type = "Point[]")]
    pub points: Stroke,
    /// The place in `usual` of the edge that it corresponds to.
    #[tsify(type = "number | null")]
    pub counterpart: Option<usize>,
}

/// Something that the drawing lacks.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Missing {
    /// In plain words, such as "a loop at the top left".
    pub text: String,
    /// The share of the generalization's members that have it.
    pub probability: f64,
    /// Its edges, as places in `usual`.
    pub edges: Vec<usize>,
}

impl Explanation {
    pub(super) fn of(category: &Category, drawing: &Features) -> Result<Self> {
        let (way, found) = category.best_match(&drawing.structure)?.unwrap_or_default();
        let usual = &category.generalizations[way];
        let edges = drawing.structure.parts.iter().enumerate().map(|(number, part)| DrawnEdge {
            points: part.points.iter().map(|&point| drawing.glyph.to_sketch * point).collect(),
            counterpart: (0..usual.parts.len()).find(|&edge| found.mapping.target_of(edge) == Some(number)),
        });
        Ok(Self {
            label: category.label.clone(),
            coverage: found.strength,
            edges: edges.collect(),
            usual: LikelyEdge::all(usual),
            missing: missing(usual, &found.mapping, &drawing.glyph),
        })
    }
}

/// Usual edges that nothing corresponds to, and the usual shapes that they would complete.
fn missing(usual: &Structure, mapping: &Mapping, drawing: &Glyph) -> Vec<Missing> {
    let description = usual.description();
    let to_ink = |point: &Point| {
        drawing.strokes.iter().flatten().map(|ink| ink.distance_squared(*point)).fold(f64::MAX, f64::min).sqrt()
    };
    let is_absent = |&edge: &usize| {
        let points = &usual.parts[edge].points;
        mapping.target_of(edge).is_none() && points.iter().map(to_ink).sum::<f64>() > INKED * points.len() as f64
    };
    let absent: Vec<usize> = (0..usual.parts.len()).filter(is_absent).collect();
    let name = |expression: &Expression, probability: f64, edges: Vec<usize>| {
        let text = format!("{} {}", phrase(expression.predicate), whereabouts(usual, &edges));
        Missing { text, probability, edges }
    };
    let lacking_edges = absent.iter().filter_map(|&edge| {
        let attributes = || description.expressions().map(|(_, it)| it).filter(|it| it.arguments == [edge]);
        let holds = |word: &Word| attributes().find(|it| it.predicate == word.predicate() && it.probability >= USUAL);
        Some(name(EDGE_WORDS.iter().find_map(holds)?, usual.probability(&usual.parts[edge]), vec![edge]))
    });
    let lacking_facts = mapping.inferences(description).into_iter().filter_map(|item| {
        let fact = description.expression(item).filter(|it| SHAPES.map(Word::predicate).contains(&it.predicate))?;
        let edges = description.entities_of(item);
        edges.iter().any(|edge| absent.contains(edge)).then(|| name(fact, fact.probability, edges))
    });
    let mut all: Vec<Missing> = lacking_edges.chain(lacking_facts).filter(|it| it.probability > USUAL).collect();
    let ink = |missing: &Missing| missing.edges.iter().map(|&edge| length(&usual.parts[edge].points)).sum::<f64>();
    all.sort_falling(ink);
    let mut named: Vec<Missing> = Vec::new();
    for missing in all {
        match named.iter_mut().find(|known| known.text == missing.text) {
            Some(known) => known.edges.extend(missing.edges),
            None => named.push(missing),
        }
    }
    named.truncate(MAX_MISSING);
    named
}

fn whereabouts(usual: &Structure, edges: &[usize]) -> &'static str {
    const PLACES: [[&str; 3]; 3] = [
        ["at the top left", "at the top", "at the top right"],
        ["on the left", "in the middle", "on the right"],
        ["at the bottom left", "at the bottom", "at the bottom right"],
    ];
    let centre = centroid(&edges.iter().map(|&edge| centroid(&usual.parts[edge].points)).collect::<Vec<_>>());
    let third = |offset: f64| usize::from(offset > -ASIDE) + usize::from(offset > ASIDE);
    PLACES[third(centre.y)][third(centre.x)]
}
