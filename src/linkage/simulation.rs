//! A linkage in motion.

use std::f64::consts::TAU;

use kurbo::{Point, Vec2};

use super::assembly::Assembly;
use super::constraint::{Vector, each};
use super::drag::drag;
use super::drive::{Drive, speed};
use super::model::{LinkageModel, LinkageState};
use super::motor::{Motion, Motor};
use super::settings::{LinkageSettings, Spot};
use super::skeleton::Skeleton;
use super::trace::{self, Trace};
use crate::error::format_number;
use crate::name::UnknownKeys;
use crate::{Diagram, Error, Network, Result};

/// How long a structure takes to show its deflection and spring back, in seconds.
const FLEXING_PERIOD: f64 = 2.5;
/// A linkage this near to its rest position has not been moved, in typical bars.
const UNMOVED: f64 = 1e-9;
/// The most moments in a sweep: one for each hundredth of a degree.
pub const MAX_MOMENTS: usize = 36_001;

/// A mechanism, pendulum or truss, and where it is now.
#[derive(Debug, Clone)]
pub struct Simulation {
    /// For the names of its parts.
    network: Network,
    drawn: Skeleton,
    /// With ids as their keys.
    settings: LinkageSettings,
    assembly: Assembly,
    drive: Drive,
    traces: Vec<Trace>,
    motion: Motion,
    time: f64,
    held: bool,
}

impl Simulation {
    /// Starts a linkage where it is drawn. Refuses one that has a blocking problem.
    pub fn new(diagram: &Diagram, settings: &LinkageSettings) -> Result<Self> {
        settings.check()?;
        let drawn = Skeleton::on_page(diagram)?;
        let settings = settings.resolve_keys_in(&diagram.network, &drawn, UnknownKeys::Reject)?;
        Ok(Self::start(diagram.network.clone(), drawn, &settings))
    }

    /// Replaces the settings. It carries on from where it is, unless they change its shape.
    pub fn configure(&mut self, settings: &LinkageSettings) -> Result<()> {
        settings.check()?;
        let settings = &settings.resolve_keys_in(&self.network, &self.drawn, UnknownKeys::Reject)?;
        if !settings.same_shape(&self.settings) {
            *self = Self::start(self.network.clone(), self.drawn.clone(), settings);
            return Ok(());
        }
        let old = std::mem::replace(&mut self.settings, settings.clone());
        let was_swinging = matches!(self.drive, Drive::Gravity(_));
        if !matches!(self.drive, Drive::Motor { .. }) || (old.mover, &old.motor) != (settings.mover, &settings.motor) {
            self.drive = Drive::new(&self.assembly, settings, &self.motion.station);
        }
        if old.traces != settings.traces {
            self.traces = traces(&self.assembly, settings);
        }
        if !was_swinging {
            self.motion.velocities.fill(0.0);
        }
        let moved = self.motion.station.places.metric_distance(&self.assembly.skeleton.places) > UNMOVED;
        if self.time == 0.0 && !moved && !self.held {
            self.reset();
        }
        self.refresh();
        Ok(())
    }

    /// What holds for the whole motion.
    pub fn model(&self) -> LinkageModel {
        self.drive.model(&self.assembly, &self.settings, &self.traces)
    }

    /// Seconds since the start.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Goes back to where it is drawn.
    pub fn reset(&mut self) {
        (self.time, self.held, self.motion) = (0.0, false, Motion::still(self.assembly.rest()));
        self.take_up();
        if let Drive::Gravity(gravity) = &self.drive {
            self.motion.velocities = gravity.assumed_push(&self.assembly).unwrap_or(self.motion.velocities.clone());
        }
        self.refresh();
    }

    /// Moves on, unless a joint is held.
    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        if !(seconds >= 0.0 && (self.time + seconds * speed(&self.settings).abs().max(1.0)).is_finite()) {
            return Err(Error::InvalidArgument(format!(
                "Time can only advance by a finite amount, not {}.",
                format_number(seconds)
            )));
        }
        if self.held {
            return Ok(());
        }
        match &mut self.drive {
            Drive::Motor { motor, .. } => {
                motor.phase = (motor.phase + speed(&self.settings) * seconds) % motor.period();
            }
            Drive::Gravity(gravity) => gravity.advance(&mut self.motion, seconds, |places| {
                self.traces.iter_mut().for_each(|trace| trace.record(places));
            })?,
            Drive::Loads { .. } => {}
        }
        self.time += seconds;
        self.refresh();
        Ok(())
    }

    /// Sets the motor's angle or travel, as near to `value` as its limits allow.
    pub fn turn_to(&mut self, value: f64) -> Result<()> {
        let (Drive::Motor { motor, .. }, true) = (&mut self.drive, value.is_finite()) else {
            return Err(Error::InvalidArgument("Only a motor can be turned, and only to a finite value.".into()));
        };
        motor.turn_to(value / motor.cycle.input.unit(self.assembly.metres));
        self.held = false;
        self.refresh();
        Ok(())
    }

    /// Pulls a joint as near to a point of the sketch as it can get, and keeps the linkage there until [`Self::release`].
    pub fn hold(&mut self, id: &str, point: Point) -> Result<()> {
        let Some(joint) = self.drawn.joint(id).filter(|_| point.is_finite()) else {
            return Err(Error::InvalidArgument(format!("{id} must be a joint, and be held at a finite point.")));
        };
        if self.assembly.mobility.count > 0 {
            let station = drag(&self.assembly, self.motion.station.clone(), joint, self.drawn.place_of(point));
            (self.motion, self.held) = (Motion::still(station), true);
            self.traces.iter_mut().for_each(|trace| trace.record(&self.motion.station.places));
        }
        Ok(())
    }

    /// Lets go. A motor carries on from there, on the branch that it was left on.
    pub fn release(&mut self) {
        if std::mem::take(&mut self.held) {
            self.take_up();
            self.refresh();
        }
    }

    /// How far each node is from where it is drawn, in sketch units.
    pub fn pose(&self) -> Vec<Vec2> {
        let positions = each(&self.motion.station.places).zip(each(&self.drawn.places));
        positions.map(|(current, drawn)| self.drawn.in_sketch(current) - self.drawn.in_sketch(drawn)).collect()
    }

    /// What holds now.
    pub fn state(&self) -> LinkageState {
        self.describe(&self.motion, self.motor().map(|motor| motor.phase))
    }

    /// The states at evenly spaced values of the motor: through its whole turns, or from one limit to the other.
    pub fn sweep(&self, moments: usize) -> Result<Vec<LinkageState>> {
        let Some(motor) = self.motor().filter(|_| (2..=MAX_MOMENTS).contains(&moments)) else {
            return Err(Error::InvalidArgument(format!("A sweep needs a motor, and from 2 to {MAX_MOMENTS} moments.")));
        };
        let [first, last] = motor.cycle.period.map_or(motor.cycle.range(), |period| [0.0, period]);
        let state = |moment: usize| {
            let value = first + (last - first) * moment as f64 / (moments - 1) as f64;
            let state = self.describe(&motor.motion_at(motor.phase_at(value), speed(&self.settings)), None);
            LinkageState { input: Some(value * motor.cycle.input.unit(self.assembly.metres)), ..state }
        };
        Ok((0..moments).map(state).collect())
    }

    /// The path of each traced point in the sketch: all of it under a motor, and its latest stretch under gravity.
    pub fn curves(&self) -> Vec<Vec<Point>> {
        let curve = |trace: &Trace| -> Vec<Vec2> {
            match self.motor() {
                Some(motor) => motor.cycle.stations().map(|station| trace.of(&station.places)).collect(),
                None => trace.trail.iter().copied().chain([trace.of(&self.motion.station.places)]).collect(),
            }
        };
        self.traces.iter().map(|it| curve(it).into_iter().map(|place| self.drawn.in_sketch(place)).collect()).collect()
    }

    /// The joint that is now within `reach` of a point of the sketch, or else the nearest point of a bar that is.
    pub fn spot_at(&self, point: Point, reach: f64) -> Option<Spot> {
        trace::spot_at(&self.drawn, &self.motion.station.places, self.drawn.place_of(point), reach / self.drawn.unit)
    }

    /// Whether the settings leave the motor's speed to be assumed.
    pub(super) fn is_speed_assumed(&self) -> bool {
        self.settings.speed.is_none()
    }

    /// What is simulated, and what acts on it.
    pub(super) fn parts(&self) -> (&Assembly, &Drive) {
        (&self.assembly, &self.drive)
    }

    fn start(network: Network, drawn: Skeleton, settings: &LinkageSettings) -> Self {
        let assembly = Assembly::new(&drawn, settings);
        let (drive, traces) = (Drive::new(&assembly, settings, &assembly.rest()), traces(&assembly, settings));
        let (settings, motion) = (settings.clone(), Motion::still(assembly.rest()));
        let mut simulation = Self { network, drawn, settings, assembly, drive, traces, motion, time: 0.0, held: false };
        simulation.reset();
        simulation
    }

    fn motor(&self) -> Option<&Motor> {
        if let Drive::Motor { motor, .. } = &self.drive { Some(motor) } else { None }
    }

    /// Starts the drive afresh from the present position.
    fn take_up(&mut self) {
        self.traces.iter_mut().for_each(|trace| trace.trail.clear());
        if let Drive::Motor { motor, .. } = &mut self.drive {
            motor.move_to(&self.assembly, &self.motion.station);
        }
    }

    /// Brings the motion up to date with the drive.
    fn refresh(&mut self) {
        self.motion = match &self.drive {
            _ if self.held => return,
            Drive::Motor { motor, .. } => motor.motion_at(motor.phase, speed(&self.settings)),
            Drive::Gravity(gravity) => gravity.launch(self.motion.station.clone(), &self.motion.velocities),
            Drive::Loads { deflections, .. } => {
                let mut station = self.assembly.rest();
                station.places += deflections * ((1.0 - (TAU * self.time / FLEXING_PERIOD).cos()) / 2.0);
                Motion::still(station)
            }
        };
    }

    fn describe(&self, motion: &Motion, phase: Option<f64>) -> LinkageState {
        let (places, metres) = (&motion.station.places, self.assembly.metres);
        let points = |joints: &Vector, factor: f64| -> Vec<Vec2> {
            each(joints).chain(self.traces.iter().map(|trace| trace.of(joints))).map(|it| it * factor).collect()
        };
        let input = self.motor().zip(phase).map(|(motor, phase)| {
            let input = motor.cycle.input;
            input.value(places, motor.input_at(phase, 0.0)[0]) * input.unit(metres)
        });
        LinkageState {
            places: points(places, 1.0).into_iter().map(|place| self.drawn.in_sketch(place)).collect(),
            velocities: points(&motion.velocities, metres),
            accelerations: points(&motion.accelerations, metres),
            input,
            transmissions: self.motor().iter().flat_map(|it| &it.dyads).map(|dyad| dyad.angle(places)).collect(),
            energy: match &self.drive {
                Drive::Gravity(gravity) => Some(gravity.energy(motion).map(|energy| energy * metres * metres)),
                _ => None,
            },
        }
    }
}

fn traces(assembly: &Assembly, settings: &LinkageSettings) -> Vec<Trace> {
    let skeleton = &assembly.skeleton;
    let spots = settings.traces.clone().unwrap_or_else(|| trace::assumed(skeleton).into_iter().collect());
    spots.iter().filter(|_| assembly.mobility.count > 0).filter_map(|spot| Trace::new(skeleton, spot)).collect()
}
