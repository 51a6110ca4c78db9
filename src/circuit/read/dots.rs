//! Separates wires that cross undotted in a drawing that dots its joins. The dots can lie beyond the detector's
//! receptive field, so they are measured in the ink. Lengths are in units: the median length of an element's body.

use imageproc::filter::box_filter;
use kurbo::{Point, Vec2};

use super::nets;
use crate::figure::{Doubt, Figure, Role};
use crate::geometry::{length, subdivide};
use crate::ink::{Frame, Ink};
use crate::statistics::median;

/// Thinning often splits a crossing into two forks, up to this far apart.
const MAX_FORK_DISTANCE: f64 = 0.2;
/// A branch's direction and stroke width are sampled this far along it.
const BRANCH_SAMPLE_DISTANCE: f64 = 0.3;
/// Two branches are one line if the cosine of the angle between them is below this.
const MAX_STRAIGHT_COSINE: f64 = -0.8;
const PIXELS_PER_UNIT: f64 = 64.0;
const VIEW_SIDE_PIXELS: u32 = 72;
/// Ink is averaged over a square of about a dot's size, and a traced wire lies this near its ink.
const FILTER_RADIUS_PIXELS: u32 = 4;
const SEARCH_RADIUS_PIXELS: i32 = 6;
/// The ink at a junction beyond that of its branches, as a multiple of one line's: from a dot, and up to none.
const MIN_DOT_EXCESS: f64 = 0.7;
const MAX_UNDOTTED_EXCESS: f64 = 0.35;
/// A drawing dots its joins if at least this many, and this fraction of them, are dotted.
const MIN_DOT_COUNT: usize = 2;
const MIN_DOTTED_FRACTION: f64 = 0.75;

/// The end of a wire at a junction.
struct Branch {
    wire: usize,
    /// The index of that end in the wire's path.
    end: usize,
    sample_point: Point,
}

/// A point where three or more wires meet.
struct Junction {
    center: Point,
    branches: Vec<Branch>,
    /// The short wire between the two forks of a split crossing.
    bridge: Option<usize>,
}

/// Separates each undotted crossing if `figure` dots its joins. If it dots only some, the crossing is doubtful.
pub fn separate_crossings(figure: &mut Figure, ink: &Ink) {
    let Some(unit) = median(figure.connected().filter_map(|symbol| symbol.axis).map(|axis| length(&axis))) else {
        return;
    };
    let (mut crossings, joins): (Vec<_>, Vec<_>) = find_junctions(figure, unit).into_iter().partition(is_crossing);
    crossings.retain(|crossing| measure_excess_ink(crossing, ink, unit) < MAX_UNDOTTED_EXCESS);
    if crossings.is_empty() {
        return;
    }
    let dot_count = joins.iter().filter(|join| measure_excess_ink(join, ink, unit) >= MIN_DOT_EXCESS).count();
    if dot_count < MIN_DOT_COUNT {
        return;
    }
    if (dot_count as f64) < MIN_DOTTED_FRACTION * joins.len() as f64 {
        return crossings.iter().for_each(|crossing| mark_doubtful(figure, crossing));
    }
    for Junction { branches, bridge, .. } in &crossings {
        // Wires meet only at identical end points, so each line gets a meeting point of its own.
        for (line, [first, second]) in [[0, 2], [1, 3]].into_iter().enumerate() {
            let fork = figure.wires[branches[first].wire].1[branches[first].end];
            let meeting_point = fork + Vec2::new((line + 1) as f64 * 1e-4 * unit, 0.0);
            for branch in [&branches[first], &branches[second]] {
                figure.wires[branch.wire].1[branch.end] = meeting_point;
            }
        }
        bridge.iter().for_each(|&bridge| figure.wires[bridge].1.clear());
    }
    nets::number(figure);
}

fn mark_doubtful(figure: &mut Figure, crossing: &Junction) {
    let net = figure.wires[crossing.branches[0].wire].0;
    let on_net = figure.parts.iter_mut().find(|part| matches!(&part.role, Role::Element(nets) if nets.contains(&net)));
    on_net.into_iter().for_each(|part| part.doubt = part.doubt.or(Some(Doubt::Crossing)));
}

/// Each junction, with its branches in the order of their angles.
fn find_junctions(figure: &Figure, unit: f64) -> Vec<Junction> {
    let mut junctions: Vec<Junction> = Vec::new();
    for (wire, (_, path)) in figure.wires.iter().enumerate() {
        let points = subdivide(path, unit / PIXELS_PER_UNIT);
        let offset = ((BRANCH_SAMPLE_DISTANCE * PIXELS_PER_UNIT) as usize).min(points.len() - 1);
        for (end, sample_point) in [(0, points[offset]), (path.len() - 1, points[points.len() - 1 - offset])] {
            let branch = Branch { wire, end, sample_point };
            match junctions.iter_mut().find(|junction| junction.center == path[end]) {
                Some(junction) => junction.branches.push(branch),
                None => junctions.push(Junction { center: path[end], branches: vec![branch], bridge: None }),
            }
        }
    }
    junctions.retain(|junction| junction.branches.len() >= 3);
    for (wire, (_, path)) in figure.wires.iter().enumerate() {
        let is_on_wire =
            |junction: &Junction| junction.bridge.is_none() && junction.branches.iter().any(|it| it.wire == wire);
        if length(path) <= MAX_FORK_DISTANCE * unit && junctions.iter().filter(|it| is_on_wire(it)).count() == 2 {
            let forks = junctions.extract_if(.., |junction| is_on_wire(junction));
            let branches = forks.flat_map(|fork| fork.branches).filter(|branch| branch.wire != wire).collect();
            junctions.push(Junction { center: path[0].midpoint(path[path.len() - 1]), branches, bridge: Some(wire) });
        }
    }
    for Junction { center, branches, .. } in &mut junctions {
        branches.sort_by(|a, b| (a.sample_point - *center).atan2().total_cmp(&(b.sample_point - *center).atan2()));
    }
    junctions
}

/// Whether its branches make two straight lines.
fn is_crossing(Junction { center, branches, .. }: &Junction) -> bool {
    let get_direction = |index: usize| (branches[index].sample_point - *center).normalize();
    branches.len() == 4 && (0..2).all(|index| get_direction(index).dot(get_direction(index + 2)) < MAX_STRAIGHT_COSINE)
}

/// The density of ink at `junction`, less half a line for each branch, as a multiple of one line's density.
fn measure_excess_ink(junction: &Junction, ink: &Ink, unit: f64) -> f64 {
    let frame = Frame::around(junction.center, PIXELS_PER_UNIT / unit, VIEW_SIDE_PIXELS, VIEW_SIDE_PIXELS);
    let density = box_filter(&ink.view(&frame), FILTER_RADIUS_PIXELS, FILTER_RADIUS_PIXELS);
    let find_peak = |point: Point| {
        let (pixel, offsets) = (frame.to_pixels() * point, -SEARCH_RADIUS_PIXELS..=SEARCH_RADIUS_PIXELS);
        let window = offsets.clone().flat_map(|y| offsets.clone().map(move |x| pixel + Vec2::new(x.into(), y.into())));
        let values = window.filter_map(|pixel| density.get_pixel_checked(pixel.x as u32, pixel.y as u32));
        f64::from(values.map(|value| value[0]).max().unwrap_or(0))
    };
    // The thinnest, since a short branch is sampled on its element's symbol.
    let line_density = junction.branches.iter().map(|branch| find_peak(branch.sample_point)).fold(f64::MAX, f64::min);
    find_peak(junction.center) / line_density.max(1.0) - junction.branches.len() as f64 / 2.0
}
