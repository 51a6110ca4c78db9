//! One category: its examples, and what has been learned from them.

use std::sync::Arc;

use super::{LibraryOptions, Method};
use crate::shapes::embed::{Embedding, embed};
use crate::shapes::glyph::Glyph;
use crate::shapes::structure::{Match, Structure};
use crate::{Point, Result, Stroke};

/// An example that matches no generalization this strongly is another way to draw the thing.
const SAME_WAY: f64 = 0.3;
/// The weight of the nearest example against the mean of all, so that a rare way to draw the thing still counts.
const NEAREST: f32 = 0.3;

/// What is perceived in one drawing.
pub struct Features {
    pub glyph: Glyph,
    pub structure: Structure,
    /// Empty for the method that does without it.
    pub embedding: Embedding,
}

impl Features {
    pub fn of(strokes: &[Stroke], options: &LibraryOptions) -> Result<Self> {
        let glyph = Glyph::new(strokes)?;
        let embedding = if options.method == Method::Structure { Embedding::zeros(0) } else { embed(&glyph)? };
        Ok(Self { structure: Structure::of(&glyph, options.fact_limit), embedding, glyph })
    }
}

pub struct Example {
    pub id: u32,
    /// As they were drawn or traced.
    pub strokes: Vec<Stroke>,
    pub features: Features,
}

impl Example {
    /// Whether it is these strokes, but for the last digit of a number, which reading JSON may change.
    pub fn is(&self, strokes: &[Stroke]) -> bool {
        let same = |(a, b): (&Point, &Point)| a.distance(*b) <= 1e-12 * a.to_vec2().length();
        self.strokes.iter().map(Vec::len).eq(strokes.iter().map(Vec::len))
            && self.strokes.iter().flatten().zip(strokes.iter().flatten()).all(same)
    }
}

#[derive(Clone)]
pub struct Category {
    pub label: String,
    pub examples: Vec<Arc<Example>>,
    /// One for each way of drawing it.
    pub generalizations: Vec<Arc<Structure>>,
    /// The unit mean of the examples' embeddings.
    prototype: Embedding,
}

impl Category {
    pub fn new(label: &str) -> Self {
        Self { label: label.into(), examples: Vec::new(), generalizations: Vec::new(), prototype: Embedding::zeros(0) }
    }

    pub fn learn(&mut self, example: Arc<Example>, options: &LibraryOptions) -> Result<()> {
        let drawing = &example.features.structure;
        let full = self.generalizations.len() >= options.max_generalizations;
        match self.best_match(drawing)?.filter(|(_, found)| full || found.strength >= SAME_WAY) {
            Some((way, found)) => Arc::make_mut(&mut self.generalizations[way]).assimilate(drawing, &found.mapping),
            None => self.generalizations.push(Arc::new(drawing.clone())),
        }
        let sum = self.examples.iter().fold(example.features.embedding.clone(), |sum, it| sum + &it.features.embedding);
        self.prototype = sum.normalize();
        self.examples.push(example);
        Ok(())
    }

    /// The generalization that matches a drawing best, by its number.
    pub fn best_match(&self, drawing: &Structure) -> Result<Option<(usize, Match)>> {
        let matches: Result<Vec<_>> = self.generalizations.iter().map(|way| way.compare(drawing)).collect();
        Ok(matches?.into_iter().enumerate().max_by(|a, b| a.1.strength.total_cmp(&b.1.strength)))
    }

    /// How like its examples a drawing looks to the embedding: a cosine.
    pub fn resemblance(&self, embedding: &Embedding) -> f64 {
        let nearest = self.examples.iter().map(|it| it.features.embedding.dot(embedding)).fold(-1.0, f32::max);
        f64::from(NEAREST * nearest + (1.0 - NEAREST) * self.prototype.dot(embedding))
    }

    /// How like a generalization's the drawing's counts of each predicate are: a cosine.
    pub fn content_similarity(&self, drawing: &Structure) -> f64 {
        let each = self.generalizations.iter().map(|way| way.description().content_similarity(drawing.description()));
        each.fold(0.0, f64::max)
    }
}
