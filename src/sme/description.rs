//! One side of a comparison: entities, and expressions about them.

use std::collections::HashMap;

use serde::Deserialize;
use tsify::Tsify;

/// A part of a description by its number. Entities come first, and an expression comes after its arguments.
pub type Item = usize;

/// How a predicate matches. One with no declaration is a relation or attribute whose arguments are in order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Declaration {
    /// It names a quantity or a thing, and may match another function when their parents match.
    pub function: bool,
    /// Its arguments match in any order. A symmetric relation is the case of two, and `symmetric` means the same.
    #[serde(alias = "symmetric")]
    pub commutative: bool,
    /// It is too common to mean anything alone, and matches only when its parents match.
    pub ubiquitous: bool,
}

/// A predicate. Two descriptions must give the same id to the same one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Predicate {
    /// The caller's number for it.
    pub id: u32,
    /// How it matches.
    pub declaration: Declaration,
}

/// A predicate applied to entities or other expressions.
#[derive(Debug, Clone, PartialEq)]
pub struct Expression {
    /// What is said.
    pub predicate: Predicate,
    /// What it is said of.
    pub arguments: Vec<Item>,
    /// 1 in a single case; in a generalization, the share of members that have it.
    pub probability: f64,
    /// Whether it is an argument of another expression.
    pub nested: bool,
}

impl Expression {
    pub(super) fn signature(&self) -> (u32, usize) {
        (self.predicate.id, self.arguments.len())
    }
}

/// A case, ready to be compared.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Description {
    entities: usize,
    expressions: Vec<Expression>,
    by_signature: Vec<((u32, usize), Item)>,
}

impl Description {
    /// The number of entities, which are the first items.
    pub fn entities(&self) -> usize {
        self.entities
    }

    /// The number of entities and expressions together.
    pub fn items(&self) -> usize {
        self.entities + self.expressions.len()
    }

    /// The expression with this number, or `None` for an entity.
    pub fn expression(&self, item: Item) -> Option<&Expression> {
        self.expressions.get(item.checked_sub(self.entities)?)
    }

    /// Every expression with its number, arguments before their parents.
    pub fn expressions(&self) -> impl DoubleEndedIterator<Item = (Item, &Expression)> {
        (self.entities..self.items()).zip(&self.expressions)
    }

    /// The entities that an item mentions at any depth, in order and each once.
    pub fn entities_of(&self, item: Item) -> Vec<Item> {
        let Some(expression) = self.expression(item) else { return vec![item] };
        let mut found = Vec::new();
        for entity in expression.arguments.iter().flat_map(|&argument| self.entities_of(argument)) {
            if !found.contains(&entity) {
                found.push(entity);
            }
        }
        found
    }

    /// The cosine between two descriptions' counts of each predicate: a cheap forecast of how well they will map.
    pub fn content_similarity(&self, other: &Self) -> f64 {
        let dot = |a: &Self, b: &Self| -> f64 {
            let signatures = a.by_signature.chunk_by(|x, y| x.0 == y.0).map(|run| run[0].0);
            signatures.map(|signature| a.count(signature) * b.count(signature)).sum()
        };
        dot(self, other) / (dot(self, self) * dot(other, other)).sqrt().max(f64::MIN_POSITIVE)
    }

    fn count(&self, signature: (u32, usize)) -> f64 {
        self.with_signature(signature).map(|item| self.expressions[item - self.entities].probability).sum()
    }

    pub(super) fn with_signature(&self, signature: (u32, usize)) -> impl Iterator<Item = Item> {
        let start = self.by_signature.partition_point(|entry| entry.0 < signature);
        self.by_signature[start..].iter().take_while(move |entry| entry.0 == signature).map(|entry| entry.1)
    }
}

/// Collects expressions, and keeps each distinct one once.
#[derive(Debug, Clone)]
pub struct DescriptionBuilder {
    description: Description,
    known: HashMap<(u32, Vec<Item>), Item>,
}

impl DescriptionBuilder {
    /// Starts a description whose entities are the items `0..entities`.
    pub fn new(entities: usize) -> Self {
        Self { description: Description { entities, ..Description::default() }, known: HashMap::new() }
    }

    /// The number of distinct expressions so far.
    pub fn expressions(&self) -> usize {
        self.description.expressions.len()
    }

    /// States a certain expression. Panics if an argument is not yet an item.
    pub fn add(&mut self, predicate: Predicate, arguments: &[Item]) -> Item {
        self.add_probable(predicate, arguments, 1.0)
    }

    /// States an expression with a probability. One that is stated twice keeps its first.
    pub fn add_probable(&mut self, predicate: Predicate, arguments: &[Item], probability: f64) -> Item {
        let mut key = arguments.to_vec();
        if predicate.declaration.commutative {
            key.sort_unstable();
        }
        let description = &mut self.description;
        *self.known.entry((predicate.id, key)).or_insert_with(|| {
            for index in arguments.iter().filter_map(|argument| argument.checked_sub(description.entities)) {
                description.expressions[index].nested = true;
            }
            let arguments = arguments.to_vec();
            description.expressions.push(Expression { predicate, arguments, probability, nested: false });
            description.items() - 1
        })
    }

    /// The finished description.
    pub fn build(self) -> Description {
        let mut by_signature: Vec<_> =
            self.description.expressions().map(|(item, expression)| (expression.signature(), item)).collect();
        by_signature.sort_unstable();
        Description { by_signature, ..self.description }
    }
}
