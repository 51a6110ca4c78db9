//! Whether two diagrams are the same network, how they differ, and which classic a diagram is.
//!
//! `isomorphism` decides sameness exactly. Otherwise `analogy` pairs the nodes by structure mapping, `slip` makes sure
//! that one mistake is found as one, `edits` lists what a pairing leaves over, and `words` says it.

mod analogy;
mod classics;
mod edits;
mod graph;
mod isomorphism;
mod partition;
mod read;
mod slip;
mod words;

use serde::Serialize;
use tsify::Tsify;

use crate::{Diagram, Result};
use edits::{Edits, Pairing};
use graph::Graph;

pub use classics::{Classic, Likeness, classics, identify, identify_with_settings};
pub use graph::MAX_PARTS;
pub use read::read_diagram;

/// How an attempt stands to a reference.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Comparison {
    /// Whether they are the same network, whatever their names, values, order and layout.
    pub matches: bool,
    /// What to change in the attempt, in the order to mend it. Empty exactly when it matches.
    pub differences: Vec<Difference>,
    /// The ids of the reference's and the attempt's parts that correspond.
    pub pairs: Vec<(String, String)>,
}

/// One thing to change in an attempt.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Difference {
    /// What sort of mistake it is.
    pub kind: DifferenceKind,
    /// The whole answer, in the attempt's names.
    pub message: String,
    /// Where to look, without the answer.
    pub hint: String,
    /// The parts that it means.
    pub parts: DifferenceParts,
}

/// The sorts of mistake.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum DifferenceKind {
    /// It is another kind of diagram.
    Domain,
    /// A part of the reference has no counterpart.
    Missing,
    /// A part of the attempt has no counterpart.
    Extra,
    /// An element is on the wrong node.
    Rewired,
    /// A diode or a source is the wrong way round.
    Reversed,
    /// A part is in the right place, but should be something else.
    WrongKind,
    /// Two nodes of the reference are one in the attempt.
    Joined,
    /// One node of the reference is two in the attempt.
    Parted,
}

/// Ids of nodes and elements, the part at fault first. Where it has no counterpart, that side has the nodes around it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct DifferenceParts {
    /// In the reference.
    pub reference: Vec<String>,
    /// In the attempt.
    pub attempt: Vec<String>,
}

/// Compares two diagrams by their domains and networks. A circuit's ground counts if `reference` has one.
pub fn compare(reference: &Diagram, attempt: &Diagram) -> Result<Comparison> {
    let (reference, attempt) = (Graph::of(reference, "reference")?, Graph::of(attempt, "attempt")?);
    // A blank page is of no domain.
    if reference.domain != attempt.domain && !reference.nodes.is_empty() && !attempt.nodes.is_empty() {
        let differences = vec![words::wrong_domain(reference.domain, attempt.domain)];
        return Ok(Comparison { matches: false, differences, pairs: Vec::new() });
    }
    if reference.find_ground().is_none() {
        return Ok(words::describe(&fewest_edits(&reference, &attempt)?));
    }
    let [grounded_reference, grounded_attempt] = [&reference, &attempt].map(Graph::with_ground);
    let mut best = fewest_edits(&grounded_reference, &grounded_attempt)?;
    if best.list.len() > 1 {
        // The search is exact for one difference only. Without the ground, it is for one more beside the ground's.
        let [pairing, _] = fewest_edits(&reference, &attempt)?.partners;
        best = std::cmp::min_by_key(best, Edits::between(&grounded_reference, &grounded_attempt, pairing), Edits::cost);
    }
    Ok(words::describe(&best))
}

/// Among equally good accounts the earliest stands, so parts with the same names correspond where they can.
fn fewest_edits<'a>(reference: &'a Graph, attempt: &'a Graph) -> Result<Edits<'a>> {
    let account = |pairing: Pairing| Edits::between(reference, attempt, pairing);
    let cheaper = |best: Edits<'a>, other: Edits<'a>| if other.cost() < best.cost() { other } else { best };

    let mut best = account(analogy::by_names(reference, attempt));
    if best.cost() == 0 {
        return Ok(best);
    }
    if let Some(pairing) = slip::same(reference, attempt) {
        return Ok(account(pairing));
    }
    if !best.is_one_slip() {
        best = analogy::by_structure(reference, attempt)?.into_iter().map(account).fold(best, cheaper);
    }
    if !best.is_one_slip() {
        best = slip::one_apart(reference, attempt).map(account).into_iter().fold(best, cheaper);
    }
    Ok(best)
}
