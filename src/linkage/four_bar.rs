//! What textbooks ask of a loop of four links: its Grashof type, and its transmission angle.

use std::f64::consts::FRAC_PI_2;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::assembly::Assembly;
use super::constraint::{Arm, Vector};
use super::cycle::Cycle;
use super::input::Input;
use super::tidy::between_lines;
use crate::Kind;

/// Lengths this close are equal, in typical bars.
const EQUAL: f64 = 1e-9;

/// Which links of a four-bar can turn fully.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Grashof {
    /// The shortest link is on a fixed pin, and turns.
    CrankRocker,
    /// The shortest link is the frame, and both links on it turn.
    DoubleCrank,
    /// The shortest link is the coupler, and only it turns.
    DoubleRocker,
    /// Opposite links are equal.
    Parallelogram,
    /// The links can all lie in one line, from which they can go on in two ways.
    ChangePoint,
    /// Grashof's condition fails, and no link turns.
    TripleRocker,
}

/// The two sides of Grashof's condition, in metres, and what follows from them.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FourBar {
    /// The type of the linkage.
    pub grashof: Grashof,
    /// s + l.
    pub shortest_and_longest: f64,
    /// p + q.
    pub other_two: f64,
}

/// The acute angle between a coupler and the link that it drives, in radians. A right angle is best.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Transmission {
    /// The id of the joint between them.
    pub joint: String,
    /// The id of the joint at the coupler's other end.
    pub from: String,
    /// The id of the driven link's fixed pin. Absent for a slider, whose link is square to its guide.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pin: Option<String>,
    /// Over the whole motion.
    pub least: f64,
    /// Likewise.
    pub most: f64,
}

/// A coupler from a crank's tip, and the rocker or slider that it drives.
#[derive(Debug, Clone, Copy)]
pub(super) struct Dyad {
    coupler: [usize; 2],
    pin: Option<usize>,
    output: Arm,
}

impl Dyad {
    /// Those that a crank drives directly, by its own tip or by another joint of the same link.
    pub fn all(assembly: &Assembly, input: Input) -> Vec<Self> {
        let skeleton = &assembly.skeleton;
        let Input::Angle { joint: centre, tip, .. } = input else { return Vec::new() };
        if skeleton.joints[centre].kind != Kind::Ground {
            return Vec::new();
        }
        let on_crank = |joint: &usize| assembly.is_rigid([centre, *joint]) && assembly.is_rigid([tip, *joint]);
        let (crank, others): (Vec<usize>, Vec<usize>) = skeleton.moving().partition(on_crank);
        let dyad = |joint: usize| {
            let coupler = [crank.iter().copied().find(|&from| assembly.is_rigid([from, joint]))?, joint];
            let pin = skeleton.neighbours(joint).find(|&it| skeleton.joints[it].kind == Kind::Ground);
            let across_guide = skeleton.joints[joint].guide.map(|guide| Arm::Fixed(guide.turn_90()));
            Some(Self { coupler, pin, output: pin.map(|pin| Arm::Between([pin, joint])).or(across_guide)? })
        };
        others.into_iter().filter_map(dyad).collect()
    }

    pub fn angle(&self, places: &Vector) -> f64 {
        between_lines(Arm::Between(self.coupler).of(places), self.output.of(places))
    }

    pub fn transmission(&self, assembly: &Assembly, cycle: &Cycle) -> Transmission {
        let id = |joint: usize| assembly.skeleton.joints[joint].id.clone();
        let angles = cycle.stations().map(|station| self.angle(&station.places));
        let obtuse = |places: &Vector| Arm::Between(self.coupler).of(places).dot(self.output.of(places)) < 0.0;
        let passes_square =
            cycle.stations().any(|it| obtuse(&it.places)) && !cycle.stations().all(|it| obtuse(&it.places));
        Transmission {
            joint: id(self.coupler[1]),
            from: id(self.coupler[0]),
            pin: self.pin.map(id),
            least: angles.clone().fold(FRAC_PI_2, f64::min),
            most: if passes_square { FRAC_PI_2 } else { angles.fold(0.0, f64::max) },
        }
    }
}

impl FourBar {
    /// `None` unless every moving joint is on one of three links between two fixed pins.
    pub(super) fn of(assembly: &Assembly) -> Option<Self> {
        let skeleton = &assembly.skeleton;
        if assembly.mobility.count != 1 || skeleton.moving().any(|joint| skeleton.joints[joint].guide.is_some()) {
            return None;
        }
        let rigid = |a: usize, b: usize| assembly.is_rigid([a, b]);
        let sides = skeleton
            .of_kind(Kind::Ground)
            .flat_map(|pin| skeleton.moving().filter(move |&tip| rigid(pin, tip)).map(move |tip| (pin, tip)));
        let mut loops = sides.clone().flat_map(|(a, b)| sides.clone().map(move |(d, c)| [a, b, c, d]));
        let [a, b, c, d] = loops.find(|&[a, b, c, d]| {
            let on_a_link = |it: usize| [(a, b), (b, c), (c, d)].iter().any(|&(p, q)| rigid(it, p) && rigid(it, q));
            a != d && rigid(b, c) && !rigid(a, c) && !rigid(b, d) && skeleton.moving().all(on_a_link)
        })?;
        let lengths = [[d, a], [a, b], [b, c], [c, d]].map(|ends| skeleton.length(ends));
        let mut sorted = lengths;
        sorted.sort_by(f64::total_cmp);
        let (extremes, others) = (sorted[0] + sorted[3], sorted[1] + sorted[2]);
        let equal = |a: f64, b: f64| (a - b).abs() < EQUAL;
        let grashof = match lengths.iter().position(|&length| length == sorted[0]) {
            _ if equal(lengths[0], lengths[2]) && equal(lengths[1], lengths[3]) && !crossed(assembly, [a, b, c, d]) => {
                Grashof::Parallelogram
            }
            _ if equal(extremes, others) => Grashof::ChangePoint,
            _ if extremes > others => Grashof::TripleRocker,
            Some(0) => Grashof::DoubleCrank,
            Some(2) => Grashof::DoubleRocker,
            _ => Grashof::CrankRocker,
        };
        Some(Self { grashof, shortest_and_longest: extremes * assembly.metres, other_two: others * assembly.metres })
    }
}

/// Whether a loop with equal opposite links is the crossed form, and not a parallelogram.
fn crossed(assembly: &Assembly, [a, b, c, d]: [usize; 4]) -> bool {
    let span = |ends| Arm::Between(ends).of(&assembly.mobility.nudged);
    (span([a, b]) - span([d, c])).length() > EQUAL.sqrt()
}
