//! One time step by Kennedy and Carpenter's ESDIRK4(3)6L[2]SA.
//!
//! The method is of fourth order and L-stable, so a nanosecond's transient does not ring through a step of a second.
//! Each stage is a backward Euler step from an extrapolated state, which is one call of nodal analysis.

use super::nodal::Solution;
use super::system::{Solver, System};

const DIAGONAL: f64 = 0.25;
/// For each implicit stage, its weights on the rates of the stages before it.
const STAGES: [&[f64]; 5] = [
    &[0.25],
    &[8611.0 / 62500.0, -1743.0 / 31250.0],
    &[5012029.0 / 34652500.0, -654441.0 / 2922500.0, 174375.0 / 388108.0],
    &[15267082809.0 / 155376265600.0, -71443401.0 / 120774400.0, 730878875.0 / 902184768.0, 2285395.0 / 8070912.0],
    &[82889.0 / 524892.0, 0.0, 15625.0 / 83664.0, 69875.0 / 102672.0, -2260.0 / 8211.0],
];
/// The weights of a third-order result, whose distance from the real one estimates the error.
const EMBEDDED: [f64; 6] = [
    4586570599.0 / 29645900160.0,
    0.0,
    178811875.0 / 945068544.0,
    814220225.0 / 1159782912.0,
    -3700637.0 / 11593932.0,
    61727.0 / 225920.0,
];

/// The circuit at the end of a step or a stage.
#[derive(Debug, Clone, Default)]
pub(super) struct Stage {
    pub solution: Solution<f64>,
    /// For each element, the time derivative of a capacitor's voltage or an inductor's current.
    pub rates: Vec<f64>,
}

/// A backward Euler step of `lag` seconds from the state `base`. `get_source_value` gives a source's value at its end.
pub(super) fn solve_stage(
    system: &System,
    solver: &mut Solver,
    base: &[f64],
    lag: f64,
    get_source_value: impl Fn(usize) -> f64,
) -> Option<Stage> {
    let solution = solver.solve(system, |element, junction| {
        let device = system.devices[element];
        let level = if device.wave().is_some() { get_source_value(element) } else { base[element] };
        device.law(level, lag, junction)
    })?;
    let rates = system.netlist.elements().map(|it| (system.stored(it, &solution) - base[it]) / lag).collect();
    Some(Stage { solution, rates })
}

/// A step of `seconds` from the state `stored`, whose derivative is `rates`. `get_source_value` takes a source and the
/// time since the start of the step. Returns the last stage, and the state by the embedded third-order method.
pub(super) fn integrate_step(
    system: &System,
    solver: &mut Solver,
    (stored, rates): (&[f64], &[f64]),
    seconds: f64,
    get_source_value: impl Fn(usize, f64) -> f64,
) -> Option<(Stage, Vec<f64>)> {
    let extrapolate = |weights: &[f64], stage_rates: &[Vec<f64>]| -> Vec<f64> {
        let slope = |element: usize| weights.iter().zip(stage_rates).map(|(w, rate)| w * rate[element]).sum::<f64>();
        stored.iter().enumerate().map(|(element, level)| level + seconds * slope(element)).collect()
    };
    let mut stage_rates = vec![rates.to_vec()];
    let mut solution = Solution::default();
    for weights in STAGES {
        let offset = seconds * (weights.iter().sum::<f64>() + DIAGONAL);
        let base = extrapolate(weights, &stage_rates);
        let stage = solve_stage(system, solver, &base, DIAGONAL * seconds, |source| get_source_value(source, offset))?;
        solution = stage.solution;
        stage_rates.push(stage.rates);
    }
    let embedded = extrapolate(&EMBEDDED, &stage_rates);
    Some((Stage { solution, rates: stage_rates.pop()? }, embedded))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_meet_the_order_conditions() {
        let times: Vec<f64> = [0.0].into_iter().chain(STAGES.map(|row| row.iter().sum::<f64>() + DIAGONAL)).collect();
        let weighed = |weights: &[f64], values: &[f64]| weights.iter().zip(values).map(|(a, b)| a * b).sum::<f64>();
        let powers = |power: i32| times.iter().map(|time| time.powi(power)).collect::<Vec<_>>();
        let rows = STAGES.map(|row| [row, &[DIAGONAL]].concat());
        let inner: Vec<f64> = [0.0].into_iter().chain(rows.iter().map(|row| weighed(row, &powers(2)))).collect();
        let stage_order = rows.iter().zip(&times[1..]).map(|(row, time)| weighed(row, &times) - time * time / 2.0);
        let quadrature = |weights: &[f64], power: i32| weighed(weights, &powers(power)) - 1.0 / f64::from(power + 1);
        let misses =
            (0..4).map(|power| quadrature(&rows[4], power)).chain((0..3).map(|power| quadrature(&EMBEDDED, power)));
        for miss in misses.chain(stage_order).chain([weighed(&rows[4], &inner) - 1.0 / 12.0]) {
            assert!(miss.abs() < 1e-14, "{miss}");
        }
    }
}
