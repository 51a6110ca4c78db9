//! Ink that came from pixels.

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::{GrayImage, RgbaImage, imageops};
use kurbo::{Rect, Size, TranslateScale};

use super::flatten::{Cells, flatten};
use super::{Frame, gray};
use crate::photo::Orientation;

/// Larger photos are shrunk to about this many pixels: a 1080p frame is kept whole.
const WORKING_PIXELS: f64 = 2.2e6;
/// At this scale, writing that a camera only just resolves still shows as writing.
const LEGIBLE_SCALE: f64 = 0.28;
/// Ink fainter than this is taken for noise, and contrast is never stretched past it.
const FAINTEST_INK: u8 = 24;
/// The darkest this share of a view is full ink.
const FULL_INK_SHARE: f64 = 0.003;
/// The extent is found in cells, this many to a side.
const EXTENT_CELLS: f64 = 48.0;

/// An image with its light and polarity flattened.
pub struct Scan {
    ink: GrayImage,
    to_sketch: TranslateScale,
}

impl Scan {
    /// Flattens a photo, scan or screenshot.
    pub fn new(image: &RgbaImage) -> Self {
        let shrink = (f64::from(image.width()) * f64::from(image.height()) / WORKING_PIXELS).sqrt().ceil().max(1.0);
        Self { to_sketch: TranslateScale::scale(shrink), ..Self::from_gray(gray(image, shrink as u32)) }
    }

    /// Flattens one region of an image, which keeps more of its detail.
    pub fn within(image: &RgbaImage, region: Rect) -> Self {
        let region = region.expand().intersect(area(image.dimensions()));
        if region.is_zero_area() {
            return Self::from_gray(GrayImage::new(1, 1));
        }
        let [left, top, width, height] = [region.x0, region.y0, region.width(), region.height()].map(|n| n as u32);
        let scan = Self::new(&imageops::crop_imm(image, left, top, width, height).to_image());
        Self { to_sketch: TranslateScale::translate(region.origin().to_vec2()) * scan.to_sketch, ..scan }
    }

    /// Flattens `region` of an image, or all of it.
    pub(crate) fn of_region(image: &RgbaImage, region: Option<Rect>) -> Self {
        region.map_or_else(|| Self::new(image), |region| Self::within(image, region))
    }

    /// The scan of the same image, whose size is `image_size`, after it is rotated or mirrored.
    pub(crate) fn reorient(&self, orientation: Orientation, image_size: Size) -> Self {
        let covered =
            orientation.to_affine(image_size).transform_rect_bbox(self.to_sketch * area(self.ink.dimensions()));
        let to_sketch = TranslateScale::new(covered.origin().to_vec2(), self.to_sketch.scale);
        Self { ink: orientation.transform_image(&self.ink), to_sketch }
    }

    /// Flattens a grey picture at its own size.
    pub fn from_gray(gray: GrayImage) -> Self {
        Self { ink: flatten(gray), to_sketch: TranslateScale::default() }
    }

    /// The least scale at which small writing survives.
    pub fn legible_scale(&self) -> f64 {
        LEGIBLE_SCALE / self.to_sketch.scale
    }

    /// The box around every cell with an edge in it, or `None` for a blank page.
    pub fn extent(&self) -> Option<Rect> {
        let cells: Vec<_> = Cells::new(&self.ink, EXTENT_CELLS)
            .all()
            .map(|cell| {
                let [left, top, right, bottom] =
                    [cell.xs.start, cell.ys.start, cell.xs.end, cell.ys.end].map(f64::from);
                (cell.contrast(), Rect::new(left, top, right, bottom))
            })
            .collect();
        // Ruling and grain are far weaker than the strongest edge; thin lines beside bold ones are not.
        let threshold = FAINTEST_INK.max(cells.iter().map(|cell| cell.0).max()? / 4);
        let drawn = cells.iter().filter(|cell| cell.0 >= threshold).map(|cell| cell.1);
        drawn.reduce(|a, b| a.union(b)).map(|extent| self.to_sketch * extent)
    }

    /// The ink within a frame, with its contrast stretched. Beyond the image's edges is blank paper.
    pub fn view(&self, frame: &Frame) -> GrayImage {
        let mut view = GrayImage::new(frame.width, frame.height);
        let whole = area(self.ink.dimensions());
        let shown = frame.region().intersect(self.to_sketch * whole);
        let target = (frame.to_pixels() * shown).round();
        if target.width() >= 1.0 && target.height() >= 1.0 {
            let source = (self.to_sketch.inverse() * frame.to_sketch() * target).intersect(whole);
            let part = resize(&self.ink, source, target.width() as u32, target.height() as u32);
            imageops::replace(&mut view, &part, target.x0 as i64, target.y0 as i64);
        }
        stretch_contrast(&mut view);
        view
    }
}

fn area((width, height): (u32, u32)) -> Rect {
    Size::new(width.into(), height.into()).to_rect()
}

/// Resamples part of a picture, averaging where it shrinks. A part with no area is blank.
pub(super) fn resize(picture: &GrayImage, part: Rect, width: u32, height: u32) -> GrayImage {
    let mut resized = GrayImage::new(width, height);
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Hamming));
    let options = options.crop(part.x0, part.y0, part.width(), part.height());
    if let Ok(from) = TypedImageRef::<U8>::from_buffer(picture.width(), picture.height(), picture)
        && let Ok(mut to) = TypedImage::<U8>::from_buffer(width, height, &mut resized)
    {
        Resizer::new().resize_typed(&from, &mut to, &options).ok();
    }
    resized
}

/// Makes the strongest ink full, and lifts faint lines so that they survive beside bold ones.
fn stretch_contrast(view: &mut GrayImage) {
    let mut counts = [0_usize; 256];
    view.iter().for_each(|&value| counts[usize::from(value)] += 1);
    let mut darker = 0;
    let full = (FAINTEST_INK..=u8::MAX).rev().find(|&value| {
        darker += counts[usize::from(value)];
        darker as f64 >= FULL_INK_SHARE * view.len() as f64
    });
    let full = f32::from(full.unwrap_or(FAINTEST_INK));
    let curve: [u8; 256] = std::array::from_fn(|value| {
        let level = (value as f32 / full).min(1.0);
        (255.0 * 1.6 * level / (1.0 + 0.6 * level)).round() as u8
    });
    view.iter_mut().for_each(|value| *value = curve[usize::from(*value)]);
}
