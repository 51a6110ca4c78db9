//! In how many ways a linkage can move, from the rank of its constraints.
//!
//! Counting bars gets parallelograms wrong. So does the rank at a special position, such as two bars drawn taut in a
//! line. The rank is therefore taken a short way from the drawn position, if the linkage can get there.

use kurbo::Vec2;

use super::constraint::{Arm, Vector, vector};
use super::skeleton::Skeleton;
use super::system::System;

/// How far the linkage is nudged, in typical bars. The second is for one that can barely move.
const NUDGES: [f64; 2] = [0.05, 0.005];
/// Directions of no significance: multiples of this angle never line up with a drawing's symmetry.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
const DIRECTIONS: usize = 3;
/// Enough for the slow convergence near a special position.
const SETTLING_STEPS: usize = 30;
/// Two joints whose distance changes by less than this in a nudge are on one link, in typical bars.
const UNCHANGED: f64 = 1e-9;

#[derive(Debug, Clone)]
pub(super) struct Mobility {
    /// The degrees of freedom.
    pub count: usize,
    /// The constraints that repeat others.
    pub redundant: usize,
    /// Whether it is a structure that gives a little, as two bars in a line do.
    pub shaky: bool,
    /// A nearby position, or the same one for a structure.
    pub nudged: Vector,
}

impl Mobility {
    pub fn of(skeleton: &Skeleton, system: &System) -> Self {
        let (places, equations) = (&skeleton.places, system.constraints.len());
        let freedoms: usize = skeleton.moving().map(|it| 2 - usize::from(skeleton.joints[it].guide.is_some())).sum();
        let rank = system.rank(places);
        match (rank < freedoms).then(|| nudge(system, places)).flatten() {
            Some(nudged) => {
                let rank = system.rank(&nudged);
                Self { count: freedoms.saturating_sub(rank), redundant: equations - rank, shaky: false, nudged }
            }
            None => Self { count: 0, redundant: equations - rank, shaky: rank < freedoms, nudged: places.clone() },
        }
    }

    /// Whether two joints stay the same distance apart.
    pub fn is_rigid(&self, skeleton: &Skeleton, ends: [usize; 2]) -> bool {
        (Arm::Between(ends).of(&self.nudged).length() - skeleton.length(ends)).abs() < UNCHANGED
    }
}

fn nudge(system: &System, places: &Vector) -> Option<Vector> {
    let (linear, joints) = (system.linear(places), system.give.len());
    let push = |seed: usize| (1..=joints).map(move |it| Vec2::from_angle((it * it * seed) as f64 * GOLDEN_ANGLE));
    let directions: Vec<Vector> =
        (1..=DIRECTIONS).map(|seed| linear.allowed(&system.under(&vector(push(seed)))).normalize()).collect();
    NUDGES.iter().find_map(|&distance| {
        let settled = directions.iter().filter_map(|it| system.settle(places + it * distance, SETTLING_STEPS));
        settled.into_iter().find(|nudged| nudged.metric_distance(places) > distance / 2.0)
    })
}
