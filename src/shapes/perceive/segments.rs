//! Joins strokes whose ends meet, and splits the result wherever its slope may be discontinuous.

use crate::Stroke;
use crate::geometry::length;
use crate::shapes::glyph::STEP;
use crate::shapes::glyph::chain::{End, chains, tip};
use crate::shapes::glyph::polyline::{resample, turn};
use crate::sorting::SortByNumber;

/// Ends this close were meant to meet.
const ADJACENT: f64 = 0.045;
/// A gap of more than this share of a stroke's length is part of the drawing, however small.
const GAP_SHARE: f64 = 0.25;
/// The points on each side over which the slope is taken. Twice as many give the overall orientation.
const WINDOW: usize = 5;
/// A bend within this many points of a free end is the hook of a pen landing.
const HOOK: usize = 5;
/// The least change of slope that is worth classifying, in radians.
const SALIENT: f64 = 0.45;
/// The most segments kept, the longest. Only shading has more.
const MAX_SEGMENTS: usize = 160;

/// A place where one line was cut in two.
#[derive(Clone, Copy)]
pub struct Cut {
    /// The end on the other side.
    pub partner: End,
    /// The share of the overall change of orientation that happens at the cut: 1 at a corner, 0.5 along an arc.
    pub abruptness: f64,
}

pub struct Segments {
    pub lines: Vec<Stroke>,
    /// For each end, the cut that made it.
    pub cuts: Vec<Option<Cut>>,
}

pub fn find(strokes: &[Stroke]) -> Segments {
    let mut all = Segments { lines: Vec::new(), cuts: Vec::new() };
    for chain in chains(&adjacent_ends(strokes)) {
        let points = chain.points(strokes);
        let steps = (length(&points) / STEP).round() as usize;
        let joined = chain.entries.len() > 1 || chain.closed;
        all.split(if joined { resample(&points, steps.max(1) + 1) } else { points }, chain.closed);
    }
    all.keep_longest()
}

/// Pairs each end with its one adjacent end. A third would make the pairing a guess.
fn adjacent_ends(strokes: &[Stroke]) -> Vec<Option<End>> {
    let reach = |end: End| ADJACENT.min(GAP_SHARE * STEP * (strokes[end / 2].len() - 1) as f64);
    let ends: Vec<_> = (0..2 * strokes.len()).map(|end| (tip(strokes, end), reach(end))).collect();
    let only_neighbour = |a: End| {
        let meets = |b: End| ends[a].0.distance_squared(ends[b].0) < ends[a].1.min(ends[b].1).powi(2);
        let mut neighbours = (0..ends.len()).filter(|&b| b != a && meets(b));
        neighbours.next().filter(|_| neighbours.next().is_none())
    };
    let choices: Vec<_> = (0..ends.len()).map(only_neighbour).collect();
    (0..ends.len()).map(|end| choices[end].filter(|&other| choices[other] == Some(end))).collect()
}

/// The indices where the slope changes most, each with its abruptness. A closed line repeats its first point.
fn discontinuities(points: &Stroke, closed: bool) -> Vec<(usize, f64)> {
    let last = points.len() - 1;
    // A small loop turns fast everywhere, so it is looked at more closely.
    let window = (last / 8).clamp(1, WINDOW);
    if last < 4 * window {
        return Vec::new();
    }
    let before = |index: usize, by: usize| if closed { (index + last - by) % last } else { index.saturating_sub(by) };
    let after = |index: usize, by: usize| if closed { (index + by) % last } else { (index + by).min(last) };
    let bend = |index: usize, by: usize| {
        turn(points[index] - points[before(index, by)], points[after(index, by)] - points[index]).abs()
    };
    let bends: Vec<f64> = (0..=last).map(|index| bend(index, window)).collect();
    let is_peak = |&index: &usize| {
        let tops = |by| bends[index] > bends[before(index, by)] && bends[index] >= bends[after(index, by)];
        bends[index] > SALIENT && (1..=window).all(tops)
    };
    let inner = if closed { 0..last } else { HOOK..(last + 1).saturating_sub(HOOK) };
    inner.filter(is_peak).map(|index| (index, bends[index] / bend(index, 2 * window).max(SALIENT))).collect()
}

impl Segments {
    fn split(&mut self, mut points: Stroke, closed: bool) {
        let mut places = discontinuities(&points, closed);
        let first = 2 * self.lines.len();
        let mut seam = 0.0;
        if closed && !places.is_empty() {
            let start;
            (start, seam) = places.remove(0);
            points.pop();
            points.rotate_left(start);
            points.push(points[0]);
            places.iter_mut().for_each(|place| place.0 -= start);
        }
        let mut from = 0;
        self.cuts.resize(first + 2 * (places.len() + 1), None);
        for (index, abruptness) in places {
            self.lines.push(points[from..=index].to_vec());
            self.mark_cut(2 * self.lines.len() - 1, 2 * self.lines.len(), abruptness);
            from = index;
        }
        self.lines.push(points[from..].to_vec());
        if closed {
            self.mark_cut(2 * self.lines.len() - 1, first, seam);
        }
    }

    fn mark_cut(&mut self, a: End, b: End, abruptness: f64) {
        self.cuts[a] = Some(Cut { partner: b, abruptness });
        self.cuts[b] = Some(Cut { partner: a, abruptness });
    }

    fn keep_longest(self) -> Self {
        let mut kept: Vec<usize> = (0..self.lines.len()).collect();
        kept.sort_falling(|&line| self.lines[line].len() as f64);
        kept.truncate(MAX_SEGMENTS);
        let renumber = |cut: Cut| {
            let line = kept.iter().position(|&line| line == cut.partner / 2)?;
            Some(Cut { partner: 2 * line + cut.partner % 2, ..cut })
        };
        let cuts = kept.iter().flat_map(|line| [2 * line, 2 * line + 1]).map(|end| self.cuts[end].and_then(renumber));
        Self { cuts: cuts.collect(), lines: kept.iter().map(|&line| self.lines[line].clone()).collect() }
    }
}
