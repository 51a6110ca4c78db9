//! Combines a few frames of a camera into one with less noise.

use image::RgbaImage;

use super::planes::difference;
use super::watch::Glance;
use crate::{Error, Result};

/// A pixel this many grey levels from the first frame's shows something else, not noise.
const MOVED: u8 = 40;
/// Past this many frames the sums would overflow, and the noise is long gone.
const MAX_FRAMES: usize = 64;

/// A running average that follows its first frame wherever later ones show movement, so nothing smears.
pub struct FrameStack {
    first: RgbaImage,
    glance: Glance,
    /// For each pixel, the sums of its channels and the number of frames in them.
    sums: Vec<[u16; 4]>,
    frames: usize,
}

impl FrameStack {
    /// Starts with the frame that decides what the result shows.
    pub fn new(first: RgbaImage) -> Self {
        let sums = first.pixels().map(|pixel| [pixel[0], pixel[1], pixel[2], 1].map(u16::from)).collect();
        Self { glance: Glance::of(&first), first, sums, frames: 1 }
    }

    /// Adds a frame, unless the camera or something in view has moved.
    pub fn add(&mut self, frame: &RgbaImage) -> Result<()> {
        if frame.dimensions() != self.first.dimensions() {
            return Err(Error::InvalidSketch("all frames must have the same size".into()));
        }
        self.frames += 1;
        if self.frames > MAX_FRAMES {
            return Err(Error::TooLarge(format!("at most {MAX_FRAMES} frames can be combined")));
        }
        if self.glance.differs(&Glance::of(frame)) {
            return Ok(());
        }
        for ((sum, first), next) in self.sums.iter_mut().zip(self.first.pixels()).zip(frame.pixels()) {
            if difference([first[0], first[1], first[2]], [next[0], next[1], next[2]]) < MOVED {
                sum.iter_mut().zip([next[0], next[1], next[2], 1]).for_each(|(sum, value)| *sum += u16::from(value));
            }
        }
        Ok(())
    }

    /// The combined frame.
    pub fn finish(mut self) -> RgbaImage {
        for (pixel, sum) in self.first.pixels_mut().zip(self.sums) {
            (0..3).for_each(|c| pixel[c] = ((sum[c] + sum[3] / 2) / sum[3]) as u8);
        }
        self.first
    }
}
