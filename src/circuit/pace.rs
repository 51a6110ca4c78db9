//! How fast a circuit is: its natural modes, and a speed at which an eye can follow it.

use std::f64::consts::TAU;

use nalgebra::{Complex, DMatrix};
use serde::Serialize;
use tsify::Tsify;

use super::diode::Junction;
use super::nodal::Equations;
use super::system::{Device, System};
use crate::Kind;
use crate::sorting::SortByNumber;
use crate::statistics::median;

/// A mode this many times faster or slower than the typical one is rounding error: a jump, or something kept.
const RESOLVED: f64 = 1e9;
/// The radians of a sine or of ringing, and the time constants of a decay, in a second of watching.
const WATCHED_RADIANS: f64 = 3.5;
const WATCHED_DECAYS: f64 = 1.0;
/// The fastest sine may turn this many times faster than that, before it sets the speed.
const SINE_SPREAD: f64 = 6.0;
/// Ringing with a higher quality than this lasts long enough to matter, however fast it is.
pub(super) const LASTING_QUALITY: f64 = 30.0;
/// Rounding leaves a lossless mode with a quality above this.
const LOSSLESS_QUALITY: f64 = 1e8;

/// A way in which a circuit moves when left alone.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[tsify(missing_as_null)]
pub enum CircuitMode {
    /// An exponential.
    Decay {
        /// In seconds.
        tau: f64,
    },
    /// A damped sine.
    Resonance {
        /// The undamped frequency, in Hz.
        frequency: f64,
        /// Q, or `None` if nothing damps it.
        quality: Option<f64>,
    },
}

/// A pole, in 1/s.
pub(super) type Pole = Complex<f64>;

pub(super) fn quality(pole: Pole) -> f64 {
    magnitude(pole) / (2.0 * pole.re.abs())
}

pub(super) fn magnitude(number: Complex<f64>) -> f64 {
    number.re.hypot(number.im)
}

impl CircuitMode {
    pub(super) fn of(pole: Pole) -> Self {
        // Rounding can split the double pole of critical damping into a pair.
        if pole.im <= 1e-6 * pole.re.abs() {
            return Self::Decay { tau: magnitude(pole).recip() };
        }
        let quality = Some(quality(pole)).filter(|&quality| quality < LOSSLESS_QUALITY);
        Self::Resonance { frequency: magnitude(pole) / TAU, quality }
    }
}

/// One of each conjugate pair, slowest first, with every diode conducting.
///
/// They come from the eigenvalues of a backward Euler step, which exists even where the state equations do not.
pub(super) fn poles(system: &System, devices: &[Device]) -> Vec<Pole> {
    let netlist = &system.netlist;
    let stores: Vec<_> = netlist.elements().filter_map(|it| Some((it, devices[it].storage()?.sqrt()))).collect();
    if stores.is_empty() {
        return Vec::new();
    }
    let lag = typical_time(devices);
    let laws = |charged: Option<(usize, f64)>| -> Vec<_> {
        let level = |element| charged.filter(|store| store.0 == element).map_or(0.0, |store| store.1.recip());
        let linear =
            |device| if device == Device::Diode { Device::Resistor(Junction::CONDUCTING.resistance()) } else { device };
        netlist.elements().map(|it| linear(devices[it]).law(level(it), lag, Junction::default())).collect()
    };
    let equations = Equations::new(netlist.nets.len(), &netlist.ends, &laws(None));
    // In roots of energy the step is a contraction, whatever the units. The identity keeps it from being all zeros.
    let mut step = DMatrix::<f64>::identity(stores.len(), stores.len());
    for (column, &charged) in stores.iter().enumerate() {
        let Some(solution) = equations.solve(&laws(Some(charged))) else { return Vec::new() };
        for (row, &(element, root)) in stores.iter().enumerate() {
            step[(row, column)] += root * system.stored(element, &solution);
        }
    }
    let Some(schur) = step.try_schur(1e-14, 1000 * stores.len()) else { return Vec::new() };
    let factors = schur.complex_eigenvalues();
    let poles = factors.iter().map(|shifted| (shifted - 2.0) / (shifted - 1.0) / lag);
    let is_real = |pole: &Pole| pole.im >= 0.0 && (RESOLVED.recip()..RESOLVED).contains(&(magnitude(*pole) * lag));
    let mut poles: Vec<Pole> = poles.filter(is_real).collect();
    poles.sort_rising(|it| magnitude(*it));
    poles
}

/// The poles with every diode conducting, and then those with none: what a diode damps may ring once it lets go.
pub(super) fn poles_either_way(system: &System, devices: &[Device]) -> Vec<Pole> {
    let blocked: Vec<_> = devices.iter().map(|&it| if it == Device::Diode { Device::Open } else { it }).collect();
    let mut all = poles(system, devices);
    if blocked != devices {
        all.extend(poles(system, &blocked));
    }
    all
}

/// A guess at the middle of its time constants, in seconds.
fn typical_time(devices: &[Device]) -> f64 {
    let middle = |size: fn(&Device) -> Option<f64>| median(devices.iter().filter_map(size));
    let r = middle(|device| if let Device::Resistor(ohms) = device { Some(*ohms) } else { None });
    let c = middle(|device| if let Device::Capacitor(farads) = device { Some(*farads) } else { None });
    let l = middle(|device| if let Device::Inductor(henries) = device { Some(*henries) } else { None });
    let r = r.unwrap_or(Junction::CONDUCTING.resistance());
    match (l, c) {
        (Some(l), Some(c)) => (l * c).sqrt(),
        (Some(l), None) => l / r,
        (None, c) => c.map_or(1.0, |c| r * c),
    }
}

/// Simulated seconds for each real one: 1, 2 or 5 times a power of ten. It does not change when a switch flips.
pub(super) fn playback_rate(system: &System) -> f64 {
    let with_switches = |state: Device| -> Vec<Device> {
        let elements = system.netlist.network.elements.iter().zip(&system.devices);
        elements.map(|(element, &device)| if element.kind == Kind::Switch { state } else { device }).collect()
    };
    let [closed, open] = [Device::Short, Device::Open].map(|state| poles_either_way(system, &with_switches(state)));
    let seconds = |&pole: &Pole| if quality(pole) > 1.0 { WATCHED_RADIANS } else { WATCHED_DECAYS } / magnitude(pole);
    let sines = system.paces().map(|pace| WATCHED_RADIANS / pace);
    let slowest = sines.reduce(f64::max).or(closed.first().or(open.first()).map(seconds)).unwrap_or(1.0);
    let lasting =
        closed.iter().chain(&open).filter(|&&pole| quality(pole) > LASTING_QUALITY).map(|&pole| magnitude(pole));
    let rate = system.paces().chain(lasting).map(|pace| SINE_SPREAD * WATCHED_RADIANS / pace).fold(slowest, f64::min);
    let decade = 10f64.powf(rate.log10().floor());
    let misfit = |digit: &f64| (digit * decade / rate).ln().abs();
    let digit = [1.0, 2.0, 5.0, 10.0].into_iter().min_by(|a, b| misfit(a).total_cmp(&misfit(b))).unwrap_or(1.0);
    crate::export::text::round(digit * decade, 1)
}
