//! What a user sets on top of a drawing.

mod stored;

use std::collections::BTreeMap;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use tsify::Tsify;

use super::equations::variable;
use super::layout::Layout;
use super::problems::find_range_error;
use crate::name::{KeyTarget, UnknownKeys};
use crate::{Diagram, Error, Kind, Result};

/// Values, excitations and initial conditions, in SI units. A key is the id or the name of a part.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
#[tsify(hashmap_as_object)]
pub struct SimulationSettings {
    /// By part, in place of the diagram's value. That of a force is its amplitude.
    pub values: BTreeMap<String, f64>,
    /// By force, how it varies in time. A force that is not listed is a step, unless it has a written frequency or
    /// a phase.
    pub forces: BTreeMap<String, Waveform>,
    /// By mass or free end, the motion that is imposed on it.
    pub bases: BTreeMap<String, Drive>,
    /// By force or base, the phase of its sine at time zero, in degrees, in place of the written one. A cosine has 90.
    pub phases: BTreeMap<String, f64>,
    /// By coordinate, the displacement at time zero.
    pub initial: BTreeMap<String, f64>,
    /// By coordinate, the velocity at time zero.
    pub velocities: BTreeMap<String, f64>,
}

/// How a force or a base varies from time zero on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Tsify)]
#[serde(tag = "shape", rename_all = "kebab-case")]
pub enum Waveform {
    /// Constant.
    #[default]
    Step,
    /// One blow at time zero, in N·s. Only for a force.
    Impulse,
    /// `sin(frequency · t + phase)`, with the phase from the setting `phases` or from the diagram.
    Sine {
        /// In rad/s.
        frequency: f64,
    },
}

/// The motion of a driven base.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Drive {
    /// In metres.
    pub amplitude: f64,
    /// A step or a sine.
    pub waveform: Waveform,
}

// The derived implementation accepts any field beside the tag of a unit variant, even with `deny_unknown_fields`.
impl<'de> Deserialize<'de> for Waveform {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, expecting = "a waveform")]
        struct Fields {
            shape: String,
            frequency: Option<f64>,
        }
        let Fields { shape, frequency } = Fields::deserialize(deserializer)?;
        match (shape.as_str(), frequency) {
            ("step", None) => Ok(Self::Step),
            ("impulse", None) => Ok(Self::Impulse),
            ("sine", Some(frequency)) => Ok(Self::Sine { frequency }),
            ("sine", None) => Err(D::Error::missing_field("frequency")),
            ("step" | "impulse", Some(_)) => Err(D::Error::unknown_field("frequency", &["shape"])),
            _ => Err(D::Error::unknown_variant(&shape, &["step", "impulse", "sine"])),
        }
    }
}

impl Waveform {
    /// In rad/s; zero for what does not repeat.
    pub(crate) fn frequency(self) -> f64 {
        match self {
            Self::Sine { frequency } => frequency,
            Self::Step | Self::Impulse => 0.0,
        }
    }
}

impl SimulationSettings {
    /// The same settings with ids as their keys. Fails if `diagram` cannot run.
    pub(crate) fn resolve_keys(&self, diagram: &Diagram, unknown_keys: UnknownKeys) -> Result<Self> {
        self.resolve_keys_in(&Layout::of(diagram)?, unknown_keys)
    }

    pub(super) fn resolve_keys_in(&self, layout: &Layout, unknown_keys: UnknownKeys) -> Result<Self> {
        let network = &layout.diagram.network;
        let list_valued = || network.list_key_targets(|kind| !matches!(kind, Kind::Ground | Kind::Junction));
        let list_forces = || network.list_key_targets(|kind| kind == Kind::Force);
        let list_coordinates = || list_coordinate_targets(layout);
        let list_inputs = || list_forces().into_iter().chain(list_node_targets(layout)).collect();
        Ok(Self {
            values: unknown_keys.resolve_table("values", &self.values, list_valued)?,
            forces: unknown_keys.resolve_table("forces", &self.forces, list_forces)?,
            bases: unknown_keys.resolve_table("bases", &self.bases, || list_node_targets(layout))?,
            phases: unknown_keys.resolve_table("phases", &self.phases, list_inputs)?,
            initial: unknown_keys.resolve_table("initial", &self.initial, list_coordinates)?,
            velocities: unknown_keys.resolve_table("velocities", &self.velocities, list_coordinates)?,
        })
    }

    /// Checks all but `values`, whose range depends on the part, and `phases`, which may also be written.
    pub(super) fn check(&self) -> Result<()> {
        if let Some((id, _)) = self.bases.iter().find(|(_, drive)| drive.waveform == Waveform::Impulse) {
            return Err(Error::InvalidArgument(format!("The base {id} can move in a step or a sine, not an impulse.")));
        }
        let check = |quantity: &str, id: &str, value: f64, is_signed: bool| {
            find_range_error(&format!("The {quantity} of {id}"), value, is_signed)
                .map_or(Ok(()), |message| Err(Error::InvalidArgument(message)))
        };
        for (id, drive) in &self.bases {
            check("amplitude", id, drive.amplitude, true)?;
            check("frequency", id, drive.waveform.frequency(), false)?;
        }
        self.forces.iter().try_for_each(|(id, waveform)| check("frequency", id, waveform.frequency(), false))?;
        self.initial.iter().try_for_each(|(id, &value)| check("initial displacement", id, value, true))?;
        self.velocities.iter().try_for_each(|(id, &value)| check("initial velocity", id, value, true))
    }
}

/// The nodes that can move. Exports call a base by the name of its first coordinate.
fn list_node_targets(layout: &Layout) -> Vec<KeyTarget> {
    let network = &layout.diagram.network;
    let mut targets = network.list_key_targets(|kind| matches!(kind, Kind::Mass | Kind::Junction));
    for target in &mut targets {
        let first_coordinate = layout.freedoms.iter().position(|freedom| network.nodes[freedom.node].id == target.id);
        target.aliases.extend(first_coordinate.map(|index| variable(layout, index).to_string()));
    }
    targets
}

/// Each coordinate, by its name in the equations and by the names of its node.
fn list_coordinate_targets(layout: &Layout) -> Vec<KeyTarget> {
    let network = &layout.diagram.network;
    let targets = layout.freedoms.iter().enumerate().map(|(index, freedom)| {
        let node = &network.nodes[freedom.node];
        let axis_suffix = &freedom.id[node.id.len()..];
        let node_names = std::iter::once(network.name_of(&node.id).to_string()).chain(node.name.clone());
        let aliases = std::iter::once(variable(layout, index).to_string());
        KeyTarget {
            id: freedom.id.clone(),
            aliases: aliases.chain(node_names.map(|name| name + axis_suffix)).collect(),
        }
    });
    targets.collect()
}
