//! What the reader is shown, and what it can say. The trainer lays its examples out with the same code.

use image::{GrayImage, Luma, imageops};
use kurbo::Rect;

use crate::ink::Frame;

/// The reader's classes after the first, which is "nothing new". `_` comes before a subscript and `^` before a power.
pub const ALPHABET: &str = " 0123456789abcdefghijklmnopqrstuvwxyzABDEFGHIJLMNQRTΩμωθ.,=+-/()_^~∠°?πφ√\u{fffd}";
/// The class of a character that is rotated or mirrored. No label contains it.
pub const ILLEGIBLE: char = char::REPLACEMENT_CHARACTER;
/// A strip's height, in pixels.
pub const HEIGHT: u32 = 32;
/// The reader answers once for each step of this many pixels along a strip.
pub const STEP: u32 = 4;
/// The height at which a line's ink is shown, in pixels.
pub const INK_HEIGHT: f64 = 24.0;
/// The paper at each end of a line, in pixels.
const MARGIN: f64 = 3.0;

/// The letter of the alphabet that stands for a character. Capitals that differ only in size are one with their
/// small letters, since a lone letter has no size.
pub fn folded(letter: char) -> char {
    match letter {
        'C' | 'K' | 'O' | 'P' | 'S' | 'U' | 'V' | 'W' | 'X' | 'Y' | 'Z' => letter.to_ascii_lowercase(),
        '·' => '.',
        '×' => 'x',
        _ => letter,
    }
}

/// The frame that shows a line, whose ink fills `bounds`, so many pixels high.
pub fn frame(bounds: Rect, ink_height: f64) -> Frame {
    let scale = ink_height / bounds.height();
    let steps = ((bounds.width() * scale + 2.0 * MARGIN) / f64::from(STEP)).ceil() as u32;
    Frame::around(bounds.center(), scale, steps * STEP, HEIGHT)
}

/// Makes the paper blank and the darkest letter full, where a fill or a bold wire may have set the contrast.
pub fn stretch(line: &mut GrayImage, paper: u8) {
    let range = f32::from(line.iter().copied().max().unwrap_or_default().saturating_sub(paper).max(1));
    line.iter_mut().for_each(|level| *level = (255.0 * f32::from(level.saturating_sub(paper)) / range) as u8);
}

/// Lines side by side, as the reader is trained on them.
pub struct Strip {
    /// The lines, each followed by a step of stripes that tells the reader where it ends.
    pub ink: GrayImage,
    used: u32,
}

impl Strip {
    /// A blank one, so many pixels wide.
    pub fn new(width: u32) -> Self {
        Self { ink: GrayImage::new(width, HEIGHT), used: 0 }
    }

    /// Adds a line and returns its steps, or `None` if there is no room for it.
    pub fn push(&mut self, line: &GrayImage) -> Option<std::ops::Range<usize>> {
        let (start, end) = (self.used, self.used + line.width());
        if end > self.ink.width() {
            return None;
        }
        let stripes = GrayImage::from_fn(STEP, HEIGHT, |_, y| Luma([if y % 4 < 2 { u8::MAX } else { 0 }]));
        imageops::replace(&mut self.ink, line, start.into(), 0);
        imageops::replace(&mut self.ink, &stripes, end.into(), 0);
        self.used = end + STEP;
        Some((start / STEP) as usize..(end / STEP) as usize)
    }
}
