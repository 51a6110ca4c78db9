//! Tells the slash of `1/2` from the middle digit of `112` by its slope, which the reader tends to ignore.

use std::ops::RangeInclusive;

use image::GrayImage;

use super::spelling::{Spelling, pooled};
use super::strip::STEP;

/// The rows of a line's image that digits span, with or without descenders beside them.
const DIGIT_ROWS: RangeInclusive<u32> = 6..=20;
/// Where a glyph's center may be, in pixels from the start of the step at which it is emitted.
const CENTER_OFFSETS: RangeInclusive<u32> = 1..=9;
/// The slopes that are tried, in multiples of `SLOPE_STEP`. A slope is the advance to the right per unit of height.
const SLOPE_INDICES: RangeInclusive<i32> = -5..=15;
const SLOPE_STEP: f64 = 0.04;
/// The slopes whose ink coverage is at least this fraction of the maximum are averaged.
const PLATEAU_FRACTION: f64 = 0.95;
/// The minimum slope of a slash, and the excess over that of a preceding 1 which rules out a second 1.
const MIN_SLASH_SLOPE: f64 = 0.14;
const MIN_SLOPE_CONTRAST: f64 = 0.2;
/// The probability of a slash with that contrast, and without it.
const CONTRASTED_PROBABILITY: f64 = 0.99;
const UNCONTRASTED_PROBABILITY: f64 = 0.55;

/// Moves probability from `112` to `1/2` if the glyph that was read as the middle 1 is slanted.
///
/// `path` has the letters of the best path with their steps, and `image` is what the reader was shown.
pub fn restore_slash<'a>(
    hypotheses: Vec<Spelling>,
    path: impl Iterator<Item = &'a (usize, char)>,
    image: &GrayImage,
) -> Vec<Spelling> {
    let (steps, letters): (Vec<usize>, Vec<char>) = path.copied().filter(|it| it.1 != ' ').unzip();
    let Some(index) = find_slash_candidate(&letters) else { return hypotheses };
    let [previous_slope, slope] = [index - 1, index].map(|index| measure_slope(image, steps[index]));
    if slope < MIN_SLASH_SLOPE {
        return hypotheses;
    }
    let is_contrasted = letters[index - 1] == '1' && slope - previous_slope >= MIN_SLOPE_CONTRAST;
    let probability = if is_contrasted { CONTRASTED_PROBABILITY } else { UNCONTRASTED_PROBABILITY };
    pooled(hypotheses.into_iter().flat_map(|Spelling { text, chance }| {
        let mut letters: Vec<char> = text.chars().filter(|&letter| letter != ' ').collect();
        let Some(index) = find_slash_candidate(&letters) else { return vec![Spelling { text, chance }] };
        letters[index] = '/';
        let fraction = Spelling { text: letters.into_iter().collect(), chance: chance * probability };
        vec![fraction, Spelling { text, chance: chance * (1.0 - probability) }]
    }))
}

/// The index of the first 1 that stands between a digit and the first digit of a possible denominator.
fn find_slash_candidate(letters: &[char]) -> Option<usize> {
    let is_candidate = |window: &[char]| matches!(window, ['1'..='9', '1' | 'l' | 'I', '1'..='9']);
    letters.windows(3).position(is_candidate).map(|start| start + 1)
}

/// The slope of the straight line that covers the most ink near `step`.
fn measure_slope(image: &GrayImage, step: usize) -> f64 {
    let middle_row = f64::from(DIGIT_ROWS.start().midpoint(*DIGIT_ROWS.end()));
    let sum_ink = |center: u32, slope: f64| -> u32 {
        let get_level =
            |y: u32| image.get_pixel_checked((f64::from(center) - slope * (f64::from(y) - middle_row)) as u32, y);
        DIGIT_ROWS.filter_map(get_level).map(|level| u32::from(level[0])).sum()
    };
    let measure_coverage = |slope| CENTER_OFFSETS.map(|offset| sum_ink(step as u32 * STEP + offset, slope)).max();
    let slopes = SLOPE_INDICES.map(|index| f64::from(index) * SLOPE_STEP);
    let mut coverages: Vec<_> = slopes.map(|slope| (slope, f64::from(measure_coverage(slope).unwrap_or(0)))).collect();
    let max_coverage = coverages.iter().map(|it| it.1).fold(0.0, f64::max);
    coverages.retain(|it| it.1 >= PLATEAU_FRACTION * max_coverage);
    coverages.iter().map(|it| it.0).sum::<f64>() / coverages.len() as f64
}
