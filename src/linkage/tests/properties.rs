//! What must hold for any drawing.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::*;

fn slip(most: f64) -> impl Strategy<Value = Vec2> {
    (-most..most, -most..most).prop_map(Vec2::from)
}

/// Any bars between two fixed pins, a slider and some pivots. On a coarse grid, special positions are common.
fn any_linkage() -> impl Strategy<Value = Diagram> {
    const IDS: [&str; 7] = ["g1", "p1", "p2", "g2", "s1", "p3", "p4"];
    let pins = prop::array::uniform7((0..5, 0..4, slip(30.0)));
    (pins, any::<bool>(), prop::collection::vec((0..7usize, 1..7usize), 1..11)).prop_map(|(pins, exact, bars)| {
        let place =
            |(x, y, slip): (i32, i32, Vec2)| at(f64::from(x) * 100.0, f64::from(y) * 100.0) + slip * f64::from(!exact);
        let bars: Vec<_> = bars.iter().map(|&(from, on)| format!("{}-{}", IDS[from], IDS[(from + on) % 7])).collect();
        linkage(&IDS.into_iter().zip(pins.map(place)).collect::<Vec<_>>(), &bars.join(" "))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_sketched_peaucellier_draws_a_straight_line_once_tidied(slips in prop::array::uniform6(slip(5.0))) {
        let curve = run(&peaucellier(slips), json!({ "tidy": true })).curves().remove(0);
        let (first, chord) = (curve[0], curve[curve.len() - 1] - curve[0]);
        let straying = curve.iter().map(|&point| chord.normalize().cross(point - first).abs()).fold(0.0, f64::max);
        prop_assert!(chord.length() > 300.0 && straying < 1e-3, "{} {straying}", chord.length());
    }

    #[test]
    fn a_four_bar_never_changes_branch(b in slip(300.0), c in slip(300.0)) {
        let pins = [("g1", at(0.0, 0.0)), ("p1", b.to_point()), ("p2", at(250.0, 0.0) + c), ("g2", at(250.0, 0.0))];
        let simulation = run(&linkage(&pins, "g1-p1 p1-p2 p2-g2"), json!({ "motor": "g1", "tidy": false }));
        let side = |places: &[Point]| (places[2] - places[1]).cross(places[3] - places[2]) > 0.0;
        let drawn = side(&pins.map(|pin| pin.1));
        prop_assert!(simulation.sweep(361).unwrap().iter().all(|state| side(&state.places) == drawn));
    }

    #[test]
    fn any_linkage_is_refused_or_moves_without_tearing(diagram in any_linkage(), tidy: bool, target in slip(500.0)) {
        let Ok(mut simulation) = Simulation::new(&diagram, &settings(json!({ "tidy": tidy, "mover": "motor" }))) else {
            return Ok(());
        };
        if let Some(truss) = simulation.model().truss.filter(|truss| !truss.bars.is_empty()) {
            let total = truss.loads.iter().chain(&truss.reactions).fold(Vec2::ZERO, |total, it| total + it.force);
            prop_assert!(total.length() < 1e-3, "{truss:?}");
        } else {
            let (tear, _) = tear_and_jump(&diagram, &mut simulation);
            prop_assert!(tear < 1e-4, "{tear}");
        }
        simulation.hold("p1", target.to_point()).unwrap();
        simulation.release();
        simulation.configure(&settings(json!({ "tidy": tidy, "mover": "gravity" }))).unwrap();
        simulation.advance(0.3).unwrap();
        prop_assert!(simulation.pose().iter().all(|offset| offset.is_finite()));
    }
}
