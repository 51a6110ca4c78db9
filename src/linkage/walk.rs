//! Steps along the curve of a mechanism's possible positions, never across to another branch of it.
//!
//! Steps are measured along the curve and not by the motor's angle, so a limit position is a point like any other.
//! Where two branches cross, as when a parallelogram lies flat, the curve goes straight on.

use super::constraint::Vector;
use super::system::System;

/// The longest step, in typical bars.
pub(super) const LONGEST_STEP: f64 = 0.05;
/// A curve that cannot be followed by a step this short has ended.
const SHORTEST_STEP: f64 = 1e-6;
/// The most that the curve may turn in a step, in radians.
const MOST_TURN: f64 = 0.1;
/// The largest error halfway along a step, in typical bars. A larger one means that the step spans a gap.
const UNBROKEN: f64 = 1e-7;
/// From so near, Newton's method needs three steps, or a few more beside a crossing.
pub(super) const SETTLING_STEPS: usize = 12;

/// A position, and the unit direction in which the mechanism is going.
#[derive(Debug, Clone)]
pub(super) struct Station {
    pub places: Vector,
    pub heading: Vector,
}

impl Station {
    pub fn reversed(&self) -> Self {
        Self { places: self.places.clone(), heading: -&self.heading }
    }

    /// The next station that `accept` allows, at most `length` on, and how far on it is.
    pub fn stride(&self, system: &System, length: f64, accept: impl Fn(&Self) -> bool) -> Option<(Self, f64)> {
        let mut lengths = std::iter::successors(Some(length.min(LONGEST_STEP)), |length| Some(length / 2.0))
            .take_while(|&length| length >= SHORTEST_STEP);
        lengths.find_map(|length| Some((self.step(system, length).filter(&accept)?, length)))
    }

    /// The cubic curve to the next station, at `part` of the way.
    pub fn towards(&self, next: &Self, part: f64) -> Vector {
        let (chord, rest) = (&next.places - &self.places, 1.0 - part);
        let bow = (&self.heading * rest - &next.heading * part) * (chord.norm() * part * rest);
        &self.places + chord * (part * part * (3.0 - 2.0 * part)) + bow
    }

    fn step(&self, system: &System, length: f64) -> Option<Self> {
        let guess = &self.places + &self.heading * length;
        let places = system.settle(guess.clone(), SETTLING_STEPS)?;
        let heading = system.linear(&places).allowed(&self.heading);
        let smooth = heading.norm() > MOST_TURN.cos() && places.metric_distance(&guess) < MOST_TURN * length;
        let next = Self { places, heading: heading.normalize() };
        (smooth && system.errors(&self.towards(&next, 0.5)).amax() < UNBROKEN).then_some(next)
    }
}
