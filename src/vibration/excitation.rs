//! The waveform of each force and driven base: typed, written, or else assumed.

use std::f64::consts::TAU;

use serde::Serialize;
use tsify::Tsify;

use super::equations::variable;
use super::layout::Layout;
use super::parameters::estimate_mass_and_stiffness;
use super::problems::{MAX_VALUE, MIN_VALUE, find_range_error};
use super::{Parameter, SimulationSettings, Waveform};
use crate::export::text::round;
use crate::statistics::median;
use crate::{Element, Error, Kind, Name, Network, Result};

/// An assumed frequency over the natural frequency of a typical mass on a typical spring: below resonance.
const ASSUMED_FREQUENCY_RATIO: f64 = 0.8;

/// A force or a driven base, as it is simulated.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Excitation {
    /// The id of the force, or of the node that is driven.
    pub id: String,
    /// The name of the force, or of the coordinate that is driven.
    pub name: Name,
    /// Whether it imposes a displacement rather than a force.
    pub is_base: bool,
    /// In N, in N·s for an impulse, and in m for a base.
    pub amplitude: f64,
    /// How it varies in time.
    pub waveform: Waveform,
    /// Of a sine at time zero, in degrees. Zero for other waveforms.
    pub phase: f64,
    /// Whether it is a sine whose frequency nobody wrote or typed.
    pub frequency_assumed: bool,
}

/// The forces in the order of the elements, and then the bases. The keys of `settings` must be ids.
pub(super) fn list_excitations(
    layout: &Layout,
    settings: &SimulationSettings,
    parameters: &[Parameter],
) -> Result<Vec<Excitation>> {
    let network = &layout.diagram.network;
    let forces = network.elements.iter().filter(|element| element.kind == Kind::Force).map(|force| {
        let phase = settings.phases.get(&force.id).copied().or(force.phase);
        let written_waveform = get_written_frequency(force).map(|frequency| Waveform::Sine { frequency });
        let explicit_waveform = settings.forces.get(&force.id).copied().or(written_waveform);
        let assumed_waveform = || phase.map(|_| Waveform::Sine { frequency: assume_frequency(network) });
        Excitation {
            id: force.id.clone(),
            name: network.name_of(&force.id),
            is_base: false,
            amplitude: parameters.iter().find(|it| it.id == force.id).map_or(0.0, |parameter| parameter.value),
            waveform: explicit_waveform.or_else(assumed_waveform).unwrap_or_default(),
            phase: phase.unwrap_or(0.0),
            frequency_assumed: explicit_waveform.is_none() && phase.is_some(),
        }
    });
    let bases = settings.bases.iter().filter_map(|(id, drive)| {
        let coordinate = layout.freedoms.iter().position(|freedom| network.nodes[freedom.node].id == *id)?;
        Some(Excitation {
            id: id.clone(),
            name: variable(layout, coordinate),
            is_base: true,
            amplitude: drive.amplitude,
            waveform: drive.waveform,
            phase: settings.phases.get(id).copied().unwrap_or(0.0),
            frequency_assumed: false,
        })
    });
    let check_phase = |excitation: Excitation| match find_range_error(
        &format!("The phase of {}", excitation.id),
        excitation.phase,
        true,
    ) {
        Some(message) => Err(Error::InvalidArgument(message)),
        None if excitation.is_sine() => Ok(excitation),
        None => Ok(Excitation { phase: 0.0, ..excitation }),
    };
    forces.chain(bases).map(check_phase).collect()
}

impl Excitation {
    pub(crate) fn is_sine(&self) -> bool {
        matches!(self.waveform, Waveform::Sine { .. })
    }
}

/// In rad/s, unless it is absent or out of range.
fn get_written_frequency(force: &Element) -> Option<f64> {
    force.frequency.filter(|&hertz| find_range_error("", hertz, false).is_none()).map(|hertz| hertz * TAU)
}

/// In rad/s. Only written values affect it, so that a slider can tune the system through resonance.
fn assume_frequency(network: &Network) -> f64 {
    median(network.elements.iter().filter_map(get_written_frequency)).unwrap_or_else(|| {
        let (mass, stiffness) = estimate_mass_and_stiffness(network);
        round(ASSUMED_FREQUENCY_RATIO * (stiffness / mass).sqrt(), 2).clamp(MIN_VALUE, MAX_VALUE)
    })
}
