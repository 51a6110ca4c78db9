//! Recovers pen strokes from a picture, so that photos take the same path as drawings.

use std::collections::HashSet;

use image::GrayImage;
use kurbo::{Point, Vec2};

use super::chain::{End, chains, heading, tip};
use super::polyline::{centroid, turn};
use crate::geometry::length;
use crate::ink::thin::Grid;
use crate::sketch::bounds;
use crate::sorting::SortByNumber;
use crate::{Error, Result, Sketch, Stroke, photo};

/// The longest side of the grid that is thinned, in cells. Larger ink is pooled, which keeps thin lines.
const MAX_SIDE: f64 = 1024.0;
/// The most pieces of line in a picture. More is texture and not drawing.
const MAX_BRANCHES: usize = 50_000;
/// A branch at a fork that is shorter than this, in pen widths, comes from thinning a corner or a crossing.
const SPUR: f64 = 1.3;
/// The sharpest bend at which a line is taken to run on through a fork, in radians.
const RUNS_ON: f64 = 0.8;

/// A sketch's own strokes, or those traced from its pixels, in its coordinates.
pub fn strokes_of(sketch: &Sketch) -> Result<Vec<Stroke>> {
    match sketch {
        Sketch::Strokes(strokes) => Ok(strokes.clone()),
        Sketch::Image(image) => trace(&photo::ink_mask(image)),
    }
}

fn trace(mask: &GrayImage) -> Result<Vec<Stroke>> {
    let ink = || mask.enumerate_pixels().filter(|it| it.2.0[0] > 0).map(|(x, y, _)| Point::new(x.into(), y.into()));
    let Some(inked) = bounds(ink()) else { return Ok(Vec::new()) };
    let cell_size = ((inked.size().max_side() + 1.0) / MAX_SIDE).ceil();
    let cell_of = |offset: f64| (offset / cell_size) as usize + 1;
    let width = cell_of(inked.width()) + 2;
    let mut grid = Grid { width, cells: vec![false; width * (cell_of(inked.height()) + 2)] };
    ink().for_each(|point| grid.cells[cell_of(point.y - inked.y0) * width + cell_of(point.x - inked.x0)] = true);

    let area = grid.inked().len();
    grid.thin();
    let pen_width = area as f64 / grid.inked().len().max(1) as f64;
    let branches = branches(&grid, SPUR * pen_width)?;
    let to_sketch = |point: Point| inked.origin() + (point.to_vec2() - Vec2::splat(0.5)) * cell_size;
    let strokes = chains(&pair_ends(&branches, pen_width)).into_iter().map(|chain| smooth(&chain.points(&branches)));
    Ok(strokes.map(|stroke| stroke.into_iter().map(to_sketch).collect()).collect())
}

/// The lines between ends and forks, closed loops, and dots.
fn branches(grid: &Grid, spur: f64) -> Result<Vec<Stroke>> {
    let degree = |cell| grid.links(cell).count();
    let position = |cell: usize| Point::new((cell % grid.width) as f64, (cell / grid.width) as f64);
    let (stops, passages): (Vec<_>, Vec<_>) = grid.inked().into_iter().partition(|&cell| degree(cell) != 2);
    let mut walked = HashSet::new();
    let mut branches = Vec::new();
    for start in stops.into_iter().chain(passages) {
        if degree(start) == 0 {
            branches.push(vec![position(start)]);
        }
        for first in grid.links(start) {
            let (mut points, mut from, mut at) = (vec![position(start)], start, first);
            while walked.insert((from.min(at), from.max(at))) {
                points.push(position(at));
                match grid.links(at).find(|&next| next != from) {
                    Some(next) if degree(at) == 2 => (from, at) = (at, next),
                    _ => break,
                }
            }
            let is_spur = (degree(start) > 2 || degree(at) > 2) && length(&points) < spur;
            if points.len() > 1 && !is_spur {
                branches.push(points);
            }
        }
        if branches.len() > MAX_BRANCHES {
            return Err(Error::TooLarge(format!("the picture has over {MAX_BRANCHES} pieces of line")));
        }
    }
    Ok(branches)
}

/// Joins the ends that meet at each fork, the straightest pair first, as a pen would have run through.
fn pair_ends(branches: &[Stroke], pen_width: f64) -> Vec<Option<End>> {
    let reach = SPUR * pen_width + 1.0;
    let direction = |end| heading(branches, end, (3.0 * reach) as usize);
    let mut ends: Vec<End> = (0..2 * branches.len()).filter(|end| branches[end / 2].len() > 1).collect();
    ends.sort_rising(|&it| tip(branches, it).x);
    let mut company = vec![0; 2 * branches.len()];
    let mut pairs = Vec::new();
    for (index, &a) in ends.iter().enumerate() {
        let column = ends[index + 1..].iter().take_while(|&&b| tip(branches, b).x - tip(branches, a).x <= reach);
        for &b in column.filter(|&&b| tip(branches, a).distance(tip(branches, b)) <= reach) {
            company[a] += 1;
            company[b] += 1;
            pairs.push((turn(direction(a), -direction(b)).abs(), a, b));
        }
    }
    pairs.sort_rising(|it| it.0);
    let mut partners = vec![None; 2 * branches.len()];
    for (bend, a, b) in pairs {
        if partners[a].is_none() && partners[b].is_none() && (bend < RUNS_ON || company[a] + company[b] == 2) {
            (partners[a], partners[b]) = (Some(b), Some(a));
        }
    }
    partners
}

/// Takes out the staircase of the cells, and leaves the ends in place.
fn smooth(points: &[Point]) -> Stroke {
    let mean_around = |index: usize| {
        let reach = index.min(points.len() - 1 - index).min(2);
        centroid(&points[index - reach..=index + reach])
    };
    (0..points.len()).map(mean_around).collect()
}

#[cfg(test)]
mod tests {
    use image::Luma;

    use super::*;

    fn traced(is_ink: impl Fn(f64, f64) -> bool) -> Vec<Stroke> {
        trace(&GrayImage::from_fn(200, 200, |x, y| Luma([255 * u8::from(is_ink(x.into(), y.into()))]))).unwrap()
    }

    #[test]
    fn a_thick_cross_is_two_strokes() {
        let strokes = traced(|x, y| (x - y).abs() < 4.0 || (x + y - 199.0).abs() < 4.0);
        assert_eq!(strokes.len(), 2);
        for stroke in strokes {
            assert!(stroke[0].distance(stroke[stroke.len() - 1]) > 260.0);
        }
    }

    #[test]
    fn a_ring_is_one_closed_stroke_along_its_middle() {
        let strokes = traced(|x, y| ((x - 100.0).hypot(y - 100.0) - 60.0).abs() < 3.0);
        let [ring] = strokes.as_slice() else { panic!("{} strokes", strokes.len()) };
        assert_eq!(ring.first(), ring.last());
        assert!(ring.iter().all(|point| (point.distance(Point::new(100.5, 100.5)) - 60.0).abs() < 1.5));
    }

    #[test]
    fn blank_and_solid_pictures_are_harmless() {
        assert!(traced(|_, _| false).is_empty());
        assert_eq!(traced(|_, _| true).len(), 1);
    }
}
