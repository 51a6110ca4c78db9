//! Takes the paper and the light out of a grey picture.

use std::ops::Range;

use image::{GrayImage, Luma};
use kurbo::{Rect, Size};

use super::scan::resize;

/// The paper's brightness is measured in cells, this many to the side of a square picture.
const CELLS_ACROSS: f64 = 64.0;
/// Anything dark and narrower than twice this many cells is ink. It is wide, so that filled bodies stay.
const FILL_RADIUS: u32 = 9;
/// Lines that tell polarity are thin enough for this many to fit across a square picture.
const LINES_ACROSS: f64 = 120.0;
/// Paper darker than this is treated as this bright, so that noise in deep shadow is not blown up.
const DIMMEST_PAPER: u32 = 48;

/// Paper this many times brighter than three quarters of the picture is glare.
const GLARE: f32 = 1.1;

/// Whether ink is darker or lighter than what it is drawn on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Polarity {
    /// Pen on paper, marker on a whiteboard.
    DarkInk,
    /// Chalk on a blackboard.
    LightInk,
}

impl Polarity {
    /// A line differs from both of its sides in the same way, which the edge of a board or a shadow does not.
    pub fn of(gray: &GrayImage) -> Self {
        let (width, pixels) = (gray.width() as usize, gray.as_raw());
        let reach = (((pixels.len() as f64).sqrt() / LINES_ACROSS) as usize).max(3);
        let (mut lighter, mut darker, mut brightness, mut count) = (0.0, 0.0, 0.0, 0.0);
        for start in (0..pixels.len()).step_by(width.max(1) * reach.div_ceil(4)) {
            for (x, index) in (start..start + width).enumerate().step_by(reach.div_ceil(4)) {
                let across = (x >= reach && x + reach < width).then_some(reach);
                let down = (index >= reach * width && index + reach * width < pixels.len()).then_some(reach * width);
                for step in across.into_iter().chain(down) {
                    let (before, value, after) = (pixels[index - step], pixels[index], pixels[index + step]);
                    lighter += f64::from(value.saturating_sub(before.max(after))).powi(2);
                    darker += f64::from(before.min(after).saturating_sub(value)).powi(2);
                }
                brightness += f64::from(pixels[index]) / 255.0;
                count += 1.0;
            }
        }
        // Where the evidence is even, a bright picture is paper and a dim one is a blackboard.
        let prior = (3.0 * (brightness / count - 0.4)).exp();
        if lighter > darker * prior { Self::LightInk } else { Self::DarkInk }
    }
}

/// How much darker than its paper each pixel is, from 0 to 255. Chalk is inverted first.
pub fn flatten(mut gray: GrayImage) -> GrayImage {
    if Polarity::of(&gray) == Polarity::LightInk {
        gray.iter_mut().for_each(|pixel| *pixel = !*pixel);
    }
    let cells = Cells::new(&gray, CELLS_ACROSS);
    let levels = GrayImage::from_fn(cells.columns, cells.rows, |x, y| Luma([cells.at(x, y).paper()]));
    let closed = under_the_ink(&levels);
    let covered = Size::new(gray.width().into(), gray.height().into()) / f64::from(cells.side);
    // Across first, while there are few rows: that way is the slower.
    let rows = resize(&closed, Rect::new(0.0, 0.0, covered.width, cells.rows.into()), gray.width(), cells.rows);
    let paper = resize(&rows, Rect::new(0.0, 0.0, gray.width().into(), covered.height), gray.width(), gray.height());
    let gains: [u32; 256] = std::array::from_fn(|paper| (255_u32 << 20).div_ceil((paper as u32).max(DIMMEST_PAPER)));
    for (pixel, &paper) in gray.iter_mut().zip(paper.iter()) {
        *pixel = ((u32::from(paper.saturating_sub(*pixel)) * gains[usize::from(paper)]) >> 20) as u8;
    }
    gray
}

/// The paper's level in each cell, carried across filled bodies. Paper between two patches of glare is no body.
fn under_the_ink(levels: &GrayImage) -> GrayImage {
    let mut sorted = levels.to_vec();
    let usual = *sorted.select_nth_unstable(levels.len() * 3 / 4).1;
    let mut closed = levels.clone();
    closed.iter_mut().for_each(|level| *level = (*level).min((f32::from(usual) * GLARE) as u8));
    closed = extreme(&extreme(&closed, u8::max), u8::min);
    closed.iter_mut().zip(levels.iter()).for_each(|(level, &own)| *level = own.max(*level));
    closed
}

/// The largest or smallest value within [`FILL_RADIUS`] of each cell.
fn extreme(levels: &GrayImage, pick: impl Fn(u8, u8) -> u8 + Copy) -> GrayImage {
    // Filters rows and transposes, so that twice is both directions.
    let pass = |levels: &GrayImage| {
        let width = levels.width() as usize;
        GrayImage::from_fn(levels.height(), levels.width(), |y, x| {
            let row = &levels.as_raw()[y as usize * width..][..width];
            let near = &row[x.saturating_sub(FILL_RADIUS) as usize..width.min((x + FILL_RADIUS + 1) as usize)];
            Luma([near.iter().copied().fold(near[0], pick)])
        })
    };
    pass(&pass(levels))
}

/// A picture cut into squares.
pub(super) struct Cells<'a> {
    picture: &'a GrayImage,
    side: u32,
    columns: u32,
    rows: u32,
}

/// One square of [`Cells`].
pub(super) struct Cell<'a> {
    picture: &'a GrayImage,
    pub xs: Range<u32>,
    pub ys: Range<u32>,
}

impl<'a> Cells<'a> {
    pub fn new(picture: &'a GrayImage, across: f64) -> Self {
        let (width, height) = picture.dimensions();
        let side = (((f64::from(width) * f64::from(height)).sqrt() / across).round() as u32).max(3);
        Self { picture, side, columns: width.div_ceil(side), rows: height.div_ceil(side) }
    }

    fn at(&self, column: u32, row: u32) -> Cell<'a> {
        let span = |index: u32, limit: u32| index * self.side..limit.min((index + 1) * self.side);
        Cell { picture: self.picture, xs: span(column, self.picture.width()), ys: span(row, self.picture.height()) }
    }

    pub fn all(&self) -> impl Iterator<Item = Cell<'a>> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| self.at(column, row)))
    }
}

impl Cell<'_> {
    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        let start = |y: u32| y as usize * self.picture.width() as usize + self.xs.start as usize;
        self.ys.clone().map(move |y| &self.picture.as_raw()[start(y)..][..self.xs.len()])
    }

    /// The difference between the greatest value and the least.
    pub fn contrast(&self) -> u8 {
        let (min, max) =
            self.lines().flatten().fold((u8::MAX, 0), |(min, max), &value| (min.min(value), max.max(value)));
        max - min
    }

    fn mean(&self) -> u8 {
        (self.lines().flatten().map(|&value| u32::from(value)).sum::<u32>() / (self.xs.len() * self.ys.len()) as u32)
            as u8
    }

    /// The mean of the brighter pixels, which neither ink nor noise moves much.
    fn paper(&self) -> u8 {
        let mean = self.mean();
        let (mut sum, mut count) = (0, 0);
        self.lines().flatten().for_each(|&value| {
            let bright = u32::from(value >= mean);
            (sum, count) = (sum + bright * u32::from(value), count + bright);
        });
        (sum / count) as u8
    }
}
