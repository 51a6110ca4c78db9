//! What a user sets on top of a drawing.

mod stored;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{is_source, problems};
use crate::name::{KeyTarget, UnknownKeys};
use crate::{Diagram, Kind, Network, Result};

/// Values, switches and initial conditions, in SI units. A key is the id or the name of an element.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
#[tsify(hashmap_as_object)]
pub struct CircuitSettings {
    /// In place of the diagram's value. That of a sine source is its amplitude.
    pub values: BTreeMap<String, f64>,
    /// In Hz. A voltage or current source that has one is a sine too, and with 0 it is constant.
    pub frequencies: BTreeMap<String, f64>,
    /// Of a sine at time zero, in degrees, in place of the written one. A source that has one is a sine.
    pub phases: BTreeMap<String, f64>,
    /// Whether a switch is closed, in place of how it is drawn.
    pub closed: BTreeMap<String, bool>,
    /// A capacitor's voltage or an inductor's current at time zero.
    pub initial: BTreeMap<String, f64>,
}

impl CircuitSettings {
    /// The same settings with ids as their keys. Fails if `diagram` is malformed.
    pub(crate) fn resolve_keys(&self, diagram: &Diagram, unknown_keys: UnknownKeys) -> Result<Self> {
        problems::check_form(diagram)?;
        let list = |applies_to: fn(Kind) -> bool| move || list_targets(&diagram.network, applies_to);
        let has_value = |kind| is_source(kind) || matches!(kind, Kind::Resistor | Kind::Capacitor | Kind::Inductor);
        let stores_energy = |kind| matches!(kind, Kind::Capacitor | Kind::Inductor);
        Ok(Self {
            values: unknown_keys.resolve_table("values", &self.values, list(has_value))?,
            frequencies: unknown_keys.resolve_table("frequencies", &self.frequencies, list(is_source))?,
            phases: unknown_keys.resolve_table("phases", &self.phases, list(is_source))?,
            closed: unknown_keys.resolve_table("closed", &self.closed, list(|kind| kind == Kind::Switch))?,
            initial: unknown_keys.resolve_table("initial", &self.initial, list(stores_energy))?,
        })
    }
}

/// The elements of some kinds, also by their names in SPICE, which start with the letter of their device.
fn list_targets(network: &Network, applies_to: fn(Kind) -> bool) -> Vec<KeyTarget> {
    let mut targets = network.list_key_targets(applies_to);
    let elements = network.elements.iter().filter(|element| applies_to(element.kind));
    for (target, element) in targets.iter_mut().zip(elements) {
        let letter = if element.kind == Kind::Switch { 'v' } else { element.kind.id_letter() };
        let name = network.name_of(&element.id);
        target.aliases.extend((!name.letter.eq_ignore_ascii_case(&letter)).then(|| format!("{letter}{name}")));
    }
    targets
}
