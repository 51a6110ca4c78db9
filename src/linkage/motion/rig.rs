//! Decides which bar, joint or plate each point of ink belongs to.

use std::collections::HashSet;
use std::f64::consts::PI;

use kurbo::{Point, Rect, Vec2};

use super::band::Band;
use crate::geometry::{Frame, contains, distance_outside, outline};
use crate::linkage::skeleton::Skeleton;
use crate::motion::{self, Claim, Floor, Level, Pieces, STILL};
use crate::{Diagram, Kind, Result};

/// Ink this near a bar's strip is the bar's even inside a joint's outline, in pen widths.
const ON_BAR: f64 = 0.7;
/// Farther ink is the bar's if nothing else claims it, in pen widths.
const NEAR_BAR: f64 = 1.2;
/// How far outside its outline a joint's ink may lie: in pen widths, and in the outline's shorter sides.
const REACH_IN_PENS: f64 = 1.5;
const REACH_IN_SIDES: f64 = 0.1;
/// A stroke draws a bar if it runs along this part of it.
const BAR_SUBSTANCE: f64 = 0.25;
/// A stroke draws a joint if it runs for this many times the width plus the height of its box.
const JOINT_SUBSTANCE: f64 = 1.2;
/// A bar whose strip is wider than this is drawn in outline, in pen widths.
const OUTLINED: f64 = 3.0;
/// How far a line overshoots, in pen widths. A longer mark that touches a bar is an arrow, a leader or ruling.
const OVERSHOOT: f64 = 3.0;
/// In how many directions a crossing line is looked for.
const CROSSING_DIRECTIONS: u32 = 16;

/// A pin with its block or its support.
struct Joint {
    outline: Vec<Point>,
    reach: f64,
    bounds: Rect,
    claim: Claim,
    /// The guides that a slider runs on.
    floors: Vec<Floor>,
}

pub(crate) struct Rig {
    pieces: Pieces,
    bars: Vec<(Band, Claim)>,
    joints: Vec<Joint>,
    /// Each with the claim of one of its bars.
    plates: Vec<([Point; 3], Claim)>,
    /// The outlines of the hatched walls and guides.
    walls: Vec<Vec<Point>>,
    /// The squares, a pixel or half a pen wide, that hold ink.
    inked: HashSet<[i64; 2]>,
    pen: f64,
}

impl Joint {
    fn gap(&self, point: Point) -> Option<f64> {
        self.bounds.contains(point).then(|| distance_outside(&self.outline, point)).filter(|&gap| gap <= self.reach)
    }
}

impl Rig {
    pub fn new(diagram: &Diagram, ink: &[Point], pen: f64) -> Result<Self> {
        let skeleton = Skeleton::of(diagram)?;
        let (pieces, of_bars) = super::pieces(&skeleton);
        let bars = skeleton.bars.iter().zip(of_bars).map(|(bar, piece)| {
            let band = Band::new(diagram.symbol(&bar.id), bar.ends.map(|end| skeleton.pin(end)), pen);
            let claim = Claim::of(piece, BAR_SUBSTANCE * band.length);
            (band, claim)
        });
        let symbols = skeleton.joints.iter().filter_map(|joint| diagram.symbol(&joint.id));
        let joints = symbols.enumerate().map(|(index, symbol)| {
            let size = symbol.bounds.size();
            let reach = REACH_IN_PENS * pen + REACH_IN_SIDES * size.min_side();
            let claim = Claim::of(Pieces::of_node(Some(index)), JOINT_SUBSTANCE * (size.width + size.height));
            Joint {
                outline: outline(symbol),
                reach,
                bounds: symbol.bounds.inflate(reach, reach),
                claim,
                floors: Vec::new(),
            }
        });
        let walls = diagram.symbols.iter().filter(|it| it.kind == Kind::Ground && it.pin.is_none());
        let walls = walls.map(outline).collect();
        let inked = ink.iter().map(|&point| square(point, pen)).collect();
        let mut rig =
            Self { pieces, bars: bars.collect(), joints: joints.collect(), plates: Vec::new(), walls, inked, pen };
        rig.fit_bars(ink);
        rig.find_guides(&skeleton, ink);
        let plates = super::plates(&skeleton).into_iter();
        rig.plates = plates.map(|(bar, joints)| (joints.map(|it| skeleton.pin(it)), rig.bars[bar].1)).collect();
        Ok(rig)
    }

    /// Fits each bar to the ink that is in no joint, and nearer to it than to another bar.
    fn fit_bars(&mut self, ink: &[Point]) {
        let mut shares = vec![Vec::new(); self.bars.len()];
        for &point in ink.iter().filter(|&&point| self.joints.iter().all(|joint| joint.gap(point).is_none())) {
            if let Some((_, bar)) = self.nearest_bar(point, STILL) {
                shares[bar].push(point);
            }
        }
        self.bars.iter_mut().zip(shares).for_each(|((band, _), share)| band.fit(share.into_iter()));
    }

    fn find_guides(&mut self, skeleton: &Skeleton, ink: &[Point]) {
        let off_bars = |&point: &Point| self.nearest_bar(point, STILL).is_none_or(|(gap, _)| gap > NEAR_BAR * self.pen);
        let sliders = skeleton.joints.iter().enumerate().filter_map(|(index, joint)| Some((index, joint.guide?)));
        let found = sliders.map(|(index, direction)| {
            let Joint { outline, bounds, .. } = &self.joints[index];
            let around = bounds.inflate(bounds.size().max_side(), bounds.size().max_side());
            let near =
                ink.iter().copied().filter(|&it| around.contains(it) && distance_outside(outline, it) > self.pen);
            let still: Vec<Point> = near.filter(off_bars).collect();
            let rough = Frame { origin: Point::ZERO, direction };
            let frame = Frame { origin: rough.world(rough.extent(outline).center()), direction };
            (index, [1.0, -1.0].map(|side| Floor::find(frame, frame.extent(outline), side, &still)))
        });
        for (index, floors) in found.collect::<Vec<_>>() {
            self.joints[index].floors.extend(floors.into_iter().flatten());
        }
    }

    /// The gap to the nearest bar whose piece is not `except`, and its number.
    fn nearest_bar(&self, point: Point, except: usize) -> Option<(f64, usize)> {
        let others = self.bars.iter().enumerate().filter(|(_, (_, claim))| claim.piece != except);
        others.filter_map(|(index, (band, _))| Some((band.gap(point)?, index))).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn claim_by_joint(&self, point: Point) -> Option<Claim> {
        let on_guides = self.joints.iter().flat_map(|joint| joint.floors.iter().map(move |floor| (joint, floor)));
        for (joint, floor) in on_guides {
            match floor.level(point, self.pen, joint.reach) {
                Some(Level::Below) => return Some(Claim::NONE),
                Some(level) => return Some(Claim { shared: level == Level::On, ..joint.claim }),
                None => {}
            }
        }
        let near = self.joints.iter().filter_map(|joint| Some((joint.gap(point)?, joint)));
        let nearest = near.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.bounds.area().total_cmp(&b.1.bounds.area())));
        let (gap, joint) = nearest?;
        // A guide that is no longer than its block shows only by its hatching.
        let on_wall = self.walls.iter().any(|wall| distance_outside(wall, point) <= self.pen);
        Some(if on_wall && gap > self.pen { Claim::NONE } else { Claim { shared: on_wall, ..joint.claim } })
    }

    /// What would claim a point if the bar whose piece is `except` were not there.
    fn claim_without(&self, point: Point, except: usize) -> Claim {
        let bar = self.nearest_bar(point, except);
        let bar_within = |pens: f64| bar.filter(|&(gap, _)| gap <= pens * self.pen).map(|(_, bar)| self.bars[bar].1);
        let plate = || self.plates.iter().find(|(corners, _)| contains(corners, point)).map(|&(_, claim)| claim);
        (bar_within(ON_BAR).or_else(|| self.claim_by_joint(point)).or(bar_within(NEAR_BAR)).or_else(plate))
            .unwrap_or(Claim::NONE)
    }
}

impl motion::Rig for Rig {
    fn pieces(&self) -> &Pieces {
        &self.pieces
    }

    fn claim(&self, point: Point) -> Claim {
        self.claim_without(point, STILL)
    }

    fn bodies(&self) -> Vec<Vec<Point>> {
        let joints = self.joints.iter().map(|joint| joint.outline.clone());
        let links = self.bars.iter().filter_map(|(band, _)| band.outline(OUTLINED * self.pen));
        joints.chain(links).chain(self.plates.iter().map(|(corners, _)| corners.to_vec())).collect()
    }

    fn largest_stray(&self, touched: Point) -> Option<f64> {
        // A joint's outline may cut off a whole side of it.
        let side = self.joints.iter().find(|joint| joint.gap(touched).is_some()).map(|it| it.bounds.size().min_side());
        Some(side.unwrap_or(0.0).max(OVERSHOOT * self.pen))
    }

    /// A line crosses a bar where there is ink of one piece just outside the bar on both sides.
    fn crossing(&self, point: Point, piece: usize) -> Option<usize> {
        let (band, _) = self.bars.iter().find(|(_, claim)| claim.piece == piece)?;
        let step = self.pen / 2.0;
        let most_steps = (3.0 * (band.width(point) + self.pen) / step) as usize;
        let beyond = |direction: Vec2| {
            let way = (1..=most_steps).map(|steps| point + direction * step * steps as f64);
            let mut inked = way.take_while(|&it| self.inked.contains(&square(it, self.pen)));
            let out = inked.find(|&it| band.gap(it).is_none_or(|gap| gap > ON_BAR * self.pen))?;
            Some(self.claim_without(out, piece).piece)
        };
        let directions =
            (0..CROSSING_DIRECTIONS).map(|it| Vec2::from_angle(PI * f64::from(it) / f64::from(CROSSING_DIRECTIONS)));
        directions
            .filter_map(|direction| beyond(direction).filter(|&other| beyond(-direction) == Some(other)))
            .find(|&other| other != piece)
    }
}

fn square(point: Point, pen: f64) -> [i64; 2] {
    [point.x, point.y].map(|value| (value / (pen / 2.0).max(1.0)).floor() as i64)
}
