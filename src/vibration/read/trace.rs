//! Follows the leads from each end of each element to what it is attached to.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use kurbo::{Point, Vec2};

use super::parts::Parts;
use crate::detect::{Class, Map};

// Costs are in cells of bare paper crossed straight ahead.
/// Up to this cost, two things are drawn as touching.
const TOUCHING: f64 = 3.0;
/// Up to this cost, a line that stops short is still meant to reach.
const REACH: f64 = 13.0;
/// Paper costs this many times more sideways or backward, since a line that stops short points at its goal.
const SIDEWAYS: f64 = 4.0;
/// What a cell of lead costs: enough to keep paths short.
const ALONG_LEAD: f64 = 0.01;
/// A cell that is this likely to be a lead is as good as one.
const LIKELY_LEAD: f64 = 0.4;

/// One end of an element.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Terminal {
    pub element: usize,
    pub end: usize,
}

/// Where a terminal's lead goes.
pub struct Trace {
    /// The wall or mass that it reaches.
    pub body: Option<usize>,
    /// If it reaches none, the other terminals that it meets.
    pub terminals: Vec<Terminal>,
    /// From the terminal onward.
    pub path: Vec<Point>,
    /// Whether it had to cross a clear gap.
    pub jumps: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Nobody,
    Body(usize),
    Element(usize),
}

pub struct Tracer<'a> {
    map: &'a Map,
    parts: &'a Parts,
    owners: Vec<Owner>,
    /// For each cell in the last search: its least cost so far, and once it is reached, the cell from which.
    steps: Vec<(f64, Option<Place>)>,
    /// The cells that the last search changed, so that the next need not sweep the whole map.
    touched: Vec<usize>,
}

/// A cell's column and row.
type Place = (i32, i32);

struct Arrival {
    cost: f64,
    place: Place,
}

fn centre((column, row): Place) -> Point {
    Point::new(f64::from(column) + 0.5, f64::from(row) + 0.5)
}

impl<'a> Tracer<'a> {
    pub fn new(map: &'a Map, parts: &'a Parts) -> Self {
        let mut owners = vec![Owner::Nobody; (map.size().0 * map.size().1) as usize];
        let mut claim = |cell: Point, owner: Owner| map.index(cell).into_iter().for_each(|index| owners[index] = owner);
        for (number, element) in parts.elements.iter().enumerate() {
            // The fringe of a band often reads as lead, and would join the element's two ends.
            const FRINGE: f64 = 3.0;
            let area = element.region.bounds().inflate(FRINGE, FRINGE);
            let places =
                (area.y0 as i32..area.y1 as i32).flat_map(|y| (area.x0 as i32..area.x1 as i32).map(move |x| (x, y)));
            places
                .map(centre)
                .filter(|&cell| element.flanks(cell, FRINGE))
                .for_each(|cell| claim(cell, Owner::Element(number)));
        }
        for (number, body) in parts.bodies.iter().enumerate() {
            body.cells.iter().for_each(|&cell| claim(cell, Owner::Body(number)));
        }
        Self { map, parts, steps: vec![(REACH, None); owners.len()], owners, touched: Vec::new() }
    }

    pub fn trace(&mut self, terminal: Terminal) -> Trace {
        let Search { body, met, lead_end } = self.search(terminal);
        let outward = |terminal: Terminal| self.parts.elements[terminal.element].outward(terminal.end);
        let path = |arrival: &Arrival| self.path(terminal, arrival.place);
        // Elements that point the same way share a yoke, which must still lead somewhere.
        let facing = met.iter().find(|(other, _)| outward(*other).dot(outward(terminal)) < 0.5);
        match (body, facing) {
            (Some((body, arrival)), _)
                if arrival.cost <= TOUCHING || facing.is_none_or(|met| arrival.cost < met.1.cost) =>
            {
                Trace {
                    body: Some(body),
                    terminals: Vec::new(),
                    path: path(&arrival),
                    jumps: arrival.cost > 2.0 * TOUCHING,
                }
            }
            _ => {
                let nearest = facing.or(met.first().filter(|met| met.1.cost <= TOUCHING));
                let limit = nearest.map_or(0.0, |met| met.1.cost.max(TOUCHING));
                let terminals = met.iter().filter(|met| met.1.cost <= limit).map(|met| met.0).collect();
                // Each of two elements that meet takes half of the lead between them.
                let mut path = path(nearest.map_or(&lead_end, |met| &met.1));
                path.truncate(if nearest.is_some() { path.len() / 2 + 1 } else { path.len() });
                Trace { body: None, terminals, path, jumps: limit > 2.0 * TOUCHING }
            }
        }
    }

    /// Spreads out from a terminal, cheapest first, until it finds a body or passes [`REACH`].
    fn search(&mut self, terminal: Terminal) -> Search {
        self.touched.drain(..).for_each(|index| self.steps[index] = (REACH, None));
        let element = &self.parts.elements[terminal.element];
        let (tip, outward) = (element.axis[terminal.end], element.outward(terminal.end));
        let first = tip + outward * 0.75;
        let start = (first.x.floor() as i32, first.y.floor() as i32);
        let lead_end = Arrival { cost: 0.0, place: start };
        let mut search = Search { body: None, met: Vec::new(), lead_end };
        let ways = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(x, y): Place| {
            let step = Vec2::new(x.into(), y.into());
            ((x, y), step.length(), 1.0 + (SIDEWAYS - 1.0) * (1.0 - step.normalize().dot(outward)).min(1.0))
        });
        // The bits of a positive float sort as it does.
        let mut queue = BinaryHeap::from([(Reverse(0), start, start)]);
        while let Some((Reverse(bits), place, previous)) = queue.pop() {
            let (arrival, here) = (Arrival { cost: f64::from_bits(bits), place }, centre(place));
            let Some(index) = self.map.index(here).filter(|&index| self.steps[index].1.is_none()) else { continue };
            self.steps[index].1 = Some(previous);
            self.touched.push(index);
            match self.owners[index] {
                Owner::Body(body) => {
                    search.body = Some((body, arrival));
                    break;
                }
                Owner::Element(element) if place != start => {
                    let axis = self.parts.elements[element].axis;
                    let other = Terminal { element, end: usize::from(here.distance(axis[1]) < here.distance(axis[0])) };
                    let is_new = element != terminal.element && search.met.iter().all(|met| met.0.element != element);
                    if is_new && here.distance(axis[other.end]) < 4.0 {
                        search.met.push((other, arrival));
                    }
                    continue;
                }
                _ => {}
            }
            let bareness = (1.0 - self.map.chance(here, Class::Lead) / LIKELY_LEAD).max(0.0);
            for ((x, y), length, on_paper) in ways {
                let (next, cost) =
                    ((place.0 + x, place.1 + y), arrival.cost + length * (ALONG_LEAD + bareness * on_paper));
                if let Some(index) = self.map.index(centre(next)).filter(|&index| cost <= self.steps[index].0) {
                    self.steps[index].0 = cost;
                    self.touched.push(index);
                    queue.push((Reverse(cost.to_bits()), next, place));
                }
            }
            if arrival.cost < 1.0 && here.distance(tip) > centre(search.lead_end.place).distance(tip) {
                search.lead_end = arrival;
            }
        }
        search
    }

    fn path(&self, terminal: Terminal, end: Place) -> Vec<Point> {
        let places = std::iter::successors(Some(end), |&place| {
            self.steps[self.map.index(centre(place))?].1.filter(|&previous| previous != place)
        });
        let mut path: Vec<Point> = places.map(centre).collect();
        path.push(self.parts.elements[terminal.element].axis[terminal.end]);
        path.reverse();
        path
    }
}

struct Search {
    body: Option<(usize, Arrival)>,
    /// Other terminals, nearest first.
    met: Vec<(Terminal, Arrival)>,
    /// The farthest cell reached without leaving the lead.
    lead_end: Arrival,
}
