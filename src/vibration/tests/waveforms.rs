//! Written and typed frequencies and phases, against closed forms for m = 2 kg and k = 200 N/m.

use std::f64::consts::TAU;

use super::{assert_near, diagram, settings};
use crate::Diagram;
use crate::vibration::{Simulation, Waveform};

/// A force of 10 N, with a written `frequency` in rad/s and `phase` in degrees.
fn create_forced_oscillator(frequency: Option<f64>, phase: Option<f64>) -> Diagram {
    let mut diagram = diagram("m1=2; k1=200 g m1; f1=10 m1");
    let force = &mut diagram.network.elements[1];
    (force.frequency, force.phase) = (frequency.map(|frequency| frequency / TAU), phase);
    diagram
}

/// The response from rest to `10 sin(frequency · t + phase)`.
fn compute_response(frequency: f64, phase_degrees: f64, time: f64) -> f64 {
    let (sin, cos) = phase_degrees.to_radians().sin_cos();
    let free = sin * (10.0 * time).cos() + cos * frequency / 10.0 * (10.0 * time).sin();
    10.0 / (200.0 - 2.0 * frequency * frequency) * ((frequency * time + phase_degrees.to_radians()).sin() - free)
}

fn simulate_displacement(diagram: &Diagram, json: &str, time: f64) -> f64 {
    let mut simulation = Simulation::new(diagram, &settings(json)).unwrap();
    simulation.advance(time / 3.0).unwrap();
    simulation.advance(2.0 * time / 3.0).unwrap();
    simulation.displacements()[0]
}

#[test]
fn written_cosine_runs_as_cosine() {
    let expected = 10.0 / 182.0 * (1.5_f64.cos() - 5.0_f64.cos());
    assert_near(simulate_displacement(&create_forced_oscillator(Some(3.0), Some(90.0)), "{}", 0.5), expected, 1e-12);
}

#[test]
fn typed_frequency_and_phase_each_replace_only_their_written_value() {
    let diagram = create_forced_oscillator(Some(3.0), Some(90.0));
    for (json, frequency, phase) in [
        (r#"{"phases": {"f1": -30}}"#, 3.0, -30.0),
        (r#"{"forces": {"f1": {"shape": "sine", "frequency": 7}}}"#, 7.0, 90.0),
    ] {
        assert_near(simulate_displacement(&diagram, json, 0.5), compute_response(frequency, phase, 0.5), 1e-12);
    }
    let step = simulate_displacement(&diagram, r#"{"forces": {"f1": {"shape": "step"}}}"#, 0.5);
    assert_near(step, 0.05 * (1.0 - 5.0_f64.cos()), 1e-12);
}

#[test]
fn phase_without_frequency_is_sine_of_assumed_frequency() {
    let diagram = create_forced_oscillator(None, Some(0.0));
    for json in ["{}", r#"{"values": {"k1": 50}}"#] {
        let excitation = Simulation::new(&diagram, &settings(json)).unwrap().model().excitations[0].clone();
        assert_eq!((excitation.waveform, excitation.frequency_assumed), (Waveform::Sine { frequency: 8.0 }, true));
    }
    assert_near(simulate_displacement(&diagram, "{}", 0.5), compute_response(8.0, 0.0, 0.5), 1e-12);
}

#[test]
fn base_follows_its_phase() {
    // Through the spring, a base amplitude of 0.05 m is a force of 10 N.
    let json = r#"{"bases": {"m2": {"amplitude": 0.05, "waveform": {"shape": "sine", "frequency": 3}}}, "phases": {"m2": 60}}"#;
    let actual = simulate_displacement(&diagram("m1=2; k1=200 m2 m1"), json, 0.5);
    assert_near(actual, compute_response(3.0, 60.0, 0.5), 1e-12);
}
