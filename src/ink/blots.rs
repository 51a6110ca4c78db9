//! Finds the pieces of a mostly blank picture. It works on runs of pixels, so the blank costs next to nothing.

use std::ops::Range;

use image::GrayImage;
use imageproc::union_find::DisjointSetForest;

/// Calls `visit` with the indices of each eight-connected blot of one level other than zero. Blots come in the
/// reading order of their first pixels, and their pixels in reading order too.
pub fn for_each_blot(picture: &GrayImage, mut visit: impl FnMut(&[usize])) {
    let (levels, width) = (picture.as_raw(), picture.width().max(1) as usize);
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (row, line) in levels.chunks(width).enumerate() {
        let mut end = 0;
        while let Some(start) = line[end..].iter().position(|&level| level != 0).map(|blank| end + blank) {
            end = start + line[start..].iter().take_while(|&&level| level == line[start]).count();
            runs.push(row * width + start..row * width + end);
        }
    }
    let (mut sets, mut first_above) = (DisjointSetForest::new(runs.len()), 0);
    for (number, run) in runs.iter().enumerate().filter(|(_, run)| run.start >= width) {
        let row_start = run.start - run.start % width;
        let above = (run.start - 1).max(row_start) - width..(run.end + 1).min(row_start + width) - width;
        while runs[first_above].end <= above.start {
            first_above += 1;
        }
        let touching = (first_above..number).take_while(|&other| runs[other].start < above.end);
        touching
            .filter(|&other| levels[runs[other].start] == levels[run.start])
            .for_each(|other| sets.union(number, other));
    }
    let mut firsts = vec![None; runs.len()];
    let mut order: Vec<(usize, usize)> =
        (0..runs.len()).map(|run| (*firsts[sets.root(run)].get_or_insert(run), run)).collect();
    order.sort_unstable();
    let mut blot = Vec::new();
    for members in order.chunk_by(|a, b| a.0 == b.0) {
        blot.clear();
        members.iter().for_each(|&(_, run)| blot.extend(runs[run].clone()));
        visit(&blot);
    }
}

#[cfg(test)]
mod tests {
    use image::Luma;
    use imageproc::region_labelling::{Connectivity, connected_components};
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn blots_are_those_that_imageproc_labels(width in 1..9_u32, levels in prop::collection::vec(0..3_u8, 16..64)) {
            let picture = GrayImage::from_fn(width, levels.len() as u32 / width, |x, y| Luma([levels[(y * width + x) as usize]]));
            let (mut labels, mut count) = (vec![0; picture.len()], 0);
            for_each_blot(&picture, |blot| {
                count += 1;
                blot.iter().for_each(|&index| labels[index] = count);
            });
            prop_assert_eq!(labels, connected_components(&picture, Connectivity::Eight, Luma([0])).into_raw());
        }
    }
}
