//! `chalkwork compare`, as a teacher marks a folder of answers with it.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::hand::oscillator;

#[test]
fn each_answer_is_marked_and_only_right_ones_pass() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("compare");
    fs::create_dir_all(&folder).unwrap();
    oscillator().scan((800, 600), 3.0).save(folder.join("drawn.png")).unwrap();
    let drawn = crate::recognize(&oscillator().sketch());
    fs::write(folder.join("right.json"), json!(drawn).to_string()).unwrap();
    // As a person would write it, with no ids for its elements.
    let mut undamped = json!({ "domain": "vibration", "network": drawn.network });
    let elements = undamped["network"]["elements"].as_array_mut().unwrap();
    elements.retain_mut(|element| element.as_object_mut().unwrap().remove("id") != Some(json!("c1")));
    fs::write(folder.join("undamped.json"), undamped.to_string()).unwrap();

    let compare = |args: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chalkwork"));
        let output = command.arg("compare").args(args).current_dir(&folder).output().unwrap();
        (output.status.success(), String::from_utf8(output.stdout).unwrap())
    };
    assert_eq!(compare(&["right.json", "drawn.png"]), (true, "drawn.png: matches\n".into()));
    let advice = "undamped.json: differs\n  A damper is missing between the wall and the mass.\n";
    assert_eq!(compare(&["right.json", "undamped.json"]), (false, advice.into()));

    let (passed, lines) = compare(&["--json", "right.json", "absent.png", "right.json"]);
    let lines: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!passed);
    assert_eq!((&lines[0]["error"]["code"], &lines[1]["matches"]), (&json!("unreadable-file"), &json!(true)));
}

#[test]
fn a_high_pass_filter_differs_from_a_low_pass_filter_by_its_ground() {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/regressions");
    let mut command = Command::new(env!("CARGO_BIN_EXE_chalkwork"));
    command.args(["compare", "rc-low-pass.png", "rc-high-pass.png"]).current_dir(directory);
    let output = command.output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(!output.status.success());
    assert!(report.starts_with("rc-high-pass.png: differs\n  The ground should be at the junction of "), "{report}");
}
