//! The steady response to a sine.

use nalgebra::Complex;
use serde::Serialize;
use tsify::Tsify;

use super::Mode;
use super::layout::Layout;
use super::problems::find_range_error;
use super::system::{System, Vector};
use crate::{Error, Result};

/// The most frequencies or times in one response: more than any plot has pixels.
pub const MAX_SAMPLES: usize = 100_000;
/// Evenly spaced points on the default logarithmic grid.
const GRID_POINTS: usize = 240;
/// Extra points around each natural frequency, as fractions of it. They draw a sharp peak and miss an infinite one.
const PEAK_OFFSETS: [f64; 4] = [-0.01, -0.001, 0.001, 0.01];

/// The amplitude and phase of each coordinate under a unit sine.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct FrequencyResponse {
    /// The force, base or coordinate that is driven.
    pub input: String,
    /// That of the magnitude: `m/N`, or `m/m` for a base.
    pub unit: &'static str,
    /// In rad/s.
    pub frequencies: Vec<f64>,
    /// By coordinate, then frequency. Infinite at an undamped resonance.
    pub magnitude: Vec<Vec<f64>>,
    /// Likewise, in degrees, without jumps of a whole turn. A lag is negative.
    pub phase: Vec<Vec<f64>>,
}

/// What can be driven: the forces and bases that move something, then the coordinates of bodies.
pub(super) fn inputs(layout: &Layout, system: &System) -> Vec<String> {
    let drawn = system.inputs.iter().filter(|input| system.feels(input)).map(|input| input.excitation.id.clone());
    drawn.chain(system.bodies().into_iter().map(|i| layout.freedoms[i].id.clone())).collect()
}

/// From a tenth of the lowest natural frequency to ten times the highest, or around `fallback` if there is none.
pub(super) fn grid(modes: &[Mode], fallback: f64) -> Vec<f64> {
    let peaks: Vec<f64> = modes.iter().map(|mode| mode.frequency).filter(|&frequency| frequency > 0.0).collect();
    let (low, high) = (peaks.first().unwrap_or(&fallback) / 10.0, peaks.last().unwrap_or(&fallback) * 10.0);
    let even = (0..GRID_POINTS).map(|i| low * (high / low).powf(i as f64 / (GRID_POINTS - 1) as f64));
    let mut grid: Vec<f64> =
        even.chain(peaks.iter().flat_map(|peak| PEAK_OFFSETS.map(|by| peak * (1.0 + by)))).collect();
    grid.sort_by(f64::total_cmp);
    grid.dedup();
    grid
}

/// Refuses frequencies that a caller should not ask for.
pub(super) fn check(frequencies: &[f64]) -> Result<()> {
    check_samples(frequencies.len())?;
    let fault = frequencies.iter().find_map(|&frequency| find_range_error("A frequency", frequency, false));
    fault.map_or(Ok(()), |fault| Err(Error::InvalidArgument(fault)))
}

pub(super) fn check_samples(count: usize) -> Result<()> {
    if count > MAX_SAMPLES {
        return Err(Error::TooLarge(format!("A response can have {MAX_SAMPLES} samples, not {count}.")));
    }
    Ok(())
}

pub(super) fn frequency_response(
    layout: &Layout,
    system: &System,
    id: &str,
    frequencies: Vec<f64>,
) -> Result<FrequencyResponse> {
    let size = system.size();
    let drawn = system
        .inputs
        .iter()
        .find(|input| input.excitation.id == id)
        .map(|input| (input.pattern.clone(), input.excitation.is_base));
    let coordinate = layout.freedoms.iter().position(|freedom| freedom.id == id);
    let (pattern, is_base) =
        drawn.or(coordinate.map(|at| (Vector::from_fn(size, |i, _| f64::from(i == at)), false))).ok_or_else(|| {
            Error::InvalidArgument(format!("{id} is not a force, a base or a coordinate of this diagram."))
        })?;
    // Massless directions that nothing resists could be anywhere. A spring of their own keeps them at zero.
    let loose = system.springs.split(&system.dampers.split(&system.massless()).1).1;
    let (stiffness, damping) = (system.springs.matrix() + &loose * loose.transpose(), system.dampers.matrix());
    let free: Vec<usize> = (0..size).filter(|&i| !system.imposed[i]).collect();
    let pattern = pattern.map(Complex::from);

    let (mut magnitude, mut phase) = (vec![Vec::new(); size], vec![Vec::<f64>::new(); size]);
    for &frequency in &frequencies {
        let mut dynamic = stiffness.zip_map(&damping, |k, c| Complex::new(k, c * frequency));
        for (i, mass) in system.masses.iter().enumerate() {
            dynamic[(i, i)].re -= mass * frequency * frequency;
        }
        let (mut motion, force) =
            if is_base { (pattern.clone(), -&dynamic * &pattern) } else { (pattern.scale(0.0), pattern.clone()) };
        if !free.is_empty() {
            let solved = dynamic.select_rows(&free).select_columns(&free).lu().solve(&force.select_rows(&free));
            for (row, &i) in free.iter().enumerate() {
                motion[i] = solved.as_ref().map_or(f64::INFINITY.into(), |solved| solved[row]);
            }
        }
        for (i, motion) in motion.iter().enumerate() {
            magnitude[i].push(motion.re.hypot(motion.im));
            // Half a turn either way is the same angle, and past a resonance the motion lags.
            let (angle, near) = (motion.im.atan2(motion.re).to_degrees(), phase[i].last().unwrap_or(&0.0) - 1.0);
            phase[i].push(angle - 360.0 * ((angle - near) / 360.0).round());
        }
    }
    Ok(FrequencyResponse { input: id.into(), unit: if is_base { "m/m" } else { "m/N" }, frequencies, magnitude, phase })
}
