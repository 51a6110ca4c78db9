//! From colour and transparency to brightness.

use image::{GrayImage, RgbaImage};

/// Below this brightness, a pixel shows well on white.
const DARK: u32 = 150;

/// The brightness of an image, with each square of `shrink` × `shrink` pixels averaged into one.
///
/// The channels count equally, so that yellow marker and blue chalk both stand out.
pub fn gray(image: &RgbaImage, shrink: u32) -> GrayImage {
    let (width, shrink) = (image.width() as usize, shrink.max(1) as usize);
    let backdrop = backdrop(image);
    let mut pixels = Vec::with_capacity(width.div_ceil(shrink) * (image.height() as usize).div_ceil(shrink));
    let mut sums = vec![0_u32; width];
    for band in image.chunks((4 * width * shrink).max(1)) {
        sums.fill(0);
        for row in band.chunks_exact(4 * width) {
            for (sum, &pixel) in sums.iter_mut().zip(row.as_chunks::<4>().0) {
                let alpha = u32::from_le_bytes(pixel) >> 24;
                *sum += divide::<255>(brightness(pixel) * alpha + backdrop * (255 - alpha));
            }
        }
        if shrink == 1 {
            pixels.extend(sums.iter().map(|&sum| sum as u8));
        } else {
            let rows = band.len() / (4 * width);
            pixels
                .extend(sums.chunks(shrink).map(|sums| (sums.iter().sum::<u32>() / (sums.len() * rows) as u32) as u8));
        }
    }
    let shrunk = |side: u32| side.div_ceil(shrink as u32);
    GrayImage::from_raw(shrunk(image.width()), shrunk(image.height()), pixels).unwrap_or_default()
}

fn brightness(pixel: [u8; 4]) -> u32 {
    let word = u32::from_le_bytes(pixel);
    divide::<3>((word & 255) + (word >> 8 & 255) + (word >> 16 & 255))
}

/// Exact up to 255 times the divisor, and unlike a division it can be done on four pixels at once in wasm.
fn divide<const BY: u32>(value: u32) -> u32 {
    (value * (1_u32 << 23).div_ceil(BY)) >> 23
}

/// What shows through a transparent image: white, unless it was drawn in light ink for a dark page.
pub(crate) fn backdrop(image: &RgbaImage) -> u32 {
    // A prime, so that the samples do not line up in columns.
    const STEP: usize = 7;
    let (mut visible, mut dark) = (0, 0);
    for &pixel in image.as_chunks::<4>().0.iter().step_by(STEP).filter(|pixel| pixel[3] > 127) {
        visible += 1;
        dark += usize::from(brightness(pixel) < DARK);
    }
    if dark * 200 < visible { 0 } else { 255 }
}
