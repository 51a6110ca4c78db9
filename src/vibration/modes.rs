//! Natural frequencies, mode shapes and damping ratios.

use std::f64::consts::TAU;

use nalgebra::Complex;
use serde::Serialize;
use tsify::Tsify;

use super::dynamics::Dynamics;
use super::svd::singular_pairs;
use super::system::{Matrix, System, Vector};
use crate::sorting::SortByNumber;

/// A pole below this fraction of the largest possible one is a zero that rounding has moved.
const ZERO_POLE: f64 = 1e-13;
/// A pole this close to the real axis, in radians, is a repeated real pole that rounding has split.
const REAL_POLE: f64 = 1e-6;
/// QR sweeps for each row of a matrix. About three are usual.
const SWEEPS: usize = 100;

/// A way in which the system vibrates on its own, with its bases still.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Mode {
    /// The undamped natural frequency in rad/s. Zero for a rigid-body mode.
    pub frequency: f64,
    /// The same in Hz.
    pub hertz: f64,
    /// The frequency of its decaying swing in rad/s. Zero if it does not swing.
    pub damped_frequency: f64,
    /// The fraction of critical damping. A rigid-body mode has none.
    #[tsify(type = "number | null")]
    pub damping_ratio: Option<f64>,
    /// The displacement of each coordinate, of which the largest is 1.
    pub shape: Vec<f64>,
}

/// The modes, slowest first.
pub(super) fn modes(dynamics: &Dynamics) -> Vec<Mode> {
    let mut modes = classical_modes(&dynamics.system);
    if dynamics.system.dampers.root.nrows() > 0
        && let Some(poles) = swinging_poles(&dynamics.core)
    {
        adopt_poles(&mut modes, &poles, dynamics.creeps);
    }
    modes.sort_rising(|it| it.frequency);
    modes
}

/// The undamped modes, each with the damping that it would have if the dampers did not couple them.
fn classical_modes(system: &System) -> Vec<Mode> {
    let bodies = system.body_columns();
    if bodies.ncols() == 0 {
        return Vec::new();
    }
    let (sprung, unsprung) = system.springs.split(&system.massless());
    let trailing = system.dampers.relax(&system.dampers.split(&unsprung).0).settle;
    let shapes = trailing * system.springs.relax(&sprung).settle * &bodies;
    // Rigid modes are counted from the connections, since no threshold tells one from a very slow mode.
    let rigid =
        system.springs.split(&system.unit_columns(|i| !system.imposed[i])).1.ncols().saturating_sub(unsprung.ncols());
    let elastic = bodies.ncols().saturating_sub(rigid);
    // The singular values of the root of K keep a slow mode that its eigenvalues would lose beside a fast one.
    let pairs = singular_pairs(&system.springs.root * &shapes);
    pairs
        .iter()
        .enumerate()
        .map(|(rank, (frequency, vector))| {
            let shape: Vector = &shapes * vector;
            let frequency = if rank < elastic { frequency.max(f64::EPSILON * pairs[0].0) } else { 0.0 };
            let ratio = (frequency > 0.0).then(|| (&system.dampers.root * &shape).norm_squared() / (2.0 * frequency));
            // Of equally large entries the first is taken, so that rounding cannot flip the shape.
            let largest = shape.iter().find(|entry| entry.abs() > shape.amax() * (1.0 - 1e-9)).copied().unwrap_or(1.0);
            Mode {
                frequency,
                hertz: frequency / TAU,
                damped_frequency: ratio.map_or(0.0, |ratio| frequency * (1.0 - ratio * ratio).max(0.0).sqrt()),
                damping_ratio: ratio,
                shape: (shape / largest).data.into(),
            }
        })
        .collect()
}

/// One of each pair of complex poles, or `None` if the iteration does not converge.
fn swinging_poles(core: &Matrix) -> Option<Vec<Complex<f64>>> {
    let (order, norm) = (core.nrows(), core.norm());
    if order == 0 || norm == 0.0 {
        return Some(Vec::new());
    }
    // The iteration tests for convergence against the diagonal, which is mostly zero until it is shifted.
    let shifted = core / norm + Matrix::identity(order, order) * 2.0;
    let eigenvalues = shifted.try_schur(f64::EPSILON, SWEEPS * order)?.complex_eigenvalues();
    let poles = eigenvalues.iter().map(|eigenvalue| (eigenvalue - 2.0) * norm);
    Some(poles.filter(|pole| pole.im > ZERO_POLE * norm && pole.im > REAL_POLE * pole.re.abs()).collect())
}

/// Gives each mode the damping of the true pole that is nearest to its classical one.
fn adopt_poles(modes: &mut [Mode], poles: &[Complex<f64>], creeps: bool) {
    let gap = |mode: &Mode, pole: &Complex<f64>| {
        let decay = mode.damping_ratio.unwrap_or(0.0) * mode.frequency;
        (pole.re + decay).hypot(pole.im - mode.damped_frequency) / pole.re.hypot(pole.im)
    };
    let mut pairs = Vec::new();
    for (m, mode) in modes.iter().enumerate().filter(|(_, mode)| creeps || mode.frequency > 0.0) {
        pairs.extend(poles.iter().enumerate().map(|(p, pole)| (mode.frequency == 0.0, gap(mode, pole), m, p)));
    }
    pairs.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut adopted = vec![None; modes.len()];
    for (_, _, mode, pole) in pairs {
        if adopted[mode].is_none() && !adopted.contains(&Some(pole)) {
            adopted[mode] = Some(pole);
        }
    }
    for (mode, pole) in modes.iter_mut().zip(adopted) {
        let Some(pole) = pole.map(|index| poles[index]) else {
            (mode.damped_frequency, mode.damping_ratio) = (0.0, mode.damping_ratio.map(|ratio| ratio.max(1.0)));
            continue;
        };
        let size = pole.re.hypot(pole.im);
        (mode.damped_frequency, mode.damping_ratio) = (pole.im, Some((-pole.re / size).max(0.0)));
        // Taking away a damper in series with a spring takes away the spring too, so only the pole has a meaning.
        if creeps {
            (mode.frequency, mode.hertz) = (size, size / TAU);
        }
    }
}
