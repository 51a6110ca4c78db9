//! The second opinion: a symbol's own ink, cut out of its lines and words, and judged by where it runs which way.

use kurbo::Affine;

use super::distort::mapped;
use super::fit::Cutting;
use super::head::{Head, Input};
use crate::shapes::{Glyph, rasterize};

/// The shape library's raster is pooled from this many cells to a side, to [`POOLED`].
const RASTER: usize = 32;
const POOLED: usize = 8;
const DIRECTIONS: usize = 4;
const OUTLINE: usize = DIRECTIONS * POOLED * POOLED;
const HIDDEN: usize = 48;
/// How far a symbol is stretched towards a square. A box grows with what is written in it, and stays the same symbol.
const SQUARING: f64 = 0.4;
/// How much the symbol's ink, the words in it and its proportions count.
const GAINS: [f32; 3] = [10.0, 5.0, 3.0];

pub fn new_head(kinds: usize) -> Head {
    Head::new(2 * OUTLINE + 1, HIDDEN, kinds)
}

/// `None` if the cutting holds no ink, or more than a symbol can.
pub fn describe(cutting: &Cutting) -> Option<Input> {
    let (width, height) = (cutting.bounds.width(), cutting.bounds.height());
    let aspect = ((width + 0.05 * height) / (height + 0.05 * width)).max(0.05);
    let squaring = Affine::scale_non_uniform(1.0, aspect.powf(SQUARING));
    let own = Glyph::new(&mapped(&cutting.own, |point| squaring * point)).ok()?;
    let words = Glyph::new(&cutting.words).map_or(vec![0.0; OUTLINE], |words| outline(&words));
    let parts = [outline(&own), words, vec![aspect.ln() as f32]].into_iter().zip(GAINS);
    let features = parts.flat_map(|(values, gain)| values.into_iter().map(move |value| value * gain));
    Some(Input { features: features.collect(), prior: 0.0 })
}

/// Roughly where the ink runs in each direction, as a unit vector.
fn outline(glyph: &Glyph) -> Vec<f32> {
    const POOL: f32 = (RASTER / POOLED) as f32;
    let mut pooled = vec![0.0; OUTLINE];
    let shares = |cell: usize| {
        let at = ((cell as f32 + 0.5) / POOL - 0.5).clamp(0.0, POOLED as f32 - 1.001);
        [(at as usize, 1.0 - at.fract()), (at as usize + 1, at.fract())]
    };
    for (index, ink) in rasterize(glyph).into_iter().enumerate().filter(|it| it.1 > 0.0) {
        for (row, down) in shares(index / RASTER % RASTER) {
            for (column, across) in shares(index % RASTER) {
                pooled[(index / (RASTER * RASTER) * POOLED + row) * POOLED + column] += ink * down * across;
            }
        }
    }
    let total = pooled.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    pooled.into_iter().map(|ink| (ink / total).sqrt()).collect()
}
