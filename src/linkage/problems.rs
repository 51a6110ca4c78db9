//! What stops a linkage from running, and what its author may not have meant.

use std::collections::HashSet;

use super::settings::{LENGTHS, MASSES, range_fault};
use super::skeleton::Skeleton;
use crate::sketch::MAX_COORDINATE;
use crate::{Diagram, Kind, Point, Problem};

/// The most joints. The work of each step grows with the cube of their number.
pub const MAX_JOINTS: usize = 60;
/// The most bars: enough to brace that many joints with some to spare.
pub const MAX_BARS: usize = 150;
/// A bar shorter than this part of the longest has no direction to speak of.
const SHORTEST_BAR: f64 = 1e-3;

/// Lists what stops a simulation of a linkage, and what runs but may be a slip.
pub fn problems(diagram: &Diagram) -> Vec<Problem> {
    let mut found = malformed(diagram);
    if !found.is_empty() {
        return found;
    }
    if diagram.network.elements.is_empty() {
        return vec![Problem::blocking("no-bars", &[], "There are no bars. Draw a line from pin to pin.")];
    }
    let skeleton = Skeleton::unchecked(diagram);
    found.extend(bad_values(diagram));
    found.extend(collapsed_bars(&skeleton));
    found.extend(unsupported(&skeleton));
    found
}

/// Faults that no drawing has, but a diagram written by a program may.
fn malformed(diagram: &Diagram) -> Vec<Problem> {
    let (nodes, elements) = (&diagram.network.nodes, &diagram.network.elements);
    if nodes.len() > MAX_JOINTS || elements.len() > MAX_BARS {
        let message = format!(
            "The linkage has {} joints and {} bars, and at most {MAX_JOINTS} and {MAX_BARS} can run. \
             Choose a smaller region.",
            nodes.len(),
            elements.len()
        );
        return vec![Problem::blocking("too-large", &[], message)];
    }
    let usable = |point: Point| point.x.abs() <= MAX_COORDINATE && point.y.abs() <= MAX_COORDINATE;
    let is_guide = |[from, to]: [Point; 2]| usable(from) && usable(to) && from.distance(to).is_normal();
    let mut found = Vec::new();
    let mut fault = |id: &str, why: &str| found.push(Problem::blocking("malformed", &[id], format!("{id} {why}.")));
    let mut ids = HashSet::new();
    for node in nodes {
        let symbol = diagram.symbol(&node.id);
        if !ids.insert(&node.id) {
            fault(&node.id, "is the id of two parts");
        } else if !matches!(node.kind, Kind::Ground | Kind::Pivot | Kind::Slider) {
            fault(&node.id, "must be a ground, a pivot or a slider");
        } else if !symbol.and_then(|it| it.pin).is_some_and(usable) {
            fault(&node.id, "needs a symbol with a finite pin");
        } else if node.kind == Kind::Slider && !symbol.and_then(|it| it.axis).is_some_and(is_guide) {
            fault(&node.id, "needs an axis: two different points along its guide");
        }
    }
    let node_ids = ids.clone();
    for element in elements {
        if !ids.insert(&element.id) {
            fault(&element.id, "is the id of two parts");
        } else if element.kind != Kind::Bar || element.nodes.len() != 2 {
            fault(&element.id, "must be a bar with two nodes");
        } else if let Some(missing) = element.nodes.iter().find(|id| !node_ids.contains(id)) {
            fault(&element.id, &format!("is attached to {missing}, which is not a node"));
        }
    }
    found
}

fn bad_values(diagram: &Diagram) -> impl Iterator<Item = Problem> {
    let masses = diagram.network.nodes.iter().map(|node| (&node.id, node.value, &MASSES));
    let lengths = diagram.network.elements.iter().map(|bar| (&bar.id, bar.value, &LENGTHS));
    masses
        .chain(lengths)
        .filter_map(|(id, value, range)| Some(Problem::blocking("bad-value", &[id], range_fault(id, value?, range)?)))
}

fn collapsed_bars(skeleton: &Skeleton) -> impl Iterator<Item = Problem> {
    let least = SHORTEST_BAR * skeleton.longest();
    let is_long = move |length: f64| length > least;
    skeleton.bars.iter().filter(move |bar| !is_long(skeleton.length(bar.ends))).map(|bar| {
        let id = &bar.id;
        Problem::blocking("collapsed", &[id], format!("Both ends of {id} are in one place. Draw its pins apart."))
    })
}

fn unsupported(skeleton: &Skeleton) -> Option<Problem> {
    let adrift = skeleton.joints.iter().filter(|joint| joint.kind != Kind::Ground && !joint.moves);
    let ids: Vec<&str> = adrift.map(|joint| joint.id.as_str()).collect();
    if skeleton.joints.iter().any(|joint| joint.moves) {
        let message = format!("No bars join {} to a fixed pin, so that is left still.", ids.join(" or "));
        (!ids.is_empty()).then(|| Problem::warning("unsupported", &ids, message))
    } else if ids.is_empty() {
        Some(Problem::blocking("no-pivot", &[], "Every pin is fixed. Draw a bar that ends in a plain circle."))
    } else {
        Some(Problem::blocking("no-ground", &ids, "Nothing holds this linkage. Draw a triangle under a pin to fix it."))
    }
}
