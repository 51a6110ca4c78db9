//! Estimates the orientation of an image, by reading the same writing in each of the eight and comparing legibility.

use image::{GrayImage, imageops};
use kurbo::Rect;

use super::blocks::{Block, ClassificationGrid};
use super::conventions::LabelConvention;
use super::interpretation::phrases;
use super::phrase::parse;
use super::reader::nearest_blocks;
use super::window::{Component, Window};
use super::{Line, Reader, Spelling, rows, strip};
use crate::ink::Ink;
use crate::photo::Orientation;
use crate::{Look, Result, Symbol};

/// If this fraction of the characters read upright belongs to labels, no other orientation is tried.
const MIN_LEGIBLE_FRACTION: f64 = 0.4;
/// Bounds the cost on a page of prose: the number of blocks, and the width of the rows in each direction in pixels.
const MAX_BLOCK_COUNT: usize = 12;
const MAX_TOTAL_WIDTH_PIXELS: u32 = 800;
/// If no value was read, this width of rows that favors no other orientation ends the comparison.
const MIN_SAMPLE_WIDTH_PIXELS: u32 = 200;
const MAX_ROW_WIDTH_PIXELS: u32 = 320;
/// Blocks above one another are merged across this gap, up to this total height, both in line heights.
const MAX_COLUMN_GAP_HEIGHTS: f64 = 1.4;
const MAX_COLUMN_LENGTH_HEIGHTS: f64 = 12.0;
/// A spelling counts with its probability to this power. Turned writing often reads as some label, but rarely with
/// a probability near 1.
const CONFIDENCE_EXPONENT: i32 = 8;
/// Subtracted for each row, since a line that is split across its direction gives a chance for every character.
const ROW_PENALTY_CHARACTERS: f64 = 0.1;
/// Mirrored images are rarer than rotated ones, so their legibility is multiplied by this.
const MIRROR_WEIGHT: f64 = 0.8;
/// Another orientation is chosen if its legibility is this many times the upright one, plus this many characters.
const MIN_TURN_RATIO: f64 = 1.5;
const MIN_TURN_MARGIN_CHARACTERS: f64 = 2.0;
/// A lower legibility casts no doubt on the upright reading.
const MIN_DOUBT_CHARACTERS: f64 = 0.5;

/// What the writing shows about the orientation of an image.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum OrientationEstimate {
    /// No other orientation is more legible.
    Upright,
    /// Another is more legible, but not clearly.
    Uncertain,
    /// This transform clearly makes it upright.
    Turned(Orientation),
}

/// One row of writing as it lies in the image, scaled for the reader.
struct RowImage {
    image: GrayImage,
    is_vertical: bool,
    /// Its length along the writing, in pixels.
    width: u32,
}

impl Reader {
    /// `lines` are those that were read in `ink` as it is. If they are legible, the network is not run.
    /// With `has_values`, a missed rotation would give wrong numbers, so the comparison never ends early.
    pub(crate) fn estimate_orientation(
        &self,
        ink: &Ink,
        looks: &[Look],
        symbols: &[&Symbol],
        lines: &[Line],
        has_values: bool,
    ) -> Result<OrientationEstimate> {
        if are_lines_legible(lines) {
            return Ok(OrientationEstimate::Upright);
        }
        let mut legibilities: Vec<_> = Orientation::all().map(|orientation| (orientation, 0.0)).collect();
        let mut total_widths = [0; 2];
        // Both directions stop at the same block, so that they cover the same writing.
        for block in merge_columns(nearest_blocks(looks, symbols)).into_iter().take(MAX_BLOCK_COUNT) {
            let rows = crop_rows(ink, looks, &block);
            for (orientation, legibility) in &mut legibilities {
                *legibility += self.measure_legibility(&rows, *orientation)?;
            }
            rows.iter().for_each(|row| total_widths[usize::from(row.is_vertical)] += row.width);
            let width = total_widths[0].max(total_widths[1]);
            let may_end_early = !has_values && width > MIN_SAMPLE_WIDTH_PIXELS;
            if width > MAX_TOTAL_WIDTH_PIXELS
                || (may_end_early && choose_orientation(&legibilities) == OrientationEstimate::Upright)
            {
                break;
            }
        }
        Ok(choose_orientation(&legibilities))
    }

    /// The number of legible label characters in those of `rows` that `orientation` makes horizontal.
    fn measure_legibility(&self, rows: &[RowImage], orientation: Orientation) -> Result<f64> {
        let rows = rows.iter().filter(|row| row.is_vertical == orientation.swaps_axes());
        let images: Vec<GrayImage> = rows.map(|row| orientation.transform_image(&row.image)).collect();
        let character_count: f64 = self.spell(&images)?.iter().map(|spellings| count_label_characters(spellings)).sum();
        Ok(character_count - ROW_PENALTY_CHARACTERS * images.len() as f64)
    }
}

/// `legibilities` starts with that of the upright orientation.
fn choose_orientation(legibilities: &[(Orientation, f64)]) -> OrientationEstimate {
    let upright = legibilities[0].1.max(0.0);
    let (mut best_orientation, mut best) = (Orientation::default(), upright);
    for &(orientation, legibility) in &legibilities[1..] {
        let legibility = legibility * if orientation.is_mirrored { MIRROR_WEIGHT } else { 1.0 };
        if legibility > best {
            (best_orientation, best) = (orientation, legibility);
        }
    }
    if best > MIN_TURN_RATIO * upright + MIN_TURN_MARGIN_CHARACTERS {
        OrientationEstimate::Turned(best_orientation)
    } else if best > upright.max(MIN_DOUBT_CHARACTERS) {
        OrientationEstimate::Uncertain
    } else {
        OrientationEstimate::Upright
    }
}

fn count_characters(text: &str) -> f64 {
    text.chars().filter(|&character| character.is_alphanumeric() || character == '=').count() as f64
}

/// The number of characters of a line that are confidently part of a name or a value.
fn count_label_characters(spellings: &[Spelling]) -> f64 {
    let count = |Spelling { text, chance }: &Spelling| {
        let character_count = count_characters(text);
        let labels = phrases(text).chain(parse(text, &LabelConvention::MOTION).map(|parsed| parsed.0));
        // Most digits are also digits when rotated or mirrored, so a number without a name or unit counts less.
        let counts =
            labels.map(|label| if label.is_unitless { (character_count - 1.0) / 2.0 } else { character_count });
        chance.powi(CONFIDENCE_EXPONENT) * counts.fold(0.0, f64::max)
    };
    spellings.iter().map(count).sum()
}

/// Whether enough of `lines` are labels that run horizontally.
fn are_lines_legible(lines: &[Line]) -> bool {
    let texts = lines.iter().filter_map(|line| line.spellings.first());
    let character_count: f64 = texts.map(|best| count_characters(&best.text).max(1.0)).sum();
    let horizontal = lines.iter().filter(|line| line.height >= line.bounds.height());
    horizontal.map(|line| count_label_characters(&line.spellings)).sum::<f64>() > MIN_LEGIBLE_FRACTION * character_count
}

/// The writing in `block`, split once into horizontal rows and once into vertical ones.
fn crop_rows(ink: &Ink, looks: &[Look], block: &Block) -> Vec<RowImage> {
    let frame = Window::frame(block);
    let Some(window) = Window::open(ink.view(&frame), block, &ClassificationGrid::new(block, &frame, looks)) else {
        return Vec::new();
    };
    let transposed: Vec<Component> = window.components.iter().map(transpose_blot).collect();
    let mut images = Vec::new();
    for (is_vertical, components) in [(false, &window.components), (true, &transposed)] {
        for row in rows::rows(components) {
            let bounds = window.bounds(&row);
            let frame = strip::frame(if is_vertical { transpose_rect(bounds) } else { bounds }, strip::INK_HEIGHT);
            if frame.width > MAX_ROW_WIDTH_PIXELS {
                continue;
            }
            let image = match is_vertical {
                true => imageops::rotate270(&window.turned_picture(ink, &row)),
                false => window.picture(ink, &row, &frame),
            };
            images.push(RowImage { image, is_vertical, width: frame.width });
        }
    }
    images
}

/// Merges blocks that lie above one another, keeping their order. Blocks are formed along horizontal lines, so each
/// character of a vertical line may be one.
fn merge_columns(mut blocks: Vec<Block>) -> Vec<Block> {
    let is_same_column = |a: &Block, b: &Block| {
        let line_height = a.line_height.max(b.line_height);
        let (horizontal_gap, vertical_gap) = rows::gaps(a.bounds, b.bounds);
        a.body.is_none()
            && b.body.is_none()
            && horizontal_gap < 0.0
            && vertical_gap < MAX_COLUMN_GAP_HEIGHTS * line_height
            && a.bounds.union(b.bounds).height() < MAX_COLUMN_LENGTH_HEIGHTS * line_height
    };
    let mut columns = Vec::new();
    while !blocks.is_empty() {
        let mut column = blocks.remove(0);
        while let Some(index) = blocks.iter().position(|block| is_same_column(&column, block)) {
            let block = blocks.remove(index);
            column.bounds = column.bounds.union(block.bounds);
            column.line_height = column.line_height.max(block.line_height);
        }
        columns.push(column);
    }
    columns
}

fn transpose_rect(rect: Rect) -> Rect {
    Rect::new(rect.y0, rect.x0, rect.y1, rect.x1)
}

/// Only the bounds are transposed: rows are formed from them, and from the number of pixels.
fn transpose_blot(component: &Component) -> Component {
    Component { bounds: transpose_rect(component.bounds), pixels: component.pixels.clone(), ..*component }
}
