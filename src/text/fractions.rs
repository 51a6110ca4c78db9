//! Finds fractions whose terms are not level, which would otherwise be read as two lines or as one number.

use kurbo::{Point, Rect};

use super::rows::gaps;
use super::spelling::{Spelling, pooled};
use super::window::Component;

/// The limits of a bar's width, in letter heights, and its minimum aspect ratio.
const BAR_WIDTH_HEIGHTS: std::ops::Range<f64> = 0.25..3.0;
const MIN_BAR_ASPECT: f64 = 2.0;
/// A glyph of a term is at least this high and at most this far from the bar, in letter heights.
const MIN_GLYPH_HEIGHTS: f64 = 0.35;
const MAX_GAP_HEIGHTS: f64 = 0.6;
/// A slash advances at least this far for each unit of height, which is about 13°.
const MIN_SLASH_SLOPE: f64 = 0.23;
/// The maximum RMS distance of its pixels from its axis, as a fraction of its height.
const MAX_SLASH_DEVIATION: f64 = 0.065;
/// The terms of `½` stay this fraction of the slash's height away from its opposite end.
const MIN_TERM_OFFSET: f64 = 0.3;
/// The number of hypotheses that are kept for each segment of a row.
const MAX_SEGMENT_HYPOTHESES: usize = 5;

/// A fraction whose terms are not level, as indices of connected components.
pub struct StackedFraction {
    /// A horizontal bar, or the slash of `½`.
    pub bar: usize,
    pub numerator: Vec<usize>,
    pub denominator: Vec<usize>,
}

impl StackedFraction {
    pub fn iter_terms(&self) -> impl Iterator<Item = usize> {
        self.numerator.iter().chain(&self.denominator).copied()
    }

    /// Splits `row` into what precedes the fraction, its two terms, and what follows it.
    pub fn split_row(&self, row: &[usize], components: &[Component]) -> [Vec<usize>; 4] {
        let others = row.iter().filter(|&&index| index != self.bar && self.iter_terms().all(|term| term != index));
        let get_x = |index: usize| components[index].bounds.center().x;
        let (before, after) = others.partition(|&&index| get_x(index) < get_x(self.bar));
        [before, self.numerator.clone(), self.denominator.clone(), after]
    }
}

/// Joins the hypotheses for the segments of [`StackedFraction::split_row`].
pub fn join_segments(segments: [Vec<Spelling>; 4]) -> Vec<Spelling> {
    let mut joined = vec![Spelling { text: String::new(), chance: 1.0 }];
    for (hypotheses, separator) in segments.iter().zip(["", "", "/", ""]).filter(|it| !it.0.is_empty()) {
        let extend = |head: &Spelling, tail: &Spelling| Spelling {
            text: format!("{}{separator}{}", head.text, tail.text),
            chance: head.chance * tail.chance,
        };
        let tails = &hypotheses[..hypotheses.len().min(MAX_SEGMENT_HYPOTHESES)];
        joined = pooled(joined.iter().flat_map(|head| tails.iter().map(move |tail| extend(head, tail))));
        joined.truncate(MAX_SEGMENT_HYPOTHESES.pow(2));
    }
    joined
}

pub fn find_stacked_fractions(components: &[Component], letter_height: f64) -> Vec<StackedFraction> {
    let is_bar = |component: &Component| {
        BAR_WIDTH_HEIGHTS.contains(&(component.bounds.width() / letter_height))
            && component.bounds.width() > MIN_BAR_ASPECT * component.bounds.height()
    };
    // One stroke of an equals sign may have the letters of other lines above and below it.
    let has_twin = |bar: usize| {
        components.iter().enumerate().any(|(index, other)| {
            let (across, down) = gaps(components[bar].bounds, other.bounds);
            let is_aligned = across < -components[bar].bounds.width() / 2.0 && down < MAX_GAP_HEIGHTS * letter_height;
            index != bar && is_bar(other) && is_aligned
        })
    };
    let find_fraction = |bar: usize| {
        let is_horizontal = is_bar(&components[bar]) && !has_twin(bar);
        let is_term = if is_horizontal {
            is_over_or_under
        } else {
            is_slash(&components[bar]).then_some(is_raised_or_lowered)?
        };
        let bounds = components[bar].bounds;
        let terms = (0..components.len()).filter(|&index| {
            let Component { bounds: glyph, is_written, .. } = components[index];
            is_written && glyph.height() > MIN_GLYPH_HEIGHTS * letter_height && is_term(glyph, bounds, letter_height)
        });
        let (numerator, denominator): (Vec<_>, Vec<_>) =
            terms.partition(|&index| components[index].bounds.center().y < bounds.center().y);
        (!numerator.is_empty() && !denominator.is_empty()).then_some(StackedFraction { bar, numerator, denominator })
    };
    (0..components.len()).filter_map(find_fraction).collect()
}

fn is_over_or_under(glyph: Rect, bar: Rect, letter_height: f64) -> bool {
    (bar.x0..bar.x1).contains(&glyph.center().x)
        && glyph.height() > bar.height()
        && (-bar.height() / 2.0..MAX_GAP_HEIGHTS * letter_height).contains(&gaps(bar, glyph).1)
}

fn is_raised_or_lowered(glyph: Rect, slash: Rect, letter_height: f64) -> bool {
    let ((across, down), offset) = (gaps(glyph, slash), MIN_TERM_OFFSET * slash.height());
    let is_offset =
        if glyph.center().x < slash.center().x { glyph.y1 < slash.y1 - offset } else { glyph.y0 > slash.y0 + offset };
    is_offset && across < MIN_GLYPH_HEIGHTS * letter_height && down < -glyph.height() / 2.0
}

/// Whether a component is one straight stroke that leans to the right, by a least-squares fit of x to y.
fn is_slash(component: &Component) -> bool {
    let count = component.pixels.len() as f64;
    let center = component.pixels.iter().map(|pixel| pixel.to_vec2()).sum::<kurbo::Vec2>() / count;
    let mean = |term: fn(Point) -> f64| component.pixels.iter().map(|&pixel| term(pixel - center)).sum::<f64>() / count;
    let (xx, xy, yy) = (mean(|it| it.x * it.x), mean(|it| it.x * it.y), mean(|it| it.y * it.y));
    let slope = -xy / yy;
    let deviation = ((xx + slope * xy) / (1.0 + slope * slope)).max(0.0).sqrt();
    (MIN_SLASH_SLOPE..1.2).contains(&slope) && deviation < MAX_SLASH_DEVIATION * component.bounds.height()
}
