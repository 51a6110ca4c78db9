//! Plain arrows that become forces if their labels say so.

use kurbo::{Point, Rect};

use super::forces::{ARROW_CLASSES, MIN_LENGTH_CELLS, find_loaded_node};
use crate::detect::{Band, Class, Map};
use crate::figure::{Anchor, Doubt, Figure, Part, Role};
use crate::geometry;
use crate::ink::{Frame, Ink};
use crate::sorting::SortByNumber;
use crate::statistics::median;
use crate::{Domain, Kind, Look, Symbol};

/// The score of an arrow that only its label makes a force.
const LABELLED_FORCE_SCORE: f64 = 0.9;
/// An arrow's head is located in a view where the arrow has this length, within this distance of its axis.
const VIEW_LENGTH_PIXELS: i32 = 64;
const MAX_HEAD_HALF_WIDTH_PIXELS: i32 = 18;
const INK_THRESHOLD: u8 = 100;
/// Below this difference between the ends, in pixels of excess width, the direction is doubtful.
const MIN_HEAD_AREA_PIXELS: f64 = 6.0;

/// An arrow that is near enough to a node of a figure to act on it.
pub struct PlainArrow {
    /// Its axis has no meaningful direction yet.
    pub symbol: Symbol,
    figure_index: usize,
    /// The nearest node, for that provisional direction.
    node: Anchor,
    /// The side of a cell of the map that it was found in, in sketch units.
    cell_size: f64,
}

/// Finds the arrows beside mass-spring figures that are not parts of them.
pub fn find_plain_arrows(looks: &[Look], figures: &[Figure]) -> Vec<PlainArrow> {
    let systems = || figures.iter().enumerate().filter(|(_, figure)| figure.domain == Domain::Vibration);
    let mut maps: Vec<&Map> = looks.iter().map(|look| &look.map).filter(|_| systems().next().is_some()).collect();
    maps.sort_rising(|map| map.to_sketch().scale);
    let forces = figures.iter().flat_map(|figure| &figure.parts).filter(|part| part.symbol.kind == Kind::Force);
    let mut occupied: Vec<Rect> = forces.map(|part| part.symbol.bounds).collect();
    let mut arrows = Vec::new();
    for map in maps {
        let cell_size = map.to_sketch().scale;
        for region in map.regions_where(Class::Arrow, |cell| map.chance_of_any(cell, &ARROW_CLASSES) > 0.5) {
            let band = Band::new(region, map);
            let symbol = Symbol { score: LABELLED_FORCE_SCORE, ..band.symbol(Kind::Force, map) };
            let is_duplicate =
                |other: &Rect| other.contains(symbol.bounds.center()) || symbol.bounds.contains(other.center());
            if band.length() < MIN_LENGTH_CELLS || occupied.iter().any(is_duplicate) {
                continue;
            }
            let distances = systems().filter_map(|(i, it)| Some((i, find_loaded_node(&symbol, &it.parts, cell_size)?)));
            if let Some((figure_index, (node, _))) = distances.min_by(|a, b| a.1.1.total_cmp(&b.1.1)) {
                occupied.push(symbol.bounds);
                arrows.push(PlainArrow { symbol, figure_index, node, cell_size });
            }
        }
    }
    arrows
}

impl PlainArrow {
    /// Adds it as a force to the `figures` that it was found for.
    pub fn add_as_force(&self, figures: &mut [Figure], ink: &Ink) {
        let (mut symbol, parts) = (self.symbol.clone(), &mut figures[self.figure_index].parts);
        let Some(axis) = &mut symbol.axis else { return };
        let head_area = measure_head_area(*axis, ink);
        if head_area < 0.0 {
            axis.reverse();
        }
        let node = find_loaded_node(&symbol, parts, self.cell_size).map_or(self.node, |(node, _)| node);
        let doubt = (head_area.abs() < MIN_HEAD_AREA_PIXELS).then_some(Doubt::Direction);
        parts.push(Part { doubt, ..Part::new(symbol, Role::Element(vec![node])) });
    }
}

/// How much wider than its shaft an arrow is in its second half, minus the same for its first half, in pixels.
///
/// The detector is trained on the direction of forces only, so that of a plain arrow is measured in the ink.
fn measure_head_area([start, end]: [Point; 2], ink: &Ink) -> f64 {
    let (center, length) = (start.midpoint(end), start.distance(end));
    let side = (VIEW_LENGTH_PIXELS + 2 * MAX_HEAD_HALF_WIDTH_PIXELS) as u32;
    let frame = Frame::around(center, f64::from(VIEW_LENGTH_PIXELS) / length, side, side);
    let view = ink.view(&frame);
    let axes = geometry::Frame { origin: frame.to_pixels() * center, direction: (end - start) / length };
    let is_ink = |along: i32, across: i32| {
        let pixel = axes.world((f64::from(along), f64::from(across)));
        view.get_pixel_checked(pixel.x as u32, pixel.y as u32).is_some_and(|level| level[0] > INK_THRESHOLD)
    };
    // A label lies on one side only, and the edge of a body reaches the limit on both.
    let measure_half_width = |along: i32| {
        let extents = [-1, 1].map(|sign| (0..=MAX_HEAD_HALF_WIDTH_PIXELS).rfind(|across| is_ink(along, sign * across)));
        let half_width = extents[0].min(extents[1]).unwrap_or(0);
        (half_width < MAX_HEAD_HALF_WIDTH_PIXELS).then_some((along, f64::from(half_width)))
    };
    let profile: Vec<_> = (-VIEW_LENGTH_PIXELS / 2..=VIEW_LENGTH_PIXELS / 2).filter_map(measure_half_width).collect();
    let shaft = median(profile.iter().map(|it| it.1)).unwrap_or_default();
    profile.iter().map(|&(along, half_width)| f64::from(along.signum()) * (half_width - shaft - 1.0).max(0.0)).sum()
}
