//! The labels that decide whether an arrow is an applied force.

use crate::dice::{chance, one_of, weighted};

const SYMBOLS: &[&str] = &[
    "F",
    "F",
    "F",
    "F",
    "F",
    "F",
    "f",
    "f",
    "F_1",
    "F_2",
    "f_1",
    "F_0",
    "F_a",
    "F_e_x_t",
    "F_i_n",
    "P",
    "P",
    "P_1",
    "F\u{20d7}",
    "F\u{304}",
    "2F",
];
const FUNCTIONS: &[&str] =
    &["F(t)", "F(t)", "F(t)", "f(t)", "f(t)", "f(t)", "f_1(t)", "F_2(t)", "f_a(t)", "P(t)", "p(t)", "F(s)"];
const WORDS: &[&str] =
    &["force", "Force", "FORCE", "load", "Load", "push", "pull", "applied force", "input force", "thrust"];

/// Names of a control input or a disturbance. They name a force only on an arrow that acts on a body.
pub const INPUTS: &[&str] = &["u", "u", "u", "u(t)", "u(t)", "u_1", "u_2", "w", "w(t)", "U", "r(t)", "d(t)"];
/// Names of weights and reactions, which are not inputs.
pub const REACTIONS: &[&str] = &["mg", "mg", "mg", "Mg", "m_1g", "m_2g", "N", "kx", "cx'", "k_1x_1", "μN", "mx'"];

fn generate_number() -> String {
    match fastrand::u32(..4) {
        0 => fastrand::u32(1..10).to_string(),
        1 => format!("{}.{}", fastrand::u32(..10), fastrand::u32(1..10)),
        2 => fastrand::u32(10..100).to_string(),
        _ => one_of(&["10", "10", "20", "50", "100", "200", "500", "1000"]).into(),
    }
}

/// Returns a number with a unit of force.
fn generate_value() -> String {
    let unit = weighted(&[(10, "N"), (7, "kN"), (1, "KN"), (1, "lb"), (1, "lbf")]);
    format!("{}{}{unit}", generate_number(), one_of(&["", " ", " "]))
}

fn generate_waveform() -> String {
    let amplitude = if chance(0.5) { generate_number() } else { one_of(&["F_0", "F_0", "F", "f_0", "P_0"]).into() };
    let shape = one_of(&[
        "sinωt", "cosωt", "sin(ωt)", "cos(ωt)", "sin(ωt)", "cosΩt", "cos(3t)", "sin(2t)", "sin 5t", "cos(10t)", "δ(t)",
    ]);
    format!("{amplitude}{}{shape}", one_of(&["", " "]))
}

/// Returns a label that names a force wherever its arrow is.
pub fn generate_force_name() -> String {
    let assign = |value: String| match chance(0.4) {
        true => format!("{}{}{value}", one_of(&["F", "F", "F(t)", "f(t)", "f", "P"]), one_of(&["=", " = "])),
        false => value,
    };
    match fastrand::u32(..100) {
        0..38 => one_of(SYMBOLS).into(),
        38..62 => one_of(FUNCTIONS).into(),
        62..79 => assign(generate_value()),
        79..94 => assign(generate_waveform()),
        _ => one_of(WORDS).into(),
    }
}

/// Returns the label of a static load. On a truss it may be a number with no unit.
pub fn generate_load_name(is_truss: bool) -> String {
    match fastrand::u32(..100) {
        0..16 if is_truss => generate_number(),
        0..50 => generate_value(),
        50..58 => format!("{}={}", one_of(&["F", "P", "F_1"]), generate_value()),
        58..62 => one_of(&["Q", "2P", "P_2", "F_B", "load"]).into(),
        _ => one_of(SYMBOLS).into(),
    }
}
