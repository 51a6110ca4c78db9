//! Moves a drawing to a pose: the offset of each node from where it is drawn, as a simulation gives it.

mod floor;
mod paths;
mod piece;
mod rig;
mod schematic;
mod strokes;

pub(crate) use floor::{Floor, Level};
pub use paths::Paths;
pub(crate) use paths::Pin;
pub use piece::PieceMotion;
pub(crate) use piece::{Blend, Piece, Pieces, STILL};
pub(crate) use rig::{Claim, Rig, fit, surroundings, typical_size};
pub use schematic::{Label, PathInfo, Schematic, Style};
pub(crate) use schematic::{MAX_MARKS, TYPE_SIZE, circle};
pub use strokes::StrokeMotion;
