//! Redraws a skeleton to meet as many wishes as it can, the first ones first, moving its joints as little as it can.

use super::constraint::{Arm, Constraint, Vector, largest};
use super::skeleton::Skeleton;
use super::system::{Give, System};
use crate::Kind;

/// How readily a support moves, against a pivot. The walls drawn beside it stay where they are.
const SUPPORT_GIVE: f64 = 0.2;
/// Enough for a length that is several times the drawn one.
const SETTLING_STEPS: usize = 40;
/// A wish that the granted ones leave less freedom than this is already decided by them.
const DECIDED: f64 = 1e-5;
/// A decided wish with a smaller error than this holds, in typical bars.
const HOLDS: f64 = 1e-9;

pub(super) struct Wishes {
    system: System,
    start: Vector,
    bars: Vec<Arm>,
    most_stretch: f64,
    /// The places that meet every wish granted so far.
    pub places: Vector,
}

impl Wishes {
    /// No bar will be made longer or shorter by a larger factor than `most_stretch`.
    pub fn new(skeleton: &Skeleton, most_stretch: f64) -> Self {
        let give = skeleton.joints.iter().map(|it| if it.kind == Kind::Pivot { 1.0 } else { SUPPORT_GIVE });
        let system = System { constraints: Vec::new(), give: give.map(|it| Give::FREE.scaled(it)).collect() };
        let bars = skeleton.bars.iter().map(|bar| Arm::Between(bar.ends)).collect();
        Self { system, start: skeleton.places.clone(), bars, most_stretch, places: skeleton.places.clone() }
    }

    /// Grants a wish, unless it conflicts with an earlier one or takes a joint farther than `reach` from its start.
    pub fn grant(&mut self, wish: Constraint, reach: f64) -> bool {
        let movement = self.system.under(&wish.gradient(&self.places));
        if self.system.linear(&self.places).allowed(&movement).norm() < DECIDED {
            return wish.error(&self.places).abs() < HOLDS;
        }
        let system = self.system.with([wish]);
        let settled = system.settle(self.start.clone(), SETTLING_STEPS);
        let Some(places) = settled.filter(|places| self.is_near(places, reach)) else { return false };
        (self.system, self.places) = (system, places);
        true
    }

    fn is_near(&self, places: &Vector, reach: f64) -> bool {
        let mut stretches = self.bars.iter().map(|bar| bar.of(places).length() / bar.of(&self.start).length());
        largest(&(places - &self.start)) <= reach && stretches.all(|it| it.max(1.0 / it) <= self.most_stretch)
    }
}
