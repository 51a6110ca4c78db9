//! The shipped convolutional features that every taught domain builds on.

use std::sync::LazyLock;

use image::GrayImage;
use kurbo::{Point, Rect, Size, Vec2};

use super::fit::mean_roles;
use crate::Result;
use crate::detect::Tiling;
use crate::ink::{Frame, Ink};
use crate::onnx::{Features, Model, shipped};

static MODEL: LazyLock<Result<Model>> = LazyLock::new(|| shipped!("symbols"));

// The layout of a place, as in `train/python/symbol_net.py`.
pub const FEATURES: usize = 48;
const MIDDLE: usize = FEATURES;
const BOX: usize = MIDDLE + 1;
const ROLES: usize = BOX + 4;
const CELLS_ACROSS: usize = 4;
const CELLS: usize = CELLS_ACROSS * CELLS_ACROSS;
const CHANNELS: usize = ROLES + 5 * CELLS;
/// Pixels between places.
pub const STRIDE: usize = 8;
/// Boxes are measured in this many pixels.
const UNIT: f64 = 32.0;
/// The size of a symbol, in pixels, at which the network sees it best.
pub const BEST_SIZE: f64 = 36.0;

/// What a piece of ink is part of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Ruling, shadows and smears.
    Paper,
    /// A symbol, without what is written in it.
    Symbol,
    /// A line between symbols.
    Line,
    /// An arrow's head.
    Head,
    /// Writing.
    Text,
}

/// The chance of each [`Role`].
pub type Roles = [f32; 5];

/// The side of a square of the same area, which measures wide and tall symbols alike.
pub fn size(area: Rect) -> f64 {
    let least = 0.1 * area.size().max_side();
    (area.width().max(least) * area.height().max(least)).sqrt()
}

/// The feature map of one level of the pyramid.
pub struct Level {
    pub frame: Frame,
    /// The share of its ink that is writing.
    pub writing: f32,
    columns: usize,
    /// Row by row. The places of a blank tile are empty.
    places: Vec<Vec<f32>>,
}

impl Level {
    /// Looks at ink, tile by tile.
    pub fn of_ink(ink: &Ink, tiling: &Tiling) -> Result<Self> {
        let (view, mut level) = (ink.view(&tiling.frame), Self::blank(tiling.frame));
        for ((xs, ys), tile) in tiling.inked_tiles(&view) {
            let is_trusted = |x: u32, y: u32| xs.trusted.contains(&x) && ys.trusted.contains(&y);
            level.fill(&tile, (xs.start, ys.start), is_trusted)?;
        }
        let inked = view.enumerate_pixels().filter(|it| it.2[0] > u8::MAX / 2).step_by(STRIDE);
        let points = inked.map(|(x, y, _)| level.frame.to_sketch() * Point::new(x.into(), y.into()));
        let [paper, .., text] = mean_roles(&Vec::from_iter(points.filter_map(|point| level.roles(point))));
        Ok(Self { writing: text / (1.0 - paper).max(f32::EPSILON), ..level })
    }

    /// Looks at one picture, whose pixels are the coordinates.
    pub fn of_picture(picture: &GrayImage) -> Result<Self> {
        let (width, height) = picture.dimensions();
        let mut level = Self::blank(Frame { origin: Point::ORIGIN, scale: 1.0, width, height });
        level.fill(picture, (0, 0), |_, _| true)?;
        Ok(level)
    }

    fn blank(frame: Frame) -> Self {
        let [columns, rows] = [frame.width, frame.height].map(|side| side as usize / STRIDE);
        Self { frame, writing: 0.0, columns, places: vec![Vec::new(); columns * rows] }
    }

    fn fill(&mut self, tile: &GrayImage, (left, top): (u32, u32), is_trusted: impl Fn(u32, u32) -> bool) -> Result<()> {
        let output = MODEL.as_ref().map_err(Clone::clone)?.run(Features::of_ink(tile))?.swap_remove(0);
        let across = output.shape[1];
        for (place, channels) in output.values.as_chunks::<CHANNELS>().0.iter().enumerate() {
            let (x, y) = (left as usize + place % across * STRIDE, top as usize + place / across * STRIDE);
            if is_trusted(x as u32, y as u32) {
                self.places[y / STRIDE * self.columns + x / STRIDE] = channels.to_vec();
            }
        }
        Ok(())
    }

    /// The places near ink.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        (0..self.places.len()).filter(|&place| !self.places[place].is_empty())
    }

    /// Where a place is in the sketch.
    pub fn position(&self, place: usize) -> Point {
        let steps = Vec2::new((place % self.columns) as f64 + 0.5, (place / self.columns) as f64 + 0.5);
        self.frame.to_sketch() * (steps * STRIDE as f64).to_point()
    }

    /// The features of the place so many steps from another, unless it is blank or off the map.
    pub fn features(&self, place: usize, (right, down): (isize, isize)) -> Option<&[f32]> {
        let column = (place % self.columns).checked_add_signed(right).filter(|&column| column < self.columns)?;
        let row = (place / self.columns).checked_add_signed(down)?;
        self.places.get(row * self.columns + column)?.get(..FEATURES)
    }

    /// The logit that a place is the middle of a symbol of any kind.
    pub fn middle(&self, place: usize) -> f32 {
        self.places[place][MIDDLE]
    }

    /// The box of that symbol, after a correction.
    pub fn bounds(&self, place: usize, correction: [f32; 4]) -> Rect {
        let [x, y, width, height] = std::array::from_fn(|i| f64::from(self.places[place][BOX + i] + correction[i]));
        let unit = UNIT / self.frame.scale;
        Rect::from_center_size(
            self.position(place) + Vec2::new(x, y) * unit,
            Size::new(width.exp(), height.exp()) * unit,
        )
    }

    /// The correction that makes a place's box `wanted`.
    pub fn correction(&self, place: usize, wanted: Rect) -> [f32; 4] {
        let unit = UNIT / self.frame.scale;
        let offset = (wanted.center() - self.position(place)) / unit;
        let side = |length: f64| (length / unit).max(0.1).ln();
        let code = [offset.x, offset.y, side(wanted.width()), side(wanted.height())];
        std::array::from_fn(|i| code[i] as f32 - self.places[place][BOX + i])
    }

    /// What the ink at a point of the sketch is part of, if this level shows it.
    pub fn roles(&self, point: Point) -> Option<Roles> {
        let pixel =
            Some(point).filter(|&point| self.frame.region().contains(point)).map(|p| self.frame.to_pixels() * p)?;
        let [x, y] = [pixel.x, pixel.y].map(|value| value as usize * CELLS_ACROSS / STRIDE);
        let logits = self.places.get(y / CELLS_ACROSS * self.columns + x / CELLS_ACROSS)?.get(ROLES..)?;
        let mut roles =
            std::array::from_fn(|role| logits[role * CELLS + y % CELLS_ACROSS * CELLS_ACROSS + x % CELLS_ACROSS]);
        super::head::softmax(&mut roles);
        Some(roles)
    }
}
