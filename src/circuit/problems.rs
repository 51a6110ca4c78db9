//! What stops a circuit from running, and what its author may not have meant.

use std::collections::HashSet;

use super::CircuitSettings;
use super::parameters::is_source;
use super::system::{Device, System};
use crate::error::format_number;
use crate::prose::label;
use crate::{Diagram, Error, Kind, Problem, Result};

/// The most nets and elements together. The work of each step grows with the cube of their number.
pub const MAX_PARTS: usize = 300;
/// The most stretches of wire: about three for each part.
const MAX_WIRES: usize = 1000;
/// The smallest value other than zero, in SI units: a femtofarad.
pub const MIN_VALUE: f64 = 1e-15;
/// The largest value, in SI units: a teraohm.
pub const MAX_VALUE: f64 = 1e12;

/// Lists what stops a simulation of a circuit as it is drawn, and what runs but may be a slip.
pub fn problems(diagram: &Diagram) -> Vec<Problem> {
    let malformed = malformed(diagram);
    if !malformed.is_empty() {
        return malformed;
    }
    let system = System::new(&diagram.network, &CircuitSettings::default());
    [faults(&system), slips(&system)].concat()
}

/// The system, unless something stops it.
pub(super) fn checked(diagram: &Diagram, settings: &CircuitSettings) -> Result<System> {
    check_form(diagram)?;
    let system = System::new(&diagram.network, settings);
    refuse(faults(&system)).map(|()| system)
}

pub(super) fn check_form(diagram: &Diagram) -> Result<()> {
    refuse(malformed(diagram))
}

fn refuse(problems: Vec<Problem>) -> Result<()> {
    match problems.into_iter().next() {
        Some(problem) if problem.code == "too-large" => Err(Error::TooLarge(problem.message)),
        Some(problem) => Err(Error::InvalidArgument(problem.message)),
        None => Ok(()),
    }
}

/// Faults that no drawing has, but a diagram written by a program may.
fn malformed(Diagram { network, wires, .. }: &Diagram) -> Vec<Problem> {
    if network.nodes.len() + network.elements.len() > MAX_PARTS || wires.len() > MAX_WIRES {
        let message = format!("At most {MAX_PARTS} parts and {MAX_WIRES} wires can run. Choose a smaller region.");
        return vec![Problem::blocking("too-large", &[], message)];
    }
    let nets: HashSet<&String> = network.nodes.iter().map(|node| &node.id).collect();
    let nodes = network.nodes.iter().map(|node| (&node.id, (node.kind != Kind::Net).then_some("must be a net")));
    let elements = network.elements.iter().map(|element| {
        let fits = element.kind.is_circuit_element()
            && element.nodes.len() == 2
            && element.nodes.iter().all(|id| nets.contains(id));
        (&element.id, (!fits).then_some("must be a circuit element between two of the nets"))
    });
    let mut ids = HashSet::new();
    let faults = nodes.chain(elements).filter_map(|(id, why)| {
        let why = if ids.insert(id) { why? } else { "is the id of two parts" };
        Some(Problem::blocking("malformed", &[id], format!("{id} {why}.")))
    });
    faults.collect()
}

fn faults(system: &System) -> Vec<Problem> {
    let bad = bad_values(system);
    if !bad.is_empty() {
        return bad;
    }
    let elements: Vec<usize> = system.netlist.elements().collect();
    if system.devices.iter().all(|device| device.wave().is_none() && device.storage().is_none()) {
        return vec![system.problem("no-source", &elements, "Nothing drives this circuit. Draw a battery.".into())];
    }
    let unbalanced_cut_sets = system.find_source_cut_sets().into_iter().filter(|members| !system.sums_to_zero(members));
    let unbalanced_sources: HashSet<usize> = unbalanced_cut_sets.flatten().map(|member| member.0).collect();
    let fault = |&source: &usize| {
        if unbalanced_sources.contains(&source) {
            return Some(unreturned(system, source));
        }
        shorted(system, source).or_else(|| blocked(system, source))
    };
    elements.iter().filter_map(fault).collect()
}

fn bad_values(system: &System) -> Vec<Problem> {
    let numbers = &system.numbers;
    let lists = [("value", &numbers.parameters), ("frequency", &numbers.frequencies), ("start", &numbers.initial)];
    let all = lists.into_iter().flat_map(|(what, list)| list.iter().map(move |it| (what, it)));
    let [min, max] = [MIN_VALUE, MAX_VALUE].map(format_number);
    let numbers = all.filter_map(|(what, it)| {
        let (is_usable, range) = match (what, is_source(it.kind)) {
            ("start", _) | ("value", true) => (it.value.abs() <= MAX_VALUE, format!("within ±{max}")),
            _ => {
                let is_usable = (MIN_VALUE..=MAX_VALUE).contains(&it.value) || (it.value == 0.0 && what == "value");
                (is_usable, format!("from {min} to {max}"))
            }
        };
        let (name, value, unit) =
            (label(it.kind, &it.id, Some(&it.name.to_string())), format_number(it.value), it.unit);
        let message = format!("The {what} of {name} is {value} {unit}. It must be {range}.");
        (!is_usable).then(|| Problem::blocking("bad-value", &[&it.id], message))
    });
    let has_no_phase = |&element: &usize| system.devices[element].wave().is_some_and(|wave| !wave.phase.is_finite());
    let phases = system.netlist.elements().filter(has_no_phase).map(|source| {
        system.problem(
            "bad-value",
            &[source],
            format!("The phase of {} is no number.", system.netlist.labels(&[source])),
        )
    });
    numbers.chain(phases).collect()
}

/// A voltage source in a loop with no resistance whose voltages do not sum to zero. The last source of a loop is blamed.
fn shorted(system: &System, source: usize) -> Option<Problem> {
    let (netlist, devices) = (&system.netlist, &system.devices);
    let members = system.find_source_loop(source).filter(|members| !system.sums_to_zero(members))?;
    let parts: Vec<usize> = members.iter().map(|member| member.0).collect();
    let (name, others) = (netlist.labels(&parts[..1]), netlist.labels(&parts[1..]));
    let is_only_source = parts[1..].iter().all(|&other| devices[other] == Device::Short);
    let message = match (parts.len() == 1, is_only_source) {
        (true, _) => format!("A wire shorts {name}: its two ends are joined. Put a resistor in that loop."),
        (_, true) => format!("{name} is shorted through {others}. Put a resistor in that loop."),
        _ => format!("{name} and {others} force different voltages on the same wires. Put a resistor between them."),
    };
    Some(system.problem("shorted-source", &parts, message))
}

/// The problem of a current source in a cut set whose currents do not sum to zero.
fn unreturned(system: &System, source: usize) -> Problem {
    let (netlist, devices) = (&system.netlist, &system.devices);
    let passes = |other: usize| !matches!(devices[other], Device::Open | Device::Current(_));
    let way = netlist.path(netlist.ends[source], |other| other != source).unwrap_or_default();
    let gaps = way.iter().map(|step| step.0).filter(|&other| !passes(other));
    let parts: Vec<usize> = std::iter::once(source).chain(gaps).collect();
    let name = netlist.labels(&[source]);
    let message = match parts.get(1).map(|&gap| (devices[gap], netlist.labels(&[gap]))) {
        None => format!("The current of {name} has no way back to it. Close its loop."),
        Some((Device::Open, gap)) => format!("The current of {name} has no way back to it while {gap} is open."),
        Some((_, rival)) => {
            format!("{name} and {rival} both force the current in one path. Put a resistor across one.")
        }
    };
    system.problem("open-current-source", &parts, message)
}

/// A current source whose every way back is against a diode. Its voltage would be all that the diode's leak allows.
fn blocked(system: &System, source: usize) -> Option<Problem> {
    let (netlist, devices) = (&system.netlist, &system.devices);
    let Device::Current(wave) = devices[source] else { return None };
    let currents = [wave.amplitude, if wave.pace > 0.0 { -wave.amplitude } else { 0.0 }];
    let diode = currents.into_iter().find_map(|current| system.diode_against(source, current, |_| true))?;
    let [name, against] = [source, diode].map(|element| netlist.labels(&[element]));
    let message = format!("The current of {name} has no way back to it, since {against} blocks it.");
    Some(system.problem("open-current-source", &[source, diode], message))
}

fn slips(system: &System) -> Vec<Problem> {
    let netlist = &system.netlist;
    let mut found = Vec::new();
    let mut warn = |code, parts: &[usize], message| {
        found.push(Problem { blocking: false, ..system.problem(code, parts, message) });
    };
    let is_loose = |net: &usize| netlist.ends.iter().flatten().filter(|end| *end == net).count() == 1;
    for element in netlist.elements() {
        let (ends, name) = (netlist.ends[element], netlist.labels(&[element]));
        if ends.iter().any(is_loose) {
            let which = if ends.iter().all(is_loose) { "Neither end of" } else { "One end of" };
            let what = if ends.iter().all(is_loose) { "is joined to anything" } else { "is joined to nothing" };
            warn("floating-node", &[element], format!("{which} {name} {what}, so no current flows through it."));
        } else if ends[0] == ends[1] && !matches!(system.devices[element], Device::Voltage(_)) {
            warn("idle", &[element], format!("A wire joins the two ends of {name}, so it does nothing."));
        }
    }
    let references = netlist.references(|_| true);
    let main = netlist.ends.iter().map(|ends| references[ends[0]]).min();
    for reference in (0..netlist.nets.len()).filter(|&net| Some(net) != main) {
        let parts: Vec<usize> = netlist.elements().filter(|&it| references[netlist.ends[it][0]] == reference).collect();
        if parts.len() > 1 {
            let names = netlist.labels(&parts);
            warn("floating-node", &parts, format!("No wire joins {names} to the rest, so their voltages float."));
        }
    }
    found
}

impl System {
    /// One that blocks.
    fn problem(&self, code: &str, elements: &[usize], message: String) -> Problem {
        Problem::blocking(code, &elements.iter().map(|&it| self.netlist.id(it)).collect::<Vec<_>>(), message)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Diagram, Domain, Element, Kind, Network, Node};

    /// The problems of elements such as `r1:ab`, which lies between the nets `a` and `b`.
    fn found(words: &str) -> Vec<String> {
        let kinds = [Kind::Resistor, Kind::VoltageSource, Kind::CurrentSource, Kind::Switch, Kind::Diode];
        let elements = words.split(' ').filter_map(|word| {
            let (id, ends) = word.split_once(':')?;
            let kind = kinds.into_iter().find(|kind| id.starts_with(kind.id_letter()))?;
            Some(Element::new(id, kind, ends.chars().map(String::from).collect()))
        });
        let nodes = ('a'..='d').map(|net| Node::new(net, Kind::Net)).collect();
        let network = Network { nodes, elements: elements.collect() };
        let problems = super::problems(&Diagram { domain: Domain::Circuit, network, ..Diagram::default() });
        let sign = |blocking| if blocking { "!" } else { "" };
        problems.iter().map(|it| format!("{}{} {}", it.code, sign(it.blocking), it.parts.join(" "))).collect()
    }

    #[test]
    fn each_fault_names_its_parts() {
        for (words, expected) in [
            ("v1:ab r1:ab", &[][..]),
            ("v1:aa r1:ab r2:ab", &["shorted-source! v1"]),
            ("v1:ab v2:ba", &["shorted-source! v2 v1"]),
            ("i1:ab r1:bc s1:ca", &["open-current-source! i1 s1"]),
            ("i1:ab d1:bc r1:ca", &[]),
            ("i1:ab i2:bc r1:ca", &[]),
            ("i1:ab i2:cb r1:ca", &["open-current-source! i1 i2", "open-current-source! i2 i1"]),
            ("i1:ab d1:cb r1:ca", &["open-current-source! i1 d1"]),
            ("v1:ab r1:ab r2:bc", &["floating-node r2"]),
            ("v1:ab r1:ab r2:cd r3:cd", &["floating-node r2 r3"]),
            ("v1:ab r1:ab r2:aa", &["idle r2"]),
            ("v1:ab r1:ax", &["malformed! r1"]),
        ] {
            assert_eq!(found(words), expected, "{words}");
        }
    }
}
