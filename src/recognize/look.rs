//! One run of a detector over part of a page.

use image::GrayImage;

use crate::Result;
use crate::detect::{Detection, Map};

/// One run of a detector.
#[derive(Clone)]
pub struct Look {
    /// The ink that it was shown.
    pub view: GrayImage,
    /// What it made of it.
    pub map: Map,
}

/// A look that need not be finished, if the page turns out to hold nothing for it.
pub enum Glance<'a> {
    /// With the ink that it is shown.
    Begun(Detection<'a>, GrayImage),
    /// Strokes are looked at whole, for the next reading to build on.
    Finished(Look),
}

impl Glance<'_> {
    pub fn may_hold_circuit(&mut self) -> Result<bool> {
        match self {
            Self::Begun(detection, _) => detection.may_hold_circuit(),
            Self::Finished(look) => Ok(look.map.may_hold_circuit),
        }
    }

    pub fn finish(self) -> Result<Look> {
        match self {
            Self::Begun(detection, view) => Ok(Look { map: detection.finish()?, view }),
            Self::Finished(look) => Ok(look),
        }
    }
}
