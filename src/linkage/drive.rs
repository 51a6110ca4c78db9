//! Chooses what acts on a linkage, and describes the result.

use std::f64::consts::TAU;

use kurbo::{Rect, Vec2};

use super::assembly::Assembly;
use super::constraint::{Vector, each, largest};
use super::four_bar::FourBar;
use super::gravity::{GRAVITY, Gravity};
use super::input::Input;
use super::model::{self, LinkageModel, MotorInfo};
use super::motor::{ASSUMED_SPEED, Motion, Motor};
use super::settings::{LinkageSettings, Mover};
use super::skeleton::Skeleton;
use super::statics::{self, Truss};
use super::trace::Trace;
use super::walk::Station;
use crate::statistics::median;
use crate::{Kind, Problem};

/// The frequencies that an eye can follow, in Hz.
const WATCHABLE: std::ops::RangeInclusive<f64> = 0.02..=2.5;
/// How many moments of a cycle are looked at for its typical speed.
const MOMENTS: u32 = 15;

#[derive(Debug, Clone)]
pub(super) enum Drive {
    Motor { motor: Motor, assumed: bool },
    Gravity(Gravity),
    Loads { truss: Truss, deflections: Vector },
}

pub(super) fn speed(settings: &LinkageSettings) -> f64 {
    settings.speed.unwrap_or(ASSUMED_SPEED)
}

impl Drive {
    /// Unless the settings say otherwise, a motor turns what one motor can, and pendulums and looser chains swing.
    pub fn new(assembly: &Assembly, settings: &LinkageSettings, from: &Station) -> Self {
        if assembly.mobility.count == 0 {
            let (truss, deflections) = statics::solve(assembly, settings);
            return Self::Loads { truss, deflections };
        }
        let chosen = settings.motor.as_ref().and_then(|id| Input::named(&assembly.skeleton, id));
        let is_driven = match settings.mover {
            Some(Mover::Motor) => true,
            Some(Mover::Gravity) => false,
            Some(Mover::Loads) | None => chosen.is_some() || (assembly.mobility.count == 1 && !assembly.is_pendulum()),
        };
        let with_motor = || {
            let chosen = chosen.and_then(|inputs| Motor::best(assembly, &inputs, from));
            let assumed = chosen.is_none();
            Some(Self::Motor { motor: chosen.or_else(|| Motor::assumed(assembly, from))?, assumed })
        };
        is_driven.then(with_motor).flatten().unwrap_or_else(|| Self::Gravity(Gravity::new(assembly, settings)))
    }

    pub fn model(&self, assembly: &Assembly, settings: &LinkageSettings, traces: &[Trace]) -> LinkageModel {
        let Assembly { skeleton, mobility, metres, .. } = assembly;
        let mut model = LinkageModel {
            mobility: mobility.count,
            redundant: assembly.count_redundant_constraints(),
            mover: Mover::Loads,
            joints: model::joints(assembly, settings, &Gravity::new(assembly, settings).masses),
            lengths: model::lengths(assembly),
            tidied: assembly.tidied,
            scale: skeleton.unit / metres,
            size: skeleton.unit,
            reach: self.reach(assembly),
            four_bar: FourBar::of(assembly),
            motor: None,
            truss: None,
            pushed: false,
            traces: traces.iter().map(|trace| trace.spot.clone()).collect(),
            typical_speed: (2.0 * GRAVITY * metres).sqrt(),
            typical_acceleration: 2.0 * GRAVITY,
            playback_rate: 1.0,
            problems: assembly.problems.clone(),
        };
        match self {
            Self::Motor { motor, assumed } => describe_motor(&mut model, assembly, settings, motor, *assumed),
            Self::Gravity(gravity) => {
                model.mover = Mover::Gravity;
                model.pushed = gravity.assumed_push(assembly).is_some();
                model.playback_rate = playback_rate(gravity.pace);
            }
            Self::Loads { truss, .. } => {
                let message =
                    "Bars in a line cannot hold a load across them, so the forces have no bound. Add a brace.";
                model.problems.extend(truss.bars.is_empty().then(|| Problem::warning("shaky", &[], message)));
                model.truss = Some(truss.clone());
            }
        }
        model
    }

    fn reach(&self, Assembly { skeleton, .. }: &Assembly) -> Rect {
        let farthest: Vec<Vec2> = match self {
            Self::Motor { motor, .. } => motor.cycle.stations().flat_map(|station| each(&station.places)).collect(),
            Self::Gravity(_) => hanging(skeleton).collect(),
            Self::Loads { .. } => Vec::new(),
        };
        let places = each(&skeleton.places).chain(farthest);
        crate::sketch::bounds(places.map(|place| skeleton.in_sketch(place))).unwrap_or_default()
    }
}

/// Where each joint would be if its shortest chain of bars were pulled taut to the left, to the right and down.
fn hanging(skeleton: &Skeleton) -> impl Iterator<Item = Vec2> {
    let support = |joint: usize| (skeleton.joints[joint].kind != Kind::Pivot).then(|| (0.0, skeleton.place(joint)));
    let mut chains: Vec<Option<(f64, Vec2)>> = (0..skeleton.joints.len()).map(support).collect();
    let ways = skeleton.links().flat_map(|bar| [bar.ends, [bar.ends[1], bar.ends[0]]]);
    for [from, to] in skeleton.moving().flat_map(|_| ways.clone()) {
        let longer = chains[from].map(|(length, top)| (length + skeleton.length([from, to]), top));
        chains[to] = chains[to].into_iter().chain(longer).min_by(|a, b| a.0.total_cmp(&b.0));
    }
    chains.into_iter().flatten().flat_map(|(length, top)| [-length, length].map(|x| top + Vec2::new(x, length)))
}

fn describe_motor(
    model: &mut LinkageModel,
    assembly: &Assembly,
    settings: &LinkageSettings,
    motor: &Motor,
    assumed: bool,
) {
    let speed = speed(settings);
    let phases = (0..MOMENTS).map(|moment| motor.period() * f64::from(moment) / f64::from(MOMENTS));
    let moments: Vec<Motion> = phases.map(|phase| motor.motion_at(phase, speed)).collect();
    let typical = |of: fn(&Motion) -> &Vector| {
        median(moments.iter().map(|it| largest(of(it)) * assembly.metres)).unwrap_or_default()
    };
    model.mover = Mover::Motor;
    model.motor = Some(MotorInfo::new(assembly, motor, assumed, speed));
    model.typical_speed = typical(|it| &it.velocities);
    model.typical_acceleration = typical(|it| &it.accelerations);
    model.playback_rate = playback_rate(speed.abs()).min(1.0);
    if let Some(id) = settings.motor.as_ref().filter(|id| assumed && Input::named(&assembly.skeleton, id).is_some()) {
        let message = format!("Nothing turns or slides at {id}, so the motor is elsewhere.");
        model.problems.push(Problem::warning("idle-motor", &[id], message));
    }
}

/// The power of ten that makes an angular frequency one that can be followed.
fn playback_rate(pace: f64) -> f64 {
    let hertz = pace / TAU;
    if WATCHABLE.contains(&hertz) { 1.0 } else { 10f64.powf((WATCHABLE.end() / hertz).log10().floor()) }
}
