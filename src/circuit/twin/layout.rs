//! Draws a twin as a ladder: its nets along the top in the order of the masses, and the ground along the bottom.

use kurbo::{Point, Rect, Vec2};

use super::net_id;
use crate::circuit::GROUND;
use crate::diagram::Wire;
use crate::geometry::corners;
use crate::sorting::SortByNumber;
use crate::{Diagram, Domain, Kind, Network, Symbol};

/// In sketch units.
const SYMBOL: f64 = 60.0;
/// Between two elements that hang side by side, with room for a name.
const COLUMN: f64 = 1.55 * SYMBOL;
/// Between two nets, with room for an element.
const BAY: f64 = 2.1 * SYMBOL;
/// Between elements that lie one above another.
const STOREY: f64 = 1.05 * SYMBOL;
const HEIGHT: f64 = 2.0 * SYMBOL;

/// The ids of the nodes' nets, in the order in which the nodes lie from the left or from the top.
pub(super) fn order(system: &Diagram, nodes: &[String]) -> Vec<String> {
    let size = system.bounds().unwrap_or_default().size();
    let position = |id: &String| {
        let attached = system.network.elements.iter().filter(|element| element.nodes.contains(id)).map(|it| &it.id);
        let ids: Vec<&String> = if system.symbol(id).is_some() { vec![id] } else { attached.collect() };
        let centre =
            crate::diagram::extent(ids.into_iter().filter_map(|id| system.symbol(id))).unwrap_or_default().center();
        if size.width >= size.height { centre.x } else { centre.y }
    };
    let mut order: Vec<usize> = (0..nodes.len()).collect();
    order.sort_rising(|&it| position(&nodes[it]));
    order.into_iter().map(|coordinate| net_id(Some(coordinate))).collect()
}

pub(super) fn laid_out(network: Network, order: &[String]) -> Diagram {
    let mut sheet = Diagram { domain: Domain::Circuit, ..Diagram::default() };
    let rank = |net: &String| order.iter().position(|other| other == net);
    // For each net, the left and right ends of its rail.
    let mut rails: Vec<[f64; 2]> = Vec::new();
    let mut feet = Vec::new();
    for net in order {
        let left = rails.last().map_or(0.0, |rail| rail[1] + BAY);
        let mut hanging: Vec<_> =
            network.elements.iter().filter(|it| it.nodes.contains(net) && it.nodes.contains(&GROUND.into())).collect();
        hanging.sort_by_key(|element| !crate::circuit::is_source(element.kind));
        let heads: Vec<Point> =
            (0..hanging.len()).map(|column| Point::new(left + column as f64 * COLUMN, 0.0)).collect();
        for (element, &head) in hanging.iter().zip(&heads) {
            let foot = Point::new(head.x, HEIGHT);
            let ends = if element.nodes[0] == *net { [head, foot] } else { [foot, head] };
            place(&mut sheet, element, ends, head.midpoint(foot));
            feet.push(foot);
        }
        chain(&mut sheet, net, &heads);
        rails.push([left, heads.last().map_or(left, |head| head.x)]);
    }
    chain(&mut sheet, GROUND, &feet);
    if let Some(&pin) = feet.get(feet.len().saturating_sub(1) / 2) {
        let outline = corners(Rect::from_center_size(pin + Vec2::new(0.0, SYMBOL / 4.0), (SYMBOL, SYMBOL / 2.0)));
        sheet.symbols.push(Symbol { pin: Some(pin), ..Symbol::new("g1", Kind::Ground, outline.into()) });
    }

    let mut bridges: Vec<_> =
        network.elements.iter().filter_map(|it| Some((it, [rank(&it.nodes[0])?, rank(&it.nodes[1])?]))).collect();
    bridges.sort_by_key(|(_, [a, b])| a.abs_diff(*b));
    // For each bay, how many storeys are taken. Only neighbours can be joined on the ground floor.
    let mut storeys = vec![0; order.len()];
    let mut risers: Vec<(&String, Point)> = Vec::new();
    for (element, [a, b]) in bridges {
        let bays = a.min(b)..a.max(b);
        let storey = storeys[bays.clone()].iter().copied().fold(usize::from(bays.len() > 1), usize::max);
        storeys[bays.clone()].fill(storey + 1);
        let y = -(storey as f64) * STOREY;
        let (left, right) = (Point::new(rails[bays.start][1], y), Point::new(rails[bays.end][0], y));
        let ends = if a < b { [left, right] } else { [right, left] };
        place(&mut sheet, element, ends, left + Vec2::new(BAY / 2.0, 0.0));
        risers
            .extend(element.nodes.iter().zip(ends).flat_map(|(net, end)| [(net, end), (net, Point::new(end.x, 0.0))]));
    }
    risers.sort_by(|a, b| a.1.x.total_cmp(&b.1.x).then(a.1.y.total_cmp(&b.1.y)));
    risers.dedup();
    for riser in risers.chunk_by(|a, b| a.1.x == b.1.x) {
        chain(&mut sheet, riser[0].0, &riser.iter().map(|stop| stop.1).collect::<Vec<_>>());
    }
    Diagram { network, ..sheet }
}

/// An element around a point of the line between two others, with a wire to each.
fn place(sheet: &mut Diagram, element: &crate::Element, ends: [Point; 2], centre: Point) {
    let half = (ends[1] - ends[0]).normalize() * SYMBOL / 2.0;
    let (axis, outline) = ([centre - half, centre + half], corners(Rect::from_center_size(centre, (SYMBOL, SYMBOL))));
    sheet.symbols.push(Symbol { axis: Some(axis), ..Symbol::new(&element.id, element.kind, outline.into()) });
    (0..2).for_each(|end| chain(sheet, &element.nodes[end], &[ends[end], axis[end]]));
}

fn chain(sheet: &mut Diagram, net: &str, stops: &[Point]) {
    sheet.wires.extend(stops.windows(2).map(|path| Wire { net: net.into(), path: path.into() }));
}
