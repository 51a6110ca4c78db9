//! What users bring: pen strokes or pixels, checked once on the way in.

use image::RgbaImage;
use kurbo::{Point, Rect};

use crate::geometry::length;
use crate::{Error, Result};

/// The most pixels in an image: more than a 50-megapixel photo.
pub const MAX_PIXELS: u64 = 64_000_000;
/// The most points in all strokes together: hours of drawing.
pub const MAX_POINTS: usize = 2_000_000;
/// The largest coordinate of a point. Past it, the difference of two points loses the pen's detail.
pub const MAX_COORDINATE: f64 = 1e9;

/// All strokes together are at most this many times as long as the sketch is wide or high: ink enough to blacken it.
pub const MAX_OVERDRAWING: f64 = 5000.0;

/// One movement of the pen, from touching down to lifting.
pub type Stroke = Vec<Point>;

/// A drawing, with y pointing down.
#[derive(Debug, Clone)]
pub enum Sketch {
    /// Pen strokes in any unit. [`Sketch::from_strokes`] checks them.
    Strokes(Vec<Stroke>),
    /// A scan, photo or screenshot. [`Sketch::from_rgba`] checks it.
    Image(RgbaImage),
}

impl Sketch {
    /// Accepts strokes whose points are finite and within the limits.
    pub fn from_strokes(strokes: Vec<Stroke>) -> Result<Self> {
        check_strokes(strokes.iter().map(Vec::as_slice))?;
        let side = bounds(strokes.iter().flatten().copied()).unwrap_or_default().size().max_side();
        if strokes.iter().map(|stroke| length(stroke)).sum::<f64>() > MAX_OVERDRAWING * side {
            return Err(Error::TooLarge(format!(
                "the strokes are over {MAX_OVERDRAWING} times as long as the sketch's side"
            )));
        }
        Ok(Self::Strokes(strokes))
    }

    /// Accepts rows of red, green, blue and straight alpha bytes, as in the web's `ImageData`.
    pub fn from_rgba(width: u32, height: u32, data: Vec<u8>) -> Result<Self> {
        rgba_image(width, height, data).map(Self::Image)
    }
}

/// Refuses strokes whose points are too many, too far out or not finite.
pub(crate) fn check_strokes<'a>(strokes: impl Iterator<Item = &'a [Point]> + Clone) -> Result<()> {
    let points: usize = strokes.clone().map(<[Point]>::len).sum();
    if points > MAX_POINTS {
        return Err(Error::TooLarge(format!("the sketch has {points} points; the limit is {MAX_POINTS}")));
    }
    let usable = |point: &Point| point.x.abs() <= MAX_COORDINATE && point.y.abs() <= MAX_COORDINATE;
    for (number, stroke) in strokes.enumerate() {
        if let Some(index) = stroke.iter().position(|point| !usable(point)) {
            return Err(Error::InvalidSketch(format!(
                "point {index} of stroke {number} must have finite coordinates within ±{}",
                crate::error::format_number(MAX_COORDINATE)
            )));
        }
    }
    Ok(())
}

/// Refuses an image size that is empty or past [`MAX_PIXELS`]. Call it before decoding or copying pixels.
pub fn check_image_size(width: u32, height: u32) -> Result<()> {
    match u64::from(width) * u64::from(height) {
        0 => Err(Error::InvalidSketch(format!("the image is {width}×{height}, so it has no pixels"))),
        1..=MAX_PIXELS => Ok(()),
        _ => Err(Error::TooLarge(format!(
            "the image is {width}×{height}; the limit is {} megapixels",
            MAX_PIXELS / 1_000_000
        ))),
    }
}

/// Wraps RGBA bytes as an image, if their number fits its size.
pub fn rgba_image(width: u32, height: u32, data: Vec<u8>) -> Result<RgbaImage> {
    check_image_size(width, height)?;
    let (needed, given) = (width as usize * height as usize * 4, data.len());
    RgbaImage::from_raw(width, height, data).filter(|_| given == needed).ok_or_else(|| {
        Error::InvalidSketch(format!("a {width}×{height} RGBA image needs {needed} bytes, but the data has {given}"))
    })
}

/// The smallest box around some points, or `None` if there are none.
pub fn bounds(points: impl IntoIterator<Item = Point>) -> Option<Rect> {
    // Not `union`, whose care for NaN makes four calls a point in wasm.
    let (least, most) = (|a: f64, b: f64| if b < a { b } else { a }, |a: f64, b: f64| if b > a { b } else { a });
    let boxes = points.into_iter().map(|Point { x, y }| Rect::new(x, y, x, y));
    boxes.reduce(|a, b| Rect::new(least(a.x0, b.x0), least(a.y0, b.y0), most(a.x1, b.x1), most(a.y1, b.y1)))
}
