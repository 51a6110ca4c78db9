//! Slides the taught head over the pyramid's feature maps, and merges what it detects.

use std::ops::Range;

use kurbo::Rect;

use super::backbone::{FEATURES, Level, size};
use super::head::{Head, Input, Output, chance};
use crate::Result;
use crate::detect::Tiling;
use crate::ink::Ink;
use crate::sorting::SortByNumber;

/// The places that the head sees, in steps from the middle of its window.
const WINDOW: [(isize, isize); 5] = [(0, 0), (-2, 0), (2, 0), (0, -2), (0, 2)];
const HIDDEN: usize = 48;
/// Brings the features to a spread that suits the rate of descent.
const GAIN: f32 = 0.5;
/// A level answers for symbols of these sizes, in pixels. About three levels see each symbol.
pub const SIZES: Range<f64> = 17.0..72.0;
/// Each level is this many times as fine as the last.
const LEVEL_STEP: f64 = 1.5;
/// The longer side of the coarsest level, in pixels: enough for a sketch of one symbol.
const COARSEST: f64 = 48.0;
/// The pyramid always goes down to a level of this many pixels, since a loop of lines can pass for one large symbol.
const SURVEY_PIXELS: f64 = 120_000.0;
/// And never past this many.
const FINEST_PIXELS: f64 = 2_500_000.0;
/// All levels together have at most this many: a few seconds.
const MOST_PIXELS: f64 = 10_000_000.0;
/// A finer level is worth a look while a sure symbol is smaller than this, in pixels.
const SMALL: f64 = 30.0;
/// Where this share of the ink is writing, a finer level would only take the loops of letters for symbols.
const PROSE: f32 = 0.75;
/// A place below this chance detects nothing.
const LEAST_CHANCE: f32 = 0.08;
pub const SURE: f32 = 0.6;
/// Boxes that overlap this much are of one symbol.
pub const SAME: f64 = 0.5;

/// Something that may be a symbol.
#[derive(Debug, Clone)]
pub struct Detection {
    pub bounds: Rect,
    /// The chance that it is one.
    pub score: f32,
    /// The chance of each kind if so.
    pub kinds: Vec<f32>,
}

impl Detection {
    pub fn kind(&self) -> usize {
        (0..self.kinds.len()).max_by(|&a, &b| self.kinds[a].total_cmp(&self.kinds[b])).unwrap_or(0)
    }
}

/// Intersection over union.
pub fn overlap(a: Rect, b: Rect) -> f64 {
    let both = a.intersect(b).area();
    both / (a.area() + b.area() - both).max(f64::MIN_POSITIVE)
}

/// How much of the first box lies in the second.
pub fn share_within(inner: Rect, outer: Rect) -> f64 {
    inner.intersect(outer).area() / inner.area().max(f64::MIN_POSITIVE)
}

pub fn new_head(kinds: usize) -> Head {
    Head::new(WINDOW.len() * FEATURES, HIDDEN, kinds)
}

pub fn window(level: &Level, place: usize) -> Input {
    let features = WINDOW.iter().flat_map(|&step| level.features(place, step).unwrap_or(&[0.0; FEATURES]));
    Input { features: features.map(|f| f * GAIN).collect(), prior: level.middle(place) }
}

/// What the head says at each place of a level.
pub fn scan(head: &Head, level: &Level) -> Vec<(usize, Output)> {
    const AT_ONCE: usize = 256;
    let places: Vec<usize> = level.places().collect();
    let judge = |places: &[usize]| head.judge(&Vec::from_iter(places.iter().map(|&place| window(level, place))));
    places.iter().copied().zip(places.chunks(AT_ONCE).flat_map(judge)).collect()
}

/// The detections of one level.
pub fn detect(level: &Level, scanned: &[(usize, Output)]) -> Vec<Detection> {
    let detections = scanned.iter().filter(|(_, said)| chance(said.logit) >= LEAST_CHANCE).map(|(place, said)| {
        let bounds = level.bounds(*place, said.correction);
        Detection { bounds, score: chance(said.logit), kinds: said.kinds.clone() }
    });
    let in_range = detections.filter(|it| SIZES.contains(&(size(it.bounds) * level.frame.scale)));
    merge(in_range.collect(), |scores| scores[0])
}

/// Makes one of the detections that overlap, with their weighted mean box and kinds. `scores` come surest first.
fn merge(mut detections: Vec<Detection>, score: impl Fn(&[f32]) -> f32) -> Vec<Detection> {
    detections.sort_falling(|it| f64::from(it.score));
    let mut groups: Vec<Vec<Detection>> = Vec::new();
    for detection in detections {
        match groups.iter_mut().find(|group| overlap(group[0].bounds, detection.bounds) > SAME) {
            Some(group) => group.push(detection),
            None => groups.push(vec![detection]),
        }
    }
    let mean = |group: &Vec<Detection>| {
        let scores: Vec<f32> = group.iter().map(|it| it.score).collect();
        let total: f32 = scores.iter().map(|score| score * score).sum();
        let weighted = |value: &dyn Fn(&Detection) -> f64| -> f64 {
            let weights = group.iter().map(|it| (f64::from(it.score * it.score / total), value(it) - value(&group[0])));
            value(&group[0]) + weights.map(|(weight, difference)| weight * difference).sum::<f64>()
        };
        let edges: [fn(&Detection) -> f64; 4] = [|d| d.bounds.x0, |d| d.bounds.y0, |d| d.bounds.x1, |d| d.bounds.y1];
        let [left, top, right, bottom] = edges.map(|edge| weighted(&edge));
        let kinds = (0..group[0].kinds.len()).map(|kind| weighted(&|it| it.kinds[kind].into()) as f32).collect();
        Detection { bounds: Rect::new(left, top, right, bottom), score: score(&scores), kinds }
    };
    groups.iter().map(mean).collect()
}

/// A page seen at every scale that it needs.
#[derive(Default)]
pub struct Pyramid {
    pub levels: Vec<Level>,
    /// The surest first.
    pub detections: Vec<Detection>,
    /// Whether the page was too full to look at all of it.
    pub is_cut_short: bool,
}

impl Pyramid {
    pub fn new(ink: &Ink, head: &Head) -> Result<Self> {
        let (mut pyramid, mut pixels, mut first_finest) = (Self::default(), 0.0, f64::MAX);
        for extent in ink.extents() {
            let area = size(extent).powi(2);
            let surveyed = (SURVEY_PIXELS / area).sqrt().min(first_finest);
            let (mut scale, mut has_found) = ((COARSEST / extent.size().max_side()).min(first_finest), false);
            while area * scale * scale <= FINEST_PIXELS {
                let tiling = Tiling::new(extent, scale);
                pixels += tiling.frame.pixels() as f64;
                if pixels > MOST_PIXELS {
                    pyramid.is_cut_short = true;
                    break;
                }
                let level = Level::of_ink(ink, &tiling)?;
                let mut found = detect(&level, &scan(head, &level));
                found.retain(|it| extent.contains(it.bounds.center()));
                let sure = || found.iter().filter(|it| it.score >= SURE);
                has_found |= sure().next().is_some() || first_finest < f64::MAX;
                let is_fine_enough = has_found && sure().all(|it| size(it.bounds) * scale >= SMALL);
                let is_prose = scale * LEVEL_STEP >= surveyed && level.writing > PROSE;
                pyramid.detections.extend(found);
                pyramid.levels.push(level);
                if is_prose || (scale >= surveyed && is_fine_enough) {
                    break;
                }
                scale *= LEVEL_STEP;
            }
            first_finest = first_finest.min(scale);
        }
        // A symbol shows at several levels, and a chance likeness seldom does.
        let agreed = |scores: &[f32]| scores.iter().zip([0.4, 0.4, 0.2]).map(|(score, weight)| score * weight).sum();
        pyramid.detections = merge(pyramid.detections, agreed);
        pyramid.detections.sort_falling(|it| f64::from(it.score));
        Ok(pyramid)
    }
}
