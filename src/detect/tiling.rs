//! Covers part of a sketch with pictures of sizes that the models take.

use image::GrayImage;
use kurbo::{Rect, Size};

use crate::ink::Frame;

/// A tile's sides are multiples of this many pixels: the stride of the networks' coarsest level.
const STEP: u32 = 32;
/// A thinner tile shows too little around its ink, and a longer one takes too much memory.
const LEAST_SIDE: u32 = 128;
const MOST_SIDE: u32 = 832;
/// Tiles share this many pixels, so that each cell is judged with half of it as context.
const OVERLAP: u32 = 96;
/// Blank pixels kept around the region, so that no symbol touches the edge.
const MARGIN: f64 = 6.0;
/// The scale may give way by this factor if that saves a step.
const GIVE: f64 = 1.1;
/// A tile with no ink this strong is not worth a run.
const FAINT: u8 = 40;
/// An anchored frame has one of this many scales to a doubling.
const SCALES: f64 = 4.0;

/// A frame, cut into equal tiles that overlap.
#[derive(Debug, Clone, Copy)]
pub struct Tiling {
    /// What all tiles together show.
    pub frame: Frame,
    tile: (u32, u32),
    counts: (u32, u32),
}

/// A tile's place along one side, in pixels: where it starts, and the stretch for which it is the best judge.
#[derive(Clone, PartialEq)]
pub(crate) struct Span {
    pub start: u32,
    pub trusted: std::ops::Range<u32>,
}

impl Tiling {
    /// The cheapest cover of `region` at about `scale`.
    pub fn new(region: Rect, scale: f64) -> Self {
        let (tile, counts, [width, height]) =
            cover(region.size() * scale / GIVE + Size::new(2.0 * MARGIN, 2.0 * MARGIN));
        let fit = |side: u32, length: f64| (f64::from(side) - 2.0 * MARGIN) / length;
        let scale = scale.min(fit(width, region.width())).min(fit(height, region.height()));
        Self { frame: Frame::around(region.center(), scale, width, height), tile, counts }
    }

    /// A cover that stays as it is while the region and the scale change a little, as they do with each stroke.
    pub fn anchored(region: Rect, scale: f64) -> Self {
        let (scale, grid) = ((((scale / GIVE).log2() * SCALES).ceil() / SCALES).exp2(), f64::from(STEP / 2));
        let pixels = region.scale_from_origin(scale).inflate(MARGIN, MARGIN);
        let pixels = pixels.scale_from_origin(grid.recip()).expand().scale_from_origin(grid);
        let (tile, counts, [width, height]) = cover(pixels.size());
        let centre = (pixels.center().to_vec2() / scale).to_point();
        Self { frame: Frame::around(centre, scale, width, height), tile, counts }
    }

    /// Each tile of a view of the frame that is worth a run, and where it lies across and down.
    pub(crate) fn inked_tiles(&self, view: &GrayImage) -> impl Iterator<Item = ((Span, Span), GrayImage)> {
        let (width, height) = self.tile;
        self.tiles().filter_map(move |(xs, ys)| {
            let rows = view.chunks(view.width() as usize).skip(ys.start as usize).take(height as usize);
            let rows: Vec<&[u8]> = rows.map(|row| &row[xs.start as usize..][..width as usize]).collect();
            let tile = GrayImage::from_raw(width, height, rows.concat())?;
            tile.iter().any(|&level| level >= FAINT).then_some(((xs, ys), tile))
        })
    }

    fn tiles(&self) -> impl Iterator<Item = (Span, Span)> {
        let spans = |side: u32, count: u32| {
            (0..count).map(move |index| {
                let start = index * (side - OVERLAP);
                let shared = |is_outer: bool| if is_outer { 0 } else { OVERLAP / 2 };
                Span { start, trusted: start + shared(index == 0)..start + side - shared(index + 1 == count) }
            })
        };
        let rows = spans(self.tile.1, self.counts.1);
        rows.flat_map(move |row| spans(self.tile.0, self.counts.0).map(move |column| (column, row.clone())))
    }
}

/// The size of a tile, the numbers of them and the size of them all, for at least so many pixels.
fn cover(needed: Size) -> ((u32, u32), (u32, u32), [u32; 2]) {
    let [across, down] = [needed.width, needed.height].map(|needed| {
        let fresh = (needed.ceil() as u32).max(LEAST_SIDE) - OVERLAP;
        let count = fresh.div_ceil(MOST_SIDE - OVERLAP);
        let side = fresh.div_ceil(count).next_multiple_of(STEP);
        (side + OVERLAP, count, count * side + OVERLAP)
    });
    ((across.0, down.0), (across.1, down.1), [across.2, down.2])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn tiles_answer_once_for_every_pixel_of_the_region(width in 0.0..3e3, height in 0.0..3e3, scale in 0.05..1.0) {
            let region = Rect::new(-40.0, 7.0, width - 40.0, height + 7.0);
            for tiling in [Tiling::new(region, scale), Tiling::anchored(region, scale)] {
                prop_assert!(tiling.frame.region().contains_rect(region));
                prop_assert!(tiling.frame.scale >= scale / GIVE - 1e-9);
                let answered: usize = tiling.tiles().map(|(x, y)| x.trusted.len() * y.trusted.len()).sum();
                prop_assert_eq!(answered, (tiling.frame.width * tiling.frame.height) as usize);
            }
        }
    }
}
