//! Structure mapping over drawings: a drawing's facts, a generalization of several, and how well the two match.

use kurbo::Affine;

use super::facts::describe;
use super::glyph::Glyph;
use super::perceive::{Edge, perceive};
use crate::sketch::bounds;
use crate::sme::{self, Description, Generalization, Mapping, Parameters};
use crate::{Result, Stroke};

/// How far glyphs are stretched towards a square before their edges' places are compared.
const SQUARING: f64 = 0.75;
/// The difference between two edges' places, in glyph sizes, at which their affinity has fallen to 1/e.
const SPREAD: f64 = 0.3;
/// Edges whose places differ by more than this never correspond.
const REACH: f64 = 0.35;
/// The weight of an edge's extent and slant against its position.
const EXTENT: f64 = 0.7;
/// Merges per comparison. Geometry guides the first so well that more add little.
const ATTEMPTS: usize = 1;

/// An edge's centre, width, height and slant. It only steers the mapping: scores count qualitative facts alone.
#[derive(Debug, Clone, Copy)]
struct Place([f64; 5]);

impl Place {
    fn of(edge: &Edge, squaring: Affine) -> Self {
        let centre = squaring * edge.centre;
        let offsets = || edge.points.iter().map(|&point| squaring * point - centre);
        let size = bounds(offsets().map(|offset| offset.to_point())).unwrap_or_default().size();
        let covariance = offsets().map(|offset| offset.x * offset.y).sum::<f64>() / edge.points.len() as f64;
        // For a straight diagonal this is its width, signed: a uniform spread has a variance of a twelfth.
        let slant = 12.0 * covariance / size.max_side().max(f64::EPSILON);
        Self([centre.x, centre.y, EXTENT * size.width, EXTENT * size.height, EXTENT * slant / 2.0])
    }

    fn affinity(&self, other: &Self) -> f64 {
        let squared: f64 = self.0.iter().zip(other.0).map(|(a, b)| (a - b).powi(2)).sum();
        if squared < REACH * REACH { (-squared / (SPREAD * SPREAD)).exp() } else { 0.0 }
    }
}

/// An edge of a drawing or of a generalization.
#[derive(Debug, Clone)]
pub struct Part {
    /// As the first member that had it drew it, in glyph coordinates.
    pub points: Stroke,
    /// The number of members that have it.
    pub count: usize,
    place: Place,
}

/// The facts and edges of one drawing, or what several have in common. Entity `n` is part `n`.
#[derive(Debug, Clone)]
pub struct Structure {
    pub facts: Generalization,
    pub parts: Vec<Part>,
}

/// How a generalization maps to a drawing.
#[derive(Debug, Clone, Default)]
pub struct Match {
    pub mapping: Mapping,
    /// The mean of the two coverages, from 0 to 1.
    pub strength: f64,
}

impl Structure {
    pub fn of(glyph: &Glyph, fact_limit: usize) -> Self {
        let figure = perceive(glyph);
        let facts = Generalization::new(describe(&figure, fact_limit));
        let squaring = glyph.squaring(SQUARING);
        let part = |edge: Edge| Part { place: Place::of(&edge, squaring), points: edge.points, count: 1 };
        Self { facts, parts: figure.edges.into_iter().map(part).collect() }
    }

    pub fn description(&self) -> &Description {
        &self.facts.description
    }

    /// The share of members that have a part.
    pub fn probability(&self, part: &Part) -> f64 {
        part.count as f64 / self.facts.members as f64
    }

    pub fn compare(&self, drawing: &Self) -> Result<Match> {
        let (base, target) = (self.description(), drawing.description());
        let parameters = Parameters { attempts: ATTEMPTS, max_mappings: 1, ..Parameters::default() };
        let affinity = |b: usize, t: usize| self.parts[b].place.affinity(&drawing.parts[t].place);
        let mapping = sme::map_guided(base, target, &parameters, affinity)?.pop().unwrap_or_default();
        let (of_base, of_target) = mapping.coverage(base, target);
        Ok(Match { mapping, strength: (of_base + of_target) / 2.0 })
    }

    /// Adds a drawing, given the mapping that [`Self::compare`] found.
    pub fn assimilate(&mut self, drawing: &Self, mapping: &Mapping) {
        let origins = self.facts.assimilate(drawing.description(), mapping);
        let merged = origins.iter().filter_map(|origin| {
            match (origin.before.map(|it| &self.parts[it]), origin.case.map(|it| &drawing.parts[it])) {
                (Some(old), Some(new)) => {
                    let count = old.count + 1;
                    let mean = |axis: usize| old.place.0[axis] + (new.place.0[axis] - old.place.0[axis]) / count as f64;
                    Some(Part { points: old.points.clone(), count, place: Place(std::array::from_fn(mean)) })
                }
                (old, new) => old.or(new).cloned(),
            }
        });
        self.parts = merged.collect();
    }
}
