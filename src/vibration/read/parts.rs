//! From the detector's regions to candidate parts. Lengths are in cells, which are scaled to the drawing.

use super::forces;
use crate::detect::{Band, Class, Map, Region};
use crate::sorting::SortByNumber;

/// Fewer cells than this is a speck, even for a dot or a small damper.
const LEAST_CELLS: usize = 6;
/// Any space that lines enclose looks a little like a mass, so one needs this score.
const LEAST_MASS_SCORE: f64 = 0.66;
/// Everything in a map that could be part of a diagram.
pub struct Parts {
    /// Walls and masses.
    pub bodies: Vec<Region>,
    /// Springs and dampers.
    pub elements: Vec<Band>,
    pub forces: Vec<Band>,
}

impl Parts {
    pub fn find(map: &Map) -> Self {
        let (mut bodies, mut elements, mut forces) = (Vec::new(), Vec::new(), Vec::new());
        for region in map.regions() {
            match region.class {
                Class::Ground | Class::Mass if region.cells.len() >= LEAST_CELLS => bodies.push(region),
                Class::Spring | Class::Damper => elements.push(Band::new(region, map)),
                Class::Force if region.cells.len() >= LEAST_CELLS => forces.push(Band::new(region, map)),
                _ => {}
            }
        }
        let (mut elements, mut bodies) = (Band::mend(elements, map), settle(bodies, map));
        elements.retain(|band| band.region.cells.len() >= LEAST_CELLS);
        elements.iter_mut().filter(|band| band.region.class == Class::Spring).for_each(Band::put_in_reading_order);
        bodies.retain(|body| body.class == Class::Ground || body.score(map) >= LEAST_MASS_SCORE);
        Self { bodies, elements, forces: forces::confirm(Band::mend(forces, map), map) }
    }
}

/// Where the detector wavers between wall and mass within one body, the larger share wins.
fn settle(mut bodies: Vec<Region>, map: &Map) -> Vec<Region> {
    /// A region that gives the other class this much chance is not a body of its own.
    const WAVERING: f64 = 0.15;
    bodies.sort_falling(|body| body.cells.len() as f64);
    let mut settled: Vec<Region> = Vec::new();
    for body in bodies {
        let near = body.bounds().inflate(1.0, 1.0);
        let absorbs = |larger: &&mut Region| {
            larger.bounds().overlaps(near)
                && body.chance(map, larger.class) > WAVERING
                && larger.cells.iter().any(|&cell| near.contains(cell) && body.distance(cell) < 1.5)
        };
        match settled.iter_mut().find(absorbs) {
            Some(larger) => larger.cells.extend(body.cells),
            None => settled.push(body),
        }
    }
    settled
}
