//! What a user sets on top of a drawn linkage.

mod stored;

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use kurbo::Vec2;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::skeleton::Skeleton;
use crate::error::format_number;
use crate::name::{KeyTarget, UnknownKeys};
use crate::{Diagram, Error, Kind, Network, Result};

/// From a watch to a bridge, in metres.
pub(super) const LENGTHS: RangeInclusive<f64> = 1e-4..=1e4;
/// In kg. A wider ratio between two bobs would need very short steps.
pub(super) const MASSES: RangeInclusive<f64> = 1e-3..=1e3;
const SCALES: RangeInclusive<f64> = 1e-15..=1e15;
const SPEEDS: RangeInclusive<f64> = -1e4..=1e4;
const LOADS: RangeInclusive<f64> = -1e12..=1e12;
/// How far from its bar a traced point may be, in lengths of the bar.
const OFFSETS: RangeInclusive<f64> = -1e3..=1e3;
/// More curves than can be told apart.
const MAX_TRACES: usize = 64;

/// In SI units, with y pointing down. What is left out is assumed. A part is given by its id or its name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
#[tsify(hashmap_as_object)]
pub struct LinkageSettings {
    /// Whether to make nearly equal lengths equal, and nearly parallel or collinear bars so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tidy: Option<bool>,
    /// By bar, or by a pair of fixed pins such as `g1-g2`.
    pub lengths: BTreeMap<String, f64>,
    /// Sketch units for each metre. Without it, the drawing is fitted to the typed lengths.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<f64>,
    /// By joint, whether the bars that pass through it are one rigid link.
    pub rigid: BTreeMap<String, bool>,
    /// What moves a mechanism. A structure always takes loads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mover: Option<Mover>,
    /// The joint or bar that the motor drives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub motor: Option<String>,
    /// In rad/s, anticlockwise. A motor that cannot turn fully rocks once in the time of a turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
    /// By joint, for motion under gravity. Bars have no mass.
    pub masses: BTreeMap<String, f64>,
    /// By joint, the force on a structure.
    #[tsify(type = "Record<string, { x: number; y: number }>")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loads: Option<BTreeMap<String, Vec2>>,
    /// The points whose paths are drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub traces: Option<Vec<Spot>>,
}

/// What acts on a linkage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Mover {
    /// One joint is driven, and the rest follow.
    Motor,
    /// It swings under its own weight.
    Gravity,
    /// It cannot move, and carries forces.
    Loads,
}

/// A joint, or a point that moves with a bar.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Spot {
    /// The id of the joint or bar.
    pub part: String,
    /// From the bar's first node (0) to its second (1).
    #[serde(default)]
    pub along: f64,
    /// To the right of that direction, in lengths of the bar.
    #[serde(default)]
    pub across: f64,
}

/// Says why `value` cannot be that of `name`, if it cannot.
pub(super) fn range_fault(name: &str, value: f64, range: &RangeInclusive<f64>) -> Option<String> {
    (!range.contains(&value)).then(|| {
        let [value, min, max] = [value, *range.start(), *range.end()].map(format_number);
        format!("The value of {name} is {value}. It must be from {min} to {max}, in SI units.")
    })
}

impl LinkageSettings {
    /// The same settings with ids in place of names. Fails if `diagram` cannot run.
    pub(crate) fn resolve_keys(&self, diagram: &Diagram, unknown_keys: UnknownKeys) -> Result<Self> {
        self.resolve_keys_in(&diagram.network, &Skeleton::of(diagram)?, unknown_keys)
    }

    pub(super) fn resolve_keys_in(
        &self,
        network: &Network,
        drawn: &Skeleton,
        unknown_keys: UnknownKeys,
    ) -> Result<Self> {
        let list_joints = || network.list_key_targets(|kind| kind != Kind::Bar);
        let parts = LazyCell::new(|| network.list_key_targets(|_| true));
        let motor = self.motor.as_ref().map(|key| unknown_keys.resolve_key("motor", key, &parts));
        let loads = self.loads.as_ref().map(|loads| unknown_keys.resolve_table("loads", loads, list_joints));
        let resolve_trace = |trace: &Spot| {
            let part = unknown_keys.resolve_key("traces", &trace.part, &parts).transpose()?;
            Some(part.map(|part| Spot { part, ..*trace }))
        };
        Ok(Self {
            lengths: unknown_keys
                .resolve_table("lengths", &self.lengths, || list_length_targets(network, drawn, unknown_keys))?,
            rigid: unknown_keys.resolve_table("rigid", &self.rigid, list_joints)?,
            masses: unknown_keys.resolve_table("masses", &self.masses, list_joints)?,
            motor: motor.transpose()?.flatten(),
            loads: loads.transpose()?,
            traces: self.traces.as_ref().map(|traces| traces.iter().filter_map(resolve_trace).collect()).transpose()?,
            ..*self
        })
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.traces.as_ref().is_some_and(|traces| traces.len() > MAX_TRACES) {
            return Err(Error::TooLarge(format!("At most {MAX_TRACES} points can be traced.")));
        }
        let lengths = self.lengths.iter().map(|(id, &length)| range_fault(id, length, &LENGTHS));
        let masses = self.masses.iter().map(|(id, &mass)| range_fault(id, mass, &MASSES));
        let loads = self.loads.iter().flatten().flat_map(|(id, it)| [it.x, it.y].map(|it| range_fault(id, it, &LOADS)));
        let offsets = self.traces.iter().flatten().flat_map(|spot| [spot.along, spot.across]);
        let mut faults = (lengths.chain(masses).chain(loads))
            .chain(offsets.map(|offset| range_fault("a trace's offset", offset, &OFFSETS)))
            .chain(self.scale.map(|scale| range_fault("the scale", scale, &SCALES)))
            .chain(self.speed.map(|speed| range_fault("the speed", speed, &SPEEDS)));
        faults.find_map(|fault| fault).map_or(Ok(()), |fault| Err(Error::InvalidArgument(fault)))
    }

    /// Whether both give the linkage the same dimensions and the same joints.
    pub(super) fn same_shape(&self, other: &Self) -> bool {
        (self.tidy, &self.lengths, self.scale, &self.rigid) == (other.tidy, &other.lengths, other.scale, &other.rigid)
    }
}

/// Each bar and each distance between fixed pins, also by the ids or names of its two joints in either order.
fn list_length_targets(network: &Network, drawn: &Skeleton, unknown_keys: UnknownKeys) -> Vec<KeyTarget> {
    let frame = drawn.frame();
    let mut targets = network.list_key_targets(|kind| kind == Kind::Bar);
    targets.extend(frame.iter().map(|span| KeyTarget { id: span.id.clone(), aliases: Vec::new() }));
    // A board file may hold a fixed pin's length under every pair with another pin, of which only the id applies.
    if unknown_keys == UnknownKeys::Drop {
        return targets;
    }
    for (target, span) in targets.iter_mut().zip(drawn.bars.iter().chain(&frame)) {
        let ids = span.ends.map(|joint| drawn.joints[joint].id.clone());
        let names = ids.each_ref().map(|id| network.name_of(id).to_string());
        for [first, second] in [ids, names] {
            target.aliases.extend([format!("{first}-{second}"), format!("{second}-{first}")]);
        }
    }
    targets
}
