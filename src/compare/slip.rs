//! Exact pairings of networks that are the same, or are the same but for one slip.
//!
//! A greedy merge can settle on a pairing that makes three mistakes out of one. So each part in turn is blurred in the
//! way that a slip would change it, and the results are looked up by their digests.

use std::collections::HashMap;

use super::edits::Pairing;
use super::graph::{Graph, MAX_PARTS, is_directed, is_single_ended};
use super::isomorphism::isomorphism;
use super::partition::{Coloured, Partition, mix};

/// What is overlooked in one network.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Blur {
    Nothing,
    Edge(usize),
    Direction(usize),
    /// Where one end of an edge goes.
    End(usize, usize),
    EdgeKind(usize),
    NodeKind(usize),
    /// A node and its edges.
    Node(usize),
    /// That the first node is apart from the second, and an edge between them if one is given.
    Gap([usize; 2], Option<usize>),
}

/// The label of a part whose kind is overlooked.
const ANY_KIND: u64 = u64::MAX;

/// Equal digests all but prove a match. Only very regular networks have false ones, and then by the thousand,
/// so the exact tests of one family together cover about this many parts.
const MAX_TESTED_PARTS: usize = MAX_PARTS;

type Family = fn(&Graph) -> Vec<Blur>;

const NOTHING: Family = |_| vec![Blur::Nothing];
const EDGES: Family = |graph| (0..graph.edges.len()).map(Blur::Edge).collect();
const DIRECTIONS: Family = |graph| {
    let directed = (0..graph.edges.len()).filter(|&edge| is_directed(graph.edges[edge].part.kind));
    directed.map(Blur::Direction).collect()
};
const ENDS: Family = |graph| (0..graph.edges.len()).flat_map(|edge| [0, 1].map(|end| Blur::End(edge, end))).collect();
const EDGE_KINDS: Family = |graph| (0..graph.edges.len()).map(Blur::EdgeKind).collect();
const NODE_KINDS: Family = |graph| (0..graph.nodes.len()).map(Blur::NodeKind).collect();
const NODES: Family = |graph| (0..graph.nodes.len()).filter(|&node| !graph.is_implied(node)).map(Blur::Node).collect();
const IN_SERIES: Family = |graph| {
    let ways = graph.edges.iter().zip(0..).flat_map(|(edge, index)| {
        let [a, b] = edge.ends;
        [([a, b], index), ([b, a], index)]
    });
    ways.filter(|([a, b], _)| a != b && graph.is_meeting(*a)).map(|(ends, edge)| Blur::Gap(ends, Some(edge))).collect()
};
const GAPS: Family = |graph| {
    let meetings = (0..graph.nodes.len()).filter(|&node| graph.is_meeting(node));
    let pairs = meetings.flat_map(|a| (0..graph.nodes.len()).filter(move |&b| a != b).map(move |b| [a, b]));
    // These are quadratic in number, so only networks of a size that people draw have them all tried.
    if graph.nodes.len().pow(2) > MAX_PARTS { Vec::new() } else { pairs.map(|ends| Blur::Gap(ends, None)).collect() }
};

/// The pairing of the nodes of two networks that are the same.
pub(super) fn same(reference: &Graph, attempt: &Graph) -> Option<Pairing> {
    View::of(reference, Blur::Nothing).onto(&View::of(attempt, Blur::Nothing), reference)
}

/// A pairing that leaves one difference, of the plainest sort that there is one for.
pub(super) fn one_apart(reference: &Graph, attempt: &Graph) -> Option<Pairing> {
    let families: &[[Family; 2]] = match reference.edges.len() as isize - attempt.edges.len() as isize {
        0 => &[
            [DIRECTIONS, DIRECTIONS],
            [ENDS, ENDS],
            [EDGE_KINDS, EDGE_KINDS],
            [NODE_KINDS, NODE_KINDS],
            [EDGES, EDGES],
            [GAPS, NOTHING],
            [NOTHING, GAPS],
        ],
        1 => &[[EDGES, NOTHING], [IN_SERIES, NOTHING]],
        -1 => &[[NOTHING, EDGES], [NOTHING, IN_SERIES]],
        _ => &[],
    };
    families.iter().chain(&[[NODES, NOTHING], [NOTHING, NODES]]).find_map(|&[ours, theirs]| {
        let mut by_digest: HashMap<u64, Vec<Blur>> = HashMap::new();
        for blur in theirs(attempt) {
            by_digest.entry(View::of(attempt, blur).digest()).or_default().push(blur);
        }
        let mut tries = 0..=MAX_TESTED_PARTS / (reference.nodes.len() + reference.edges.len()).max(1);
        ours(reference).into_iter().find_map(|blur| {
            let view = View::of(reference, blur);
            let mut candidates = by_digest.get(&view.digest())?.iter().take_while(|_| tries.next().is_some());
            candidates.find_map(|&other| view.onto(&View::of(attempt, other), reference))
        })
    })
}

/// A blurred network, and the node that each of its vertices is.
struct View {
    nodes: Vec<usize>,
    graph: Coloured,
}

impl View {
    fn of(graph: &Graph, blur: Blur) -> Self {
        let edges: Vec<_> = (0..graph.edges.len()).filter_map(|edge| blur.edge(graph, edge)).collect();
        let mut nodes = graph.present(edges.iter().map(|edge| edge.0));
        nodes.retain(|&node| !matches!(blur, Blur::Node(gone) | Blur::Gap([gone, _], _) if gone == node));
        let colour =
            |&node: &usize| if blur == Blur::NodeKind(node) { ANY_KIND } else { graph.nodes[node].kind as u64 };
        let mut colours: Vec<u64> = nodes.iter().map(|node| mix(0, colour(node))).collect();
        let mut arcs = vec![Vec::new(); nodes.len()];
        for (ends, labels) in edges {
            let [a, b] = ends.map(|end| nodes.partition_point(|&node| node < end));
            if a == b {
                colours[a] = colours[a].wrapping_add(labels[0]);
            } else {
                arcs[a].push((b, labels[0]));
                arcs[b].push((a, labels[1]));
            }
        }
        Self { nodes, graph: Coloured { colours, arcs } }
    }

    fn digest(&self) -> u64 {
        Partition::of(&self.graph).trace
    }

    fn onto(&self, other: &Self, whole: &Graph) -> Option<Pairing> {
        let images = isomorphism(&self.graph, &other.graph)?;
        let mut pairing = vec![None; whole.nodes.len()];
        for (&node, image) in self.nodes.iter().zip(images) {
            pairing[node] = Some(other.nodes[image]);
        }
        Some(pairing)
    }
}

impl Blur {
    /// The ends of an edge and its label from each, if it is still there.
    fn edge(self, graph: &Graph, index: usize) -> Option<([usize; 2], [u64; 2])> {
        let (kind, ends) = (graph.edges[index].part.kind, graph.edges[index].ends);
        let labels = [0, u64::from(is_directed(kind))].map(|role| mix(kind as u64 + 1, role));
        match self {
            Self::Edge(edge) | Self::Gap(_, Some(edge)) if edge == index => None,
            Self::Node(node) if ends.contains(&node) => None,
            Self::End(edge, _) if edge == index && is_single_ended(kind) => None,
            Self::End(edge, end) if edge == index => Some(([ends[1 - end]; 2], [mix(labels[1 - end], ANY_KIND); 2])),
            Self::Direction(edge) if edge == index => Some((ends, [mix(labels[0], ANY_KIND); 2])),
            Self::EdgeKind(edge) if edge == index => Some((ends, [mix(ANY_KIND, 0); 2])),
            Self::Gap([from, to], _) => Some((ends.map(|end| if end == from { to } else { end }), labels)),
            _ => Some((ends, labels)),
        }
    }
}
