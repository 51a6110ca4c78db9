//! Motion under gravity.

use std::f64::consts::TAU;

use serde_json::json;

use super::*;
use crate::linkage::Mover;
use crate::linkage::gravity::GRAVITY;

/// The largest change of the total energy in a minute, as a part of the greatest kinetic energy.
fn energy_drift(mut simulation: Simulation) -> f64 {
    assert_eq!(simulation.model().mover, Mover::Gravity);
    let scale = simulation.model().scale;
    let masses: Vec<f64> = simulation.model().joints.iter().map(|joint| joint.mass).collect();
    let energies = |simulation: &Simulation| {
        let state = simulation.state();
        let kinetic: f64 =
            masses.iter().zip(&state.velocities).map(|(mass, it)| mass * it.length_squared() / 2.0).sum();
        let potential: f64 = masses.iter().zip(&state.places).map(|(mass, it)| -mass * GRAVITY * it.y / scale).sum();
        (kinetic, kinetic + potential)
    };
    let (start, mut drift, mut kinetic) = (energies(&simulation).1, 0.0f64, 0.0f64);
    for _ in 0..3600 {
        simulation.advance(1.0 / 60.0).unwrap();
        let now = energies(&simulation);
        (kinetic, drift) = (kinetic.max(now.0), drift.max((now.1 - start).abs()));
    }
    drift / kinetic
}

#[test]
fn a_pendulum_has_the_period_of_the_elliptic_integral() {
    let amplitude = 2.0f64;
    let start = at(200.0 * amplitude.sin(), 200.0 * amplitude.cos());
    let mut simulation =
        run(&linkage(&[("g1", at(0.0, 0.0)), ("p1", start)], "g1-p1"), json!({ "lengths": { "b1": 0.7 } }));
    let mean = (0..8).fold((1.0, (amplitude / 2.0).cos()), |(a, b): (f64, f64), _| (a.midpoint(b), (a * b).sqrt())).0;
    simulation.advance(10.25 * TAU * (0.7 / GRAVITY).sqrt() / mean).unwrap();
    assert!(simulation.state().places[1].distance(at(0.0, 200.0)) < 0.01, "{:?}", simulation.state());
}

#[test]
fn energy_holds_to_a_thousandth_over_a_minute() {
    let chain = [("g1", at(0.0, 0.0)), ("p1", at(90.0, -120.0)), ("p2", at(200.0, -130.0)), ("p3", at(230.0, -220.0))];
    let cart = [("s1", at(0.0, 0.0)), ("p1", at(150.0, -60.0))];
    let gravity = json!({ "mover": "gravity" });
    for (name, diagram, json) in [
        ("double", linkage(&chain[..3], "g1-p1 p1-p2"), json!({})),
        ("uneven double", linkage(&chain[..3], "g1-p1 p1-p2"), json!({ "masses": { "p1": 0.05, "p2": 5 } })),
        ("triple", linkage(&chain, "g1-p1 p1-p2 p2-p3"), json!({})),
        ("cart", linkage(&cart, "s1-p1"), json!({})),
        ("four-bar", four_bar([300.0, 100.0, 280.0, 220.0], 0.3), gravity.clone()),
        ("parallelogram", four_bar([300.0, 100.0, 300.0, 100.0], 1.0), gravity.clone()),
        ("Jansen", jansen(), gravity),
    ] {
        let drift = energy_drift(run(&diagram, json));
        println!("{name}: {drift:.1e}");
        assert!(drift < 1e-3, "{name} drifts by {drift}");
    }
}

#[test]
fn a_chain_is_foreseen_to_reach_as_far_as_it_is_long() {
    let chain = [("g1", at(0.0, 0.0)), ("p1", at(90.0, -120.0)), ("p2", at(190.0, -120.0))];
    let reach = run(&linkage(&chain, "p2-p1 p1-g1"), json!({})).model().reach;
    assert_eq!(reach.round(), Rect::new(-250.0, -120.0, 250.0, 250.0));
}

#[test]
fn a_pendulum_drawn_at_rest_is_pushed_and_says_so() {
    let mut simulation = run(&linkage(&[("g1", at(0.0, 0.0)), ("p1", at(1.0, 200.0))], "g1-p1"), json!({}));
    simulation.advance(0.5).unwrap();
    assert!(simulation.model().pushed && simulation.pose()[1].x > 50.0);
}
