//! Makes level and upright what a hand meant to be.

use std::collections::HashMap;

use imageproc::geometry::approximate_polygon_dp;
use imageproc::union_find::DisjointSetForest;
use kurbo::Point;

use super::typical_size;
use crate::Diagram;
use crate::circuit::flow::place;

/// A bend that strays less than this, in symbols, is a wobble or a hop.
const WOBBLE: f64 = 0.3;
/// A line that rises less than this for each unit along is level: 20°, above a hand's error and a photo's tilt.
const LEVEL_SLOPE: f64 = 0.36;
/// A slanted piece of wire shorter than this, in symbols, is a rounded corner or a jog.
const JOG: f64 = 0.6;

/// The diagram with its wires, terminals and ground pins moved. What met still meets.
pub(crate) fn straightened(drawn: &Diagram) -> Diagram {
    let (mut diagram, unit) = (drawn.clone(), typical_size(drawn));
    for wire in diagram.wires.iter_mut().filter(|wire| wire.path.len() > 2) {
        let points: Vec<_> = wire.path.iter().map(|point| imageproc::point::Point::new(point.x, point.y)).collect();
        wire.path =
            approximate_polygon_dp(&points, WOBBLE * unit, false).iter().map(|it| Point::new(it.x, it.y)).collect();
    }
    let wires = diagram.wires.iter().flat_map(|wire| wire.path.windows(2).map(|pair| ([pair[0], pair[1]], JOG * unit)));
    let lines: Vec<_> = wires.chain(diagram.symbols.iter().filter_map(|symbol| Some((symbol.axis?, 0.0)))).collect();

    let mut numbers = HashMap::new();
    let mut points = Vec::new();
    for &point in lines.iter().flat_map(|line| &line.0) {
        numbers.entry(place(point)).or_insert_with(|| (points.len(), points.push(point)).0);
    }
    let [mut columns, mut rows] = [0, 1].map(|_| DisjointSetForest::new(points.len()));
    for (ends, jog) in lines {
        let ([a, b], run) = (ends.map(|end| numbers[&place(end)]), ends[1] - ends[0]);
        let (is_upright, is_level) =
            (run.x.abs() <= LEVEL_SLOPE * run.y.abs(), run.y.abs() <= LEVEL_SLOPE * run.x.abs());
        let is_jog = !is_upright && !is_level && run.length() < jog;
        if is_upright || is_jog {
            columns.union(a, b);
        }
        if is_level || is_jog {
            rows.union(a, b);
        }
    }
    let xs = means(&mut columns, points.iter().map(|point| point.x).collect());
    let ys = means(&mut rows, points.iter().map(|point| point.y).collect());
    let terminals =
        diagram.symbols.iter_mut().flat_map(|symbol| symbol.axis.iter_mut().flatten().chain(&mut symbol.pin));
    for point in terminals.chain(diagram.wires.iter_mut().flat_map(|wire| &mut wire.path)) {
        *point = numbers.get(&place(*point)).map_or(*point, |&number| Point::new(xs[number], ys[number]));
    }
    diagram
}

/// Gives each member of a group the group's mean.
fn means(groups: &mut DisjointSetForest, mut values: Vec<f64>) -> Vec<f64> {
    for group in groups.trees() {
        let mean = group.iter().map(|&member| values[member]).sum::<f64>() / group.len() as f64;
        group.into_iter().for_each(|member| values[member] = mean);
    }
    values
}
