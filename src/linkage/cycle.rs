//! Every position that one input can drive a mechanism to: whole turns, or the stretch between two limits.

use std::f64::consts::TAU;

use super::constraint::{Vector, largest};
use super::input::Input;
use super::system::System;
use super::walk::{LONGEST_STEP, SETTLING_STEPS, Station};

/// Where the input changes more slowly than this for each typical bar of movement, it has reached a limit.
const STALLED: f64 = 1e-4;
/// How far a mechanism that is drawn at a limit is moved off it, in typical bars.
const OFF_LIMIT: f64 = 2e-3;
/// Positions this close are the same, in typical bars.
const SAME: f64 = 1e-5;
/// How far a slider with nothing to stop it is followed, in typical bars.
const FARTHEST_SLIDE: f64 = 12.0;
/// Far more than the few hundred stations of a textbook mechanism.
const MOST_STATIONS: usize = 6000;
/// Halving a step this often finds a value to the accuracy of the curve between stations.
const HALVINGS: usize = 24;

#[derive(Debug, Clone)]
pub(super) struct Cycle {
    pub system: System,
    pub input: Input,
    /// The input's value where the cycle was entered.
    pub start: f64,
    /// The whole turns after which the motion repeats, in radians. `None` if the input meets limits.
    pub period: Option<f64>,
    /// With the input's value at each, which increases.
    stations: Vec<(f64, Station)>,
}

impl Cycle {
    /// Follows a system with one degree of freedom both ways. `None` if the input does not move it.
    pub fn new(system: System, input: Input, from: &Station) -> Option<Self> {
        let rate = |station: &Station| input.gradient(&station.places).dot(&station.heading);
        let stalled = |station: &Station| rate(station).abs() < 2.0 * STALLED;
        let from = if stalled(from) { from.stride(&system, OFF_LIMIT, |it| !stalled(it))?.0 } else { from.clone() };
        let from = if rate(&from) < 0.0 { from.reversed() } else { from };
        let start = input.value(&from.places, 0.0);
        let mut cycle = Self { system, input, start, period: None, stations: vec![(start, from.reversed())] };
        cycle.extend(-1.0);
        cycle.stations = cycle.stations.iter().rev().map(|(value, station)| (*value, station.reversed())).collect();
        if cycle.period.is_none() {
            cycle.extend(1.0);
        }
        (cycle.stations.len() > 1).then_some(cycle)
    }

    /// The least and the greatest value of the input.
    pub fn range(&self) -> [f64; 2] {
        let last = self.stations[self.stations.len() - 1].0;
        [self.period.map_or(self.stations[0].0, |period| last - period), last]
    }

    pub fn is_entered_at(&self, places: &Vector) -> bool {
        self.at(self.start).places.metric_distance(places) < SAME
    }

    /// Positions from one end to the other, closer together where the motion bends.
    pub fn stations(&self) -> impl Iterator<Item = &Station> + Clone {
        self.stations.iter().map(|(_, station)| station)
    }

    /// The position for a value of the input, or the nearer limit.
    pub fn at(&self, value: f64) -> Station {
        let [least, most] = self.range();
        let value = self.period.map_or(value.clamp(least, most), |period| least + (value - least).rem_euclid(period));
        let next = self.stations.partition_point(|it| it.0 < value).clamp(1, self.stations.len() - 1);
        self.between(&self.stations[next - 1], &self.stations[next], value)
    }

    /// Adds stations after the last one while the input keeps changing in the sense of `sign`.
    fn extend(&mut self, sign: f64) {
        let (input, first) = (self.input, self.stations[0].1.places.clone());
        let goes_on = |it: &Station| {
            sign * input.gradient(&it.places).dot(&it.heading) > STALLED
                && (matches!(input, Input::Angle { .. }) || largest(&(&it.places - &first)) < FARTHEST_SLIDE)
        };
        let (mut length, most) = (LONGEST_STEP, self.stations.len() + MOST_STATIONS);
        while self.stations.len() < most && self.period.is_none() {
            let last = &self.stations[self.stations.len() - 1];
            let Some((station, taken)) = last.1.stride(&self.system, length, goes_on) else { return };
            let next = (input.value(&station.places, last.0), station);
            let turns = |value: f64| (sign * (value - self.start) / TAU).floor();
            if matches!(input, Input::Angle { .. }) && turns(next.0) > turns(last.0).max(0.0) {
                let period = turns(next.0) * TAU;
                let again = self.between(last, &next, self.start + sign * period);
                self.period = (again.places.metric_distance(&first) < SAME).then_some(period);
            }
            self.stations.push(next);
            length = 1.5 * taken;
        }
    }

    fn between(&self, (first, from): &(f64, Station), (last, to): &(f64, Station), value: f64) -> Station {
        let (mut part, mut step) = (0.5, 0.25);
        for _ in 0..HALVINGS {
            let short = (value - self.input.value(&from.towards(to, part), value)) * (last - first) > 0.0;
            (part, step) = (if short { part + step } else { part - step }, step / 2.0);
        }
        let rough =
            Station { places: from.towards(to, part), heading: from.heading.lerp(&to.heading, part).normalize() };
        self.polish(&rough, value).unwrap_or(rough)
    }

    /// Takes a position that is right to seven digits to twelve.
    fn polish(&self, rough: &Station, value: f64) -> Option<Station> {
        let places = self.system.settle(rough.places.clone(), SETTLING_STEPS)?;
        let heading = self.system.linear(&places).allowed(&rough.heading).try_normalize(0.5)?;
        let short = (value - self.input.value(&places, value)) / self.input.gradient(&places).dot(&heading);
        let places = self.system.settle(places + &heading * short.clamp(-SAME, SAME), SETTLING_STEPS)?;
        let heading = self.system.linear(&places).allowed(&heading).try_normalize(0.5)?;
        Some(Station { places, heading })
    }
}
