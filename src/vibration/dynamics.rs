//! The system as `ẋ = A x`, and its motion in time.
//!
//! `x` holds √k · stretch for each spring and √m · velocity for each body, so its squared length is twice the
//! energy and `exp(A t)` can only turn or shrink it, however stiff the values. Displacements follow, and then a
//! value and its quadrature for each input, which makes steps and sines part of the same exact solution.
//! Massless directions have no velocity of their own: those that a damper resists creep, and the rest settle.

use std::f64::consts::TAU;

use super::propagator::Propagator;
use super::system::{Matrix, System, Vector};
use super::{Excitation, Waveform};
use crate::error::format_number;
use crate::export::text::round;
use crate::{Error, Result};

/// The most radians of the fastest motion in one call. Each costs about 1e-16 of accuracy.
const MAX_RADIANS: f64 = 1e12;
/// Stands in for the rate of a system in which nothing changes, in 1/s.
const SLOWEST_RATE: f64 = 1e-12;

/// Where everything is at one time. It outlives any one set of values.
#[derive(Debug, Clone)]
pub(super) struct State {
    pub time: f64,
    pub displacements: Vector,
    pub velocities: Vector,
    /// For each input, the angle that it has advanced by. It is kept apart from the time so that a change of frequency makes no jump.
    pub phases: Vec<f64>,
}

#[derive(Debug, Clone)]
pub(super) struct Dynamics {
    pub system: System,
    /// The block of A for springs and bodies, whose eigenvalues are the poles.
    pub core: Matrix,
    /// Whether a damper acts on something massless.
    pub creeps: bool,
    /// A bound on how fast anything changes, in 1/s.
    pub rate: f64,
    propagator: Propagator,
    settle: Matrix,
    compliance: Matrix,
    /// Spring rows after settling.
    springs: Matrix,
    /// Velocities of all coordinates, from those of bodies and bases and from the net force.
    follow: Matrix,
    mobility: Matrix,
    /// C after creeping.
    damping: Matrix,
}

impl Dynamics {
    pub fn new(system: System) -> Self {
        let (creeping, undamped) = system.dampers.split(&system.massless());
        let elastic = system.springs.relax(&system.springs.split(&undamped).0);
        let viscous = system.dampers.relax(&creeping);
        let springs = &system.springs.root * &elastic.settle;
        let dampers = &system.dampers.root * &viscous.settle;
        let damping = dampers.tr_mul(&dampers);
        let bodies = system.body_columns();

        let (size, first_body) = (system.size(), springs.nrows());
        let first_displacement = first_body + bodies.ncols();
        let first_input = first_displacement + size;
        let order = first_input + 2 * system.inputs.len();
        // Each of these is a linear map from x.
        let mut generator = Matrix::zeros(order, order);
        let mut net_force = Matrix::zeros(size, order);
        let mut known_velocity = Matrix::zeros(size, order);
        net_force.columns_mut(0, first_body).copy_from(&-springs.transpose());
        known_velocity.columns_mut(first_body, bodies.ncols()).copy_from(&bodies);
        for (index, input) in system.inputs.iter().enumerate() {
            let (value, frequency) = (first_input + 2 * index, input.excitation.waveform.frequency());
            generator[(value, value + 1)] = frequency;
            generator[(value + 1, value)] = -frequency;
            if input.excitation.is_base {
                known_velocity.set_column(value + 1, &(&input.pattern * frequency));
            } else {
                net_force.set_column(value, &elastic.settle.tr_mul(&input.pattern));
            }
        }
        let velocity = &viscous.settle * &known_velocity + &viscous.compliance * &net_force;
        let body_force = viscous.settle.tr_mul(&net_force) - &damping * &known_velocity;
        generator.rows_mut(0, first_body).copy_from(&(&springs * &velocity));
        generator.rows_mut(first_body, bodies.ncols()).copy_from(&bodies.tr_mul(&body_force));
        generator.rows_mut(first_displacement, size).copy_from(&velocity);

        let core = generator.view((0, 0), (first_displacement, first_displacement)).into_owned();
        let frequencies = system.inputs.iter().map(|input| input.excitation.waveform.frequency());
        let rate = core.column_iter().map(|column| column.lp_norm(1)).chain(frequencies).fold(SLOWEST_RATE, f64::max);
        Self {
            system,
            core,
            creeps: creeping.ncols() > 0,
            rate,
            propagator: Propagator::new(generator, rate),
            settle: elastic.settle,
            compliance: elastic.compliance,
            springs,
            follow: viscous.settle,
            mobility: viscous.compliance,
            damping,
        }
    }

    /// The state just after time zero, when impulses have struck and bases have stepped.
    pub fn start(&self, displacements: Vector, velocities: Vector) -> State {
        let mut state = State { time: 0.0, displacements, velocities, phases: vec![0.0; self.system.inputs.len()] };
        let blows = self.system.inputs.iter().filter(|input| input.excitation.waveform == Waveform::Impulse);
        let impulse = blows.fold(self.zero(), |sum, input| sum + &input.pattern * input.excitation.amplitude);
        self.jolt(&mut state, &self.zero(), &impulse);
        self.impose(&mut state, &[]);
        state
    }

    /// Puts bases where their waveforms say, and `held` coordinates at the given displacements.
    pub fn impose(&self, state: &mut State, held: &[(usize, f64)]) {
        let mut target = self.sum_inputs(state, true);
        for &(coordinate, displacement) in held {
            target[coordinate] = displacement;
        }
        let imposed = |i: usize| self.system.imposed[i];
        let jump = (target - &state.displacements).map_with_location(|i, _, gap| if imposed(i) { gap } else { 0.0 });
        self.jolt(state, &jump, &self.zero());
        state.velocities = state.velocities.map_with_location(|i, _, velocity| if imposed(i) { 0.0 } else { velocity });
    }

    /// The longest step up to `seconds` that is cheapest to take.
    pub fn cheap_step(&self, seconds: f64) -> f64 {
        self.propagator.cheap_step(seconds)
    }

    /// Refuses a time that is not one, or over which rounding error would show.
    pub fn check_duration(&self, seconds: f64) -> Result<()> {
        if !(0.0..f64::INFINITY).contains(&seconds) {
            let seconds = format_number(seconds);
            Err(Error::InvalidArgument(format!("A duration must be zero or more seconds, not {seconds}.")))
        } else if seconds * self.rate > MAX_RADIANS {
            let [time_scale, seconds] = [self.rate.recip(), seconds].map(|time| format_number(round(time, 1)));
            Err(Error::TooLarge(format!(
                "The values are too far apart: a motion that takes {time_scale} s cannot be followed for {seconds} s."
            )))
        } else {
            Ok(())
        }
    }

    pub fn advance(&mut self, state: &mut State, seconds: f64) {
        let (bodies, masses) = (self.system.bodies(), &self.system.masses);
        let mut x: Vec<f64> = (&self.springs * &state.displacements).data.into();
        let first_body = x.len();
        x.extend(bodies.iter().map(|&i| state.velocities[i] * masses[i].sqrt()));
        x.extend(&state.displacements);
        x.extend((0..state.phases.len()).flat_map(|index| self.signal(state, index)));

        let x = self.propagator.advance(Matrix::from_vec(x.len(), 1, x), seconds);
        for (row, &i) in bodies.iter().enumerate() {
            state.velocities[i] = x[first_body + row] / masses[i].sqrt();
        }
        state.displacements.copy_from(&x.rows(first_body + bodies.len(), masses.len()));
        state.time += seconds;
        for (phase, input) in state.phases.iter_mut().zip(&self.system.inputs) {
            *phase = (*phase + input.excitation.waveform.frequency() * seconds) % TAU;
        }
        self.settle(state);
    }

    /// The equations integrated over an instant in which imposed coordinates `jump` and an `impulse` strikes.
    fn jolt(&self, state: &mut State, jump: &Vector, impulse: &Vector) {
        let impulse = self.settle.tr_mul(impulse);
        let momentum = self.follow.tr_mul(&impulse) - &self.damping * jump;
        for i in self.system.bodies() {
            state.velocities[i] += momentum[i] / self.system.masses[i];
        }
        state.displacements += &self.follow * jump + &self.mobility * impulse;
        self.settle(state);
    }

    fn settle(&self, state: &mut State) {
        state.displacements = &self.settle * &state.displacements + &self.compliance * self.sum_inputs(state, false);
    }

    /// The present displacements of the bases, or the present forces.
    fn sum_inputs(&self, state: &State, bases: bool) -> Vector {
        let chosen = self.system.inputs.iter().enumerate().filter(|(_, input)| input.excitation.is_base == bases);
        chosen.fold(self.zero(), |sum, (index, input)| sum + &input.pattern * self.signal(state, index)[0])
    }

    /// An input's value and its quadrature.
    fn signal(&self, state: &State, index: usize) -> [f64; 2] {
        let Excitation { amplitude, waveform, phase, .. } = self.system.inputs[index].excitation;
        let angle = state.phases[index] + phase.to_radians();
        match waveform {
            Waveform::Step => [amplitude, 0.0],
            Waveform::Impulse => [0.0, 0.0],
            Waveform::Sine { .. } => [amplitude * angle.sin(), amplitude * angle.cos()],
        }
    }

    fn zero(&self) -> Vector {
        Vector::zeros(self.system.size())
    }
}
