//! Corrections to masses, springs and dampers. Lengths are in units: those of a typical element's body.

use kurbo::{Point, Rect, Vec2};

use super::Edit;
use super::draft::Draft;
use super::patch::Stretch;
use super::place::{band, contact, gap, heart, is_link, lead, least, nearest_on, symbol_along, tip};
use crate::figure::{Anchor, Role};
use crate::geometry::{Frame, corners, outline, subdivide};
use crate::{Kind, Symbol};

pub const GROUND: Anchor = Anchor { kind: Kind::Ground, number: 0 };

/// A point is on what lies within this distance, and a finger means what lies within this.
const TOUCH: f64 = 0.12;
const AIM: f64 = 0.6;
/// A lead reaches this far past the ink that was seen of it, and strays this much for each unit of that.
const OVERREACH: f64 = 1.0;
const STRAY: f64 = 0.3;
/// The size of a part that the ink says nothing about.
const HALF_SIDE: f64 = 0.4;
const RADIUS: f64 = 0.2;
/// The share of an element that is dragged from end to end which each lead takes.
const LEAD_SHARE: f64 = 0.15;

/// Something that an end can be joined to.
#[derive(Clone, Copy)]
enum Hold {
    Body(usize),
    /// An element, and one of its ends.
    End(usize, usize),
}

pub fn apply(draft: &mut Draft, edit: Edit, found: Option<usize>) {
    match (edit, found) {
        (Edit::Change { kind, .. }, Some(part)) => change(draft, part, kind),
        (Edit::Delete { .. }, Some(part)) => delete(draft, part),
        (Edit::Mark { kind, from, to, .. }, _) => mark(draft, kind, from, to),
        (Edit::Join { from, to, .. }, _) => join(draft, from, to),
        (Edit::Part { at, .. }, _) => {
            if let Some((part, end)) = end_near(draft, at, AIM).filter(|&(part, _)| !is_apart(draft, part)) {
                free(draft, part, end);
                draft.parts[part].vouch();
            }
        }
        _ => {}
    }
}

fn is_body(symbol: &Symbol) -> bool {
    matches!(symbol.kind, Kind::Mass | Kind::Ground)
}

fn is_apart(draft: &Draft, part: usize) -> bool {
    draft.parts[part].role == Role::Apart
}

/// Everything that an end can be joined to, each with its point that is nearest to `point`.
fn holds(draft: &Draft, point: Point) -> impl Iterator<Item = (Hold, Point)> {
    draft.symbols().enumerate().flat_map(move |(part, symbol)| match symbol.kind {
        Kind::Force => Vec::new(),
        _ if is_body(symbol) => vec![(Hold::Body(part), contact(symbol, point))],
        _ => [0, 1].map(|end| (Hold::End(part, end), nearest_on(&lead(symbol, end), point))).to_vec(),
    })
}

fn hold_near(draft: &Draft, point: Point, reach: f64, except: usize) -> Option<(Hold, Point)> {
    let costs = holds(draft, point).filter_map(|(hold, at)| match hold {
        Hold::End(part, _) | Hold::Body(part) if part == except => None,
        // Other leads end on a body too, and it is the body that is meant.
        Hold::End(..) => Some(((hold, at), at.distance(point) / draft.unit + TOUCH / 2.0)),
        Hold::Body(_) => Some(((hold, at), at.distance(point) / draft.unit)),
    });
    least(costs, reach)
}

/// The end of an element that is nearest to a point. All of a force is its one end.
fn end_near(draft: &Draft, point: Point, reach: f64) -> Option<(usize, usize)> {
    let ends = holds(draft, point).filter_map(|(hold, at)| match hold {
        Hold::End(part, end) => Some(((part, end), at.distance(point))),
        Hold::Body(_) => None,
    });
    let forces = draft.symbols().enumerate().filter(|(_, symbol)| symbol.kind == Kind::Force);
    least(ends.chain(forces.map(|(part, force)| ((part, 0), gap(force, point)))), reach * draft.unit)
}

/// The node of something. What stood apart enters the network.
fn node_of(draft: &mut Draft, hold: Hold) -> Anchor {
    match hold {
        Hold::Body(wall) if draft.parts[wall].symbol.kind == Kind::Ground => GROUND,
        Hold::Body(mass) => {
            if is_apart(draft, mass) {
                draft.parts[mass].role = Role::Node(draft.anchor(Kind::Mass));
            }
            draft.parts[mass].anchors()[0]
        }
        Hold::End(part, end) => {
            enlist(draft, part);
            draft.parts[part].anchors()[end]
        }
    }
}

/// Joins an element that stands apart to whatever its ends point at.
fn enlist(draft: &mut Draft, part: usize) {
    let Some(axis) = draft.parts[part].symbol.axis.filter(|_| is_apart(draft, part)) else { return };
    if draft.parts[part].symbol.kind == Kind::Force {
        return apply_force(draft, part, axis);
    }
    draft.parts[part].role = Role::Element(vec![draft.anchor(Kind::Junction), draft.anchor(Kind::Junction)]);
    for end in 0..2 {
        let (outward, tip) = ((axis[end] - axis[1 - end]).normalize(), tip(&draft.parts[part].symbol, end));
        let steps = (0..=(OVERREACH / TOUCH) as u32).map(|step| TOUCH * f64::from(step));
        let mut held = steps.map(|far| hold_near(draft, tip + outward * far * draft.unit, TOUCH + STRAY * far, part));
        if let Some((hold, at)) = held.find_map(|held| held) {
            let node = node_of(draft, hold);
            if node != draft.parts[part].anchors()[1 - end] {
                attach(draft, part, end, node, at);
            }
        }
    }
}

fn apply_force(draft: &mut Draft, force: usize, axis: [Point; 2]) {
    let moves = |hold: Hold| match hold {
        Hold::Body(body) => draft.parts[body].symbol.kind == Kind::Mass,
        Hold::End(part, end) => draft.parts[part].anchors().get(end).is_some_and(|node| node.kind == Kind::Junction),
    };
    let near = axis.into_iter().flat_map(|end| holds(draft, end).map(move |(hold, at)| (hold, at.distance(end))));
    if let Some(hold) = least(near.filter(|&(hold, _)| moves(hold)), 2.0 * OVERREACH * draft.unit) {
        draft.parts[force].role = Role::Element(vec![node_of(draft, hold)]);
    }
}

/// Puts an end on a node. If it was on a junction, all that meets there comes with it.
fn attach(draft: &mut Draft, part: usize, end: usize, node: Anchor, at: Point) {
    let former = draft.parts[part].anchors()[end];
    let is_force = draft.parts[part].symbol.kind == Kind::Force;
    if former.kind == Kind::Junction && !is_force {
        draft.replace(former, node);
    }
    draft.parts[part].anchors_mut()[end] = node;
    if !is_force && former != node {
        let mut path = lead(&draft.parts[part].symbol, end);
        // The lead is kept as far as it leads there.
        let nearest = least(path.iter().enumerate().map(|(index, point)| (index, point.distance(at))), f64::INFINITY);
        path.truncate(nearest.unwrap_or(0).max(1));
        path.push(at);
        set_lead(&mut draft.parts[part].symbol, end, path);
    }
}

fn set_lead(symbol: &mut Symbol, end: usize, path: Vec<Point>) {
    symbol.leads.resize(2, Vec::new());
    symbol.leads[end] = path;
}

fn free(draft: &mut Draft, part: usize, end: usize) {
    if draft.parts[part].symbol.kind == Kind::Force {
        draft.parts[part].role = Role::Apart;
    } else {
        draft.parts[part].anchors_mut()[end] = draft.anchor(Kind::Junction);
    }
}

fn join(draft: &mut Draft, from: Point, to: Point) {
    let body_at = |point: Point| draft.symbols().position(|symbol| is_body(symbol) && gap(symbol, point) == 0.0);
    let is_on_body = |point: Point| body_at(point).is_some() && end_near(draft, point, TOUCH).is_none();
    let (from, to) = if is_on_body(from) { (to, from) } else { (from, to) };
    if let (true, Some(a), Some(b)) = (is_on_body(from), body_at(from), body_at(to)) {
        return fuse(draft, a, b);
    }
    let Some((part, end)) = end_near(draft, from, AIM) else { return };
    let Some((hold, _)) = hold_near(draft, to, AIM, part) else { return };
    enlist(draft, part);
    let node = node_of(draft, hold);
    let at = match hold {
        Hold::Body(body) => contact(&draft.parts[body].symbol, lead(&draft.parts[part].symbol, end)[0]),
        Hold::End(other, end) => tip(&draft.parts[other].symbol, end),
    };
    if draft.parts[part].symbol.kind == Kind::Force {
        draft.parts[part].role = Role::Element(vec![node]);
    } else {
        attach(draft, part, end, node, at);
    }
    draft.parts[part].vouch();
}

/// Makes one body of two masses.
fn fuse(draft: &mut Draft, a: usize, b: usize) {
    if a == b || [a, b].iter().any(|&body| draft.parts[body].symbol.kind != Kind::Mass) {
        return;
    }
    let [kept, lost] = [a, b].map(|body| node_of(draft, Hold::Body(body)));
    let bounds = draft.parts[a].symbol.bounds.union(draft.parts[b].symbol.bounds);
    draft.parts[a].symbol = Symbol::new("", Kind::Mass, corners(bounds).to_vec());
    draft.remove(b);
    draft.replace(lost, kept);
}

/// The wall that a grounded end stands on.
fn wall_under(draft: &Draft, part: usize, end: usize) -> Option<usize> {
    let (tip, walls) = (tip(&draft.parts[part].symbol, end), draft.symbols().enumerate());
    let walls = walls.filter(|(_, symbol)| symbol.kind == Kind::Ground);
    least(walls.map(|(wall, symbol)| (wall, gap(symbol, tip))), f64::INFINITY)
}

fn ends_on_body(draft: &Draft, body: usize) -> Vec<(usize, usize)> {
    if draft.parts[body].symbol.kind == Kind::Ground {
        let mut ends = draft.ends_on(GROUND);
        ends.retain(|&(part, end)| wall_under(draft, part, end) == Some(body));
        return ends;
    }
    draft.parts[body].anchors().first().map(|&node| draft.ends_on(node)).unwrap_or_default()
}

/// What met on a mass still meets, and what stood on a wall is left free.
fn delete(draft: &mut Draft, part: usize) {
    match (draft.parts[part].symbol.kind, draft.parts[part].anchors().first().copied()) {
        (Kind::Mass, Some(node)) => {
            let junction = draft.anchor(Kind::Junction);
            draft.replace(node, junction);
        }
        (Kind::Ground, _) => ends_on_body(draft, part).into_iter().for_each(|(part, end)| free(draft, part, end)),
        _ => {}
    }
    draft.remove(part);
}

fn change(draft: &mut Draft, part: usize, kind: Kind) {
    let symbol = draft.parts[part].symbol.clone();
    if symbol.kind == kind {
        return if is_body(&symbol) { capture(draft, part) } else { enlist(draft, part) };
    }
    if kind == Kind::Junction {
        if let [a, b] = *draft.parts[part].anchors() {
            let (lost, kept) = if a.kind == Kind::Junction { (a, b) } else { (b, a) };
            // A line between two bodies is no element, and makes neither the other.
            draft.replace(if lost.kind == Kind::Junction { lost } else { kept }, kept);
        }
        return delete(draft, part);
    }
    let ends = if is_body(&symbol) { ends_on_body(draft, part) } else { Vec::new() };
    if matches!(kind, Kind::Mass | Kind::Ground) {
        (draft.parts[part].symbol, draft.parts[part].role) = (Symbol::new("", kind, outline(&symbol)), Role::Apart);
        let node = node_of(draft, Hold::Body(part));
        ends.into_iter().for_each(|(element, end)| draft.parts[element].anchors_mut()[end] = node);
        return capture(draft, part);
    }
    let first_tip = ends.first().map(|&(element, end)| tip(&draft.parts[element].symbol, end));
    let axis = symbol.axis.unwrap_or_else(|| axis_through(&symbol, first_tip));
    ends.into_iter().for_each(|(element, end)| free(draft, element, end));
    let changed = Symbol { axis: Some(axis), ..Symbol::new("", kind, outline(&symbol)) };
    (draft.parts[part].symbol, draft.parts[part].role) = (changed, Role::Apart);
    enlist(draft, part);
}

/// Across a body: from where an element meets it, or else along its longer side.
fn axis_through(body: &Symbol, entry: Option<Point>) -> [Point; 2] {
    let (origin, size) = (heart(body), body.bounds.size());
    let longer = if size.width >= size.height { Vec2::new(1.0, 0.0) } else { Vec2::new(0.0, 1.0) };
    let direction = entry.map(|entry| (origin - entry).normalize()).filter(|it| it.is_finite()).unwrap_or(longer);
    let frame = Frame { origin, direction };
    let extent = frame.extent(&outline(body));
    [extent.x0, extent.x1].map(|x| frame.world((x, 0.0)))
}

fn mark(draft: &mut Draft, kind: Kind, from: Point, to: Option<Point>) {
    let symbol = match (kind, to) {
        (Kind::Mass, Some(to)) => {
            let least = RADIUS * draft.unit;
            let dragged = Rect::from_points(from, to).union(Rect::from_center_size(from.midpoint(to), (least, least)));
            Symbol::new("", kind, corners(dragged).to_vec())
        }
        (Kind::Mass, None) => {
            let side = 2.0 * HALF_SIDE * draft.unit;
            let guess = || corners(Rect::from_center_size(from, (side, side))).to_vec();
            Symbol::new("", kind, draft.patch(from).body().unwrap_or_else(guess))
        }
        _ => along(kind, stretch(draft, from, to), to.is_some()),
    };
    let is_body = is_body(&symbol);
    let part = draft.add(symbol, Role::Apart);
    if is_body { capture(draft, part) } else { enlist(draft, part) }
}

fn stretch(draft: &Draft, from: Point, to: Option<Point>) -> Stretch {
    let between = |from: Point, to: Point| Stretch {
        ends: [from, to],
        body: [from.lerp(to, LEAD_SHARE), to.lerp(from, LEAD_SHARE)],
        radius: RADIUS * draft.unit,
    };
    let half = Vec2::new(HALF_SIDE * draft.unit, 0.0);
    match to {
        Some(to) => between(from, to),
        None => draft.patch(from).stretch().unwrap_or_else(|| between(from - half, from + half)),
    }
}

fn along(kind: Kind, Stretch { ends, body, radius }: Stretch, is_dragged: bool) -> Symbol {
    if is_link(kind) {
        let leads = vec![vec![body[0], ends[0]], vec![body[1], ends[1]]];
        return Symbol { leads, ..symbol_along(kind, body, radius) };
    }
    // An arrow is widest at its head.
    let is_backwards = !is_dragged && ends[0].distance(body[0]) < ends[1].distance(body[1]);
    match kind {
        Kind::Force => symbol_along(kind, if is_backwards { [ends[1], ends[0]] } else { ends }, radius),
        _ => Symbol::new("", kind, band(ends, radius)),
    }
}

/// Puts on a body the loose ends that are near it, and the leads that were taken to run through it.
fn capture(draft: &mut Draft, body: usize) {
    let symbol = draft.parts[body].symbol.clone();
    for (part, end) in (0..draft.parts.len()).flat_map(|part| [(part, 0), (part, 1)]) {
        let element = &draft.parts[part];
        if !is_link(element.symbol.kind) {
            continue;
        }
        let path = subdivide(&lead(&element.symbol, end), TOUCH * draft.unit);
        let is_loose = element.anchors().get(end).is_none_or(|node| node.kind == Kind::Junction);
        let tip = tip(&element.symbol, end);
        let is_nearer = gap(&symbol, tip) < gap(&symbol, super::place::tip(&element.symbol, 1 - end));
        let crossing = path.iter().copied().find(|&point| gap(&symbol, point) == 0.0 && symbol.kind == Kind::Mass);
        let reached = (is_loose && gap(&symbol, tip) <= AIM * draft.unit).then(|| contact(&symbol, tip));
        if let Some(at) = crossing.or(reached).filter(|_| is_nearer) {
            enlist(draft, part);
            let node = node_of(draft, Hold::Body(body));
            attach(draft, part, end, node, at);
        }
    }
}

/// Whether `part` is an element with an end that nothing else is on, or a wall that nothing stands on.
pub fn has_free_end(draft: &Draft, part: usize) -> bool {
    if draft.parts[part].symbol.kind == Kind::Ground {
        return ends_on_body(draft, part).is_empty();
    }
    draft.parts[part].anchors().iter().any(|&node| node.kind == Kind::Junction && draft.ends_on(node).len() == 1)
}

/// Sets apart what is no longer joined to anything, and keeps each wall with what stands on it.
pub fn finish(draft: &mut Draft) {
    for part in 0..draft.parts.len() {
        let holds = |node: &Anchor| node.kind != Kind::Junction || draft.ends_on(*node).len() > 1;
        let is_joined = match &draft.parts[part].role {
            Role::Node(node) => !draft.ends_on(*node).is_empty(),
            _ => draft.parts[part].anchors().iter().any(holds),
        };
        if !is_joined {
            draft.parts[part].role = Role::Apart;
        }
    }
    for (part, end) in draft.ends_on(GROUND) {
        if let Some(wall) = wall_under(draft, part, end) {
            draft.keep_together(part, wall);
        }
    }
}
