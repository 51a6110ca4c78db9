use nalgebra::{DMatrix, DVector};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{aimed, settings};
use crate::Diagram;
use crate::motion::{Schematic, StrokeMotion};
use crate::name::UnknownKeys;
use crate::vibration::{Simulation, problems};

const NODES: [&str; 6] = ["g", "m1", "m2", "m3", "j1", "j2"];

/// Any tangle of springs and dampers, at any angles, with values over six decades.
fn tangles() -> impl Strategy<Value = Diagram> {
    let link = (any::<bool>(), 0..NODES.len(), 0..NODES.len(), -3.0..3.0, prop_oneof![Just(0.0), 0.0..360.0]);
    (prop::collection::vec(link, 1..9), [-1.0..1.0, -1.0..1.0, -1.0..1.0]).prop_map(|(links, masses)| {
        let masses = masses.iter().enumerate().map(|(i, &size)| format!("m{}={};", i + 1, 10f64.powf(size)));
        let parts = links.iter().enumerate().map(|(i, &(spring, from, to, size, _))| {
            format!("{}{i}={} {} {};", if spring { 'k' } else { 'c' }, 10f64.powf(size), NODES[from], NODES[to])
        });
        aimed(&masses.chain(parts).collect::<String>(), &links.iter().map(|link| link.4).collect::<Vec<_>>())
    })
}

fn matrix(rows: &[Vec<f64>]) -> DMatrix<f64> {
    DMatrix::from_fn(rows.len(), rows.len(), |i, j| rows[i][j])
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_tangle_runs_or_says_why(diagram in tangles()) {
        let blocked = problems(&diagram.network).iter().any(|problem| problem.blocking);
        let starts = settings(r#"{"initial": {"m1": 1, "m1.x": 1, "m2": -1, "m2.x": 1, "m3": 2, "m3.y": 1}}"#);
        let simulation = Simulation::new(&diagram, &starts.resolve_keys(&diagram, UnknownKeys::Drop).unwrap_or_default());
        prop_assert_eq!(simulation.as_ref().is_err_and(|error| error.code() != "too-large"), blocked);
        let Ok(mut simulation) = simulation else { return Ok(()) };
        let model = simulation.model().clone();
        let (mass, stiffness) = (matrix(&model.mass), matrix(&model.stiffness));

        // Started from rest, the springs can never hold more energy than at first.
        let energy = |q: &[f64]| DVector::from_column_slice(q).dot(&(&stiffness * DVector::from_column_slice(q)));
        let (first, whole) = (energy(simulation.displacements()), simulation.time_response(3.0, 2).unwrap());
        for _ in 0..30 {
            simulation.advance(0.1).unwrap();
            let now = simulation.displacements();
            prop_assert!(energy(now) <= first * (1.0 + 1e-6) + 1e-6, "{} at {now:?} from {first}", energy(now));
        }
        for (stepped, whole) in simulation.displacements().iter().zip(whole) {
            prop_assert!((stepped - whole[1]).abs() < 1e-6 * (1.0 + stepped.abs()), "{stepped} and {whole:?}");
        }

        let damped_junction = model.damping.iter().enumerate().any(|(i, row)| row[i] > 0.0 && model.mass[i][i] == 0.0);
        for mode in model.modes.iter().filter(|_| !damped_junction) {
            let residue = (&stiffness - &mass * mode.frequency.powi(2)) * DVector::from_column_slice(&mode.shape);
            prop_assert!(residue.amax() <= 1e-8 * (1.0 + stiffness.amax()), "{mode:?} leaves {residue:?}");
        }
        let strokes: Vec<_> = diagram.symbols.iter().map(|symbol| symbol.outline.clone()).collect();
        for paths in [Schematic::new(&diagram).unwrap().paths, StrokeMotion::new(&diagram, &strokes).unwrap().paths] {
            prop_assert!(paths.at(&simulation.pose()).unwrap().iter().all(|point| point.is_finite()));
        }
    }
}
