//! What a pairing of nodes leaves to be changed.

use std::collections::HashMap;
use std::hash::Hash;

use super::graph::{Edge, Graph, is_single_ended, unordered};

/// For each node of the reference, the attempt's.
pub(super) type Pairing = Vec<Option<usize>>;

pub(super) const REFERENCE: usize = 0;
pub(super) const ATTEMPT: usize = 1;

/// The cost of the plainest edit. Less plain ones cost a little more, and still less than two.
const SLIP: usize = 4;
/// With more edits than this, nobody is helped by a better account of them.
const MAX_TIDIED_EDITS: usize = 12;

/// Pairs of indices are the reference's and the attempt's. They are listed in the order to mend them.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Edit {
    NodeKind([usize; 2]),
    /// A node that only one side has, with its edges.
    LoneNode {
        side: usize,
        node: usize,
        edges: Vec<usize>,
    },
    /// A node that is apart on this side, and one with another node on the other.
    Apart {
        side: usize,
        node: usize,
    },
    EdgeKind([usize; 2]),
    LoneEdge {
        side: usize,
        edge: usize,
    },
    Rewired([usize; 2]),
    Reversed([usize; 2]),
}

/// An account of how an attempt differs from a reference.
#[derive(Clone)]
pub(super) struct Edits<'a> {
    pub graphs: [&'a Graph<'a>; 2],
    /// For each side's nodes, the other side's.
    pub partners: [Pairing; 2],
    /// For each side's nodes, the node that it counts as: itself, unless the other side has the two as one.
    pub hosts: [Vec<usize>; 2],
    pub edge_pairs: Vec<[usize; 2]>,
    pub list: Vec<Edit>,
}

pub(super) fn inverse(pairing: &Pairing, images: usize) -> Pairing {
    let mut inverse = vec![None; images];
    for (node, image) in pairing.iter().enumerate() {
        image.iter().for_each(|&image| inverse[image] = Some(node));
    }
    inverse
}

impl<'a> Edits<'a> {
    pub fn between(reference: &'a Graph, attempt: &'a Graph, pairing: Pairing) -> Self {
        let graphs = [reference, attempt];
        let backwards = inverse(&pairing, attempt.nodes.len());
        let hosts = graphs.map(|graph| (0..graph.nodes.len()).collect());
        let mut best =
            Self { graphs, partners: [pairing, backwards], hosts, edge_pairs: vec![], list: vec![] }.listed();
        while best.list.len() <= MAX_TIDIED_EDITS {
            match best.placements().min_by_key(Self::cost) {
                Some(better) if better.cost() < best.cost() => best = better,
                _ => break,
            }
        }
        best
    }

    pub fn cost(&self) -> usize {
        let surcharge = |edit: &Edit| match *edit {
            Edit::LoneNode { ref edges, .. } => edges.len(),
            Edit::Apart { .. } => 1,
            Edit::LoneEdge { side, edge } => usize::from(self.in_series(side, edge).is_some()),
            Edit::Rewired(edges) => usize::from(self.kept_end(edges).is_none()),
            _ => 0,
        };
        self.list.iter().map(|edit| SLIP + surcharge(edit)).sum()
    }

    /// Whether no account of two different networks could be plainer.
    pub fn is_one_slip(&self) -> bool {
        self.cost() == SLIP
    }

    /// The other side's node in the place of this one.
    pub fn across(&self, side: usize, node: usize) -> Option<usize> {
        self.partners[side][self.hosts[side][node]]
    }

    /// Which end of the reference's edge the attempt's edge has right.
    pub fn kept_end(&self, [ours, theirs]: [usize; 2]) -> Option<usize> {
        self.places(REFERENCE, ours).iter().position(|place| self.places(ATTEMPT, theirs).contains(place))
    }

    /// The node that goes with an edge, when the other side has its two ends as one.
    pub fn in_series(&self, side: usize, edge: usize) -> Option<usize> {
        let ([a, b], hosts) = (self.graphs[side].edges[edge].ends, &self.hosts[side]);
        (a != b && hosts[a] == hosts[b]).then_some(if hosts[a] == a { b } else { a })
    }

    /// The ends of an edge, in numbers that both sides share.
    fn places(&self, side: usize, edge: usize) -> [usize; 2] {
        self.graphs[side].edges[edge].ends.map(|end| match side {
            REFERENCE => self.across(side, end).unwrap_or(self.graphs[ATTEMPT].nodes.len() + end),
            _ => self.hosts[side][end],
        })
    }

    fn is_lone(&self, side: usize, node: usize) -> bool {
        self.across(side, node).is_none()
    }

    /// The accounts in which one more node has a place on the other side.
    fn placements(&self) -> impl Iterator<Item = Self> {
        let nodes = |side: usize| 0..self.graphs[side].nodes.len();
        let lone = move |side| nodes(side).filter(move |&node| self.is_lone(side, node)).take(MAX_TIDIED_EDITS);
        let paired = lone(REFERENCE).flat_map(move |ours| lone(ATTEMPT).map(move |theirs| (ours, theirs)));
        let paired = paired.map(|(ours, theirs)| {
            let mut account = self.clone();
            (account.partners[REFERENCE][ours], account.partners[ATTEMPT][theirs]) = (Some(theirs), Some(ours));
            account.listed()
        });
        let hosted = [REFERENCE, ATTEMPT].into_iter().flat_map(move |side| {
            let guests = lone(side).filter(move |&node| self.graphs[side].is_meeting(node));
            guests.flat_map(move |guest| {
                self.troubled_nodes(side).into_iter().map(move |host| {
                    let mut account = self.clone();
                    account.hosts[side][guest] = host;
                    account.listed()
                })
            })
        });
        paired.chain(hosted)
    }

    /// One side's paired nodes at the ends of rewired edges.
    fn troubled_nodes(&self, side: usize) -> Vec<usize> {
        let rewired =
            self.list.iter().filter_map(|edit| if let Edit::Rewired(edges) = edit { Some(edges) } else { None });
        let other = 1 - side;
        let ends = rewired.flat_map(|edges| self.graphs[other].edges[edges[other]].ends);
        ends.filter_map(|end| self.across(other, end)).collect()
    }

    fn listed(mut self) -> Self {
        (self.edge_pairs, self.list) = (Vec::new(), Vec::new());
        let mut left = self.graphs.map(|graph| (0..graph.edges.len()).collect::<Vec<_>>());
        self.pair_edges(&mut left);
        for side in [REFERENCE, ATTEMPT] {
            let graph = self.graphs[side];
            for node in 0..graph.nodes.len() {
                if self.hosts[side][node] != node {
                    if left[side].iter().all(|&edge| self.in_series(side, edge) != Some(node)) {
                        self.list.push(Edit::Apart { side, node });
                    }
                } else if let Some(partner) = self.partners[side][node] {
                    if side == REFERENCE && graph.nodes[node].kind != self.graphs[ATTEMPT].nodes[partner].kind {
                        self.list.push(Edit::NodeKind([node, partner]));
                    }
                } else if !graph.is_implied(node) {
                    let edges = left[side].extract_if(.., |edge| graph.edges[*edge].ends.contains(&node)).collect();
                    self.list.push(Edit::LoneNode { side, node, edges });
                }
            }
            self.list.extend(left[side].iter().map(|&edge| Edit::LoneEdge { side, edge }));
        }
        self.list.sort();
        self
    }

    /// Pairs edges from the surest likeness to the weakest, and leaves the rest in `left`.
    fn pair_edges(&mut self, left: &mut [Vec<usize>; 2]) {
        let right = |edge: &Edge, places| (edge.part.kind, edge.settled(places));
        self.pair_by(left, None, |edge, places| [(right(edge, places), edge.part.handle().to_owned())]);
        self.pair_by(left, None, |edge, places| [right(edge, places)]);
        self.pair_by(left, Some(Edit::Reversed), |edge, places| [(edge.part.kind, unordered(places))]);
        self.pair_by(left, Some(Edit::EdgeKind), |edge, places| [(is_single_ended(edge.part.kind), unordered(places))]);
        self.pair_by(left, Some(Edit::Rewired), |edge, places| places.map(|place| (edge.part.kind, place)));
        self.pair_by(left, Some(Edit::Rewired), |edge, _| [edge.part.kind]);
    }

    /// Pairs edges that share a key.
    fn pair_by<Key: Hash + Eq, const KEYS: usize>(
        &mut self,
        left: &mut [Vec<usize>; 2],
        edit: Option<fn([usize; 2]) -> Edit>,
        keys: impl Fn(&Edge, [usize; 2]) -> [Key; KEYS],
    ) {
        let keys = |side: usize, edge: usize| keys(&self.graphs[side].edges[edge], self.places(side, edge));
        let mut by_key: HashMap<Key, Vec<usize>> = HashMap::new();
        for &edge in left[ATTEMPT].iter().rev() {
            keys(ATTEMPT, edge).into_iter().for_each(|key| by_key.entry(key).or_default().push(edge));
        }
        let mut taken = vec![false; self.graphs[ATTEMPT].edges.len()];
        let mut pairs = Vec::new();
        left[REFERENCE].retain(|&ours| {
            let partner = keys(REFERENCE, ours).iter().find_map(|key| {
                let candidates = by_key.get_mut(key)?;
                std::iter::from_fn(|| candidates.pop()).find(|&edge| !std::mem::replace(&mut taken[edge], true))
            });
            pairs.extend(partner.map(|theirs| [ours, theirs]));
            partner.is_none()
        });
        left[ATTEMPT].retain(|&edge| !taken[edge]);
        self.list.extend(edit.into_iter().flat_map(|edit| pairs.iter().copied().map(edit)));
        self.edge_pairs.extend(pairs);
    }
}
