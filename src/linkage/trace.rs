//! The paths of chosen points.

use std::collections::VecDeque;

use kurbo::{Line, ParamCurveNearest, Vec2};

use super::constraint::{Vector, at, times};
use super::settings::Spot;
use super::skeleton::Skeleton;
use crate::Kind;

/// The distance between the points of a trail, in typical bars.
const TRAIL_SPACING: f64 = 0.02;
/// The points in a trail: some ten wide swings of a pendulum.
const TRAIL_POINTS: usize = 1500;

/// A traced point.
#[derive(Debug, Clone)]
pub(super) struct Trace {
    pub spot: Spot,
    /// Where it has been, in motion that does not repeat.
    pub trail: VecDeque<Vec2>,
    /// Those of its bar, or its joint twice.
    ends: [usize; 2],
}

impl Trace {
    /// `None` if the skeleton has no such part.
    pub fn new(skeleton: &Skeleton, spot: &Spot) -> Option<Self> {
        let ends = skeleton.joint(&spot.part).map(|joint| [joint; 2]).or(skeleton.bar(&spot.part).map(|it| it.ends))?;
        Some(Self { spot: spot.clone(), trail: VecDeque::new(), ends })
    }

    /// Its place, velocity or acceleration, from those of the joints.
    pub fn of(&self, joints: &Vector) -> Vec2 {
        let [from, to] = self.ends.map(|end| at(joints, end));
        from + times(to - from, Vec2::new(self.spot.along, self.spot.across))
    }

    pub fn record(&mut self, places: &Vector) {
        let place = self.of(places);
        if self.trail.back().is_none_or(|&last| (place - last).length() >= TRAIL_SPACING) {
            self.trail.push_back(place);
        }
        if self.trail.len() > TRAIL_POINTS {
            self.trail.pop_front();
        }
    }
}

/// The point most worth tracing: the least connected pivot that is on no crank, or else the middle of a coupler.
pub(super) fn assumed(skeleton: &Skeleton) -> Option<Spot> {
    let is_fixed = |joint: usize| skeleton.joints[joint].kind == Kind::Ground;
    let floats =
        |&joint: &usize| skeleton.joints[joint].kind == Kind::Pivot && !skeleton.neighbours(joint).any(is_fixed);
    let joint = skeleton.moving().filter(floats).min_by_key(|&joint| skeleton.neighbours(joint).count());
    let coupler = || skeleton.links().find(|bar| !bar.ends.into_iter().any(is_fixed));
    (joint.map(|joint| Spot { part: skeleton.joints[joint].id.clone(), ..Spot::default() }))
        .or_else(|| coupler().map(|bar| Spot { part: bar.id.clone(), along: 0.5, across: 0.0 }))
}

/// The nearest joint within `reach` of a place, or else the nearest point of a bar within it.
pub(super) fn spot_at(skeleton: &Skeleton, places: &Vector, place: Vec2, reach: f64) -> Option<Spot> {
    let joints =
        skeleton.joints.iter().enumerate().map(|(index, it)| ((at(places, index) - place).length(), &it.id, 0.0));
    let bars = skeleton.links().map(|bar| {
        let [from, to] = bar.ends.map(|end| at(places, end).to_point());
        let nearest = Line::new(from, to).nearest(place.to_point(), 0.0);
        (nearest.distance_sq.sqrt(), &bar.id, nearest.t)
    });
    let nearest = |spots: Vec<(f64, &String, f64)>| {
        let (_, id, along) = spots.into_iter().filter(|it| it.0 <= reach).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Spot { part: id.clone(), along, across: 0.0 })
    };
    nearest(joints.collect()).or_else(|| nearest(bars.collect()))
}
