//! Photographs of boards and pages: finding and flattening them, their ink, and when to take one.

mod board;
mod contrast;
mod edges;
mod fill;
mod filters;
mod find;
mod frames;
mod homography;
mod lift;
mod margin;
mod mask;
mod orientation;
mod owners;
mod planes;
mod rectify;
#[cfg(test)]
mod tests;
mod watch;

pub use board::Board;
pub use find::find_board;
pub use frames::FrameStack;
pub use homography::Homography;
pub use lift::{LiftedInk, Sprite, lift_ink};
pub use mask::ink_mask;
pub(crate) use orientation::Orientation;
pub use rectify::{MAX_PAGE_SIDE, Rectified, rectify};
pub use watch::{WatchState, Watcher};
