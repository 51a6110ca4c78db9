//! A well-formed network by index: which nodes each element joins, and which nodes hang together.

use imageproc::union_find::DisjointSetForest;

use crate::{Kind, Network};

/// The index of a node that can move, or `None` for the ground.
pub(super) type End = Option<usize>;

pub(super) struct Topology {
    /// For each element, its two ends. A force's second end is `None`.
    pub ends: Vec<[End; 2]>,
    is_link: Vec<bool>,
    movable: Vec<bool>,
}

impl Topology {
    pub fn of(network: &Network) -> Self {
        let find = |id: &String| network.nodes.iter().position(|node| node.id == *id && node.kind != Kind::Ground);
        Self {
            ends: network
                .elements
                .iter()
                .map(|element| [0, 1].map(|end| element.nodes.get(end).and_then(find)))
                .collect(),
            is_link: network.elements.iter().map(|element| element.kind != Kind::Force).collect(),
            movable: network.nodes.iter().map(|node| node.kind != Kind::Ground).collect(),
        }
    }

    /// Whether no motion can stretch the element, or it pushes on the ground.
    pub fn is_idle(&self, element: usize) -> bool {
        self.ends[element][0] == self.ends[element][1]
    }

    /// Whether a spring or damper acts on the node.
    pub fn is_linked(&self, node: usize) -> bool {
        self.elements_of(&[node]).any(|element| self.is_link[element])
    }

    /// The elements that act on any of `nodes`.
    pub fn elements_of(&self, nodes: &[usize]) -> impl Iterator<Item = usize> {
        let touches = |ends: &[End; 2]| ends.iter().flatten().any(|end| nodes.contains(end));
        (0..self.ends.len()).filter(move |&element| !self.is_idle(element) && touches(&self.ends[element]))
    }

    /// The movable nodes, in groups that are joined other than through the ground.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let mut forest = DisjointSetForest::new(self.movable.len());
        for ends in &self.ends {
            if let [Some(a), Some(b)] = *ends {
                forest.union(a, b);
            }
        }
        let mut groups = forest.trees();
        groups.retain(|group| self.movable[group[0]]);
        groups
    }
}
