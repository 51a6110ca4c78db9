//! Strings the components of a window into lines. Lengths are in letter heights.

use kurbo::Rect;

use super::fractions::{StackedFraction, find_stacked_fractions};
use super::window::Component;
use crate::sorting::SortByNumber;

/// A component this high carries a line. Lower ones are points, signs and subscripts.
const TALL: f64 = 0.6;
/// A component that the detector missed is no letter if it is higher than this.
const TALLEST: f64 = 1.5;
/// Tall components are in one row if they share this much of the lower one's height, across at most this gap.
const LEVEL: f64 = 0.4;
const FARTHEST: f64 = 3.0;
/// A low component joins a row within these distances, across and down.
const REACH: (f64, f64) = (1.0, 0.15);
/// A wider gap ends a line. A component that the detector missed must be closer to count.
const WIDEST_SPACE: f64 = 1.35;
const UNWRITTEN_SPACE: f64 = 0.8;
/// A line with this share of its box in another's is the rest of a broken letter, such as the top of a 5.
const ENCLOSED: f64 = 0.6;
/// Less ink than this share of a letter's square is a speck, which must not stretch a line's box.
const MIN_AREA: f64 = 0.012;

/// The components of one line, from left to right.
pub type Row = Vec<usize>;

/// The height of the letter that holds the middle pixel of all writing.
fn letter_height(components: &[Component]) -> Option<f64> {
    let mut written: Vec<&Component> = components.iter().filter(|component| component.is_written).collect();
    written.sort_rising(|it| it.bounds.height());
    let mut left = written.iter().map(|component| component.pixels.len()).sum::<usize>() as f64 * 0.6;
    let middle = written.into_iter().find(|component| {
        left -= component.pixels.len() as f64;
        left <= 0.0
    });
    middle.map(|component| component.bounds.height())
}

/// How far apart two boxes are, across and down. It is negative where they overlap.
pub fn gaps(a: Rect, b: Rect) -> (f64, f64) {
    (a.x0.max(b.x0) - a.x1.min(b.x1), a.y0.max(b.y0) - a.y1.min(b.y1))
}

/// The first stacked fraction that lies wholly in `row`.
pub fn find_fraction(row: &Row, components: &[Component]) -> Option<StackedFraction> {
    let mut fractions = find_stacked_fractions(components, letter_height(components)?).into_iter();
    fractions.find(|it| it.iter_terms().chain([it.bar]).all(|index| row.contains(&index)))
}

pub fn rows(components: &[Component]) -> Vec<Row> {
    let Some(height) = letter_height(components) else { return Vec::new() };
    let fractions = find_stacked_fractions(components, height);
    // While rows are formed, the bar of a fraction stands for all of it, as a letter of the usual height.
    let mut areas: Vec<Rect> = components.iter().map(|component| component.bounds).collect();
    fractions
        .iter()
        .for_each(|it| areas[it.bar] = areas[it.bar].inflate(0.0, (height - areas[it.bar].height()).max(0.0) / 2.0));
    let area = |index: usize| areas[index];
    let mut order: Vec<usize> = (0..components.len()).collect();
    order
        .retain(|&index| components[index].is_written || components[index].bounds.size().max_side() < TALLEST * height);
    order.retain(|index| !fractions.iter().any(|it| it.iter_terms().any(|term| term == *index)));
    order.sort_rising(|&it| area(it).x0);
    let (tall, low): (Vec<_>, Vec<_>) = order.into_iter().partition(|&index| area(index).height() >= TALL * height);

    let mut rows: Vec<Row> = Vec::new();
    for index in tall {
        // A line may slope, so only its last few letters say where it goes on.
        let level = |row: &Row| {
            let end = row.iter().rev().take(3).map(|&it| area(it)).reduce(|a, b| a.union(b))?;
            let (across, down) = gaps(end, area(index));
            let shared = -down / end.height().min(area(index).height());
            // A subscript hangs lower than a letter of the line may, but starts after the letter before it.
            let is_subscript = area(index).center().y > end.center().y && (-0.3..0.5).contains(&(across / height));
            (across < FARTHEST * height && shared > if is_subscript { 0.15 } else { LEVEL }).then_some(shared)
        };
        match rows.iter_mut().filter_map(|row| Some((level(row)?, row))).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, row)) => row.push(index),
            None => rows.push(vec![index]),
        }
    }
    let carriers = rows.clone();
    for index in low {
        let distance = |row: &Row| {
            let near = row.iter().map(|&it| area(it)).filter(|&it| gaps(it, area(index)).0 < 1.5 * REACH.0 * height);
            let near = near.reduce(|a, b| a.union(b))?;
            let (across, down) = gaps(near, area(index));
            let offset = (near.center().y - area(index).center().y).abs();
            (across < REACH.0 * height && down < REACH.1 * height).then_some(offset + 0.5 * across.max(0.0))
        };
        let nearest = carriers.iter().enumerate().filter_map(|(number, row)| Some((distance(row)?, number)));
        if let Some((_, number)) = nearest.min_by(|a, b| a.0.total_cmp(&b.0)) {
            rows[number].push(index);
        }
    }
    for row in &mut rows {
        let terms: Vec<usize> =
            fractions.iter().filter(|it| row.contains(&it.bar)).flat_map(StackedFraction::iter_terms).collect();
        row.extend(terms);
    }
    let area = |index: usize| components[index].bounds;
    let around = |members: &[usize]| members.iter().map(|&it| area(it)).reduce(|a, b| a.union(b)).unwrap_or_default();
    let mut pieces: Vec<Row> = rows.into_iter().flat_map(|row| lines(row, components, height)).collect();
    pieces.sort_falling(|it| around(it).area());
    let mut whole: Vec<Row> = Vec::new();
    for piece in pieces {
        let own = around(&piece);
        match whole.iter_mut().find(|line| around(line).intersect(own).area() > ENCLOSED * own.area()) {
            Some(line) => {
                line.extend(piece);
                line.sort_rising(|&it| area(it).x0);
            }
            None => whole.push(piece),
        }
    }
    whole
}

/// Cuts a row at its wide gaps, and trims what is not writing from the ends of each piece.
fn lines(mut row: Row, components: &[Component], height: f64) -> Vec<Row> {
    row.sort_rising(|&it| components[it].bounds.x0);
    let height = row
        .iter()
        .filter(|&&it| components[it].is_written)
        .map(|&it| components[it].bounds.height())
        .fold(height, f64::max)
        .min(1.3 * height);
    let mut reach = f64::MIN;
    let pieces = row.chunk_by(|&before, &next| {
        reach = reach.max(components[before].bounds.x1);
        let space =
            if components[before].is_written && components[next].is_written { WIDEST_SPACE } else { UNWRITTEN_SPACE };
        components[next].bounds.x0 - reach < space * height
    });
    let counts = |&index: &usize| {
        let Component { bounds, pixels, is_written, .. } = &components[index];
        pixels.len() as f64 > MIN_AREA * height * height && (*is_written || bounds.height() >= 0.4 * height)
    };
    let trimmed =
        pieces.filter_map(|piece| Some(&piece[piece.iter().position(counts)?..=piece.iter().rposition(counts)?]));
    trimmed.filter(|line| line.iter().any(|&index| components[index].is_written)).map(<[usize]>::to_vec).collect()
}

/// Whether a line has the flat stroke of an equals sign between other letters, as a definition must.
pub fn may_define(row: &[usize], components: &[Component]) -> bool {
    let height = row.iter().map(|&index| components[index].bounds.height()).fold(0.0, f64::max);
    let is_flat = |area: Rect| area.height() < 0.55 * height && area.width() > area.height().max(0.2 * height);
    row.len() > 2 && row[1..row.len() - 1].iter().any(|&index| is_flat(components[index].bounds))
}
