//! Which part of the twin is which part of the system, by structure mapping between their laws.
//!
//! A spring is "its force is proportional to the integral of its velocity", and an inductor is the same with current and
//! voltage. The mapping finds that those functions, and then the parts, correspond.

use super::{Action, net_id};
use crate::sme::{self, Declaration, Description, DescriptionBuilder, Parameters, Predicate};
use crate::{Diagram, Kind, Network, Result};

#[derive(Clone, Copy)]
enum Word {
    Proportional,
    Imposed,
    Derivative,
    Integral,
    Force,
    Velocity,
    Current,
    Voltage,
}

/// A part's law, with its ends as the numbers of nodes.
struct Statement {
    kind: Kind,
    ends: [usize; 2],
    /// What multiplies the velocity or the voltage in it, or the size of what it imposes.
    coefficient: f64,
}

/// Two coefficients are one when they differ by no more than the rounding of a reciprocal.
const SAME: f64 = 1e-12;

pub(super) fn pairs(
    actions: &[Action],
    nodes: &[String],
    system: &Diagram,
    twin: &Network,
) -> Result<Vec<(String, String)>> {
    let mechanical: Vec<_> = (actions.iter())
        .map(|it| Statement {
            kind: it.kind,
            ends: it.ends.map(|end| end.map_or(0, |it| it + 1)),
            coefficient: it.value,
        })
        .collect();
    let electrical: Vec<_> = (twin.elements.iter())
        .map(|element| {
            let net = |end: usize| twin.nodes.iter().position(|net| net.id == element.nodes[end]).unwrap_or_default();
            let value = element.value.unwrap_or_default();
            let coefficient =
                if matches!(element.kind, Kind::Resistor | Kind::Inductor) { value.recip() } else { value };
            Statement { kind: element.kind, ends: [net(0), net(1)], coefficient }
        })
        .collect();
    // Structure alone cannot tell mirror images apart, or unequal springs side by side.
    let places = twin.nodes.len();
    let affinity = |ours: usize, theirs: usize| {
        let parts = ours.checked_sub(places).zip(theirs.checked_sub(places));
        let Some((a, b)) = parts.map(|(a, b)| (&mechanical[a], &electrical[b])) else {
            return f64::from(ours == theirs);
        };
        let is_imposed = matches!(a.kind, Kind::Force | Kind::Ground);
        f64::from(is_imposed || (a.coefficient - b.coefficient).abs() <= SAME * a.coefficient)
    };
    let base = facts(places, &mechanical, Word::Force, Word::Velocity);
    let target = facts(places, &electrical, Word::Current, Word::Voltage);
    let parameters = Parameters { attempts: 1, ..Parameters::default() };
    let mapping = sme::map_guided(&base, &target, &parameters, affinity)?.into_iter().next().unwrap_or_default();

    let wall = system.network.nodes.iter().find(|node| node.kind == Kind::Ground).map(|node| &node.id);
    let ours = std::iter::once(wall).chain(nodes.iter().chain(actions.iter().map(|it| &it.id)).map(Some));
    let nets = (0..places).map(|place| net_id(place.checked_sub(1)));
    let theirs: Vec<String> = nets.chain(twin.elements.iter().map(|element| element.id.clone())).collect();
    let pair = |(entity, id): (usize, Option<&String>)| Some((id?.clone(), theirs[mapping.target_of(entity)?].clone()));
    Ok(ours.enumerate().filter_map(pair).collect())
}

/// The entities are the nodes, and then the parts.
fn facts(nodes: usize, statements: &[Statement], through: Word, across: Word) -> Description {
    let mut builder = DescriptionBuilder::new(nodes + statements.len());
    let mut say = |word: Word, arguments: &[usize]| {
        let function = matches!(word, Word::Force | Word::Velocity | Word::Current | Word::Voltage);
        builder.add(
            Predicate { id: word as u32, declaration: Declaration { function, ..Declaration::default() } },
            arguments,
        )
    };
    for (part, Statement { kind, ends, .. }) in (nodes..).zip(statements) {
        let (through, across) = (say(through, &[part]), say(across, ends));
        let (law, arguments) = match kind {
            Kind::Mass | Kind::Capacitor => (Word::Proportional, [through, say(Word::Derivative, &[across])]),
            Kind::Spring | Kind::Inductor => (Word::Proportional, [through, say(Word::Integral, &[across])]),
            Kind::Damper | Kind::Resistor => (Word::Proportional, [through, across]),
            Kind::Force | Kind::CurrentSource => (Word::Imposed, [through, across]),
            _ => (Word::Imposed, [across, through]),
        };
        say(law, &arguments);
    }
    builder.build()
}
