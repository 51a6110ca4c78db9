//! InkML, the W3C's format for pen strokes, as Office, OneNote and handwriting data sets write it.

mod context;
mod read;
#[cfg(test)]
mod tests;
mod trace;
mod tree;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use crate::Error;

/// The page's units are CSS pixels.
const PIXELS_PER_CM: f64 = 96.0 / 2.54;

fn invalid(reason: impl std::fmt::Display) -> Error {
    Error::UnreadableFile(format!("this InkML cannot be read: {reason}"))
}
