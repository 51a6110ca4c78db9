//! How far each pixel stands out from the surface around it, and which of them are ink.

use image::GrayImage;

use super::filters::{blur, dilate, erode, zip};
use super::planes::{Planes, quantile};
use crate::ink::{Polarity, for_each_blot};

/// Added to the surface's brightness before dividing by it, in grey levels, so that deep shadow is not all ink.
const SHADOW_FLOOR: f32 = 24.0;
/// Ruling and grain are judged in blocks, this many along the diagonal: each is wider than a line's spacing.
const BLOCKS: f64 = 36.0;
/// At least this part of the blocks has no ink, and shows what blank surface looks like.
const BLANK_SHARE: f64 = 0.25;
/// The strongest contrast of this part of the blocks is below that of full ink.
const BELOW_FULL_INK: f64 = 0.97;
/// A stroke must somewhere stand out this many times more than blank surface does,
const SEED_OVER_BLANK: f32 = 1.6;
/// and reach this part of full ink, which the eraser's smears do not.
const SEED_OF_FULL: f32 = 0.28;
/// On a page with no blank block, ruling is taken to be no stronger than this part of full ink.
const MOST_BLANK: f32 = 0.5;
/// Nothing fainter than this is ink, out of 255.
const FAINTEST: f32 = 10.0;
/// A stroke's edge is where its contrast falls to this part of its middle's.
const STROKE_EDGE: f32 = 0.45;
/// A blot with fewer pixels than this is grain.
const SPECK: usize = 5;

pub(super) struct Contrast {
    /// From 0 to 255, in whichever channel it is greatest.
    pub strength: GrayImage,
    /// The brightness of the surface with the ink gone.
    pub surface: GrayImage,
    radius: u32,
}

impl Contrast {
    /// Anything narrower than twice `radius` may be ink. Light, shadow and glare are wider.
    pub fn of(picture: &Planes, polarity: Polarity, radius: u32) -> Self {
        let (width, height) = picture.dimensions();
        let (mut strength, mut surface) = (GrayImage::new(width, height), GrayImage::new(width, height));
        for plane in &picture.0 {
            let mut plane = blur(plane);
            if polarity == Polarity::LightInk {
                plane.iter_mut().for_each(|value| *value = !*value);
            }
            let closed = erode(&dilate(&plane, radius), radius);
            let relative =
                |value: u8, paper: u8| (255.0 * f32::from(paper - value) / (f32::from(paper) + SHADOW_FLOOR)) as u8;
            strength = zip(strength, &zip(plane, &closed, relative), u8::max);
            surface = zip(surface, &closed, |sum, value| sum + value / 3);
        }
        Self { strength, surface, radius }
    }

    /// 255 on the blots of ink that `keep` accepts. It is given their pixels' indices.
    pub fn mask(&self, mut keep: impl FnMut(&[usize]) -> bool) -> GrayImage {
        let peaks = self.block_peaks();
        let full = f32::from(quantile(peaks.iter().copied(), BELOW_FULL_INK));
        let blank = f32::from(quantile(peaks.iter().copied().filter(|&peak| peak > 0), BLANK_SHARE));
        let has_bare_blocks = quantile(peaks, BLANK_SHARE) == 0;
        let blank = if has_bare_blocks { 0.0 } else { blank.min((MOST_BLANK * full).max(FAINTEST)) };
        let seed = (SEED_OVER_BLANK * blank).max(SEED_OF_FULL * full).max(FAINTEST);
        let least = blank.max(seed / 2.0);

        let middles = dilate(&self.strength, (self.radius / 6).max(1));
        let strokes = zip(middles, &self.strength, |middle, own| {
            u8::from(f32::from(own) > least.max(STROKE_EDGE * f32::from(middle)))
        });
        let mut mask = GrayImage::new(strokes.width(), strokes.height());
        for_each_blot(&strokes, |blot| {
            if blot.len() >= SPECK
                && blot.iter().any(|&index| f32::from(self.strength.as_raw()[index]) >= seed)
                && keep(blot)
            {
                blot.iter().for_each(|&index| mask.as_mut()[index] = u8::MAX);
            }
        });
        mask
    }

    fn block_peaks(&self) -> Vec<u8> {
        let (width, height) = self.strength.dimensions();
        let (side, width) = ((f64::from(width).hypot(height.into()) / BLOCKS).ceil() as usize, width as usize);
        let bands = self.strength.chunks((side * width).max(1));
        let peaks = |band: &[u8]| {
            let mut peaks = vec![0; width.div_ceil(side)];
            for (peak, run) in band.chunks(width).flat_map(|row| row.chunks(side).enumerate()) {
                peaks[peak] = run.iter().copied().fold(peaks[peak], u8::max);
            }
            peaks
        };
        bands.flat_map(peaks).collect()
    }
}
