//! Pairings of two networks' nodes by structure mapping, each improved by exchanges.

use std::collections::{BTreeMap, HashMap};

use super::edits::Pairing;
use super::graph::{Graph, is_directed};
use crate::sme::{self, Declaration, Description, DescriptionBuilder, Parameters, Predicate};
use crate::{Kind, Result};

/// The most pairs of parts that are mapped in the time of a click. Larger networks are paired by exchanges alone.
const MAX_MAPPED_PAIRS: usize = 400_000;
/// Each merge costs about the pairs of parts times the nodes, and this much of that is spent on different starts.
const MERGE_EFFORT: usize = 3_000_000;
const MAX_MERGES: usize = 24;
/// Exchanges settle within a few rounds. This bounds the rest.
const MAX_ROUNDS: usize = 8;

/// The worth of an element that is right, and of one that is between the right nodes but is wrong itself.
const RIGHT_ELEMENT: i32 = 4;
const RIGHT_PLACE: i32 = 2;
/// The worth of a drawn node of the right kind, of an implied one, and of a node of the wrong kind.
const RIGHT_NODE: i32 = 5;
const RIGHT_IMPLIED_NODE: i32 = 1;
const WRONG_NODE: i32 = -1;

/// Pairs the nodes of one kind that have the same written name, or else the same id.
pub(super) fn by_names(reference: &Graph, attempt: &Graph) -> Pairing {
    let mut free: HashMap<_, _> = attempt.nodes.iter().map(|node| (node.kind, node.handle())).zip(0..).collect();
    reference.nodes.iter().map(|node| free.remove(&(node.kind, node.handle()))).collect()
}

/// The best mappings between the networks' facts.
pub(super) fn by_structure(reference: &Graph, attempt: &Graph) -> Result<Vec<Pairing>> {
    let size = |graph: &Graph| graph.nodes.len() + graph.edges.len();
    let pairs = size(reference) * size(attempt);
    let mut pairings = vec![by_names(reference, attempt)];
    if pairs <= MAX_MAPPED_PAIRS {
        let attempts = (MERGE_EFFORT / (pairs * reference.nodes.len()).max(1)).clamp(1, MAX_MERGES);
        let parameters = Parameters { attempts, max_mappings: attempts, cutoff: 0.5, ..Parameters::default() };
        let mappings = sme::map(&facts(reference), &facts(attempt), &parameters)?;
        let nodes = 0..reference.nodes.len();
        pairings.extend(mappings.iter().map(|mapping| nodes.clone().map(|node| mapping.target_of(node)).collect()));
    }
    let sides = [reference, attempt].map(Neighbourhoods::of);
    Ok(pairings.into_iter().map(|pairing| Exchanges::new(&sides, pairing).settle()).collect())
}

/// Nodes are the entities. Each has its kind as an attribute, and each element is a relation.
fn facts(graph: &Graph) -> Description {
    let predicate = |kind: Kind, repeat: u32, commutative| Predicate {
        id: repeat << u8::BITS | kind as u32,
        declaration: Declaration { commutative, ..Declaration::default() },
    };
    let mut builder = DescriptionBuilder::new(graph.nodes.len());
    for (entity, node) in graph.nodes.iter().enumerate() {
        builder.add(predicate(node.kind, 0, false), &[entity]);
    }
    // A fact counts once however often it is stated, so a second spring in parallel is a predicate of its own.
    let mut repeats = HashMap::new();
    for edge in &graph.edges {
        let (kind, [a, b]) = (edge.part.kind, edge.ends);
        let repeat = *repeats.entry((kind, edge.settled(edge.ends))).and_modify(|count| *count += 1).or_insert(1);
        let arguments: &[usize] = if a == b { &[a] } else { &[a, b] };
        builder.add(predicate(kind, repeat, a != b && !is_directed(kind)), arguments);
    }
    builder.build()
}

/// An element as one of its nodes sees it: its kind, and whether it points towards that node.
type Link = (Kind, bool);

struct Neighbourhoods<'a> {
    graph: &'a Graph<'a>,
    /// For each node, its links to each neighbour, in order.
    links: Vec<BTreeMap<usize, Vec<Link>>>,
}

impl<'a> Neighbourhoods<'a> {
    fn of(graph: &'a Graph<'a>) -> Self {
        let mut links = vec![BTreeMap::<usize, Vec<Link>>::new(); graph.nodes.len()];
        for edge in &graph.edges {
            let (kind, [a, b]) = (edge.part.kind, edge.ends);
            links[a].entry(b).or_default().push((kind, false));
            if a != b {
                links[b].entry(a).or_default().push((kind, is_directed(kind)));
            }
        }
        links.iter_mut().flat_map(BTreeMap::values_mut).for_each(|links| links.sort_unstable());
        Self { graph, links }
    }
}

/// Hill climbing, which also pairs what structure mapping cannot: parts of different kinds in the same place.
struct Exchanges<'a> {
    sides: &'a [Neighbourhoods<'a>; 2],
    pairing: Pairing,
    owners: Vec<Option<usize>>,
}

impl<'a> Exchanges<'a> {
    fn new(sides: &'a [Neighbourhoods<'a>; 2], pairing: Pairing) -> Self {
        let owners = super::edits::inverse(&pairing, sides[1].links.len());
        Self { sides, pairing, owners }
    }

    fn settle(mut self) -> Pairing {
        for _ in 0..MAX_ROUNDS {
            let mut improved = false;
            for node in 0..self.pairing.len() {
                let gains = (0..self.owners.len()).rev().map(|image| (self.gain(node, image), image));
                if let Some((1.., image)) = gains.max_by_key(|candidate| candidate.0) {
                    let (old, rival) = (self.pairing[node], self.owners[image]);
                    self.assign(node, Some(image), rival, old);
                    self.owners[image] = Some(node);
                    old.into_iter().for_each(|old| self.owners[old] = rival);
                    improved = true;
                }
            }
            if !improved {
                break;
            }
        }
        self.pairing
    }

    /// What it would gain for a node to take an image, and leave its own to that image's owner.
    fn gain(&mut self, node: usize, image: usize) -> i32 {
        let (old, rival) = (self.pairing[node], self.owners[image]);
        if old == Some(image) {
            return 0;
        }
        let worth = |this: &Self| this.worth(node, None) + rival.map_or(0, |rival| this.worth(rival, Some(node)));
        let before = worth(self);
        self.assign(node, Some(image), rival, old);
        let after = worth(self);
        self.assign(node, old, rival, Some(image));
        after - before
    }

    fn assign(&mut self, node: usize, image: Option<usize>, rival: Option<usize>, rivals_image: Option<usize>) {
        self.pairing[node] = image;
        rival.into_iter().for_each(|rival| self.pairing[rival] = rivals_image);
    }

    /// Of a node and its elements, without those to a neighbour that is already counted.
    fn worth(&self, node: usize, counted: Option<usize>) -> i32 {
        let [reference, attempt] = self.sides;
        let Some(image) = self.pairing[node] else { return 0 };
        let own = match reference.graph.nodes[node].kind {
            kind if kind != attempt.graph.nodes[image].kind => WRONG_NODE,
            Kind::Net | Kind::Junction => RIGHT_IMPLIED_NODE,
            _ => RIGHT_NODE,
        };
        let neighbours = reference.links[node].iter().filter(|(neighbour, _)| Some(**neighbour) != counted);
        let shared = neighbours.filter_map(|(&neighbour, links)| {
            Some(overlap(links, attempt.links[image].get(&self.pairing[neighbour]?)?))
        });
        own + shared.sum::<i32>()
    }
}

fn overlap(ours: &[Link], theirs: &[Link]) -> i32 {
    let among_theirs = |link: &Link| theirs.partition_point(|it| it <= link) - theirs.partition_point(|it| it < link);
    let right: usize = ours.chunk_by(|a, b| a == b).map(|run| run.len().min(among_theirs(&run[0]))).sum();
    RIGHT_ELEMENT * right as i32 + RIGHT_PLACE * (ours.len().min(theirs.len()) - right) as i32
}
