//! Bars joined by pins and sliders: mechanisms, pendulums and trusses.
//!
//! A `Skeleton` is the drawing's joints and bars. An `Assembly` tidies it, gives it its typed lengths and finds how it
//! can move. A motor, gravity or loads then act on that, and [`Simulation`] ties them together.

mod assembly;
mod constraint;
mod cycle;
mod drag;
mod drive;
pub(crate) mod export;
mod four_bar;
mod gravity;
mod input;
mod lengths;
mod mobility;
mod model;
pub(crate) mod motion;
mod motor;
mod problems;
pub(crate) mod read;
mod settings;
mod simulation;
mod skeleton;
mod statics;
mod system;
#[cfg(test)]
pub(crate) mod tests;
mod tidy;
mod trace;
mod walk;
mod weld;
mod wishes;

pub use four_bar::{FourBar, Grashof, Transmission};
pub use model::{JointInfo, Length, LinkageModel, LinkageState, MotorInfo};
pub use problems::{MAX_BARS, MAX_JOINTS, problems};
pub use settings::{LinkageSettings, Mover, Spot};
pub use simulation::{MAX_MOMENTS, Simulation};
pub use statics::{BarForce, JointForce, Truss};
