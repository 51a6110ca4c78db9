//! A first look at a lesson's page: each box is fitted to its ink, and one drawn around several symbols is split.

use kurbo::Rect;

use super::backbone::size;
use super::find::{CLASH, Habits};
use super::fit::Marks;
use super::lesson::{LessonPage, MAX_BOXES};
use super::slide::{self, Detection, Pyramid, SAME, SURE, overlap, share_within};
use crate::figure::reading_order;
use crate::geometry::corners;
use crate::ink::Ink;
use crate::sketch::bounds;
use crate::statistics::median;
use crate::{Result, Sketch, Stroke};

/// Symbols that fill less of a box than this, and reach its ends, are a group and not the parts of one symbol.
const SPARSE: f64 = 0.6;
/// A symbol this near a box's edge, in its own size, reaches it.
const AT_EDGE: f64 = 0.15;

/// One example of a kind.
pub struct Seed {
    pub kind: usize,
    pub bounds: Rect,
    /// Points of its ink, from which a distorted copy's box follows.
    pub ink: Stroke,
}

pub struct Studied {
    pub marks: Marks,
    pub seeds: Vec<Seed>,
    /// What may be a symbol and has no name, so that it teaches nothing either way.
    pub unnamed: Vec<Rect>,
    /// The places of the page's boxes that held several symbols.
    pub groups: Vec<usize>,
}

/// A box around everything in a sketch that looks like a symbol of any kind.
pub fn propose_boxes(sketch: &Sketch) -> Result<Vec<Rect>> {
    let ink = Ink::new(sketch, None);
    let pyramid = Pyramid::new(&ink, &slide::new_head(1))?;
    let mut boxes = any_symbols(&pyramid, &Marks::of_page(sketch, &ink, &pyramid.levels)?, SURE);
    boxes.sort_by(|&a, &b| reading_order(a, b));
    Ok(boxes)
}

fn any_symbols(pyramid: &Pyramid, marks: &Marks, least_score: f32) -> Vec<Rect> {
    let mut boxes: Vec<Rect> = Vec::new();
    for &Detection { bounds, .. } in pyramid.detections.iter().filter(|it| it.score >= least_score).take(MAX_BOXES) {
        if boxes.iter().all(|&other| share_within(bounds, other).max(share_within(other, bounds)) < CLASH) {
            boxes.push(marks.cut(&pyramid.levels, bounds).bounds);
        }
    }
    boxes
}

/// `kinds` has the number of the kind of each of the page's boxes.
pub fn study(page: &LessonPage, kinds: &[usize]) -> Result<Studied> {
    let ink = Ink::new(&page.sketch, None);
    let pyramid = Pyramid::new(&ink, &slide::new_head(1))?;
    let marks = Marks::of_page(&page.sketch, &ink, &pyramid.levels)?;
    let boxes: Vec<Rect> = page.symbols.iter().map(|symbol| symbol.bounds).collect();
    let mut any = any_symbols(&pyramid, &marks, SURE / 2.0);
    let members: Vec<Vec<Rect>> = boxes.iter().map(|&area| members(area, &any)).collect();
    let groups: Vec<usize> = (0..boxes.len()).filter(|&index| !members[index].is_empty()).collect();
    let mut seeds = Vec::new();
    for (index, &kind) in kinds.iter().enumerate() {
        let is_disputed = |member: &Rect| {
            let claims = |other: usize| members[other].contains(member) || overlap(boxes[other], *member) > SAME;
            (0..boxes.len()).any(|other| kinds[other] != kind && claims(other))
        };
        let whole = members[index].is_empty().then_some(&boxes[index]);
        for &area in members[index].iter().filter(|member| !is_disputed(member)).chain(whole) {
            let cutting = marks.cut(&pyramid.levels, area);
            let ink = cutting.own.concat();
            let fitted = bounds(ink.iter().copied()).filter(|&fitted| size(fitted) > SAME * size(cutting.bounds));
            let ink = if fitted.is_some() { ink } else { corners(area).into() };
            seeds.push(Seed { kind, bounds: fitted.unwrap_or(area), ink });
        }
    }
    any.retain(|&area| {
        groups.iter().any(|&group| share_within(area, boxes[group]) > CLASH)
            && seeds.iter().all(|seed| overlap(seed.bounds, area) < SAME)
    });
    Ok(Studied { marks, seeds, unnamed: any, groups })
}

/// The symbols at the ends of a box that was drawn around several. None, if it holds one.
fn members(area: Rect, symbols: &[Rect]) -> Vec<Rect> {
    let reaches_edge = |symbol: &Rect| {
        let gaps = [symbol.x0 - area.x0, symbol.y0 - area.y0, area.x1 - symbol.x1, area.y1 - symbol.y1];
        share_within(*symbol, area) > 0.85 && gaps.iter().any(|&gap| gap < AT_EDGE * size(*symbol))
    };
    let members: Vec<Rect> = symbols.iter().copied().filter(reaches_edge).collect();
    let span = members.iter().copied().reduce(|a, b| a.union(b)).unwrap_or_default();
    let is_sparse = members.iter().map(Rect::area).sum::<f64>() < SPARSE * area.area();
    if members.len() > 1 && is_sparse && overlap(span, area) > 0.7 { members } else { Vec::new() }
}

/// The size of each kind against the others, and which are drawn within which.
pub fn habits(pages: &[Studied], kinds: usize) -> Vec<Habits> {
    let mut habits = vec![Habits::default(); kinds];
    // A page's scale and a kind's size each follow from the other, and a few turns settle both.
    for _ in 0..3 {
        let mut sizes = vec![Vec::new(); kinds];
        for page in pages {
            let scale = median(page.seeds.iter().map(|seed| size(seed.bounds).ln() - habits[seed.kind].size));
            page.seeds.iter().for_each(|seed| sizes[seed.kind].push(size(seed.bounds).ln() - scale.unwrap_or(0.0)));
        }
        habits.iter_mut().zip(sizes).for_each(|(habit, sizes)| habit.size = median(sizes).unwrap_or(0.0));
    }
    for page in pages {
        for inner in &page.seeds {
            let around = page.seeds.iter().filter(|outer| {
                outer.bounds.area() > inner.bounds.area() && share_within(inner.bounds, outer.bounds) > CLASH
            });
            habits[inner.kind].overlaps.extend(around.map(|outer| outer.kind));
        }
    }
    for habit in &mut habits {
        habit.overlaps.sort_unstable();
        habit.overlaps.dedup();
    }
    habits
}
