//! A system with a name for every quantity, which each language then spells in its own way.

use kurbo::Vec2;

use crate::export::ExportOptions;
use crate::export::text::{Identifiers, comment, number};
use crate::name::UnknownKeys;
use crate::vibration::dynamics::Dynamics;
use crate::vibration::layout::Layout;
use crate::vibration::system::{Input, System};
use crate::vibration::{Coordinate, Model, Parameter, Role, SimulationSettings, Waveform};
use crate::{Diagram, Kind, Result};

/// A number that the user of the file may change.
pub(super) struct Constant {
    pub name: String,
    pub value: f64,
    pub unit: &'static str,
    /// What it is, and whether it was assumed.
    pub note: String,
}

/// A spring or a damper.
pub(super) struct Link {
    pub kind: Kind,
    pub name: String,
    pub value: f64,
    /// How each coordinate stretches it.
    pub stretch: Vec<f64>,
}

/// A force or the motion of a base, with the names of its constants.
pub(super) struct NamedInput {
    pub input: Input,
    /// The name of its amplitude.
    pub amplitude: String,
    /// The name of its frequency, if it is a sine.
    pub frequency: Option<String>,
    /// The name of its phase, unless that is zero.
    pub phase: Option<String>,
}

pub(super) struct Statement {
    pub model: Model,
    pub dynamics: Dynamics,
    pub constants: Vec<Constant>,
    /// The name of each coordinate.
    pub coordinates: Vec<String>,
    /// For each coordinate, the name of its mass, unless it has none or is driven.
    pub masses: Vec<Option<String>>,
    pub links: Vec<Link>,
    pub excitations: Vec<NamedInput>,
    pub duration: f64,
    pub samples: usize,
    /// Gives out any further names.
    pub names: Identifiers,
}

impl Statement {
    pub fn new(diagram: &Diagram, options: &ExportOptions, mut names: Identifiers) -> Result<Self> {
        let layout = Layout::of(diagram)?;
        let settings = options.settings::<SimulationSettings>()?.resolve_keys_in(&layout, UnknownKeys::Reject)?;
        let dynamics = Dynamics::new(System::new(&layout, &settings)?);
        let (model, network) = (Model::new(&layout, &dynamics, &settings), &diagram.network);
        let (duration, samples) = options.span(model.playback_rate);
        dynamics.check_duration(duration)?;

        let mut constants: Vec<Constant> = model.parameters.iter().map(|it| constant(it, &mut names)).collect();
        let constant_of = |id: &str| Some(&constants[model.parameters.iter().position(|it| it.id == id)?]);
        let name_of = |id: &str| constant_of(id).map(|it| it.name.clone());
        let coordinates: Vec<_> = model.coordinates.iter().map(|it| names.claim(&it.name.to_string(), "x")).collect();
        let masses = model.coordinates.iter().map(|it| name_of(&it.node).filter(|_| it.role == Role::Body)).collect();
        let links = network.elements.iter().enumerate().filter(|(_, element)| element.kind != Kind::Force);
        let links = links.filter_map(|(index, element)| {
            let stretch = layout.freedoms.iter().map(|freedom| layout.influence(index, freedom)).collect();
            constant_of(&element.id).map(|it| Link {
                kind: element.kind,
                name: it.name.clone(),
                value: it.value,
                stretch,
            })
        });
        let links = links.collect();

        let (mut excitations, mut extra) = (Vec::new(), Vec::new());
        let mut declare = |name: String, value, unit, note: String| {
            let name = names.unique(name);
            extra.push(Constant { name: name.clone(), value, unit, note });
            name
        };
        for input in &dynamics.system.inputs {
            let excitation = &input.excitation;
            let base = input.pattern.iter().position(|&part| part != 0.0).filter(|_| excitation.is_base);
            let owner = base.map(|index| coordinates[index].clone()).or(name_of(&excitation.id)).unwrap_or_default();
            let amplitude = match base {
                Some(_) => {
                    declare(format!("{owner}_amplitude"), excitation.amplitude, "m", format!("amplitude of {owner}"))
                }
                None => owner.clone(),
            };
            let frequency = excitation.is_sine().then(|| {
                let note =
                    format!("frequency of {owner}{}", if excitation.frequency_assumed { ", ASSUMED" } else { "" });
                declare(format!("{owner}_omega"), excitation.waveform.frequency(), "rad/s", note)
            });
            let phase = (excitation.phase != 0.0).then(|| {
                let note = format!("phase of {owner}, {} degrees", number(excitation.phase));
                declare(format!("{owner}_phase"), excitation.phase.to_radians(), "rad", note)
            });
            excitations.push(NamedInput { input: input.clone(), amplitude, frequency, phase });
        }
        constants.extend(extra);
        Ok(Self { model, dynamics, constants, coordinates, masses, links, excitations, duration, samples, names })
    }

    pub fn links(&self, kind: Kind) -> impl Iterator<Item = &Link> + Clone {
        self.links.iter().filter(move |link| link.kind == kind)
    }

    /// The terms that the lasting forces, or the bases, add to a coordinate at the time that is called `time`.
    pub fn drive(&self, coordinate: usize, bases: bool, time: &str) -> Vec<(f64, String)> {
        let lasting = |it: &&NamedInput| {
            it.input.excitation.is_base == bases && it.input.excitation.waveform != Waveform::Impulse
        };
        let term = |it: &NamedInput| {
            let phase = it.phase.as_ref().map(|phase| format!(" + {phase}")).unwrap_or_default();
            let wave = it.frequency.as_ref().map(|omega| format!("*sin({omega}*{time}{phase})")).unwrap_or_default();
            (it.input.pattern[coordinate], format!("{}{wave}", it.amplitude))
        };
        self.excitations.iter().filter(lasting).map(term).collect()
    }

    pub fn blows(&self) -> impl Iterator<Item = &NamedInput> {
        self.excitations.iter().filter(|it| it.input.excitation.waveform == Waveform::Impulse)
    }
}

fn constant(parameter: &Parameter, names: &mut Identifiers) -> Constant {
    let label = parameter.name.to_string();
    let name = names.claim(&label, &parameter.kind.id_letter().to_string());
    let mut note = format!("{:?}", parameter.kind).to_lowercase();
    if name != label {
        note += &format!(", written {}", comment(&label));
    }
    if parameter.assumed {
        note += ", ASSUMED";
    }
    Constant { name, value: parameter.value, unit: parameter.unit, note }
}

/// Such as `a mass, to the right`.
pub(super) fn describe(coordinate: &Coordinate) -> String {
    let what = match coordinate.role {
        Role::Body => "a mass",
        Role::Junction => "a massless point",
        Role::Base => "a driven base",
    };
    let Vec2 { x, y } = coordinate.direction;
    let way = match (-y).atan2(x).to_degrees().round() as i32 {
        0 => "to the right".into(),
        90 => "upward".into(),
        -90 => "downward".into(),
        180 | -180 => "to the left".into(),
        degrees => format!("at {degrees} degrees anticlockwise from the right"),
    };
    format!("{what}, {way}")
}
