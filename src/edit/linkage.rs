//! Corrections to bars and joints. Lengths are in units: those of a typical bar.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Point, Rect, Vec2};

use super::Edit;
use super::draft::Draft;
use super::place::{Place, gap, heart, least, nearer_end, nearest_on, spine, symbol_along};
use crate::figure::{Anchor, Role};
use crate::geometry::{corners, outline};
use crate::{Kind, Symbol};

/// A point is on a pin or a bar within this distance, and the end of a drag means a pin within this.
pub const TOUCH: f64 = 0.08;
const AIM: f64 = 0.25;
/// Half the side of a pin, half the length and width of a slider's block, and half the width of a bar.
const PIN: f64 = 0.04;
const BLOCK: [f64; 2] = [0.2, 0.12];
const BAR: f64 = 0.02;
/// A freed bar stops this share of its length short of the pin that it was on.
pub const SHORT: f64 = 0.15;
/// Two bars are one line if the cosine of the angle between them is below this.
const STRAIGHT: f64 = -0.9;
/// A guide this near level or plumb is meant to be, in radians.
const SQUARE: f64 = 0.14;

pub fn apply(draft: &mut Draft, edit: Edit, found: Option<usize>) {
    match (edit, found) {
        (Edit::Change { kind, .. }, Some(joint)) if node(draft, joint).is_some() && kind != Kind::Bar => {
            change(draft, joint, kind);
        }
        (Edit::Delete { .. }, Some(part)) => delete(draft, part),
        (Edit::Mark { kind: Kind::Bar, from, to, .. }, _) => mark_bar(draft, from, to),
        (Edit::Mark { kind, from, to, .. }, _) => mark_joint(draft, kind, from, to),
        (Edit::Join { from, to, .. }, _) => join(draft, from, to),
        (Edit::Part { at, .. }, _) => part(draft, at),
        _ => {}
    }
}

fn node(draft: &Draft, joint: usize) -> Option<Anchor> {
    draft.parts[joint].anchors().first().copied().filter(|_| draft.parts[joint].symbol.pin.is_some())
}

/// Each joint's node and pin.
fn joints(draft: &Draft) -> impl Iterator<Item = (Anchor, Point)> {
    draft.parts.iter().filter_map(|part| Some((*part.anchors().first()?, part.symbol.pin?)))
}

fn joint_near(draft: &Draft, point: Point, reach: f64) -> Option<(Anchor, Point)> {
    least(joints(draft).map(|joint| (joint, joint.1.distance(point))), reach * draft.unit)
}

/// Each bar, and how far it is from a point.
fn bars(draft: &Draft, point: Point) -> impl Iterator<Item = (usize, f64)> {
    let bars = draft.parts.iter().enumerate().filter(|(_, it)| it.symbol.kind == Kind::Bar && it.anchors().len() == 2);
    bars.map(move |(bar, part)| (bar, nearest_on(&spine(&part.symbol), point).distance(point)))
}

/// The node and pin at one end of a bar.
fn end_of(draft: &Draft, bar: usize, end: usize) -> (Anchor, Point) {
    let part = &draft.parts[bar];
    (part.anchors()[end], part.symbol.axis.map_or(heart(&part.symbol), |axis| axis[end]))
}

fn are_barred(draft: &Draft, a: Anchor, b: Anchor) -> bool {
    draft.ends_on(a).iter().any(|&(bar, end)| end_of(draft, bar, 1 - end).0 == b)
}

/// Adds a bar, unless it would have no length or double another.
fn add_bar(draft: &mut Draft, (a, from): (Anchor, Point), (b, to): (Anchor, Point)) -> Option<usize> {
    (a != b && from != to && !are_barred(draft, a, b))
        .then(|| draft.add(symbol_along(Kind::Bar, [from, to], BAR * draft.unit), Role::Element(vec![a, b])))
}

fn move_end(draft: &mut Draft, bar: usize, end: usize, joint: (Anchor, Point)) {
    let other = end_of(draft, bar, 1 - end);
    draft.remove(bar);
    add_bar(draft, other, joint);
}

fn add_joint(draft: &mut Draft, pin: Point) -> usize {
    let side = 2.0 * PIN * draft.unit;
    let symbol = Symbol::new("", Kind::Pivot, corners(Rect::from_center_size(pin, (side, side))).to_vec());
    let role = Role::Node(draft.anchor(Kind::Pivot));
    draft.add(Symbol { pin: Some(pin), ..symbol }, role)
}

fn new_pivot(draft: &mut Draft, pin: Point) -> (Anchor, Point) {
    let joint = add_joint(draft, pin);
    (draft.parts[joint].anchors()[0], pin)
}

fn change(draft: &mut Draft, joint: usize, kind: Kind) {
    let Some(former) = node(draft, joint).filter(|former| former.kind != kind) else { return };
    let anchor = draft.anchor(kind);
    draft.replace(former, anchor);
    let pin = heart(&draft.parts[joint].symbol);
    let guide = (kind == Kind::Slider).then(|| guide_at(draft, pin) * BLOCK[0] * draft.unit);
    let (unit, symbol) = (draft.unit, &mut draft.parts[joint].symbol);
    (symbol.kind, symbol.axis) = (kind, guide.map(|half| [pin - half, pin + half]));
    // A pivot's outline would leave the block behind.
    if let Some(axis) = symbol.axis.filter(|_| former.kind == Kind::Pivot) {
        *symbol = Symbol { pin: Some(pin), ..symbol_along(kind, axis, BLOCK[1] * unit) };
    }
}

/// Along the wall beside a pin, or else level.
fn guide_at(draft: &Draft, pin: Point) -> Vec2 {
    let walls = draft.symbols().filter(|symbol| symbol.kind == Kind::Ground && symbol.pin.is_none());
    let wall = least(walls.map(|wall| (outline(wall), gap(wall, pin))), AIM * draft.unit).unwrap_or_default();
    let sides = crate::geometry::sides(&wall).map(|side| (side.p1 - side.p0, -side.length()));
    let angle = least(sides, 0.0).map_or(0.0, Vec2::atan2);
    let square = (angle / FRAC_PI_2).round() * FRAC_PI_2;
    Vec2::from_angle(if (angle - square).abs() < SQUARE { square } else { angle })
}

/// Bars that ran through a joint become one, and the others that ended on it go with it.
fn delete(draft: &mut Draft, part: usize) {
    let joint = node(draft, part);
    let pin = heart(&draft.remove(part).symbol);
    let Some(joint) = joint else { return };
    let mut far = Vec::new();
    while let Some(&(bar, end)) = draft.ends_on(joint).first() {
        far.push(end_of(draft, bar, 1 - end));
        draft.remove(bar);
    }
    for (index, &a) in far.iter().enumerate() {
        for &b in &far[..index] {
            let is_one = far.len() == 2 || (a.1 - pin).normalize().dot((b.1 - pin).normalize()) < STRAIGHT;
            if is_one && let Some(bar) = add_bar(draft, a, b) {
                let symbol = &mut draft.parts[bar].symbol;
                symbol.leads = vec![vec![a.1, pin, b.1]];
                symbol.bounds = symbol.bounds.union_pt(pin);
                // A bend's outline takes in the corner.
                if gap(symbol, pin) > TOUCH * draft.unit {
                    symbol.outline = vec![a.1, pin, b.1];
                }
            }
        }
    }
}

/// Puts a joint into every bar that runs through it.
fn split_bars(draft: &mut Draft, joint: (Anchor, Point), through: Point) {
    let crosses = |draft: &Draft, (bar, far): (usize, f64)| {
        far <= TOUCH * draft.unit && !draft.parts[bar].anchors().contains(&joint.0)
    };
    let crossing: Vec<usize> = bars(draft, through).filter(|&it| crosses(draft, it)).map(|(bar, _)| bar).collect();
    for bar in crossing.into_iter().rev() {
        let ends = [0, 1].map(|end| end_of(draft, bar, end));
        draft.remove(bar);
        for end in ends {
            add_bar(draft, end, joint);
        }
    }
}

/// A joint that is missed takes its bars with it, so those that the ink shows come back with it.
fn mark_joint(draft: &mut Draft, kind: Kind, from: Point, to: Option<Point>) {
    let pin = from.midpoint(to.unwrap_or(from));
    let near = joint_near(draft, pin, TOUCH).and_then(|(node, at)| draft.find(Place { kind: node.kind, at }));
    let part = near.unwrap_or_else(|| add_joint(draft, pin));
    change(draft, part, kind);
    draft.parts[part].vouch();
    if let (Kind::Slider, Some(to)) = (kind, to) {
        draft.parts[part].symbol.axis = Some([from, to]);
    }
    let Some(joint) = node(draft, part).map(|node| (node, pin)).filter(|_| near.is_none()) else { return };
    split_bars(draft, joint, pin);
    let (patch, mut others) = (draft.patch(pin), joints(draft).collect::<Vec<_>>());
    others.retain(|other| patch.is_drawn(pin, other.1));
    for &other in &others {
        let is_between = |(node, at): &(Anchor, Point)| {
            *node != other.0 && nearest_on(&[pin, other.1], *at).distance(*at) <= TOUCH * draft.unit
        };
        if !others.iter().any(is_between) {
            add_bar(draft, joint, other);
        }
    }
}

fn mark_bar(draft: &mut Draft, from: Point, to: Option<Point>) {
    let Some(ends) = to.map(|to| [from, to]).or_else(|| tapped_bar(draft, from)) else { return };
    let [a, b] = ends.map(|end| joint_near(draft, end, AIM.min(ends[0].distance(ends[1]) / draft.unit / 3.0)));
    let [a, b] = [(a, ends[0]), (b, ends[1])].map(|(joint, end)| {
        joint.unwrap_or_else(|| {
            let joint = new_pivot(draft, end);
            split_bars(draft, joint, end);
            joint
        })
    });
    add_bar(draft, a, b);
}

/// The ends of the bar that a tap means: between two joints if one would pass there, or else as the ink runs.
fn tapped_bar(draft: &Draft, tap: Point) -> Option<[Point; 2]> {
    let patch = draft.patch(tap);
    let pairs = joints(draft).flat_map(|a| joints(draft).filter(move |b| a.0.number < b.0.number).map(move |b| [a, b]));
    let passing = pairs.filter_map(|[a, b]| {
        let off = nearest_on(&[a.1, b.1], tap).distance(tap) / draft.unit;
        let is_open = || are_barred(draft, a.0, b.0) || patch.is_drawn(a.1, b.1) || off <= TOUCH;
        // Of bars in one line, the shortest: the others would skip a joint.
        (off <= AIM && is_open()).then(|| ([a.1, b.1], off + TOUCH * a.1.distance(b.1) / draft.unit))
    });
    least(passing, f64::INFINITY).or_else(|| Some(patch.stretch()?.ends))
}

fn join(draft: &mut Draft, from: Point, to: Point) {
    let bar_at = |draft: &Draft, point: Point| least(bars(draft, point), TOUCH * draft.unit);
    match (joint_near(draft, from, TOUCH), joint_near(draft, to, TOUCH)) {
        (Some(a), Some(b)) => fuse(draft, a, b),
        (Some(joint), None) => split_bars(draft, joint, to),
        (None, Some(joint)) => {
            let Some(bar) = bar_at(draft, from) else { return };
            if !draft.parts[bar].anchors().contains(&joint.0) {
                move_end(draft, bar, nearer_end(&draft.parts[bar].symbol, from), joint);
            }
        }
        // Two bars are pinned where they meet.
        (None, None) if bar_at(draft, from).is_some() && bar_at(draft, to).is_some() => {
            let joint = new_pivot(draft, from.midpoint(to));
            [from, to].into_iter().for_each(|through| split_bars(draft, joint, through));
        }
        (None, None) => {}
    }
}

/// Makes one joint of two. A support outlasts a pivot.
fn fuse(draft: &mut Draft, a: (Anchor, Point), b: (Anchor, Point)) {
    let (lost, kept) = if a.0.kind == Kind::Pivot { (a, b) } else { (b, a) };
    if lost.0 == kept.0 {
        return;
    }
    while let Some(&(bar, end)) = draft.ends_on(lost.0).first() {
        move_end(draft, bar, end, kept);
    }
    if let Some(joint) = draft.parts.iter().position(|part| part.role == Role::Node(lost.0)) {
        draft.remove(joint);
    }
}

fn part(draft: &mut Draft, at: Point) {
    let Some(bar) = least(bars(draft, at), TOUCH * draft.unit) else { return };
    let end = nearer_end(&draft.parts[bar].symbol, at);
    let [(node, pin), (_, far)] = [end, 1 - end].map(|end| end_of(draft, bar, end));
    if node.kind != Kind::Pivot || draft.ends_on(node).len() > 1 {
        let joint = new_pivot(draft, pin.lerp(far, SHORT));
        move_end(draft, bar, end, joint);
    }
}

/// Whether `part` is a support with no bar, or a bar that alone ends on a pivot which the user did not mark.
pub fn has_free_end(draft: &Draft, part: usize) -> bool {
    let is_marked = |node: Anchor| {
        draft.parts.iter().position(|joint| joint.role == Role::Node(node)).is_some_and(|joint| draft.is_marked(joint))
    };
    let is_free = |&node: &Anchor| node.kind == Kind::Pivot && draft.ends_on(node).len() == 1 && !is_marked(node);
    match &draft.parts[part].role {
        Role::Element(nodes) => nodes.iter().any(is_free),
        role => *role == Role::Apart,
    }
}

/// A pivot with no bar goes. A support with none stays in sight.
pub fn finish(draft: &mut Draft) {
    for joint in (0..draft.parts.len()).rev() {
        match node(draft, joint).filter(|&node| draft.ends_on(node).is_empty()) {
            Some(Anchor { kind: Kind::Pivot, .. }) => drop(draft.remove(joint)),
            Some(_) => draft.parts[joint].role = Role::Apart,
            None => {}
        }
    }
}
