//! Decides whether two bars that meet in a line are one rigid link, as at a coupler point or a lever's fulcrum.

use std::collections::BTreeMap;

use super::constraint::{Arm, Constraint};
use super::mobility::Mobility;
use super::skeleton::Skeleton;
use super::system::System;
use crate::Kind;
use crate::sorting::SortByNumber;

/// How far a hand bends a line that it means to be straight through a pin.
pub(super) const STRAIGHT: f64 = 12f64.to_radians();

/// Two bars at a joint.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Pair {
    pub joint: usize,
    pub far: [usize; 2],
    /// From a straight line, in radians.
    pub bend: f64,
}

impl Pair {
    /// Into the joint, and out of it.
    pub fn arms(&self) -> [Arm; 2] {
        [Arm::Between([self.far[0], self.joint]), Arm::Between([self.joint, self.far[1]])]
    }

    pub fn weld(&self, skeleton: &Skeleton) -> Constraint {
        let [a, b] = self.arms();
        Constraint::same_angle(a, b, &skeleton.places)
    }
}

/// Every two bars at a joint, the straightest first.
pub(super) fn pairs_at(skeleton: &Skeleton, joint: usize) -> Vec<Pair> {
    let far: Vec<usize> = skeleton.neighbours(joint).collect();
    let all = far.iter().enumerate().flat_map(|(index, &b)| far[..index].iter().map(move |&a| [a, b]));
    let mut pairs: Vec<Pair> = (all.filter(|[a, b]| a != b))
        .map(|far| {
            let (into, out) = (skeleton.span([far[0], joint]), skeleton.span([joint, far[1]]));
            Pair { joint, far, bend: into.cross(out).atan2(into.dot(out)).abs() }
        })
        .collect();
    pairs.sort_rising(|it| it.bend);
    pairs
}

/// The pairs at a joint that are bent by less than `tolerance`, with no bar in two of them.
pub(super) fn straight_at(skeleton: &Skeleton, joint: usize, tolerance: f64) -> Vec<Pair> {
    let mut straight: Vec<Pair> = Vec::new();
    for pair in pairs_at(skeleton, joint).into_iter().take_while(|pair| pair.bend < tolerance) {
        if !straight.iter().any(|other| other.far.iter().any(|end| pair.far.contains(end))) {
            straight.push(pair);
        }
    }
    straight
}

/// The pairs that are rigid: those that the user chose, and each straight one that leaves the linkage able to move.
pub(super) fn welds(skeleton: &Skeleton, chosen: &BTreeMap<String, bool>) -> Vec<Pair> {
    let (mut welds, mut doubtful) = (Vec::new(), Vec::new());
    for (index, joint) in skeleton.joints.iter().enumerate() {
        let straight = straight_at(skeleton, index, STRAIGHT);
        match chosen.get(&joint.id) {
            Some(true) if straight.is_empty() => welds.extend(pairs_at(skeleton, index).first()),
            Some(true) => welds.extend(straight),
            // A chain of pendulums may well hang straight.
            None if skeleton.has_loop() || joint.kind == Kind::Ground => doubtful.extend(straight),
            _ => {}
        }
    }
    let moves = |welds: &[Pair]| Mobility::of(skeleton, &welded(skeleton, welds)).count > 0;
    if doubtful.is_empty() || !moves(&welds) {
        return welds;
    }
    let all = [&welds[..], &doubtful].concat();
    if moves(&all) {
        return all;
    }
    // A bar that ends in the air is surely an extension, whereas one in a loop may be straight by chance.
    let in_loop = |pair: &Pair| pair.far.iter().all(|&end| is_held(skeleton, end));
    doubtful.sort_by(|a, b| in_loop(a).cmp(&in_loop(b)).then(a.bend.total_cmp(&b.bend)));
    for pair in doubtful {
        welds.push(pair);
        if !moves(&welds) {
            welds.pop();
        }
    }
    welds
}

/// The equations of the links, and then those of the welds.
pub(super) fn welded(skeleton: &Skeleton, welds: &[Pair]) -> System {
    skeleton.system().with(welds.iter().map(|pair| pair.weld(skeleton)))
}

fn is_held(skeleton: &Skeleton, joint: usize) -> bool {
    skeleton.joints[joint].kind != Kind::Pivot || skeleton.neighbours(joint).count() > 1
}
