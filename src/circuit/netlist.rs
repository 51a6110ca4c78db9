//! A well-formed circuit by index, and the paths through it.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::GROUND;
use super::nodal::Ends;
use crate::prose::{label, listing};
use crate::{Kind, Network};

#[derive(Debug, Clone)]
pub(super) struct Netlist {
    pub network: Network,
    /// The ids of the nets, the best reference first: the ground, a source's minus side, and then the busiest.
    pub nets: Vec<String>,
    /// For each element.
    pub ends: Vec<Ends>,
}

impl Netlist {
    pub fn of(network: &Network) -> Self {
        let rank = |id: &String| {
            let returns_to = |kind, end: usize| {
                Reverse(network.elements.iter().filter(|it| it.kind == kind && it.nodes[end] == *id).count())
            };
            let degree = Reverse(network.elements.iter().filter(|element| element.nodes.contains(id)).count());
            // An AC source has no minus side, so either end of it will do.
            let has_ac = network.elements.iter().any(|it| it.kind == Kind::AcSource && it.nodes.contains(id));
            let sides = [(Kind::VoltageSource, 1), (Kind::CurrentSource, 0)].map(|(kind, end)| returns_to(kind, end));
            (id != GROUND, sides, !has_ac, degree, returns_to(Kind::Capacitor, 1), returns_to(Kind::AcSource, 1))
        };
        let mut nets: Vec<String> = network.nodes.iter().map(|node| node.id.clone()).collect();
        nets.sort_by_cached_key(rank);
        let index = |id: &String| nets.iter().position(|net| net == id).unwrap_or_default();
        let ends = network.elements.iter().map(|element| [0, 1].map(|end| index(&element.nodes[end]))).collect();
        Self { network: network.clone(), nets, ends }
    }

    pub fn elements(&self) -> std::ops::Range<usize> {
        0..self.ends.len()
    }

    pub fn id(&self, element: usize) -> &str {
        &self.network.elements[element].id
    }

    /// Such as "R₁ and C₂".
    pub fn labels(&self, elements: &[usize]) -> String {
        let elements = elements.iter().map(|&element| &self.network.elements[element]);
        listing(elements.map(|element| label(element.kind, &element.id, element.name.as_deref())))
    }

    /// The shortest way between two nets through some elements, each with +1 if it is passed from its first end.
    pub fn path(&self, ends: Ends, passes: impl Fn(usize) -> bool) -> Option<Vec<(usize, f64)>> {
        self.one_way_path(ends, |element, _| passes(element))
    }

    /// Likewise, where an element may pass with only one of the signs.
    pub fn one_way_path(&self, [from, to]: Ends, passes: impl Fn(usize, f64) -> bool) -> Option<Vec<(usize, f64)>> {
        let mut seen = vec![false; self.nets.len()];
        let mut open = VecDeque::from([(from, Vec::new())]);
        while let Some((net, way)) = open.pop_front() {
            if net == to {
                return Some(way);
            }
            if std::mem::replace(&mut seen[net], true) {
                continue;
            }
            for element in self.elements().filter(|&element| self.ends[element].contains(&net)) {
                let [first, second] = self.ends[element];
                let (next, sign) = if first == net { (second, 1.0) } else { (first, -1.0) };
                if !seen[next] && passes(element, sign) {
                    open.push_back((next, [&way[..], &[(element, sign)]].concat()));
                }
            }
        }
        None
    }

    /// Whether other elements, of those that pass, join the ends of this one.
    pub fn is_bypassed(&self, element: usize, passes: impl Fn(usize) -> bool) -> bool {
        self.path(self.ends[element], |other| other != element && passes(other)).is_some()
    }

    /// For each net, the reference of the piece that some elements join it to.
    pub fn references(&self, joins: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut pieces = imageproc::union_find::DisjointSetForest::new(self.nets.len());
        self.elements().filter(|&it| joins(it)).for_each(|it| pieces.union(self.ends[it][0], self.ends[it][1]));
        (0..self.nets.len()).map(|net| (0..net).find(|&lower| pieces.find(lower, net)).unwrap_or(net)).collect()
    }
}
