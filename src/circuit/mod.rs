//! Electrical circuits: modified nodal analysis, and the current along each drawn wire.
//!
//! `System` gives each element its law and `nodal` solves them at one instant. `steady`, `transient` and `sweep` are
//! the three analyses, and [`Simulation`] ties them together.

mod diode;
mod esdirk;
pub(crate) mod export;
mod flow;
mod netlist;
mod nodal;
mod pace;
mod parameters;
pub(crate) mod picture;
mod problems;
mod propagator;
pub(crate) mod read;
mod readings;
mod ringing;
mod settings;
mod simulation;
mod sources;
mod steady;
mod sweep;
mod system;
mod transient;
mod twin;

use crate::Kind;

pub use flow::Track;
pub use pace::CircuitMode;
pub use parameters::CircuitParameters;
pub(crate) use parameters::is_source;
pub use problems::{MAX_PARTS, MAX_VALUE, MIN_VALUE, problems};
pub use readings::Readings;
pub use settings::CircuitSettings;
pub use simulation::{CircuitModel, MAX_NUMBERS, Simulation, Waveforms};
pub use sweep::{Gain, Sweep};
pub use twin::{Twin, TwinResponse, twin};

/// The id of the net that ground symbols touch.
pub const GROUND: &str = "n0";

impl Kind {
    /// Whether it is a two-terminal element of a circuit.
    pub(crate) fn is_circuit_element(self) -> bool {
        matches!(self, Self::Resistor | Self::Capacitor | Self::Inductor | Self::Switch | Self::Diode)
            || is_source(self)
    }
}
