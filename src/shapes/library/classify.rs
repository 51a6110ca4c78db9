//! Guesses which category a drawing belongs to: a cheap shortlist, then structure mapping on the few.

use serde::Serialize;
use tsify::Tsify;

use super::category::{Category, Features};
use super::{Explanation, Library, Method};
use crate::shapes::strokes_of;
use crate::sorting::SortByNumber;
use crate::{Result, Sketch};

/// A drawing whose best score is lower is something new. It best divided known from new doodles, by every method.
const KNOWN: f64 = 0.3;

/// How a method scores. The figures were chosen on categories that the embedding had not seen.
struct Scoring {
    /// The weight of structure mapping against the embedding.
    structure: f64,
    /// The number of categories that get a mapping.
    shortlist: usize,
}

impl Method {
    fn scoring(self) -> Scoring {
        match self {
            Self::Combined => Scoring { structure: 0.2, shortlist: 4 },
            Self::Structure => Scoring { structure: 1.0, shortlist: 32 },
            Self::Embedding => Scoring { structure: 0.0, shortlist: 0 },
        }
    }
}

/// A guess.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Classification {
    /// The best category, or null for something that has not been taught.
    #[tsify(type = "string | null")]
    pub label: Option<String>,
    /// The category that has this very drawing as an example.
    #[tsify(type = "string | null")]
    pub taught: Option<String>,
    /// Every category, best first.
    pub ranked: Vec<Ranked>,
    /// How the drawing compares with the first of `ranked`. Null only in an empty library.
    #[tsify(type = "Explanation | null")]
    pub explanation: Option<Explanation>,
}

/// A category with its score.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Ranked {
    /// The category.
    pub label: String,
    /// A similarity, not a probability: 1 for a copy of its only example, and about 0 for something unrelated.
    pub score: f64,
}

impl Library {
    /// Ranks the categories for a drawing of one object.
    pub fn classify(&self, sketch: &Sketch) -> Result<Classification> {
        let strokes = strokes_of(sketch)?;
        let drawing = Features::of(&strokes, &self.options)?;
        let scoring = self.options.method.scoring();
        let forecast = |category: &Category| match self.options.method {
            Method::Structure => category.content_similarity(&drawing.structure),
            Method::Combined | Method::Embedding => category.resemblance(&drawing.embedding),
        };
        let mut scored: Vec<_> = self.categories.iter().map(|category| (forecast(category), category)).collect();
        scored.sort_falling(|it| it.0);
        for (place, (score, category)) in scored.iter_mut().enumerate() {
            let found = if place < scoring.shortlist { category.best_match(&drawing.structure)? } else { None };
            let strength = found.map_or(0.0, |(_, found)| found.strength);
            *score = (1.0 - scoring.structure) * *score + scoring.structure * strength;
        }
        scored.sort_falling(|it| it.0);
        Ok(Classification {
            label: scored.first().filter(|best| best.0 >= KNOWN).map(|best| best.1.label.clone()),
            taught: self.holder_of(&strokes).map(|(category, _)| category.label.clone()),
            explanation: scored.first().map(|best| Explanation::of(best.1, &drawing)).transpose()?,
            ranked: scored.iter().map(|&(score, category)| Ranked { label: category.label.clone(), score }).collect(),
        })
    }

    /// How a drawing compares with any one category.
    pub fn explain(&self, label: &str, sketch: &Sketch) -> Result<Explanation> {
        let category = &self.categories[self.place_of(label)?];
        Explanation::of(category, &Features::of(&strokes_of(sketch)?, &self.options)?)
    }
}
