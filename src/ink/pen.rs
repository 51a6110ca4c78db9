//! Ink that came from strokes. They are drawn afresh for each view, so they are sharp at any scale.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;

use image::GrayImage;
use kurbo::{Point, Rect};
use tiny_skia::{FillRule, IntSize, LineCap, LineJoin, Mask, PathBuilder, Transform};

use super::Frame;
use super::islands::islands;
use crate::sketch::bounds;
use crate::statistics::median;

/// The width of a stroke in a view, in pixels: the middle of what the detector was trained on.
const PEN_WIDTH: f32 = 1.7;
/// Points closer than this many pixels add nothing to the picture.
const DETAIL: f64 = 0.5;
/// The middling stroke, such as a letter's, can be told from a dot when it is this many pixels across.
const LEGIBLE_STROKE: f64 = 7.0;
/// A stroke below this share of the largest is a dot, and says nothing about scale.
const DOT: f64 = 0.005;
/// A stroke thinner than this share of its length is a straight line.
const STRAIGHT: f64 = 0.08;
/// Ink further apart than this many middling strokes is not one drawing.
const ISLAND_GAP: f64 = 10.0;

/// Strokes in the order drawn.
pub struct Pen<'a>(Vec<Line<'a>>);

struct Line<'a> {
    points: &'a [Point],
    bounds: Rect,
    mark: OnceLock<u64>,
}

impl<'a> Pen<'a> {
    /// Strokes with no points are left out.
    pub fn new(strokes: impl IntoIterator<Item = &'a [Point]>) -> Self {
        let line =
            |points: &'a [Point]| Some(Line { points, bounds: bounds(points.iter().copied())?, mark: OnceLock::new() });
        Self(strokes.into_iter().filter_map(line).collect())
    }

    pub(crate) fn strokes(&self) -> Vec<&'a [Point]> {
        self.0.iter().map(|line| line.points).collect()
    }

    pub(super) fn extents(&self) -> Vec<Rect> {
        let boxes = self.0.iter().map(|line| line.bounds).collect();
        self.typical_size().map_or_else(Vec::new, |size| islands(boxes, ISLAND_GAP * size))
    }

    pub(super) fn legible_scale(&self) -> f64 {
        self.typical_size().map_or(0.0, |size| LEGIBLE_STROKE / size)
    }

    /// The median size of the strokes that are more than dots.
    fn typical_size(&self) -> Option<f64> {
        // A joined-up word is as large as it is tall, and a straight line as it is long.
        let size = |line: &Line| {
            let (long, short) = (line.bounds.size().max_side(), line.bounds.size().min_side());
            if short > STRAIGHT * long { long.min(1.5 * short) } else { long }
        };
        let sizes: Vec<f64> = self.0.iter().map(size).collect();
        let dot = DOT * sizes.iter().copied().fold(0.0, f64::max);
        median(sizes.into_iter().filter(|&size| size > dot))
    }

    fn within(&self, frame: &Frame) -> impl Iterator<Item = &Line<'a>> {
        let region = frame.region();
        self.0.iter().filter(move |line| line.bounds.overlaps(region))
    }

    /// For each stroke that a frame shows, a number that tells it from any other.
    pub(crate) fn marks(&self, frame: &Frame) -> Vec<u64> {
        let mark = |points: &[Point]| {
            let mut hasher = DefaultHasher::new();
            points.iter().for_each(|point| [point.x.to_bits(), point.y.to_bits()].hash(&mut hasher));
            hasher.finish()
        };
        self.within(frame).map(|line| *line.mark.get_or_init(|| mark(line.points))).collect()
    }

    pub(crate) fn view(&self, frame: &Frame) -> GrayImage {
        self.draw(frame, PEN_WIDTH)
    }

    /// The same, from a view that has the first so many of the frame's strokes.
    pub(crate) fn view_over(&self, view: GrayImage, frame: &Frame, drawn: usize) -> GrayImage {
        draw_on(view, self.within(frame).skip(drawn), frame, PEN_WIDTH)
    }

    /// Draws the strokes that a frame shows, with a round pen so many pixels wide.
    pub fn draw(&self, frame: &Frame, width: f32) -> GrayImage {
        draw_on(GrayImage::new(frame.width, frame.height), self.within(frame), frame, width)
    }
}

fn draw_on<'a>(view: GrayImage, lines: impl Iterator<Item = &'a Line<'a>>, frame: &Frame, width: f32) -> GrayImage {
    let mask = IntSize::from_wh(frame.width, frame.height).and_then(|size| Mask::from_vec(view.into_raw(), size));
    let Some(mut mask) = mask else { return GrayImage::new(frame.width, frame.height) };
    let pen = tiny_skia::Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Default::default() };
    let to_pixels = frame.to_pixels();
    for line in lines {
        if let Some(outline) =
            path(line.points.iter().map(|&point| to_pixels * point)).and_then(|p| p.stroke(&pen, 1.0))
        {
            mask.fill_path(&outline, FillRule::Winding, true, Transform::identity());
        }
    }
    GrayImage::from_raw(frame.width, frame.height, mask.take()).unwrap_or_default()
}

fn path(mut points: impl Iterator<Item = Point>) -> Option<tiny_skia::Path> {
    let mut last = points.next()?;
    let mut path = PathBuilder::new();
    path.move_to(last.x as f32, last.y as f32);
    // A segment of no length, so that a tap leaves a dot.
    path.line_to(last.x as f32, last.y as f32);
    for point in points {
        if point.distance_squared(last) >= DETAIL * DETAIL {
            path.line_to(point.x as f32, point.y as f32);
            last = point;
        }
    }
    path.finish()
}
