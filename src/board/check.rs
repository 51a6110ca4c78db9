//! What a board must satisfy before anything draws or reads it.

use kurbo::Rect;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::values::PartValues;
use super::{Board, InkStroke, SavedModel, damaged};
use crate::edit::{self, Edit};
use crate::sketch::{self, MAX_COORDINATE, MAX_POINTS};
use crate::{Domain, Error, Result, geometry};

/// The most ink, in lengths of its own width. Drawing it takes time in proportion.
const MAX_INK: f64 = 2.0 * MAX_POINTS as f64;
/// The most JSON values besides the strokes. Each can take hundreds of bytes of memory.
const MAX_VALUES: usize = 500_000;

/// The fields in [`Board::other`] that decide its diagrams and their settings.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct StoredFields {
    pub edits: Vec<Edit>,
    pub values: Vec<PartValues>,
    pub read_as: Vec<ReadAs>,
    /// A malformed one is ignored, so that the board still opens.
    worksheet: Value,
}

/// An area for which the user has named the kind of diagram.
#[derive(Deserialize)]
pub(super) struct ReadAs {
    #[serde(rename = "box", with = "crate::diagram::edges")]
    pub bounds: Rect,
    pub domain: Domain,
}

impl StoredFields {
    pub fn of(board: &Board) -> Result<Self> {
        Self::deserialize(&board.other).map_err(damaged)
    }

    pub fn get_worksheet_domain(&self) -> Option<Domain> {
        Domain::deserialize(&self.worksheet["answer"]["domain"]).ok().filter(|_| self.worksheet["prompt"].is_string())
    }
}

impl Board {
    /// Refuses a board that could not be drawn.
    pub(crate) fn checked(mut self) -> Result<Self> {
        self.other.retain(|field, _| field != "format" && field != "version");
        self.title.take_if(|title| title.trim().is_empty());
        sketch::check_strokes(self.strokes.iter().map(|stroke| stroke.points.as_slice()))?;
        let is_drawable = |it: &InkStroke| !it.points.is_empty() && it.width > 0.0 && it.width < MAX_COORDINATE;
        if let Some(number) = self.strokes.iter().position(|stroke| !is_drawable(stroke)) {
            return Err(damaged(format!("stroke {number} needs a point and a positive width")));
        }
        if self.strokes.iter().map(|stroke| geometry::length(&stroke.points) / stroke.width).sum::<f64>() > MAX_INK {
            return Err(Error::TooLarge(format!("the strokes are over {MAX_INK} pen widths long, which is the limit")));
        }
        self.photo_file()?;
        edit::check(&StoredFields::of(&self)?.edits)?;
        self.models.iter_mut().for_each(SavedModel::drop_unknown_keys);
        Ok(self)
    }
}

/// Refuses a file that would fill the memory, by counting the signs that come before a value.
pub(super) fn count_values(json: &str) -> Result<()> {
    #[derive(Deserialize)]
    struct Outline {
        #[serde(default)]
        strokes: Vec<Stroke>,
    }
    #[derive(Deserialize)]
    struct Stroke {
        points: Vec<IgnoredAny>,
    }
    let allowed = |strokes: usize, points: usize| MAX_VALUES + 4 * strokes + 3 * points;
    let too_large = || Error::TooLarge(format!("a board may have {MAX_POINTS} points and {MAX_VALUES} other values"));
    let values = json.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
    if values > allowed(MAX_POINTS, MAX_POINTS) {
        return Err(too_large());
    }
    if values > MAX_VALUES {
        let Outline { strokes } = serde_json::from_str(json).map_err(damaged)?;
        let points = strokes.iter().map(|stroke| stroke.points.len()).sum();
        if points > MAX_POINTS || values > allowed(strokes.len(), points) {
            return Err(too_large());
        }
    }
    Ok(())
}
