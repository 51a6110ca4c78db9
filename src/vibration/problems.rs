//! What stops a network from running, and what its author may not have meant.

use std::collections::HashSet;

use super::topology::Topology;
use crate::error::format_number;
use crate::{Kind, Network, Problem};

/// The most nodes and elements together. The work of a simulation grows with the cube of their number.
pub const MAX_PARTS: usize = 300;
/// The smallest value other than zero, in SI units: a microgram.
pub const MIN_VALUE: f64 = 1e-9;
/// The largest value, in SI units: stiffer than any bridge.
pub const MAX_VALUE: f64 = 1e12;

/// Lists what stops a simulation of `network`, and what runs but may be a slip.
pub fn problems(network: &Network) -> Vec<Problem> {
    let malformed = malformed(network);
    if !malformed.is_empty() {
        return malformed;
    }
    let topology = Topology::of(network);
    let mut found = bad_values(network);
    found.extend(idle_elements(network, &topology));
    found.extend(nothing_to_run(network, &topology).map_or_else(|| unsupported(network, &topology), |one| vec![one]));
    found
}

/// The message for a `value` that is out of range, which starts with `subject`. Only an input `is_signed`.
pub(super) fn find_range_error(subject: &str, value: f64, is_signed: bool) -> Option<String> {
    let is_valid =
        if is_signed { value.abs() <= MAX_VALUE } else { value == 0.0 || (MIN_VALUE..=MAX_VALUE).contains(&value) };
    (!is_valid).then(|| {
        let [value, min, max] = [value, MIN_VALUE, MAX_VALUE].map(format_number);
        let range = if is_signed { format!("within ±{max}") } else { format!("0, or from {min} to {max}") };
        format!("{subject} is {value}. It must be {range}, in SI units.")
    })
}

/// Likewise for the value of the part `id`.
pub(super) fn find_value_error(id: &str, kind: Kind, value: f64) -> Option<String> {
    find_range_error(&format!("The value of {id}"), value, kind == Kind::Force)
}

/// Faults that no drawing has, but a network written by a program may.
fn malformed(network: &Network) -> Vec<Problem> {
    let count = network.nodes.len() + network.elements.len();
    if count > MAX_PARTS {
        let message =
            format!("The diagram has {count} parts, and at most {MAX_PARTS} can run. Choose a smaller region.");
        return vec![Problem::blocking("too-large", &[], message)];
    }
    let mut found = Vec::new();
    let mut fault = |id: &str, why: &str| found.push(Problem::blocking("malformed", &[id], format!("{id} {why}.")));
    let mut ids = HashSet::new();
    for node in &network.nodes {
        if !ids.insert(&node.id) {
            fault(&node.id, "is the id of two parts");
        } else if !matches!(node.kind, Kind::Ground | Kind::Mass | Kind::Junction) {
            fault(&node.id, "must be a ground, a mass or a junction");
        }
    }
    let node_ids = ids.clone();
    for element in &network.elements {
        if !ids.insert(&element.id) {
            fault(&element.id, "is the id of two parts");
        } else if !matches!((element.kind, element.nodes.len()), (Kind::Spring | Kind::Damper, 2) | (Kind::Force, 1)) {
            fault(&element.id, "must be a spring or damper with two nodes, or a force with one");
        } else if let Some(missing) = element.nodes.iter().find(|id| !node_ids.contains(id)) {
            fault(&element.id, &format!("is attached to {missing}, which is not a node"));
        }
    }
    found
}

fn bad_values(network: &Network) -> Vec<Problem> {
    super::parameters::valued_parts(network)
        .filter_map(|(id, kind, value)| {
            Some(Problem::blocking("bad-value", &[id], find_value_error(id, kind, value?)?))
        })
        .collect()
}

fn idle_elements(network: &Network, topology: &Topology) -> Vec<Problem> {
    let idle = network.elements.iter().enumerate().filter(|&(index, _)| topology.is_idle(index));
    idle.map(|(_, element)| {
        let id = &element.id;
        let message = match element.kind {
            Kind::Force => format!("{id} pushes on the ground, so it does nothing. Draw it touching a mass."),
            _ => format!("Both ends of {id} are on the same thing, so it does nothing."),
        };
        Problem::warning("idle", &[id], message)
    })
    .collect()
}

fn nothing_to_run(network: &Network, topology: &Topology) -> Option<Problem> {
    let masses = || network.nodes.iter().enumerate().filter(|(_, node)| node.kind == Kind::Mass);
    let acts =
        |kind| network.elements.iter().enumerate().any(|(i, element)| element.kind == kind && !topology.is_idle(i));
    // A pushed damper creeps even with no mass, as in the Kelvin–Voigt model.
    if masses().any(|(index, _)| topology.is_linked(index)) || (acts(Kind::Force) && acts(Kind::Damper)) {
        return None;
    }
    let ids: Vec<&str> = masses().map(|(_, node)| node.id.as_str()).collect();
    Some(if ids.is_empty() {
        let elements: Vec<&str> = network.elements.iter().map(|element| element.id.as_str()).collect();
        Problem::blocking("no-mass", &elements, "There is no mass to move. Draw a box at the end of a spring.")
    } else {
        let message = format!("No spring or damper reaches {}. Draw one from the box to a wall.", ids.join(" or "));
        Problem::blocking("unconnected", &ids, message)
    })
}

/// Groups of nodes that nothing ties to the ground.
fn unsupported(network: &Network, topology: &Topology) -> Vec<Problem> {
    let mut found = Vec::new();
    for group in topology.groups() {
        let elements = || topology.elements_of(&group).map(|index| (&network.elements[index], topology.ends[index]));
        if elements().any(|(element, ends)| element.kind != Kind::Force && ends.contains(&None)) {
            continue;
        }
        let nodes = group.iter().map(|&index| &network.nodes[index]);
        let masses: Vec<&str> = nodes.filter(|node| node.kind == Kind::Mass).map(|node| node.id.as_str()).collect();
        let parts: Vec<&str> = elements().map(|(element, _)| element.id.as_str()).collect();
        if masses.is_empty() && !parts.is_empty() {
            let pushed = elements().any(|(element, _)| element.kind == Kind::Force);
            let message = format!("No mass or wall holds {}. Join it to the rest, or erase it.", parts.join(" and "));
            found.push(Problem { blocking: pushed, ..Problem::warning("unsupported", &parts, message) });
        } else if let ([id], false) = (&masses[..], topology.is_linked(group[0])) {
            found.push(Problem::warning("unconnected", &masses, format!("No spring or damper reaches {id}.")));
        } else if !masses.is_empty() {
            let message =
                format!("No wall holds {}: it is free to drift unless it has a driven base.", masses.join(" or "));
            found.push(Problem::warning("floating", &masses, message));
        }
    }
    found
}
