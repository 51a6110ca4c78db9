//! A running system that can be retuned and dragged.

use std::f64::consts::TAU;

use kurbo::{Point, Vec2};

use super::dynamics::{Dynamics, State};
use super::layout::Layout;
use super::system::{System, Vector};
use super::{FrequencyResponse, Model, SimulationSettings, response};
use crate::name::UnknownKeys;
use crate::{Diagram, Error, Result};

/// The cycles of the slowest motion that are rehearsed to choose the scale, and the samples in each.
const REHEARSED_CYCLES: f64 = 6.0;
const SAMPLES_PER_CYCLE: f64 = 24.0;
/// The crowding at which a drawing is about to fold through itself.
const MOST_CROWDING: f64 = 1.5;
/// The crowding below which a motion is hard to see. Between the two the scale stays, so a slider's effect shows.
const LEAST_CROWDING: f64 = 0.3;

/// A mass-spring-damper diagram in motion.
///
/// ```
/// use chalkwork::vibration::{Simulation, SimulationSettings};
///
/// let diagram = serde_json::from_str(r#"{"domain": "vibration", "network": {
///     "nodes": [{"id": "g", "kind": "ground"}, {"id": "m1", "kind": "mass", "value": 2}],
///     "elements": [{"id": "k1", "kind": "spring", "nodes": ["g", "m1"], "value": 50}]}}"#)?;
/// let mut simulation = Simulation::new(&diagram, &SimulationSettings::default())?;
/// simulation.advance(1.0)?;
/// assert!((simulation.displacements()[0] - 0.1 * 5f64.cos()).abs() < 1e-12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Simulation {
    layout: Layout,
    model: Model,
    dynamics: Dynamics,
    state: State,
    grip: Option<Grip>,
    /// Sketch units for each metre.
    scale: f64,
    /// The crowding of the rehearsed motion, at a scale of one.
    rehearsed: f64,
}

/// A node that is being dragged.
struct Grip {
    node: usize,
    /// Its coordinates and their displacements.
    places: Vec<(usize, f64)>,
    /// The system with that node imposed.
    dynamics: Dynamics,
}

impl Simulation {
    /// Starts at time zero. Refuses a diagram with a blocking one of [`problems`](super::problems).
    pub fn new(diagram: &Diagram, settings: &SimulationSettings) -> Result<Self> {
        let layout = Layout::of(diagram)?;
        let (model, dynamics, rehearsed) = prepare(&layout, settings)?;
        let state = start(&model, &dynamics);
        Ok(Self { layout, model, dynamics, state, grip: None, scale: rehearsed.recip(), rehearsed })
    }

    /// Changes the settings and keeps the time, displacements and velocities; at time zero, starts afresh.
    /// If it fails, nothing has changed.
    pub fn configure(&mut self, settings: &SimulationSettings) -> Result<()> {
        let (model, dynamics, rehearsed) = prepare(&self.layout, settings)?;
        let old = || self.dynamics.system.inputs.iter().zip(&self.state.phases);
        let phase = |id: &str| old().find(|(input, _)| input.excitation.id == id).map_or(0.0, |(_, &phase)| phase);
        self.state.phases = dynamics.system.inputs.iter().map(|input| phase(&input.excitation.id)).collect();
        (self.model, self.dynamics, self.rehearsed) = (model, dynamics, rehearsed);
        if let Some(grip) = &mut self.grip {
            grip.dynamics = gripped(&self.layout, &self.dynamics.system, grip.node);
            grip.dynamics.impose(&mut self.state, &grip.places);
            return Ok(());
        }
        if self.state.time == 0.0 {
            self.state = start(&self.model, &self.dynamics);
        }
        self.dynamics.impose(&mut self.state, &[]);
        self.refit();
        Ok(())
    }

    /// The matrices, modes and equations for the present settings.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// In seconds.
    pub fn time(&self) -> f64 {
        self.state.time
    }

    /// In metres, for each coordinate of the model.
    pub fn displacements(&self) -> &[f64] {
        self.state.displacements.as_slice()
    }

    /// In m/s, for each coordinate of the model. Only those of bodies are kept.
    pub(crate) fn velocities(&self) -> &[f64] {
        self.state.velocities.as_slice()
    }

    /// How much a unit step of a coordinate stretches an element, or the part of a force that acts along it.
    pub(crate) fn influence(&self, element: usize, coordinate: usize) -> f64 {
        self.layout.influence(element, &self.layout.freedoms[coordinate])
    }

    /// Sketch units for each metre. It shrinks when the motion outgrows the drawing.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// Goes back to time zero.
    pub fn reset(&mut self) {
        (self.state, self.grip) = (start(&self.model, &self.dynamics), None);
        self.refit();
    }

    /// Moves on by any length of time, with no error but rounding.
    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        self.dynamics.check_duration(seconds)?;
        if let Some(grip) = &mut self.grip {
            grip.dynamics.advance(&mut self.state, seconds);
        } else {
            self.dynamics.advance(&mut self.state, seconds);
            self.make_room();
        }
        Ok(())
    }

    /// The offset of each node of the network from where it is drawn, in sketch units.
    pub fn pose(&self) -> Vec<Vec2> {
        self.layout.pose(&(&self.state.displacements * self.scale))
    }

    /// The pose of a mode at a phase in radians, as large as the drawing has room for.
    pub fn mode_pose(&self, mode: usize, phase: f64) -> Result<Vec<Vec2>> {
        let found = self.model.modes.get(mode).filter(|_| phase.is_finite());
        let found =
            found.ok_or_else(|| Error::InvalidArgument(format!("There is no mode {mode} at phase {phase}.")))?;
        let shape = Vector::from_column_slice(&found.shape);
        Ok(self.layout.pose(&(&shape * (phase.sin() / self.layout.crowding(&shape)))))
    }

    /// The id of the body or free end that is now under a point of the sketch.
    pub fn body_at(&self, point: Point) -> Option<&str> {
        self.layout.node_at(point, &self.pose()).map(|node| self.layout.diagram.network.nodes[node].id.as_str())
    }

    /// Holds a node as near to `offset` from its drawn place as its axes and the drawing's room allow.
    pub fn hold(&mut self, id: &str, offset: Vec2) -> Result<()> {
        let found = self.model.coordinates.iter().position(|it| it.node == id).filter(|_| offset.length().is_finite());
        let found = found.ok_or_else(|| Error::InvalidArgument(format!("{id} cannot be held at {offset}.")))?;
        let (freedoms, node) = (&self.layout.freedoms, self.layout.freedoms[found].node);
        let along = |i: usize| if freedoms[i].node == node { freedoms[i].direction.dot(offset) } else { 0.0 };
        let wanted = Vector::from_fn(freedoms.len(), |i, _| along(i));
        let place = &wanted * ((MOST_CROWDING / self.layout.crowding(&wanted)).min(1.0) / self.scale);
        let places: Vec<_> = (0..freedoms.len()).filter(|&i| freedoms[i].node == node).map(|i| (i, place[i])).collect();
        let kept = self.grip.take().filter(|grip| grip.node == node);
        let dynamics = kept.map_or_else(|| gripped(&self.layout, &self.dynamics.system, node), |grip| grip.dynamics);
        dynamics.impose(&mut self.state, &places);
        self.grip = Some(Grip { node, places, dynamics });
        Ok(())
    }

    /// Lets go of the held node, at rest.
    pub fn release(&mut self) {
        self.grip = None;
        self.dynamics.impose(&mut self.state, &[]);
    }

    /// For each coordinate, its displacement at evenly spaced times from zero to `duration`. The run is not disturbed.
    pub fn time_response(&mut self, duration: f64, samples: usize) -> Result<Vec<Vec<f64>>> {
        self.dynamics.check_duration(duration)?;
        response::check_samples(samples)?;
        let mut state = start(&self.model, &self.dynamics);
        let mut traces = vec![Vec::with_capacity(samples); state.displacements.len()];
        for sample in 0..samples {
            if sample > 0 {
                self.dynamics.advance(&mut state, duration / (samples - 1) as f64);
            }
            traces.iter_mut().zip(&state.displacements).for_each(|(trace, &displacement)| trace.push(displacement));
        }
        Ok(traces)
    }

    /// The response to a unit sine at `input`: by default the model's first, on a grid through every peak.
    pub fn frequency_response(&self, input: Option<&str>, frequencies: Option<Vec<f64>>) -> Result<FrequencyResponse> {
        frequencies.as_deref().map_or(Ok(()), response::check)?;
        let frequencies =
            frequencies.unwrap_or_else(|| response::grid(&self.model.modes, self.model.pace(&self.dynamics)));
        let input = input.or(self.model.inputs.first().map(String::as_str)).unwrap_or(&self.layout.freedoms[0].id);
        response::frequency_response(&self.layout, &self.dynamics.system, input, frequencies)
    }

    fn refit(&mut self) {
        self.scale = self.scale.clamp(LEAST_CROWDING / self.rehearsed, MOST_CROWDING / self.rehearsed);
        self.make_room();
    }

    fn make_room(&mut self) {
        self.scale = self.scale.min(MOST_CROWDING / self.layout.crowding(&self.state.displacements));
    }
}

pub(super) fn start(model: &Model, dynamics: &Dynamics) -> State {
    let (size, coordinates) = (model.coordinates.len(), &model.coordinates);
    dynamics.start(
        Vector::from_fn(size, |i, _| coordinates[i].initial),
        Vector::from_fn(size, |i, _| coordinates[i].velocity),
    )
}

/// Builds the system and rehearses its motion, to find how crowded it gets.
fn prepare(layout: &Layout, settings: &SimulationSettings) -> Result<(Model, Dynamics, f64)> {
    let settings = &settings.resolve_keys_in(layout, UnknownKeys::Reject)?;
    let mut dynamics = Dynamics::new(System::new(layout, settings)?);
    let model = Model::new(layout, &dynamics, settings);
    let drives =
        dynamics.system.inputs.iter().map(|input| input.excitation.waveform.frequency()).filter(|&it| it > 0.0);
    let cycle = TAU / drives.fold(model.pace(&dynamics), f64::min);
    dynamics.check_duration(REHEARSED_CYCLES * cycle)?;
    let step = dynamics.cheap_step(cycle / SAMPLES_PER_CYCLE);
    let mut state = start(&model, &dynamics);
    let mut peak = layout.crowding(&state.displacements);
    while state.time < REHEARSED_CYCLES * cycle {
        dynamics.advance(&mut state, step);
        peak = peak.max(layout.crowding(&state.displacements));
    }
    // A system at rest needs a scale too, since it can be dragged.
    let usual = || layout.crowding(&Vector::repeat(model.coordinates.len(), super::parameters::DEFLECTION));
    let peak = if peak.is_normal() { peak } else { usual() };
    Ok((model, dynamics, peak))
}

/// The system with a node held still, even if it is a driven base.
fn gripped(layout: &Layout, system: &System, node: usize) -> Dynamics {
    let mut system = system.clone();
    for (imposed, freedom) in system.imposed.iter_mut().zip(&layout.freedoms) {
        *imposed |= freedom.node == node;
    }
    for input in system.inputs.iter_mut().filter(|input| input.excitation.id == layout.diagram.network.nodes[node].id) {
        input.excitation.amplitude = 0.0;
    }
    Dynamics::new(system)
}
