//! Driven motion against the formulas of textbooks.

use std::f64::consts::{FRAC_PI_2, TAU};

use serde_json::json;

use super::*;
use crate::linkage::{Grashof, Mover};

fn degrees() -> impl Iterator<Item = f64> {
    (0..=360).map(|degree| f64::from(degree).to_radians())
}

fn assert_near(actual: Point, expected: Point, tolerance: f64) {
    assert!(actual.distance(expected) < tolerance, "{actual:?} is not {expected:?}");
}

#[test]
fn a_four_bar_matches_freudenstein_at_every_degree() {
    for [d, a, b, c] in [[300.0, 100.0, 280.0, 220.0], [80.0, 200.0, 240.0, 220.0]] {
        let mut simulation = run(&four_bar([d, a, b, c], 1.0), json!({ "motor": "g1" }));
        let (k1, k2, k3) = (d / a, d / c, (a * a - b * b + c * c + d * d) / (2.0 * a * c));
        for angle in degrees() {
            let (sin, cos) = angle.sin_cos();
            // k1 cos ψ − k2 cos θ + k3 = cos(θ − ψ), as p cos ψ + q sin ψ = r.
            let (p, q, r) = (cos - k1, sin, k3 - k2 * cos);
            let rocker = q.atan2(p) - (r / p.hypot(q)).acos();
            simulation.turn_to(angle).unwrap();
            let places = simulation.state().places;
            assert_near(places[1], crank(at(0.0, 0.0), a, angle), 1e-9);
            assert_near(places[2], crank(at(d, 0.0), c, rocker), 1e-9);
        }
    }
}

#[test]
fn a_slider_crank_matches_in_place_velocity_and_acceleration() {
    let (r, l, offset, speed) = (100.0, 320.0, 40.0, 3.0);
    let travel = |angle: f64| r * angle.cos() + (l * l - (r * angle.sin() + offset).powi(2)).sqrt();
    let pins = [("g1", at(0.0, 0.0)), ("p1", crank(at(0.0, 0.0), r, 1.0)), ("s1", at(travel(1.0), offset))];
    let mut simulation = run(&linkage(&pins, "g1-p1 p1-s1"), json!({ "speed": speed, "scale": 1000 }));
    for angle in degrees() {
        let (sin, cos) = angle.sin_cos();
        let (rise, run) = (r * sin + offset, travel(angle) - r * cos);
        let first = -r * sin - rise * r * cos / run;
        let second = -r * cos - ((r * cos).powi(2) - rise * r * sin) / run - (rise * r * cos).powi(2) / run.powi(3);
        simulation.turn_to(angle).unwrap();
        let state = simulation.state();
        assert_near(state.places[2], at(travel(angle), offset), 1e-9);
        assert_near(state.velocities[2].to_point(), at(first * speed / 1000.0, 0.0), 1e-9);
        assert_near(state.accelerations[2].to_point(), at(second * speed * speed / 1000.0, 0.0), 1e-9);
        assert!((state.transmissions[0] - (FRAC_PI_2 - (rise / l).asin().abs())).abs() < 1e-9);
    }
}

#[test]
fn jansens_leg_matches_its_construction_by_circles() {
    let mut simulation = run(&jansen(), json!({}));
    let model = simulation.model();
    assert_eq!((model.mobility, model.motor.unwrap().joint.as_str(), model.traces[0].part.as_str()), (1, "g2", "p6"));
    assert_eq!(model.four_bar, None);
    for angle in degrees() {
        simulation.turn_to(angle).unwrap();
        simulation.state().places.iter().zip(jansen_pins(angle)).for_each(|(&it, pin)| assert_near(it, pin.1, 1e-8));
    }
}

#[test]
fn a_rocker_reverses_at_its_limits_and_keeps_its_branch() {
    let [d, a, b, c] = [300.0, 200.0, 150.0, 180.0];
    let mut simulation = run(&four_bar([d, a, b, c], 0.8), json!({ "motor": "g1" }));
    let limit = ((a * a + d * d - (b + c) * (b + c)) / (2.0 * a * d)).acos();
    let [least, most] = simulation.model().motor.unwrap().limits.unwrap();
    assert!((least + limit).abs() < 1e-7 && (most - limit).abs() < 1e-7, "{least} {most} {limit}");
    let mut reached = [0.0f64; 2];
    for _ in 0..600 {
        simulation.advance(1.0 / 60.0).unwrap();
        let state = simulation.state();
        let angle = state.input.unwrap();
        assert_near(state.places[2], meet(crank(at(0.0, 0.0), a, angle), b, at(d, 0.0), c, 1.0), 1e-7);
        reached = [reached[0].min(angle), reached[1].max(angle)];
    }
    assert!(reached[0] < -0.999 * limit && reached[1] > 0.999 * limit);
}

#[test]
fn a_rocking_motor_gives_the_derivatives_of_its_own_motion() {
    let mut simulation = run(&four_bar([300.0, 200.0, 150.0, 180.0], 0.2), json!({ "motor": "p1", "scale": 1 }));
    let step = 1e-4;
    let [before, now, after] = [0.3, step, step].map(|seconds| {
        simulation.advance(seconds).unwrap();
        simulation.state()
    });
    for point in 0..now.places.len() {
        let (back, on) = (now.places[point] - before.places[point], after.places[point] - now.places[point]);
        assert_near(now.velocities[point].to_point(), ((back + on) / (2.0 * step)).to_point(), 1e-3);
        assert_near(now.accelerations[point].to_point(), ((on - back) / (step * step)).to_point(), 0.1);
    }
    assert!(now.accelerations[2].length() > 10.0);
}

#[test]
fn grashof_types_agree_with_what_turns() {
    for (lengths, grashof, turns) in [
        ([300.0, 100.0, 280.0, 220.0], Grashof::CrankRocker, true),
        ([300.0, 220.0, 280.0, 100.0], Grashof::CrankRocker, true),
        ([80.0, 200.0, 240.0, 220.0], Grashof::DoubleCrank, true),
        ([300.0, 250.0, 80.0, 260.0], Grashof::DoubleRocker, false),
        ([300.0, 200.0, 150.0, 180.0], Grashof::TripleRocker, false),
        ([300.0, 100.0, 300.0, 100.0], Grashof::Parallelogram, true),
        ([300.0, 100.0, 250.0, 150.0], Grashof::ChangePoint, true),
    ] {
        let model = run(&four_bar(lengths, 1.0), json!({})).model();
        assert_eq!((model.mover, model.four_bar.unwrap().grashof), (Mover::Motor, grashof));
        assert_eq!(model.motor.unwrap().limits.is_none(), turns, "{grashof:?}");
    }
}

#[test]
fn the_transmission_angle_is_least_with_the_crank_along_the_frame() {
    let [d, a, b, c] = [300.0, 100.0, 280.0, 220.0];
    let motor = run(&four_bar([d, a, b, c], 1.0), json!({})).model().motor.unwrap();
    let least = ((b * b + c * c - (d - a) * (d - a)) / (2.0 * b * c)).acos();
    assert!((motor.transmissions[0].least - least).abs() < 1e-3);
    assert_eq!(motor.transmissions[0].most, FRAC_PI_2);
}

#[test]
fn a_parallelogram_stays_one_when_it_passes_flat() {
    for start in [1.0, FRAC_PI_2, 0.01] {
        let mut simulation = run(&four_bar([300.0, 100.0, 300.0, 100.0], start), json!({ "motor": "g1" }));
        for angle in degrees() {
            simulation.turn_to(angle).unwrap();
            assert_near(simulation.state().places[2], crank(at(300.0, 0.0), 100.0, angle), 1e-3);
        }
        for angle in degrees().step_by(5) {
            simulation.hold("p1", crank(at(0.0, 0.0), 130.0, angle)).unwrap();
            assert_near(simulation.state().places[2], crank(at(300.0, 0.0), 100.0, angle), 0.1);
        }
    }
}

#[test]
fn the_middle_of_a_trammel_draws_a_circle_and_other_points_ellipses() {
    let mut diagram = linkage(&[("s1", at(120.0, 0.0)), ("s2", at(0.0, -160.0))], "s1-s2");
    diagram.symbols[1].axis = Some([at(0.0, -200.0), at(0.0, 0.0)]);
    let traces = json!([{ "part": "b1", "along": 0.5 }, { "part": "b1", "along": 0.25 }]);
    let curves = run(&diagram, json!({ "traces": traces })).curves();
    for (curve, [a, b]) in curves.iter().zip([[100.0, 100.0], [150.0, 50.0]]) {
        assert!(curve.iter().all(|point| ((point.x / a).hypot(point.y / b) - 1.0).abs() < 1e-9));
        assert!(crate::sketch::bounds(curve.iter().copied()).unwrap().area() > 3.99 * a * b);
    }
}

#[test]
fn a_motor_on_a_slider_pushes_it_between_the_dead_centres() {
    let pins = [("g1", at(0.0, 0.0)), ("p1", at(0.0, -90.0)), ("s1", at(120.0, 0.0))];
    let simulation = run(&linkage(&pins, "g1-p1 p1-s1"), json!({ "motor": "s1", "scale": 100 }));
    let [least, most] = simulation.model().motor.unwrap().limits.unwrap();
    assert!((least + 0.6).abs() < 1e-6 && (most - 1.2).abs() < 1e-6, "{least} {most}");
    let sweep = simulation.sweep(19).unwrap();
    assert!((sweep[9].places[2].x - 150.0).abs() < 1e-4);
}

#[test]
fn a_drag_turns_the_crank_and_the_motor_carries_on_from_there() {
    let mut simulation = run(&four_bar([300.0, 100.0, 280.0, 220.0], 1.0), json!({ "speed": TAU }));
    simulation.hold("p1", at(-400.0, 0.0)).unwrap();
    simulation.advance(0.1).unwrap();
    assert_near(simulation.state().places[1], at(-100.0, 0.0), 0.5);
    simulation.release();
    simulation.advance(0.25).unwrap();
    assert_near(simulation.state().places[1], at(0.0, 100.0), 0.5);
    simulation.reset();
    assert!(simulation.pose().iter().all(|offset| offset.length() < 1e-9));
}
