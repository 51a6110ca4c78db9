//! A 3×3 convolution with a quarter of the multiplications: F(4×4, 3×3) of Lavin and Gray (2016).
//!
//! A 6×6 patch and the kernel are each transformed, multiplied entry by entry, and transformed back to a 4×4 tile.

use tract_data::TractResult;
use wide::f32x4;

use super::features::{Area, Features};
use super::plan::{Convolution, Side, Window};
use super::product::{BATCH, Weights};

const TILE: usize = 4;
const PATCH: usize = 6;
const ENTRIES: usize = PATCH * PATCH;
const LANES: usize = 4;
const SAME: Side = Side { size: 3, stride: 1, dilation: 1, padding: 1 };
/// Over fewer places, tract's kernels would mostly multiply padding.
const LEAST_PLACES: usize = 72;
/// The tiles of a batch, which has 36 products' worth of values to keep in the cache.
const TILES: usize = BATCH / 2;

/// Whether this way applies, and is the faster.
pub fn suits(Convolution { window, channels, bias, .. }: &Convolution, area: &Area) -> bool {
    let fills_lanes = bias.len().is_multiple_of(LANES) && channels.is_multiple_of(LANES);
    window.0 == [SAME; 2] && fills_lanes && area.len() >= LEAST_PLACES
}

/// One matrix for each entry of a patch.
pub fn weights(kernel: &Features) -> TractResult<Weights> {
    let [outputs, _, inputs] = kernel.shape;
    let (mut matrices, mut half) = (vec![0.0; ENTRIES * outputs * inputs], vec![0.0; PATCH * 3 * inputs]);
    for output in 0..outputs {
        let (to, step) = (&mut matrices[output * inputs..], outputs * inputs);
        both_ways(from_kernel, (kernel.span(output, 0..9), inputs), &mut half, (to, step), inputs);
    }
    Weights::new(&matrices, outputs, inputs)
}

/// Hands `finish` each place of an area with its sums.
pub fn convolve(
    weights: &Weights,
    input: &Features,
    area: &Area,
    outputs: usize,
    mut finish: impl FnMut((usize, usize), &[f32]),
) -> TractResult<()> {
    let (inputs, window) = (input.shape[2], Window([Side { size: PATCH, ..SAME }; 2]));
    let [mut patch, mut half] = [(); 2].map(|()| vec![0.0; ENTRIES * inputs.max(outputs)]);
    let [mut entries, mut products] = [inputs, outputs].map(|channels| vec![0.0; ENTRIES * TILES * channels]);
    for batch in area.places(TILE).chunks(TILES) {
        let (entries, patch_in) = (&mut entries[..ENTRIES * batch.len() * inputs], &mut patch[..ENTRIES * inputs]);
        for (index, &corner) in batch.iter().enumerate() {
            window.gather(input, corner, patch_in);
            let to = (&mut entries[index * inputs..], batch.len() * inputs);
            both_ways(from_patch, (patch_in, inputs), &mut half, to, inputs);
        }
        weights.multiply(entries, &mut products)?;
        for (index, &(top, left)) in batch.iter().enumerate() {
            let from = (&products[index * outputs..], batch.len() * outputs);
            both_ways(to_tile, from, &mut half, (&mut patch, outputs), outputs);
            for (place, sums) in patch.chunks_exact(outputs).take(TILE * TILE).enumerate() {
                let (row, column) = (top + place / TILE, left + place % TILE);
                if row < area.rows.end && column < area.columns.end {
                    finish((row, column), sums);
                }
            }
        }
    }
    Ok(())
}

/// Applies a transform down the columns of a square and then along its rows. Each square is given with the step
/// between its entries, which have so many channels.
#[inline]
fn both_ways<const FROM: usize, const TO: usize>(
    transform: impl Fn([f32x4; FROM]) -> [f32x4; TO] + Copy,
    (from, from_step): (&[f32], usize),
    half: &mut [f32],
    (to, to_step): (&mut [f32], usize),
    channels: usize,
) {
    for column in 0..FROM {
        let from = (&from[column * from_step..], FROM * from_step);
        one_way(transform, from, (&mut half[column * channels..], FROM * channels), channels);
    }
    for row in 0..TO {
        let from = (&half[row * FROM * channels..], channels);
        one_way(transform, from, (&mut to[row * TO * to_step..], to_step), channels);
    }
}

#[inline(always)]
fn one_way<const FROM: usize, const TO: usize>(
    transform: impl Fn([f32x4; FROM]) -> [f32x4; TO],
    (from, from_step): (&[f32], usize),
    (to, to_step): (&mut [f32], usize),
    channels: usize,
) {
    let groups = channels / LANES;
    let from: [&[[f32; LANES]]; FROM] = std::array::from_fn(|entry| &from[entry * from_step..].as_chunks().0[..groups]);
    let mut entries = to.chunks_mut(to_step);
    let mut to: [&mut [[f32; LANES]]; TO] =
        std::array::from_fn(|_| &mut entries.next().unwrap_or_default().as_chunks_mut().0[..groups]);
    for group in 0..groups {
        let values = transform(std::array::from_fn(|entry| f32x4::from_array(from[entry][group])));
        for (entry, value) in to.iter_mut().zip(values) {
            entry[group] = value.to_array();
        }
    }
}

fn from_kernel([a, b, c]: [f32x4; 3]) -> [f32x4; PATCH] {
    let (ends, weighted) = (a + c, a / 24.0 + c / 6.0);
    [a / 4.0, (ends + b) / -6.0, (ends - b) / -6.0, weighted + b / 12.0, weighted - b / 12.0, c]
}

#[inline(always)]
fn from_patch([a, b, c, d, e, f]: [f32x4; PATCH]) -> [f32x4; PATCH] {
    let (even, odd) = (e - c * 4.0, d - b * 4.0);
    let (outer, inner) = (e - c, d - b);
    let twice = inner + inner;
    [(a - c) * 4.0 + outer, even + odd, even - odd, outer + twice, outer - twice, (f - d) - inner * 4.0]
}

#[inline(always)]
fn to_tile([a, b, c, d, e, f]: [f32x4; PATCH]) -> [f32x4; TILE] {
    let (sums, differences) = ([b + c, d + e], [b - c, d - e]);
    [
        a + sums[0] + sums[1],
        differences[0] + differences[1] * 2.0,
        sums[0] + sums[1] * 4.0,
        differences[0] + differences[1] * 8.0 + f,
    ]
}
