//! Recognizes a scan or a screenshot from a few hundred pixels, so that it is not searched for a board.

use image::RgbaImage;

use super::planes::quantile;

/// Samples along each side of the image.
const SAMPLES_PER_SIDE: u32 = 24;
/// The largest difference in any channel between two samples of the same paper, in levels. A camera's noise and
/// shading exceed it.
const MAX_PAPER_DIFFERENCE: u8 = 2;
/// The fraction of the border that must be that paper. Ink may touch the border.
const MIN_BORDER_FRACTION: f64 = 0.9;
/// The same for the whole image. It leaves less than the smallest board, so a uniform desk is never taken for paper.
const MIN_IMAGE_FRACTION: f64 = 0.92;

/// Whether one uniform paper fills most of `image` and runs out to its border, which leaves no room for a board's edge.
pub(super) fn is_uniform_paper(image: &RgbaImage) -> bool {
    let last = SAMPLES_PER_SIDE - 1;
    let grid = (0..=last).flat_map(|row| (0..=last).map(move |column| (column, row)));
    let border = grid.clone().filter(|&(column, row)| column % last == 0 || row % last == 0);
    let get_sample = |(column, row): (u32, u32)| {
        let scale = |index: u32, side: u32| index * side.saturating_sub(1) / last;
        image.get_pixel_checked(scale(column, image.width()), scale(row, image.height())).map_or([0; 4], |it| it.0)
    };
    let [all_samples, border_samples]: [Vec<_>; 2] = [grid.map(get_sample).collect(), border.map(get_sample).collect()];
    let paper = [0, 1, 2, 3].map(|channel| quantile(all_samples.iter().map(|sample| sample[channel]), 0.5));
    let is_paper = |sample: &&[u8; 4]| sample.iter().zip(paper).all(|(a, b)| a.abs_diff(b) <= MAX_PAPER_DIFFERENCE);
    let get_fraction = |samples: &[[u8; 4]]| samples.iter().filter(is_paper).count() as f64 / samples.len() as f64;
    get_fraction(&border_samples) >= MIN_BORDER_FRACTION && get_fraction(&all_samples) >= MIN_IMAGE_FRACTION
}
