//! Waveforms, stored values and settings on the command line.

use std::process::Command;

use chalkwork::board::Board;

/// Runs `chalkwork` among the regression fixtures. Returns standard output, or standard error if it fails.
fn run_cli(args: &[&str]) -> Result<String, String> {
    let directory = "tests/fixtures/regressions";
    let output = Command::new(env!("CARGO_BIN_EXE_chalkwork")).args(args).current_dir(directory).output().unwrap();
    let decode = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(decode(output.stdout)) } else { Err(decode(output.stderr)) }
}

/// The header row of a file's results, and the numbers in the column `heading`.
fn export_column(file: &str, duration: &str, samples: &str, heading: &str) -> (String, Vec<f64>) {
    let csv = run_cli(&["export", file, "-f", "csv", "--duration", duration, "--samples", samples]).unwrap();
    let (header, rows) = csv.split_once("\r\n").unwrap();
    let index = header.split(',').position(|cell| cell == heading).unwrap();
    (header.into(), rows.lines().map(|row| row.split(',').nth(index).unwrap().parse().unwrap()).collect())
}

#[test]
fn written_cosine_force_matches_closed_form() {
    let (header, displacements) = export_column("force-cos-runs-as-sine.png", "0.5", "2", "x1 (m)");
    assert!((displacements[1] - 10.0 / 182.0 * (1.5_f64.cos() - 5.0_f64.cos())).abs() < 1e-9, "{displacements:?}");
    assert_eq!(header, "time (s),x1 (m)");
}

#[test]
fn written_sine_of_omega_has_assumed_frequency() {
    let (header, displacements) = export_column("force-sin-omega.png", "0.5", "2", "x1 (m)");
    assert!((displacements[1] - 10.0 / 72.0 * (4.0_f64.sin() - 0.8 * 5.0_f64.sin())).abs() < 1e-9, "{displacements:?}");
    assert_eq!(header, "time (s),x1 (m),ASSUMED omega_F = 8 rad/s");
}

#[test]
fn written_phasors_differ_by_their_phases() {
    // The assumed frequency is 50 Hz, so the first two samples are a quarter of a cycle apart.
    let (_, currents) = export_column("two-phases.png", "0.02", "5", "i(R1) (A)");
    assert!((currents[0].hypot(currents[1]) - 2.0_f64.sqrt()).abs() < 1e-4, "{currents:?}");
}

#[test]
fn stored_values_apply_to_board_without_models_and_to_its_link() {
    let board = Board::read(include_bytes!("../fixtures/regressions/board-values-no-models.chalk")).unwrap();
    let link = format!("https://example.org/chalkwork/#{}", board.to_link().unwrap());
    for input in ["board-values-no-models.chalk", &link] {
        let script = run_cli(&["export", input, "-f", "python"]).unwrap();
        assert!(script.contains("\nk1 = 77  # N/m, spring\n"), "{script}");
    }
    let script = run_cli(&["export", &link, "-f", "python", "--settings", r#"{"values": {"K1": 5}}"#]).unwrap();
    assert!(script.contains("\nk1 = 5  # N/m, spring\n"), "{script}");
}

#[test]
fn printed_name_works_as_id_and_unknown_names_are_errors() {
    let export = |settings| run_cli(&["export", "led.png", "-f", "spice", "--settings", settings]);
    let netlist = export(r#"{"values": {"R1": 1000}}"#).unwrap();
    assert!(netlist.lines().any(|line| line.starts_with("R1 ") && line.ends_with(" 1000")), "{netlist}");
    assert!(export(r#"{"value": {"r1": 1000}}"#).unwrap_err().contains("unknown field `value`"));
    assert!(export(r#"{"values": {"r7": 1000}}"#).unwrap_err().contains("`r7`"));
}

#[test]
fn text_report_separates_columns() {
    let report = run_cli(&["recognize", "led.png"]).unwrap();
    assert!(report.contains("\n  v1  voltage-source  n") && report.contains("\n  r1  resistor        n"), "{report}");
}
