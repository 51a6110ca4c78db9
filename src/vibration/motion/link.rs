//! The pieces of a spring or a damper, which meet without a gap.

use crate::motion::{Blend, Piece, Pieces};
use crate::vibration::span::Span;
use crate::vibration::topology::End;

/// The pieces of a spring or damper, each pair in the order of its ends.
#[derive(Debug, Clone, Copy)]
pub(super) struct LinkPieces {
    pub nodes: [usize; 2],
    leads: [usize; 2],
    /// A damper's cup and piston. For a body that does not come apart, one piece twice.
    pub halves: [usize; 2],
    /// Along the axis: the tip of the first lead, the ends of the body, and the tip of the second lead.
    stations: [f64; 4],
}

/// How a link's body takes up a change of length.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Give {
    Stretch,
    Telescope,
    /// It keeps its shape, and its leads do the stretching.
    Slide,
}

impl LinkPieces {
    pub fn new(pieces: &mut Pieces, span: &Span, ends: [End; 2], give: Give) -> Self {
        let stations = [-span.reach[0], 0.0, span.body, span.body + span.reach[1]];
        let leads = span.reach[0] + span.reach[1];
        // Leads too short to take all the motion leave some of it to the body.
        let share = if give == Give::Slide { (1.0 - leads / span.room).max(0.0) } else { span.share };
        let first = if leads > 0.0 { (1.0 - share) * span.reach[0] / leads } else { 0.0 };
        let weights = [0.0, first, first + share, 1.0];
        let ramp = |from: usize, to: usize| {
            let run = stations[to] - stations[from];
            let slope = if run > 0.0 { (weights[to] - weights[from]) / run } else { 0.0 };
            (weights[from] - slope * stations[from], slope)
        };
        let mut add = |along| pieces.add(Piece::Blend(Blend { ends, frame: span.frame, along, across: ramp(0, 3) }));
        let halves = if give == Give::Telescope {
            [add((weights[1], 0.0)), add((weights[2], 0.0))]
        } else {
            [add(ramp(1, 2)); 2]
        };
        Self { nodes: ends.map(Pieces::of_node), leads: [add(ramp(0, 1)), add(ramp(2, 3))], halves, stations }
    }

    /// The piece at a distance along the axis. A half of a telescoping body may reach past the other's end.
    pub fn at(&self, along: f64, half: usize) -> usize {
        let reaches = |end: usize| self.halves[end] == self.halves[half];
        match self.stations {
            [tip, start, ..] if along < start && reaches(0) => {
                if along < tip {
                    self.nodes[0]
                } else {
                    self.leads[0]
                }
            }
            [.., stop, tip] if along > stop && reaches(1) => {
                if along > tip {
                    self.nodes[1]
                } else {
                    self.leads[1]
                }
            }
            _ => self.halves[half],
        }
    }
}
