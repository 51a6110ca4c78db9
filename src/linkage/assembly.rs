//! The linkage that is simulated: tidied or as drawn, with its rigid links and its typed lengths.

use super::constraint::at;
use super::lengths;
use super::mobility::Mobility;
use super::settings::LinkageSettings;
use super::skeleton::{Bar, Skeleton};
use super::system::System;
use super::tidy::{Tidied, tidy};
use super::walk::Station;
use super::weld::{Pair, welded, welds};
use crate::{Kind, Problem};

/// Larger linkages are not tidied unasked. Those that move only when they are exact are small.
const MOST_JOINTS_TO_TRY: usize = 16;
/// A joint that a nudge moves by less than this is still, in typical bars.
const STILL: f64 = 1e-7;

#[derive(Debug, Clone)]
pub(super) struct Assembly {
    /// At rest.
    pub skeleton: Skeleton,
    pub welds: Vec<Pair>,
    pub system: System,
    pub mobility: Mobility,
    pub tidied: bool,
    /// Each bar and stretch of frame, with the length that it was given.
    pub spans: Vec<Bar>,
    /// The length of the typical bar.
    pub metres: f64,
    pub problems: Vec<Problem>,
}

impl Assembly {
    pub fn new(drawn: &Skeleton, settings: &LinkageSettings) -> Self {
        let as_drawn = Self::finish(Tidied { skeleton: drawn.clone(), relations: Vec::new() }, false, drawn, settings);
        if !settings.tidy.unwrap_or(drawn.joints.len() <= MOST_JOINTS_TO_TRY) {
            return as_drawn;
        }
        let tidied = |is_structure| Self::finish(tidy(drawn, is_structure), true, drawn, settings);
        let mechanism = tidied(false);
        // Three parallel cranks under one coupler turn only if they are exactly alike.
        let frees = mechanism.mobility.count > 0
            && mechanism.mobility.redundant > as_drawn.mobility.redundant
            && (as_drawn.mobility.count == 0 || mechanism.welds.len() > as_drawn.welds.len());
        match settings.tidy {
            _ if frees => mechanism,
            None | Some(false) => as_drawn,
            Some(true) if as_drawn.mobility.count == 0 => tidied(true),
            Some(true) => mechanism,
        }
    }

    fn finish(shape: Tidied, tidied: bool, drawn: &Skeleton, settings: &LinkageSettings) -> Self {
        let Tidied { mut skeleton, relations } = shape;
        let welds = welds(&skeleton, &settings.rigid);
        let (spans, metres) = (lengths::given(drawn, settings), lengths::metres(&skeleton, settings));
        let problems = lengths::resize(&mut skeleton, &spans, metres, &welds, relations);
        let system = welded(&skeleton, &welds);
        let mobility = Mobility::of(&skeleton, &system);
        Self { skeleton, welds, system, mobility, tidied, spans, metres, problems }
    }

    /// Its rest position, heading in one of the ways in which it can move.
    pub fn rest(&self) -> Station {
        let places = self.skeleton.places.clone();
        let heading = self.system.linear(&places).allowed(&(&self.mobility.nudged - &places));
        Station { heading: heading.try_normalize(0.0).unwrap_or(heading), places }
    }

    /// The constraints that repeat others. In a structure, each bar between two fixed pins is one: equilibrium does not
    /// decide its force. In a mechanism such a bar is the frame, which Gruebler's count has already.
    pub fn count_redundant_constraints(&self) -> usize {
        let is_fixed = |&joint: &usize| self.skeleton.joints[joint].kind == Kind::Ground;
        let frame_bar_count = self.skeleton.bars.iter().filter(|bar| bar.ends.iter().all(is_fixed)).count();
        self.mobility.redundant + if self.mobility.count == 0 { frame_bar_count } else { 0 }
    }

    pub fn is_rigid(&self, ends: [usize; 2]) -> bool {
        self.mobility.is_rigid(&self.skeleton, ends)
    }

    /// Whether all that moves is one body on one pin.
    pub fn is_pendulum(&self) -> bool {
        let shift = &self.mobility.nudged - &self.skeleton.places;
        let joints = 0..self.skeleton.joints.len();
        let (swung, still): (Vec<usize>, Vec<usize>) = joints.partition(|&joint| at(&shift, joint).length() > STILL);
        let holds_all = |&centre: &usize| swung.iter().all(|&joint| self.is_rigid([centre, joint]));
        swung.iter().all(|joint| self.skeleton.joints[*joint].kind == Kind::Pivot && holds_all(joint))
            && still.iter().any(holds_all)
    }
}
