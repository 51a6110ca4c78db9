//! Gives a skeleton the lengths that were typed or written, and keeps the rest of it as it was where it can.

use kurbo::Vec2;

use super::constraint::{Arm, Constraint};
use super::settings::LinkageSettings;
use super::skeleton::{Bar, Skeleton};
use super::weld::Pair;
use super::wishes::Wishes;
use crate::statistics::median;
use crate::{Kind, Problem};

/// The length of the longest bar when none is given, in metres.
const ASSUMED_LONGEST: f64 = 1.0;
/// How many times longer or shorter than it is drawn a bar can be made. Past that, its ink would be a smear.
const MOST_STRETCH: f64 = 20.0;

/// Each bar and each stretch of frame, with its given length if it has one.
pub(super) fn given(skeleton: &Skeleton, settings: &LinkageSettings) -> Vec<Bar> {
    let spans = skeleton.bars.iter().cloned().chain(skeleton.frame());
    spans.map(|bar| Bar { length: settings.lengths.get(&bar.id).copied().or(bar.length), ..bar }).collect()
}

/// The length of the typical bar, in metres.
pub(super) fn metres(skeleton: &Skeleton, settings: &LinkageSettings) -> f64 {
    let ratios = given(skeleton, settings).into_iter().filter_map(|bar| Some(bar.length? / skeleton.length(bar.ends)));
    let chosen = settings.scale.map(|scale| skeleton.unit / scale);
    chosen.or_else(|| median(ratios)).unwrap_or(ASSUMED_LONGEST / skeleton.longest())
}

/// Moves the joints to fit `spans`, and lists the lengths that cannot be met.
pub(super) fn resize(
    skeleton: &mut Skeleton,
    spans: &[Bar],
    metres: f64,
    welds: &[Pair],
    relations: Vec<Constraint>,
) -> Vec<Problem> {
    if spans.iter().all(|bar| bar.length.is_none()) {
        return Vec::new();
    }
    let mut wishes = Wishes::new(skeleton, MOST_STRETCH);
    let mut grant = |wish: Constraint| wishes.grant(wish, f64::INFINITY);
    for pair in welds {
        grant(pair.weld(skeleton));
    }
    let mut problems = Vec::new();
    for Bar { id, ends, length } in spans {
        let Some(length) = length else { continue };
        let stretch = length / metres / skeleton.length(*ends);
        if stretch.max(1.0 / stretch) > MOST_STRETCH {
            let message =
                format!("At {length} m, {id} is out of scale with the drawing, so it keeps its drawn length.");
            problems.push(Problem::warning("out-of-scale", &[id], message));
        } else if !grant(Constraint::length(*ends, length / metres)) {
            let message = format!("The linkage does not close with {id} at {length} m, so that length is not used.");
            problems.push(Problem::warning("cannot-assemble", &[id], message));
        }
    }
    let unchanged = spans.iter().map(|bar| Constraint::length(bar.ends, skeleton.length(bar.ends)));
    for wish in relations.into_iter().chain(unchanged).chain(supports_stay(skeleton)) {
        grant(wish);
    }
    skeleton.places = wishes.places;
    problems
}

/// The frame keeps its directions, each slider its guide, and each fixed pin its place.
fn supports_stay(skeleton: &Skeleton) -> Vec<Constraint> {
    let keep =
        |arm: Arm, direction: Vec2| Constraint::component(arm, direction, arm.of(&skeleton.places).dot(direction));
    let frame = skeleton.frame().into_iter();
    let frame = frame.map(|bar| keep(Arm::Between(bar.ends), skeleton.span(bar.ends).normalize().turn_90()));
    let guides = skeleton.moving().filter_map(|it| Some(keep(Arm::To(it), skeleton.joints[it].guide?.turn_90())));
    let axes = [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)];
    let pins = skeleton.of_kind(Kind::Ground).flat_map(|pin| axes.map(|axis| keep(Arm::To(pin), axis)));
    frame.chain(guides).chain(pins).collect()
}
