//! The settings that a board's stored values stand for.

use serde::Deserialize;
use tsify::Tsify;

use super::{Drive, SimulationSettings, Waveform};
use crate::vibration::layout::Layout;
use crate::{Diagram, Result};

/// What the user can set for a part. Boards store it, so the meaning of a field must never change.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub(crate) struct VibrationValues {
    /// In SI units.
    value: Option<f64>,
    /// Of a force.
    waveform: Option<Waveform>,
    /// Makes a mass a driven base.
    base: Option<Drive>,
    /// Of a force's or a base's sine, in degrees.
    phase: Option<f64>,
    /// A mass's initial displacement in metres, for each of its coordinates.
    #[tsify(type = "(number | null | undefined)[]")]
    initial: Option<Vec<Option<f64>>>,
}

impl SimulationSettings {
    /// From the values of `parts`, by id. Fails if `diagram` cannot run.
    pub(crate) fn from_stored(diagram: &Diagram, parts: Vec<(String, VibrationValues)>) -> Result<Self> {
        let (layout, mut settings) = (Layout::of(diagram)?, Self::default());
        for (id, values) in parts {
            settings.values.extend(values.value.map(|value| (id.clone(), value)));
            settings.forces.extend(values.waveform.map(|waveform| (id.clone(), waveform)));
            settings.bases.extend(values.base.map(|base| (id.clone(), base)));
            settings.phases.extend(values.phase.map(|phase| (id.clone(), phase)));
            let node = diagram.network.nodes.iter().position(|node| node.id == id);
            let mass = values.value.or(node.and_then(|node| diagram.network.nodes[node].value));
            // Only a free body has an initial displacement.
            if values.base.is_none() && mass != Some(0.0) {
                let coordinates = layout.freedoms.iter().filter(|freedom| Some(freedom.node) == node);
                let initial = coordinates.zip(values.initial.unwrap_or_default());
                settings
                    .initial
                    .extend(initial.filter_map(|(coordinate, value)| Some((coordinate.id.clone(), value?))));
            }
        }
        Ok(settings)
    }
}
