//! Board files, links and InkML. A board crosses as JSON text, so that fields unknown here cross too.

use wasm_bindgen::prelude::*;

use super::from_json;
use crate::board::Board;
use crate::{Error, Result};

fn to_json(board: &Board) -> Result<String> {
    serde_json::to_string(board).map_err(|error| Error::InvalidArgument(error.to_string()))
}

fn given(board: &str) -> Result<Board> {
    from_json::<Board>(board, "board")?.checked()
}

#[wasm_bindgen(js_name = readBoard)]
pub fn read_board(file: &[u8]) -> Result<String> {
    to_json(&Board::read(file)?)
}

#[wasm_bindgen(js_name = boardFromLink)]
pub fn board_from_link(link: &str) -> Result<String> {
    to_json(&Board::from_link(link)?)
}

#[wasm_bindgen(js_name = writeBoard)]
pub fn write_board(board: &str) -> Result<String> {
    Ok(given(board)?.to_file())
}

#[wasm_bindgen(js_name = boardToLink)]
pub fn board_to_link(board: &str) -> Result<String> {
    given(board)?.to_link()
}

#[wasm_bindgen(js_name = writeInkml)]
pub fn write_inkml(board: &str) -> Result<String> {
    Ok(given(board)?.to_inkml())
}
