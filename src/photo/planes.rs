//! A picture as separate red, green and blue planes, which filters run through quickly.

use image::{GrayImage, Luma, RgbaImage};

use crate::ink::backdrop;

pub(super) type Colour = [u8; 3];

#[derive(Debug, Clone)]
pub(super) struct Planes(pub [GrayImage; 3]);

impl Planes {
    /// Averages each square of `shrink` × `shrink` pixels into one, over what would show through the image.
    pub fn of(image: &RgbaImage, shrink: u32) -> Self {
        let (width, height) = (image.width().div_ceil(shrink), image.height().div_ceil(shrink));
        let (row_bytes, backdrop) = (4 * image.width() as usize, backdrop(image));
        let mut planes = [0; 3].map(|_| GrayImage::new(width, height));
        let mut sums = vec![[0_u32; 4]; image.width() as usize];
        for (y, band) in image.chunks((row_bytes * shrink as usize).max(1)).enumerate() {
            sums.fill([0; 4]);
            for row in band.chunks_exact(row_bytes) {
                for (sum, pixel) in sums.iter_mut().zip(row.as_chunks::<4>().0) {
                    let alpha = u32::from(pixel[3]);
                    *sum = std::array::from_fn(|c| sum[c] + u32::from(pixel[c]) * alpha + backdrop * (255 - alpha));
                }
            }
            let rows = band.len() / row_bytes;
            for (x, square) in sums.chunks(shrink as usize).enumerate() {
                let scale = 1.0 / (255 * rows * square.len()) as f32;
                for (c, plane) in planes.iter_mut().enumerate() {
                    let sum: f32 = square.iter().map(|sum| sum[c] as f32).sum();
                    plane.as_mut()[y * width as usize + x] = (sum * scale + 0.5) as u8;
                }
            }
        }
        Self(planes)
    }

    /// Shrunk by a whole factor to about `side` pixels along its longer side. Returns the factor too.
    pub fn thumbnail(image: &RgbaImage, side: u32) -> (Self, u32) {
        let shrink = image.width().max(image.height()).div_ceil(side).max(1);
        (Self::of(image, shrink), shrink)
    }

    pub fn map(&self, filter: impl Fn(&GrayImage) -> GrayImage) -> Self {
        Self(self.0.each_ref().map(filter))
    }

    pub fn dimensions(&self) -> (u32, u32) {
        self.0[0].dimensions()
    }

    pub fn len(&self) -> usize {
        self.0[0].len()
    }

    /// The pixel at an index in reading order.
    pub fn at(&self, index: usize) -> Colour {
        self.0.each_ref().map(|plane| plane.as_raw()[index])
    }

    pub fn brightness(&self) -> GrayImage {
        let (width, height) = self.dimensions();
        GrayImage::from_fn(width, height, |x, y| Luma([brightness(self.at((y * width + x) as usize)) as u8]))
    }
}

pub(super) fn brightness(colour: Colour) -> f32 {
    colour.map(f32::from).iter().sum::<f32>() / 3.0
}

/// The largest difference in any channel.
pub(super) fn difference(a: Colour, b: Colour) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

/// The value that a `share` of `values` do not exceed, or zero if there are none.
pub(super) fn quantile(values: impl IntoIterator<Item = u8>, share: f64) -> u8 {
    let mut counts = [0_usize; 256];
    values.into_iter().for_each(|value| counts[usize::from(value)] += 1);
    let (wanted, mut seen) = (share * counts.iter().sum::<usize>() as f64, 0);
    let reached = counts.iter().position(|count| {
        seen += count;
        seen as f64 >= wanted
    });
    reached.unwrap_or(0) as u8
}
