//! Reads a detector's map as circuits.

mod components;
pub mod dots;
pub mod nets;
pub mod plates;
pub mod upright;
mod wiring;

use std::collections::BTreeMap;

use imageproc::union_find::DisjointSetForest;

use crate::detect::{Class, Map};
use crate::figure::{Anchor, Doubt, Figure, Part, Role};
use crate::{Domain, Kind, Symbol};
use components::Component;
use wiring::Wiring;

/// The least presence of a symbol with no, one and two terminals joined to others: context makes up for doubt.
const LEAST_PRESENCE: [f64; 3] = [0.97, 0.88, 0.55];
/// A circuit stands only if its parts score this much on average, and more if it has no closed loop.
const LEAST_SCORE: f64 = 0.55;
const LEAST_OPEN_SCORE: f64 = 0.92;
/// An unknown symbol is always doubtful.
const UNKNOWN_SCORE: f64 = 0.7;

/// The circuits and lone symbols in a map, in the sketch's coordinates.
pub fn figures(map: &Map) -> Vec<Figure> {
    let mut components = components::find(map);
    // Dropping a symbol changes what its neighbours reach, so go on until all hold.
    while !components.is_empty() {
        let mut wiring = Wiring::trace(map, &components);
        let (count, mut numbers) = (components.len(), 0..);
        components.retain(|component| numbers.next().is_some_and(|number| holds(component, number, &mut wiring)));
        if components.len() == count {
            return assemble(map, &components, &mut wiring);
        }
    }
    Vec::new()
}

fn holds(component: &Component, number: usize, wiring: &mut Wiring) -> bool {
    let joined = (0..component.terminals()).filter(|end| wiring.terminals_on(2 * number + end) > 1).count();
    let is_shorted = wiring.net(2 * number) == wiring.net(2 * number + 1);
    let support = if is_shorted { 1 } else { joined * 2 / component.terminals() };
    component.presence >= LEAST_PRESENCE[support]
}

fn assemble(map: &Map, components: &[Component], wiring: &mut Wiring) -> Vec<Figure> {
    // The number past the last component stands for the ground, through which loops also close.
    let mut groups = DisjointSetForest::new(components.len() + 1);
    let mut owners: BTreeMap<usize, usize> = BTreeMap::new();
    for (number, component) in components.iter().enumerate() {
        for end in 0..component.terminals() {
            groups.union(number, *owners.entry(wiring.net(2 * number + end)).or_insert(number));
        }
        if component.class == Class::Earth && wiring.terminals_on(2 * number) > 1 {
            groups.union(number, components.len());
        }
    }
    let mut figures: BTreeMap<usize, Figure> = BTreeMap::new();
    for (number, component) in components.iter().enumerate() {
        let doubt = (0..component.terminals()).find_map(|end| wiring.doubt(2 * number + end));
        let figure = figures.entry(groups.root(number)).or_insert_with(|| Figure::new(Domain::Circuit, Vec::new()));
        figure.parts.push(part(component, doubt, map));
    }
    for (point, path) in wiring.stretches() {
        if let Some(figure) = owners.get(&wiring.net(point)).and_then(|&owner| figures.get_mut(&groups.root(owner))) {
            figure.wires.push((Anchor { kind: Kind::Net, number: 0 }, map.path(&path)));
        }
    }
    figures.values_mut().for_each(nets::number);
    figures.into_values().filter_map(standing).collect()
}

fn part(component: &Component, doubt: Option<Doubt>, map: &Map) -> Part {
    let (kind, alternatives) = component.kinds(map);
    let is_unknown = component.class == Class::UnknownPart;
    let score = if is_unknown { component.score.min(UNKNOWN_SCORE) } else { component.score };
    let mut symbol = Symbol { alternatives, score, ..component.band.symbol(kind, map) };
    if kind == Kind::Ground {
        symbol.pin = symbol.axis.take().map(|axis| axis[0]);
    }
    let doubt = if is_unknown { Some(Doubt::UnknownSymbol) } else { doubt };
    Part { doubt, closed: component.class == Class::ClosedSwitch, ..Part::new(symbol, Role::Apart) }
}

/// A figure as it is if it is a circuit, a lone symbol as one, and otherwise nothing.
fn standing(mut figure: Figure) -> Option<Figure> {
    let ends = figure.parts.iter().flat_map(|part| match &part.role {
        Role::Element(nets) => &nets[..],
        _ => &[],
    });
    let mut nets: Vec<usize> = ends.map(|net| net.number).collect();
    nets.sort_unstable();
    nets.dedup();
    let elements = figure.connected().count();
    if elements < 2 {
        let is_sure = figure.parts.iter().all(|part| part.symbol.score >= LEAST_OPEN_SCORE);
        figure.parts.iter_mut().for_each(|part| part.role = Role::Apart);
        return is_sure.then(|| Figure::new(Domain::Circuit, figure.parts));
    }
    let least = if elements >= nets.len() { LEAST_SCORE } else { LEAST_OPEN_SCORE };
    (figure.mean_score() >= least).then_some(figure)
}
