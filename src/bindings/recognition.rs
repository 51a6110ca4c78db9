//! From a sketch to its diagrams.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{JsSketch, from_js_strict, to_js};
use crate::board::{Board, BoardReadOptions, InkStroke, SavedModel};
use crate::{Diagram, Error, Options, Recognizer, Rect, Result, Sketch};

/// Each connected diagram of a sketch.
#[derive(Serialize, Tsify)]
#[serde(transparent)]
pub struct Diagrams(Vec<Diagram>);

thread_local! {
    /// Made on first use, so that a page's own thread, which only simulates, never loads the detector.
    static RECOGNIZER: OnceCell<Result<Recognizer>> = const { OnceCell::new() };
}

/// A board without its strokes, which cross packed, and without its photo, which crosses decoded.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BoardRequest {
    #[tsify(type = "object")]
    fields: Map<String, Value>,
    /// The width of each stroke.
    widths: Vec<f64>,
    #[tsify(type = "readonly [number, number, number, number]", optional)]
    visible: Option<[f64; 4]>,
}

#[derive(Serialize, Tsify)]
#[serde(transparent)]
pub struct SavedModels(Vec<SavedModel>);

fn with_recognizer<T>(action: impl FnOnce(&Recognizer) -> Result<T>) -> Result<T> {
    RECOGNIZER.with(|cell| action(cell.get_or_init(Recognizer::new).as_ref().map_err(Clone::clone)?))
}

fn read<T>(sketch: &JsSketch, options: Ts<Options>, how: fn(&Recognizer, &Sketch, &Options) -> Result<T>) -> Result<T> {
    let (sketch, options) = (sketch.read()?, from_js_strict(options, "options")?);
    with_recognizer(|recognizer| how(recognizer, &sketch, &options))
}

fn read_board<T>(
    request: Ts<BoardRequest>,
    strokes: &JsSketch,
    photo: Option<JsSketch>,
    how: fn(&Board, &Recognizer, BoardReadOptions) -> Result<T>,
) -> Result<T> {
    let BoardRequest { mut fields, widths, visible } = from_js_strict(request, "board")?;
    let strokes = strokes.read_strokes()?.into_iter().zip(widths);
    let strokes = strokes.map(|(points, width)| InkStroke { points, width, color: Default::default() }).collect();
    let region = Option::deserialize(&fields.remove("region").unwrap_or_default())
        .map_err(|error| Error::InvalidArgument(format!("cannot read the board's region ({error})")))?;
    let board = Board { strokes, region, other: fields, ..Board::default() }.checked()?;
    let photo = photo.map(|photo| photo.read_pixels()).transpose()?;
    let options = BoardReadOptions {
        photo,
        visible: visible.map(|[left, top, right, bottom]| Rect::new(left, top, right, bottom)),
        domain: None,
    };
    with_recognizer(|recognizer| how(&board, recognizer, options))
}

#[wasm_bindgen(js_name = findBoardDiagrams)]
pub fn find_board_diagrams(
    request: Ts<BoardRequest>,
    strokes: &JsSketch,
    photo: Option<JsSketch>,
) -> Result<Ts<Diagrams>> {
    to_js(&Diagrams(read_board(request, strokes, photo, Board::find_diagrams)?))
}

#[wasm_bindgen(js_name = findBoardModels)]
pub fn find_board_models(
    request: Ts<BoardRequest>,
    strokes: &JsSketch,
    photo: Option<JsSketch>,
) -> Result<Ts<SavedModels>> {
    to_js(&SavedModels(read_board(request, strokes, photo, Board::find_models)?))
}

#[wasm_bindgen]
pub fn recognize(sketch: &JsSketch, options: Ts<Options>) -> Result<Ts<Diagram>> {
    to_js(&read(sketch, options, Recognizer::recognize)?)
}

#[wasm_bindgen(js_name = findDiagrams)]
pub fn find_diagrams(sketch: &JsSketch, options: Ts<Options>) -> Result<Ts<Diagrams>> {
    to_js(&Diagrams(read(sketch, options, Recognizer::find_diagrams)?))
}
