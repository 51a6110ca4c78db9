//! The settings that a board's stored values stand for.

use serde::Deserialize;
use tsify::Tsify;

use super::CircuitSettings;

/// What the user can set for an element. Boards store it, so the meaning of a field must never change.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub(crate) struct CircuitValues {
    /// In SI units. That of a sine source is its amplitude.
    value: Option<f64>,
    /// Of a source, in Hz. With 0, a voltage or current source is constant.
    frequency: Option<f64>,
    /// Of a source's sine, in degrees.
    phase: Option<f64>,
    /// Whether a switch is closed.
    closed: Option<bool>,
    /// A capacitor's voltage or an inductor's current at time zero.
    start: Option<f64>,
}

impl CircuitSettings {
    /// From the values of `parts`, by id.
    pub(crate) fn from_stored(parts: Vec<(String, CircuitValues)>) -> Self {
        let mut settings = Self::default();
        for (id, values) in parts {
            settings.values.extend(values.value.map(|value| (id.clone(), value)));
            settings.frequencies.extend(values.frequency.map(|frequency| (id.clone(), frequency)));
            settings.phases.extend(values.phase.map(|phase| (id.clone(), phase)));
            settings.closed.extend(values.closed.map(|closed| (id.clone(), closed)));
            settings.initial.extend(values.start.map(|start| (id.clone(), start)));
        }
        settings
    }
}
