//! The corrections that are worth offering for a part, a tap or a drag, in plain words.

use kurbo::Point;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::place::{self, Place, gap, heart, is_link, lead, least, nearer_end, nearest_on, spine, tip};
use super::{Edit, circuit, is_directed, kinds, linkage};
use crate::prose::{heading, label, noun, side, with_article};
use crate::sorting::SortByNumber;
use crate::{Diagram, Domain, Element, Kind, Symbol};

/// A tap is on a part within this distance, in lengths of a typical element.
const TAP: f64 = 0.08;
/// An end is offered this many other places to go, in a mass-spring system. Other domains have more ends than that.
const NEAREST_BODIES: usize = 2;
/// A pin or a bar may be joined to a pin within this distance, likewise.
const NEAR_PIN: f64 = 0.5;
/// The point that stands for an end lies this share of the way into its element, clear of the others that end there.
const INSIDE: f64 = 0.2;

/// What the user has pointed at.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(untagged)]
pub enum Target {
    /// A part.
    Part {
        /// The id of its symbol.
        part: String,
    },
    /// A tap, or a drag.
    Ink {
        /// Where the pointer came down.
        #[tsify(type = "Point")]
        from: Point,
        /// Where it was lifted, if it moved.
        #[serde(default)]
        #[tsify(type = "Point", optional)]
        to: Option<Point>,
    },
}

/// A correction to choose.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Offer {
    /// Such as "Damper" or "Join the left end to m₂".
    pub label: String,
    /// What choosing it adds to the corrections.
    pub edit: Edit,
    /// The ids of the symbols that it concerns, the one to be corrected first.
    pub parts: Vec<String>,
    /// Whether it is a runner-up: a kind that the detector also saw there, or a doubtful part's other direction.
    pub likely: bool,
}

/// The corrections for a target: kinds first, the likeliest leading; then connections; then deletion or new parts.
pub fn offers(diagram: &Diagram, target: &Target) -> Vec<Offer> {
    let unit = place::unit(diagram.symbols.iter()).unwrap_or(0.0);
    let mut menu = Menu { diagram, unit, offers: Vec::new() };
    match *target {
        Target::Part { ref part } => diagram.symbol(part).into_iter().for_each(|symbol| menu.correct(symbol)),
        Target::Ink { from, to: None } => menu.tap(from),
        Target::Ink { from, to: Some(to) } => {
            if !diagram.symbols.is_empty() {
                menu.add("Join these two".into(), menu.create_join(from, to), &[]);
            }
            menu.mark(kinds(diagram.domain), from, Some(to));
        }
    }
    menu.offers
}

struct Menu<'a> {
    diagram: &'a Diagram,
    unit: f64,
    offers: Vec<Offer>,
}

impl<'a> Menu<'a> {
    fn add(&mut self, label: String, edit: Edit, parts: &[&Symbol]) {
        let likely = parts.first().is_some_and(|&symbol| match edit {
            Edit::Change { kind, .. } => symbol.alternatives.contains(&kind),
            Edit::Flip { towards, .. } => {
                let turns = is_directed(symbol.kind) && nearer_end(symbol, towards) == 0;
                turns && (self.has("direction", symbol) || self.has("doubtful", symbol))
            }
            _ => false,
        });
        let parts = parts.iter().map(|symbol| symbol.id.clone()).collect();
        let label = label[..1].to_uppercase() + &label[1..];
        self.offers.push(Offer { label, edit, parts, likely });
    }

    fn create_join(&self, from: Point, to: Point) -> Edit {
        Edit::Join { from, to, domain: Some(self.diagram.domain) }
    }

    fn create_cut(&self, at: Point) -> Edit {
        Edit::Part { at, domain: Some(self.diagram.domain) }
    }

    fn has(&self, code: &str, symbol: &Symbol) -> bool {
        self.diagram.problems.iter().any(|problem| problem.code == code && problem.parts.contains(&symbol.id))
    }

    fn noun(&self, kind: Kind) -> &'static str {
        match (kind, self.diagram.domain) {
            (Kind::Ground, Domain::Vibration) => "wall",
            (Kind::Ground, Domain::Circuit) => "ground",
            (Kind::Junction, _) => "plain line",
            (Kind::Net, _) => "plain wire",
            _ => noun(kind),
        }
    }

    fn element(&self, symbol: &Symbol) -> Option<&'a Element> {
        self.diagram.network.elements.iter().find(|element| element.id == symbol.id)
    }

    fn name(&self, symbol: &Symbol) -> String {
        let node = self.diagram.network.nodes.iter().find(|node| node.id == symbol.id);
        let written = self.element(symbol).map_or(node.and_then(|it| it.name.as_deref()), |it| it.name.as_deref());
        match symbol.kind {
            Kind::Ground if self.diagram.domain != Domain::Linkage => format!("the {}", self.noun(Kind::Ground)),
            Kind::Bar => "the bar".into(),
            kind => label(kind, &symbol.id, written),
        }
    }

    fn tap(&mut self, at: Point) {
        // A pin lies on its bars, and a small body may lie in a larger one.
        let size = |symbol: &Symbol| if symbol.pin.is_some() { 0.0 } else { symbol.bounds.area() };
        let near = self.diagram.symbols.iter().filter(|symbol| gap(symbol, at) <= TAP * self.unit);
        let tapped = least(near.map(|it| (it, size(it) + heart(it).distance_squared(at))), f64::INFINITY);
        match tapped {
            Some(symbol) => self.correct(symbol),
            None => self.rewire_at(at),
        }
        match (tapped, self.diagram.domain) {
            (None, domain) => self.mark(kinds(domain), at, None),
            (Some(line), Domain::Linkage) if line.pin.is_none() => {
                self.mark(&[Kind::Pivot, Kind::Ground, Kind::Slider], at, None);
            }
            _ => {}
        }
    }

    fn mark(&mut self, kinds: &[Kind], from: Point, to: Option<Point>) {
        for &kind in kinds {
            let domain = (kind == Kind::Ground).then_some(self.diagram.domain);
            self.add(self.noun(kind).into(), Edit::Mark { kind, from, to, domain }, &[]);
        }
    }

    /// For a tap on a line.
    fn rewire_at(&mut self, at: Point) {
        let off = |path: &[Point]| nearest_on(path, at).distance(at) / self.unit;
        let wires = self.diagram.wires.iter();
        let nets: Vec<&str> = wires.clone().filter(|it| off(&it.path) <= circuit::AIM).map(|it| &*it.net).collect();
        let touched: Vec<&str> = wires.filter(|it| off(&it.path) <= circuit::TOUCH).map(|it| &*it.net).collect();
        let links = self.diagram.symbols.iter().filter(|symbol| is_link(symbol.kind));
        let link = least(links.flat_map(|it| [0, 1].map(|end| (it, off(&lead(it, end))))), 2.0 * TAP);
        if nets.iter().any(|net| *net != nets[0]) {
            self.add("Join the wires here".into(), self.create_join(at, at), &[]);
        }
        if let Some(first) = touched.first() {
            let is_meeting = touched.iter().filter(|net| *net == first).count() > 2;
            let label = if is_meeting { "These wires do not meet" } else { "Cut the wire here" };
            self.add(label.into(), self.create_cut(at), &[]);
        }
        if let Some(link) = link {
            self.add(format!("Free this end of {}", self.name(link)), self.create_cut(at), &[link]);
        }
    }

    fn correct(&mut self, symbol: &'a Symbol) {
        let part = Place::of(symbol);
        let confirmation = Edit::Change { part, kind: symbol.kind };
        if let Some(axis) = symbol.axis.filter(|_| self.has("direction", symbol)) {
            self.add(format!("Yes, {}", heading(symbol.kind, axis)), Edit::Flip { part, towards: axis[1] }, &[symbol]);
        } else if self.has("doubtful", symbol) {
            self.add(format!("Yes, {}", with_article(self.noun(symbol.kind))), confirmation, &[symbol]);
        } else if self.has("free-end", symbol) {
            self.add("Yes, that end is free".into(), confirmation, &[symbol]);
        }
        let mut others = self.other_kinds(symbol);
        others.sort_by_key(|kind| symbol.alternatives.iter().position(|other| other == kind).unwrap_or(usize::MAX));
        for kind in others {
            self.add(self.noun(kind).into(), Edit::Change { part, kind }, &[symbol]);
        }
        self.reverse(symbol);
        if self.diagram.domain == Domain::Vibration && self.has("unattached", symbol) {
            self.add("Join it to what is near".into(), confirmation, &[symbol]);
        }
        match (self.diagram.domain, symbol.kind) {
            (Domain::Linkage, Kind::Bar) => self.rewire_bar(symbol),
            (Domain::Linkage, _) => self.rewire_joint(symbol),
            (Domain::Vibration, Kind::Force) => self.rewire_force(symbol),
            _ => (0..2).for_each(|end| self.rewire_end(symbol, end)),
        }
        self.add("Delete".into(), Edit::Delete { part }, &[symbol]);
    }

    fn other_kinds(&self, symbol: &Symbol) -> Vec<Kind> {
        let domain = self.diagram.domain;
        let plain = match domain {
            Domain::Vibration => is_link(symbol.kind).then_some(Kind::Junction),
            Domain::Linkage if symbol.pin.is_none() => return Vec::new(),
            Domain::Linkage => None,
            Domain::Circuit => symbol.axis.map(|_| Kind::Net),
        };
        kinds(domain).iter().copied().filter(|&kind| kind != symbol.kind && kind != Kind::Bar).chain(plain).collect()
    }

    fn reverse(&mut self, symbol: &Symbol) {
        let (part, Some([from, to])) = (Place::of(symbol), symbol.axis) else { return };
        let (label, edit) = match symbol.kind {
            Kind::Slider => {
                ("Turn its guide a quarter".into(), Edit::Flip { part, towards: part.at + (to - from).turn_90() })
            }
            Kind::Switch if self.element(symbol).is_some_and(|switch| switch.closed) => {
                ("It is drawn open".into(), Edit::Switch { part, closed: false })
            }
            Kind::Switch => ("It is drawn closed".into(), Edit::Switch { part, closed: true }),
            kind if is_directed(kind) || kind == Kind::AcSource => {
                (format!("Flip it: {}", heading(kind, [to, from])), Edit::Flip { part, towards: from })
            }
            _ => return,
        };
        self.add(label, edit, &[symbol]);
    }

    /// The id of the node that a body or a joint is.
    fn node_of(&self, symbol: &'a Symbol) -> &'a str {
        match (symbol.kind, self.diagram.domain) {
            (Kind::Ground, Domain::Vibration) => "g",
            (Kind::Ground, Domain::Circuit) => "n0",
            _ => &symbol.id,
        }
    }

    /// The places that an end could go other than its own nodes, nearest first: one for each node, with its symbol.
    fn destinations(&self, symbol: &Symbol, from: Point) -> Vec<(&'a Symbol, Point)> {
        let own = self.element(symbol).map_or(&[][..], |element| &element.nodes);
        let is_implied = |id: &str| id != "g" && self.diagram.symbol(id).is_none();
        let mut places: Vec<(&str, &Symbol, Point)> = Vec::new();
        for other in self.diagram.symbols.iter().filter(|other| other.id != symbol.id) {
            match self.element(other) {
                Some(element) if element.nodes.len() == 2 => {
                    let ends = element.nodes.iter().enumerate().filter(|(_, node)| is_implied(node));
                    places.extend(ends.map(|(end, node)| (node.as_str(), other, tip(other, end))));
                }
                None if other.pin.is_some() => places.push((self.node_of(other), other, heart(other))),
                None if other.axis.is_none() && self.diagram.domain == Domain::Vibration => {
                    places.push((self.node_of(other), other, place::contact(other, from).midpoint(heart(other))));
                }
                _ => {}
            }
        }
        places.retain(|(node, ..)| !own.iter().any(|own| own == node));
        let cost = |(_, other, at): &(&str, &Symbol, Point)| match other.axis.or(other.pin.map(|pin| [pin; 2])) {
            Some(_) => at.distance(from),
            None => gap(other, from),
        };
        places.sort_rising(cost);
        let is_first = |index: &usize| places[..*index].iter().all(|earlier| earlier.0 != places[*index].0);
        (0..places.len()).filter(is_first).take(NEAREST_BODIES).map(|it| (places[it].1, places[it].2)).collect()
    }

    /// Whether anything else is on the node at an end.
    fn is_held(&self, symbol: &Symbol, end: usize) -> bool {
        let Some(node) = self.element(symbol).and_then(|element| element.nodes.get(end)) else { return false };
        let ends = self.diagram.network.elements.iter().flat_map(|element| &element.nodes);
        let is_body = |kind| !matches!(kind, Kind::Junction | Kind::Net | Kind::Pivot);
        ends.filter(|other| *other == node).count() > 1
            || self.diagram.network.nodes.iter().any(|it| it.id == *node && is_body(it.kind))
    }

    fn rewire_end(&mut self, symbol: &Symbol, end: usize) {
        let Some(axis) = symbol.axis else { return };
        let (side, at) = (side(axis, end), axis[end].lerp(axis[1 - end], INSIDE));
        let most = if self.diagram.domain == Domain::Circuit { 1 } else { NEAREST_BODIES };
        for (other, to) in self.destinations(symbol, tip(symbol, end)).into_iter().take(most) {
            let label = format!("Join the {side} end to {}", self.name(other));
            self.add(label, self.create_join(at, to), &[symbol, other]);
        }
        if self.is_held(symbol, end) {
            self.add(format!("Free the {side} end"), self.create_cut(at), &[symbol]);
        }
    }

    fn rewire_force(&mut self, force: &Symbol) {
        let from = heart(force);
        for (other, to) in self.destinations(force, from).into_iter().filter(|(it, _)| it.kind != Kind::Ground) {
            let whole = if other.axis.is_some() { "the end of " } else { "" };
            self.add(format!("It acts on {whole}{}", self.name(other)), self.create_join(from, to), &[force, other]);
        }
    }

    fn rewire_bar(&mut self, bar: &Symbol) {
        let Some(axis) = bar.axis else { return };
        for end in 0..2 {
            let (side, at) = (side(axis, end), nearest_on(&spine(bar), axis[end].lerp(axis[1 - end], 2.0 * INSIDE)));
            if let Some(&(other, to)) = self.destinations(bar, axis[end]).first() {
                let label = format!("Join the {side} end to {}", self.name(other));
                self.add(label, self.create_join(at, to), &[bar, other]);
            }
            if self.is_held(bar, end) {
                self.add(format!("Free the {side} end"), self.create_cut(at), &[bar]);
            }
        }
    }

    fn rewire_joint(&mut self, joint: &Symbol) {
        let Some(from) = joint.pin else { return };
        let reach = NEAR_PIN * self.unit;
        if let Some(&(other, to)) = self.destinations(joint, from).first().filter(|it| it.1.distance(from) <= reach) {
            self.add(format!("It is one pin with {}", self.name(other)), self.create_join(from, to), &[joint, other]);
        }
        let passes = |bar: &&Symbol| self.element(bar).is_some_and(|bar| !bar.nodes.contains(&joint.id));
        let feet = self.diagram.symbols.iter().filter(passes).map(|bar| (bar, nearest_on(&spine(bar), from)));
        let is_clear = |to: Point| {
            self.diagram
                .symbols
                .iter()
                .flat_map(|it| it.pin)
                .all(|pin| pin == from || pin.distance(to) > linkage::TOUCH * self.unit)
        };
        if let Some((bar, to)) = least(feet.filter(|it| is_clear(it.1)).map(|it| (it, it.1.distance(from))), reach) {
            self.add("Pin it to the bar beside it".into(), self.create_join(from, to), &[joint, bar]);
        }
    }
}
