//! SEQL: what several cases have in common, with a probability for each fact.

use super::{Description, DescriptionBuilder, Item, Mapping};

/// A fact that fewer members than this share have is dropped, unless the newest member has it.
const RARE: f64 = 0.2;

/// The aligned facts of one or more cases.
#[derive(Debug, Clone)]
pub struct Generalization {
    /// Each expression's probability is the share of members that have it.
    pub description: Description,
    /// The number of cases in it.
    pub members: usize,
}

/// Where an entity of an updated generalization comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Origin {
    /// The entity that it was before.
    pub before: Option<Item>,
    /// Its entity in the new member.
    pub case: Option<Item>,
}

impl Generalization {
    /// The generalization of a single case.
    pub fn new(case: Description) -> Self {
        Self { description: case, members: 1 }
    }

    /// Adds a case, given a mapping from this generalization to it. Entities are numbered afresh.
    pub fn assimilate(&mut self, case: &Description, mapping: &Mapping) -> Vec<Origin> {
        let old = &self.description;
        let share = 1.0 / (self.members + 1) as f64;
        let updated = |item: Item, probability: f64| {
            probability * (1.0 - share) + if mapping.target_of(item).is_some() { share } else { 0.0 }
        };
        let mut kept = vec![false; old.items()];
        for (item, expression) in old.expressions().rev() {
            kept[item] |= mapping.target_of(item).is_some() || updated(item, expression.probability) >= RARE;
            for &argument in &expression.arguments {
                kept[argument] |= kept[item];
            }
        }

        let (mut from_old, mut from_case) = (vec![None; old.items()], vec![None; case.items()]);
        let mut origins = Vec::new();
        for entity in (0..old.entities()).filter(|&entity| kept[entity]) {
            from_old[entity] = Some(origins.len());
            if let Some(matched) = mapping.target_of(entity) {
                from_case[matched] = Some(origins.len());
            }
            origins.push(Origin { before: Some(entity), case: mapping.target_of(entity) });
        }
        for (entity, place) in from_case[..case.entities()].iter_mut().enumerate().filter(|(_, it)| it.is_none()) {
            *place = Some(origins.len());
            origins.push(Origin { before: None, case: Some(entity) });
        }

        let mut builder = DescriptionBuilder::new(origins.len());
        let renumber = |arguments: &[Item], places: &[Option<Item>]| -> Vec<Item> {
            arguments.iter().filter_map(|&argument| places[argument]).collect()
        };
        for (item, expression) in old.expressions().filter(|&(item, _)| kept[item]) {
            let arguments = renumber(&expression.arguments, &from_old);
            let probability = updated(item, expression.probability);
            from_old[item] = Some(builder.add_probable(expression.predicate, &arguments, probability));
            if let Some(matched) = mapping.target_of(item) {
                from_case[matched] = from_old[item];
            }
        }
        for (item, expression) in case.expressions() {
            if from_case[item].is_none() {
                let arguments = renumber(&expression.arguments, &from_case);
                from_case[item] = Some(builder.add_probable(expression.predicate, &arguments, share));
            }
        }
        *self = Self { description: builder.build(), members: self.members + 1 };
        origins
    }
}
