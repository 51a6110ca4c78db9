//! Makes exact what a sketch only suggests: equal lengths, straight lines, parallels and levels.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::Vec2;

use super::constraint::{Arm, Constraint, largest};
use super::skeleton::Skeleton;
use super::weld::{STRAIGHT, straight_at};
use super::wishes::Wishes;
use crate::Kind;
use crate::sorting::SortByNumber;

/// Lengths within this ratio are meant as equal if they meet, or face each other across a quadrilateral.
const EQUAL_NEIGHBOURS: f64 = 1.14;
/// Likewise for any two lengths, which are more often close by chance.
const EQUAL_STRANGERS: f64 = 1.05;
/// The widest ratio within a set of lengths made equal, so that small steps do not add up to a large one.
const WIDEST_SET: f64 = 1.3;
/// Lines this close to parallel, level or plumb are meant so.
const ALIGNED: f64 = 5f64.to_radians();
/// Likewise for a guide, which is short and so less exact.
const ALIGNED_GUIDE: f64 = 10f64.to_radians();
/// The farthest that a joint is moved for a length, in typical bars.
const REACH: f64 = 0.3;
/// A direction matters less, so it may add only this much to that.
const REACH_FOR_DIRECTION: f64 = 0.06;

/// A tidied skeleton, and what was made exact in it.
pub(super) struct Tidied {
    pub skeleton: Skeleton,
    /// The relations that should outlast a change of lengths.
    pub relations: Vec<Constraint>,
}

/// The bars of a structure have directions to keep, whereas those of a mechanism only pass through them.
pub(super) fn tidy(drawn: &Skeleton, is_structure: bool) -> Tidied {
    let mut skeleton = drawn.clone();
    for guide in skeleton.joints.iter_mut().filter_map(|joint| joint.guide.as_mut()) {
        *guide = squared(*guide, ALIGNED_GUIDE).unwrap_or(*guide);
    }
    let frame: Vec<[usize; 2]> = skeleton.frame().iter().map(|bar| bar.ends).collect();
    let spans: Vec<[usize; 2]> = skeleton.bars.iter().map(|bar| bar.ends).chain(frame.iter().copied()).collect();
    let mut wishes = Wishes::new(&skeleton, WIDEST_SET);
    let mut relations = Vec::new();
    let mut grant = |wanted: Vec<Constraint>, lasting: bool, reach: Option<f64>| {
        let so_far = largest(&(&wishes.places - &drawn.places));
        let reach = reach.unwrap_or(so_far + REACH_FOR_DIRECTION);
        relations.extend(wanted.into_iter().filter(|wish| wishes.grant(wish.clone(), reach) && lasting));
    };
    if is_structure {
        grant([lines(&skeleton, ALIGNED), levels(&skeleton, &spans), guides(&skeleton)].concat(), true, Some(REACH));
        grant(equalities(&skeleton, &spans, EQUAL_STRANGERS), true, None);
        grant(parallels(&skeleton, &spans), true, None);
    } else {
        grant(equalities(&skeleton, &spans, EQUAL_NEIGHBOURS), true, Some(REACH));
        grant(lines(&skeleton, STRAIGHT), false, Some(REACH));
        grant(guides(&skeleton), true, Some(REACH));
        grant(levels(&skeleton, &frame), true, None);
        grant(parallels(&skeleton, &spans), false, None);
    }
    skeleton.places = wishes.places;
    Tidied { skeleton, relations }
}

/// The level or plumb unit vector within `tolerance` of a direction.
fn squared(direction: Vec2, tolerance: f64) -> Option<Vec2> {
    let square = (direction.angle() / FRAC_PI_2).round() * FRAC_PI_2;
    ((direction.angle() - square).abs() < tolerance).then(|| Vec2::from_angle(square).round())
}

/// The angle between two lines, from 0 to a right angle.
pub(super) fn between_lines(a: Vec2, b: Vec2) -> f64 {
    let angle = a.cross(b).atan2(a.dot(b)).abs();
    angle.min(PI - angle)
}

fn meet(a: [usize; 2], b: [usize; 2]) -> bool {
    a.iter().any(|end| b.contains(end))
}

/// Joins spans into sets by the pairs whose misfit is under one, the closest first, where `may_join` allows.
fn join(
    count: usize,
    misfit: impl Fn(usize, usize) -> f64,
    may_join: impl Fn(&[usize]) -> bool,
) -> Vec<(usize, usize)> {
    let all = (0..count).flat_map(|b| (0..b).map(move |a| (a, b)));
    let mut close: Vec<_> = all.map(|(a, b)| (misfit(a, b), a, b)).filter(|pair| pair.0 < 1.0).collect();
    close.sort_rising(|it| it.0);
    let (mut sets, mut joined): (Vec<usize>, _) = ((0..count).collect(), Vec::new());
    for (_, a, b) in close {
        let members: Vec<usize> = (0..count).filter(|&it| sets[it] == sets[a] || sets[it] == sets[b]).collect();
        if sets[a] != sets[b] && may_join(&members) {
            members.iter().for_each(|&member| sets[member] = a);
            joined.push((a, b));
        }
    }
    joined
}

fn equalities(skeleton: &Skeleton, spans: &[[usize; 2]], for_neighbours: f64) -> Vec<Constraint> {
    let lengths: Vec<f64> = spans.iter().map(|&ends| skeleton.length(ends)).collect();
    let linked = |a: usize, b: usize| spans.contains(&[a, b]) || spans.contains(&[b, a]);
    let face =
        |[a, b]: [usize; 2], [c, d]: [usize; 2]| (linked(a, c) && linked(b, d)) || (linked(a, d) && linked(b, c));
    let misfit = |a: usize, b: usize| {
        let (ratio, related) =
            ((lengths[a] / lengths[b]).ln().abs(), meet(spans[a], spans[b]) || face(spans[a], spans[b]));
        if related { ratio / for_neighbours.ln() } else { ratio / EQUAL_STRANGERS.ln() }
    };
    let narrow = |set: &[usize]| set.iter().all(|&a| set.iter().all(|&b| lengths[a] < WIDEST_SET * lengths[b]));
    let pairs = join(spans.len(), misfit, narrow).into_iter();
    pairs.map(|(a, b)| Constraint::equal(spans[a], spans[b], lengths[a])).collect()
}

fn parallels(skeleton: &Skeleton, spans: &[[usize; 2]]) -> Vec<Constraint> {
    let apart = |a: usize, b: usize| between_lines(skeleton.span(spans[a]), skeleton.span(spans[b]));
    let misfit = |a: usize, b: usize| if meet(spans[a], spans[b]) { f64::MAX } else { apart(a, b) / ALIGNED };
    let narrow = |set: &[usize]| set.iter().all(|&a| set.iter().all(|&b| apart(a, b) < 2.0 * ALIGNED));
    let pairs = join(spans.len(), misfit, narrow).into_iter();
    pairs
        .map(|(a, b)| Constraint::angle(Arm::Between(spans[a]), Arm::Between(spans[b]), 0.0, &skeleton.places))
        .collect()
}

fn lines(skeleton: &Skeleton, tolerance: f64) -> Vec<Constraint> {
    let straight = (0..skeleton.joints.len()).flat_map(|joint| straight_at(skeleton, joint, tolerance));
    straight.map(|pair| pair.arms()).map(|[a, b]| Constraint::angle(a, b, 0.0, &skeleton.places)).collect()
}

fn levels(skeleton: &Skeleton, spans: &[[usize; 2]]) -> Vec<Constraint> {
    let level = |&ends: &[usize; 2]| {
        Some(Constraint::component(Arm::Between(ends), squared(skeleton.span(ends), ALIGNED)?.turn_90(), 0.0))
    };
    spans.iter().filter_map(level).collect()
}

/// A guide that nearly points at a fixed pin is in line with it.
fn guides(skeleton: &Skeleton) -> Vec<Constraint> {
    let pairs = skeleton.of_kind(Kind::Slider).flat_map(|it| skeleton.of_kind(Kind::Ground).map(move |pin| [pin, it]));
    let in_line = |ends: [usize; 2]| {
        let guide = skeleton.joints[ends[1]].guide.filter(|&it| between_lines(it, skeleton.span(ends)) < ALIGNED)?;
        Some(Constraint::component(Arm::Between(ends), guide.turn_90(), 0.0))
    };
    pairs.filter_map(in_line).collect()
}
