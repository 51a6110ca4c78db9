//! Draws a board's strokes on its photo, so that both are recognized as one image.

use image::{Rgba, RgbaImage, imageops};
use kurbo::{Rect, Vec2};
use tiny_skia::{LineCap, LineJoin, Paint, PathBuilder, PixmapMut, Stroke, Transform};

use super::InkStroke;
use crate::Result;
use crate::sketch::{bounds, check_image_size};

/// How far strokes may extend the image past an edge of the photo, in pixels.
const MAX_EXTENSION_PIXELS: f64 = 1024.0;
/// The paper's color is taken from a grid of this many samples on a side.
const PAPER_GRID_SIDE: u32 = 32;

/// Returns the image, and the position of its top left corner in the photo's coordinates.
pub(super) fn draw_strokes(photo: RgbaImage, strokes: &[InkStroke]) -> Result<(RgbaImage, Vec2)> {
    if strokes.is_empty() {
        return Ok((photo, Vec2::ZERO));
    }
    let photo_bounds = Rect::new(0.0, 0.0, photo.width().into(), photo.height().into());
    let stroke_bounds = strokes.iter().filter_map(|it| Some(bounds(it.points.iter().copied())?.inset(it.width / 2.0)));
    let area = stroke_bounds.fold(photo_bounds, |a, b| a.union(b));
    let area = area.intersect(photo_bounds.inset(MAX_EXTENSION_PIXELS)).expand();
    let (width, height) = (area.width() as u32, area.height() as u32);
    check_image_size(width, height)?;

    let [red, green, blue] = estimate_paper_color(&photo);
    let mut image = RgbaImage::from_pixel(width, height, Rgba([red, green, blue, u8::MAX]));
    imageops::overlay(&mut image, &photo, -area.x0 as i64, -area.y0 as i64);
    let is_paper_dark = u32::from(red) + u32::from(green) + u32::from(blue) < 3 * 128;
    let mut paint = Paint::default();
    paint.set_color(if is_paper_dark { tiny_skia::Color::WHITE } else { tiny_skia::Color::BLACK });
    let origin = area.origin().to_vec2();
    // The image is opaque, so its pixels are also premultiplied ones.
    if let Some(mut pixmap) = PixmapMut::from_bytes(&mut image, width, height) {
        strokes.iter().for_each(|stroke| _ = draw_stroke(&mut pixmap, stroke, origin, &paint));
    }
    Ok((image, origin))
}

fn draw_stroke(pixmap: &mut PixmapMut, stroke: &InkStroke, origin: Vec2, paint: &Paint) -> Option<()> {
    let mut path = PathBuilder::new();
    let start = *stroke.points.first()? - origin;
    path.move_to(start.x as f32, start.y as f32);
    // The first segment has no length, so a single point is drawn as a dot.
    stroke.points.iter().map(|&point| point - origin).for_each(|point| path.line_to(point.x as f32, point.y as f32));
    let pen = Stroke {
        width: stroke.width as f32,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    pixmap.stroke_path(&path.finish()?, paint, &pen, Transform::identity(), None);
    Some(())
}

/// Most of a drawing is paper, so the median of each channel is the paper's. Transparent pixels count as white.
fn estimate_paper_color(photo: &RgbaImage) -> [u8; 3] {
    let position = |index: u32, side: u32| (u64::from(index) * u64::from(side) / u64::from(PAPER_GRID_SIDE)) as u32;
    let samples = (0..PAPER_GRID_SIDE.pow(2)).map(|index| {
        photo[(position(index % PAPER_GRID_SIDE, photo.width()), position(index / PAPER_GRID_SIDE, photo.height()))]
    });
    [0, 1, 2].map(|channel| {
        let mut levels: Vec<u8> =
            samples.clone().map(|pixel| if pixel[3] < 128 { u8::MAX } else { pixel[channel] }).collect();
        levels.sort_unstable();
        levels[levels.len() / 2]
    })
}
