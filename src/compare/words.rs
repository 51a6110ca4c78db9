//! Edits in plain words. Places are told by the attempt's own parts, since the student cannot see the reference.

use super::edits::{ATTEMPT, Edit, Edits, REFERENCE};
use super::graph::{Part, is_directed};
use super::{Comparison, Difference, DifferenceKind, DifferenceParts};
use crate::prose::{capitalized, label, listing, noun, with_article};
use crate::{Domain, Kind};

/// A meeting point is told by this many of the parts at it.
const MAX_LANDMARKS: usize = 3;

pub(super) fn describe(edits: &Edits) -> Comparison {
    let [reference, attempt] = edits.graphs;
    let nodes = reference.nodes.iter().zip(&edits.partners[REFERENCE]);
    let nodes = nodes.filter_map(|(node, partner)| Some((node.id, attempt.nodes[(*partner)?].id)));
    let element_pairs = edits.edge_pairs.iter().filter(|pair| !reference.edges[pair[REFERENCE]].is_ground());
    let edges = element_pairs.map(|&[a, b]| (reference.edges[a].part.id, attempt.edges[b].part.id));
    Comparison {
        matches: edits.list.is_empty(),
        differences: edits.list.iter().map(|edit| edits.tell(edit)).collect(),
        pairs: nodes.chain(edges).map(|(a, b)| (a.into(), b.into())).collect(),
    }
}

pub(super) fn wrong_domain(wanted: Domain, drawn: Domain) -> Difference {
    let [wanted, drawn] = [wanted, drawn].map(|domain| match domain {
        Domain::Vibration => "a mass-spring system",
        Domain::Linkage => "a linkage",
        Domain::Circuit => "a circuit",
    });
    Difference {
        kind: DifferenceKind::Domain,
        message: format!("This should be {wanted}, not {drawn}."),
        hint: format!("This reads as {drawn}."),
        parts: DifferenceParts::default(),
    }
}

/// What the two ends of a directed element are called.
fn terminals(kind: Kind) -> [&'static str; 2] {
    match kind {
        Kind::Diode => ["anode", "cathode"],
        Kind::VoltageSource => ["plus side", "minus side"],
        Kind::CurrentSource => ["tail", "head"],
        _ => ["end", "end"],
    }
}

fn label_of(part: Part) -> String {
    label(part.kind, part.id, part.name)
}

impl Edits<'_> {
    fn tell(&self, edit: &Edit) -> Difference {
        let (kind, message, hint) = self.sentences(edit);
        Difference { kind, message: capitalized(&message), hint: capitalized(&hint), parts: self.parts(edit) }
    }

    fn sentences(&self, edit: &Edit) -> (DifferenceKind, String, String) {
        use DifferenceKind::{Extra, Joined, Missing, Parted, Reversed, Rewired, WrongKind};
        let look = |at: &str| format!("Look again at {at}.");
        let missing = |kind, side| format!("{} is missing", self.one(kind, side));
        let reference_edges = &self.graphs[REFERENCE].edges;
        let expected_position = |edge: usize| self.wanted_place(reference_edges[edge].ends[0], None);
        match *edit {
            Edit::LoneEdge { side: REFERENCE, edge } if reference_edges[edge].is_ground() => {
                (Missing, format!("A ground is missing at {}.", expected_position(edge)), "A ground is missing.".into())
            }
            Edit::Rewired([edge, _]) if reference_edges[edge].is_ground() => {
                (Rewired, format!("The ground should be at {}.", expected_position(edge)), look("where the ground is"))
            }
            Edit::NodeKind([ours, theirs]) => {
                let (place, wanted) = (self.place(theirs, None), self.graphs[REFERENCE].nodes[ours].kind);
                (WrongKind, format!("{place} should be {}.", self.one(wanted, REFERENCE)), look(&place))
            }
            Edit::EdgeKind([ours, theirs]) => {
                let (part, wanted) = (self.element(theirs), self.graphs[REFERENCE].edges[ours].part.kind);
                (WrongKind, format!("{part} should be {}.", self.one(wanted, REFERENCE)), look(&part))
            }
            Edit::LoneNode { side: REFERENCE, node, ref edges } => {
                let missing = missing(self.graphs[REFERENCE].nodes[node].kind, REFERENCE);
                (Missing, format!("{missing}{}.", self.missing_with(node, edges)), format!("{missing}."))
            }
            Edit::LoneNode { node, ref edges, .. } => {
                let place = self.place(node, None);
                let with = listing(edges.iter().map(|&edge| self.element(edge)));
                let with = if edges.is_empty() { with } else { format!(", with {with}") };
                (Extra, format!("{place} is extra{with}."), format!("Is {place} needed?"))
            }
            Edit::LoneEdge { side: REFERENCE, edge } => {
                let missing = missing(self.graphs[REFERENCE].edges[edge].part.kind, REFERENCE);
                (Missing, format!("{missing} {}.", self.whereabouts(edge)), format!("{missing}."))
            }
            Edit::LoneEdge { edge, .. } => {
                let part = self.element(edge);
                let close = if self.in_series(ATTEMPT, edge).is_some() { ": its two ends should be one" } else { "" };
                (Extra, format!("{part} is extra{close}."), format!("Is {part} needed?"))
            }
            Edit::Apart { side: REFERENCE, node } => {
                let [guests, hosts] = [node, self.hosts[REFERENCE][node]].map(|node| self.counterparts_at(node));
                let only = |these: &[usize], not: &[usize]| {
                    self.labels(these.iter().copied().filter(|edge| !not.contains(edge)))
                };
                let message = match (only(&guests, &hosts), only(&hosts, &guests)) {
                    (a, b) if !a.is_empty() && !b.is_empty() => format!("The join of {a} should be apart from {b}."),
                    _ => format!("The ends of {} should not all meet.", only(&guests, &[])),
                };
                (Joined, message, "Two things touch that should be apart.".into())
            }
            Edit::Apart { node, .. } => {
                let [here, there] = [node, self.hosts[ATTEMPT][node]].map(|node| self.place(node, None));
                (Parted, format!("{here} should be joined to {there}."), "There is a gap.".into())
            }
            Edit::Rewired(edges) => {
                let part = self.element(edges[ATTEMPT]);
                (Rewired, format!("{part} should {}.", self.duty(edges)), look(&format!("where {part} is attached")))
            }
            Edit::Reversed([_, theirs]) => {
                let part = self.element(theirs);
                (Reversed, format!("{part} is the wrong way round."), look(&part))
            }
        }
    }

    fn parts(&self, edit: &Edit) -> DifferenceParts {
        let node_id = |side: usize, node: usize| self.graphs[side].nodes[node].id;
        let edge_id = |side: usize, edge: usize| self.graphs[side].edges[edge].part.id;
        let (mut ids, mut around) = ([Vec::new(), Vec::new()], None);
        match *edit {
            Edit::NodeKind(nodes) => ids = [REFERENCE, ATTEMPT].map(|side| vec![node_id(side, nodes[side])]),
            Edit::EdgeKind(edges) | Edit::Reversed(edges) | Edit::Rewired(edges) => {
                ids = [REFERENCE, ATTEMPT].map(|side| vec![edge_id(side, edges[side])]);
            }
            Edit::LoneNode { side, node, ref edges } => {
                ids[side] = [node_id(side, node)].into_iter().chain(edges.iter().map(|&e| edge_id(side, e))).collect();
                around = Some((side, edges.iter().flat_map(|&edge| self.graphs[side].edges[edge].ends).collect()));
            }
            Edit::LoneEdge { side, edge } => {
                ids[side] = vec![edge_id(side, edge)];
                around = Some((side, self.graphs[side].edges[edge].ends.to_vec()));
            }
            Edit::Apart { side, node } => {
                ids[side] = vec![node_id(side, node), node_id(side, self.hosts[side][node])];
                ids[side].extend(self.graphs[side].edges_at(node).map(|edge| edge_id(side, edge)));
                around = Some((side, vec![node]));
            }
        }
        if let Some((side, nodes)) = around {
            let mut across: Vec<usize> = nodes.into_iter().filter_map(|node| self.across(side, node)).collect();
            across.sort_unstable();
            across.dedup();
            ids[1 - side] = across.into_iter().map(|node| node_id(1 - side, node)).collect();
        }
        let [reference, attempt] = ids.map(|ids| ids.into_iter().map(String::from).collect());
        DifferenceParts { reference, attempt }
    }

    /// Such as "a damper".
    fn one(&self, kind: Kind, side: usize) -> String {
        with_article(if self.graphs[side].is_wall(kind) { "wall" } else { noun(kind) })
    }

    /// An element of the attempt: "the damper", or "the damper c₂" if there are others.
    fn element(&self, edge: usize) -> String {
        let edges = &self.graphs[ATTEMPT].edges;
        let part = edges[edge].part;
        let is_alone = edges.iter().filter(|other| other.part.kind == part.kind).count() == 1;
        let noun = noun(part.drawn_as);
        if is_alone { format!("the {noun}") } else { format!("the {noun} {}", label_of(part)) }
    }

    fn labels(&self, edges: impl Iterator<Item = usize>) -> String {
        listing(edges.take(MAX_LANDMARKS).map(|edge| label_of(self.graphs[ATTEMPT].edges[edge].part)))
    }

    /// The attempt's edges for those at a node of the reference.
    fn counterparts_at(&self, node: usize) -> Vec<usize> {
        let edges: Vec<usize> = self.graphs[REFERENCE].edges_at(node).collect();
        let at_node = |pair: &&[usize; 2]| edges.contains(&pair[REFERENCE]);
        self.edge_pairs.iter().filter(at_node).map(|pair| pair[ATTEMPT]).collect()
    }

    /// A node of the attempt, told without the edge that the sentence is about.
    fn place(&self, node: usize, subject: Option<usize>) -> String {
        let graph = self.graphs[ATTEMPT];
        let part = graph.nodes[node];
        if graph.is_wall(part.kind) {
            return "the wall".into();
        }
        if !graph.is_implied(node) {
            let is_alone = graph.nodes.iter().filter(|other| other.kind == part.kind).count() == 1;
            return match (is_alone, part.kind) {
                (true, kind) => format!("the {}", noun(kind)),
                (_, Kind::Mass) => label_of(part),
                (_, kind) => format!("the {} {}", noun(kind), label_of(part)),
            };
        }
        match graph.edges_at(node).filter(|&edge| Some(edge) != subject).collect::<Vec<_>>()[..] {
            _ if part.id == crate::circuit::GROUND => "ground".into(),
            [] => "a free end".into(),
            [edge] => {
                let edge = graph.edges[edge];
                let terminal = terminals(edge.part.kind)[usize::from(edge.ends[0] != node)];
                format!("the {terminal} of {}", label_of(edge.part))
            }
            ref edges => format!("the junction of {}", self.labels(edges.iter().copied())),
        }
    }

    /// Where a node of the reference is, or would be, in the attempt.
    fn wanted_place(&self, node: usize, subject: Option<usize>) -> String {
        let graph = self.graphs[REFERENCE];
        match (self.across(REFERENCE, node), graph.nodes[node].kind) {
            (Some(theirs), _) => self.place(theirs, subject),
            (None, Kind::Net | Kind::Junction) if graph.edges_at(node).count() == 1 => "a free end".into(),
            (None, kind) if graph.is_wall(kind) => "a wall".into(),
            (None, kind) => format!("a new {}", noun(kind)),
        }
    }

    /// Where a missing edge belongs.
    fn whereabouts(&self, edge: usize) -> String {
        let graph = self.graphs[REFERENCE];
        let (kind, ends) = (graph.edges[edge].part.kind, graph.edges[edge].ends);
        let [from, to] = ends.map(|end| self.wanted_place(end, None));
        if let Some(node) = self.in_series(REFERENCE, edge) {
            let sides = [node, self.hosts[REFERENCE][node]].map(|node| self.counterparts_at(node));
            let nearest = sides.into_iter().filter(|edges| !edges.is_empty()).min_by_key(Vec::len).unwrap_or_default();
            let relation = if graph.domain == Domain::Linkage { "next to" } else { "in series with" };
            return format!("{relation} {}", self.labels(nearest.into_iter()));
        }
        match kind {
            _ if ends[0] == ends[1] => format!("on {from}"),
            kind if is_directed(kind) => format!("between {from} and {to}, with its {} first", terminals(kind)[0]),
            _ => format!("between {from} and {to}"),
        }
    }

    /// The edges that are missing along with a node.
    fn missing_with(&self, node: usize, edges: &[usize]) -> String {
        let each = edges.iter().map(|&edge| {
            let edge = self.graphs[REFERENCE].edges[edge];
            let one = self.one(edge.part.kind, REFERENCE);
            let far = edge.ends.into_iter().find(|&end| end != node);
            far.map_or_else(|| format!("{one} on it"), |far| format!("{one} to {}", self.wanted_place(far, None)))
        });
        if edges.is_empty() { String::new() } else { format!(", with {}", listing(each)) }
    }

    /// What a rewired edge should do.
    fn duty(&self, edges: [usize; 2]) -> String {
        let edge = self.graphs[REFERENCE].edges[edges[REFERENCE]];
        let [a, b] = edge.ends.map(|end| self.wanted_place(end, Some(edges[ATTEMPT])));
        let [first, second] = terminals(edge.part.kind);
        match edge.part.kind {
            Kind::Force => format!("act on {a}"),
            _ if edge.ends[0] == edge.ends[1] => format!("have both ends on {a}"),
            kind if is_directed(kind) => format!("have its {first} at {a} and its {second} at {b}"),
            _ if self.kept_end(edges) == Some(1) => format!("join {b} to {a}"),
            _ => format!("join {a} to {b}"),
        }
    }
}
