//! How the ink of masses, springs and dampers follows a pose, and how they are redrawn.

mod dashpot;
mod drafting;
mod link;
mod rig;
mod schematic;

pub(crate) use rig::{Rig, typical_size};
pub(crate) use schematic::redraw;
