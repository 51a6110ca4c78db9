//! The options of recognition.

use kurbo::Rect;
use serde::Deserialize;
use tsify::Tsify;

use crate::edit::Edit;
use crate::{Domain, Error, Result};

/// What to look for, and where.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The kind of diagram. Without it, each drawing is read as what it looks most like.
    #[tsify(optional)]
    pub domain: Option<Domain>,
    /// Left, top, right and bottom of the part of the sketch to read.
    #[tsify(type = "[left: number, top: number, right: number, bottom: number]", optional)]
    pub region: Option<[f64; 4]>,
    /// Corrections to what is found, in the order that they were made.
    #[tsify(type = "readonly Edit[]", optional)]
    pub edits: Vec<Edit>,
    /// Whether to find the board or page in a photo and undo its perspective. True by default, and ignored with a
    /// `region`.
    #[tsify(optional)]
    pub rectify: bool,
    /// Whether to read a sideways, upside-down or mirrored image upright, as its writing shows. True by default.
    #[tsify(optional)]
    pub orient: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { domain: None, region: None, edits: Vec::new(), rectify: true, orient: true }
    }
}

pub(crate) fn region([left, top, right, bottom]: [f64; 4]) -> Result<Rect> {
    let region = Rect::new(left, top, right, bottom);
    if region.is_finite() && left < right && top < bottom {
        return Ok(region);
    }
    Err(Error::InvalidArgument("a region is [left, top, right, bottom]: finite, and with some width and height".into()))
}
