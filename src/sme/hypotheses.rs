//! Every local match between two descriptions, with the support that it gets from matches above it.

use std::collections::HashMap;

use super::{Description, Expression, Item, Parameters};
use crate::{Error, Result};

/// The most pairs of items considered, arguments included. Two sketches of 175 facts need about 20,000.
const MAX_PAIRINGS: usize = 4_000_000;
/// The most arguments of one expression: the bits of the mask that tracks a commutative match.
pub const MAX_ARGUMENTS: usize = 64;

/// The number of a hypothesis. Pairs of entities come first, and a hypothesis comes after its arguments.
pub type Id = u32;

/// The guess that a base item corresponds to a target item.
#[derive(Clone, Copy, Default)]
pub struct Hypothesis {
    pub base: Item,
    pub target: Item,
    /// Its score before any trickles down.
    pub local: f64,
    /// Its score with what trickles down from all parents, whichever mapping they end in.
    pub support: f64,
    /// The support of it and its descendants, scaled by the caller's guidance. Kernels merge in this order.
    pub worth: f64,
    /// Whether it may enter a mapping without a parent.
    pub kernel: bool,
    /// Whether any argument is an expression.
    pub higher_order: bool,
    pub arity: usize,
    /// The candidates for each base argument: one, or every target argument if the predicate is commutative.
    pub columns: usize,
    first_cell: usize,
}

pub struct Hypotheses<'a> {
    pub base: &'a Description,
    pub target: &'a Description,
    pub parameters: &'a Parameters,
    pub all: Vec<Hypothesis>,
    /// The caller's liking for each pair of entities.
    pub affinity: Vec<f64>,
    cells: Vec<Option<Id>>,
    nested: HashMap<(Item, Item), Option<Id>>,
    parents: Vec<Id>,
    first_parent: Vec<usize>,
    pairings: usize,
}

impl<'a> Hypotheses<'a> {
    pub fn new(
        base: &'a Description,
        target: &'a Description,
        parameters: &'a Parameters,
        affinity: impl Fn(Item, Item) -> f64,
    ) -> Result<Self> {
        let mut this = Self {
            base,
            target,
            parameters,
            all: Vec::new(),
            affinity: Vec::new(),
            cells: Vec::new(),
            nested: HashMap::new(),
            parents: Vec::new(),
            first_parent: Vec::new(),
            pairings: 0,
        };
        this.spend(base.entities().saturating_mul(target.entities()))?;
        for (base, target) in (0..base.entities()).flat_map(|b| (0..target.entities()).map(move |t| (b, t))) {
            this.all.push(Hypothesis { base, target, ..Hypothesis::default() });
            this.affinity.push(affinity(base, target));
        }
        for (item, expression) in base.expressions().filter(|(_, it)| !it.predicate.declaration.ubiquitous) {
            for other in target.with_signature(expression.signature()) {
                if let Some(id) = this.pair(item, other)? {
                    this.all[id as usize].kernel = true;
                }
            }
        }
        this.index_parents();
        this.trickle_down();
        this.add_up_worth();
        Ok(this)
    }

    pub fn get(&self, id: Id) -> &Hypothesis {
        &self.all[id as usize]
    }

    pub fn is_entity(&self, id: Id) -> bool {
        (id as usize) < self.affinity.len()
    }

    /// The matches of its arguments: `columns` for each base argument in turn.
    pub fn cells(&self, hypothesis: &Hypothesis) -> &[Option<Id>] {
        &self.cells[hypothesis.first_cell..][..hypothesis.arity * hypothesis.columns]
    }

    pub fn parents(&self, id: Id) -> &[Id] {
        &self.parents[self.first_parent[id as usize]..self.first_parent[id as usize + 1]]
    }

    /// Lets the arguments of a match that cannot stand be tried as kernels.
    pub fn release_arguments(&mut self, hypothesis: Hypothesis) {
        for index in 0..hypothesis.arity * hypothesis.columns {
            if let Some(id) = self.cells[hypothesis.first_cell + index].filter(|&id| !self.is_entity(id)) {
                self.all[id as usize].kernel = true;
            }
        }
    }

    fn spend(&mut self, pairings: usize) -> Result<()> {
        self.pairings = self.pairings.saturating_add(pairings);
        if self.pairings > MAX_PAIRINGS {
            return Err(Error::TooLarge(format!("the two cases have over {MAX_PAIRINGS} pairs of parts to compare")));
        }
        Ok(())
    }

    fn entity_pair(&self, base: Item, target: Item) -> Option<Id> {
        let id = base * self.target.entities() + target;
        (base < self.base.entities() && target < self.target.entities() && self.affinity[id] > 0.0).then_some(id as Id)
    }

    /// The hypothesis for two items, if their arguments can be aligned.
    fn pair(&mut self, base: Item, target: Item) -> Result<Option<Id>> {
        let (Some(left), Some(right)) = (self.base.expression(base), self.target.expression(target)) else {
            return Ok(self.entity_pair(base, target));
        };
        let both_functions = left.predicate.declaration.function && right.predicate.declaration.function;
        if left.arguments.len() != right.arguments.len() || !(left.predicate == right.predicate || both_functions) {
            return Ok(None);
        }
        if !(left.nested && right.nested) {
            return self.pair_expressions((base, left), (target, right));
        }
        if let Some(&known) = self.nested.get(&(base, target)) {
            return Ok(known);
        }
        let id = self.pair_expressions((base, left), (target, right))?;
        self.nested.insert((base, target), id);
        Ok(id)
    }

    fn pair_expressions(&mut self, base: (Item, &Expression), target: (Item, &Expression)) -> Result<Option<Id>> {
        let ((base, left), (target, right)) = (base, target);
        let arity = left.arguments.len();
        if arity > MAX_ARGUMENTS {
            return Err(Error::TooLarge(format!("an expression has {arity} arguments; the limit is {MAX_ARGUMENTS}")));
        }
        let commutative = left.predicate.declaration.commutative && right.predicate.declaration.commutative;
        let columns = if commutative { arity.max(1) } else { 1 };
        self.spend(1 + arity * columns)?;
        let higher_order = left.arguments.iter().any(|&argument| argument >= self.base.entities());
        // Pairing an argument may add cells of its own, so this table's place is reserved first.
        let first_cell = self.cells.len();
        self.cells.resize(first_cell + arity * columns, None);
        let mut complete = true;
        for (row, &argument) in left.arguments.iter().enumerate() {
            let mut aligned = false;
            for column in 0..columns {
                let other = right.arguments[if commutative { column } else { row }];
                let cell = if higher_order { self.pair(argument, other)? } else { self.entity_pair(argument, other) };
                self.cells[first_cell + row * columns + column] = cell;
                aligned |= cell.is_some();
            }
            complete &= aligned;
        }
        let same = left.predicate == right.predicate;
        let start = if same { self.parameters.same_predicate } else { self.parameters.different_functions };
        let local = start * left.probability * right.probability;
        let hypothesis =
            Hypothesis { base, target, local, higher_order, arity, columns, first_cell, ..Hypothesis::default() };
        if complete {
            self.all.push(hypothesis);
            return Ok(Some(self.all.len() as Id - 1));
        }
        if higher_order {
            self.release_arguments(hypothesis);
        } else {
            self.cells.truncate(first_cell);
        }
        Ok(None)
    }

    fn index_parents(&mut self) {
        let mut ends = vec![0; self.all.len() + 1];
        for &child in self.all.iter().flat_map(|parent| self.cells(parent)).flatten() {
            ends[child as usize] += 1;
        }
        for index in 1..ends.len() {
            ends[index] += ends[index - 1];
        }
        let mut parents = vec![0; ends[self.all.len()]];
        for (id, parent) in self.all.iter().enumerate().rev() {
            for &child in self.cells(parent).iter().flatten() {
                ends[child as usize] -= 1;
                parents[ends[child as usize]] = id as Id;
            }
        }
        (self.parents, self.first_parent) = (parents, ends);
    }

    /// Only a one-to-one set of parents counts, the best first: no more of them could share a mapping.
    fn trickle_down(&mut self) {
        let mut base_user = vec![Id::MAX; self.base.items()];
        let mut target_user = vec![Id::MAX; self.target.items()];
        for id in (0..self.all.len() as Id).rev() {
            let all = &self.all;
            let parents = &mut self.parents[self.first_parent[id as usize]..self.first_parent[id as usize + 1]];
            parents.sort_unstable_by(|&a, &b| all[b as usize].support.total_cmp(&all[a as usize].support));
            let mut inherited = 0.0;
            for parent in parents.iter().map(|&parent| &all[parent as usize]) {
                if base_user[parent.base] != id && target_user[parent.target] != id {
                    (base_user[parent.base], target_user[parent.target]) = (id, id);
                    inherited += parent.support;
                }
            }
            let hypothesis = &mut self.all[id as usize];
            hypothesis.support = hypothesis.local + self.parameters.trickle_down * inherited;
        }
    }

    fn add_up_worth(&mut self) {
        for id in 0..self.all.len() {
            let hypothesis = &self.all[id];
            let best = |row: &[Option<Id>]| row.iter().flatten().map(|&cell| self.get(cell).worth).fold(0.0, f64::max);
            self.all[id].worth = match self.affinity.get(id) {
                Some(affinity) => hypothesis.support * affinity,
                None => hypothesis.support + self.cells(hypothesis).chunks(hypothesis.columns).map(best).sum::<f64>(),
            };
        }
    }
}
