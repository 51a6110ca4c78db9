//! A window on a sketch.

use kurbo::{Point, Rect, Size, TranslateScale, Vec2};

/// Places a picture of `width` × `height` pixels on a sketch.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Frame {
    /// The picture's top left corner, in the sketch.
    pub origin: Point,
    /// Pixels for each unit of the sketch.
    pub scale: f64,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

impl Frame {
    /// The frame of this size and scale whose middle is at `centre`.
    pub fn around(centre: Point, scale: f64, width: u32, height: u32) -> Self {
        let origin = centre - Vec2::new(width.into(), height.into()) / (2.0 * scale);
        Self { origin, scale, width, height }
    }

    /// How many it has.
    pub fn pixels(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// From the picture's pixels to the sketch.
    pub fn to_sketch(&self) -> TranslateScale {
        TranslateScale::new(self.origin.to_vec2(), self.scale.recip())
    }

    /// From the sketch to the picture's pixels.
    pub fn to_pixels(&self) -> TranslateScale {
        self.to_sketch().inverse()
    }

    /// The part of the sketch that it shows.
    pub fn region(&self) -> Rect {
        Rect::from_origin_size(self.origin, Size::new(self.width.into(), self.height.into()) / self.scale)
    }
}
