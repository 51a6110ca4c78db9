//! Numbers a circuit's nets from where its wires and terminals meet.

use std::collections::HashMap;

use imageproc::union_find::DisjointSetForest;
use kurbo::Point;

use crate::figure::{Anchor, Figure, Role};
use crate::{Kind, Symbol};

fn terminals(symbol: &Symbol) -> Vec<Point> {
    symbol.pin.into_iter().chain(symbol.axis.into_iter().flatten()).collect()
}

/// Sets the role of each part and the net of each wire. Things meet only at the very same point, and every ground is
/// on net zero.
pub fn number(figure: &mut Figure) {
    let ends = |path: &[Point]| path.first().into_iter().chain(path.last()).copied().collect::<Vec<_>>();
    let mut places: HashMap<[u64; 2], usize> = HashMap::new();
    let mut place = |point: Point| {
        let next = places.len() + 1;
        *places.entry([point.x, point.y].map(f64::to_bits)).or_insert(next)
    };
    let mut nets = DisjointSetForest::new(2 * (figure.parts.len() + figure.wires.len()) + 1);
    for (_, path) in &figure.wires {
        ends(path).windows(2).for_each(|pair| nets.union(place(pair[0]), place(pair[1])));
    }
    figure.parts.iter().filter_map(|part| part.symbol.pin).for_each(|pin| nets.union(0, place(pin)));
    let mut anchor = |point: Point| {
        let net = nets.root(place(point));
        Anchor { kind: Kind::Net, number: if nets.find(0, net) { 0 } else { net } }
    };
    for part in &mut figure.parts {
        part.role = match part.symbol.kind {
            Kind::Ground => Role::Apart,
            _ => Role::Element(terminals(&part.symbol).into_iter().map(&mut anchor).collect()),
        };
    }
    figure.wires.retain_mut(|(net, path)| path.first().map(|&start| *net = anchor(start)).is_some());
}
