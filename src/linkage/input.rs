//! The quantities that a motor can drive.

use std::f64::consts::TAU;

use kurbo::Vec2;

use super::constraint::{Arm, Constraint, Vector, at};
use super::skeleton::Skeleton;
use super::weld::pairs_at;
use crate::Kind;
use crate::sorting::SortByNumber;

const RIGHT: Arm = Arm::Fixed(Vec2::new(1.0, 0.0));

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Input {
    /// The angle of the bar from `joint` to `tip`, anticlockwise from `base` as seen with y down.
    Angle { joint: usize, tip: usize, base: Arm },
    /// How far a slider is along its guide from `start`.
    Travel { joint: usize, guide: Vec2, start: f64 },
}

impl Input {
    /// The ways to drive a joint: a fixed pin's bars with the shortest first, a slider, or the angles at a pivot.
    pub fn at_joint(skeleton: &Skeleton, joint: usize) -> Vec<Self> {
        match (skeleton.joints[joint].kind, skeleton.joints[joint].guide) {
            (Kind::Ground, _) => Self::cranks(skeleton, [joint]),
            (_, Some(guide)) => vec![Self::Travel { joint, guide, start: skeleton.place(joint).dot(guide) }],
            (_, None) => (pairs_at(skeleton, joint).iter())
                .map(|pair| Self::Angle { joint, tip: pair.far[1], base: Arm::Between([joint, pair.far[0]]) })
                .collect(),
        }
    }

    /// The directions of the bars at some joints, the shortest first.
    pub fn cranks(skeleton: &Skeleton, joints: impl IntoIterator<Item = usize>) -> Vec<Self> {
        let mut bars: Vec<[usize; 2]> =
            joints.into_iter().flat_map(|joint| skeleton.neighbours(joint).map(move |tip| [joint, tip])).collect();
        bars.sort_rising(|&it| skeleton.length(it));
        bars.into_iter().map(|[joint, tip]| Self::Angle { joint, tip, base: RIGHT }).collect()
    }

    /// The ways to drive the joint or bar with this id.
    pub fn named(skeleton: &Skeleton, id: &str) -> Option<Vec<Self>> {
        let of_bar = skeleton.bar(id).map(|bar| {
            let [a, b] = bar.ends;
            let (joint, tip) = if skeleton.joints[b].kind == Kind::Ground { (b, a) } else { (a, b) };
            vec![Self::Angle { joint, tip, base: RIGHT }]
        });
        of_bar.or_else(|| Some(Self::at_joint(skeleton, skeleton.joint(id)?)))
    }

    pub fn joint(self) -> usize {
        let (Self::Angle { joint, .. } | Self::Travel { joint, .. }) = self;
        joint
    }

    /// What turns its values into radians or metres, given the length of the typical bar.
    pub fn unit(self, metres: f64) -> f64 {
        if matches!(self, Self::Travel { .. }) { metres } else { 1.0 }
    }

    /// Its value at `places`. Of the angles that differ by whole turns, that which is nearest to `near`.
    pub fn value(self, places: &Vector, near: f64) -> f64 {
        match self {
            Self::Angle { joint, tip, base } => {
                let angle = base.of(places).angle() - Arm::Between([joint, tip]).of(places).angle();
                angle + ((near - angle) / TAU).round() * TAU
            }
            Self::Travel { joint, guide, start } => at(places, joint).dot(guide) - start,
        }
    }

    /// Since bars keep their lengths, this maps accelerations to the input's own, as well as velocities.
    pub fn gradient(self, places: &Vector) -> Vector {
        let mut gradient = Vector::zeros(places.len());
        match self {
            Self::Angle { joint, tip, base } => {
                for (arm, sign) in [(base, 1.0), (Arm::Between([joint, tip]), -1.0)] {
                    let span = arm.of(places);
                    arm.pull(span.turn_90() * (sign / span.length_squared()), &mut gradient);
                }
            }
            Self::Travel { joint, guide, .. } => Arm::To(joint).pull(guide, &mut gradient),
        }
        gradient
    }

    /// Keeps it as it is at `places`.
    pub fn hold(self, places: &Vector) -> Constraint {
        match self {
            Self::Angle { joint, tip, base } => Constraint::same_angle(Arm::Between([joint, tip]), base, places),
            Self::Travel { joint, guide, .. } => {
                Constraint::component(Arm::To(joint), guide, at(places, joint).dot(guide))
            }
        }
    }
}
