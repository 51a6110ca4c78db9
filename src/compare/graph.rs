//! A network by index, without what makes no difference to it.

use std::collections::HashMap;

use crate::circuit::GROUND;
use crate::{Diagram, Domain, Error, Kind, Result};

/// The most nodes and elements together in one network.
pub const MAX_PARTS: usize = 2000;

#[derive(Debug, Clone, Copy)]
pub(super) struct Part<'a> {
    pub id: &'a str,
    pub name: Option<&'a str>,
    /// What it is compared as, and what it was drawn as.
    pub kind: Kind,
    pub drawn_as: Kind,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Edge<'a> {
    pub part: Part<'a>,
    /// A force or a circuit's ground has its one node twice.
    pub ends: [usize; 2],
}

/// All of a vibration diagram's walls are one node. Bars between fixed pins, and unused nets, junctions and walls, are
/// left out.
#[derive(Debug, Clone)]
pub(super) struct Graph<'a> {
    pub domain: Domain,
    pub nodes: Vec<Part<'a>>,
    pub edges: Vec<Edge<'a>>,
}

impl Part<'_> {
    /// What its author calls it.
    pub fn handle(&self) -> &str {
        self.name.unwrap_or(self.id)
    }
}

impl Edge<'_> {
    /// Whether it is the marker that [`Graph::with_ground`] adds, and no element of the network.
    pub fn is_ground(&self) -> bool {
        self.part.kind == Kind::Ground
    }

    /// Its ends in an order that two equal edges share.
    pub fn settled(&self, ends: [usize; 2]) -> [usize; 2] {
        if is_directed(self.part.kind) { ends } else { unordered(ends) }
    }
}

pub(super) fn unordered([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}

pub(super) fn is_directed(kind: Kind) -> bool {
    matches!(kind, Kind::Diode | Kind::VoltageSource | Kind::CurrentSource)
}

/// Whether an edge of this kind is attached to one node only.
pub(super) fn is_single_ended(kind: Kind) -> bool {
    matches!(kind, Kind::Force | Kind::Ground)
}

pub(super) fn too_large(role: &str) -> Error {
    Error::TooLarge(format!("the {role} has over {MAX_PARTS} nodes and elements"))
}

impl<'a> Graph<'a> {
    /// `role` names the diagram in errors.
    pub fn of(diagram: &'a Diagram, role: &str) -> Result<Self> {
        let network = &diagram.network;
        if network.nodes.len() + network.elements.len() > MAX_PARTS {
            return Err(too_large(role));
        }
        let malformed = |id: &str, why: &str| Error::InvalidArgument(format!("in the {role}, {id} {why}"));
        let mut graph = Self { domain: diagram.domain, nodes: Vec::new(), edges: Vec::new() };
        let mut indices = HashMap::new();
        let mut wall = None;
        for node in &network.nodes {
            let next = graph.nodes.len();
            let index = if graph.is_wall(node.kind) { *wall.get_or_insert(next) } else { next };
            if index == next {
                graph.nodes.push(Part {
                    id: &node.id,
                    name: node.name.as_deref(),
                    kind: node.kind,
                    drawn_as: node.kind,
                });
            }
            if indices.insert(&node.id, index).is_some() {
                return Err(malformed(&node.id, "is the id of two nodes"));
            }
        }
        for element in &network.elements {
            let index = |id: &String| {
                let unknown = || malformed(&element.id, &format!("is attached to {id}, which is not a node"));
                indices.get(id).copied().ok_or_else(unknown)
            };
            let ends = match (element.kind == Kind::Force, &element.nodes[..]) {
                (true, [on]) => [index(on)?; 2],
                (false, [from, to]) => [index(from)?, index(to)?],
                (true, _) => return Err(malformed(&element.id, "must have one node")),
                (false, _) => return Err(malformed(&element.id, "must have two nodes")),
            };
            if element.kind != Kind::Bar || ends.iter().any(|&end| graph.nodes[end].kind != Kind::Ground) {
                let part =
                    Part { id: &element.id, name: element.name.as_deref(), kind: element.kind, drawn_as: element.kind };
                graph.edges.push(Edge { part, ends });
            }
        }
        Ok(graph.pruned())
    }

    /// The index of a circuit's net `n0`.
    pub fn find_ground(&self) -> Option<usize> {
        self.nodes.iter().position(|node| node.kind == Kind::Net && node.id == GROUND)
    }

    /// A copy in which a circuit's ground, if it has one, is an edge on its net. Node indices are unchanged.
    pub fn with_ground(&self) -> Self {
        let mut graph = self.clone();
        let part = Part { id: GROUND, name: None, kind: Kind::Ground, drawn_as: Kind::Ground };
        graph.edges.extend(self.find_ground().map(|node| Edge { part, ends: [node; 2] }));
        graph
    }

    /// Drops the implied nodes that nothing is attached to.
    pub fn pruned(mut self) -> Self {
        let kept = self.present(self.edges.iter().map(|edge| edge.ends));
        for end in self.edges.iter_mut().flat_map(|edge| &mut edge.ends) {
            *end = kept.partition_point(|node| node < end);
        }
        self.nodes = kept.iter().map(|&node| self.nodes[node]).collect();
        self
    }

    /// The nodes that would count if these were the ends of its edges.
    pub fn present(&self, ends: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
        let mut used = vec![false; self.nodes.len()];
        ends.flatten().for_each(|end| used[end] = true);
        (0..self.nodes.len()).filter(|&node| used[node] || !self.is_implied(node)).collect()
    }

    /// Whether the node counts only through what is attached to it.
    pub fn is_implied(&self, node: usize) -> bool {
        let kind = self.nodes[node].kind;
        matches!(kind, Kind::Net | Kind::Junction) || self.is_wall(kind)
    }

    /// Whether the node is only where ends meet, so that a gap or a stray touch makes two of it or none.
    pub fn is_meeting(&self, node: usize) -> bool {
        matches!(self.nodes[node].kind, Kind::Net | Kind::Junction | Kind::Pivot)
    }

    /// The elements at a node. A circuit's ground is none.
    pub fn edges_at(&self, node: usize) -> impl Iterator<Item = usize> {
        (0..self.edges.len())
            .filter(move |&edge| self.edges[edge].ends.contains(&node) && !self.edges[edge].is_ground())
    }

    pub fn is_wall(&self, kind: Kind) -> bool {
        kind == Kind::Ground && self.domain == Domain::Vibration
    }
}
