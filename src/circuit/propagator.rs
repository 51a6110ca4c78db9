//! Advances a linear circuit by any number of equal steps in logarithmic time.
//!
//! Without diodes a step is a linear map of the state and the sources, so its powers by repeated squaring give the
//! matrix exponential. The matrix is sampled from the integrator, and so exists even where state equations do not, as
//! with a loop of capacitors.

use std::f64::consts::FRAC_PI_2;

use nalgebra::{DMatrix, DVector};

use super::esdirk::integrate_step;
use super::system::{Solver, System};

/// Acts on a vector with a pair of entries for each element that has a state. A capacitor or inductor has its voltage or
/// current, and the derivative of that. A source has its value, and its value a quarter of a cycle later.
#[derive(Debug, Clone)]
pub(super) struct Propagator {
    /// In seconds.
    pub step: f64,
    /// The elements that have a state.
    elements: Vec<usize>,
    /// Entry k advances by 2^k steps. They are computed on demand.
    powers: Vec<DMatrix<f64>>,
}

impl Propagator {
    /// `system` must have no diode. Returns `None` if its equations cannot be solved.
    pub fn new(system: &System, step: f64) -> Option<Self> {
        let devices = &system.devices;
        let has_state = |&element: &usize| devices[element].storage().is_some() || devices[element].wave().is_some();
        let elements: Vec<usize> = system.netlist.elements().filter(has_state).collect();
        let size = 2 * elements.len();
        let (mut matrix, mut solver) = (DMatrix::zeros(size, size), Solver::new(system));
        for column in 0..size {
            let mut basis = [vec![0.0; devices.len()], vec![0.0; devices.len()]];
            basis[column % 2][elements[column / 2]] = 1.0;
            let [first, second] = &basis;
            let rotate = |source: usize, seconds: f64| {
                let (sine, cosine) = (seconds * devices[source].wave().map_or(0.0, |wave| wave.pace)).sin_cos();
                [first[source] * cosine + second[source] * sine, second[source] * cosine - first[source] * sine]
            };
            let get_source_value = |source: usize, seconds: f64| rotate(source, seconds)[0];
            let (stage, _) = integrate_step(system, &mut solver, (first, second), step, get_source_value)?;
            let image = elements.iter().flat_map(|&element| match devices[element].wave() {
                Some(_) => rotate(element, step),
                None => [system.stored(element, &stage.solution), stage.rates[element]],
            });
            matrix.set_column(column, &DVector::from_iterator(size, image));
        }
        Some(Self { step, elements, powers: vec![matrix] })
    }

    /// Advances `stored` and `rates` by `step_count` steps. `angles` has the angle of each sine at the start.
    pub fn advance(
        &mut self,
        system: &System,
        (stored, rates): (&mut [f64], &mut [f64]),
        angles: &[f64],
        step_count: u64,
    ) {
        let entries = self.elements.iter().flat_map(|&element| match system.devices[element].wave() {
            Some(wave) => [wave.at(angles[element]), wave.at(angles[element] + FRAC_PI_2)],
            None => [stored[element], rates[element]],
        });
        let mut state = DVector::from_iterator(2 * self.elements.len(), entries);
        for bit in 0..step_count.bit_width() as usize {
            if bit == self.powers.len() {
                self.powers.push(&self.powers[bit - 1] * &self.powers[bit - 1]);
            }
            if step_count >> bit & 1 == 1 {
                state = &self.powers[bit] * state;
            }
        }
        for (&element, &[value, rate]) in self.elements.iter().zip(state.as_slice().as_chunks().0) {
            if system.devices[element].storage().is_some() {
                (stored[element], rates[element]) = (value, rate);
            }
        }
    }
}
