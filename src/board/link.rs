//! A board in a link's fragment: its file with the strokes packed, deflated and put in base64.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use kurbo::{Point, Vec2};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Board, damaged, unreadable};
use crate::{Error, Result};

const PREFIX: &str = "board=";
/// The longest fragment, in characters: half of what Firefox takes, and far more than mail or chat will carry.
const MAX_LENGTH: usize = 500_000;
/// The most that a fragment may inflate to, in bytes. Real ink inflates about threefold.
const MAX_INFLATED: usize = 2_000_000;
/// Points are rounded to a power of two near this part of their stroke's width, which no eye can see.
const GRID_PER_WIDTH: f64 = 1.0 / 12.0;
const COMPRESSION_LEVEL: u8 = 9;

impl Board {
    /// The fragment of a link to it, without the `#`. Its `models` are left out, and one with a photo is refused.
    pub fn to_link(&self) -> Result<String> {
        if self.photo.is_some() {
            return Err(Error::TooLarge("a link cannot hold a photo; share the board as a file".into()));
        }
        let mut file = json!(Self { models: Vec::new(), ..self.clone() }.versioned());
        for_each_object(&mut file, &mut pack);
        let text = file.to_string();
        let deflated = (text.len() <= MAX_INFLATED).then(|| compress_to_vec_zlib(text.as_bytes(), COMPRESSION_LEVEL));
        (deflated.map(|bytes| format!("{PREFIX}{}", BASE64_URL_SAFE_NO_PAD.encode(bytes))))
            .filter(|fragment| fragment.len() <= MAX_LENGTH)
            .ok_or_else(|| Error::TooLarge("there is too much ink for a link; share the board as a file".into()))
    }

    /// Whether `text` starts as a link to a board does, or as its fragment.
    pub fn is_link(text: &str) -> bool {
        let (address, fragment) = text.trim_start().split_once('#').unwrap_or(("", text.trim_start()));
        fragment.starts_with(PREFIX) && !address.contains(char::is_control)
    }

    /// Reads a whole link, or only its fragment.
    pub fn from_link(link: &str) -> Result<Self> {
        let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment).trim();
        let data = fragment.strip_prefix(PREFIX).ok_or_else(|| unreadable("this link holds no board"))?;
        // The sentence around a link often lends it a bracket or a full stop.
        let data = data.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']', '>', '=']);
        let too_large = || Error::TooLarge("this link holds more than a board's link can".into());
        let cut_short = || unreadable("this link is cut short or damaged; ask for it again, or for the board's file");
        if PREFIX.len() + data.len() > MAX_LENGTH {
            return Err(too_large());
        }
        let deflated = BASE64_URL_SAFE_NO_PAD.decode(data).map_err(|_| cut_short())?;
        let text = decompress_to_vec_zlib_with_limit(&deflated, MAX_INFLATED)
            .map_err(|error| if error.status == TINFLStatus::HasMoreOutput { too_large() } else { cut_short() })?;
        let mut file: Value = serde_json::from_slice(&text).map_err(damaged)?;
        for_each_object(&mut file, &mut unpack);
        Self::from_json(&file.to_string())
    }
}

/// Strokes are found by their form, so that those in any field are packed.
fn for_each_object(value: &mut Value, change: &mut impl FnMut(&mut Map<String, Value>) -> Option<()>) {
    if value.as_object_mut().and_then(&mut *change).is_some() {
        return;
    }
    match value {
        Value::Object(fields) => fields.values_mut().for_each(|field| for_each_object(field, change)),
        Value::Array(items) => items.iter_mut().for_each(|item| for_each_object(item, change)),
        _ => {}
    }
}

/// Replaces a stroke's `points` by a `grid`, and the `moves` on it from the origin to each point in turn.
fn pack(stroke: &mut Map<String, Value>) -> Option<()> {
    let grid = (stroke.get("width")?.as_f64()? * GRID_PER_WIDTH).log2().round().exp2();
    let points = Vec::<Point>::deserialize(stroke.get("points")?).ok().filter(|_| grid.is_normal())?;
    let mut last = Vec2::ZERO;
    let moves = points.iter().flat_map(|point| {
        let place = (point.to_vec2() / grid).round();
        let step = place - std::mem::replace(&mut last, place);
        [step.x as i64, step.y as i64]
    });
    stroke.extend([("moves".into(), moves.collect()), ("grid".into(), grid.into())]);
    stroke.remove("points").map(drop)
}

fn unpack(stroke: &mut Map<String, Value>) -> Option<()> {
    let (grid, moves) = (stroke.get("grid")?.as_f64()?, Vec::<f64>::deserialize(stroke.get("moves")?).ok()?);
    let mut place = Point::ZERO;
    let points = moves.as_chunks().0.iter().map(|&[x, y]| {
        place += Vec2::new(x, y) * grid;
        json!(place)
    });
    stroke.insert("points".into(), points.collect());
    stroke.remove("grid").and(stroke.remove("moves")).map(drop)
}
