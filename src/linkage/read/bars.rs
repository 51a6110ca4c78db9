//! Finds the bars between joints: straight ones first, then whatever line is left over.

use kurbo::{Line, ParamCurveNearest, Point, Vec2};

use super::joints::{DISC, Joint};
use crate::detect::{Class, Map, Region};
use crate::sorting::SortByNumber;
use crate::{Kind, Symbol, geometry};

/// The cosine from which two bars at a joint are in line.
pub const STRAIGHT: f64 = -0.97;

/// How far a line that is meant to be straight may bow, as shares of its length.
const BOWS: [f64; 7] = [0.0, 0.02, -0.02, 0.045, -0.045, 0.07, -0.07];
/// The least mean chance of a line along a bar.
const LEAST_SCORE: f64 = 0.58;
/// The same for a bar without which two joints would hang loose.
const LEAST_NEEDED_SCORE: f64 = 0.3;
/// At least this share of a bar's line must not belong to a surer bar already.
const LEAST_OWN_SHARE: f64 = 0.35;
/// In cells: a line that comes this near a pin joins it, and one further off passes by.
const PASSING: f64 = 2.2;
/// In cells: a bar accounts for the line within this distance of its path.
const CLAIM: f64 = 3.0;
/// In cells: a leftover line ends at a joint within this distance, and is a bar only from this length.
const END_REACH: f64 = 12.0;
const LEAST_LEFTOVER: f64 = 14.0;
/// The least score of a leftover line that ends at no joint.
const LEAST_FREE_SCORE: f64 = 0.75;
/// A joint that is this likely must have bars.
const SURE_JOINT: f64 = 0.9;

pub struct Bar {
    pub joints: [usize; 2],
    pub score: f64,
    /// From pin to pin.
    path: Vec<Point>,
}

/// The bars of a map. A line that ends where no joint was seen adds one.
pub fn find(map: &Map, joints: &mut Vec<Joint>) -> Vec<Bar> {
    let pairs = (0..joints.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    let mut candidates: Vec<Bar> = pairs.filter_map(|pair| straight(map, joints, pair)).collect();
    candidates.sort_falling(|it| it.score);
    let mut is_claimed = vec![false; (map.size().0 * map.size().1) as usize];
    let mut bars = Vec::new();

    for bar in candidates {
        let is_needed = bar.joints.iter().all(|&joint| degree(&bars, joint) < 2 && joints[joint].presence > SURE_JOINT);
        if bar.score < LEAST_SCORE && !is_needed {
            continue;
        }
        let is_own = |point: &&Point| map.index(**point).is_some_and(|index| !is_claimed[index]);
        let span = between_discs(&bar.path);
        let own: f64 = span.iter().filter(is_own).map(|&point| line_chance(map, point)).sum();
        // Between two close joints there is nothing but their discs, which every neighbour's claim covers.
        if own >= LEAST_OWN_SHARE * bar.score * span.len() as f64 || span.len() < CLAIM as usize * 2 {
            let around = (-3..=3).flat_map(|y| (-3..=3).map(move |x| Vec2::new(x.into(), y.into())));
            let around = around.filter(|offset| offset.length() <= CLAIM);
            let cells = bar.path.iter().flat_map(|&point| around.clone().map(move |offset| point + offset));
            cells.filter_map(|cell| map.index(cell)).for_each(|index| is_claimed[index] = true);
            bars.push(bar);
        }
    }
    let is_left = |cell: Point| map.chance(cell, Class::Bar) > 0.4 && map.index(cell).is_some_and(|i| !is_claimed[i]);
    for line in map.regions_where(Class::Bar, is_left) {
        let is_new = |bar: &Bar| bars.iter().all(|other| bar.joints.iter().any(|joint| !other.joints.contains(joint)));
        let bar = leftover(map, joints, &bars, &line).filter(is_new);
        bars.extend(bar);
    }
    pass_fixed_pins(&mut bars, joints);
    bars
}

/// A line from one fixed pin straight through another is one bar that passes the second by, as in Peaucellier's linkage.
fn pass_fixed_pins(bars: &mut Vec<Bar>, joints: &[Joint]) {
    let idle = |bar: &Bar| bar.joints.iter().all(|&joint| joints[joint].kind == Kind::Ground);
    let frames: Vec<Bar> = bars.extract_if(.., |bar| idle(bar)).collect();
    let way = |from: usize, to: usize| (joints[to].place - joints[from].place).normalize();
    for frame in frames {
        let both_ways = [frame.joints, [frame.joints[1], frame.joints[0]]];
        // The bar that leaves `joint` the way that the frame runs from `start` to `passed`, and its far end.
        let in_line = |[start, passed]: [usize; 2], joint: usize| {
            let mut onward = bars.iter().enumerate().filter_map(|(index, bar)| Some((index, bar.other_end(joint)?)));
            onward
                .find(|&(_, end)| joints[end].kind == Kind::Pivot && way(passed, start).dot(way(joint, end)) < STRAIGHT)
        };
        if both_ways.into_iter().any(|pins| in_line(pins, pins[0]).is_some()) {
            continue;
        }
        let continued =
            both_ways.into_iter().find_map(|pins| in_line(pins, pins[1]).map(|(index, end)| (index, [pins[0], end])));
        match continued {
            Some((index, pair)) => {
                let path = geometry::subdivide(&pair.map(|joint| joints[joint].place), 1.0);
                bars[index] = Bar { joints: pair, path, score: bars[index].score };
            }
            None => bars.push(frame),
        }
    }
}

fn degree(bars: &[Bar], joint: usize) -> usize {
    bars.iter().filter(|bar| bar.joints.contains(&joint)).count()
}

fn line_chance(map: &Map, point: Point) -> f64 {
    // A bar is lost from sight where it crosses a support, which is no evidence either way.
    map.chance(point, Class::Bar) + map.chance_of_any(point, &Class::JOINTS) + map.chance(point, Class::Ground) / 4.0
}

fn between_discs(path: &[Point]) -> &[Point] {
    let skipped = (DISC as usize).min((path.len() - 1) / 2);
    &path[skipped..path.len() - skipped]
}

/// The best of a few bowed lines from one joint to another, unless a third lies in the way.
fn straight(map: &Map, joints: &[Joint], pair: [usize; 2]) -> Option<Bar> {
    let [from, to] = pair.map(|joint| joints[joint].place);
    let (across, steps) = ((to - from).turn_90(), from.distance(to).ceil().max(1.0));
    let point = |bow: f64, share: f64| from.lerp(to, share) + across * (4.0 * bow * share * (1.0 - share));
    let chance = |point: Point| {
        [-0.6, 0.6].into_iter().map(|side| line_chance(map, point + across * side / steps) / 2.0).sum::<f64>()
    };
    let is_promising =
        |bow: &f64| [0.25, 0.5, 0.75].into_iter().filter(|&share| chance(point(*bow, share)) > 0.3).count() >= 2;
    let candidates = BOWS.into_iter().filter(is_promising).map(|bow| {
        let path: Vec<Point> = (0..=steps as u32).map(|step| point(bow, f64::from(step) / steps)).collect();
        let span = between_discs(&path);
        let score = span.iter().map(|&point| chance(point)).sum::<f64>() / span.len() as f64;
        // Of two paths that fit alike, the straighter is meant.
        (score - bow.abs(), Bar { joints: pair, score: score.min(1.0), path })
    });
    let (_, bar) = candidates.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let others = joints.iter().enumerate().filter(|(number, _)| !pair.contains(number));
    let is_clear =
        others.into_iter().all(|(_, joint)| bar.path.iter().all(|point| point.distance(joint.place) > PASSING));
    (bar.score >= LEAST_NEEDED_SCORE && is_clear).then_some(bar)
}

/// A bent bar, or one with a bare end. At a joint that has its bars, such a line is more often a reference for angles.
fn leftover(map: &Map, joints: &mut Vec<Joint>, bars: &[Bar], line: &Region) -> Option<Bar> {
    let farthest =
        |from: Point| line.cells.iter().copied().max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
    let first = farthest(line.centre())?;
    let (ends, score) = ([first, farthest(first)?], line.score(map));
    let length = ends[0].distance(ends[1]);
    // The fringe of a bar that is already known is one cell thin.
    if length < LEAST_LEFTOVER || (line.cells.len() as f64) < 2.0 * length {
        return None;
    }
    let nearest = |end: Point| {
        let distances = joints.iter().map(|joint| joint.place.distance(end)).enumerate();
        distances.filter(|near| near.1 < END_REACH).min_by(|a, b| a.1.total_cmp(&b.1)).map(|near| near.0)
    };
    let pair = match ends.map(nearest) {
        [Some(a), Some(b)] if a != b && score >= LEAST_SCORE => [a, b],
        found @ ([Some(joint), None] | [None, Some(joint)])
            if score >= LEAST_FREE_SCORE
                && degree(bars, joint) < usize::from(joints[joint].kind == Kind::Pivot) + 1 =>
        {
            joints.push(Joint::free_end(ends[usize::from(found[1].is_none())], score));
            [joint, joints.len() - 1]
        }
        _ => return None,
    };
    let chord = Line::new(joints[pair[0]].place, joints[pair[1]].place);
    Some(Bar { joints: pair, score, path: middle_line(chord, line) })
}

/// The mean of a line's cells in each of some slices across its chord.
fn middle_line(chord: Line, line: &Region) -> Vec<Point> {
    const SLICES: usize = 12;
    let mut slices = vec![Region { class: Class::Bar, cells: Vec::new() }; SLICES + 1];
    line.cells.iter().for_each(|&cell| slices[(chord.nearest(cell, 0.0).t * SLICES as f64) as usize].cells.push(cell));
    let middles = slices.iter().filter(|slice| !slice.cells.is_empty()).map(Region::centre);
    [chord.p0].into_iter().chain(middles).chain([chord.p1]).collect()
}

impl Bar {
    /// The joint at its far end from `joint`, if that is one of its two.
    pub fn other_end(&self, joint: usize) -> Option<usize> {
        self.joints.contains(&joint).then(|| self.joints[0] + self.joints[1] - joint)
    }

    pub fn symbol(&self, map: &Map) -> Symbol {
        let band = Region { class: Class::Bar, cells: between_discs(&self.path).to_vec() };
        let ends = [self.path[0], self.path[self.path.len() - 1]];
        let across = (ends[1] - ends[0]).normalize().turn_90() * (band.radius(map).min(2.0 * DISC) + 0.5);
        let sides =
            Region { cells: self.path.iter().flat_map(|&point| [point - across, point + across]).collect(), ..band };
        let path = map.path(&self.path);
        let leads = if path.len() > 2 { vec![path] } else { Vec::new() };
        Symbol {
            axis: Some(ends.map(|end| map.to_sketch() * end)),
            leads,
            ..map.symbol(Kind::Bar, self.score, &sides.hull())
        }
    }
}
