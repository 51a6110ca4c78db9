//! Names a diagram from a library of classics.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::graph::Graph;
use super::{Difference, fewest_edits, read_diagram, slip, words};
use crate::linkage::{self, Grashof, LinkageSettings};
use crate::{Diagram, Domain, Kind, Result};

/// A near miss has at most this many differences,
const MAX_DIFFERENCES: usize = 2;
/// and the classic has at least this many elements for each: with fewer, everything is near everything.
const ELEMENTS_FOR_A_DIFFERENCE: usize = 3;
const MAX_NEAR_MISSES: usize = 3;

/// A network with a name. Several may share a name, as forms of one thing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "serde_json::Value")]
pub struct Classic {
    /// Such as `Quarter car`.
    pub name: String,
    /// What it is for, in a sentence.
    pub about: String,
    /// Whether the circuit's ground must be where this one has the net `n0`.
    pub grounded: bool,
    /// The type that a four-bar's lengths must give it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grashof: Option<Grashof>,
    /// Its domain and network.
    #[serde(flatten)]
    pub diagram: Diagram,
}

impl TryFrom<serde_json::Value> for Classic {
    type Error = String;

    fn try_from(json: serde_json::Value) -> std::result::Result<Self, String> {
        #[derive(Deserialize)]
        struct Heading {
            name: String,
            #[serde(default)]
            about: String,
            #[serde(default)]
            grounded: bool,
            grashof: Option<Grashof>,
        }
        let Heading { name, about, grounded, grashof } = Heading::deserialize(&json).map_err(|it| it.to_string())?;
        let diagram = read_diagram(json).map_err(|error| format!("{name}: {error}"))?;
        Ok(Self { name, about, grounded, grashof, diagram })
    }
}

/// A classic that a diagram is, or nearly is.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Likeness {
    /// The classic's name.
    pub name: String,
    /// What it is for.
    pub about: String,
    /// Whether the diagram is this classic.
    pub matches: bool,
    /// Otherwise, what would make it so.
    pub differences: Vec<Difference>,
}

/// The classics that every library starts with, the more particular first.
pub fn classics() -> &'static [Classic] {
    static CLASSICS: LazyLock<Vec<Classic>> = LazyLock::new(|| {
        let lines = include_str!("classics.ndjson").lines();
        lines.map(|line| serde_json::from_str(line).expect("a test reads the shipped classics")).collect()
    });
    &CLASSICS
}

/// The classics that a diagram is, those of `added` first. If it is none, the nearest, if any is near.
pub fn identify(diagram: &Diagram, added: &[Classic]) -> Result<Vec<Likeness>> {
    identify_with_settings(diagram, added, &LinkageSettings::default())
}

/// Like [`identify`], but a linkage has the shape that `settings` give it. Other domains ignore `settings`.
pub fn identify_with_settings(
    diagram: &Diagram,
    added: &[Classic],
    settings: &LinkageSettings,
) -> Result<Vec<Likeness>> {
    let drawn = Graph::of(diagram, "diagram")?;
    let can_run_as_linkage =
        diagram.domain == Domain::Linkage && linkage::problems(diagram).iter().all(|it| !it.blocking);
    let simulation = can_run_as_linkage.then(|| linkage::Simulation::new(diagram, settings)).transpose()?;
    let grashof = simulation.and_then(|simulation| simulation.model().four_bar).map(|four_bar| four_bar.grashof);

    let mut rivals = Vec::new();
    for classic in added.iter().chain(classics()).filter(|classic| classic.diagram.domain == diagram.domain) {
        let model = Graph::of(&classic.diagram, &format!("classic {}", classic.name))?;
        if classic.grashof.is_none_or(|wanted| grashof == Some(wanted)) {
            rivals.push((classic, [&model, &drawn].map(|graph| essence(graph, &model, classic.grounded))));
        }
    }
    let likeness = |classic: &Classic, differences: Vec<Difference>| Likeness {
        name: classic.name.clone(),
        about: classic.about.clone(),
        matches: differences.is_empty(),
        differences,
    };
    let same = rivals.iter().filter(|(_, [model, drawn])| slip::same(model, drawn).is_some());
    let mut found: Vec<Likeness> = same.map(|(classic, _)| likeness(classic, Vec::new())).collect();
    let mut most = usize::MAX;
    if found.is_empty() {
        // Where the ground is tells forms apart, and is no mistake to mend.
        for (classic, [model, drawn]) in rivals.iter().filter(|(classic, _)| !classic.grounded) {
            let allowed = MAX_DIFFERENCES.min(model.edges.len() / ELEMENTS_FOR_A_DIFFERENCE);
            if model.edges.len().abs_diff(drawn.edges.len()) <= allowed {
                let differences = words::describe(&fewest_edits(model, drawn)?).differences;
                found.extend((differences.len() <= allowed).then(|| likeness(classic, differences)));
            }
        }
        found.sort_by_key(|likeness| likeness.differences.len());
        most = MAX_NEAR_MISSES;
    }
    let mut names = std::collections::HashSet::new();
    Ok(found.into_iter().filter(|likeness| names.insert(likeness.name.clone())).take(most).collect())
}

/// What bears on the name. A force counts only if the classic has one, and its `ac-source` stands for any voltage source.
fn essence<'a>(graph: &Graph<'a>, model: &Graph, grounded: bool) -> Graph<'a> {
    let has = |kind| model.edges.iter().any(|edge| edge.part.kind == kind);
    let mut graph = graph.clone();
    graph.edges.retain(|edge| edge.part.kind != Kind::Force || has(Kind::Force));
    if has(Kind::AcSource) && !has(Kind::VoltageSource) {
        let sources = graph.edges.iter_mut().filter(|edge| edge.part.kind == Kind::VoltageSource);
        sources.for_each(|edge| edge.part.kind = Kind::AcSource);
    }
    let graph = graph.pruned();
    if grounded && model.find_ground().is_some() { graph.with_ground() } else { graph }
}
