//! Chooses, from the candidate parts, those that make valid networks.

use std::collections::BTreeMap;

use imageproc::union_find::DisjointSetForest;
use kurbo::{Point, Rect};

use super::forces::find_loaded_node;
use super::parts::Parts;
use super::trace::{Terminal, Trace, Tracer};
use crate::detect::{Band, Class, Map};
use crate::figure::{Anchor, Doubt, Figure, Part, Role};
use crate::{Domain, Kind, Symbol, geometry};

/// What the classes of linkages would be in a vibration diagram.
const LOOKALIKES: [(Class, Class); 4] = [
    (Class::Bar, Class::Lead),
    (Class::Block, Class::Mass),
    (Class::Pivot, Class::Mass),
    (Class::FixedPin, Class::Ground),
];
const KINDS: [(Class, Kind); 2] = [(Class::Spring, Kind::Spring), (Class::Damper, Kind::Damper)];
/// The least score of an element with no, one and two ends attached: context makes up for doubt.
const LEAST_SCORE: [f64; 3] = [0.95, 0.8, 0.45];
/// A figure stands only if its parts score this much on average. Writing throws up pieces, but not sure wholes.
const LEAST_FIGURE_SCORE: f64 = 0.8;
const LEAST_MASSLESS_SCORE: f64 = 0.9;
/// A lead is clear from this share of its element's length.
const CLEAR_LEAD: f64 = 0.18;
/// The least score of a symbol that stands alone.
const LEAST_LONE_SCORE: f64 = 0.9;
/// Above a half, since most arrows are not forces and the detector is trained to miss none.
const LEAST_FORCE_SCORE: f64 = 0.7;
/// Elements further apart than this many cells have no bearing on each other.
const NEIGHBOURHOOD: f64 = 80.0;
/// A floor belongs to a figure within this many cells.
const FLOOR_REACH: f64 = 10.0;

/// An element and what its ends lead to: a body's number, or past those, a junction's.
struct Link<'a> {
    band: &'a Band,
    nodes: [usize; 2],
    traces: [Trace; 2],
}

/// The diagrams and lone symbols in a map, in the sketch's coordinates.
pub fn figures(map: &Map) -> Vec<Figure> {
    let map = &map.merging(&LOOKALIKES);
    let mut parts = Parts::find(map);
    // Dropping an element changes what its neighbours reach, so go on until all hold.
    loop {
        let links = links(map, &parts);
        let weakest = weakest(&links, &parts);
        if weakest.is_empty() {
            return assemble(map, &parts, links);
        }
        weakest.into_iter().rev().for_each(|index| drop(parts.elements.remove(index)));
    }
}

fn links<'a>(map: &Map, parts: &'a Parts) -> Vec<Link<'a>> {
    let mut tracer = Tracer::new(map, parts);
    let number = |terminal: Terminal| 2 * terminal.element + terminal.end;
    let traces: Vec<[Trace; 2]> =
        (0..parts.elements.len()).map(|element| [0, 1].map(|end| tracer.trace(Terminal { element, end }))).collect();
    let mut nets = DisjointSetForest::new(2 * traces.len());
    for (terminal, trace) in traces.iter().flatten().enumerate() {
        trace.terminals.iter().for_each(|&other| nets.union(terminal, number(other)));
    }
    let reached = traces.iter().flatten().enumerate().filter_map(|(n, trace)| Some((nets.root(n), trace.body?)));
    let bodies: BTreeMap<usize, usize> = reached.collect();
    let link = |(element, (band, traces)): (usize, (&'a Band, [Trace; 2]))| {
        let nodes = [0, 1].map(|end| {
            let net = nets.root(number(Terminal { element, end }));
            traces[end].body.or(bodies.get(&net).copied()).unwrap_or(parts.bodies.len() + net)
        });
        Link { band, nodes, traces }
    };
    parts.elements.iter().zip(traces).enumerate().map(link).collect()
}

/// Of the elements that their context does not bear out, each that is the least likely in its neighbourhood.
fn weakest(links: &[Link], parts: &Parts) -> Vec<usize> {
    let is_shared = |node: usize| links.iter().flat_map(|link| link.nodes).filter(|&other| other == node).count() > 1;
    let fails = |link: &Link| {
        let attached = link.nodes.iter().filter(|&&node| node < parts.bodies.len() || is_shared(node)).count();
        link.nodes[0] == link.nodes[1] || link.band.score < LEAST_SCORE[attached]
    };
    let failing = links.iter().enumerate().filter(|(_, link)| fails(link));
    let failing: Vec<_> = failing.map(|(index, link)| (link.band.score, index, link.band.region.centre())).collect();
    let waits = |it: &&(f64, usize, Point)| {
        failing.iter().any(|other| (other.0, other.1) < (it.0, it.1) && other.2.distance(it.2) < NEIGHBOURHOOD)
    };
    failing.iter().filter(|it| !waits(it)).map(|it| it.1).collect()
}

fn assemble(map: &Map, parts: &Parts, links: Vec<Link>) -> Vec<Figure> {
    let anchor = |node: usize| match parts.bodies.get(node).map(|body| body.class) {
        Some(Class::Ground) => Anchor { kind: Kind::Ground, number: 0 },
        Some(_) => Anchor { kind: Kind::Mass, number: node },
        None => Anchor { kind: Kind::Junction, number: node },
    };
    let mut groups = DisjointSetForest::new(parts.bodies.len() + 2 * links.len());
    links.iter().for_each(|link| groups.union(link.nodes[0], link.nodes[1]));
    let mut figures: BTreeMap<usize, Vec<Part>> = BTreeMap::new();
    for link in &links {
        let mut symbol = band_symbol(link.band, map);
        symbol.leads = link.traces.iter().map(|trace| map.path(&trace.path)).collect();
        let doubt = link.traces.iter().any(|trace| trace.jumps).then_some(Doubt::StopsShort);
        let part = Part { doubt, ..Part::new(symbol, Role::Element(link.nodes.map(anchor).into())) };
        figures.entry(groups.root(link.nodes[0])).or_default().push(part);
    }
    let mut lone = Vec::new();
    for (node, body) in parts.bodies.iter().enumerate() {
        let figure = figures.get_mut(&groups.root(node));
        if body.class == Class::Mass {
            let role = if figure.is_some() { Role::Node(anchor(node)) } else { Role::Apart };
            figure.unwrap_or(&mut lone).push(Part::new(map.symbol(Kind::Mass, body.score(map), &body.hull()), role));
        } else {
            figure.unwrap_or(&mut lone).extend(map.walls(body).into_iter().map(|wall| Part::new(wall, Role::Apart)));
        }
    }
    for force in parts.forces.iter().filter(|force| force.score >= LEAST_FORCE_SCORE) {
        let (symbol, cell_size) = (band_symbol(force, map), map.to_sketch().scale);
        let nodes =
            figures.values_mut().filter_map(|parts| Some((find_loaded_node(&symbol, parts, cell_size)?, parts)));
        if let Some(((node, _), parts)) = nodes.min_by(|a, b| a.0.1.total_cmp(&b.0.1)) {
            parts.push(Part::new(symbol, Role::Element(vec![node])));
        }
    }
    let (figures, pieces): (Vec<_>, Vec<_>) = figures.into_values().map(figure).partition(stands);
    lone.extend(pieces.into_iter().flat_map(|figure| figure.parts).map(|part| Part::new(part.symbol, Role::Apart)));
    with_lone_parts(figures, lone, map)
}

fn figure(parts: Vec<Part>) -> Figure {
    Figure::new(Domain::Vibration, parts)
}

/// Adds each sure symbol that is joined to nothing: to the figure that it lies in, or else as one of its own.
fn with_lone_parts(mut figures: Vec<Figure>, lone: Vec<Part>, map: &Map) -> Vec<Figure> {
    let reach = FLOOR_REACH * map.to_sketch().scale;
    let extents: Vec<Rect> = figures.iter().map(|figure| figure.bounds().inflate(reach, reach)).collect();
    for part in lone.into_iter().filter(|part| part.symbol.score >= LEAST_LONE_SCORE) {
        match extents.iter().position(|extent| extent.overlaps(part.symbol.bounds)) {
            Some(index) => figures[index].parts.push(part),
            None => figures.push(figure(vec![part])),
        }
    }
    figures
}

/// Whether parts are a diagram. With no mass, they must be surer; with no wall either, they must have clear leads,
/// which joined-up writing lacks.
fn stands(figure: &Figure) -> bool {
    let has = |kind: Kind| figure.parts.iter().any(|part| part.symbol.kind == kind);
    let elements = || figure.connected().filter(|symbol| !symbol.leads.is_empty());
    let has_leads = |element: &Symbol| {
        let body = element.axis.map_or(0.0, |axis| geometry::length(&axis));
        element.leads.iter().all(|lead| geometry::length(lead) >= CLEAR_LEAD * body)
    };
    let is_held = has(Kind::Mass) || has(Kind::Ground) || (elements().count() > 1 && elements().all(has_leads));
    let least = if has(Kind::Mass) { LEAST_FIGURE_SCORE } else { LEAST_MASSLESS_SCORE };
    elements().next().is_some() && is_held && figure.mean_score() >= least
}

fn band_symbol(band: &Band, map: &Map) -> Symbol {
    let kind = KINDS.iter().find(|pair| pair.0 == band.region.class).map_or(Kind::Force, |pair| pair.1);
    Symbol { alternatives: band.region.runners_up(map, &KINDS, kind), ..band.symbol(kind, map) }
}
