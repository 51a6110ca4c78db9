//! Everything that is known of a system before it runs.

use std::f64::consts::TAU;

use kurbo::Vec2;
use serde::Serialize;
use tsify::Tsify;

use super::dynamics::Dynamics;
use super::equations::{equations, variable};
use super::layout::Layout;
use super::parameters::DEFLECTION;
use super::system::{Matrix, System};
use super::{Equation, Excitation, Mode, Name, Parameter, SimulationSettings, modes, response};

/// The frequencies that an eye can follow, in Hz.
const WATCHABLE: std::ops::RangeInclusive<f64> = 0.05..=2.5;
/// A system that changes more slowly than this, in 1/s, is not changing: its rate is rounding error.
const STILL: f64 = 1e-9;

/// The matrices, modes and equations of a diagram, for one set of values.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Model {
    /// The rows and columns of the matrices.
    pub coordinates: Vec<Coordinate>,
    /// The value of each mass and element.
    pub parameters: Vec<Parameter>,
    /// Each force and driven base.
    pub excitations: Vec<Excitation>,
    /// M, by rows, in kg.
    pub mass: Vec<Vec<f64>>,
    /// C, in N·s/m.
    pub damping: Vec<Vec<f64>>,
    /// K, in N/m.
    pub stiffness: Vec<Vec<f64>>,
    /// Slowest first.
    pub modes: Vec<Mode>,
    /// One for each coordinate that is not driven.
    pub equations: Vec<Equation>,
    /// What a frequency response can be taken from.
    pub inputs: Vec<String>,
    /// Simulated seconds for each real one at which the motion can be followed: a power of ten.
    pub playback_rate: f64,
}

/// A displacement of a node in one direction.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Coordinate {
    /// The id of the node, with `.x` or `.y` if it moves in two directions.
    pub id: String,
    /// Its name in the equations.
    pub name: Name,
    /// The id of the node.
    pub node: String,
    /// What decides its motion.
    pub role: Role,
    /// A unit vector in the sketch.
    #[tsify(type = "{ x: number; y: number }")]
    pub direction: Vec2,
    /// The displacement at time zero, in metres.
    pub initial: f64,
    /// The velocity at time zero, in m/s.
    pub velocity: f64,
    /// Whether those were assumed because nothing else would move the system.
    pub assumed: bool,
}

/// What decides the motion of a coordinate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Its inertia.
    Body,
    /// The balance of forces on it, since it has no mass.
    Junction,
    /// A waveform.
    Base,
}

impl Model {
    pub(super) fn new(layout: &Layout, dynamics: &Dynamics, settings: &SimulationSettings) -> Self {
        let system = &dynamics.system;
        let rows =
            |matrix: Matrix| matrix.row_iter().map(|row| row.iter().map(|entry| entry + 0.0).collect()).collect();
        let mut model = Self {
            coordinates: (0..system.size()).map(|index| coordinate(layout, system, settings, index)).collect(),
            parameters: system.parameters.clone(),
            excitations: system.inputs.iter().map(|input| input.excitation.clone()).collect(),
            mass: rows(Matrix::from_diagonal(&system.masses)),
            damping: rows(system.dampers.matrix()),
            stiffness: rows(system.springs.matrix()),
            modes: modes::modes(dynamics),
            equations: equations(layout, system),
            inputs: response::inputs(layout, system),
            playback_rate: 1.0,
        };
        let pace = model.pace(dynamics);
        let hertz = system.inputs.iter().map(|input| input.excitation.waveform.frequency()).fold(pace, f64::max) / TAU;
        if !WATCHABLE.contains(&hertz) {
            model.playback_rate = 10f64.powi((WATCHABLE.end() / hertz).log10().floor() as i32);
        }
        let driven = system.inputs.iter().any(|input| input.excitation.amplitude != 0.0 && system.feels(input));
        let started = |id: &String| settings.initial.contains_key(id) || settings.velocities.contains_key(id);
        if !driven && !model.coordinates.iter().any(|it| it.role != Role::Base && started(&it.id)) {
            model.assume_start(pace);
        }
        model
    }

    /// How fast the slowest free motion is, in rad/s.
    pub(super) fn pace(&self, dynamics: &Dynamics) -> f64 {
        let lowest = self.modes.iter().map(|mode| mode.frequency).find(|&frequency| frequency > 0.0);
        lowest.or(Some(dynamics.core.norm()).filter(|&rate| rate > STILL)).unwrap_or(TAU)
    }

    /// Displaces the first body that a spring would pull back, or else gives the first one a push.
    fn assume_start(&mut self, pace: f64) {
        let mut bodies = self.coordinates.iter().enumerate().filter(|(_, it)| it.role == Role::Body);
        let swings = |i: usize| self.modes.iter().any(|mode| mode.frequency > 0.0 && mode.shape[i].abs() > STILL);
        let sprung = bodies.clone().find(|&(i, _)| swings(i));
        let start = if sprung.is_some() { (DEFLECTION, 0.0) } else { (0.0, DEFLECTION * pace) };
        let Some(node) = sprung.or(bodies.next()).map(|(_, it)| it.node.clone()) else { return };
        for it in self.coordinates.iter_mut().filter(|it| it.node == node) {
            ((it.initial, it.velocity), it.assumed) = (start, true);
        }
    }
}

fn coordinate(layout: &Layout, system: &System, settings: &SimulationSettings, index: usize) -> Coordinate {
    let freedom = &layout.freedoms[index];
    let role = match (system.imposed[index], system.masses[index] > 0.0) {
        (true, _) => Role::Base,
        (false, true) => Role::Body,
        (false, false) => Role::Junction,
    };
    Coordinate {
        id: freedom.id.clone(),
        name: variable(layout, index),
        node: layout.diagram.network.nodes[freedom.node].id.clone(),
        role,
        direction: freedom.direction,
        initial: settings.initial.get(&freedom.id).copied().filter(|_| role != Role::Base).unwrap_or(0.0),
        velocity: settings.velocities.get(&freedom.id).copied().filter(|_| role == Role::Body).unwrap_or(0.0),
        assumed: false,
    }
}
