//! Motion under gravity, with a point mass at each joint and no friction.
//!
//! Runge–Kutta steps are put back onto the constraints, and one that changes the energy is taken again in halves.
//! The energy itself is never corrected, so it stays a fair measure of the error.

use kurbo::Vec2;

use super::assembly::Assembly;
use super::constraint::{Arm, Vector, each, largest, vector};
use super::motor::Motion;
use super::settings::LinkageSettings;
use super::system::System;
use super::walk::{SETTLING_STEPS, Station};
use crate::{Error, Result};

/// In m/s².
pub(super) const GRAVITY: f64 = 9.806_65;
/// In kg.
const ASSUMED_MASS: f64 = 1.0;
/// The most that a bar turns in a step, in radians.
const TURN_PER_STEP: f64 = 0.04;
/// The energy that may be lost or gained each second, as a part of that of lifting everything by a typical bar.
const LEAK_PER_SECOND: f64 = 1e-6;
/// The same for a step of any length: the rounding error of the energy.
const LEAK_PER_STEP: f64 = 1e-11;
const MOST_HALVINGS: u32 = 10;
/// The longest call, in radians of the shortest bar's swing: some 1,500 swings.
const LONGEST_ADVANCE: f64 = 1e4;
/// A linkage that has slid this far along its guides has left the page, and stops. In typical bars.
const OFF_THE_PAGE: f64 = 100.0;
/// A linkage whose joints start with less than this part of gravity's acceleration is drawn at rest.
const BALANCED: f64 = 0.05;
/// The speed that it is given then, in √(g × typical bar): enough for a swing of about 30°.
const PUSH: f64 = 0.5;

#[derive(Debug, Clone)]
pub(super) struct Gravity {
    /// For each joint, in kg. Zero if it does not move.
    pub masses: Vec<f64>,
    /// The angular frequency of the shortest bar as a pendulum.
    pub pace: f64,
    system: System,
    /// Each link, with its length.
    links: Vec<(Arm, f64)>,
    rest: Vector,
    /// The accelerations if there were no bars.
    falling: Vector,
    /// In typical bars per s².
    gravity: f64,
}

impl Gravity {
    pub fn new(assembly: &Assembly, settings: &LinkageSettings) -> Self {
        let (skeleton, gravity) = (&assembly.skeleton, GRAVITY / assembly.metres);
        let given = skeleton.joints.iter().map(|it| (it.moves, settings.masses.get(&it.id).copied().or(it.mass)));
        let masses: Vec<f64> = given.map(|(moves, it)| if moves { it.unwrap_or(ASSUMED_MASS) } else { 0.0 }).collect();
        let heaviest = masses.iter().copied().fold(0.0, f64::max);
        let mut system = assembly.system.clone();
        let falling = system.under(&vector(masses.iter().map(|_| Vec2::new(0.0, gravity))));
        for (give, mass) in system.give.iter_mut().zip(&masses).filter(|(_, mass)| **mass > 0.0) {
            *give = give.scaled(heaviest / mass);
        }
        let links: Vec<_> = skeleton.links().map(|bar| (Arm::Between(bar.ends), skeleton.length(bar.ends))).collect();
        let pace = links.iter().map(|(_, length)| (gravity / length).sqrt()).fold(0.0, f64::max);
        Self { masses, pace, system, links, rest: skeleton.places.clone(), falling, gravity }
    }

    /// Lets go from a position with some velocities.
    pub fn launch(&self, station: Station, velocities: &Vector) -> Motion {
        let linear = self.system.linear(&station.places);
        let velocities = linear.allowed(velocities);
        Motion { accelerations: self.system.accelerations(&linear, &velocities, &self.falling), velocities, station }
    }

    /// A push to the right for a linkage that is drawn hanging, and so would never move.
    pub fn assumed_push(&self, assembly: &Assembly) -> Option<Vector> {
        let still = self.launch(assembly.rest(), &(&self.rest * 0.0));
        let speeds = assembly.skeleton.joints.iter().map(|it| if it.guide.is_none() { PUSH } else { 0.0 });
        let push = vector(speeds.map(|speed| Vec2::new(speed * self.gravity.sqrt(), 0.0)));
        (largest(&still.accelerations) < BALANCED * self.gravity).then(|| assembly.system.under(&push))
    }

    /// The kinetic energy, and the potential energy above the rest position, in kg × (typical bars per second)².
    pub fn energy(&self, motion: &Motion) -> [f64; 2] {
        let dropped = &motion.station.places - &self.rest;
        let kinetic = self.masses.iter().zip(each(&motion.velocities)).map(|(mass, it)| mass * it.length_squared());
        let potential = self.masses.iter().zip(each(&dropped)).map(|(mass, drop)| -mass * self.gravity * drop.y);
        [kinetic.sum::<f64>() / 2.0, potential.sum()]
    }

    /// Moves on, and shows each position on the way to `visit`.
    pub fn advance(&self, motion: &mut Motion, seconds: f64, mut visit: impl FnMut(&Vector)) -> Result<()> {
        if seconds * self.pace > LONGEST_ADVANCE {
            let most = LONGEST_ADVANCE / self.pace;
            return Err(Error::TooLarge(format!("This linkage can swing for at most {most:.0} s in one call.")));
        }
        let mut left = seconds;
        while left > 0.0 && largest(&(&motion.station.places - &self.rest)) < OFF_THE_PAGE {
            let turning = self.links.iter().map(|(arm, length)| {
                (arm.rate(&motion.velocities).length() / length)
                    .max((arm.rate(&motion.accelerations).length() / length).sqrt())
            });
            let longest = left.min(TURN_PER_STEP / turning.fold(self.pace, f64::max));
            let Some((next, taken)) = self.careful_step(motion, longest) else { break };
            (*motion, left) = (next, left - taken);
            visit(&motion.station.places);
        }
        Ok(())
    }

    /// The first of ever shorter steps that keeps the energy, or else the one that keeps it best.
    fn careful_step(&self, from: &Motion, longest: f64) -> Option<(Motion, f64)> {
        let total = |motion: &Motion| self.energy(motion).iter().sum::<f64>();
        let lift = self.masses.iter().sum::<f64>() * self.gravity;
        let mut best: Option<(f64, Motion, f64)> = None;
        for seconds in (0..=MOST_HALVINGS).map(|halvings| longest / f64::from(1 << halvings)) {
            let Some(next) = self.step(from, seconds) else { continue };
            let leak = (total(&next) - total(from)).abs() / lift / (LEAK_PER_SECOND * seconds + LEAK_PER_STEP);
            if leak <= 1.0 {
                return Some((next, seconds));
            }
            best = best.filter(|best| best.0 <= leak).or(Some((leak, next, seconds)));
        }
        best.map(|(_, next, seconds)| (next, seconds))
    }

    fn step(&self, from: &Motion, seconds: f64) -> Option<Motion> {
        let (places, velocities) = (&from.station.places, &from.velocities);
        let mut slope = (velocities.clone(), from.accelerations.clone());
        let mut sum = slope.clone();
        for (part, weight) in [(0.5, 2.0), (0.5, 2.0), (1.0, 1.0)] {
            let (places, velocities) = (places + slope.0 * (part * seconds), velocities + slope.1 * (part * seconds));
            let accelerations = self.system.accelerations(&self.system.linear(&places), &velocities, &self.falling);
            slope = (velocities, accelerations);
            sum = (sum.0 + &slope.0 * weight, sum.1 + &slope.1 * weight);
        }
        let places = self.system.settle(places + sum.0 * (seconds / 6.0), SETTLING_STEPS)?;
        let station = Station { places, heading: from.station.heading.clone() };
        let mut next = self.launch(station, &(velocities + sum.1 * (seconds / 6.0)));
        if let Some(heading) = next.velocities.try_normalize(0.0) {
            next.station.heading = heading;
        }
        Some(next)
    }
}
