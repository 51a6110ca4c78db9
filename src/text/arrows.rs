//! Decides from their labels which arrows are forces.

use super::conventions::LabelConvention;
use super::interpretation::Interpretation;
use super::waveform::contains_waveform;
use super::{Line, place};
use crate::figure::Part;
use crate::{Kind, Symbol};

/// A line within this many of its own heights of an arrow may name its motion.
const MAX_MOTION_GAP_HEIGHTS: f64 = 1.0;
const MIN_MOTION_FIT: f64 = 0.95;
/// A nearer label with this fit as a motion keeps an arrow from becoming a force.
const MIN_RIVAL_MOTION_FIT: f64 = 0.2;
/// The minimum fit of a label that makes its arrow a force, and the minimum odds from its position.
const MIN_FORCE_FIT: f64 = 0.02;
const MIN_POSITION_ODDS: f64 = 5.0;
/// The minimum probability that such a label has a unit of force or a waveform.
const MIN_FORCE_PROBABILITY: f64 = 0.7;

/// Whether what was taken for a force is labelled `x` or `g`, and not as a force. One that the user marked stands.
pub fn is_motion_arrow(part: &Part, lines: &[Line]) -> bool {
    if part.symbol.kind != Kind::Force || part.symbol.score >= 1.0 {
        return false;
    }
    let has_label = |convention, max_gap_heights: f64, min_fit| {
        let mut near =
            lines.iter().filter(|line| place::gap(line.bounds, &part.symbol) < max_gap_heights * line.height);
        near.any(|line| Interpretation::of(&line.spellings, convention).is_some_and(|it| it.fit > min_fit))
    };
    has_label(&LabelConvention::MOTION, MAX_MOTION_GAP_HEIGHTS, MIN_MOTION_FIT)
        && !has_label(&LabelConvention::FORCE, 3.0 * MAX_MOTION_GAP_HEIGHTS, 1.0 - MIN_MOTION_FIT)
}

/// How well `line` suits a force, if it has a unit of force or is a waveform, even one that cannot be parsed.
fn get_force_fit(line: &Line) -> Option<f64> {
    let is_explicit = |it: &Interpretation| it.fit >= MIN_FORCE_FIT && it.explicit_probability >= MIN_FORCE_PROBABILITY;
    // A waveform that starts with `y` or ends in metres is a motion.
    let is_waveform = |text: &str| {
        contains_waveform(text) && text.starts_with(|it: char| it.is_ascii_digit() || it == 'F') && !text.ends_with('m')
    };
    let total: f64 = line.spellings.iter().map(|it| it.chance).sum();
    let waveforms: f64 = line.spellings.iter().filter(|it| is_waveform(it.text.trim())).map(|it| it.chance).sum();
    let fit = Interpretation::of(&line.spellings, &LabelConvention::FORCE).filter(is_explicit).map(|it| it.fit);
    fit.or((waveforms > MIN_FORCE_PROBABILITY * total).then_some(MIN_FORCE_FIT))
}

/// Returns the indices of the `arrows` that have a label with a unit of force or a waveform.
///
/// A label counts only for the arrow or part that it suits best: `20 lb` inside a mass is that mass.
pub fn find_force_arrows(arrows: &[&Symbol], parts: &[&Symbol], lines: &[Line]) -> Vec<usize> {
    // The detector takes some digits for arrows.
    let is_glyph = |arrow: &Symbol| lines.iter().any(|line| line.bounds.contains(arrow.bounds.center()));
    let find_arrow = |line: &Line| {
        let fit = get_force_fit(line)?;
        let candidates = arrows.iter().enumerate().filter(|(_, arrow)| !is_glyph(arrow));
        let (index, odds) =
            candidates.map(|(i, arrow)| (i, place::odds(line, arrow))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        let suits_better = |part: &&Symbol| {
            let other =
                LabelConvention::of(part.kind).and_then(|convention| Interpretation::of(&line.spellings, &convention));
            other.is_some_and(|other| other.fit * place::odds(line, part) > fit * odds)
        };
        let is_nearer_motion = |other: &Line| {
            place::odds(other, arrows[index]) > odds
                && Interpretation::of(&other.spellings, &LabelConvention::MOTION)
                    .is_some_and(|it| it.fit > MIN_RIVAL_MOTION_FIT)
        };
        (odds > MIN_POSITION_ODDS && !lines.iter().any(is_nearer_motion) && !parts.iter().any(suits_better))
            .then_some(index)
    };
    let mut indices: Vec<usize> = lines.iter().filter_map(find_arrow).collect();
    indices.sort_unstable();
    indices.dedup();
    indices
}
