//! The value of each part: typed, written, or else assumed in proportion to those that are written.

use serde::Serialize;
use tsify::Tsify;

use super::problems::{MAX_VALUE, MIN_VALUE, find_value_error};
use super::{SimulationSettings, Waveform};
use crate::export::text::round;
use crate::{Error, Kind, Name, Network, Result};

/// Stiffness over mass, in 1/s²: close to one cycle a second, which is easy to follow.
const STIFFNESS_PER_MASS: f64 = 40.0;
/// Damping over √(km): a damping ratio of 0.08, so that about ten cycles are seen.
const DAMPING_PER_IMPEDANCE: f64 = 0.16;
/// The deflection under an assumed force, and an assumed initial displacement, in metres.
pub(super) const DEFLECTION: f64 = 0.1;

/// A value that the simulation uses.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Parameter {
    /// The id of its part.
    pub id: String,
    /// Its name in the equations.
    pub name: Name,
    /// What the part is.
    pub kind: Kind,
    /// In `unit`.
    pub value: f64,
    /// An SI unit.
    pub unit: &'static str,
    /// Whether nobody wrote or typed it.
    pub assumed: bool,
}

/// The id, kind and written value of each mass and then each element.
pub(super) fn valued_parts(network: &Network) -> impl Iterator<Item = (&str, Kind, Option<f64>)> {
    let masses = network.nodes.iter().filter(|node| node.kind == Kind::Mass);
    let elements = network.elements.iter().map(|element| (element.id.as_str(), element.kind, element.value));
    masses.map(|node| (node.id.as_str(), node.kind, node.value)).chain(elements)
}

/// One parameter for each of [`valued_parts`].
pub(super) fn parameters(network: &Network, settings: &SimulationSettings) -> Result<Vec<Parameter>> {
    // Only written values shape the assumed ones, so that moving one slider moves no other.
    let written = |kind| typical(network, kind);
    let (mass, stiffness) = estimate_mass_and_stiffness(network);
    let impedance = (mass * stiffness).sqrt();
    valued_parts(network)
        .map(|(id, kind, value)| {
            let (unit, usual) = match kind {
                Kind::Spring => ("N/m", stiffness),
                Kind::Damper => ("N·s/m", written(kind).unwrap_or(DAMPING_PER_IMPEDANCE * impedance)),
                Kind::Force if settings.forces.get(id) == Some(&Waveform::Impulse) => ("N·s", DEFLECTION * impedance),
                Kind::Force => ("N", written(kind).unwrap_or(DEFLECTION * stiffness)),
                _ => ("kg", mass),
            };
            let given = settings.values.get(id).copied().or(value);
            // An assumed value has one significant digit, so that it does not look measured.
            let value = given.unwrap_or_else(|| round(usual, 1).clamp(MIN_VALUE, MAX_VALUE));
            match find_value_error(id, kind, value) {
                Some(fault) => Err(Error::InvalidArgument(fault)),
                None => Ok(Parameter {
                    id: id.into(),
                    name: network.name_of(id),
                    kind,
                    value,
                    unit,
                    assumed: given.is_none(),
                }),
            }
        })
        .collect()
}

/// A typical mass and stiffness, from the written values alone.
pub(super) fn estimate_mass_and_stiffness(network: &Network) -> (f64, f64) {
    let stiffness = typical(network, Kind::Spring);
    let mass = typical(network, Kind::Mass).or(stiffness.map(|k| k / STIFFNESS_PER_MASS)).unwrap_or(1.0);
    (mass, stiffness.unwrap_or(mass * STIFFNESS_PER_MASS))
}

/// The geometric mean of the positive written values of a kind.
fn typical(network: &Network, kind: Kind) -> Option<f64> {
    let values = valued_parts(network).filter(|part| part.1 == kind).filter_map(|part| part.2);
    let logarithms: Vec<f64> = values.filter(|&value| value > 0.0).map(f64::ln).collect();
    (!logarithms.is_empty()).then(|| (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp())
}
