//! Tells forces from the other arrows. Often only the label does. Lengths are in cells.

use kurbo::Point;

use crate::detect::{Band, Class, Map, Region};
use crate::figure::{Anchor, Part, Role};
use crate::{Kind, Symbol, geometry};

pub const ARROW_CLASSES: [Class; 2] = [Class::Force, Class::Arrow];
/// An arrow is longer than its head.
pub const MIN_LENGTH_CELLS: f64 = 6.0;
/// A label lies within this distance of its arrow, and has at least this many cells.
const MAX_LABEL_GAP_CELLS: f64 = 9.0;
const MIN_LABEL_CELLS: usize = 8;
/// How much the label counts beside the look of the arrow itself, in log odds.
const LABEL_WEIGHT: f64 = 0.7;
/// With no label, an arrow must look this much more like a force, in log odds.
const UNLABELLED: f64 = -0.8;
/// A force acts on a node within this distance: an arrow on a flag stands well clear of its body.
const MAX_NODE_DISTANCE_CELLS: f64 = 24.0;
/// Multiplies the distance to a junction. A force between a mass and a junction is far more often meant for the mass.
const JUNCTION_PENALTY: f64 = 3.0;
/// Multiplies the distance from the head. Between two masses, an arrow belongs to the one that it starts from.
const HEAD_PENALTY: f64 = 1.5;

/// Returns the mass or junction of `parts` that `force` acts on, and its weighted distance in sketch units.
pub fn find_loaded_node(force: &Symbol, parts: &[Part], cell_size: f64) -> Option<(Anchor, f64)> {
    let [tail, head] = force.axis?;
    let weigh = |distance: &dyn Fn(Point) -> f64| distance(tail).min(HEAD_PENALTY * distance(head));
    let distances = parts.iter().flat_map(|Part { symbol, role, .. }| match role {
        Role::Node(mass) => vec![(*mass, weigh(&|end| geometry::distance_outside(&geometry::outline(symbol), end)))],
        Role::Element(nodes) => (nodes.iter().zip(&symbol.leads))
            .filter(|(node, _)| node.kind == Kind::Junction)
            .filter_map(|(node, lead)| lead.last().map(|at| (*node, JUNCTION_PENALTY * weigh(&|end| at.distance(end)))))
            .collect(),
        Role::Apart => Vec::new(),
    });
    distances.filter(|it| it.1 <= MAX_NODE_DISTANCE_CELLS * cell_size).min_by(|a, b| a.1.total_cmp(&b.1))
}

/// The arrows, among those that look like a force in some part, that are more likely forces than not.
pub fn confirm(seeds: Vec<Band>, map: &Map) -> Vec<Band> {
    if seeds.is_empty() {
        return seeds;
    }
    let mut labels =
        map.regions_where(Class::Text, |cell| map.chance_of_any(cell, &[Class::Text, Class::ForceText]) > 0.5);
    labels.retain(|label| label.cells.len() >= MIN_LABEL_CELLS);
    let mut forces: Vec<Band> = Vec::new();
    for seed in seeds {
        let mut arrow = whole_arrow(seed, map);
        let label = label(&arrow, &labels).map(|label| log_odds(label, map, Class::ForceText, Class::Text));
        let odds = log_odds(&arrow.region, map, Class::Force, Class::Arrow)
            + label.map_or(UNLABELLED, |odds| LABEL_WEIGHT * odds);
        let presence: f64 = ARROW_CLASSES.iter().map(|&class| arrow.region.chance(map, class)).sum();
        arrow.score = (presence / 0.85).min(1.0) / (1.0 + (-odds).exp());
        if arrow.length() >= MIN_LENGTH_CELLS && !forces.iter().any(|other| other.flanks(arrow.region.centre(), 3.0)) {
            forces.push(arrow);
        }
    }
    forces
}

/// Takes in the rest of an arrow that only partly looks like a force.
fn whole_arrow(mut seed: Band, map: &Map) -> Band {
    for end in 0..2 {
        let (start, step) = (seed.axis[end], seed.outward(end));
        let is_arrow = |point: &Point| map.chance_of_any(*point, &ARROW_CLASSES) > 0.5;
        for point in (0..).map(|count| start + step * (f64::from(count) + 0.5)).take_while(is_arrow) {
            seed.region
                .cells
                .extend([-1.0, 0.0, 1.0].map(|side| point + step.turn_90() * side).into_iter().filter(is_arrow));
            seed.axis[end] = point;
        }
    }
    seed
}

fn label<'a>(arrow: &Band, labels: &'a [Region]) -> Option<&'a Region> {
    let [tail, head] = arrow.axis;
    let distance = |label: &Region| {
        [tail, tail.midpoint(head), head].map(|point| label.distance(point)).into_iter().fold(f64::MAX, f64::min)
    };
    let distances = labels.iter().map(|label| (label, distance(label)));
    distances.filter(|near| near.1 <= MAX_LABEL_GAP_CELLS).min_by(|a, b| a.1.total_cmp(&b.1)).map(|near| near.0)
}

fn log_odds(region: &Region, map: &Map, class: Class, rival: Class) -> f64 {
    // Keeps a sure answer from outweighing everything else.
    const DOUBT: f64 = 0.02;
    ((region.chance(map, class) + DOUBT) / (region.chance(map, rival) + DOUBT)).ln()
}
