//! The ink of a photo, as a crisp mask.

use image::{GrayImage, RgbaImage};

use super::board::rows_within;
use super::contrast::Contrast;
use super::filters::{dilate, erode, zip};
use super::find_board;
use super::planes::Planes;
use crate::ink::{Polarity, gray};

/// The widest stroke, as a part of the photo's diagonal, and at least in pixels.
const WIDEST_STROKE: f64 = 0.012;
const WIDEST_STROKE_PIXELS: f64 = 14.0;
/// Where the surface's brightness changes by this part within a stroke's width, something is lying on it.
const OBJECT_STEP: f32 = 0.14;
/// A blot with more than this part of it beside such a thing is its outline or its shadow.
const MOST_BESIDE_OBJECT: f64 = 0.4;

/// 255 where there is chalk, marker, pen or pencil, and 0 elsewhere: also on a board's frame and the wall.
pub fn ink_mask(photo: &RgbaImage) -> GrayImage {
    let (width, height) = photo.dimensions();
    let radius = ((WIDEST_STROKE * f64::from(width).hypot(height.into())).max(WIDEST_STROKE_PIXELS) / 2.0) as u32;
    let Some(board) = find_board(photo) else {
        return Contrast::of(&Planes::of(photo, 1), Polarity::of(&gray(photo, 1)), radius).mask(|_| true);
    };
    let polarity = Polarity::of(&gray(&super::rectify(photo, &board, width.max(height) / 2).image, 1));
    let mut contrast = Contrast::of(&Planes::of(photo, 1), polarity, radius);
    let mut on_board = GrayImage::new(width, height);
    rows_within(board.corners(), width, height).for_each(|row| on_board.as_mut()[row].fill(1));
    contrast.strength = zip(on_board, &contrast.strength, |on, strength| on * strength);

    let steep = |high: u8, low: u8| u8::from(f32::from(high - low) > OBJECT_STEP * f32::from(high));
    let objects = zip(dilate(&contrast.surface, radius), &erode(&contrast.surface, radius), steep);
    let beside_object = |blot: &[usize]| blot.iter().filter(|&&index| objects.as_raw()[index] != 0).count();
    contrast.mask(|blot| beside_object(blot) as f64 <= MOST_BESIDE_OBJECT * blot.len() as f64)
}
