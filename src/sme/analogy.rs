//! The engine by name: facts go in as nested terms, and correspondences and inferences come out the same way.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Declaration, Description, DescriptionBuilder, Item, Mapping, Parameters, Predicate, map};
use crate::{Error, Result};

/// The most names in one fact. It keeps a fact within the steps that fitting one kernel may take.
const MAX_FACT_SIZE: usize = 1000;
const MAX_FACT_DEPTH: usize = 32;

/// An entity, `"sun"`, or a predicate followed by its arguments, `["orbits", "planet", "sun"]`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(untagged, expecting = "a name, or a list of a predicate and its arguments")]
pub enum Formula {
    /// An entity, or a predicate at the head of a list.
    Name(String),
    /// An expression.
    List(Vec<Formula>),
    /// Only in inferences: something that the target should have.
    Placeholder {
        /// The base entity that it would correspond to.
        placeholder: String,
    },
}

impl Formula {
    /// A predicate applied to arguments.
    pub fn apply(predicate: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::List([predicate.into()].into_iter().chain(arguments).collect())
    }
}

impl From<&str> for Formula {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

/// The vocabulary and settings of a comparison.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct AnalogyOptions {
    /// The predicates that are more than ordered relations, by name.
    #[tsify(type = "Record<string, Declaration>")]
    pub vocabulary: HashMap<String, Declaration>,
    /// Scores and limits.
    pub parameters: Parameters,
}

/// One way to see the target as the base.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Analogy {
    /// The structural evaluation score.
    pub score: f64,
    /// The score relative to each case's score against itself, from 0 to 1.
    pub similarity: f64,
    /// Base and target entities that correspond.
    pub entities: Vec<(String, String)>,
    /// Base and target expressions that correspond, without those inside another matched one.
    pub expressions: Vec<(Formula, Formula)>,
    /// What the base suggests about the target, in the target's terms.
    pub inferences: Vec<Formula>,
}

/// The best analogies between two lists of facts, best first.
pub fn find_analogies(base: &[Formula], target: &[Formula], options: &AnalogyOptions) -> Result<Vec<Analogy>> {
    let mut predicates = Names::default();
    let base = Case::read(base, &mut predicates, options)?;
    let target = Case::read(target, &mut predicates, options)?;
    let mappings = map(&base.description, &target.description, &options.parameters)?;
    let writer = |mapping| Writer { base: &base, target: &target, predicates: &predicates.names, mapping };
    Ok(mappings.iter().map(|mapping| writer(mapping).analogy(&options.parameters)).collect())
}

#[derive(Default)]
struct Names<'a> {
    names: Vec<&'a str>,
    numbers: HashMap<&'a str, usize>,
}

impl<'a> Names<'a> {
    fn number(&mut self, name: &'a str) -> usize {
        *self.numbers.entry(name).or_insert_with(|| {
            self.names.push(name);
            self.names.len() - 1
        })
    }
}

struct Case<'a> {
    description: Description,
    entities: Vec<&'a str>,
}

impl<'a> Case<'a> {
    fn read(facts: &'a [Formula], predicates: &mut Names<'a>, options: &AnalogyOptions) -> Result<Self> {
        let mut entities = Names::default();
        for fact in facts {
            split(fact)?;
            if collect_entities(fact, &mut entities, 0)? > MAX_FACT_SIZE {
                return Err(Error::TooLarge(format!("a fact has over {MAX_FACT_SIZE} names")));
            }
        }
        let mut builder = DescriptionBuilder::new(entities.names.len());
        let mut predicate = |name: &'a str| Predicate {
            id: predicates.number(name) as u32,
            declaration: options.vocabulary.get(name).copied().unwrap_or_default(),
        };
        for fact in facts {
            state(fact, &mut builder, &mut entities, &mut predicate)?;
        }
        Ok(Self { description: builder.build(), entities: entities.names })
    }
}

fn split(term: &Formula) -> Result<(&str, &[Formula])> {
    if let Formula::List(list) = term
        && let [Formula::Name(predicate), arguments @ ..] = list.as_slice()
    {
        return Ok((predicate, arguments));
    }
    let text = serde_json::to_string(term).unwrap_or_default();
    Err(Error::InvalidArgument(format!("{text:.80} is not a list that starts with a predicate's name")))
}

/// Returns the number of names in the term.
fn collect_entities<'a>(term: &'a Formula, entities: &mut Names<'a>, depth: usize) -> Result<usize> {
    if let Formula::Name(name) = term {
        entities.number(name);
        return Ok(1);
    }
    if depth == MAX_FACT_DEPTH {
        return Err(Error::TooLarge(format!("a fact is nested over {MAX_FACT_DEPTH} deep")));
    }
    split(term)?.1.iter().try_fold(1, |size, argument| Ok(size + collect_entities(argument, entities, depth + 1)?))
}

fn state<'a>(
    term: &'a Formula,
    builder: &mut DescriptionBuilder,
    entities: &mut Names<'a>,
    predicate: &mut impl FnMut(&'a str) -> Predicate,
) -> Result<Item> {
    if let Formula::Name(name) = term {
        return Ok(entities.number(name));
    }
    let (name, arguments) = split(term)?;
    let arguments: Result<Vec<_>> = arguments.iter().map(|it| state(it, builder, entities, predicate)).collect();
    Ok(builder.add(predicate(name), &arguments?))
}

struct Writer<'a> {
    base: &'a Case<'a>,
    target: &'a Case<'a>,
    predicates: &'a [&'a str],
    mapping: &'a Mapping,
}

impl Writer<'_> {
    fn analogy(&self, parameters: &Parameters) -> Analogy {
        let (base, target) = (&self.base.description, &self.target.description);
        let mut inner = vec![false; base.items()];
        let mut renamed = HashMap::new();
        for (left, right) in self.mapping.pairs().filter_map(|(b, t)| base.expression(b).zip(target.expression(t))) {
            left.arguments.iter().for_each(|&argument| inner[argument] = true);
            renamed.insert(left.predicate.id, right.predicate.id);
        }
        let entities = self.mapping.pairs().take_while(|&(b, _)| b < base.entities());
        let roots = self.mapping.pairs().filter(|&(b, _)| !inner[b]);
        Analogy {
            score: self.mapping.score,
            similarity: self.mapping.similarity(base, target, parameters),
            entities: entities.map(|(b, t)| (self.base.entities[b].into(), self.target.entities[t].into())).collect(),
            expressions: roots.map(|(b, t)| (self.term(self.base, b), self.term(self.target, t))).collect(),
            inferences: self.mapping.inferences(base).into_iter().map(|item| self.project(item, &renamed)).collect(),
        }
    }

    fn term(&self, case: &Case, item: Item) -> Formula {
        let Some(expression) = case.description.expression(item) else { return case.entities[item].into() };
        let arguments = expression.arguments.iter().map(|&argument| self.term(case, argument));
        Formula::apply(self.predicates[expression.predicate.id as usize], arguments)
    }

    /// A base item in the target's terms. `renamed` gives the target's name for each matched function.
    fn project(&self, item: Item, renamed: &HashMap<u32, u32>) -> Formula {
        match (self.mapping.target_of(item), self.base.description.expression(item)) {
            (Some(matched), _) => self.term(self.target, matched),
            (None, None) => Formula::Placeholder { placeholder: self.base.entities[item].into() },
            (None, Some(expression)) => {
                let id = renamed.get(&expression.predicate.id).unwrap_or(&expression.predicate.id);
                let arguments = expression.arguments.iter().map(|&argument| self.project(argument, renamed));
                Formula::apply(self.predicates[*id as usize], arguments)
            }
        }
    }
}
