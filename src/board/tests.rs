use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::{Value, json};

use super::Board;

const FILE: &str = include_str!("../../tests/fixtures/formats/board-2.chalk");
const LINK: &str = include_str!("../../tests/fixtures/formats/link-2.txt");

fn read(file: &Value) -> crate::Result<Board> {
    Board::read(file.to_string().as_bytes())
}

fn file_with(fields: Value) -> Value {
    let mut file = json!({ "format": "chalkwork-board", "version": 2 });
    file.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    file
}

fn stroke(width: f64, points: &[(f64, f64)]) -> Value {
    let points: Vec<_> = points.iter().map(|(x, y)| json!({ "x": x, "y": y })).collect();
    json!({ "points": points, "color": "red", "width": width })
}

#[test]
fn the_stored_file_and_link_of_version_2_open_whole() {
    let (file, link) = (Board::read(FILE.as_bytes()).unwrap(), Board::from_link(LINK).unwrap());
    assert!(file.photo_file().unwrap().unwrap().starts_with(b"\x89PNG"));
    assert_eq!(file.models[0].settings["values"]["k1"], 77.0);
    assert_eq!((&link.title, &link.other, link.strokes.len()), (&file.title, &file.other, file.strokes.len()));
    assert_eq!(Board::read(file.to_file().as_bytes()).unwrap(), file);
}

#[test]
fn fields_of_a_later_release_are_kept() {
    let file = file_with(json!({ "strokes": [], "later": { "deep": [1, "two"] } }));
    assert_eq!(serde_json::from_str::<Value>(&read(&file).unwrap().to_file()).unwrap(), file);
}

#[test]
fn a_link_moves_no_point_visibly_and_packs_strokes_in_any_field() {
    let wavy: Vec<_> = (0..400).map(f64::from).map(|at| (1.37 * at - 90.0, 40.0 * (at / 9.0).sin())).collect();
    let strokes = [stroke(3.0, &wavy), stroke(0.2, &wavy), stroke(3.0, &[(7.0, -8.0)])];
    let board = read(&file_with(json!({ "strokes": strokes, "later": { "answer": [strokes[0]] } }))).unwrap();
    let fragment = board.to_link().unwrap();
    assert!(fragment.len() < 2 * 3 * wavy.len(), "{}", fragment.len());
    let back = Board::from_link(&format!("https://example.org/app/#{fragment}).")).unwrap();
    for (a, b) in board.strokes.iter().zip(&back.strokes) {
        assert!(a.points.iter().zip(&b.points).all(|(&from, &to)| from.distance(to) < a.width / 12.0));
    }
    assert_eq!(back.strokes[2], board.strokes[2]);
    assert_eq!(back.other["later"]["answer"][0], json!(back.strokes[0]));
}

#[test]
fn a_link_that_is_cut_anywhere_or_inflates_too_far_is_refused() {
    let link = LINK.trim();
    for end in link.find('=').unwrap() + 1..link.len() {
        assert!(Board::from_link(&link[..end]).unwrap_err().to_string().contains("cut short"));
    }
    let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; 5_000_000], 1);
    let error = Board::from_link(&format!("board={}", BASE64_URL_SAFE_NO_PAD.encode(bomb))).unwrap_err();
    assert_eq!(error.code(), "too-large");
}

#[test]
fn what_is_no_board_is_refused_with_its_cause() {
    for (file, cause) in [
        (file_with(json!({ "version": 3, "strokes": "any form" })), "newer Chalkwork"),
        (json!({ "strokes": [] }), "not a Chalkwork board"),
        (file_with(json!({ "strokes": [stroke(0.0, &[(0.0, 0.0)])] })), "positive width"),
        (file_with(json!({ "strokes": [stroke(0.1, &[(0.0, 0.0), (1e9, 0.0)])] })), "pen widths long"),
        (file_with(json!({ "photo": "https://example.org/photo.png" })), "data: URL"),
        (file_with(json!({ "region": [1, 2] })), "damaged"),
        (file_with(json!({ "values": [{ "kind": "mass", "value": 2 }] })), "missing field `at`"),
        (file_with(json!({ "edits": [{ "action": "delete" }] })), "missing field `part`"),
        (file_with(json!({ "readAs": [{ "box": [0, 0, 9, 9], "domain": "optics" }] })), "unknown variant"),
    ] {
        let error = read(&file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
