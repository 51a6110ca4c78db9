//! A circuit with its numbers: what each element does, and the solution at one instant.

use std::f64::consts::TAU;

use super::CircuitSettings;
use super::diode::Junction;
use super::netlist::Netlist;
use super::nodal::{Equations, Law, Solution};
use super::parameters::{CircuitParameters, value_in};
use crate::{Kind, Network};

/// A diode that must come all the way down its exponential takes about 40.
const MAX_ITERATIONS: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Device {
    Resistor(f64),
    Capacitor(f64),
    Inductor(f64),
    Diode,
    Voltage(Wave),
    Current(Wave),
    /// A closed switch, or a resistor or inductor of zero.
    Short,
    /// An open switch, or a capacitor of zero.
    Open,
}

/// A constant, or a sine.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Wave {
    pub amplitude: f64,
    /// In rad/s, and zero for a constant.
    pub pace: f64,
    /// In radians.
    pub phase: f64,
}

impl Wave {
    /// After turning through an angle.
    pub fn at(self, angle: f64) -> f64 {
        if self.pace == 0.0 { self.amplitude } else { self.amplitude * (angle + self.phase).sin() }
    }

    pub fn mean(self) -> f64 {
        if self.pace == 0.0 { self.amplitude } else { 0.0 }
    }
}

impl Device {
    pub fn wave(self) -> Option<Wave> {
        if let Self::Voltage(wave) | Self::Current(wave) = self { Some(wave) } else { None }
    }

    /// Its capacitance or inductance.
    pub fn storage(self) -> Option<f64> {
        if let Self::Capacitor(size) | Self::Inductor(size) = self { Some(size) } else { None }
    }

    /// Whether a steady current can pass it, other than one that it forces.
    pub fn conducts(self) -> bool {
        !matches!(self, Self::Capacitor(_) | Self::Current(_) | Self::Open)
    }

    /// Whether it does not resist a steady current at all.
    pub fn is_lossless(self) -> bool {
        matches!(self, Self::Inductor(_) | Self::Voltage(_) | Self::Short)
    }

    /// Its law at the end of a backward Euler step of `lag` seconds. `level` is what a capacitor or inductor held at
    /// the start of that, or what a source gives at its end.
    pub fn law(self, level: f64, lag: f64, junction: Junction) -> Law<f64> {
        match self {
            Self::Resistor(ohms) => Law::thevenin(ohms, 0.0),
            Self::Capacitor(farads) => Law::thevenin(lag / farads, level),
            Self::Inductor(henries) => Law::norton(lag / henries, level),
            Self::Diode => junction.tangent(),
            Self::Voltage(_) => Law::voltage(level),
            Self::Current(_) => Law::current(level),
            Self::Short => Law::voltage(0.0),
            Self::Open => Law::current(0.0),
        }
    }
}

#[derive(Debug, Clone)]
pub(super) struct System {
    pub netlist: Netlist,
    pub numbers: CircuitParameters,
    /// For each element.
    pub devices: Vec<Device>,
}

impl System {
    /// The network must be well formed.
    pub fn new(network: &Network, settings: &CircuitSettings) -> Self {
        let numbers = CircuitParameters::of(network, settings);
        let devices = network.elements.iter().map(|element| {
            let (id, value) = (&element.id, value_in(&numbers.parameters, &element.id));
            let phase = value_in(&numbers.phases, id).to_radians();
            let wave = Wave { amplitude: value, pace: TAU * value_in(&numbers.frequencies, id), phase };
            match element.kind {
                Kind::Switch if settings.closed.get(id).copied().unwrap_or(element.closed) => Device::Short,
                Kind::Resistor | Kind::Inductor if value == 0.0 => Device::Short,
                Kind::Resistor => Device::Resistor(value),
                Kind::Capacitor if value != 0.0 => Device::Capacitor(value),
                Kind::Inductor => Device::Inductor(value),
                Kind::Diode => Device::Diode,
                Kind::VoltageSource | Kind::AcSource => Device::Voltage(wave),
                Kind::CurrentSource => Device::Current(wave),
                _ => Device::Open,
            }
        });
        Self { netlist: Netlist::of(network), devices: devices.collect(), numbers }
    }

    /// For each element, what it holds at time zero.
    pub fn initial(&self) -> Vec<f64> {
        self.netlist.elements().map(|element| value_in(&self.numbers.initial, self.netlist.id(element))).collect()
    }

    /// A capacitor's voltage, an inductor's current, or zero.
    pub fn stored(&self, element: usize, solution: &Solution<f64>) -> f64 {
        match self.devices[element] {
            Device::Capacitor(_) => solution.across(self.netlist.ends[element]),
            Device::Inductor(_) => solution.currents[element],
            _ => 0.0,
        }
    }

    /// A diode that keeps a source's current from coming back to it, if every way through some devices has one.
    pub fn diode_against(&self, source: usize, current: f64, passes: impl Fn(Device) -> bool) -> Option<usize> {
        let (netlist, ends) = (&self.netlist, self.netlist.ends[source]);
        let is_there = |it: usize| it != source && self.devices[it] != Device::Open && passes(self.devices[it]);
        // The current comes back to the source's first end, so a way that starts there goes against it.
        let opposes = |it: usize, sign: f64| self.devices[it] == Device::Diode && sign * current > 0.0;
        if netlist.one_way_path(ends, |it, sign| is_there(it) && !opposes(it, sign)).is_some() {
            return None;
        }
        netlist.path(ends, is_there)?.into_iter().find(|&(it, sign)| opposes(it, sign)).map(|step| step.0)
    }

    /// The paces of its sines, in rad/s.
    pub fn paces(&self) -> impl Iterator<Item = f64> {
        self.devices.iter().filter_map(|device| device.wave()).map(|wave| wave.pace).filter(|&pace| pace > 0.0)
    }
}

/// Newton's method over the diodes. It starts from its last solution, and keeps its matrix while that serves.
#[derive(Debug, Clone)]
pub(super) struct Solver {
    /// For each element.
    pub junctions: Vec<Junction>,
    equations: Option<Equations<f64>>,
}

impl Solver {
    pub fn new(system: &System) -> Self {
        Self { junctions: vec![Junction::default(); system.devices.len()], equations: None }
    }

    pub fn solve(&mut self, system: &System, law: impl Fn(usize, Junction) -> Law<f64>) -> Option<Solution<f64>> {
        let Netlist { nets, ends, .. } = &system.netlist;
        for _ in 0..MAX_ITERATIONS {
            let laws: Vec<_> = system.netlist.elements().map(|element| law(element, self.junctions[element])).collect();
            let kept = self.equations.take().filter(|equations| equations.serves(&laws));
            let equations = self.equations.insert(kept.unwrap_or_else(|| Equations::new(nets.len(), ends, &laws)));
            let solution = equations.solve(&laws)?;
            let mut has_settled = true;
            for diode in system.netlist.elements().filter(|&element| system.devices[element] == Device::Diode) {
                has_settled &= self.junctions[diode].follow(solution.across(ends[diode]), solution.currents[diode]);
            }
            if has_settled {
                return Some(solution);
            }
        }
        None
    }
}
