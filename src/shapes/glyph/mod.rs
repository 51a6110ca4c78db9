//! A drawing of one object, brought to a standard place, size and spacing of points.

pub(crate) mod chain;
pub(crate) mod polyline;

mod trace;

use kurbo::{Affine, Point, Rect, TranslateScale, Vec2};
pub use trace::strokes_of;

use crate::sketch::bounds;
use crate::{Error, Result, Stroke};

/// The distance between a glyph's points, in glyph sizes: finer than the smallest detail that people draw on purpose.
pub const STEP: f64 = 1.0 / 64.0;
/// The most ink in one object, in glyph sizes. A heavily shaded doodle has about 100.
pub const MAX_INK: f64 = 1000.0;
/// The most strokes in one object.
pub const MAX_STROKES: usize = 2000;
/// Ink farther than this from the middle, in standard deviations, is a stray mark and does not set the size.
const STRAY: f64 = 3.5;
/// A thinner glyph is stretched as if it were this thick, in glyph sizes, so that a line's wobble stays small.
const THINNEST: f64 = 0.15;

/// Strokes centred on the origin, whose box has a longer side of 1, with a point every [`STEP`].
#[derive(Debug, Clone)]
pub struct Glyph {
    /// No stroke is empty. A dot is a stroke of one point.
    pub strokes: Vec<Stroke>,
    /// The box around the ink, without stray marks.
    pub bounds: Rect,
    /// Takes the glyph back to where it was drawn.
    pub to_sketch: TranslateScale,
}

impl Glyph {
    /// Refuses a drawing without ink, or with more than one object can hold.
    pub fn new(strokes: &[Stroke]) -> Result<Self> {
        let Some(whole) = bounds(strokes.iter().flatten().copied()) else {
            return Err(Error::InvalidSketch("the sketch has no ink".into()));
        };
        if strokes.len() > MAX_STROKES {
            let count = strokes.len();
            return Err(Error::TooLarge(format!("the shape has {count} strokes; the limit is {MAX_STROKES}")));
        }
        let rough = place(strokes, frame(whole))?;
        let body = frame(whole) * without_strays(&rough);
        let to_sketch = frame(body);
        Ok(Self { strokes: place(strokes, to_sketch)?, bounds: to_sketch.inverse() * body, to_sketch })
    }

    /// Widens the shorter side towards a square: not at all at 0, and fully at 1. People vary proportions freely.
    pub fn squaring(&self, share: f64) -> Affine {
        let stretch = |side: f64| side.max(THINNEST).powf(-share);
        Affine::scale_non_uniform(stretch(self.bounds.width()), stretch(self.bounds.height()))
    }
}

fn frame(bounds: Rect) -> TranslateScale {
    let size = bounds.size().max_side();
    TranslateScale::new(bounds.center().to_vec2(), if size.is_normal() { size } else { 1.0 })
}

fn place(strokes: &[Stroke], to_sketch: TranslateScale) -> Result<Vec<Stroke>> {
    let to_glyph = |point: &Point| ((point.to_vec2() - to_sketch.translation) / to_sketch.scale).to_point();
    let mut ink = 0.0;
    let placed = strokes.iter().filter(|stroke| !stroke.is_empty()).map(|stroke| {
        let stroke: Stroke = stroke.iter().map(to_glyph).collect();
        let length = crate::geometry::length(&stroke);
        ink += length;
        if ink > MAX_INK {
            return Err(Error::TooLarge(format!("the shape's ink is over {MAX_INK} times as long as the shape")));
        }
        Ok(match (length / STEP).round() as usize {
            0 => vec![polyline::centroid(&stroke)],
            steps => polyline::resample(&stroke, steps + 1),
        })
    });
    placed.collect()
}

fn without_strays(strokes: &[Stroke]) -> Rect {
    let points = strokes.concat();
    let middle = polyline::centroid(&points);
    let variance = points.iter().map(|&point| (point - middle).hypot2()).sum::<f64>() / points.len() as f64;
    let reach = Vec2::splat(STRAY * (variance / 2.0).sqrt().max(THINNEST));
    let usual = Rect::from_points(middle - reach, middle + reach);
    let near = strokes.iter().filter(|stroke| stroke.iter().any(|&point| usual.contains(point)));
    bounds(near.flatten().copied()).unwrap_or(usual)
}
