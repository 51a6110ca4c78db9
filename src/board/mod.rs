//! A page of work as it is stored and shared: in a file, in a link, or as InkML. `docs/formats.md` describes each.

mod check;
mod composite;
mod inkml;
mod link;
mod model;
mod reading;
#[cfg(test)]
mod tests;
pub mod values;

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use kurbo::Point;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tsify::Tsify;

pub(crate) use self::model::read_fields;
pub use self::model::{SavedModel, convert_values};
pub use self::reading::BoardReadOptions;
use crate::{Error, Result};

/// The largest file, in bytes: room for the largest photo that the app keeps, and hours of ink.
pub const MAX_FILE_SIZE: usize = 200_000_000;
/// The width of the app's pen, in the page's units.
const PEN_WIDTH: f64 = 3.0;
const FORMAT: &str = "chalkwork-board";
/// Version 1 was only ever stored in the browser.
const VERSION: u64 = 2;

/// Everything that a user has made on one page.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
// In JavaScript, `Board` is the whiteboard in a photo.
#[serde(default)]
#[tsify(rename = "SavedBoard")]
pub struct Board {
    /// What the user has called it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// In the order drawn.
    pub strokes: Vec<InkStroke>,
    /// A `data:` URL of the picture under the strokes. It lies at the origin, one pixel to a unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub photo: Option<String>,
    /// Recognition looks only here: left, top, right, bottom.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<[f64; 4]>,
    /// Each diagram as it was read and corrected when the board was saved, with the values that were set.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub models: Vec<SavedModel>,
    /// Values, corrections, a worksheet, and whatever a later release adds, all kept as they are.
    #[serde(flatten)]
    #[tsify(type = "Record<string, unknown>")]
    pub other: Map<String, Value>,
}

/// One movement of a pen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct InkStroke {
    /// With y pointing down.
    #[tsify(type = "readonly { x: number; y: number }[]")]
    pub points: Vec<Point>,
    /// Which pen drew it.
    pub color: InkColor,
    /// In the page's units.
    pub width: f64,
}

/// The colour of a pen. Its shade depends on the paper.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum InkColor {
    /// Black on paper, and white on a blackboard.
    #[default]
    Plain,
    Blue,
    Red,
    Green,
}

/// What every version of the file starts with.
#[derive(Serialize)]
struct Versioned<'a> {
    format: &'a str,
    version: u64,
    #[serde(flatten)]
    contents: &'a Board,
}

impl Board {
    /// Whether some first bytes are those of a file for [`Self::read`], rather than of a picture.
    pub fn is_file(start: &[u8]) -> bool {
        let text = decode(&start[..start.len().min(4096)]);
        text.trim_start().starts_with(['{', '<']) || Self::is_link(&text)
    }

    /// Reads a board file, InkML or a link, in UTF-8 or UTF-16.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        check_size(bytes.len() as u64)?;
        let text = decode(bytes);
        match text.trim_start().chars().next() {
            Some('<') => inkml::read(&text)?.checked(),
            Some('{') => Self::from_json(&text),
            Some(_) if Self::is_link(&text) => Self::from_link(&text),
            Some(_) => Err(unreadable(
                "this is neither a Chalkwork board, which starts with {, nor InkML, which starts with <",
            )),
            None => Err(unreadable("the file is empty")),
        }
    }

    /// The text of its file.
    pub fn to_file(&self) -> String {
        // Strings, numbers and maps with string keys cannot fail to be written.
        serde_json::to_string(&self.versioned()).unwrap_or_default() + "\n"
    }

    /// Its strokes as InkML.
    pub fn to_inkml(&self) -> String {
        inkml::write(self)
    }

    /// The bytes of its photo's image file.
    pub fn photo_file(&self) -> Result<Option<Vec<u8>>> {
        let bytes = |url: &str| {
            let (kind, data) = url.strip_prefix("data:image/")?.split_once(";base64,")?;
            BASE64_STANDARD.decode(data).ok().filter(|_| ["png", "jpeg", "webp"].contains(&kind))
        };
        let damaged = || unreadable("the board's photo must be a data: URL of a PNG, JPEG or WebP file, in base64");
        self.photo.as_deref().map(|url| bytes(url).ok_or_else(damaged)).transpose()
    }

    fn versioned(&self) -> Versioned<'_> {
        Versioned { format: FORMAT, version: VERSION, contents: self }
    }

    fn from_json(text: &str) -> Result<Self> {
        /// Read first, since a newer version's other fields may have any form.
        #[derive(Deserialize)]
        struct Header {
            format: Option<Value>,
            version: Option<Value>,
        }
        check::count_values(text)?;
        let header: Header = serde_json::from_str(text).map_err(damaged)?;
        if header.format.is_none_or(|format| format != FORMAT) {
            return Err(unreadable("this JSON is not a Chalkwork board"));
        }
        let version = header.version.and_then(|version| version.as_f64());
        if version.ok_or_else(|| damaged("its version must be a number"))? > VERSION as f64 {
            return Err(unreadable("this board comes from a newer Chalkwork; update to open it"));
        }
        serde_json::from_str::<Self>(text).map_err(damaged)?.checked()
    }
}

/// Refuses a file that is past [`MAX_FILE_SIZE`]. Call it before reading one.
pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_FILE_SIZE as u64 {
        return Err(Error::TooLarge(format!("the file is over {} MB, which is the limit", MAX_FILE_SIZE / 1_000_000)));
    }
    Ok(())
}

/// The text of a file. As in XML, its first two bytes tell UTF-16 from UTF-8.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xff, 0xfe, text @ ..] | text @ [_, 0, ..] => String::from_utf16le_lossy(text).into(),
        [0xfe, 0xff, text @ ..] | text @ [0, _, ..] => String::from_utf16be_lossy(text).into(),
        [0xef, 0xbb, 0xbf, text @ ..] | text => String::from_utf8_lossy(text),
    }
}

fn unreadable(reason: impl Into<String>) -> Error {
    Error::UnreadableFile(reason.into())
}

fn damaged(reason: impl std::fmt::Display) -> Error {
    unreadable(format!("the board is damaged: {reason}"))
}
