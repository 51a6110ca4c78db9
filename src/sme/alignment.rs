//! A mapping under construction, which stays one-to-one and holds the arguments of all that it holds.

use super::hypotheses::{Hypotheses, Hypothesis, Id};

/// The most steps spent fitting one kernel. Commutative arguments can otherwise take exponential time.
const MAX_STEPS: usize = 2000;

pub struct Alignment {
    /// The member that holds each base item.
    pub by_base: Vec<Option<Id>>,
    target_taken: Vec<bool>,
    /// Members in the order they were added.
    pub members: Vec<Id>,
    /// Base and target functions that are paired.
    functions: Vec<(u32, u32)>,
    steps: usize,
}

/// Work that remains: the arguments of `id` from `row` on, and then `next`.
struct Pending<'a> {
    id: Id,
    row: usize,
    used_columns: u64,
    next: Option<&'a Pending<'a>>,
}

impl Alignment {
    pub fn new(hypotheses: &Hypotheses) -> Self {
        Self {
            by_base: vec![None; hypotheses.base.items()],
            target_taken: vec![false; hypotheses.target.items()],
            members: Vec::new(),
            functions: Vec::new(),
            steps: 0,
        }
    }

    pub fn clear(&mut self, hypotheses: &Hypotheses) {
        while !self.members.is_empty() {
            self.undo(hypotheses);
        }
        self.functions.clear();
    }

    /// Whether neither of its items is mapped yet.
    pub fn is_open(&self, hypothesis: &Hypothesis) -> bool {
        self.by_base[hypothesis.base].is_none() && !self.target_taken[hypothesis.target]
    }

    /// Adds a hypothesis with its descendants, or changes nothing and returns false.
    pub fn merge(&mut self, hypotheses: &Hypotheses, id: Id) -> bool {
        self.steps = 0;
        self.place(hypotheses, id, None)
    }

    fn place(&mut self, hypotheses: &Hypotheses, id: Id, next: Option<&Pending>) -> bool {
        let hypothesis = hypotheses.get(id);
        self.steps += 1;
        if self.by_base[hypothesis.base] == Some(id) {
            return self.resume(hypotheses, next);
        }
        let functions = self.functions.len();
        if !self.is_open(hypothesis) || !self.pair_functions(hypotheses, hypothesis) {
            return false;
        }
        self.by_base[hypothesis.base] = Some(id);
        self.target_taken[hypothesis.target] = true;
        self.members.push(id);
        let fits = self.resume(hypotheses, Some(&Pending { id, row: 0, used_columns: 0, next }));
        if !fits {
            self.undo(hypotheses);
            self.functions.truncate(functions);
        }
        fits
    }

    fn resume(&mut self, hypotheses: &Hypotheses, pending: Option<&Pending>) -> bool {
        let Some(&Pending { id, row, used_columns, next }) = pending else { return true };
        let hypothesis = hypotheses.get(id);
        if row == hypothesis.arity {
            return self.resume(hypotheses, next);
        }
        let cells = &hypotheses.cells(hypothesis)[row * hypothesis.columns..][..hypothesis.columns];
        let mut tried = if hypothesis.columns == 1 { 0 } else { used_columns };
        while let Some((column, cell)) = self.best_cell(hypotheses, cells, tried) {
            let rest = Pending { id, row: row + 1, used_columns: used_columns | 1 << column, next };
            if self.steps < MAX_STEPS && self.place(hypotheses, cell, Some(&rest)) {
                return true;
            }
            tried |= 1 << column;
        }
        false
    }

    /// Of the pairings that the members leave possible, the one that other matches support most.
    fn best_cell(&self, hypotheses: &Hypotheses, cells: &[Option<Id>], tried: u64) -> Option<(usize, Id)> {
        let mut best: Option<(usize, Id)> = None;
        for (column, &cell) in cells.iter().enumerate().filter(|(column, _)| tried >> column & 1 == 0) {
            let Some(cell) = cell else { continue };
            let candidate = hypotheses.get(cell);
            if self.by_base[candidate.base] == Some(cell) {
                return Some((column, cell));
            }
            if self.is_open(candidate) && best.is_none_or(|(_, best)| candidate.worth > hypotheses.get(best).worth) {
                best = Some((column, cell));
            }
        }
        best
    }

    fn pair_functions(&mut self, hypotheses: &Hypotheses, hypothesis: &Hypothesis) -> bool {
        let expressions =
            hypotheses.base.expression(hypothesis.base).zip(hypotheses.target.expression(hypothesis.target));
        let Some((left, right)) = expressions.filter(|(left, _)| left.predicate.declaration.function) else {
            return true;
        };
        let pair = (left.predicate.id, right.predicate.id);
        match self.functions.iter().find(|known| known.0 == pair.0 || known.1 == pair.1) {
            Some(&known) => known == pair,
            None => {
                self.functions.push(pair);
                true
            }
        }
    }

    fn undo(&mut self, hypotheses: &Hypotheses) {
        if let Some(last) = self.members.pop().map(|id| hypotheses.get(id)) {
            self.by_base[last.base] = None;
            self.target_taken[last.target] = false;
        }
    }
}
