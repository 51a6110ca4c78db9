//! A diagram with the settings of its domain's simulation, and where those come from.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tsify::Tsify;

use super::values::{PartValues, resolve_values};
use crate::circuit::CircuitSettings;
use crate::linkage::LinkageSettings;
use crate::name::UnknownKeys;
use crate::vibration::SimulationSettings;
use crate::{Diagram, Domain, Error, Result};

type Settings = Map<String, Value>;

/// A diagram that is ready to simulate or export.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
pub struct SavedModel {
    /// In the page's coordinates.
    pub diagram: Diagram,
    /// The settings of its domain's simulation.
    #[serde(default)]
    #[tsify(type = "object")]
    pub settings: Map<String, Value>,
}

impl From<Diagram> for SavedModel {
    fn from(diagram: Diagram) -> Self {
        Self { diagram, settings: Settings::new() }
    }
}

impl SavedModel {
    /// `diagram` as the app simulates it with a board's `values`. One that cannot run has no settings.
    pub fn from_values(diagram: Diagram, values: &[PartValues]) -> Result<Self> {
        if !can_run(&diagram) {
            return Ok(diagram.into());
        }
        let diagram = if diagram.domain == Domain::Circuit { diagram.orient_resistors()? } else { diagram };
        Ok(Self { settings: convert_values(&diagram, values)?, diagram })
    }

    /// Puts `changes` on top of its settings: a table by part entry by entry, and any other field as a whole.
    /// Fails if they name an unknown setting or part.
    pub fn merge_settings(&mut self, changes: &Settings) -> Result<()> {
        let changes = resolve_keys(&self.diagram, changes, UnknownKeys::Reject)?;
        for (field, change) in changes {
            match (self.settings.entry(field).or_insert(Value::Null), change) {
                (Value::Object(table), Value::Object(change)) => table.extend(change),
                (old, change) => *old = change,
            }
        }
        Ok(())
    }

    /// Removes the ids that the diagram lacks: the first release stored a length for every pair of fixed pins.
    /// Settings that are invalid in another way are left for the simulation to reject.
    pub(super) fn drop_unknown_keys(&mut self) {
        if let Ok(settings) = resolve_keys(&self.diagram, &self.settings, UnknownKeys::Drop) {
            self.settings = settings;
        }
    }
}

pub(super) fn can_run(diagram: &Diagram) -> bool {
    !diagram.symbols.is_empty() && diagram.problems.iter().all(|problem| !problem.blocking)
}

/// The settings of the simulation of `diagram` that a board's `values` stand for. Fails if it cannot run.
///
/// A value for which the part has no use, such as a length on a wall, is left out.
pub fn convert_values(diagram: &Diagram, values: &[PartValues]) -> Result<Settings> {
    let settings = match diagram.domain {
        Domain::Vibration => write_fields(SimulationSettings::from_stored(diagram, read_parts(diagram, values)?)?),
        Domain::Linkage => write_fields(LinkageSettings::from_stored(diagram, read_parts(diagram, values)?)?),
        Domain::Circuit => write_fields(CircuitSettings::from_stored(read_parts(diagram, values)?)),
    };
    resolve_keys(diagram, &settings, UnknownKeys::Drop)
}

fn read_parts<T: DeserializeOwned>(diagram: &Diagram, values: &[PartValues]) -> Result<Vec<(String, T)>> {
    let parts = resolve_values(diagram, values).into_iter();
    parts.map(|(id, fields)| Ok((id.clone(), read_fields(&fields, &format!("stored values of {id}"))?))).collect()
}

/// The same fields, with ids in place of names.
fn resolve_keys(diagram: &Diagram, settings: &Settings, unknown_keys: UnknownKeys) -> Result<Settings> {
    let mut resolved = match diagram.domain {
        Domain::Vibration => {
            write_fields(read_fields::<SimulationSettings>(settings, "settings")?.resolve_keys(diagram, unknown_keys)?)
        }
        Domain::Linkage => {
            write_fields(read_fields::<LinkageSettings>(settings, "settings")?.resolve_keys(diagram, unknown_keys)?)
        }
        Domain::Circuit => {
            write_fields(read_fields::<CircuitSettings>(settings, "settings")?.resolve_keys(diagram, unknown_keys)?)
        }
    };
    // A null is kept, since as a change it unsets its field.
    Ok(settings.keys().map(|field| (field.clone(), resolved.remove(field).unwrap_or_default())).collect())
}

/// Deserializes `fields`. Their `name` goes into the error.
pub(crate) fn read_fields<T: DeserializeOwned>(fields: &Map<String, Value>, name: &str) -> Result<T> {
    T::deserialize(fields).map_err(|error| Error::InvalidArgument(format!("cannot read the {name} ({error})")))
}

fn write_fields(settings: impl Serialize) -> Settings {
    match serde_json::to_value(settings) {
        Ok(Value::Object(fields)) => fields,
        _ => unreachable!("settings are structs whose maps have string keys"),
    }
}
