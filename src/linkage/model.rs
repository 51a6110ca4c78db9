//! What a simulation tells of a linkage: what holds for its whole motion, and what holds now.

use kurbo::{Point, Rect, Vec2};
use serde::Serialize;
use tsify::Tsify;

use super::assembly::Assembly;
use super::four_bar::{FourBar, Transmission};
use super::input::Input;
use super::motor::Motor;
use super::settings::{LinkageSettings, Mover, Spot};
use super::statics::Truss;
use super::weld::{STRAIGHT, straight_at};
use crate::{Kind, Problem};

/// A linkage for one choice of settings, in SI units.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct LinkageModel {
    /// The degrees of freedom. Zero for a structure.
    pub mobility: usize,
    /// The constraints that repeat others. Gruebler's count is `mobility` less this.
    pub redundant: usize,
    /// What acts on it.
    pub mover: Mover,
    /// In the order of the network's nodes.
    pub joints: Vec<JointInfo>,
    /// The bars, and then the distances between fixed pins.
    pub lengths: Vec<Length>,
    /// Whether it is tidied. Unless that was asked for, it is only so if it could not move as drawn.
    pub tidied: bool,
    /// Sketch units for each metre.
    pub scale: f64,
    /// The length of a typical bar, in sketch units.
    pub size: f64,
    /// A box in the sketch that its joints stay in, as far as that can be foreseen.
    #[serde(with = "crate::diagram::edges")]
    #[tsify(type = "[left: number, top: number, right: number, bottom: number]")]
    pub reach: Rect,
    /// For a loop of four links.
    pub four_bar: Option<FourBar>,
    /// When a motor moves it.
    pub motor: Option<MotorInfo>,
    /// For a structure.
    pub truss: Option<Truss>,
    /// Whether it starts with an assumed push, since it is drawn hanging at rest.
    pub pushed: bool,
    /// The points whose paths are drawn.
    pub traces: Vec<Spot>,
    /// A speed of its faster joints, to scale arrows by.
    pub typical_speed: f64,
    /// Likewise for accelerations.
    pub typical_acceleration: f64,
    /// Simulated seconds for each real one at which the motion can be followed: a power of ten.
    pub playback_rate: f64,
    /// The settings that could not be followed, and why.
    pub problems: Vec<Problem>,
}

/// A pin or a slider.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct JointInfo {
    /// The id of its node.
    pub id: String,
    /// A ground, a pivot or a slider.
    pub kind: Kind,
    /// Whether two of its bars are nearly in line.
    pub straight: bool,
    /// For each two of its bars that are one link, the ids of their far ends.
    pub rigid_with: Vec<[String; 2]>,
    /// Whether nobody said so or otherwise.
    pub rigid_assumed: bool,
    /// Under gravity, or zero if it does not move.
    pub mass: f64,
    /// Whether nobody wrote or typed the mass.
    pub mass_assumed: bool,
}

/// The distance between two joints.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Length {
    /// That of a bar, or those of two fixed pins such as `g1-g2`.
    pub id: String,
    /// The ids of the joints.
    pub joints: [String; 2],
    /// As simulated.
    pub value: f64,
    /// Whether it comes from the drawing alone.
    pub assumed: bool,
}

/// What drives a mechanism.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct MotorInfo {
    /// The id of the joint.
    pub joint: String,
    /// The id of the far end of the bar that it turns. Null if it pushes a slider, whose values are in metres.
    pub tip: Option<String>,
    /// Whether nobody chose it.
    pub assumed: bool,
    /// In rad/s.
    pub speed: f64,
    /// The values between which it rocks, or null if it turns fully. Angles are anticlockwise from the right.
    pub limits: Option<[f64; 2]>,
    /// The ids of the joints that are held still, where one motor would not decide the motion.
    pub held: Vec<String>,
    /// For each rocker or slider that a coupler joins to the crank.
    pub transmissions: Vec<Transmission>,
}

/// A linkage at one moment. Vectors are in SI units, with y pointing down.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct LinkageState {
    /// For each joint and then each traced point, its place in the sketch.
    #[tsify(type = "{ x: number; y: number }[]")]
    pub places: Vec<Point>,
    /// For the same points.
    #[tsify(type = "{ x: number; y: number }[]")]
    pub velocities: Vec<Vec2>,
    /// For the same points.
    #[tsify(type = "{ x: number; y: number }[]")]
    pub accelerations: Vec<Vec2>,
    /// The motor's angle, or its slider's travel.
    pub input: Option<f64>,
    /// The angle of each of the motor's transmissions.
    pub transmissions: Vec<f64>,
    /// Under gravity: kinetic, and potential above the rest position.
    pub energy: Option<[f64; 2]>,
}

pub(super) fn joints(assembly: &Assembly, settings: &LinkageSettings, masses: &[f64]) -> Vec<JointInfo> {
    let id = |joint: usize| assembly.skeleton.joints[joint].id.clone();
    let info = assembly.skeleton.joints.iter().zip(masses).enumerate().map(|(index, (joint, &mass))| JointInfo {
        id: joint.id.clone(),
        kind: joint.kind,
        straight: !straight_at(&assembly.skeleton, index, STRAIGHT).is_empty(),
        rigid_with: assembly.welds.iter().filter(|weld| weld.joint == index).map(|weld| weld.far.map(id)).collect(),
        rigid_assumed: !settings.rigid.contains_key(&joint.id),
        mass,
        mass_assumed: joint.mass.is_none() && !settings.masses.contains_key(&joint.id),
    });
    info.collect()
}

pub(super) fn lengths(Assembly { skeleton, spans, metres, problems, .. }: &Assembly) -> Vec<Length> {
    let lengths = spans.iter().map(|bar| Length {
        id: bar.id.clone(),
        joints: bar.ends.map(|end| skeleton.joints[end].id.clone()),
        value: skeleton.length(bar.ends) * metres,
        assumed: bar.length.is_none() || problems.iter().any(|problem| problem.parts.contains(&bar.id)),
    });
    lengths.collect()
}

impl MotorInfo {
    pub(super) fn new(assembly: &Assembly, motor: &Motor, assumed: bool, speed: f64) -> Self {
        let (cycle, id) = (&motor.cycle, |joint: usize| assembly.skeleton.joints[joint].id.clone());
        let mut held: Vec<String> = motor.held.iter().map(|input| id(input.joint())).collect();
        held.dedup();
        Self {
            joint: id(cycle.input.joint()),
            tip: if let Input::Angle { tip, .. } = cycle.input { Some(id(tip)) } else { None },
            assumed,
            speed,
            limits: cycle
                .period
                .is_none()
                .then(|| cycle.range().map(|value| value * cycle.input.unit(assembly.metres))),
            held,
            transmissions: motor.dyads.iter().map(|dyad| dyad.transmission(assembly, cycle)).collect(),
        }
    }
}
