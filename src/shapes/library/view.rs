//! What a library shows of itself.

use serde::Serialize;
use tsify::Tsify;

use super::Library;
use super::category::Example;
use crate::shapes::facts::vocabulary::name;
use crate::shapes::structure::Structure;
use crate::sme::{Description, Formula, Item};
use crate::{Result, Stroke};

/// A category's examples, and what has been learned from them.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct CategoryView {
    /// Its name.
    pub label: String,
    /// In the order that they were taught.
    pub examples: Vec<ExampleView>,
    /// One for each way of drawing it.
    pub generalizations: Vec<GeneralizationView>,
}

/// An example as it is stored.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct ExampleView {
    /// Unique while the library is open.
    pub id: u32,
    /// As they were drawn, or traced from a picture.
    #[tsify(type = "Point[][]")]
    pub strokes: Vec<Stroke>,
}

/// What several examples have in common.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct GeneralizationView {
    /// The number of examples in it.
    pub members: usize,
    /// The facts call the first of these `e0`.
    pub edges: Vec<LikelyEdge>,
    /// Each top-level fact, with the share of members that have it.
    pub facts: Vec<(Formula, f64)>,
}

/// An edge of a generalization.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct LikelyEdge {
    /// In a frame where the shape is centred on the origin and its longer side is 1.
    #[tsify(type = "Point[]")]
    pub points: Stroke,
    /// The share of members that have it.
    pub probability: f64,
}

impl Library {
    /// The name of each category, in the order that they were first taught.
    pub fn labels(&self) -> Vec<String> {
        self.categories.iter().map(|category| category.label.clone()).collect()
    }

    /// Everything about one category.
    pub fn category(&self, label: &str) -> Result<CategoryView> {
        let category = &self.categories[self.place_of(label)?];
        Ok(CategoryView {
            label: category.label.clone(),
            examples: category.examples.iter().map(|example| ExampleView::of(example)).collect(),
            generalizations: category.generalizations.iter().map(|way| GeneralizationView::of(way)).collect(),
        })
    }
}

impl ExampleView {
    pub(super) fn of(example: &Example) -> Self {
        Self { id: example.id, strokes: example.strokes.clone() }
    }
}

impl GeneralizationView {
    fn of(structure: &Structure) -> Self {
        let description = structure.description();
        let top_level = description.expressions().filter(|(_, fact)| !fact.nested);
        let facts = top_level.map(|(item, fact)| (term(description, item), fact.probability)).collect();
        Self { members: structure.facts.members, edges: LikelyEdge::all(structure), facts }
    }
}

impl LikelyEdge {
    pub(super) fn all(structure: &Structure) -> Vec<Self> {
        let parts = structure.parts.iter();
        parts.map(|part| Self { points: part.points.clone(), probability: structure.probability(part) }).collect()
    }
}

fn term(description: &Description, item: Item) -> Formula {
    let Some(fact) = description.expression(item) else { return Formula::Name(format!("e{item}")) };
    Formula::apply(name(fact.predicate), fact.arguments.iter().map(|&argument| term(description, argument)))
}
