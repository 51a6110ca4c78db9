//! What the last readings of strokes leave for the next, which then redoes only what a new stroke changes.
//! It saves work and nothing else: a reading is the same with any memory, but for rounding.

use image::GrayImage;

use super::look::Look;
use crate::Result;
use crate::detect::{Detector, Tiles, Tiling};
use crate::domains::Field;
use crate::ink::{Frame, Pen};
use crate::text::Passages;

/// Looks are kept up to this many pixels together, at about 10 bytes each, and their traces up to this many bytes.
const MOST_PIXELS: u64 = 5_000_000;
const MOST_TRACED: usize = 180_000_000;

#[derive(Default)]
pub struct Memory {
    /// This reading's, and then the two before it: a page that holds no diagram yet is read in two ways by turns.
    looks: [Vec<Kept>; 3],
    pub passages: Passages,
}

struct Kept {
    field: Field,
    frame: Frame,
    /// The marks of the strokes in view, in the order drawn.
    strokes: Vec<u64>,
    view: GrayImage,
    tiles: Tiles,
}

impl Memory {
    /// Forgets the oldest reading, to make room for a new one.
    pub fn advance(&mut self) {
        self.looks.rotate_right(1);
        self.looks[0].clear();
        self.passages.advance();
    }

    pub fn look(&mut self, field: Field, detector: &Detector, pen: &Pen, tiling: &Tiling) -> Result<Look> {
        let (frame, strokes) = (tiling.frame, pen.marks(&tiling.frame));
        let is_same = |kept: &mut Kept| kept.field == field && kept.frame == frame;
        let (view, mut tiles) = match self.looks.iter_mut().find_map(|looks| looks.extract_if(.., is_same).next()) {
            Some(kept) if strokes.starts_with(&kept.strokes) => {
                (pen.view_over(kept.view, &frame, kept.strokes.len()), kept.tiles)
            }
            kept => (pen.view(&frame), kept.map(|kept| kept.tiles).unwrap_or_default()),
        };
        let look = Look { map: detector.detect_again(&view, tiling, &mut tiles)?, view: view.clone() };
        self.looks[0].push(Kept { field, frame, strokes, view, tiles });
        self.trim();
        Ok(look)
    }

    /// Keeps the latest reading first, and of each reading its first looks.
    fn trim(&mut self) {
        let (mut pixels, mut traced) = (0, 0);
        for looks in &mut self.looks {
            looks.retain_mut(|kept| {
                traced += kept.tiles.traces.shrink_to(MOST_TRACED - traced);
                pixels += kept.frame.pixels();
                pixels <= MOST_PIXELS
            });
        }
    }
}
