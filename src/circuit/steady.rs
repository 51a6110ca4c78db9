//! The operating point: where a circuit comes to rest with its sines at zero.
//!
//! With capacitors open and inductors shorted, the equations leave open the voltage of whatever only capacitors reach,
//! and the current around each loop of inductors. Charge and flux are kept there, which settles both.

use super::diode::Junction;
use super::nodal::{Law, Solution, solve};
use super::system::{Device, Solver, System};
use crate::{Error, Result};

/// Kirchhoff's laws hold when they miss by less than this share of the largest voltage or current.
const BALANCE: f64 = 1e-9;

/// The solution with capacitors open and inductors shorted, and the bias of each diode in it.
pub(super) fn bias(system: &System) -> Result<(Solution<f64>, Vec<Junction>)> {
    let mut solver = Solver::new(system);
    let solution = solver.solve(system, |element, junction| match system.devices[element] {
        Device::Capacitor(_) => Law::current(0.0),
        Device::Inductor(_) => Law::voltage(0.0),
        device => device.law(device.wave().map_or(0.0, |wave| wave.mean()), 0.0, junction),
    });
    Ok((solution.ok_or_else(unsolved)?, solver.junctions))
}

pub(super) fn unsolved() -> Error {
    Error::TooLarge("The values of this circuit are too far apart to solve it.".into())
}

pub(super) fn operating_point(system: &System) -> Result<Solution<f64>> {
    let (rough, _) = bias(system)?;
    let (netlist, initial) = (&system.netlist, system.initial());
    let dammed = netlist.elements().find(|&source| is_dammed(system, source));
    if let Some(source) = dammed.or_else(|| netlist.elements().find(|&source| runs_away(system, &rough, source))) {
        let name = netlist.labels(&[source]);
        return Err(Error::InvalidArgument(match system.devices[source] {
            Device::Voltage(_) => {
                format!("There is no steady state: only inductance holds back the current of {name}.")
            }
            _ => format!("There is no steady state: {name} charges a capacitor without end."),
        }));
    }
    // Only ratios of capacitances, and of inductances, matter. The largest of each is made 1.
    let share = |element: usize| {
        let device = system.devices[element];
        let alike =
            system.devices.iter().filter(|other| std::mem::discriminant(*other) == std::mem::discriminant(&device));
        device.storage().unwrap_or(0.0) / alike.filter_map(|other| other.storage()).fold(0.0, f64::max)
    };
    let charges = netlist.elements().map(|element| match system.devices[element] {
        Device::Capacitor(_) => Law::norton(share(element), -share(element) * initial[element]),
        device if device.conducts() => Law::voltage(rough.across(netlist.ends[element])),
        _ => Law::current(0.0),
    });
    let fluxes = netlist.elements().map(|element| match system.devices[element] {
        Device::Inductor(_) => Law::thevenin(share(element), -share(element) * initial[element]),
        device if device.is_lossless() => Law::voltage(0.0),
        _ => Law::current(rough.currents[element]),
    });
    let settle = |laws: Vec<_>| solve(netlist.nets.len(), &netlist.ends, &laws).ok_or_else(unsolved);
    let mut solution =
        Solution { potentials: settle(charges.collect())?.potentials, currents: settle(fluxes.collect())?.currents };
    if !system.find_source_cut_sets().is_empty() {
        system.share_cut_set_voltages(&mut solution);
    }
    Ok(solution)
}

/// Whether only a diode's leak could carry a source's steady current, once the capacitors are full.
fn is_dammed(system: &System, source: usize) -> bool {
    let Device::Current(wave) = system.devices[source] else { return false };
    system.diode_against(source, wave.mean(), |device| !matches!(device, Device::Capacitor(_))).is_some()
}

/// Whether a source is in a lossless loop, or a cut of capacitors, that the rough solution could not balance.
fn runs_away(system: &System, rough: &Solution<f64>, source: usize) -> bool {
    let (netlist, devices) = (&system.netlist, &system.devices);
    let is_off = |miss: f64, all: &[f64]| {
        miss.abs() > BALANCE * all.iter().fold(f64::MIN_POSITIVE, |most, it| it.abs().max(most))
    };
    match devices[source] {
        Device::Voltage(wave) if wave.mean() != 0.0 && netlist.is_bypassed(source, |it| devices[it].is_lossless()) => {
            netlist.elements().filter(|&it| devices[it].is_lossless()).any(|it| {
                let wanted = devices[it].wave().map_or(0.0, |wave| wave.mean());
                is_off(rough.across(netlist.ends[it]) - wanted, &rough.potentials)
            })
        }
        Device::Current(wave) if wave.mean() != 0.0 && !netlist.is_bypassed(source, |it| devices[it].conducts()) => {
            let mut leaving = vec![0.0; netlist.nets.len()];
            for (&[from, to], current) in netlist.ends.iter().zip(&rough.currents) {
                leaving[from] += current;
                leaving[to] -= current;
            }
            leaving.into_iter().any(|miss| is_off(miss, &rough.currents))
        }
        _ => false,
    }
}
