//! The result of a comparison, and measures of it.

use super::alignment::Alignment;
use super::hypotheses::Hypotheses;
use super::{Description, Item, Parameters};

/// A one-to-one correspondence between parts of a base and parts of a target.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Mapping {
    /// The structural evaluation: the trickle-down scores of its own members, added up.
    pub score: f64,
    targets: Vec<Option<Item>>,
}

impl Mapping {
    pub(super) fn of(hypotheses: &Hypotheses, alignment: &Alignment) -> Self {
        let base = hypotheses.base;
        let member = |item: Item| alignment.by_base[item].map(|id| hypotheses.get(id));
        // An entity stays only if a matched expression mentions it.
        let mut targets = vec![None; base.items()];
        for (item, expression) in base.expressions().filter(|&(item, _)| member(item).is_some()) {
            for &part in expression.arguments.iter().chain([&item]) {
                targets[part] = member(part).map(|member| member.target);
            }
        }
        let score = evaluate(base, hypotheses.parameters, |item| member(item).map(|member| member.local));
        Self { score, targets }
    }

    /// What a base item corresponds to.
    pub fn target_of(&self, base: Item) -> Option<Item> {
        self.targets.get(base).copied().flatten()
    }

    /// Each base item with its target item, entities first.
    pub fn pairs(&self) -> impl Iterator<Item = (Item, Item)> {
        self.targets.iter().enumerate().filter_map(|(base, target)| Some((base, (*target)?)))
    }

    /// The shares of the base's and of the target's expressions that are matched, each counted by its probability.
    pub fn coverage(&self, base: &Description, target: &Description) -> (f64, f64) {
        fn share(description: &Description, matched: impl Iterator<Item = Item>) -> f64 {
            let whole: f64 = description.expressions().map(|(_, expression)| expression.probability).sum();
            matched.filter_map(|item| description.expression(item)).map(|it| it.probability / whole).sum()
        }
        (share(base, self.pairs().map(|pair| pair.0)), share(target, self.pairs().map(|pair| pair.1)))
    }

    /// Twice the score over the sum of the two cases' scores against themselves: from 0 to 1.
    pub fn similarity(&self, base: &Description, target: &Description, parameters: &Parameters) -> f64 {
        let against_itself = |case: &Description| {
            let local = |item| case.expression(item).map(|it| parameters.same_predicate * it.probability.powi(2));
            evaluate(case, parameters, local)
        };
        2.0 * self.score / (against_itself(base) + against_itself(target)).max(f64::MIN_POSITIVE)
    }

    /// The candidate inferences: unmatched top-level facts of the base that mention something matched.
    pub fn inferences(&self, base: &Description) -> Vec<Item> {
        let mut touches: Vec<bool> = (0..base.items()).map(|item| self.target_of(item).is_some()).collect();
        for (item, expression) in base.expressions() {
            touches[item] |= expression.arguments.iter().any(|&argument| touches[argument]);
        }
        let top_level = base.expressions().filter(|(_, expression)| !expression.nested).map(|(item, _)| item);
        top_level.filter(|&item| touches[item] && self.target_of(item).is_none()).collect()
    }

    pub(super) fn includes(&self, other: &Self) -> bool {
        other.pairs().all(|(base, target)| self.target_of(base) == Some(target))
    }
}

/// Adds up the trickle-down scores of the expressions that have a starting score, and of their entities.
fn evaluate(case: &Description, parameters: &Parameters, local: impl Fn(Item) -> Option<f64>) -> f64 {
    let mut scores = vec![0.0; case.items()];
    for (item, expression) in case.expressions().rev() {
        let Some(local) = local(item) else { continue };
        scores[item] += local;
        for (place, &argument) in expression.arguments.iter().enumerate() {
            if !expression.arguments[..place].contains(&argument) {
                scores[argument] += parameters.trickle_down * scores[item];
            }
        }
    }
    scores.iter().sum()
}
