//! The settings that a board's stored values stand for.

use kurbo::Vec2;
use serde::{Deserialize, Deserializer};
use tsify::Tsify;

use super::{LinkageSettings, Mover, Spot};
use crate::linkage::skeleton::Skeleton;
use crate::{Diagram, Result};

/// What the user can set for a part, in SI units. Boards store it, so the meaning of a field must never change.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub(crate) struct LinkageValues {
    /// Of a bar, or from the fixed pin before this one.
    length: Option<f64>,
    rigid: Option<bool>,
    mass: Option<f64>,
    motor: Option<bool>,
    /// Null once a load has been removed, so that none is assumed.
    #[serde(deserialize_with = "deserialize_present")]
    #[tsify(type = "Point | null")]
    load: Option<Option<Vec2>>,
    traces: Option<Vec<TraceOffset>>,
    whole: Option<GlobalLinkageValues>,
}

/// A traced point, as in a [`Spot`] on the part that stores it.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
struct TraceOffset {
    along: f64,
    across: f64,
}

/// What holds for a whole linkage. It is stored with one of its parts.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
struct GlobalLinkageValues {
    tidy: Option<bool>,
    /// The page's units for each metre.
    scale: Option<f64>,
    gravity: Option<bool>,
    /// In rad/s.
    speed: Option<f64>,
}

/// Tells a null field, which is `Some(None)`, from an absent one.
fn deserialize_present<'de, D: Deserializer<'de>>(field: D) -> std::result::Result<Option<Option<Vec2>>, D::Error> {
    Option::deserialize(field).map(Some)
}

impl LinkageSettings {
    /// From the values of `parts`, by id. Of two motors or global values, the later holds. Fails if `diagram` cannot run.
    pub(crate) fn from_stored(diagram: &Diagram, parts: Vec<(String, LinkageValues)>) -> Result<Self> {
        let skeleton = Skeleton::of(diagram)?;
        let (frame, mut settings) = (skeleton.frame(), Self::default());
        for (id, values) in parts {
            let span = frame.iter().find(|span| skeleton.joints[span.ends[1]].id == id).map_or(&id, |span| &span.id);
            settings.lengths.extend(values.length.map(|length| (span.clone(), length)));
            settings.rigid.extend(values.rigid.map(|rigid| (id.clone(), rigid)));
            settings.masses.extend(values.mass.map(|mass| (id.clone(), mass)));
            if values.motor == Some(true) {
                settings.motor = Some(id.clone());
            }
            if let Some(load) = values.load {
                settings.loads.get_or_insert_default().extend(load.map(|load| (id.clone(), load)));
            }
            if let Some(offsets) = values.traces {
                let traces =
                    offsets.into_iter().map(|TraceOffset { along, across }| Spot { part: id.clone(), along, across });
                settings.traces.get_or_insert_default().extend(traces);
            }
            if let Some(GlobalLinkageValues { tidy, scale, gravity, speed }) = values.whole {
                let mover = (gravity == Some(true)).then_some(Mover::Gravity);
                settings = Self { tidy, scale, speed, mover, ..settings };
            }
        }
        Ok(settings)
    }
}
