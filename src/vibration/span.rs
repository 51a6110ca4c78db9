//! The stretch of a drawn spring or damper that changes length: its body, and its leads up to their first bend.

use kurbo::{Point, Vec2};

use super::geometry::{Frame, length, subdivide};
use crate::{Kind, Symbol};

/// The chord over which a lead's direction is judged, in body lengths: longer than a hand's wobble.
const CHORD: f64 = 0.2;
/// How much a spring's body may shorten, in its lengths, with its teeth still apart.
const SPRING_TRAVEL: f64 = 0.6;
/// How far a piston may slide, in its damper's lengths, and stay in the cup.
const DAMPER_TRAVEL: f64 = 0.3;
/// How much a lead may shorten, in its lengths.
const LEAD_TRAVEL: f64 = 0.5;
/// How much the whole span may shorten, in its lengths, before the drawing looks crushed.
const SPAN_TRAVEL: f64 = 0.3;

#[derive(Debug, Clone)]
pub(super) struct Span {
    /// From the first end of the body towards the second.
    pub frame: Frame,
    /// The length of the body.
    pub body: f64,
    /// For each end, the lead up to its first bend.
    pub straight: [Vec<Point>; 2],
    /// For each end, the rest of the lead, which moves with its node. Empty if it has no bend.
    pub bent: [Vec<Point>; 2],
    /// For each end, how far the straight lead reaches along the axis.
    pub reach: [f64; 2],
    /// The change of length that the drawing can show.
    pub room: f64,
    /// The part of any change of length that the body takes. The leads take the rest.
    pub share: f64,
}

impl Span {
    /// `None` for a symbol with no axis.
    pub fn of(symbol: &Symbol) -> Option<Self> {
        let axis = symbol.axis?;
        let body = axis[0].distance(axis[1]);
        if !body.is_normal() {
            return None;
        }
        let frame = Frame { origin: axis[0], direction: (axis[1] - axis[0]) / body };
        let [first, second] = [0, 1].map(|end| {
            let lead: Vec<Point> =
                std::iter::once(&axis[end]).chain(symbol.leads.get(end).into_iter().flatten()).copied().collect();
            split_at_bend(&lead, frame.direction * [-1.0, 1.0][end], CHORD * body)
        });
        let reach = [first.2, second.2];
        let leads = reach[0] + reach[1];
        let travel = body * if symbol.kind == Kind::Damper { DAMPER_TRAVEL } else { SPRING_TRAVEL };
        let room = (travel + LEAD_TRAVEL * leads).min(SPAN_TRAVEL * (body + leads));
        let share = (travel / room).min(1.0);
        Some(Self { frame, body, straight: [first.0, second.0], bent: [first.1, second.1], reach, room, share })
    }

    /// Where the straight lead of an end stops.
    pub fn tip(&self, end: usize) -> Point {
        self.straight[end][self.straight[end].len() - 1]
    }

    /// Where the lead of an end meets its node.
    pub fn anchor(&self, end: usize) -> Point {
        self.bent[end].last().copied().unwrap_or(self.tip(end))
    }
}

/// Returns the straight part of a lead, the rest, and how far the straight part goes along `outward`.
fn split_at_bend(lead: &[Point], outward: Vec2, chord: f64) -> (Vec<Point>, Vec<Point>, f64) {
    let chord = chord.max(length(lead) / 100.0);
    let mut path = subdivide(lead, chord / 4.0);
    let advance = |point: Point| outward.dot(point - lead[0]);
    let (mut from, mut bend) = (0, None);
    for (index, &point) in path.iter().enumerate() {
        let step = point - path[from];
        if step.length() < chord {
            continue;
        }
        // The first chord may run sideways, from the middle of the body to where the lead starts.
        if from > 0 && outward.dot(step) < outward.cross(step).abs() {
            let farthest = (from..=index).map(|at| advance(path[at])).fold(f64::MIN, f64::max);
            bend = (from..=index).find(|&at| advance(path[at]) >= farthest - chord / 8.0);
            break;
        }
        from = index;
    }
    let bent = bend.map_or_else(Vec::new, |at| path[at..].to_vec());
    path.truncate(bend.map_or(path.len(), |at| at + 1));
    let reach = advance(path[path.len() - 1]).max(0.0);
    (path, bent, reach)
}
