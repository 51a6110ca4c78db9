//! The greedy merge of kernels into whole mappings.

use fixedbitset::FixedBitSet;

use super::alignment::Alignment;
use super::hypotheses::{Hypotheses, Id};
use super::{Description, Item, Mapping, Parameters};
use crate::Result;

/// How much a pair of entities is credited for facts that it might match later, against those it matches at once.
const PROMISE: f64 = 0.2;

/// The best mappings from `base` to `target`, best first. There are none if the two have nothing in common.
pub fn map(base: &Description, target: &Description, parameters: &Parameters) -> Result<Vec<Mapping>> {
    map_guided(base, target, parameters, |_, _| 1.0)
}

/// [`map`], with the caller's liking for each pair of a base and a target entity, such as their nearness on a page.
///
/// It steers the merge and leaves scores alone. A pair whose affinity is 0 never corresponds.
pub fn map_guided(
    base: &Description,
    target: &Description,
    parameters: &Parameters,
    affinity: impl Fn(Item, Item) -> f64,
) -> Result<Vec<Mapping>> {
    parameters.check()?;
    let mut hypotheses = Hypotheses::new(base, target, parameters, affinity)?;
    let mut alignment = Alignment::new(&hypotheses);
    release_inconsistent_roots(&mut hypotheses, &mut alignment);
    let kernels = Kernels::of(&hypotheses);

    let mut mappings = Vec::new();
    let mut explored = FixedBitSet::with_capacity(hypotheses.all.len());
    for attempt in 0..parameters.attempts {
        // The first attempt lets entities lead, the second deep structure, and the rest whatever is still unexplored.
        if attempt >= 2 {
            let Some(seed) = best_unexplored(&hypotheses, &explored) else { break };
            explored.insert(seed as usize);
            alignment.merge(&hypotheses, seed);
        }
        if attempt >= 1 {
            merge_all(&hypotheses, &mut alignment, &kernels.higher_order);
        }
        grow(&hypotheses, &mut alignment);
        merge_all(&hypotheses, &mut alignment, &kernels.higher_order);
        merge_all(&hypotheses, &mut alignment, &kernels.first_order);
        explored.extend(alignment.members.iter().map(|&id| id as usize));
        mappings.push(Mapping::of(&hypotheses, &alignment));
        alignment.clear(&hypotheses);
    }
    Ok(keep_best(mappings, parameters))
}

struct Kernels {
    /// Best first.
    higher_order: Vec<Id>,
    first_order: Vec<Id>,
}

impl Kernels {
    fn of(hypotheses: &Hypotheses) -> Self {
        let kernels = (0..hypotheses.all.len() as Id).filter(|&id| hypotheses.get(id).kernel);
        let (mut higher_order, first_order): (Vec<_>, _) = kernels.partition(|&id| hypotheses.get(id).higher_order);
        higher_order.sort_by(|&a, &b| hypotheses.get(b).worth.total_cmp(&hypotheses.get(a).worth));
        Self { higher_order, first_order }
    }
}

fn release_inconsistent_roots(hypotheses: &mut Hypotheses, alignment: &mut Alignment) {
    for id in (0..hypotheses.all.len() as Id).rev() {
        let root = *hypotheses.get(id);
        let depends = |&cell: &Id| !hypotheses.is_entity(cell) && !hypotheses.get(cell).kernel;
        if root.kernel && root.higher_order && hypotheses.cells(&root).iter().flatten().any(depends) {
            if !alignment.merge(hypotheses, id) {
                hypotheses.release_arguments(root);
            }
            alignment.clear(hypotheses);
        }
    }
}

fn best_unexplored(hypotheses: &Hypotheses, explored: &FixedBitSet) -> Option<Id> {
    let unexplored = explored.zeroes().map(|id| id as Id);
    let seeds = unexplored.filter(|&id| hypotheses.get(id).kernel || hypotheses.is_entity(id));
    first_best(seeds.map(|id| (id, hypotheses.get(id).worth)))
}

/// The earliest candidate with the highest value, if that is above zero.
fn first_best(candidates: impl Iterator<Item = (Id, f64)>) -> Option<Id> {
    candidates.fold((None, 0.0), |best, (id, value)| if value > best.1 { (Some(id), value) } else { best }).0
}

fn merge_all(hypotheses: &Hypotheses, alignment: &mut Alignment, kernels: &[Id]) {
    for &id in kernels {
        if alignment.is_open(hypotheses.get(id)) {
            alignment.merge(hypotheses, id);
        }
    }
}

/// Pairs the remaining entities, always the pair that completes the most kernels with those already paired.
///
/// First-order kernels tie by the thousand, so a fixed order among them would scatter the mapping.
fn grow(hypotheses: &Hypotheses, alignment: &mut Alignment) {
    let mut open: Vec<Id> = (0..hypotheses.affinity.len() as Id).filter(|&id| hypotheses.get(id).worth > 0.0).collect();
    let mut gains = vec![0.0; hypotheses.affinity.len()];
    let trickle_down = hypotheses.parameters.trickle_down.max(1.0);
    for &pair in &open {
        let parents = hypotheses.parents(pair).iter().map(|&parent| hypotheses.get(parent));
        let attributes: f64 = parents.filter(|parent| parent.arity == 1).map(|parent| parent.local).sum();
        gains[pair as usize] = attributes + PROMISE * hypotheses.get(pair).support / trickle_down;
    }
    let mut credited = 0;
    loop {
        for &member in alignment.members[credited..].iter().filter(|&&member| hypotheses.is_entity(member)) {
            credit_neighbours(hypotheses, member, &mut gains);
        }
        credited = alignment.members.len();
        open.retain(|&pair| alignment.is_open(hypotheses.get(pair)));
        let values = open.iter().map(|&pair| (pair, gains[pair as usize] * hypotheses.affinity[pair as usize]));
        let Some(pair) = first_best(values) else { return };
        alignment.merge(hypotheses, pair);
    }
}

/// Credits the pairs that share a first-order match with a pair that has just been mapped.
fn credit_neighbours(hypotheses: &Hypotheses, mapped: Id, gains: &mut [f64]) {
    let parents = hypotheses.parents(mapped).iter().map(|&parent| hypotheses.get(parent));
    for parent in parents.filter(|parent| !parent.higher_order && parent.arity > 1) {
        // Both ends of a relation gain from it, where an attribute has one.
        let share = 2.0 * parent.support / (parent.arity - 1) as f64;
        for &pair in hypotheses.cells(parent).iter().flatten() {
            gains[pair as usize] += share;
        }
    }
}

fn keep_best(mut mappings: Vec<Mapping>, parameters: &Parameters) -> Vec<Mapping> {
    mappings.sort_by(|a, b| b.score.total_cmp(&a.score));
    let least = mappings.first().map_or(0.0, |best| best.score * parameters.cutoff);
    let mut kept: Vec<Mapping> = Vec::new();
    for mapping in mappings.into_iter().filter(|mapping| mapping.score > 0.0 && mapping.score >= least) {
        if kept.len() < parameters.max_mappings && !kept.iter().any(|better| better.includes(&mapping)) {
            kept.push(mapping);
        }
    }
    kept
}
