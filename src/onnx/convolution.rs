//! A convolution as products of its kernel with the patches that it sees.

use std::sync::OnceLock;

use tract_data::TractResult;

use super::features::{Area, Features};
use super::plan::Convolution;
use super::product::{BATCH, Weights};
use super::winograd;

/// A kernel as tract wants it for each of the two ways, made when that way is first taken.
#[derive(Default)]
pub struct Packed {
    direct: OnceLock<Weights>,
    transformed: OnceLock<Weights>,
}

impl Convolution {
    /// Computes an area of the output, and raises it to `floor`.
    pub fn fill(
        &self,
        packed: &Packed,
        input: &Features,
        area: &Area,
        floor: f32,
        output: &mut Features,
    ) -> TractResult<()> {
        let finish = |place: (usize, usize), sums: &[f32]| {
            for ((value, sum), bias) in output.at_mut(place.0, place.1).iter_mut().zip(sums).zip(&self.bias) {
                // Not `max`, whose care for NaN takes eight instructions in wasm.
                *value = if sum + bias < floor { floor } else { sum + bias };
            }
        };
        if winograd::suits(self, area) {
            let weights = cached(&packed.transformed, || winograd::weights(&self.filters()))?;
            winograd::convolve(weights, input, area, self.bias.len(), finish)
        } else {
            self.convolve(packed, input, area, finish)
        }
    }

    /// For each output, the taps of the window with their channels side by side, as a patch has them.
    fn filters(&self) -> Features {
        let (taps, planes) = (self.window.taps(), self.kernel.values());
        let filter = |planes| Features::from_planes([1, taps, self.channels], planes).values;
        let values = planes.chunks(taps * self.channels).flat_map(filter).collect();
        Features { shape: [self.bias.len(), taps, self.channels], values }
    }

    fn convolve(
        &self,
        packed: &Packed,
        input: &Features,
        area: &Area,
        mut finish: impl FnMut((usize, usize), &[f32]),
    ) -> TractResult<()> {
        let (inputs, outputs) = (self.window.taps() * input.shape[2], self.bias.len());
        let weights = cached(&packed.direct, || Weights::new(&self.filters().values, outputs, inputs))?;
        let (mut patches, mut sums) = (vec![0.0; BATCH * inputs], vec![0.0; BATCH * outputs]);
        for batch in area.places(1).chunks(BATCH) {
            let patches = &mut patches[..batch.len() * inputs];
            for (&place, patch) in batch.iter().zip(patches.chunks_exact_mut(inputs)) {
                self.window.gather(input, place, patch);
            }
            weights.multiply(patches, &mut sums)?;
            batch.iter().zip(sums.chunks_exact(outputs)).for_each(|(&place, sums)| finish(place, sums));
        }
        Ok(())
    }
}

fn cached(cell: &OnceLock<Weights>, make: impl FnOnce() -> TractResult<Weights>) -> TractResult<&Weights> {
    match cell.get() {
        Some(weights) => Ok(weights),
        None => make().map(|weights| cell.get_or_init(|| weights)),
    }
}
