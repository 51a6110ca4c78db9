//! What passes between layers: a grid of places, each with its channels side by side.

use std::ops::Range;

use image::GrayImage;

/// Rows, columns and channels.
pub type Shape = [usize; 3];

/// A model's input or output.
#[derive(Debug, Clone, Default)]
pub struct Features {
    /// Rows, columns and channels.
    pub shape: Shape,
    /// In that order.
    pub values: Vec<f32>,
}

/// Some rows and columns of a grid.
#[derive(Debug, Clone, Default)]
pub struct Area {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Features {
    pub(super) fn zeros(shape: Shape) -> Self {
        Self { shape, values: vec![0.0; shape.iter().product()] }
    }

    /// One channel, from 0 for paper to 1 for ink.
    pub fn of_ink(ink: &GrayImage) -> Self {
        let values = ink.iter().map(|&level| f32::from(level) / 255.0).collect();
        Self { shape: [ink.height() as usize, ink.width() as usize, 1], values }
    }

    /// From one whole channel after another, as ONNX has them.
    pub fn from_planes(shape: Shape, planes: &[f32]) -> Self {
        let places = shape[0] * shape[1];
        Self { shape, values: (0..places).flat_map(|place| planes[place..].iter().step_by(places)).copied().collect() }
    }

    /// One whole channel after another.
    pub fn planes(&self) -> Vec<f32> {
        let channels = self.shape[2];
        (0..channels).flat_map(|channel| self.values[channel..].iter().step_by(channels)).copied().collect()
    }

    /// The channels of one place.
    pub fn at(&self, row: usize, column: usize) -> &[f32] {
        self.span(row, column..column + 1)
    }

    pub(super) fn at_mut(&mut self, row: usize, column: usize) -> &mut [f32] {
        self.span_mut(row, column..column + 1)
    }

    /// The channels of some places in a row.
    pub fn span(&self, row: usize, columns: Range<usize>) -> &[f32] {
        &self.values[self.indices(row, columns)]
    }

    pub(super) fn span_mut(&mut self, row: usize, columns: Range<usize>) -> &mut [f32] {
        let indices = self.indices(row, columns);
        &mut self.values[indices]
    }

    fn indices(&self, row: usize, columns: Range<usize>) -> Range<usize> {
        let [_, width, channels] = self.shape;
        (row * width + columns.start) * channels..(row * width + columns.end) * channels
    }

    pub(super) fn whole(&self) -> Area {
        Area { rows: 0..self.shape[0], columns: 0..self.shape[1] }
    }

    /// The box around the places that differ from those of the same shape.
    pub(super) fn difference(&self, other: &Self) -> Area {
        let [height, width, channels] = self.shape;
        let in_row = |row: usize| {
            let pairs = || self.span(row, 0..width).iter().zip(other.span(row, 0..width));
            let (first, last) = (pairs().position(|(a, b)| a != b)?, pairs().rposition(|(a, b)| a != b)?);
            Some(Area { rows: row..row + 1, columns: first / channels..last / channels + 1 })
        };
        (0..height).filter_map(in_row).fold(Area::default(), Area::union)
    }
}

impl Area {
    pub fn len(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn union(self, other: Self) -> Self {
        let both = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self { rows: both(&self.rows, &other.rows), columns: both(&self.columns, &other.columns) },
        }
    }

    /// The row and column of every `step`th place each way, in reading order.
    pub fn places(&self, step: usize) -> Vec<(usize, usize)> {
        let mut places = Vec::with_capacity(self.rows.len().div_ceil(step) * self.columns.len().div_ceil(step));
        for row in self.rows.clone().step_by(step) {
            places.extend(self.columns.clone().step_by(step).map(|column| (row, column)));
        }
        places
    }
}
