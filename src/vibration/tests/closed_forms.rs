use super::{assert_near, diagram, settings, simulate};
use crate::vibration::Simulation;

const OSCILLATOR: &str = "m1=2; k1=50 g m1; c1=4 g m1";
const EXACT: f64 = 1e-10;

/// Follows one coordinate through frames of uneven length.
#[track_caller]
fn assert_follows(mut simulation: Simulation, coordinate: usize, exact: impl Fn(f64) -> f64) {
    for frame in 0..200 {
        assert_near(simulation.displacements()[coordinate], exact(simulation.time()), EXACT);
        simulation.advance(0.003 * f64::from(frame % 17)).unwrap();
    }
}

/// The free swing of [`OSCILLATOR`], for which ω is 5 and ζ is 0.2.
fn swing(displacement: f64, velocity: f64) -> impl Fn(f64) -> f64 {
    let damped = 24f64.sqrt();
    move |t| (-t).exp() * (displacement * (damped * t).cos() + (velocity + displacement) / damped * (damped * t).sin())
}

#[test]
fn free_step_and_impulse_responses() {
    assert_follows(simulate(OSCILLATOR, r#"{"initial": {"m1": 0.3}, "velocities": {"m1": -2}}"#), 0, swing(0.3, -2.0));
    let pushed = format!("{OSCILLATOR}; f1=10 m1");
    assert_follows(simulate(&pushed, "{}"), 0, |t| 0.2 - swing(0.2, 0.0)(t));
    assert_follows(simulate(&pushed, r#"{"forces": {"f1": {"shape": "impulse"}}}"#), 0, swing(0.0, 5.0));
}

#[test]
fn critical_damping_and_undamped_resonance() {
    let critical = simulate("m1=2; k1=50 g m1; c1=20 g m1", "{}");
    assert_near(critical.model().modes[0].damping_ratio.unwrap(), 1.0, 1e-9);
    assert_follows(critical, 0, |t| 0.1 * (1.0 + 5.0 * t) * (-5.0 * t).exp());
    let resonant = simulate("m1=2; k1=50 g m1; f1=1 m1", r#"{"forces": {"f1": {"shape": "sine", "frequency": 5}}}"#);
    assert_follows(resonant, 0, |t| ((5.0 * t).sin() - 5.0 * t * (5.0 * t).cos()) / 100.0);
}

#[test]
fn a_stepping_base_kicks_through_its_damper() {
    let json = r#"{"bases": {"m2": {"amplitude": 0.1, "waveform": {"shape": "step"}}}}"#;
    let simulation = simulate("m1=2; k1=50 m2 m1; c1=4 m2 m1", json);
    let response = simulation.frequency_response(None, Some(vec![7.0])).unwrap();
    assert_near(response.magnitude[0][0], 50f64.hypot(28.0) / (50f64 - 98.0).hypot(28.0), EXACT);
    assert_follows(simulation, 0, |t| 0.1 + swing(-0.1, 0.2)(t));
}

#[test]
fn massless_junctions() {
    assert_follows(simulate("m1=3; k1=20 g j1; k2=30 j1 m1", "{}"), 1, |t| 0.06 * (2.0 * t).cos());
    assert_follows(simulate("m1=2; k1=50 g m1; k2=9 m1 j1; c1=3 j1 j2", "{}"), 0, |t| 0.1 * (5.0 * t).cos());
    assert_follows(simulate("k1=8 g j1; c1=2 g j1; f1=4 j1", "{}"), 0, |t| 0.5 * (1.0 - (-4.0 * t).exp()));
    // A force on the free end of a spring passes straight through it.
    let pulled = simulate("m1=2; k1=50 g m1; k2=10 m1 j1; f1=5 j1", "{}");
    assert_follows(pulled, 1, |t| 0.5 + 0.1 * (1.0 - (5.0 * t).cos()));
}

#[test]
fn a_maxwell_element_swings_at_its_poles() {
    // m s² + (m k / c) s + k = 0
    let mode = simulate("m1=2; k1=50 m1 j1; c1=25 j1 g", "{}").model().modes[0].clone();
    assert_near(mode.frequency, 5.0, EXACT);
    assert_near(mode.damping_ratio.unwrap(), 0.2, EXACT);
}

#[test]
fn modes_of_a_long_chain_and_of_a_free_pair() {
    let chain: String = (1..=40)
        .map(|i| format!("m{i}=2; k{i}=50 {} m{i};", if i > 1 { format!("m{}", i - 1) } else { "g".into() }))
        .collect();
    for (index, mode) in simulate(&chain, "{}").model().modes.iter().enumerate() {
        assert_near(mode.frequency, 10.0 * ((2 * index + 1) as f64 * std::f64::consts::PI / 162.0).sin(), EXACT);
    }
    let pair = simulate("m1=1; m2=3; k1=12 m1 m2", "{}");
    let modes = &pair.model().modes;
    assert_eq!((modes[0].frequency, modes[0].damping_ratio), (0.0, None));
    assert_near(modes[1].frequency, 4.0, EXACT);
    assert_near(modes[1].shape[1], -1.0 / 3.0, EXACT);
}

#[test]
fn a_soft_spring_survives_beside_one_a_million_million_times_stiffer() {
    let mut simulation = simulate("m1=1; m2=1; k1=0.7 g m1; k2=1e12 m1 m2", r#"{"initial": {"m1": 1, "m2": 1}}"#);
    assert_near(simulation.model().modes[0].frequency, 0.35f64.sqrt(), 1e-9);
    (0..6000).for_each(|_| simulation.advance(1.0 / 60.0).unwrap());
    assert_near(simulation.displacements()[1], (0.35f64.sqrt() * simulation.time()).cos(), 1e-6);
}

#[test]
fn an_hour_of_frames_does_not_drift() {
    let mut simulation = simulate("m1=2; k1=50 g m1", "{}");
    (0..3600 * 64).for_each(|_| simulation.advance(1.0 / 64.0).unwrap());
    assert_near(simulation.displacements()[0], 0.1 * (5.0f64 * 3600.0).cos(), 1e-9);
}

#[test]
fn a_new_value_takes_over_from_the_present_state() {
    let mut simulation = simulate("m1=2; k1=50 g m1", "{}");
    simulation.advance(0.4).unwrap();
    simulation.configure(&settings(r#"{"values": {"k1": 200}}"#)).unwrap();
    assert!(simulation.configure(&settings(r#"{"values": {"k1": -1}}"#)).is_err());
    let (x, v) = (0.1 * 2f64.cos(), -0.5 * 2f64.sin());
    assert_follows(simulation, 0, |t| x * (10.0 * (t - 0.4)).cos() + v / 10.0 * (10.0 * (t - 0.4)).sin());
}

#[test]
fn a_held_mass_pulls_the_others_and_swings_when_let_go() {
    let mut simulation = simulate("m1=1; m2=1; k1=30 g m1; k2=10 m1 m2; c1=9 g m1", "{}");
    simulation.hold("m2", (40.0, 99.0).into()).unwrap();
    simulation.advance(20.0).unwrap();
    let pose = simulation.pose();
    assert_near(pose[0].x, 10.0, 1e-6);
    assert_near((pose[1] - kurbo::Vec2::new(40.0, 0.0)).length(), 0.0, 1e-9);
    simulation.release();
    simulation.advance(0.3).unwrap();
    assert!(simulation.pose()[1].x < 30.0);
}

#[test]
fn bad_calls_are_refused() {
    let mut simulation = simulate(OSCILLATOR, "{}");
    assert!([f64::NAN, -1.0, f64::INFINITY, 1e300].iter().all(|&seconds| simulation.advance(seconds).is_err()));
    assert!(simulation.hold("g", (1.0, 0.0).into()).is_err() && simulation.hold("m1", (f64::NAN, 0.0).into()).is_err());
    assert!(simulation.mode_pose(1, 0.0).is_err() && simulation.time_response(1.0, usize::MAX).is_err());
    assert!(simulation.frequency_response(Some("k1"), None).is_err());
    let extreme = Simulation::new(&diagram("m1=1e-9; m2=1e9; k1=1e-9 g m2; k2=1e12 g m1"), &settings("{}"));
    assert_eq!(extreme.err().unwrap().code(), "too-large");
}
