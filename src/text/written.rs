//! What the writing says about a part, and its place in a diagram.

use kurbo::Rect;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::{Diagram, Problem};

/// Writing that was read for a part. A definition that reaches several parts is listed for each.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct TextLabel {
    /// The id of the part.
    pub part: String,
    /// As it was read, without spaces. `_` comes before a subscript, and some capitals are small.
    pub text: String,
    /// Left, top, right, bottom.
    #[serde(rename = "box", with = "crate::diagram::edges")]
    #[tsify(type = "[left: number, top: number, right: number, bottom: number]")]
    pub bounds: Rect,
    /// The value that it gave the part, in SI units.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub value: Option<f64>,
    /// A doubtful value, which the part was not given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub suggestion: Option<f64>,
    /// The SI unit of its value or suggestion, if it has either.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    pub unit: Option<String>,
}

impl TextLabel {
    pub(super) fn new(text: &str, bounds: Rect) -> Self {
        Self { text: text.replace(' ', ""), bounds, ..Self::default() }
    }
}

/// What is written for one part.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Written {
    pub name: Option<String>,
    pub value: Option<f64>,
    /// In Hz.
    pub frequency: Option<f64>,
    /// In degrees, of a sine.
    pub phase: Option<f64>,
    pub labels: Vec<TextLabel>,
    pub omissions: Vec<Omission>,
}

/// Something that is written for a part but not used, other than a suggested value.
#[derive(Debug, Clone, PartialEq)]
pub enum Omission {
    /// A doubtful frequency, with its most probable reading in Hz.
    Frequency(Option<f64>),
    /// A doubtful phase, with its most probable reading in degrees.
    Phase(Option<f64>),
    /// A label that is not a value in the part's unit.
    Unparsed { text: String, unit: &'static str },
}

impl Omission {
    fn to_problem(&self, id: &str) -> Problem {
        let property = match self {
            Self::Frequency(_) => Some("frequency".into()),
            Self::Phase(_) => Some("phase".into()),
            Self::Unparsed { .. } => None,
        };
        Problem { property, ..Problem::warning("doubtful-value", &[id], self.describe(id)) }
    }

    fn describe(&self, id: &str) -> String {
        let (property, value, unit) = match *self {
            Self::Frequency(hertz) => ("frequency", hertz, "Hz"),
            Self::Phase(degrees) => ("phase", degrees, "°"),
            Self::Unparsed { ref text, unit } => {
                return format!(
                    "The label “{text}” of {id} is not understood as a value in {unit}, so it is not used."
                );
            }
        };
        match value.map(|value| super::format_value(value, unit).replace(" °", "°")) {
            Some(value) => {
                format!("The {property} of {id} may be {value}, but its label is doubtful, so it is not used.")
            }
            None => format!("The {property} in the label of {id} is not a number that can be read, so it is not used."),
        }
    }
}

impl Written {
    /// The number in its name, which its id takes if it can.
    pub fn number(&self) -> Option<usize> {
        crate::Name::written(self.name.as_ref()?)?.subscript.parse().ok().filter(|&number| number > 0)
    }

    /// Turns every value into a suggestion. Names are kept.
    pub fn demote_values(&mut self) {
        self.value = None;
        self.omissions.extend(self.frequency.take().map(|hertz| Omission::Frequency(Some(hertz))));
        self.omissions.extend(self.phase.take().map(|degrees| Omission::Phase(Some(degrees))));
        self.labels.iter_mut().for_each(|label| label.suggestion = label.value.take().or(label.suggestion));
    }

    /// Enters it for the node or element `id`.
    pub fn enter(self, id: &str, diagram: &mut Diagram) {
        if let Some(element) = diagram.network.elements.iter_mut().find(|element| element.id == id) {
            (element.name, element.value) = (self.name, self.value);
            (element.frequency, element.phase) = (self.frequency, self.phase);
        } else if let Some(node) = diagram.network.nodes.iter_mut().find(|node| node.id == id) {
            (node.name, node.value) = (self.name, self.value);
        }
        for label in self.labels {
            if let Some(value) = label.suggestion {
                let value = super::format_value(value, label.unit.as_deref().unwrap_or_default());
                let message = format!("The label of {id} may say {value}, but it is doubtful, so it is not used.");
                diagram.problems.push(Problem::warning("doubtful-value", &[id], message));
            }
            diagram.labels.push(TextLabel { part: id.into(), ..label });
        }
        diagram.problems.extend(self.omissions.iter().map(|omission| omission.to_problem(id)));
    }
}
