//! Against `tests/fixtures/vibration.json`, which `tests/fixtures/vibration.py` computes from hand-derived equations.

use serde::Deserialize;

use super::{aimed, assert_near};
use crate::vibration::{Simulation, SimulationSettings};

const TOLERANCE: f64 = 1e-6;

#[derive(Deserialize)]
struct Case {
    parts: String,
    degrees: Vec<f64>,
    settings: SimulationSettings,
    duration: f64,
    /// By coordinate, then time.
    displacements: Vec<Vec<f64>>,
    frequencies: Vec<f64>,
    ratios: Vec<f64>,
    shapes: Vec<Vec<f64>>,
    probes: Vec<f64>,
    /// The response of the first coordinate to the first input at `probes`, as real and imaginary parts.
    response: Vec<[f64; 2]>,
}

#[test]
fn agrees_with_scipy() {
    let cases: Vec<Case> = serde_json::from_str(include_str!("../../../tests/fixtures/vibration.json")).unwrap();
    assert_eq!(cases.len(), 5);
    for case in cases {
        println!("{}", case.parts);
        let mut simulation = Simulation::new(&aimed(&case.parts, &case.degrees), &case.settings).unwrap();
        let traces = simulation.time_response(case.duration, case.displacements[0].len()).unwrap();
        for (found, expected) in traces.iter().zip(&case.displacements) {
            let peak = expected.iter().fold(0.0, |peak: f64, value| peak.max(value.abs()));
            found.iter().zip(expected).for_each(|(&found, &expected)| assert_near(found, expected, TOLERANCE * peak));
        }
        let modes = &simulation.model().modes;
        assert_eq!(modes.len(), case.frequencies.len());
        for (index, mode) in modes.iter().enumerate() {
            assert_near(mode.frequency / case.frequencies[index], 1.0, TOLERANCE);
            assert_near(mode.damping_ratio.unwrap(), case.ratios[index], TOLERANCE);
            mode.shape
                .iter()
                .zip(&case.shapes[index])
                .for_each(|(&found, &expected)| assert_near(found, expected, TOLERANCE));
        }
        let response = simulation.frequency_response(None, Some(case.probes)).unwrap();
        for ((magnitude, phase), [re, im]) in response.magnitude[0].iter().zip(&response.phase[0]).zip(case.response) {
            let (sin, cos) = phase.to_radians().sin_cos();
            assert_near((magnitude * cos - re).hypot(magnitude * sin - im), 0.0, TOLERANCE * magnitude);
        }
    }
}
