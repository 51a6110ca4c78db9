//! The circuit that obeys the same equations as a mass-spring system.
//!
//! This is the mobility analogy, in which force is current and velocity is voltage. It keeps the network's shape, so
//! every system that moves along one line has a twin.

mod correspondence;
mod layout;

use std::f64::consts::TAU;

use serde::Serialize;
use tsify::Tsify;

use super::{CircuitSettings, GROUND};
use crate::export::text::round;
use crate::vibration::{self, Excitation, Model, Role, SimulationSettings, Waveform};
use crate::{Diagram, Domain, Element, Error, Kind, Network, Node, Result};

/// How long the responses are compared, in seconds of watching, and at how many times.
const WATCHED_SECONDS: f64 = 8.0;
const SAMPLES: usize = 321;
/// A velocity is the slope of the exact displacement over this share of a sample.
const SLOPE_SHARE: f64 = 1e-5;

/// A mass-spring system's electrical twin.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Twin {
    /// The circuit, laid out for [`Schematic`](crate::motion::Schematic).
    pub diagram: Diagram,
    /// The sines and initial conditions that make it move as the system does.
    pub settings: CircuitSettings,
    /// The ids of a mechanical part and of its twin. A mass has two: its net, and its capacitor or source.
    pub pairs: Vec<(String, String)>,
    /// In seconds.
    pub times: Vec<f64>,
    /// For each body and junction.
    pub responses: Vec<TwinResponse>,
}

/// One motion, as each of the two simulations has it.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct TwinResponse {
    /// The id of the mechanical node.
    pub node: String,
    /// The id of its net.
    pub net: String,
    /// In m/s.
    pub velocity: Vec<f64>,
    /// In V.
    pub voltage: Vec<f64>,
}

/// A mechanical part by what it does. Its ends are coordinates, or `None` for the wall.
struct Action {
    id: String,
    kind: Kind,
    ends: [Option<usize>; 2],
    value: f64,
}

/// The twin of a mass-spring diagram that can run. Refused if its parts do not all act along their nodes' one line.
pub fn twin(diagram: &Diagram, settings: &SimulationSettings) -> Result<Twin> {
    if diagram.domain != Domain::Vibration {
        return Err(Error::InvalidArgument("Only a mass-spring system has an electrical twin.".into()));
    }
    let mut mechanical = vibration::Simulation::new(diagram, settings)?;
    let actions = actions(diagram, &mechanical)?;
    let nodes: Vec<String> = mechanical.model().coordinates.iter().map(|it| it.node.clone()).collect();
    let (network, circuit_settings) = translate(&actions, &mechanical);
    let circuit = layout::laid_out(network, &layout::order(diagram, &nodes));
    let pairs = correspondence::pairs(&actions, &nodes, diagram, &circuit.network)?;

    let duration = WATCHED_SECONDS * mechanical.model().playback_rate;
    let mut electrical = super::Simulation::new(&circuit, &circuit_settings)?.time_response(duration, SAMPLES)?;
    let responses = velocities(&mut mechanical, duration)?.into_iter().zip(nodes).enumerate();
    let responses = responses.map(|(coordinate, (velocity, node))| {
        let net = net_id(Some(coordinate));
        TwinResponse { voltage: electrical.values.voltages.remove(&net).unwrap_or_default(), node, net, velocity }
    });
    let responses = responses.collect();
    Ok(Twin { diagram: circuit, settings: circuit_settings, pairs, times: electrical.times, responses })
}

fn find_excitation<'a>(model: &'a Model, id: &str) -> Option<&'a Excitation> {
    model.excitations.iter().find(|excitation| excitation.id == id)
}

fn net_id(end: Option<usize>) -> String {
    end.map_or(GROUND.into(), |coordinate| format!("n{}", coordinate + 1))
}

fn actions(diagram: &Diagram, simulation: &vibration::Simulation) -> Result<Vec<Action>> {
    let model = simulation.model();
    let value = |id: &str| super::parameters::value_in(&model.parameters, id);
    let slanted = |id: &str| {
        Error::InvalidArgument(format!("There is no simple twin, since {id} does not keep to one line with the rest."))
    };
    let mut actions = Vec::new();
    for (index, coordinate) in model.coordinates.iter().enumerate() {
        if coordinate.id != coordinate.node {
            return Err(slanted(&coordinate.node));
        }
        // A base is a wall that moves.
        let (kind, value) = match coordinate.role {
            Role::Base => (Kind::Ground, find_excitation(model, &coordinate.id).map_or(0.0, |base| base.amplitude)),
            Role::Body => (Kind::Mass, value(&coordinate.id)),
            Role::Junction => continue,
        };
        actions.push(Action { id: coordinate.id.clone(), kind, ends: [Some(index), None], value });
    }
    for (index, element) in diagram.network.elements.iter().enumerate() {
        let (id, kind) = (element.id.clone(), element.kind);
        let end = |end: usize| model.coordinates.iter().position(|it| Some(&it.node) == element.nodes.get(end));
        let ends = [end(0), end(1)];
        if ends[0] == ends[1] || (kind != Kind::Force && value(&id) == 0.0) {
            continue;
        }
        let cosines: Vec<f64> = ends.iter().flatten().map(|&end| simulation.influence(index, end)).collect();
        if cosines.iter().any(|cosine| cosine.abs() != 1.0) || (cosines.len() == 2 && cosines[0] == cosines[1]) {
            return Err(slanted(&id));
        }
        let (ends, sign) = if kind == Kind::Force { ([None, ends[0]], cosines[0]) } else { (ends, 1.0) };
        actions.push(Action { value: sign * value(&id), id, kind, ends });
    }
    Ok(actions)
}

/// The elements and their settings, with the simulation at time zero.
fn translate(actions: &[Action], simulation: &vibration::Simulation) -> (Network, CircuitSettings) {
    let mut settings = CircuitSettings::default();
    let ends = std::iter::once(None).chain((0..simulation.model().coordinates.len()).map(Some));
    let mut network =
        Network { nodes: ends.map(|end| Node::new(net_id(end), Kind::Net)).collect(), elements: Vec::new() };
    for Action { id: part, kind, ends, value } in actions {
        let across = |values: &[f64]| ends[0].map_or(0.0, |it| values[it]) - ends[1].map_or(0.0, |it| values[it]);
        let excitation = find_excitation(simulation.model(), part);
        let (waveform, phase) = excitation.map_or((Waveform::Step, 0.0), |it| (it.waveform, it.phase));
        let frequency = waveform.frequency();
        // A blow, or a step of a base, is over at time zero, and lives on in the initial conditions.
        let force = match waveform {
            Waveform::Impulse => 0.0,
            Waveform::Sine { frequency: 0.0 } => value * phase.to_radians().sin(),
            _ => *value,
        };
        let (kind, size, initial) = match kind {
            Kind::Mass => (Kind::Capacitor, *value, Some(across(simulation.velocities()))),
            Kind::Spring => (Kind::Inductor, value.recip(), Some(value * across(simulation.displacements()))),
            Kind::Damper => (Kind::Resistor, value.recip(), None),
            Kind::Force => (Kind::CurrentSource, force, None),
            _ => (if frequency > 0.0 { Kind::AcSource } else { Kind::VoltageSource }, value * frequency, None),
        };
        // The twin of k₂ is L₂.
        let preferred_number = part.trim_start_matches(|letter: char| !letter.is_ascii_digit()).parse().ok();
        let mut ids =
            preferred_number.into_iter().chain(1usize..).map(|number| format!("{}{number}", kind.id_letter()));
        let id = ids.find(|id| network.elements.iter().all(|other| other.id != *id)).unwrap_or_default();
        settings.initial.extend(initial.map(|initial| (id.clone(), round(initial, 12))));
        if frequency > 0.0 {
            settings.frequencies.insert(id.clone(), frequency / TAU);
            // A base's velocity leads its displacement by a quarter of a cycle.
            let phase = if kind == Kind::AcSource { phase + 90.0 } else { phase };
            settings.phases.extend((phase != 0.0).then(|| (id.clone(), phase)));
        }
        network.elements.push(Element { value: Some(size), ..Element::new(id, kind, ends.map(net_id).into()) });
    }
    (network, settings)
}

/// For each coordinate, its velocity at each sample.
fn velocities(simulation: &mut vibration::Simulation, duration: f64) -> Result<Vec<Vec<f64>>> {
    let interval = duration / (SAMPLES - 1) as f64;
    let mut all = vec![Vec::with_capacity(SAMPLES); simulation.displacements().len()];
    for _ in 0..SAMPLES {
        let before = simulation.displacements().to_vec();
        simulation.advance(SLOPE_SHARE * interval)?;
        for ((velocities, after), before) in all.iter_mut().zip(simulation.displacements()).zip(before) {
            velocities.push((after - before) / (SLOPE_SHARE * interval));
        }
        simulation.advance((1.0 - SLOPE_SHARE) * interval)?;
    }
    Ok(all)
}
