//! Reads a detector's map as linkages.

mod bars;
mod joints;

use std::collections::BTreeMap;

use imageproc::union_find::DisjointSetForest;
use kurbo::Vec2;

use crate::detect::{Class, Map};
use crate::figure::{Anchor, Figure, Part, Role};
use crate::{Domain, Kind};
use bars::{Bar, STRAIGHT};
use joints::Joint;

/// What the classes of vibration diagrams would be in a linkage.
const LOOKALIKES: [(Class, Class); 2] = [(Class::Lead, Class::Bar), (Class::Mass, Class::Block)];
/// A linkage stands only if its parts score this much on average, and more if it has no fixed pin:
/// graphs and geometry are full of lines that meet.
const LEAST_SCORE: f64 = 0.78;
const LEAST_UNGROUNDED_SCORE: f64 = 0.97;
/// Beside its neighbours, a joint this faint is a mark on a straight bar, or the end of a stray line.
const FAINT_INTERRUPTION: f64 = 0.6;
const FAINT_END: f64 = 0.3;

/// A linkage needs a fixed pin, so its likeliest becomes one from this chance.
const LEAST_FIXITY: f64 = 0.25;
/// A support below this share of another's is weak.
const WEAK_SUPPORT: f64 = 0.5;
/// A support that bars cross shows this share of a clear one.
const SECOND_SUPPORT: f64 = 0.25;
/// A wall or guide belongs to a linkage within this many cells of a joint.
const WALL_REACH: f64 = 18.0;

/// The linkages in a map, in the sketch's coordinates.
pub fn figures(map: &Map) -> Vec<Figure> {
    let joints = joints::find(map);
    if joints.is_empty() {
        return Vec::new();
    }
    let map = &map.merging(&LOOKALIKES);
    let (mut joints, bars) = frame(map, joints);
    free_unsupported(&mut joints, &bars);
    let mut groups = DisjointSetForest::new(joints.len());
    bars.iter().for_each(|bar| groups.union(bar.joints[0], bar.joints[1]));
    let mut members: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    (0..joints.len()).for_each(|joint| members.entry(groups.root(joint)).or_default().push(joint));

    for members in members.values() {
        ground(&mut joints, members);
        if bars.iter().filter(|bar| members.contains(&bar.joints[0])).count() >= members.len() {
            ground_again(&mut joints, members);
        }
    }

    let regions = map.regions();
    let anchor = |number: usize| Anchor { kind: joints[number].kind, number };
    let figure = |members: Vec<usize>| {
        let nodes =
            members.iter().map(|&joint| Part::new(joints[joint].symbol(map, &regions), Role::Node(anchor(joint))));
        let own = bars.iter().filter(|bar| members.contains(&bar.joints[0]));
        let elements = own.map(|bar| Part::new(bar.symbol(map), Role::Element(bar.joints.map(anchor).into())));
        let held = || members.iter().map(|&joint| &joints[joint]).filter(|joint| joint.kind != Kind::Pivot);
        let grounds = regions.iter().filter(|region| region.class == Class::Ground);
        let near = grounds.filter(|ground| held().any(|joint| ground.distance(joint.place) < WALL_REACH));
        let mut parts: Vec<Part> = nodes.chain(elements).collect();
        let pins: Vec<_> =
            parts.iter().filter(|part| part.symbol.kind == Kind::Ground).map(|pin| pin.symbol.bounds).collect();
        let walls = near.flat_map(|ground| map.walls(ground));
        let beyond_pins =
            walls.filter(|wall| pins.iter().all(|pin| pin.intersect(wall.bounds).area() < 0.6 * wall.bounds.area()));
        parts.extend(beyond_pins.map(|wall| Part::new(wall, Role::Apart)));
        Figure::new(Domain::Linkage, parts)
    };
    members.into_values().map(figure).filter(stands).collect()
}

/// The joints and bars, without the faint joints that the linkage does as well without.
fn frame(map: &Map, mut joints: Vec<Joint>) -> (Vec<Joint>, Vec<Bar>) {
    loop {
        let seen = joints.len();
        let bars = bars::find(map, &mut joints);
        let needless: Vec<bool> = (0..seen).map(|joint| is_needless(joint, &joints, &bars)).collect();
        if !needless.contains(&true) {
            return (joints, bars);
        }
        joints = joints.into_iter().zip(needless).filter(|joint| !joint.1).map(|joint| joint.0).collect();
    }
}

fn is_needless(number: usize, joints: &[Joint], bars: &[Bar]) -> bool {
    let joint = &joints[number];
    let neighbours: Vec<&Joint> = bars.iter().filter_map(|bar| Some(&joints[bar.other_end(number)?])).collect();
    let spokes: Vec<Vec2> = neighbours.iter().map(|other| (other.place - joint.place).normalize()).collect();
    // A crossing is two straight lines too.
    let only_interrupts = spokes.iter().all(|spoke| spokes.iter().any(|other| spoke.dot(*other) < STRAIGHT));
    let strongest = neighbours.iter().map(|other| other.strength).fold(0.0, f64::max);
    match neighbours.len() {
        0 => true,
        1 => joint.strength < FAINT_END * strongest && joint.kind == Kind::Pivot,
        _ => joint.strength < FAINT_INTERRUPTION * strongest && only_interrupts,
    }
}

/// A bar between two fixed pins does nothing, so the one with far less of a support is not fixed.
fn free_unsupported(joints: &mut [Joint], bars: &[Bar]) {
    let ends = bars.iter().flat_map(|bar| [bar.joints, [bar.joints[1], bar.joints[0]]]);
    let is_idle = |pair: &[usize; 2]| pair.iter().all(|&joint| joints[joint].kind == Kind::Ground);
    let weaker: Vec<_> =
        ends.filter(is_idle).filter(|&[a, b]| joints[a].support < WEAK_SUPPORT * joints[b].support).collect();
    weaker.into_iter().for_each(|[joint, _]| joints[joint].kind = Kind::Pivot);
}

/// Makes sure of a fixed pin among some connected joints, if one of them could be one.
fn ground(joints: &mut [Joint], members: &[usize]) {
    let likeliest = members.iter().copied().max_by(|&a, &b| joints[a].fixity.total_cmp(&joints[b].fixity));
    if let Some(joint) = likeliest.filter(|&joint| joints[joint].fixity >= LEAST_FIXITY) {
        joints[joint].make_fixed();
    }
}

/// Closed loops on one pin would only spin, so a pivot that has much of a support at it is a second fixed pin.
fn ground_again(joints: &mut [Joint], members: &[usize]) {
    let (pivots, held): (Vec<usize>, Vec<usize>) =
        members.iter().partition(|&&joint| joints[joint].kind == Kind::Pivot);
    let best = pivots.into_iter().max_by(|&a, &b| joints[a].support.total_cmp(&joints[b].support));
    if let (&[only], Some(best)) = (&held[..], best)
        && joints[best].support >= (SECOND_SUPPORT * joints[only].support).max(1.0)
    {
        joints[best].make_fixed();
    }
}

fn stands(figure: &Figure) -> bool {
    let count = |kind: Kind| figure.connected().filter(|symbol| symbol.kind == kind).count();
    let least = if count(Kind::Ground) > 0 { LEAST_SCORE } else { LEAST_UNGROUNDED_SCORE };
    let moving = count(Kind::Pivot) + count(Kind::Slider);
    moving > 0 && count(Kind::Ground) + count(Kind::Bar) > 1 && figure.mean_score() >= least
}
