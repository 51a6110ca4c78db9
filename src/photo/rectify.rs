//! Undoes perspective.

use image::RgbaImage;
use kurbo::Point;
use nalgebra::{Matrix3, Vector3};

use super::{Board, Homography};

/// The longest side of a page that recognition or JavaScript flattens, in pixels: the largest canvas on every tablet.
pub const MAX_PAGE_SIDE: u32 = 4096;
/// The most pixels in a flattened picture, for each of the photo's. A steep view would otherwise be blown up.
const MAX_GROWTH: f64 = 1.25;

/// A board as if seen from straight ahead.
#[derive(Debug, Clone)]
pub struct Rectified {
    /// With the board's true proportions.
    pub image: RgbaImage,
    to_photo: Homography,
}

impl Rectified {
    /// Where a point of the flattened picture is in the photo.
    pub fn to_photo(&self, point: Point) -> Point {
        self.to_photo.map_point(point)
    }

    /// Where a point of the photo is in the flattened picture.
    pub fn from_photo(&self, point: Point) -> Point {
        self.get_homography().map_point(point)
    }

    /// The map from the photo to the flattened picture.
    pub fn get_homography(&self) -> Homography {
        self.to_photo.invert()
    }
}

/// Flattens a board, keeping the detail of its nearest part, up to `max_side` pixels along its longer side.
pub fn rectify(photo: &RgbaImage, board: &Board, max_side: u32) -> Rectified {
    let (corners, aspect) = (board.corners(), board.aspect());
    let side = |i: usize| corners[i].distance(corners[(i + 1) % 4]);
    let detailed = (side(0).max(side(2)) / aspect).max(side(1)).max(side(3));
    let full = detailed.min((MAX_GROWTH * photo.pixels().len() as f64 / aspect).sqrt());
    let height = full.min(f64::from(max_side) / aspect.max(1.0));
    let [width, height] = [height * aspect, height].map(|side| side.round().max(1.0));
    let to_photo = board.perspective() * Matrix3::from_diagonal(&Vector3::new(width.recip(), height.recip(), 1.0));

    // When shrinking, several samples go into each pixel so that no thin line falls between them.
    let samples = (full / height).round().max(1.0) as usize;
    let spacing = (samples as f32).recip();
    let map = (to_photo / to_photo[(2, 2)]).cast::<f32>();
    let mut image = RgbaImage::new(width as u32, height as u32);
    let mut sums = vec![[0_u32; 4]; width as usize];
    for (y, row) in image.chunks_exact_mut(4 * width as usize).enumerate() {
        sums.fill([0; 4]);
        for sample in 0..samples * samples {
            let [right, down] = [sample % samples, sample / samples].map(|step| (step as f32 + 0.5) * spacing);
            let start = map * Vector3::new(right, y as f32 + down, 1.0);
            for (x, sum) in sums.iter_mut().enumerate() {
                let [u, v, depth] = [0, 1, 2].map(|axis| start[axis] + map[(axis, 0)] * x as f32);
                let pixel = bilinear(photo, u / depth - 0.5, v / depth - 0.5);
                *sum = std::array::from_fn(|c| sum[c] + u32::from(pixel[c]));
            }
        }
        row.iter_mut()
            .zip(sums.as_flattened())
            .for_each(|(byte, &sum)| *byte = (sum as f32 * spacing * spacing + 0.5) as u8);
    }
    Rectified { image, to_photo: Homography(to_photo) }
}

/// The colour between pixel centres. Beyond the photo, its edge goes on.
fn bilinear(photo: &RgbaImage, x: f32, y: f32) -> [u8; 4] {
    const LANES: u64 = 0x00ff_00ff_00ff_00ff;
    let (pixels, width) = (photo.as_chunks::<4>().0, photo.width() as usize);
    let split = |at: f32, size: u32| {
        let (fixed, last) = ((at * 256.0) as u32 as usize, size.saturating_sub(1) as usize);
        ((fixed >> 8).min(last), ((fixed >> 8) + 1).min(last), (fixed & 255) as u64)
    };
    let ((left, right, across), (top, bottom, down)) = (split(x, photo.width()), split(y, photo.height()));
    // The four channels are mixed at once, each in sixteen bits of one integer.
    let lanes = |x: usize, y: usize| {
        let packed = pixels.get(y * width + x).map_or(0, |&pixel| u64::from(u32::from_le_bytes(pixel)));
        (packed | packed << 24) & LANES
    };
    let mix = |a: u64, b: u64, part: u64| (a * (256 - part) + b * part + 0x0080_0080_0080_0080) >> 8 & LANES;
    let [upper, lower] = [top, bottom].map(|y| mix(lanes(left, y), lanes(right, y), across));
    let mixed = mix(upper, lower, down);
    ((mixed | mixed >> 24) as u32).to_le_bytes()
}
