//! Tells a symbol's own ink from the lines that reach it and the words within it, and fits its box to that ink.

use kurbo::{Point, Rect};

use super::backbone::{BEST_SIZE, Level, Role, Roles, size};
use super::slide::overlap;
use crate::geometry::length;
use crate::ink::Ink;
use crate::shapes::{resample, strokes_of};
use crate::sketch::bounds;
use crate::{Result, Sketch, Stroke};

/// Points on all strokes together, beyond which they are spaced more widely.
const MOST_POINTS: f64 = 400_000.0;
/// A symbol's ink may lie outside its detected box by this share of the box's size.
const MARGIN: f64 = 0.16;
/// A stroke with this share of it in a box is judged as a whole.
const WHOLE: f64 = 0.9;
/// A shorter piece of a longer stroke is the end of a line, in symbol sizes.
const SHORTEST_PIECE: f64 = 0.3;
/// The ends of a ring are nearer than this share of its length.
const CLOSED: f64 = 0.3;
/// A small ring, such as a gate's bubble, looks much like a letter. This chance of being a symbol's is enough for it.
const BUBBLE: f32 = 0.15;
/// A fitted box that overlaps the first one less has caught only part of the symbol.
const LEAST_FIT: f64 = 0.5;

/// Strokes with evenly spaced points, each with its box.
pub struct Marks(pub Vec<(Rect, Stroke)>);

/// The ink in and around a box.
pub struct Cutting {
    /// Fitted to `own`, if that is believable.
    pub bounds: Rect,
    pub own: Vec<Stroke>,
    /// What is written inside.
    pub words: Vec<Stroke>,
}

/// What the ink at a point is part of, by the levels that suit symbols of this size.
pub fn roles_for(levels: &[Level], symbol_size: f64) -> impl Fn(Point) -> Roles {
    let suitability = |level: &Level| (-3.0 * (symbol_size * level.frame.scale / BEST_SIZE).ln().powi(2)).exp() as f32;
    let best = levels.iter().map(suitability).fold(f32::MIN_POSITIVE, f32::max);
    let suited: Vec<_> =
        levels.iter().map(|level| (level, suitability(level) / best)).filter(|it| it.1 > 0.2).collect();
    move |point| mean(suited.iter().filter_map(|&(level, weight)| Some((level.roles(point)?, weight))))
}

fn mean(weighted: impl Iterator<Item = (Roles, f32)>) -> Roles {
    let (mut sum, mut total) = (Roles::default(), f32::MIN_POSITIVE);
    for (roles, weight) in weighted {
        sum.iter_mut().zip(roles).for_each(|(sum, chance)| *sum += weight * chance);
        total += weight;
    }
    sum.map(|sum| sum / total)
}

pub fn mean_roles(roles: &[Roles]) -> Roles {
    mean(roles.iter().map(|&roles| (roles, 1.0)))
}

/// The stretches of a stroke around whose points the mean roles pass a test.
pub fn stretches(stroke: &[Point], roles: &[Roles], reach: usize, test: impl Fn(Point, Roles) -> bool) -> Vec<Stroke> {
    let around = |index: usize| mean_roles(&roles[index.saturating_sub(reach)..roles.len().min(index + reach + 1)]);
    let judged: Vec<_> = stroke.iter().enumerate().map(|(index, &point)| (point, test(point, around(index)))).collect();
    let runs = judged.split(|it| !it.1).filter(|run| !run.is_empty());
    runs.map(|run| run.iter().map(|it| it.0).collect()).collect()
}

impl Marks {
    /// With a point to each pixel of the finest level. A picture's ink is traced.
    pub fn of_page(sketch: &Sketch, ink: &Ink, levels: &[Level]) -> Result<Self> {
        let spacing = levels.iter().map(|level| level.frame.scale).fold(0.0, f64::max).recip();
        Ok(match ink {
            Ink::Pen(pen) => Self::new(&pen.strokes(), spacing),
            Ink::Scan(_) => Self::new(&strokes_of(sketch)?, spacing),
        })
    }

    pub fn new(strokes: &[impl AsRef<[Point]>], spacing: f64) -> Self {
        let strokes = strokes.iter().map(AsRef::as_ref);
        let spacing = spacing.max(strokes.clone().map(length).sum::<f64>() / MOST_POINTS).max(f64::MIN_POSITIVE);
        let even = |stroke: &[Point]| {
            Some((bounds(stroke.iter().copied())?, resample(stroke, (length(stroke) / spacing) as usize + 2)))
        };
        Self(strokes.filter_map(even).collect())
    }

    /// Every piece of stroke in a box.
    pub fn within(&self, area: Rect) -> Vec<Stroke> {
        let near = self.0.iter().filter(|mark| mark.0.overlaps(area));
        let pieces = near.flat_map(|(_, stroke)| stroke.split(|&point| !area.contains(point)));
        pieces.filter(|piece| !piece.is_empty()).map(<[Point]>::to_vec).collect()
    }

    pub fn cut(&self, levels: &[Level], area: Rect) -> Cutting {
        let (roles_at, margin) = (roles_for(levels, size(area)), MARGIN * size(area));
        let (reach, mut own, mut words) = (area.inflate(margin, margin), Vec::new(), Vec::new());
        for (extent, stroke) in self.0.iter().filter(|mark| mark.0.overlaps(reach)) {
            let judge = |&point: &Point| if reach.contains(point) { roles_at(point) } else { Roles::default() };
            let roles: Vec<Roles> = stroke.iter().map(judge).collect();
            let inside = stroke.iter().filter(|&&point| reach.contains(point)).count() as f64 / stroke.len() as f64;
            let overall = mean_roles(&roles);
            let is_ring = stroke[0].distance(stroke[stroke.len() - 1]) < CLOSED * length(stroke);
            let is_bubble = is_ring && size(*extent) < size(area) / 2.0 && reach.contains(extent.center());
            let symbol = overall[Role::Symbol as usize];
            if (is_bubble && symbol > BUBBLE) || (inside >= WHOLE && symbol > 0.5) {
                own.push(stroke.clone());
            } else if inside >= WHOLE && overall[Role::Text as usize] > 0.5 {
                words.extend(stroke.iter().all(|&point| area.contains(point)).then(|| stroke.clone()));
            } else {
                let is_own = |point, roles: Roles| reach.contains(point) && roles[Role::Symbol as usize] > 0.5;
                let pieces = stretches(stroke, &roles, 3, is_own).into_iter();
                own.extend(pieces.filter(|piece| length(piece) > SHORTEST_PIECE * size(area)));
            }
        }
        match bounds(own.iter().flatten().copied()).filter(|&fitted| overlap(fitted, area) >= LEAST_FIT) {
            Some(bounds) => Cutting { bounds, own, words },
            // The backbone does not take it for a symbol, but a lesson may: an arrow, say, or a letter.
            None => {
                Cutting { bounds: area, own: self.within(area.inflate(margin / 4.0, margin / 4.0)), words: Vec::new() }
            }
        }
    }
}
