//! Fills holes in a picture smoothly from what is around them.

use super::planes::{Colour, Planes};

/// Colours times their weights, and the weights.
struct Level {
    width: usize,
    cells: Vec<[f32; 4]>,
}

/// What a surface would look like with nothing on it. It is kept at a quarter of the size, since it is smooth.
pub(super) struct Fill(Level);

const SHRINK: usize = 4;

impl Fill {
    /// Averages the pixels that are not holes over ever larger squares, and hands those back down into the holes.
    pub fn new(picture: &Planes, is_hole: impl Fn(usize) -> bool) -> Self {
        let known = |index: usize| {
            let [red, green, blue] = picture.at(index).map(f32::from);
            if is_hole(index) { [0.0; 4] } else { [red, green, blue, 1.0] }
        };
        let (width, height) = picture.dimensions();
        Self(Level::gather(width as usize, height as usize, SHRINK, known).filled())
    }

    pub fn at(&self, x: usize, y: usize) -> Colour {
        let [red, green, blue, _] = self.0.sample(x, y, SHRINK);
        [red, green, blue].map(|channel| (channel + 0.5) as u8)
    }
}

impl Level {
    fn gather(width: usize, height: usize, shrink: usize, cell: impl Fn(usize) -> [f32; 4]) -> Self {
        let mut level = Self {
            width: width.div_ceil(shrink),
            cells: vec![[0.0; 4]; width.div_ceil(shrink) * height.div_ceil(shrink)],
        };
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let sum = &mut level.cells[y / shrink * level.width + x / shrink];
            sum.iter_mut().zip(cell(y * width + x)).for_each(|(sum, part)| *sum += part);
        }
        level
    }

    /// Gives every cell a colour and a weight of one.
    fn filled(mut self) -> Self {
        /// How many pixels' worth of say the coarser level has in each cell. It keeps one noisy pixel from ruling.
        const COARSE_WEIGHT: f32 = 2.0;
        let (width, height) = (self.width, self.cells.len() / self.width.max(1));
        let coarse = (self.cells.len() > 1).then(|| Self::gather(width, height, 2, |index| self.cells[index]).filled());
        for (index, cell) in self.cells.iter_mut().enumerate() {
            let around = coarse.as_ref().map_or([0.0; 4], |coarse| coarse.sample(index % width, index / width, 2));
            let sum: [f32; 4] = std::array::from_fn(|c| cell[c] + COARSE_WEIGHT * around[c]);
            *cell = sum.map(|part| part / sum[3].max(f32::MIN_POSITIVE));
        }
        self
    }

    /// Interpolates at a pixel of a picture that is `shrink` times larger.
    fn sample(&self, x: usize, y: usize, shrink: usize) -> [f32; 4] {
        let split = |at: usize, size: usize| {
            let place = ((at as f32 + 0.5) / shrink as f32 - 0.5).max(0.0);
            [(place as usize, 1.0 - place.fract()), ((place as usize + 1).min(size - 1), place.fract())]
        };
        let mut mixed = [0.0; 4];
        for (row, down) in split(y, self.cells.len() / self.width) {
            for (column, across) in split(x, self.width) {
                mixed
                    .iter_mut()
                    .zip(self.cells[row * self.width + column])
                    .for_each(|(sum, part)| *sum += part * down * across);
            }
        }
        mixed
    }
}
