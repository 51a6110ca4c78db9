//! The response to a small sine, around the operating point.

use std::f64::consts::TAU;

use nalgebra::Complex;
use serde::Serialize;
use tsify::Tsify;

use super::nodal::{Law, Solution, solve};
use super::pace::{magnitude, poles};
use super::readings::Readings;
use super::steady::bias;
use super::system::{Device, System, Wave};
use super::{MAX_VALUE, MIN_VALUE};
use crate::error::format_number;
use crate::{Error, Result};

/// The default sweep reaches this factor past the slowest and the fastest mode,
const MARGIN: f64 = 30.0;
/// but no more than this factor from its start: a parasitic mode should not squeeze the rest.
const WIDEST: f64 = 1e8;
const GRID_POINTS: usize = 200;
/// Extra points around each resonance, as fractions of it. They draw a sharp peak and miss an infinite one.
const PEAK_OFFSETS: [f64; 6] = [-0.01, -0.003, -0.0003, 0.0003, 0.003, 0.01];

/// How one voltage or current answers a unit sine.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct Gain {
    /// At each frequency. Infinite at an undamped resonance.
    pub magnitude: Vec<f64>,
    /// Likewise, in degrees, without jumps of a whole turn. A lag is negative.
    pub phase: Vec<f64>,
}

/// An AC sweep.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Sweep {
    /// The id of the source that is driven, by 1 V or 1 A.
    pub input: String,
    /// In Hz.
    pub frequencies: Vec<f64>,
    /// The answer of each voltage and current.
    pub gains: Readings<Gain>,
}

/// The sources, sines first.
pub(super) fn inputs(system: &System) -> Vec<usize> {
    let mut sources: Vec<usize> = system.netlist.elements().filter(|&it| system.devices[it].wave().is_some()).collect();
    sources.sort_by_key(|&source| system.devices[source].wave().is_some_and(|wave| wave.pace == 0.0));
    sources
}

/// For each element, its complex amplitude when `input` is driven by 1 V or 1 A. Sources that a loop or a cut set ties
/// to `input` keep their ratio to it. Returns `None` if there are such sources and the value of `input` is zero.
pub(super) fn get_drives(system: &System, input: usize) -> Option<Vec<Complex<f64>>> {
    let get_phasor = |source: usize| system.devices[source].wave().map(Wave::to_phasor).unwrap_or_default();
    let mut drives = vec![Complex::ZERO; system.devices.len()];
    for source in system.find_coupled_sources(input) {
        drives[source] = if source == input { Complex::ONE } else { get_phasor(source) / get_phasor(input) };
    }
    drives.iter().all(|drive| drive.is_finite()).then_some(drives)
}

/// The lowest and highest frequency worth showing, in Hz.
pub(super) fn range(system: &System) -> [f64; 2] {
    let paces = || poles(system, &system.devices).into_iter().map(magnitude).chain(system.paces());
    let low = paces().reduce(f64::min).unwrap_or(TAU * MARGIN) / MARGIN;
    let high = paces().reduce(f64::max).unwrap_or(TAU * MARGIN) * MARGIN;
    [low, high.min(low * WIDEST)].map(|pace| pace / TAU)
}

fn grid(system: &System) -> Vec<f64> {
    let [low, high] = range(system);
    let even = (0..GRID_POINTS).map(|point| low * (high / low).powf(point as f64 / (GRID_POINTS - 1) as f64));
    let peaks = poles(system, &system.devices).into_iter().filter(|pole| pole.im > pole.re.abs());
    let near = peaks.flat_map(|pole| PEAK_OFFSETS.map(|by| magnitude(pole) / TAU * (1.0 + by))).filter(|&it| it < high);
    let mut grid: Vec<f64> = even.chain(near).collect();
    grid.sort_by(f64::total_cmp);
    grid.dedup();
    grid
}

pub(super) fn sweep(system: &System, input: Option<&str>, frequencies: Option<Vec<f64>>) -> Result<Sweep> {
    let netlist = &system.netlist;
    let source = inputs(system).into_iter().find(|&source| input.is_none_or(|id| netlist.id(source) == id));
    let source = source.ok_or_else(|| {
        Error::InvalidArgument(format!(
            "There is no source{} to sweep.",
            input.map_or(String::new(), |id| format!(" {id}"))
        ))
    })?;
    if let Some(bad) = frequencies.iter().flatten().find(|hertz| !(MIN_VALUE..=MAX_VALUE).contains(*hertz)) {
        let [min, max, actual] = [MIN_VALUE, MAX_VALUE, *bad].map(format_number);
        return Err(Error::InvalidArgument(format!("A frequency must be from {min} to {max} Hz, not {actual}.")));
    }
    let frequencies = frequencies.unwrap_or_else(|| grid(system));
    let drives = get_drives(system, source).ok_or_else(|| {
        let name = netlist.labels(&[source]);
        Error::InvalidArgument(format!("{name} cannot be swept: other sources fix its value at zero."))
    })?;
    let has_cut_set = !system.find_source_cut_sets().is_empty();
    let (_, junctions) = bias(system)?;
    let (zero, endless) = (Complex::from(0.0), Complex::from(f64::INFINITY));
    let at = |&hertz: &f64| {
        let law = |element: usize| {
            let drive = drives[element];
            match system.devices[element] {
                Device::Resistor(ohms) => Law::thevenin(ohms.into(), zero),
                Device::Capacitor(farads) => Law::norton(Complex::new(0.0, TAU * hertz * farads), zero),
                Device::Inductor(henries) => Law::thevenin(Complex::new(0.0, TAU * hertz * henries), zero),
                Device::Diode => Law::thevenin(junctions[element].resistance().into(), zero),
                Device::Voltage(_) | Device::Short => Law::voltage(drive),
                Device::Current(_) | Device::Open => Law::current(drive),
            }
        };
        let laws: Vec<_> = netlist.elements().map(law).collect();
        let Some(mut solution) = solve(netlist.nets.len(), &netlist.ends, &laws) else {
            return Solution { potentials: vec![endless; netlist.nets.len()], currents: vec![endless; laws.len()] };
        };
        if has_cut_set {
            system.share_cut_set_voltages(&mut solution);
        }
        solution
    };
    let solutions: Vec<_> = frequencies.iter().map(at).collect();
    Ok(Sweep { input: netlist.id(source).into(), frequencies, gains: Readings::of(netlist, &solutions, gain) })
}

fn gain(values: Vec<Complex<f64>>) -> Gain {
    let mut gain = Gain::default();
    for value in values {
        let size = magnitude(value);
        // Half a turn either way is the same angle, and past a resonance the answer lags.
        let near = gain.phase.last().map_or(0.0, |last| last - 1.0);
        let angle = if size.is_finite() { value.im.atan2(value.re).to_degrees() } else { near };
        gain.phase.push(angle - 360.0 * ((angle - near) / 360.0).round());
        gain.magnitude.push(if size.is_nan() { f64::INFINITY } else { size });
    }
    gain
}
