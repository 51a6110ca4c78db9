//! All the figures of one domain while they are corrected. An edit may join two of them, but never splits one.

use std::collections::{BTreeMap, HashMap};

use imageproc::union_find::DisjointSetForest;
use kurbo::Point;

use super::patch::Patch;
use super::place::{self, Place, are_elements_alike, gap, least, nearer_end};
use super::{Edit, circuit, get_plain_line_kind, is_directed, kinds, linkage, vibration};
use crate::figure::{Anchor, Doubt, Figure, Part, Role};
use crate::ink::Ink;
use crate::sorting::SortByNumber;
use crate::{Domain, Kind, Symbol};

/// The unit is judged from this many of the nearest symbols, since a page holds drawings of many sizes.
const NEIGHBOURS: usize = 12;
/// With no symbol to go by, an element is taken to be this share of the drawing's longer side.
const ELEMENT_SHARE: f64 = 0.3;
/// A drag shorter than this many units is a tap.
const TAP: f64 = 0.1;

pub(super) struct Draft<'a> {
    pub domain: Domain,
    pub parts: Vec<Part>,
    /// A circuit's lines, each with its net.
    pub wires: Vec<(Anchor, Vec<Point>)>,
    /// The length of a typical element near the edit in hand.
    pub unit: f64,
    /// For each part, the number of the figure that it came from.
    homes: Vec<usize>,
    /// The parts that the user marked, unless since confirmed or deleted. Indices would not outlast later edits.
    marks: Vec<Place>,
    /// How many anchors and homes have been numbered.
    numbered: usize,
    ink: &'a Ink<'a>,
}

impl Part {
    /// Its own node, or the nodes that it joins.
    pub(super) fn anchors(&self) -> &[Anchor] {
        match &self.role {
            Role::Node(anchor) => std::slice::from_ref(anchor),
            Role::Element(anchors) => anchors,
            Role::Apart => &[],
        }
    }

    pub(super) fn anchors_mut(&mut self) -> &mut [Anchor] {
        match &mut self.role {
            Role::Node(anchor) => std::slice::from_mut(anchor),
            Role::Element(anchors) => anchors,
            Role::Apart => &mut [],
        }
    }

    /// The user has looked at it, so it is no longer doubtful.
    pub(super) fn vouch(&mut self) {
        (self.symbol.score, self.doubt) = (1.0, None);
        self.symbol.alternatives.clear();
    }
}

impl<'a> Draft<'a> {
    pub fn pool(domain: Domain, figures: impl Iterator<Item = Figure>, ink: &'a Ink<'a>) -> Self {
        let mut draft = Self {
            domain,
            parts: Vec::new(),
            wires: Vec::new(),
            unit: 1.0,
            homes: Vec::new(),
            marks: Vec::new(),
            numbered: 0,
            ink,
        };
        for figure in figures {
            let (home, mut renumbered) = (draft.number(), HashMap::new());
            draft.wires.extend(figure.wires);
            for mut part in figure.parts {
                for anchor in part.anchors_mut() {
                    *anchor = *renumbered.entry(*anchor).or_insert_with(|| draft.anchor(anchor.kind));
                }
                draft.parts.push(part);
                draft.homes.push(home);
            }
        }
        draft
    }

    pub fn symbols(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.parts.iter().map(|part| &part.symbol)
    }

    pub fn find(&self, place: Place) -> Option<usize> {
        place.find(self.symbols())
    }

    /// How far a point is from its networks.
    pub fn distance(&self, point: Point) -> f64 {
        let joined = self.parts.iter().filter(|part| part.role != Role::Apart);
        let to_wires = self.wires.iter().map(|(_, wire)| place::nearest_on(wire, point).distance(point));
        joined.map(|part| gap(&part.symbol, point)).chain(to_wires).fold(f64::INFINITY, f64::min)
    }

    pub fn apply(&mut self, edit: Edit) {
        let target = edit.part().and_then(|part| self.find(part));
        let clears_mark = target.filter(|&part| match edit {
            Edit::Change { kind, .. } => kind == self.parts[part].symbol.kind,
            _ => matches!(edit, Edit::Delete { .. }),
        });
        if clears_mark.is_some() {
            self.marks = self.marks.iter().copied().filter(|&mark| self.find(mark) != clears_mark).collect();
        }
        self.change_parts(edit);
        if let Edit::Mark { kind, from, to, .. } = edit {
            let part = self.find_nearest(kind, from.midpoint(to.unwrap_or(from)));
            self.marks.extend(part.map(|part| Place::of(&self.parts[part].symbol)));
        }
    }

    fn change_parts(&mut self, mut edit: Edit) {
        self.unit = self.unit_at(edit.points().0);
        if let Edit::Mark { kind, from, to, domain } = edit {
            let to = to.filter(|to| to.distance(from) >= TAP * self.unit);
            // By now it may be recognized without help.
            let part = Place { kind, at: from.midpoint(to.unwrap_or(from)) };
            let is_found = kind != Kind::Bar && self.find(part).is_some_and(|found| self.is_same_sort(found));
            edit = if is_found { Edit::Change { part, kind } } else { Edit::Mark { kind, from, to, domain } };
        }
        let found = edit.part().and_then(|part| self.find(part));
        let unaimed = match (edit, found) {
            (Edit::Change { kind, .. }, Some(part)) if kind != self.parts[part].symbol.kind => Some(kind),
            (Edit::Mark { kind, to: None, .. }, _) => Some(kind),
            _ => None,
        };
        match (edit, found) {
            (Edit::Change { kind, .. }, _) if !self.allows(kind) => return,
            (Edit::Change { kind, .. }, Some(part)) => {
                if are_elements_alike(self.parts[part].symbol.kind, kind) {
                    self.parts[part].symbol.kind = kind;
                }
                self.parts[part].vouch();
            }
            (Edit::Flip { towards, .. }, Some(part)) => self.flip(part, towards),
            _ => {}
        }
        match self.domain {
            Domain::Vibration => vibration::apply(self, edit, found),
            Domain::Linkage => linkage::apply(self, edit, found),
            Domain::Circuit => circuit::apply(self, edit, found),
        }
        if let Some(part) =
            unaimed.filter(|&kind| is_directed(kind)).and_then(|kind| self.find_nearest(kind, edit.points().0))
        {
            self.parts[part].doubt = Some(Doubt::Direction);
        }
    }

    fn find_nearest(&self, kind: Kind, point: Point) -> Option<usize> {
        let of_kind = self.symbols().enumerate().filter(|(_, symbol)| symbol.kind == kind);
        least(of_kind.map(|(part, symbol)| (part, gap(symbol, point))), f64::INFINITY)
    }

    pub fn is_marked(&self, part: usize) -> bool {
        self.marks.iter().any(|&mark| self.find(mark) == Some(part))
    }

    /// Reports each marked part that did not reach anything with one of its ends.
    fn flag_free_ends(&mut self) {
        let has_free_end = match self.domain {
            Domain::Vibration => vibration::has_free_end,
            Domain::Linkage => linkage::has_free_end,
            Domain::Circuit => circuit::has_free_end,
        };
        let marked = self.marks.iter().filter_map(|&mark| self.find(mark));
        for part in marked.filter(|&part| has_free_end(self, part)).collect::<Vec<_>>() {
            self.parts[part].doubt = Some(Doubt::FreeEnd);
        }
    }

    fn allows(&self, kind: Kind) -> bool {
        kinds(self.domain).contains(&kind) || get_plain_line_kind(self.domain) == Some(kind)
    }

    /// A linkage's wall is a `ground` too, but not the fixed pin that is marked on it.
    fn is_same_sort(&self, part: usize) -> bool {
        self.domain != Domain::Linkage || self.parts[part].symbol.pin.is_some()
    }

    fn flip(&mut self, part: usize, towards: Point) {
        let part = &mut self.parts[part];
        let Some([from, to]) = part.symbol.axis else { return };
        if let Some(pin) = part.symbol.pin {
            let half = (towards - pin).normalize() * from.distance(to) / 2.0;
            part.symbol.axis = Some(if half.is_finite() { [pin - half, pin + half] } else { [from, to] });
        } else if nearer_end(&part.symbol, towards) == 0 && part.symbol.kind != Kind::Bar {
            part.symbol.axis = Some([to, from]);
            part.symbol.leads.reverse();
            part.anchors_mut().reverse();
        }
        part.vouch();
    }

    fn unit_at(&self, point: Point) -> f64 {
        let mut near: Vec<(&Symbol, f64)> = self.symbols().map(|symbol| (symbol, gap(symbol, point))).collect();
        near.sort_rising(|it| it.1);
        let of_drawing = || {
            let extents = self.ink.extents().into_iter().map(|extent| (extent, extent.center().distance(point)));
            least(extents, f64::INFINITY).map(|extent| ELEMENT_SHARE * extent.size().max_side())
        };
        let unit = place::unit(near.iter().take(NEIGHBOURS).map(|(symbol, _)| *symbol)).or_else(of_drawing);
        unit.filter(|unit| unit.is_normal()).unwrap_or(1.0)
    }

    pub fn patch(&self, tap: Point) -> Patch {
        Patch::around(self.ink, tap, self.unit, self.symbols())
    }

    fn number(&mut self) -> usize {
        self.numbered += 1;
        self.numbered
    }

    /// A new node. In vibration every ground is the same one.
    pub fn anchor(&mut self, kind: Kind) -> Anchor {
        if self.domain == Domain::Vibration && kind == Kind::Ground {
            return vibration::GROUND;
        }
        Anchor { kind, number: self.number() }
    }

    /// Returns its index.
    pub fn add(&mut self, symbol: Symbol, role: Role) -> usize {
        let home = self.number();
        self.parts.push(Part::new(symbol, role));
        self.homes.push(home);
        self.parts.len() - 1
    }

    /// The parts after it move up by one.
    pub fn remove(&mut self, part: usize) -> Part {
        self.homes.remove(part);
        self.parts.remove(part)
    }

    /// Keeps two parts in one figure, though they may share no node.
    pub fn keep_together(&mut self, a: usize, b: usize) {
        let (from, to) = (self.homes[a], self.homes[b]);
        self.homes.iter_mut().filter(|home| **home == from).for_each(|home| *home = to);
    }

    pub fn replace(&mut self, old: Anchor, new: Anchor) {
        let anchors = self.parts.iter_mut().flat_map(Part::anchors_mut);
        anchors.filter(|anchor| **anchor == old).for_each(|anchor| *anchor = new);
    }

    /// Each element that ends on a node, and which of its ends that is.
    pub fn ends_on(&self, node: Anchor) -> Vec<(usize, usize)> {
        let elements = self.parts.iter().enumerate().filter(|(_, part)| matches!(part.role, Role::Element(_)));
        let ends = elements.flat_map(|(index, part)| part.anchors().iter().enumerate().map(move |end| (index, end)));
        ends.filter(|(_, (_, anchor))| **anchor == node).map(|(index, (end, _))| (index, end)).collect()
    }

    /// Of the elements that end on a node, the one nearest to a point.
    pub fn nearest_on_net(&self, node: Anchor, point: Point) -> Option<usize> {
        let elements = self.ends_on(node).into_iter().map(|(part, _)| (part, gap(&self.parts[part].symbol, point)));
        least(elements, f64::INFINITY)
    }

    pub fn into_figures(mut self) -> Vec<Figure> {
        match self.domain {
            Domain::Vibration => vibration::finish(&mut self),
            Domain::Linkage => linkage::finish(&mut self),
            Domain::Circuit => circuit::finish(&mut self),
        }
        self.flag_free_ends();
        // Homes and anchors are numbered together, and the ground, which all figures share, is 0.
        let mut groups = DisjointSetForest::new(self.numbered + 1);
        for (part, &home) in self.parts.iter().zip(&self.homes) {
            part.anchors().iter().filter(|anchor| anchor.number > 0).for_each(|it| groups.union(home, it.number));
        }
        let mut figures: BTreeMap<usize, Figure> = BTreeMap::new();
        let domain = self.domain;
        let empty = || Figure::new(domain, Vec::new());
        for wire in &self.wires {
            if let Some(element) = self.nearest_on_net(wire.0, wire.1[0]) {
                figures.entry(groups.root(self.homes[element])).or_insert_with(empty).wires.push(wire.clone());
            }
        }
        for (part, home) in self.parts.into_iter().zip(self.homes) {
            figures.entry(groups.root(home)).or_insert_with(empty).parts.push(part);
        }
        figures.into_values().collect()
    }
}
