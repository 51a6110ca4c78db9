//! The wires of a map as a forest of points, with every terminal joined in. Lengths are in cells.

use std::f64::consts::PI;

use imageproc::union_find::DisjointSetForest;
use kurbo::{Circle, Point, Vec2};

use super::components::Component;
use crate::detect::{Class, Map, Region};
use crate::figure::Doubt;
use crate::ink::thin::Grid;
use crate::sorting::SortByNumber;

/// What a plain line is called when the detector cannot see which kind of diagram it is in.
const LINES: [Class; 6] = [Class::Lead, Class::Bar, Class::Pivot, Class::FixedPin, Class::Ground, Class::Crossing];
/// A cell is on a wire from this chance.
const ON_WIRE: f64 = 0.35;
/// The fringe of a band often reads as wire, and would join its two ends.
const FRINGE: f64 = 4.0;
/// How much is cleared around a crossing's disc, and the least cells that make one.
const AROUND_CROSSING: f64 = 2.5;
const LEAST_CROSSING: usize = 8;
/// Below this score, wires that cross are joined as those that meet are, and in doubt.
const SURE_CROSSING: f64 = 0.9;
/// A tail of fewer points comes from thinning, or from a line that overshoots.
const SPUR: usize = 6;

// Costs are in cells of bare paper crossed straight ahead.
/// Up to this cost, a wire runs straight into a terminal, and is joined to it even if that makes a short.
const INTO_TERMINAL: f64 = 5.0;
/// Up to this cost, two things are drawn as touching.
const TOUCHING: f64 = 8.0;
/// Up to this cost, a wire that would otherwise lead nowhere is meant to reach.
const REACH: f64 = 18.0;
/// Paper costs this many times more sideways, since a line that stops short points at its goal.
const SIDEWAYS: f64 = 2.2;

/// The first points are the terminals: two places for each component, of which a ground uses one.
pub struct Wiring {
    points: Vec<Point>,
    links: Vec<Vec<usize>>,
    nets: DisjointSetForest,
    terminals: usize,
    /// A point of each net that is in doubt, and why.
    doubts: Vec<(usize, Doubt)>,
}

impl Wiring {
    pub fn trace(map: &Map, components: &[Component]) -> Self {
        let mut discs = map.regions_where(Class::Crossing, |cell| map.chance(cell, Class::Crossing) > 0.5);
        discs.retain(|disc| disc.cells.len() >= LEAST_CROSSING);
        let (sure, unsure): (Vec<_>, Vec<_>) = discs.iter().partition(|disc| disc.score(map) >= SURE_CROSSING);
        let cleared =
            |disc: &Region| Circle::new(disc.centre(), (disc.cells.len() as f64 / PI).sqrt() + AROUND_CROSSING);
        let crossings: Vec<_> = sure.into_iter().map(cleared).collect();
        let mut wiring = Self::along(&skeleton(map, components, &crossings), components);
        for (number, component) in components.iter().enumerate() {
            (0..component.terminals()).for_each(|end| {
                wiring.reach(2 * number + end, component.band.outward(end), TOUCHING, components);
            });
        }
        crossings.into_iter().for_each(|crossing| wiring.cross(crossing));
        wiring.prune();
        for limit in [TOUCHING, REACH] {
            wiring.close_gaps(limit, components);
        }
        for disc in unsure.into_iter().map(cleared) {
            let point = wiring.points.iter().position(|point| point.distance(disc.center) < disc.radius);
            wiring.doubts.extend(point.map(|point| (point, Doubt::Crossing)));
        }
        wiring
    }

    fn along(grid: &Grid, components: &[Component]) -> Self {
        let (cells, terminals) = (grid.inked(), 2 * components.len());
        let centre = |&cell: &usize| Point::new((cell % grid.width) as f64 - 0.5, (cell / grid.width) as f64 - 0.5);
        let points: Vec<Point> = components.iter().flat_map(|c| c.band.axis).chain(cells.iter().map(centre)).collect();
        let (links, nets) = (vec![Vec::new(); points.len()], DisjointSetForest::new(points.len()));
        let mut wiring = Self { points, links, nets, terminals, doubts: Vec::new() };
        for (index, &cell) in cells.iter().enumerate() {
            for other in grid.links(cell).filter_map(|other| cells.binary_search(&other).ok()) {
                wiring.join(terminals + index, terminals + other);
            }
        }
        wiring
    }

    /// A link that would close a loop is left out, since it changes no net.
    fn join(&mut self, a: usize, b: usize) {
        if !self.nets.find(a, b) {
            self.nets.union(a, b);
            self.links[a].push(b);
            self.links[b].push(a);
        }
    }

    /// Joins a point to the nearest thing ahead of it, making a short only if it is plainly drawn. Returns the cost.
    fn reach(&mut self, from: usize, heading: Vec2, limit: f64, components: &[Component]) -> Option<f64> {
        let cost = |to: usize| {
            let offset = self.points[to] - self.points[from];
            let (ahead, aside) = (offset.dot(heading), offset.cross(heading));
            ahead.max(-2.0 * SIDEWAYS * (ahead + 1.0)).hypot(SIDEWAYS * aside)
        };
        let is_open = |&to: &usize| match components.get(to / 2) {
            Some(component) => to % 2 < component.terminals() && component.band.outward(to % 2).dot(heading) < 0.5,
            None => !self.links[to].is_empty(),
        };
        let costs = (0..self.points.len()).map(|to| (cost(to), to));
        let mut near: Vec<_> = costs.filter(|(cost, to)| *cost <= limit && is_open(to)).collect();
        near.sort_rising(|it| it.0);
        near.retain(|&(_, to)| !self.nets.find(from, to));
        let is_drawn =
            |&(cost, to): &(f64, usize)| from < self.terminals && to >= self.terminals && cost <= INTO_TERMINAL;
        let short = near.first().copied().filter(is_drawn);
        let (cost, to) = near.into_iter().find(|&(_, to)| !self.would_short(from, to)).or(short)?;
        self.join(from, to);
        Some(cost)
    }

    fn would_short(&mut self, a: usize, b: usize) -> bool {
        let pair = [self.net(a), self.net(b)];
        (0..self.terminals).any(|terminal| [self.net(terminal), self.net(terminal ^ 1)] == pair)
    }

    /// Takes four wires that end at a crossing straight over it. Any other number of them meet there.
    fn cross(&mut self, Circle { center: centre, radius }: Circle) {
        let is_end = |&point: &usize| self.links[point].len() < 2 && self.points[point].distance(centre) < radius + 4.0;
        let mut ends: Vec<usize> = (self.terminals..self.points.len()).filter(is_end).collect();
        ends.sort_rising(|&it| self.points[it].distance(centre));
        let mut seen: Vec<Vec2> = Vec::new();
        ends.retain(|&end| {
            let way = (self.points[end] - centre).normalize();
            let is_new = seen.iter().all(|other| way.dot(*other) < 0.8);
            seen.extend(is_new.then_some(way));
            is_new
        });
        ends.sort_rising(|&it| (self.points[it] - centre).atan2());
        let step = if ends.len() == 4 { 2 } else { 1 };
        ends.iter().zip(ends.iter().skip(step)).for_each(|(&a, &b)| self.join(a, b));
    }

    /// The points from `from` through `next` up to the first fork, terminal or end.
    fn run(&self, from: usize, next: usize) -> Vec<usize> {
        let mut run = vec![from, next];
        while let [.., previous, last] = run[..]
            && let [a, b] = self.links[last][..]
            && last >= self.terminals
        {
            run.push(if a == previous { b } else { a });
        }
        run
    }

    fn free_ends(&self) -> Vec<usize> {
        (self.terminals..self.points.len()).filter(|&point| self.links[point].len() == 1).collect()
    }

    fn prune(&mut self) {
        let tails: Vec<_> = self.free_ends().into_iter().map(|end| self.run(end, self.links[end][0])).collect();
        for tail in tails.iter().filter(|tail| tail.len() <= SPUR) {
            let (root, last) = (tail[tail.len() - 1], tail[tail.len() - 2]);
            self.links[root].retain(|&other| other != last);
            tail[..tail.len() - 1].iter().for_each(|&point| self.links[point].clear());
        }
    }

    /// Carries on each wire and terminal that stops short. Past touching, only those of nets that lead nowhere.
    fn close_gaps(&mut self, limit: f64, components: &[Component]) {
        let is_loose = |&t: &usize| t % 2 < components[t / 2].terminals() && self.links[t].is_empty();
        let loose = (0..self.terminals).filter(is_loose).map(|t| (t, components[t / 2].band.outward(t % 2)));
        let heading = |end: usize| {
            let behind = self.run(end, self.links[end][0]).into_iter().take(SPUR).next_back().unwrap_or(end);
            (end, (self.points[end] - self.points[behind]).normalize())
        };
        let ends: Vec<_> = loose.chain(self.free_ends().into_iter().map(heading)).collect();
        for (end, heading) in ends {
            if (limit <= TOUCHING || self.terminals_on(end) == 1)
                && self.reach(end, heading, limit, components).is_some_and(|cost| cost > TOUCHING)
            {
                self.doubts.push((end, Doubt::StopsShort));
            }
        }
    }

    /// The same number for all points of one net.
    pub fn net(&mut self, point: usize) -> usize {
        self.nets.root(point)
    }

    /// How many terminals are on the net of a point.
    pub fn terminals_on(&mut self, point: usize) -> usize {
        (0..self.terminals).filter(|&terminal| self.nets.find(terminal, point)).count()
    }

    /// Why the net of a point is in doubt, if it is.
    pub fn doubt(&mut self, point: usize) -> Option<Doubt> {
        self.doubts.iter().find(|doubt| self.nets.find(doubt.0, point)).map(|doubt| doubt.1)
    }

    /// Each stretch of wire between forks, terminals and ends, with one of its points.
    pub fn stretches(&self) -> Vec<(usize, Vec<Point>)> {
        let stops = (0..self.points.len()).filter(|&point| point < self.terminals || self.links[point].len() != 2);
        let runs = stops.flat_map(|stop| self.links[stop].iter().map(move |&next| self.run(stop, next)));
        let once = runs.filter(|run| run[0] < run[run.len() - 1]);
        once.map(|run| (run[0], run.into_iter().map(|point| self.points[point]).collect())).collect()
    }
}

/// The middle lines of the wires, cut at every component and crossing.
fn skeleton(map: &Map, components: &[Component], crossings: &[Circle]) -> Grid {
    let (width, height) = (map.size().0 as usize + 2, map.size().1 as usize + 2);
    // What looked like a symbol and was not borne out is a kink in the wire.
    let is_wire = |cell: Point| {
        map.chance(cell, Class::Paper) < 1.0 - ON_WIRE
            && map.chance_of_any(cell, &LINES) + map.chance_of_any(cell, &Class::COMPONENTS) > ON_WIRE
            && !components.iter().any(|component| component.band.flanks(cell, FRINGE))
            && crossings.iter().all(|crossing| crossing.center.distance(cell) > crossing.radius)
    };
    let mut grid = Grid { width, cells: vec![false; width * height] };
    map.marked().for_each(|(_, cell)| grid.cells[(cell.y as usize + 1) * width + cell.x as usize + 1] = is_wire(cell));
    grid.thin();
    grid
}
