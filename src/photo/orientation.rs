//! The eight ways to rotate and mirror an image.

use image::{GrayImage, imageops};
use kurbo::{Affine, Size};

/// A transform of an image: it is mirrored left to right first, and then rotated clockwise.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Orientation {
    /// From 0 to 3.
    pub quarter_turns: u8,
    pub is_mirrored: bool,
}

impl Orientation {
    /// All eight, starting with the identity.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|index| Self { quarter_turns: index % 4, is_mirrored: index >= 4 })
    }

    pub fn swaps_axes(self) -> bool {
        self.quarter_turns % 2 == 1
    }

    /// From the coordinates of an image of `size` to those of the transformed image.
    pub fn to_affine(self, size: Size) -> Affine {
        let mirror = Affine::new([-1.0, 0.0, 0.0, 1.0, size.width, 0.0]);
        let rotation = Affine::new(match self.quarter_turns {
            0 => Affine::IDENTITY.as_coeffs(),
            1 => [0.0, 1.0, -1.0, 0.0, size.height, 0.0],
            2 => [-1.0, 0.0, 0.0, -1.0, size.width, size.height],
            _ => [0.0, -1.0, 1.0, 0.0, 0.0, size.width],
        });
        if self.is_mirrored { rotation * mirror } else { rotation }
    }

    pub fn transform_image(self, image: &GrayImage) -> GrayImage {
        let mirrored = if self.is_mirrored { imageops::flip_horizontal(image) } else { image.clone() };
        match self.quarter_turns {
            0 => mirrored,
            1 => imageops::rotate90(&mirrored),
            2 => imageops::rotate180(&mirrored),
            _ => imageops::rotate270(&mirrored),
        }
    }
}

#[cfg(test)]
mod tests {
    use image::Luma;
    use kurbo::Point;

    use super::*;

    #[test]
    fn affine_map_matches_pixel_transform() {
        let image = GrayImage::from_fn(3, 2, |x, y| Luma([(3 * y + x) as u8]));
        for orientation in Orientation::all() {
            let (transformed, affine) = (orientation.transform_image(&image), orientation.to_affine((3.0, 2.0).into()));
            for (x, y, pixel) in image.enumerate_pixels() {
                let center = affine * Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
                assert_eq!(transformed[(center.x as u32, center.y as u32)], *pixel, "{orientation:?}");
            }
        }
    }
}
