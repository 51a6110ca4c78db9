//! Files past each limit are refused by a program that has little memory and time, and one just inside is read.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::cli::folder;

/// Runs the program with so many megabytes of address space and ten seconds of the processor. Returns all it says.
fn capped(folder: &Path, megabytes: u32, line: &str) -> (Option<i32>, String) {
    let script = format!("ulimit -v {}; ulimit -t 10; exec \"$0\" {line} 2>&1", 1024 * megabytes);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_chalkwork")]).env("RAYON_NUM_THREADS", "1");
    let output = shell.current_dir(folder).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

/// A black square, which takes a few kilobytes at any size.
fn square_png(side: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_depth(png::BitDepth::One);
    encoder.write_header().unwrap().write_image_data(&vec![0; (side / 8 * side) as usize]).unwrap();
    bytes
}

fn board(field: &str, json: &str) -> Vec<u8> {
    format!(r#"{{"format": "chalkwork-board", "version": 2, "{field}": {json}}}"#).into()
}

#[test]
fn a_file_past_a_limit_is_refused_at_once() {
    let (folder, bomb) = (folder("limits"), square_png(24_000));
    let points = vec![r#"{"x":1,"y":1}"#; 2_000_001].join(",");
    let entities = (1..12).map(|n| format!("<!ENTITY e{n} \"{}\">", format!("&e{};", n - 1).repeat(10)));
    let laughs =
        format!("<!DOCTYPE ink [<!ENTITY e0 \"1 1,\">{}]><ink><trace>&e11;</trace></ink>", String::from_iter(entities));
    let files = [
        (
            "photo.chalk",
            board("photo", &format!("\"data:image/png;base64,{}\"", BASE64_STANDARD.encode(&bomb))),
            "too-large",
        ),
        ("pixels.png", bomb, "too-large"),
        (
            "points.chalk",
            board("strokes", &format!(r#"[{{"color":"plain","width":2,"points":[{points}]}}]"#)),
            "too-large",
        ),
        ("values.chalk", board("values", &format!("[{}0]", "0,".repeat(5_000_000))), "too-large"),
        ("nested.chalk", board("values", &"[".repeat(1_000_000)), "unreadable-file"),
        ("nested.inkml", format!("<ink>{}", "<traceGroup>".repeat(1_000_000)).into(), "too-large"),
        ("laughs.inkml", laughs.into(), "unreadable-file"),
    ];
    File::create(folder.join("long.png")).unwrap().set_len(5_000_000_000).unwrap();
    files.iter().for_each(|(name, bytes, _)| fs::write(folder.join(name), bytes).unwrap());
    for (name, code) in files.map(|(name, _, code)| (name, code)).into_iter().chain([("long.png", "too-large")]) {
        let (status, said) = capped(&folder, 400, &format!("recognize --json {name}"));
        assert!(status == Some(1) && said.contains(&format!(r#""code":"{code}""#)), "{name}: {said}");
    }
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn a_network_of_too_many_parts_is_refused_at_once() {
    let folder = folder("parts");
    let nodes: Vec<Value> = (0..50_000).map(|n| json!({ "id": format!("m{n}"), "kind": "mass" })).collect();
    let spring =
        |n: usize| json!({ "id": format!("k{n}"), "kind": "spring", "nodes": [nodes[n - 1]["id"], nodes[n]["id"]] });
    let network = json!({ "elements": Vec::from_iter((1..nodes.len()).map(spring)), "nodes": nodes });
    fs::write(folder.join("chain.json"), json!({ "domain": "vibration", "network": network }).to_string()).unwrap();
    for line in ["export chain.json -f csv", "export chain.json -f svg", "compare chain.json chain.json"] {
        let (status, said) = capped(&folder, 600, line);
        assert!(status == Some(1) && said.contains("00"), "{line}: {said}");
    }
}

#[test]
fn the_largest_picture_is_read_in_little_more_than_its_own_memory() {
    let folder = folder("largest");
    fs::write(folder.join("largest.png"), square_png(8000)).unwrap();
    let (status, said) = capped(&folder, 700, "recognize --json largest.png");
    assert!(status == Some(0) && said.contains(r#""code":"empty""#), "{said}");
}

#[test]
fn an_image_that_exceeds_the_available_memory_is_an_error_and_the_next_file_is_read() {
    let directory = folder("out-of-memory");
    fs::write(directory.join("blank.png"), include_bytes!("../fixtures/regressions/blank-64mp.png")).unwrap();
    for megabytes in (200..=600).step_by(50) {
        let (status, output) = capped(&directory, megabytes, "recognize blank.png good.png");
        let is_rejected = status == Some(1) && output.contains("MB of memory");
        assert!(is_rejected || (status == Some(0) && megabytes > 300), "{megabytes} MB: {status:?}, {output}");
        assert!(output.contains("spring"), "{megabytes} MB: {output}");
    }
}
