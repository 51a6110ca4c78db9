//! A mechanism as a tree of rigid bodies, which is how MuJoCo takes it. Pins that the tree leaves open close its loops.

use std::collections::VecDeque;

use imageproc::union_find::DisjointSetForest;

use crate::linkage::assembly::Assembly;
use crate::linkage::constraint::Arm;
use crate::linkage::input::Input;

/// A link on a hinge, or a slider on its guide.
pub(super) struct Body {
    /// `None` for the world.
    pub parent: Option<usize>,
    /// The joint at its origin.
    pub origin: usize,
    /// More than one where bars are welded, and none for a slider.
    pub bars: Vec<usize>,
    /// All of its joints.
    pub pins: Vec<usize>,
}

pub(super) struct Tree<'a> {
    pub bodies: Vec<Body>,
    /// For each joint, the body that carries it, or `None` if it does not move.
    pub carriers: Vec<Option<usize>>,
    assembly: &'a Assembly,
}

impl<'a> Tree<'a> {
    /// Grows from `first` as soon as it is reached, so that a motor there drives a joint of the tree, not a loop.
    pub fn new(assembly: &'a Assembly, first: Option<usize>) -> Self {
        let joints = &assembly.skeleton.joints;
        let mut tree = Self { bodies: Vec::new(), carriers: vec![None; joints.len()], assembly };
        let mut supports: Vec<usize> =
            (0..joints.len()).filter(|&it| !joints[it].moves || joints[it].guide.is_some()).collect();
        supports.sort_by_key(|&joint| (Some(joint) != first, joints[joint].moves));
        for &slider in supports.iter().filter(|&&it| joints[it].moves) {
            tree.carriers[slider] = Some(tree.bodies.len());
            tree.bodies.push(Body { parent: None, origin: slider, bars: Vec::new(), pins: vec![slider] });
        }
        let (mut waiting, mut links) = (VecDeque::from(supports), links(assembly));
        while let Some(origin) = waiting.pop_front() {
            for (bars, pins) in links.extract_if(.., |(_, pins)| pins.contains(&origin)) {
                for &pin in &pins {
                    if joints[pin].moves && tree.carriers[pin].is_none() {
                        tree.carriers[pin] = Some(tree.bodies.len());
                        waiting.insert(if Some(pin) == first { 0 } else { waiting.len() }, pin);
                    }
                }
                tree.bodies.push(Body { parent: tree.carriers[origin], origin, bars, pins });
            }
        }
        tree
    }

    pub fn children(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        (0..self.bodies.len()).filter(move |&body| self.bodies[body].parent == parent)
    }

    /// The bodies under one, depth first, which is the order of MuJoCo's coordinates.
    pub fn descendants(&self, parent: Option<usize>) -> Vec<usize> {
        self.children(parent).flat_map(|body| [vec![body], self.descendants(Some(body))].concat()).collect()
    }

    /// The bodies whose coordinates add up to the change of an input, each with its sign.
    pub fn terms(&self, input: Input) -> Vec<(usize, f64)> {
        match input {
            Input::Travel { joint, .. } => self.carriers[joint].map(|body| (body, 1.0)).into_iter().collect(),
            Input::Angle { joint, tip, base } => {
                let base = if let Arm::Between(ends) = base { self.hinges_to(ends) } else { Vec::new() };
                let arm = self.hinges_to([joint, tip]);
                let only = |these: &[usize], those: &[usize], sign: f64| -> Vec<_> {
                    these.iter().filter(|body| !those.contains(body)).map(|&body| (body, sign)).collect()
                };
                [only(&arm, &base, 1.0), only(&base, &arm, -1.0)].concat()
            }
        }
    }

    /// The hinged bodies from the link with these pins down to the world.
    fn hinges_to(&self, [a, b]: [usize; 2]) -> Vec<usize> {
        let joins = |&bar: &usize| [[a, b], [b, a]].contains(&self.assembly.skeleton.bars[bar].ends);
        let link = self.bodies.iter().position(|body| body.bars.iter().any(joins));
        let chain = std::iter::successors(link, |&body| self.bodies[body].parent);
        chain.filter(|&body| !self.bodies[body].bars.is_empty()).collect()
    }
}

/// The bars and the joints of each rigid link.
fn links(Assembly { skeleton, welds, .. }: &Assembly) -> Vec<(Vec<usize>, Vec<usize>)> {
    let bar = |a: usize, b: usize| skeleton.bars.iter().position(|bar| [[a, b], [b, a]].contains(&bar.ends));
    let mut forest = DisjointSetForest::new(skeleton.bars.len());
    for weld in welds {
        if let [Some(a), Some(b)] = weld.far.map(|far| bar(weld.joint, far)) {
            forest.union(a, b);
        }
    }
    let with_pins = |bars: Vec<usize>| {
        let mut pins: Vec<usize> = bars.iter().flat_map(|&bar| skeleton.bars[bar].ends).collect();
        pins.sort_unstable();
        pins.dedup();
        pins.iter().any(|&pin| skeleton.joints[pin].moves).then_some((bars, pins))
    };
    let mut links: Vec<_> = forest.trees().into_iter().filter_map(with_pins).collect();
    links.sort();
    links
}
