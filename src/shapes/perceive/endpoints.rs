//! Gathers the evidence about each pair of nearby ends, and groups segments that run on into edges.

use kurbo::Vec2;

use super::network::{Abruptness, Aim, Bend, Evidence, Gap, infer};
use super::segments::Segments;
use crate::shapes::glyph::STEP;
use crate::shapes::glyph::chain::{Chain, End, chains, heading, tip};
use crate::shapes::glyph::polyline::{area, bulge, turn};

/// The widest gap between two ends that is still small, and the widest that is considered.
const SMALL_GAP: f64 = 0.06;
const LARGE_GAP: f64 = 0.16;
/// The widest gap as a share of the shorter segment, so that small details keep their small gaps.
const GAP_SHARE: f64 = 0.5;
/// The points over which the direction at an end is taken.
const TANGENT: usize = 7;
/// The upper limits of a slight, a moderate and a strong bend, in radians.
const BENDS: [f64; 3] = [0.6, 1.0, 2.3];
/// The upper limits of a gradual and of an unclear turn.
const ABRUPTNESSES: [f64; 2] = [0.66, 0.84];
/// The probability that makes a connection, and the lower one that does when the segments form one curve.
const CONNECTION: f64 = 0.5;
const CONNECTION_IN_A_CURVE: f64 = 0.25;
/// A segment that bulges by this share of its length is bent to one side.
const BENT: f64 = 0.06;

/// Two ends that meet. An end in no link is a termination.
pub struct Link {
    pub ends: (End, End),
    /// A connection if so, and otherwise a corner.
    pub runs_on: bool,
    gap: f64,
}

pub fn classify(segments: &Segments) -> Vec<Link> {
    let lines = &segments.lines;
    let tips: Vec<_> = (0..2 * lines.len()).map(|end| tip(lines, end)).collect();
    let mut links = Vec::new();
    for (a, b) in (0..tips.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let gap = tips[a].distance(tips[b]);
        let Some(evidence) = (gap < LARGE_GAP).then(|| observe(segments, a, b)).flatten() else { continue };
        let belief = infer(&evidence);
        let runs_on = belief.connection > if form_a_curve(segments, a, b) { CONNECTION_IN_A_CURVE } else { CONNECTION };
        if runs_on || belief.corner > belief.termination {
            links.push(Link { ends: (a, b), runs_on, gap });
        }
    }
    // An end that has met something does not also reach for something farther away, unless that has met nothing.
    let mut nearest = vec![f64::MAX; tips.len()];
    for link in &links {
        [link.ends.0, link.ends.1].into_iter().for_each(|end| nearest[end] = nearest[end].min(link.gap));
    }
    links.retain(|link| link.gap <= nearest[link.ends.0].max(nearest[link.ends.1]) + SMALL_GAP / 2.0);
    links
}

/// Edges: the longest runs of segments whose connected ends have no other link.
pub fn group(segments: &Segments, links: &[Link]) -> Vec<Chain> {
    let mut company = vec![0; 2 * segments.lines.len()];
    links.iter().flat_map(|link| [link.ends.0, link.ends.1]).for_each(|end| company[end] += 1);
    let mut partners = vec![None; company.len()];
    for &Link { ends: (a, b), .. } in links.iter().filter(|link| link.runs_on) {
        // An unbroken line leaves no doubt about what runs on into what.
        let unbroken = segments.cuts[a].is_some_and(|cut| cut.partner == b);
        if unbroken || company[a] + company[b] == 2 {
            (partners[a], partners[b]) = (Some(b), Some(a));
        }
    }
    chains(&partners)
}

fn observe(segments: &Segments, a: End, b: End) -> Option<Evidence> {
    let lines = &segments.lines;
    let (out_of_a, out_of_b) = (heading(lines, a, TANGENT), heading(lines, b, TANGENT));
    let angle = turn(out_of_a, -out_of_b).abs();
    let bend = [Bend::Slight, Bend::Moderate, Bend::Strong, Bend::Reversal][BENDS.partition_point(|&it| it < angle)];
    if let Some(cut) = segments.cuts[a].filter(|cut| cut.partner == b) {
        let level = ABRUPTNESSES.partition_point(|&limit| limit < cut.abruptness);
        let abruptness = Some([Abruptness::Gradual, Abruptness::Unclear, Abruptness::Sudden][level]);
        return Some(Evidence { gap: Gap::None, bend, abruptness, aim: None });
    }
    let across = tip(lines, b) - tip(lines, a);
    let shorter = STEP * (lines[a / 2].len().min(lines[b / 2].len()) - 1) as f64;
    let small = across.length() < SMALL_GAP;
    // Only a free end can have missed another; two cuts are near each other by chance.
    let either_is_free = segments.cuts[a].is_none() || segments.cuts[b].is_none();
    let considered = either_is_free && across.length() < GAP_SHARE * shorter;
    let aim = || Some(aim(out_of_a.normalize(), out_of_b.normalize(), across, bend));
    considered.then(|| Evidence {
        gap: if small { Gap::Small } else { Gap::Large },
        bend,
        abruptness: None,
        aim: aim(),
    })
}

fn aim(out_of_a: Vec2, out_of_b: Vec2, across: Vec2, bend: Bend) -> Aim {
    let along = (out_of_a - out_of_b).normalize();
    if bend == Bend::Slight && along.cross(across).abs() < SMALL_GAP / 2.0 {
        return Aim::Collinear;
    }
    // How far each must be extended to reach the other's line. A little less than nothing is an overshoot.
    let extensions = [across.cross(out_of_b), across.cross(out_of_a)].map(|it| it / out_of_a.cross(out_of_b));
    if extensions.iter().all(|length| (-LARGE_GAP..LARGE_GAP).contains(length)) { Aim::Crossing } else { Aim::Missing }
}

/// Whether both segments bend the way that the joint between them does.
fn form_a_curve(segments: &Segments, a: End, b: End) -> bool {
    let lines = &segments.lines;
    let joint = turn(heading(lines, a, TANGENT), -heading(lines, b, TANGENT));
    let bends_along = |end: End, forwards: bool| {
        let line = &lines[end / 2];
        (area(line) * joint > 0.0) == forwards && bulge(line) > BENT * STEP * line.len() as f64
    };
    bends_along(a, !a.is_multiple_of(2)) && bends_along(b, b.is_multiple_of(2))
}
