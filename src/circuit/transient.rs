//! A circuit in time, by steps that size themselves.
//!
//! Step control bounds the error of each step, which suffices where errors decay. In a mode that rings for many cycles
//! they add up. A linear circuit then advances by a [`Propagator`], and one with diodes by an ever tighter tolerance.

use std::f64::consts::TAU;

use super::diode::LEAKAGE;
use super::esdirk::{Stage, integrate_step, solve_stage};
use super::nodal::Solution;
use super::propagator::Propagator;
use super::ringing::Ringing;
use super::steady::unsolved;
use super::system::{Device, Solver, System};
use crate::error::format_number;
use crate::export::text::round;
use crate::{Error, Result};

/// The error allowed in a step, as a share of the most that an element has held.
const TOLERANCE: f64 = 1e-6;
/// An element that holds less than this share of the largest of its kind need not be more exact than if it did.
const NEGLIGIBLE: f64 = 1e-2;
/// The errors, in V and A, that never matter.
const LEAST_VOLTAGE: f64 = 1e-9;
const LEAST_CURRENT: f64 = 1e-11;
/// So that no step jumps over the short time in which a diode conducts.
const STEPS_PER_CYCLE: f64 = 40.0;
/// An instant, as a share of the time that is looked at. What is faster is taken as a jump.
const INSTANT: f64 = 1e-8;
/// One for the jump itself, and the rest for its spike to die away.
const SETTLING_INSTANTS: usize = 4;
/// The most steps in one call are this over the cost of a step: a few seconds of work.
const MAX_WORK: f64 = 6e8;
const LEAST_STEP_COST: f64 = 3000.0;
const LEAST_STEPS: usize = 2000;

/// The steps for each radian of ringing that [`TOLERANCE`] results in.
const ADAPTIVE_STEPS_PER_RADIAN: f64 = 4.0;
/// Once ringing holds the errors of more steps than this, the tolerance falls in inverse proportion to their number. The
/// error of a step goes with the tolerance to the power 5/4, so their sum converges, to about 1e-3 of the amplitude.
const MAX_STEPS_AT_FULL_TOLERANCE: f64 = 400.0;
/// Below this, rounding and the convergence of the diodes dominate the error estimate.
const MIN_TOLERANCE: f64 = 1e-10;
/// A propagator's step has a truncation error of 2e-13 for each radian, which is about its rounding error.
const PROPAGATOR_STEPS_PER_RADIAN: f64 = 256.0;
/// Adaptive steps cover this many of a propagator's after each change, until faster decays are over.
const WARM_UP_STEPS: f64 = 256.0;
/// Up to this many steps of a propagator, about 10 million cycles, their errors sum to less than 1e-4 of the amplitude.
const MAX_PROPAGATED_STEPS: f64 = 1.6e10;

#[derive(Debug, Clone)]
pub(super) struct Transient {
    pub time: f64,
    pub solution: Solution<f64>,
    /// For each element, a capacitor's voltage or an inductor's current.
    stored: Vec<f64>,
    /// How fast those change. `None` after a change of the circuit, until its first step.
    rates: Option<Vec<f64>>,
    /// For each element, the angle that its sine has turned through: a change of frequency then makes no jump.
    angles: Vec<f64>,
    /// For each element, the most that it has held or forced.
    peaks: Vec<f64>,
    step: f64,
    solver: Solver,
    has_diode: bool,
    has_source_cut_set: bool,
    ringing: Ringing,
    propagator: Option<Propagator>,
    /// The seconds since the last change of the circuit.
    elapsed: f64,
    /// The steps since then.
    adaptive_step_count: f64,
    propagated_step_count: f64,
}

/// The steps that a call may still take.
pub(super) struct Allowance(usize);

impl Allowance {
    pub fn new(system: &System, samples: usize) -> Self {
        let cost = LEAST_STEP_COST + (system.netlist.nets.len() as f64).powi(3);
        Self(samples + LEAST_STEPS + (MAX_WORK / cost) as usize)
    }
}

fn create_too_fast_error(end_time: f64) -> Error {
    let seconds = format_number(round(end_time, 2));
    Error::TooLarge(format!("Something in this circuit swings too fast to follow it accurately for {seconds} s."))
}

/// The value of `source` at `offset` seconds after it had its angle in `angles`.
fn get_source_value(system: &System, angles: &[f64], source: usize, offset: f64) -> f64 {
    system.devices[source].wave().map_or(0.0, |wave| wave.at(angles[source] + wave.pace * offset))
}

impl Transient {
    /// At time zero, as the sources come on. `span` is about how many seconds will be looked at.
    pub fn start(system: &System, span: f64) -> Result<Self> {
        Self::at(system, span, 0.0, system.initial(), vec![0.0; system.devices.len()])
    }

    /// Goes on from the same charges and fluxes in a circuit whose values or switches have changed.
    pub fn resumed(&self, system: &System, span: f64) -> Result<Self> {
        // Sines of one frequency share an angle, so that they differ by their phases whatever their frequencies were.
        let get_frequency = |element: usize| system.devices[element].wave().map(|wave| wave.pace);
        let find_first = |element: usize| (0..element).find(|&other| get_frequency(other) == get_frequency(element));
        let angles = system.netlist.elements().map(|element| self.angles[find_first(element).unwrap_or(element)]);
        Self::at(system, span, self.time, self.stored.clone(), angles.collect())
    }

    fn at(system: &System, span: f64, time: f64, stored: Vec<f64>, angles: Vec<f64>) -> Result<Self> {
        let forced = |device: &Device| device.wave().map_or(0.0, |wave| wave.amplitude.abs());
        let mut transient = Self {
            time,
            solution: Solution::default(),
            stored,
            rates: None,
            angles,
            peaks: system.devices.iter().map(forced).collect(),
            step: f64::INFINITY,
            solver: Solver::new(system),
            has_diode: system.devices.contains(&Device::Diode),
            has_source_cut_set: !system.find_source_cut_sets().is_empty(),
            ringing: Ringing::new(system),
            propagator: None,
            elapsed: 0.0,
            adaptive_step_count: 0.0,
            propagated_step_count: 0.0,
        };
        // The first step settles again, since only then is it known how fine a look is wanted.
        transient.solution = transient.settle(system, span)?.solution;
        transient.share_cut_set_voltages(system);
        Ok(transient)
    }

    pub fn advance(&mut self, system: &System, seconds: f64, allowance: &mut Allowance) -> Result<()> {
        let (mut remaining, end_time) = (seconds, self.time + seconds);
        while remaining > 0.0 {
            let interval = self.ringing.find_interval(self.elapsed).filter(|_| !self.has_diode);
            let Some(interval) = interval else {
                self.step_adaptively(system, remaining, allowance, end_time)?;
                break;
            };
            let angular_frequency = system.paces().fold(interval.angular_frequency, f64::max);
            let step = (PROPAGATOR_STEPS_PER_RADIAN * angular_frequency).recip();
            let is_warming_up = self.elapsed < WARM_UP_STEPS * step;
            let segment_end = if is_warming_up { interval.end.min(WARM_UP_STEPS * step) } else { interval.end };
            // A segment runs past its end rather than leave a sliver, in which rounding would swamp a capacitor's current.
            let length = segment_end - self.elapsed + step;
            let length = if remaining < length + step { remaining } else { length };
            let propagated = if is_warming_up { 0.0 } else { self.propagate(system, length, step, end_time)? };
            self.step_adaptively(system, length - propagated, allowance, end_time)?;
            remaining -= length;
        }
        self.time = end_time;
        self.share_cut_set_voltages(system);
        Ok(())
    }

    /// Advances by whole steps of `step` seconds, but leaves at least one of `seconds` for an adaptive step, which gives
    /// the solution. Returns the seconds advanced.
    fn propagate(&mut self, system: &System, seconds: f64, step: f64, end_time: f64) -> Result<f64> {
        let step_count = (seconds / step).floor() - 1.0;
        let Some(rates) = self.rates.as_mut().filter(|_| step_count > 0.0) else { return Ok(0.0) };
        if self.propagated_step_count + step_count > MAX_PROPAGATED_STEPS {
            return Err(create_too_fast_error(end_time));
        }
        let cached = self.propagator.take().filter(|propagator| propagator.step == step);
        let propagator = self.propagator.insert(cached.or_else(|| Propagator::new(system, step)).ok_or_else(unsolved)?);
        propagator.advance(system, (&mut self.stored, rates), &self.angles, step_count as u64);
        self.propagated_step_count += step_count;
        self.advance_clock(system, step_count * step);
        Ok(step_count * step)
    }

    fn step_adaptively(
        &mut self,
        system: &System,
        seconds: f64,
        allowance: &mut Allowance,
        end_time: f64,
    ) -> Result<()> {
        let longest = TAU / system.paces().fold(0.0, f64::max) / STEPS_PER_CYCLE;
        let mut left = seconds;
        while left > 0.0 {
            allowance.0 = allowance.0.checked_sub(1).ok_or_else(|| create_too_fast_error(end_time))?;
            // Even steps leave no sliver at the end, in which rounding would swamp a capacitor's current.
            let step = left / (left / self.step.min(longest)).ceil().max(1.0);
            if self.rates.is_none() {
                let stage = self.settle(system, step * STEPS_PER_CYCLE)?;
                self.accept(system, stage, 0.0);
            }
            let is_least = step < INSTANT * seconds;
            let attempt = self.attempt(system, step);
            let error = attempt.as_ref().map_or(f64::INFINITY, |attempt| attempt.1);
            let fitting = step * (0.9 * error.powf(-0.25)).clamp(0.2, 5.0);
            // A step that was cut short to land on the end says nothing against a longer one.
            self.step = if fitting > step && self.step.is_finite() { fitting.max(self.step) } else { fitting };
            if error > 1.0 && is_least && self.skips_ringing(step, left) {
                return Err(create_too_fast_error(end_time));
            }
            if error <= 1.0 || is_least {
                self.accept(system, attempt.ok_or_else(unsolved)?.0, step);
                self.step = self.step.max(INSTANT * seconds / 2.0);
                left -= step;
            }
        }
        Ok(())
    }

    /// Whether a step of `step` seconds would damp out a mode that still rings `remaining` seconds from now.
    fn skips_ringing(&self, step: f64, remaining: f64) -> bool {
        let interval = self.ringing.find_interval(self.elapsed + remaining);
        interval.is_some_and(|interval| step * interval.angular_frequency * ADAPTIVE_STEPS_PER_RADIAN > 1.0)
    }

    /// The circuit just after any jump: charge is shared between capacitors, and flux between inductors.
    fn settle(&mut self, system: &System, span: f64) -> Result<Stage> {
        // Lasting ringing is no jump, however long the span.
        let ringing = self.ringing.find_interval(0.0);
        let max_span = ringing.map_or(f64::INFINITY, |interval| STEPS_PER_CYCLE / interval.angular_frequency);
        let (lag, mut stored, mut stage) = (INSTANT * span.min(max_span), self.stored.clone(), Stage::default());
        for instant in 0..SETTLING_INSTANTS {
            let offset = lag * (instant + 1) as f64 - lag * SETTLING_INSTANTS as f64;
            let get_value = |source| get_source_value(system, &self.angles, source, offset);
            stage = solve_stage(system, &mut self.solver, &stored, lag, get_value).ok_or_else(unsolved)?;
            stored = system.netlist.elements().map(|element| system.stored(element, &stage.solution)).collect();
        }
        Ok(stage)
    }

    /// The circuit after a step, and the step's error in tolerances.
    fn attempt(&mut self, system: &System, step: f64) -> Option<(Stage, f64)> {
        let get_value = |source, offset| get_source_value(system, &self.angles, source, offset);
        let state = (&self.stored[..], self.rates.as_deref()?);
        let (stage, embedded) = integrate_step(system, &mut self.solver, state, step, get_value)?;
        let error = self.error(system, &stage.solution, &embedded);
        Some((stage, error))
    }

    /// The relative error allowed in the next step.
    fn get_tolerance(&self) -> f64 {
        if !self.has_diode {
            return TOLERANCE;
        }
        let retained_step_count =
            self.adaptive_step_count.min(ADAPTIVE_STEPS_PER_RADIAN * self.ringing.get_decay_radians());
        (TOLERANCE * MAX_STEPS_AT_FULL_TOLERANCE / retained_step_count).clamp(MIN_TOLERANCE, TOLERANCE)
    }

    fn error(&self, system: &System, solution: &Solution<f64>, embedded: &[f64]) -> f64 {
        let is_voltage = |element: usize| matches!(system.devices[element], Device::Capacitor(_) | Device::Voltage(_));
        let peak = |element: usize| self.peaks[element].max(system.stored(element, solution).abs());
        let [currents, voltages] = [false, true].map(|kind| {
            system.netlist.elements().filter(|&element| is_voltage(element) == kind).map(peak).fold(0.0, f64::max)
        });
        // An inductor behind a blocking diode carries only its leak, which need not be followed closely.
        let leak = if self.has_diode { NEGLIGIBLE * LEAKAGE * voltages } else { 0.0 };
        let tolerance = self.get_tolerance();
        let errors = system.netlist.elements().map(|element| {
            let (largest, least) =
                if is_voltage(element) { (voltages, LEAST_VOLTAGE) } else { (currents, LEAST_CURRENT + leak) };
            let allowed = tolerance * peak(element).max(NEGLIGIBLE * largest) + least;
            (system.stored(element, solution) - embedded[element]).abs() / allowed
        });
        errors.fold(0.0, f64::max)
    }

    fn accept(&mut self, system: &System, Stage { solution, rates }: Stage, step: f64) {
        for element in system.netlist.elements() {
            self.stored[element] = system.stored(element, &solution);
            self.peaks[element] = self.peaks[element].max(self.stored[element].abs());
        }
        (self.solution, self.rates) = (solution, Some(rates));
        self.adaptive_step_count += 1.0;
        self.advance_clock(system, step);
    }

    fn advance_clock(&mut self, system: &System, seconds: f64) {
        for (angle, device) in self.angles.iter_mut().zip(&system.devices) {
            *angle = (*angle + seconds * device.wave().map_or(0.0, |wave| wave.pace)) % TAU;
        }
        self.time += seconds;
        self.elapsed += seconds;
    }

    fn share_cut_set_voltages(&mut self, system: &System) {
        if self.has_source_cut_set {
            system.share_cut_set_voltages(&mut self.solution);
        }
    }
}
