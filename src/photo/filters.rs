//! Small filters that work on whole rows at a time, which vectorizes. Past its border a picture repeats its edge.

use image::GrayImage;

/// Combines the pixels at `offsets` along each row, and then along each column.
fn separable<const N: usize>(picture: &GrayImage, offsets: [i32; N], combine: impl Fn([u8; N]) -> u8) -> GrayImage {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let reach = offsets.iter().map(|offset| offset.unsigned_abs() as usize).max().unwrap_or(0);
    let run = |to: &mut [u8], from: [&[u8]; N]| {
        let from = from.map(|line| &line[..to.len()]);
        to.iter_mut().enumerate().for_each(|(x, pixel)| *pixel = combine(std::array::from_fn(|i| from[i][x])));
    };
    let (mut across, mut down) = (picture.clone(), picture.clone());
    let mut padded = vec![0; width + 2 * reach];
    for row in across.chunks_exact_mut(width.max(1)) {
        padded[..reach].fill(row[0]);
        padded[reach..][..width].copy_from_slice(row);
        padded[reach + width..].fill(row[width - 1]);
        run(row, offsets.map(|offset| &padded[reach.saturating_add_signed(offset as isize)..]));
    }
    for (y, row) in down.chunks_exact_mut(width.max(1)).enumerate() {
        run(
            row,
            offsets.map(|offset| &across.as_raw()[y.saturating_add_signed(offset as isize).min(height - 1) * width..]),
        );
    }
    down
}

/// The largest or smallest value in a square of a radius around each pixel, in time that grows with its logarithm.
fn extreme(picture: &GrayImage, radius: u32, pick: impl Fn(u8, u8) -> u8) -> GrayImage {
    let (mut result, mut covered) = (picture.clone(), 0);
    while covered < radius {
        let step = (2 * covered + 1).min(radius - covered);
        result = separable(&result, [-(step as i32), 0, step as i32], |[a, b, c]| pick(pick(a, b), c));
        covered += step;
    }
    result
}

pub(super) fn dilate(picture: &GrayImage, radius: u32) -> GrayImage {
    extreme(picture, radius, u8::max)
}

pub(super) fn erode(picture: &GrayImage, radius: u32) -> GrayImage {
    extreme(picture, radius, u8::min)
}

/// A 3×3 binomial blur.
pub(super) fn blur(picture: &GrayImage) -> GrayImage {
    separable(picture, [-1, 0, 1], |[a, b, c]| ((u16::from(a) + 2 * u16::from(b) + u16::from(c) + 2) / 4) as u8)
}

/// Wipes out lines up to two pixels wide, and leaves the edges of wider things sharp.
pub(super) fn median(picture: &GrayImage) -> GrayImage {
    separable(picture, [-2, -1, 0, 1, 2], |[a, b, c, d, e]| {
        let (low, high) = (a.min(b).max(c.min(d)), a.max(b).min(c.max(d)));
        e.max(low.min(high)).min(low.max(high))
    })
}

/// The indices of a pixel and the eight around it.
pub(super) fn neighbours(index: usize, (width, height): (u32, u32)) -> impl Iterator<Item = usize> {
    let around = |at: usize, limit: usize| at.saturating_sub(1)..limit.min(at + 2);
    let (width, columns) = (width as usize, around(index % width as usize, width as usize));
    around(index / width, height as usize).flat_map(move |y| columns.clone().map(move |x| y * width + x))
}

/// Combines two pictures of one size, pixel by pixel.
pub(super) fn zip(mut first: GrayImage, second: &GrayImage, combine: impl Fn(u8, u8) -> u8) -> GrayImage {
    first.iter_mut().zip(second.iter()).for_each(|(a, &b)| *a = combine(*a, b));
    first
}
