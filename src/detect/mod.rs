//! Finds symbols in ink: a convolutional network classifies every place, and like places form regions.

mod band;
mod class;
mod detector;
mod map;
mod region;
mod symbol;
mod tiling;

pub(crate) use band::Band;
pub use class::{CELL, Class};
pub use detector::Detector;
pub(crate) use detector::{Detection, Tiles};
pub use map::Map;
pub use region::Region;
pub use tiling::Tiling;
