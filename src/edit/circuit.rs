//! Corrections to circuits. They move wires and terminals, and the nets follow from where those meet.
//! Lengths are in units: those of a typical element's body.

use std::collections::HashMap;

use kurbo::{Point, Rect, Vec2};

use super::Edit;
use super::draft::Draft;
use super::place::{band, gap, heart, least, nearer_end, nearest_on, symbol_along};
use crate::circuit::read::nets;
use crate::figure::{Anchor, Figure, Role};
use crate::geometry::{contains, corners, subdivide};
use crate::{Domain, Kind, Symbol};

/// A point is on a wire within this distance, and a finger means what lies within this.
pub const TOUCH: f64 = 0.25;
pub const AIM: f64 = 0.8;
/// A new terminal looks this far for a wire, straying this much for each unit of that.
const REACH: f64 = 3.0;
const STRAY: f64 = 0.2;
/// A new element is at least this long, and this wide to either side.
const SHORTEST: f64 = 0.5;
const RADIUS: f64 = 0.3;
/// A freed terminal moves in by this share of its element.
const SHRINK: f64 = 0.1;
/// Wires are cut to within this length.
const GRAIN: f64 = 0.02;
/// Two wires are one line if the cosine of the angle between them is below this.
const STRAIGHT: f64 = -0.7;

pub fn apply(draft: &mut Draft, edit: Edit, found: Option<usize>) {
    number(draft);
    match (edit, found) {
        (Edit::Change { kind, .. }, Some(part)) => change(draft, part, kind),
        (Edit::Delete { .. }, Some(part)) => drop(draft.remove(part)),
        (Edit::Switch { closed, .. }, Some(part)) => {
            draft.parts[part].closed = closed;
            draft.parts[part].vouch();
        }
        (Edit::Mark { kind: Kind::Ground, from, to, .. }, _) => mark_ground(draft, from.midpoint(to.unwrap_or(from))),
        (Edit::Mark { kind, from, to, .. }, _) => mark(draft, kind, from, to),
        (Edit::Join { from, to, .. }, _) => join(draft, from, to),
        (Edit::Part { at, .. }, _) => part(draft, at),
        _ => {}
    }
}

fn number(draft: &mut Draft) {
    let (parts, wires) = (std::mem::take(&mut draft.parts), std::mem::take(&mut draft.wires));
    let mut figure = Figure { wires, ..Figure::new(Domain::Circuit, parts) };
    nets::number(&mut figure);
    (draft.parts, draft.wires) = (figure.parts, figure.wires);
}

const GROUND: Anchor = Anchor { kind: Kind::Net, number: 0 };

/// Its net is known once the circuit is numbered again.
fn add_wire(draft: &mut Draft, from: Point, to: Point) {
    if from != to {
        draft.wires.push((GROUND, vec![from, to]));
    }
}

/// Each terminal, and the point of each wire that is nearest to `point`, with their nets.
fn contacts(draft: &Draft, point: Point) -> impl Iterator<Item = (Anchor, Point)> {
    let terminals = draft.parts.iter().flat_map(|part| {
        let ends = part.anchors().iter().copied().zip(part.symbol.axis.into_iter().flatten());
        ends.chain(part.symbol.pin.map(|pin| (GROUND, pin)))
    });
    terminals.chain(draft.wires.iter().map(move |(net, path)| (*net, nearest_on(path, point))))
}

fn contact_near(draft: &Draft, point: Point, reach: f64, except: Option<Anchor>) -> Option<(Anchor, Point)> {
    let others = contacts(draft, point).filter(|(net, _)| Some(*net) != except);
    least(others.map(|contact| (contact, contact.1.distance(point))), reach * draft.unit)
}

/// Breaks the wire of a net that runs through a point, since things meet only at their ends.
fn tap(draft: &mut Draft, (net, at): (Anchor, Point)) {
    let tolerance = 1e-6 * draft.unit;
    for wire in 0..draft.wires.len() {
        let (own, path) = &mut draft.wires[wire];
        let segment = path.windows(2).position(|pair| nearest_on(pair, at).distance(at) <= tolerance);
        if let Some(segment) = segment.filter(|_| *own == net && path.first() != Some(&at) && path.last() != Some(&at))
        {
            let rest = [vec![at], path.split_off(segment + 1)].concat();
            path.push(at);
            draft.wires.push((net, rest));
        }
    }
}

fn join(draft: &mut Draft, from: Point, to: Point) {
    let Some(a) = contact_near(draft, from, AIM, None) else { return };
    let is_joined = from != to && contact_near(draft, to, AIM, None).is_none_or(|(net, _)| net == a.0);
    let Some(b) = contact_near(draft, to, AIM, Some(a.0)).filter(|_| !is_joined) else { return };
    [a, b].into_iter().for_each(|contact| tap(draft, contact));
    add_wire(draft, a.1, b.1);
}

/// Takes out what lies inside of the wires that are `chosen`, and returns the ends that this leaves.
fn cut(draft: &mut Draft, chosen: impl Fn(Anchor) -> bool, inside: impl Fn(Point) -> bool) -> Vec<Point> {
    let mut stubs = Vec::new();
    for (net, path) in std::mem::take(&mut draft.wires) {
        let grain = (GRAIN * draft.unit).max(crate::geometry::length(&path) * GRAIN * GRAIN);
        let fine = subdivide(&path, grain);
        if !chosen(net) || !fine.iter().any(|&point| inside(point)) {
            draft.wires.push((net, path));
            continue;
        }
        for piece in fine.split(|&point| inside(point)).filter(|piece| !piece.is_empty()) {
            let (first, last) = (piece[0], piece[piece.len() - 1]);
            stubs.extend((first != fine[0]).then_some(first));
            stubs.extend((last != fine[fine.len() - 1]).then_some(last));
            let kept = piece.iter().copied().filter(|point| [first, last].contains(point) || path.contains(point));
            draft.wires.extend((piece.len() > 1).then(|| (net, kept.collect())));
        }
    }
    stubs
}

fn part(draft: &mut Draft, at: Point) {
    if let Some(part) = draft.parts.iter_mut().find(|part| gap(&part.symbol, at) == 0.0) {
        let end = nearer_end(&part.symbol, at);
        part.symbol.pin = part.symbol.pin.map(|_| part.symbol.bounds.center());
        part.symbol.axis.iter_mut().for_each(|axis| axis[end] = axis[end].lerp(axis[1 - end], SHRINK));
        return part.vouch();
    }
    let Some((net, centre)) = contact_near(draft, at, TOUCH, None) else { return };
    let radius = TOUCH * draft.unit;
    let stubs = cut(draft, |own| own == net, |point| point.distance(centre) < radius);
    // Where three or more met, the lines that run straight through are whole.
    for (index, &a) in stubs.iter().enumerate().filter(|_| stubs.len() > 2) {
        let bend = |b: Point| (a - centre).normalize().dot((b - centre).normalize());
        if let Some(b) = least(stubs[..index].iter().map(|&b| (b, bend(b))), STRAIGHT) {
            add_wire(draft, a, b);
        }
    }
}

fn change(draft: &mut Draft, part: usize, kind: Kind) {
    let symbol = draft.parts[part].symbol.clone();
    match (kind, symbol.axis) {
        _ if kind == symbol.kind => draft.parts[part].closed &= kind == Kind::Switch,
        (Kind::Net, axis) => {
            draft.remove(part);
            axis.into_iter().for_each(|[from, to]| add_wire(draft, from, to));
        }
        (Kind::Ground, Some(axis)) => {
            let is_wired = draft.wires.iter().any(|(_, path)| path.contains(&axis[0]));
            let pin = Some(axis[usize::from(!is_wired)]);
            draft.parts[part].symbol = Symbol { kind, pin, axis: None, ..symbol };
        }
        _ => {
            draft.remove(part);
            mark(draft, kind, symbol.bounds.center(), None);
        }
    }
}

fn mark_ground(draft: &mut Draft, at: Point) {
    let contact = contact_near(draft, at, 2.0 * AIM, None);
    contact.into_iter().for_each(|contact| tap(draft, contact));
    let outline = corners(Rect::from_center_size(at, (SHORTEST * draft.unit, SHORTEST * draft.unit))).to_vec();
    let pin = Some(contact.map_or(at, |(_, pin)| pin));
    draft.add(Symbol { pin, ..Symbol::new("", Kind::Ground, outline) }, Role::Apart);
}

fn mark(draft: &mut Draft, kind: Kind, from: Point, to: Option<Point>) {
    let (axis, radius) = match to {
        Some(to) => ([from, to], 0.0),
        None => {
            let level = [from - Vec2::new(0.5 * draft.unit, 0.0), from + Vec2::new(0.5 * draft.unit, 0.0)];
            draft.patch(from).stretch().map_or((level, 0.0), |stretch| (stretch.body, stretch.radius))
        }
    };
    let (middle, direction) = (axis[0].midpoint(axis[1]), (axis[1] - axis[0]).normalize());
    let half = direction * axis[0].distance(axis[1]).max(SHORTEST * draft.unit) / 2.0;
    let (axis, radius) = ([middle - half, middle + half], radius.max(RADIUS * draft.unit));
    // It may have been taken for a stretch of wire.
    let covered = band(axis, radius);
    cut(draft, |_| true, |point| contains(&covered, point));
    number(draft);
    let reached = [(axis[0], -direction), (axis[1], direction)].map(|(end, outward)| reached(draft, end, outward));
    for (terminal, contact) in axis.into_iter().zip(reached) {
        if let Some(contact) = contact {
            tap(draft, contact);
            add_wire(draft, terminal, contact.1);
        }
    }
    draft.add(symbol_along(kind, axis, radius), Role::Apart);
}

/// The first wire or terminal that a new terminal points at, or else the nearest ahead of it.
fn reached(draft: &Draft, terminal: Point, outward: Vec2) -> Option<(Anchor, Point)> {
    let ahead = |far: f64, reach: f64| {
        let point = terminal + outward * far * draft.unit;
        let forward = contacts(draft, point).filter(|(_, at)| (*at - terminal).dot(outward) >= -GRAIN * draft.unit);
        least(forward.map(|contact| (contact, contact.1.distance(point))), reach * draft.unit)
    };
    let mut steps = (0..=(REACH / TOUCH) as u32).map(|step| TOUCH * f64::from(step));
    steps.find_map(|far| ahead(far, TOUCH + STRAY * far)).or_else(|| ahead(0.0, REACH))
}

/// Whether `part` is a ground that touches no wire or terminal. Any element with a free end is a `floating-node` anyway.
pub fn has_free_end(draft: &Draft, part: usize) -> bool {
    let wire_ends = draft.wires.iter().flat_map(|(_, path)| [path.first(), path.last()]).flatten().copied();
    let mut contacts = wire_ends.chain(draft.symbols().flat_map(|symbol| symbol.axis.into_iter().flatten()));
    draft.parts[part].symbol.pin.is_some_and(|pin| !contacts.any(|contact| contact == pin))
}

/// Gives each net a number of the draft's, sets lone elements apart, and keeps each ground with its circuit.
pub fn finish(draft: &mut Draft) {
    number(draft);
    let mut renumbered = HashMap::from([(GROUND, GROUND)]);
    for part in 0..draft.parts.len() {
        for end in 0..draft.parts[part].anchors().len() {
            let net = draft.parts[part].anchors()[end];
            draft.parts[part].anchors_mut()[end] = *renumbered.entry(net).or_insert_with(|| draft.anchor(Kind::Net));
        }
    }
    draft.wires.retain_mut(|(net, _)| renumbered.get(net).map(|&new| *net = new).is_some());
    for part in 0..draft.parts.len() {
        if draft.parts[part].symbol.kind == Kind::Ground {
            let pin = heart(&draft.parts[part].symbol);
            draft.nearest_on_net(GROUND, pin).into_iter().for_each(|element| draft.keep_together(part, element));
        } else if draft.parts[part].anchors().iter().all(|&net| draft.ends_on(net).iter().all(|end| end.0 == part)) {
            draft.parts[part].role = Role::Apart;
        }
    }
}
