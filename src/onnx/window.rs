//! Which places of its input a convolution or a pooling reads for each place of its output.

use std::ops::Range;

use super::features::{Area, Features};
use super::plan::{Side, Window};

impl Side {
    fn reach(self) -> usize {
        (self.size - 1) * self.dilation + 1
    }

    /// How many times it fits along so many places.
    pub fn count(self, length: usize) -> usize {
        (length + 2 * self.padding + self.stride).saturating_sub(self.reach()) / self.stride
    }

    /// The outputs, of `count`, that read any of some inputs.
    fn readers(self, inputs: &Range<usize>, count: usize) -> Range<usize> {
        let first = (inputs.start + self.padding + 1).saturating_sub(self.reach()).div_ceil(self.stride);
        first..(inputs.end + self.padding).div_ceil(self.stride).min(count)
    }

    /// The place, of `length`, under a tap of the window, unless that is padding.
    fn place(self, output: usize, tap: usize, length: usize) -> Option<usize> {
        (output * self.stride + tap * self.dilation).checked_sub(self.padding).filter(|&place| place < length)
    }
}

impl Window {
    pub fn taps(self) -> usize {
        self.0[0].size * self.0[1].size
    }

    /// The places of `output` that read any of an area of the input.
    pub fn readers(self, area: &Area, output: &Features) -> Area {
        let [down, across] = self.0;
        Area {
            rows: down.readers(&area.rows, output.shape[0]),
            columns: across.readers(&area.columns, output.shape[1]),
        }
    }

    /// Copies what the window shows for a place of the output, tap by tap.
    #[inline]
    pub fn gather(self, input: &Features, (row, column): (usize, usize), patch: &mut [f32]) {
        let ([down, across], [height, width, channels]) = (self.0, input.shape);
        let ends = across.place(column, 0, width).zip(across.place(column, across.size - 1, width));
        let unbroken = ends.filter(|_| across.dilation == 1).map(|(first, last)| first..last + 1);
        for (tap, line) in patch.chunks_exact_mut(across.size * channels).enumerate() {
            match (down.place(row, tap, height), unbroken.clone()) {
                (None, _) => line.fill(0.0),
                (Some(y), Some(columns)) => copy(input.span(y, columns), line),
                (Some(y), None) => {
                    for (tap, place) in line.chunks_exact_mut(channels).enumerate() {
                        match across.place(column, tap, width) {
                            Some(x) => place.copy_from_slice(input.at(y, x)),
                            None => place.fill(0.0),
                        }
                    }
                }
            }
        }
    }
}

/// In wasm a copy of unknown length is a call out of the module, which costs far more than a first layer's four taps.
#[inline]
fn copy(from: &[f32], to: &mut [f32]) {
    match (<&[f32; 4]>::try_from(from), <&mut [f32; 4]>::try_from(&mut *to)) {
        (Ok(from), Ok(to)) => *to = *from,
        _ => to.copy_from_slice(from),
    }
}
