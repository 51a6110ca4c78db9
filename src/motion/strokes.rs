//! Moves the user's own strokes. One stroke may run through several parts, or only brush past one.

use std::ops::Range;

use kurbo::Point;

use super::paths::{Paths, Pin};
use super::piece::STILL;
use super::rig::{Claim, Rig, fit, surroundings, typical_size};
use crate::geometry::{length, subdivide};
use crate::{Diagram, Result, Stroke};

/// Strokes have no width of their own, so a pen is taken as this part of a typical symbol's size.
const PEN: f64 = 0.035;
/// The most points that are added to strokes to find where they cross from part to part.
const MAX_ADDED_POINTS: f64 = 400_000.0;
/// Two pieces that part by more than this fraction of a node's motion cannot share an unbroken line.
const PARTING: f64 = 0.12;
/// Still ink shorter than this fraction of its stroke's longest moving run is an overshoot, and moves too.
const OVERSHOOT: f64 = 0.25;

/// Strokes that follow a pose.
#[derive(Debug, Clone)]
pub struct StrokeMotion {
    /// Every point of every stroke, and a few more where a stroke passes from one part to another.
    pub paths: Paths,
    /// For each path, the stroke that it comes from. A stroke is cut where its parts move apart.
    pub sources: Vec<u32>,
}

/// A stretch of a stroke that is all still, or all moving without a tear.
struct Run {
    points: Range<usize>,
    still: bool,
    length: f64,
    substantial: bool,
}

impl StrokeMotion {
    /// Fits the strokes to the diagram that was recognized in them.
    pub fn new(diagram: &Diagram, strokes: &[Stroke]) -> Result<Self> {
        let area = surroundings(diagram);
        let near = |stroke: &Stroke| crate::sketch::bounds(stroke.iter().copied()).is_some_and(|it| it.overlaps(area));
        let total: f64 = strokes.iter().filter(|stroke| near(stroke)).map(|stroke| length(stroke)).sum();
        let pen = PEN * typical_size(diagram);
        let spacing = (pen / 2.0).max(total / MAX_ADDED_POINTS).max(f64::MIN_POSITIVE);
        let dense: Vec<_> = strokes.iter().map(|stroke| near(stroke).then(|| subdivide(stroke, spacing))).collect();
        let rig = fit(diagram, &dense.iter().flatten().flatten().copied().collect::<Vec<_>>(), pen)?;

        let mut motion = Self { paths: Paths::new(rig.pieces().clone()), sources: Vec::new() };
        for (source, (stroke, dense)) in strokes.iter().zip(dense).enumerate() {
            let still = || vec![stroke.iter().map(|&point| Pin::new(point, STILL)).collect()];
            let dense =
                dense.filter(|dense| !crate::sketch::bounds(dense.iter().copied()).is_some_and(|it| rig.is_label(it)));
            for path in dense.map_or_else(still, |dense| cut(&*rig, &pin(&*rig, &dense), stroke)) {
                motion.paths.push(path);
                motion.sources.push(source as u32);
            }
        }
        Ok(motion)
    }
}

/// Pins each point to its piece, but lets a minor run follow the rest of its stroke.
fn pin(rig: &dyn Rig, points: &[Point]) -> Vec<Pin> {
    let claims: Vec<Claim> = points.iter().map(|&point| rig.claim(point)).collect();
    let runs = runs(rig, points, &claims);
    let longest = runs.iter().filter(|run| !run.still).map(|run| run.length).fold(0.0, f64::max);
    let stays = |run: &Run| run.still && run.length >= OVERSHOOT * longest;
    let any_stays = runs.iter().any(stays);
    let major = |run: &&Run| stays(run) || (!run.still && (run.substantial || (!any_stays && run.length == longest)));
    let kept: Vec<usize> = runs.iter().filter(major).flat_map(|run| run.points.clone()).collect();
    let nearest_kept = |index: usize| {
        let after = kept.partition_point(|&at| at < index);
        kept[after.saturating_sub(1)..kept.len().min(after + 1)].iter().copied().min_by_key(|at| at.abs_diff(index))
    };
    let pin = |(index, &point): (usize, &Point)| {
        let leader = nearest_kept(index).unwrap_or(index);
        Pin { point, anchor: points[leader], piece: claims[leader].piece }
    };
    points.iter().enumerate().map(pin).collect()
}

fn runs(rig: &dyn Rig, points: &[Point], claims: &[Claim]) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut start = 0;
    for end in 1..=points.len() {
        let (last, next) = (claims[end - 1].piece, claims.get(end).map(|claim| claim.piece));
        let joined =
            |next| (last == STILL) == (next == STILL) && rig.pieces().parting(last, next, points[end]) <= PARTING;
        if next.is_some_and(joined) {
            continue;
        }
        // Ink on a floor is no evidence that its stroke belongs to the body above.
        let own = (start + 1..end).filter(|&index| !claims[index].shared);
        let length = own.map(|index| points[index - 1].distance(points[index])).sum();
        let substantial = claims[start..end].iter().any(|claim| length >= claim.substance);
        runs.push(Run { points: start..end, still: last == STILL, length, substantial });
        start = end;
    }
    runs
}

/// Breaks a stroke where it would tear, and drops the added points that lie within one piece.
fn cut(rig: &dyn Rig, pins: &[Pin], stroke: &Stroke) -> Vec<Vec<Pin>> {
    let mut drawn = stroke.iter().peekable();
    let mut paths = vec![Vec::new()];
    let manner = |pin: &Pin| (pin.piece, pin.anchor == pin.point);
    for (index, pin) in pins.iter().enumerate() {
        let neighbours = [index.checked_sub(1), Some(index + 1)].map(|at| at.and_then(|at| pins.get(at)));
        let last = paths.len() - 1;
        if let Some(before) =
            neighbours[0].filter(|before| rig.pieces().parting(before.piece, pin.piece, pin.anchor) > PARTING)
        {
            paths[last].push(Pin { point: pin.point, ..*before });
            paths.push(Vec::new());
        }
        let at_border = neighbours.iter().flatten().any(|other| manner(other) != manner(pin));
        if drawn.next_if_eq(&&pin.point).is_some() || at_border {
            let last = paths.len() - 1;
            paths[last].push(*pin);
        }
    }
    paths
}
