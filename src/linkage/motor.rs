//! Chooses what to drive, and turns it steadily or rocks it between its limits.

use std::f64::consts::{PI, TAU};

use super::assembly::Assembly;
use super::constraint::Vector;
use super::cycle::Cycle;
use super::four_bar::Dyad;
use super::input::Input;
use super::system::System;
use super::walk::Station;
use crate::Kind;

/// One turn in four seconds, in rad/s.
pub(super) const ASSUMED_SPEED: f64 = PI / 2.0;
/// A rocking motor turns back this part of its swing short of a limit, where the joints' speeds have no bound.
const MARGIN: f64 = 1e-4;
/// An input with less freedom than this is decided by the constraints.
const DECIDED: f64 = 1e-5;
/// The most inputs that are tried for one that turns fully.
const MOST_TRIED: usize = 6;

#[derive(Debug, Clone)]
pub(super) struct Motor {
    pub cycle: Cycle,
    /// What is held still, so that one motor decides the motion.
    pub held: Vec<Input>,
    pub dyads: Vec<Dyad>,
    /// The input's angle, or else the phase of its rocking.
    pub phase: f64,
}

/// A position, and how it is changing.
#[derive(Debug, Clone)]
pub(super) struct Motion {
    pub station: Station,
    pub velocities: Vector,
    pub accelerations: Vector,
}

impl Motion {
    pub fn still(station: Station) -> Self {
        let zero = Vector::zeros(station.places.len());
        Self { station, velocities: zero.clone(), accelerations: zero }
    }
}

impl Motor {
    /// The motor that the mechanism suggests: on a fixed pin if it can be, or else on a slider's bar, or anywhere.
    pub fn assumed(assembly: &Assembly, from: &Station) -> Option<Self> {
        let skeleton = &assembly.skeleton;
        [Kind::Ground, Kind::Slider]
            .into_iter()
            .find_map(|kind| Self::best(assembly, &Input::cranks(skeleton, skeleton.of_kind(kind)), from))
            .or_else(|| skeleton.moving().find_map(|it| Self::best(assembly, &Input::at_joint(skeleton, it), from)))
    }

    /// On the first of some inputs that turns fully, or else on that which goes farthest.
    pub fn best(assembly: &Assembly, inputs: &[Input], from: &Station) -> Option<Self> {
        let mut best: Option<Self> = None;
        for motor in inputs.iter().filter_map(|&input| Self::new(assembly, input, from)).take(MOST_TRIED) {
            if motor.cycle.period.is_some() {
                return Some(motor);
            }
            best = best.filter(|best| best.swing().1 >= motor.swing().1).or(Some(motor));
        }
        best
    }

    pub fn new(assembly: &Assembly, input: Input, from: &Station) -> Option<Self> {
        let (system, held) = hold_the_rest(assembly, input, &from.places);
        let heading = if held.is_empty() { from.heading.clone() } else { freedom(&system, input, &from.places)? };
        let cycle = Cycle::new(system, input, &Station { places: from.places.clone(), heading })?;
        let mut motor = Self { phase: 0.0, held, dyads: Dyad::all(assembly, input), cycle };
        motor.turn_to(motor.cycle.start);
        Some(motor)
    }

    /// Takes up a position, which may be on another branch. If the input is idle there, the motor stays as it was.
    pub fn move_to(&mut self, assembly: &Assembly, station: &Station) {
        if self.cycle.is_entered_at(&station.places) {
            self.turn_to(self.cycle.start);
        } else if let Some(moved) = Self::new(assembly, self.cycle.input, station) {
            *self = moved;
        }
    }

    /// Sets the input, as near to `value` as its limits allow.
    pub fn turn_to(&mut self, value: f64) {
        self.phase = self.phase_at(value);
    }

    pub fn phase_at(&self, value: f64) -> f64 {
        let (middle, amplitude) = self.swing();
        match self.cycle.period {
            Some(_) => value,
            None => ((value - middle) / amplitude).clamp(-1.0, 1.0).asin(),
        }
    }

    /// The change of phase after which the motion repeats.
    pub fn period(&self) -> f64 {
        self.cycle.period.unwrap_or(TAU)
    }

    /// The input's value and its first two derivatives, when the phase changes at `speed`.
    pub fn input_at(&self, phase: f64, speed: f64) -> [f64; 3] {
        let ((middle, amplitude), (sin, cos)) = (self.swing(), phase.sin_cos());
        match self.cycle.period {
            Some(period) => [phase.rem_euclid(period), speed, 0.0],
            None => [middle + amplitude * sin, amplitude * speed * cos, -amplitude * speed * speed * sin],
        }
    }

    pub fn motion_at(&self, phase: f64, speed: f64) -> Motion {
        let ([value, rate, acceleration], system) = (self.input_at(phase, speed), &self.cycle.system);
        let station = self.cycle.at(value);
        let gradient = self.cycle.input.gradient(&station.places);
        let per_input = &station.heading / gradient.dot(&station.heading);
        let velocities = &per_input * rate;
        let inward = system.accelerations(&system.linear(&station.places), &velocities, &(&velocities * 0.0));
        let accelerations = per_input * (acceleration - gradient.dot(&inward)) + inward;
        Motion { station, velocities, accelerations }
    }

    /// The middle of the input's range, and how far it rocks to each side.
    fn swing(&self) -> (f64, f64) {
        let [least, most] = self.cycle.range();
        (least.midpoint(most), (most - least) / 2.0 * (1.0 - MARGIN))
    }
}

/// The unit movement that changes an input the fastest, if any does.
fn freedom(system: &System, input: Input, places: &Vector) -> Option<Vector> {
    system.linear(places).allowed(&system.under(&input.gradient(places))).try_normalize(DECIDED)
}

/// Takes away all freedoms but the input's: first at the other fixed pins, then at sliders, then at pivots.
fn hold_the_rest(assembly: &Assembly, input: Input, places: &Vector) -> (System, Vec<Input>) {
    let (skeleton, mut system, mut held) = (&assembly.skeleton, assembly.system.clone(), Vec::new());
    let joints = [Kind::Ground, Kind::Slider, Kind::Pivot].into_iter().flat_map(|kind| skeleton.of_kind(kind));
    for other in joints.flat_map(|joint| Input::at_joint(skeleton, joint)) {
        if held.len() + 1 >= assembly.mobility.count {
            break;
        }
        let tighter = system.with([other.hold(places)]);
        if freedom(&system, other, places).is_some() && freedom(&tighter, input, places).is_some() {
            system = tighter;
            held.push(other);
        }
    }
    (system, held)
}
