//! Masses, springs and dampers: their linear model, its exact motion, and the ink that follows it.
//!
//! `Layout` turns drawn directions into coordinates, `System` adds the values, `Dynamics` moves it in time, and
//! [`Simulation`] ties them together. The [`motion`](crate::motion) module moves a drawing to a simulation's pose.

mod dynamics;
mod equations;
mod excitation;
pub(crate) mod export;
mod layout;
mod model;
mod modes;
pub(crate) mod motion;
mod parameters;
mod problems;
mod propagator;
pub(crate) mod read;
mod response;
mod settings;
mod simulation;
mod span;
mod stage;
mod svd;
mod system;
#[cfg(test)]
pub(crate) mod tests;
mod topology;

use crate::{Name, geometry};

pub use equations::{Equation, Summand, Term};
pub use excitation::Excitation;
pub use model::{Coordinate, Model, Role};
pub use modes::Mode;
pub use parameters::Parameter;
pub use problems::{MAX_PARTS, MAX_VALUE, MIN_VALUE, problems};
pub use response::{FrequencyResponse, MAX_SAMPLES};
pub use settings::{Drive, SimulationSettings, Waveform};
pub use simulation::Simulation;
