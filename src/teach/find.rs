//! From a page's detections to its symbols: a second opinion on each, then the sizes and overlaps that make sense.

use serde::{Deserialize, Serialize};

use super::backbone::size;
use super::fit::{Cutting, Marks};
use super::head::{Head, chance, softmax};
use super::opinion;
use super::slide::{self, Detection, Pyramid, SAME, overlap, share_within};
use crate::sorting::SortByNumber;

/// A detection below this chance is not worth a second opinion.
pub const WORTH_A_LOOK: f32 = 0.1;
/// Second opinions on one page, so that a page of texture ends soon.
const MOST_OPINIONS: usize = 600;
/// Two symbols clash if one has this share of its box in the other's.
pub const CLASH: f64 = 0.45;
/// The second opinion knows better what a symbol is, and the first whether it is one. These weigh the lesser voice.
const FIRST_ON_KIND: f32 = 0.5;
const SECOND_ON_SYMBOL: f32 = 0.4;
/// Of two that clash, the larger is the symbol and the smaller a part of it: the power of its size that it gains.
const LARGER: f64 = 0.1;
/// The standard deviation of the logarithm of a kind's size on one page.
const SIZE_SPREAD: f32 = 0.35;
/// Beyond this difference in that logarithm, each further unit takes [`ODDITY_COST`] from a symbol's logit.
const USUAL_ODDITY: f32 = 0.5;
const ODDITY_COST: f32 = 6.0;

/// What the lesson showed about a kind, besides its looks.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Habits {
    /// The logarithm of its size, against the others on its page.
    pub size: f64,
    /// The kinds that it was drawn within or across.
    pub overlaps: Vec<usize>,
}

/// Everything that is learned from a lesson.
#[derive(Debug, Clone, PartialEq)]
pub struct Learned {
    pub sliding: Head,
    pub second: Head,
    /// For each kind.
    pub habits: Vec<Habits>,
}

/// A detection after its second opinion, with its box fitted to its ink.
pub struct Found {
    pub detection: Detection,
    pub ink: Cutting,
}

fn logit(chance: f32) -> f32 {
    let chance = chance.clamp(0.01, 0.99);
    (chance / (1.0 - chance)).ln()
}

impl Learned {
    /// Before any lesson.
    pub fn new(kinds: usize) -> Self {
        Self { sliding: slide::new_head(kinds), second: opinion::new_head(kinds), habits: Vec::new() }
    }

    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.sliding.weights().chain(self.second.weights())
    }

    pub fn find(&self, pyramid: &Pyramid, marks: &Marks) -> Vec<Found> {
        let likely = pyramid.detections.iter().filter(|it| it.score >= WORTH_A_LOOK).take(MOST_OPINIONS);
        let mut candidates: Vec<Found> =
            likely.filter_map(|it| self.reconsider(it, marks.cut(&pyramid.levels, it.bounds))).collect();
        if let Some(scale) = self.scale(&candidates) {
            candidates.iter_mut().for_each(|it| self.weigh_size(&mut it.detection, scale));
        }
        candidates.retain(|it| it.detection.score >= 0.5);
        let merit = |it: &Detection| f64::from(it.score).ln() + LARGER * size(it.bounds).ln();
        candidates.sort_falling(|it| merit(&it.detection));
        let mut found: Vec<Found> = Vec::new();
        for candidate in candidates {
            let new = &candidate.detection;
            if !found.iter().any(|old| self.intrudes(new, &old.detection) || self.intrudes(&old.detection, new)) {
                found.push(candidate);
            }
        }
        found
    }

    fn intrudes(&self, inner: &Detection, outer: &Detection) -> bool {
        let may_nest = self.habits[inner.kind()].overlaps.contains(&outer.kind());
        share_within(inner.bounds, outer.bounds) > CLASH && (!may_nest || overlap(inner.bounds, outer.bounds) > SAME)
    }

    fn reconsider(&self, first: &Detection, ink: Cutting) -> Option<Found> {
        let second = self.second.judge(&[opinion::describe(&ink)?]).swap_remove(0);
        let pooled = |(first, second): (&f32, &f32)| FIRST_ON_KIND * (first + 0.01).ln() + (second + 0.001).ln();
        let mut kinds: Vec<f32> = first.kinds.iter().zip(&second.kinds).map(pooled).collect();
        softmax(&mut kinds);
        let score = chance(logit(first.score) + SECOND_ON_SYMBOL * second.logit.clamp(-6.0, 6.0));
        Some(Found { detection: Detection { bounds: ink.bounds, score, kinds }, ink })
    }

    /// The logarithm of the drawing's scale: the median of what its surer and larger symbols suggest.
    fn scale(&self, candidates: &[Found]) -> Option<f64> {
        let vote = |Found { detection: it, .. }: &Found| {
            (size(it.bounds).ln() - self.habits[it.kind()].size, f64::from(it.score).powi(4) * size(it.bounds).sqrt())
        };
        let mut votes: Vec<_> = candidates.iter().map(vote).collect();
        votes.sort_rising(|it| it.0);
        let mut left = votes.iter().map(|vote| vote.1).sum::<f64>() / 2.0;
        votes.into_iter().find_map(|(scale, weight)| {
            left -= weight;
            (left <= 0.0).then_some(scale)
        })
    }

    /// The symbols of one drawing keep their proportions, so a letter O is no circle and a loop of lines no box.
    fn weigh_size(&self, detection: &mut Detection, scale: f64) {
        let own = size(detection.bounds).ln() - scale;
        let oddity = |kind: usize| (own - self.habits[kind].size).abs() as f32;
        for (kind, chance) in detection.kinds.iter_mut().enumerate() {
            *chance = chance.ln() - 0.5 * (oddity(kind).min(1.0) / SIZE_SPREAD).powi(2);
        }
        softmax(&mut detection.kinds);
        let excess = (oddity(detection.kind()) - USUAL_ODDITY).max(0.0);
        detection.score = chance(logit(detection.score) - ODDITY_COST * excess);
    }
}
