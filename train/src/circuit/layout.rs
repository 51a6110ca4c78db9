//! Where a circuit's wires run: a grid of meshes, with the bypasses, bridges and tails that people add to one.

use chalkwork::detect::Class;
use kurbo::{Point, Vec2};

use super::device::Device;
use super::style::Style;
use crate::dice::{between, chance, one_of, size, weighted};
use crate::part_style::DOWN;
use crate::shape::at;

/// A straight run of wire, with so many elements along it.
pub struct Branch {
    pub ends: [Point; 2],
    pub elements: u32,
    /// The class of its elements, or `None` for the writer's usual mix.
    pub class: Option<Class>,
}

#[derive(Default)]
pub struct Layout {
    pub branches: Vec<Branch>,
    /// Where three or more wires meet.
    pub joins: Vec<Point>,
    /// Where two wires pass, and the direction of the one that may hop.
    pub crossings: Vec<(Point, Vec2)>,
    /// Where a ground hangs, and which way.
    pub earths: Vec<(Point, Vec2)>,
    /// The position and the direction of each supply symbol.
    pub supplies: Vec<(Point, Vec2)>,
    pub devices: Vec<Device>,
    /// Free ends.
    pub terminals: Vec<Point>,
    /// The middles of the meshes.
    pub meshes: Vec<Point>,
    /// The length that an element needs, with its leads.
    pub element_length: f64,
    /// The probability that four wires at right angles cross without joining.
    crossing_probability: f64,
}

impl Layout {
    pub fn new(style: &Style) -> Self {
        Self { element_length: style.room(), crossing_probability: 0.1, ..Self::default() }
    }

    pub fn random(style: &Style, has_transistor: bool) -> Self {
        // Where joins have dots, wires cross without a hop, and only the missing dot tells a crossing.
        let has_crossings = style.dot > 0.0 && chance(0.4);
        let mut layout = Self { crossing_probability: if has_crossings { 0.65 } else { 0.4 }, ..Self::new(style) };
        let element_length = layout.element_length;
        let spread = element_length * size(1.35, if has_crossings { 2.2 } else { 3.3 });
        let lines = |count: u32| {
            let steps = (0..count).map(|_| (spread * size(0.7, 1.45)).max(1.2 * element_length));
            [0.0]
                .into_iter()
                .chain(steps.scan(0.0, |sum, step| Some(*sum + step).inspect(|next| *sum = *next)))
                .collect()
        };
        let xs: Vec<f64> = lines(weighted(&[(if has_crossings { 0 } else { 26 }, 1), (40, 2), (24, 3), (10, 4)]));
        let ys: Vec<f64> = lines(weighted(&[(if has_crossings { 0 } else { 62 }, 1), (33, 2), (5, 3)]));
        let has_return = chance(0.9);
        layout.rails(&xs, &ys, has_return, has_crossings);
        if has_transistor {
            layout.insert_transistor(style);
        }
        for (x, y) in xs.windows(2).flat_map(|x| ys.windows(2).map(move |y| (x, y))) {
            layout.mesh(at(x[0], y[0]), at(x[1], y[1]));
        }
        layout.tails(&xs, &ys, has_return);
        layout.find_joins();
        layout
    }

    /// Adds a run that holds an element with this chance, if it has the room.
    pub fn run(&mut self, from: Point, to: Point, element_probability: f64) {
        let max_count = (from.distance(to) / self.element_length) as u32;
        let elements = if chance(element_probability) { weighted(&[(76, 1), (22, 2), (2, 3)]) } else { 0 };
        self.branches.push(Branch { ends: [from, to], elements: elements.min(max_count), class: None });
    }

    pub fn add_element(&mut self, from: Point, to: Point, class: Class) {
        self.branches.push(Branch { ends: [from, to], elements: 1, class: Some(class) });
    }

    fn rails(&mut self, xs: &[f64], ys: &[f64], has_return: bool, has_crossings: bool) {
        let (last_column, last_row, along_return) = (xs.len() - 1, ys.len() - 1, one_of(&[0.0, 0.1, 0.3, 0.9]));
        let has_open_end = last_column > 1 && chance(0.12);
        for (row, &y) in ys.iter().enumerate() {
            for x in xs.windows(2) {
                let (is_drawn, element_probability) = match row {
                    0 => (true, 0.72),
                    _ if row == last_row => (has_return, along_return),
                    _ if has_crossings => (chance(0.9), 0.2),
                    _ => (chance(0.65), 0.7),
                };
                let (from, to) = (at(x[0], y), at(x[1], y));
                if is_drawn && row == 0 && x[1] - x[0] > 1.5 * self.element_length && chance(0.12) {
                    self.parallel(from, to);
                } else if is_drawn {
                    self.run(from, to, element_probability);
                }
            }
        }
        for (column, &x) in xs.iter().enumerate() {
            for (row, y) in ys.windows(2).enumerate() {
                let (from, to) = (at(x, y[0]), at(x, y[1]));
                let is_inner = column > 0 && column < last_column;
                let is_omitted = if has_crossings {
                    !is_inner && chance(0.2)
                } else {
                    is_inner && row + 1 < last_row && chance(0.4)
                };
                if (column == last_column && has_open_end) || is_omitted {
                    continue;
                }
                if y[1] - y[0] > 1.7 * self.element_length && chance(0.07) {
                    self.parallel(from, to);
                } else {
                    self.run(from, to, if last_row == 1 { 0.93 } else { 0.7 });
                }
            }
        }
    }

    /// Two elements side by side: one steps off the line, or both do.
    fn parallel(&mut self, from: Point, to: Point) {
        let fraction = between(0.0, 0.5) * (1.0 - 1.1 * self.element_length / from.distance(to));
        let (start, end) = (from.lerp(to, fraction.max(0.08)), to.lerp(from, fraction.max(0.08)));
        let (aside, near) =
            (-(to - from).normalize().turn_90() * self.element_length * between(0.7, 1.1), one_of(&[0.0, -0.5]));
        self.run(from, start, 0.0);
        self.run(end, to, 0.0);
        for offset in [aside * near, aside * (near + 1.0)] {
            self.run(start + offset, end + offset, 1.0);
            if offset != Vec2::ZERO {
                self.run(start, start + offset, 0.0);
                self.run(end, end + offset, 0.0);
            }
        }
    }

    fn mesh(&mut self, near: Point, far: Point) {
        let (others, center) = ([at(far.x, near.y), at(near.x, far.y)], near.midpoint(far));
        let half = (far - near) / 2.0;
        let is_roomy = half.x.min(half.y) > 0.95 * self.element_length;
        match fastrand::u32(..100) {
            0..5 if is_roomy => self.run(near, far, 1.0),
            5..10 if is_roomy => self.run(others[0], others[1], 1.0),
            10..13 if is_roomy => {
                [near, far, others[0], others[1]].into_iter().for_each(|corner| self.run(corner, center, 0.45));
            }
            13..24 if half.x.min(half.y) > 1.15 * self.element_length => self.bridge(near, far),
            _ => self.meshes.push(center),
        }
    }

    /// A diamond, fed from two corners of its mesh.
    fn bridge(&mut self, near: Point, far: Point) {
        let (center, extension) = (near.midpoint(far), (far - near) * 0.36);
        let tips = [(0.0, -extension.y), (extension.x, 0.0), (0.0, extension.y), (-extension.x, 0.0)]
            .map(|direction| center + Vec2::from(direction));
        (0..4).for_each(|side| self.run(tips[side], tips[(side + 1) % 4], 1.0));
        self.run(tips[0], at(center.x, near.y), 0.0);
        self.run(tips[2], at(center.x, far.y), 0.0);
        for rail in [near.y, far.y] {
            let holds = |branch: &&mut Branch| branch.ends == [at(near.x, rail), at(far.x, rail)];
            self.branches.iter_mut().filter(holds).for_each(|branch| branch.elements = 0);
        }
        if chance(0.5) {
            self.run(tips[3], tips[1], 1.0);
        }
    }

    fn tails(&mut self, xs: &[f64], ys: &[f64], has_return: bool) {
        let (right, bottom) = (xs[xs.len() - 1], ys[ys.len() - 1]);
        if !has_return {
            self.earths.extend(xs.iter().map(|&x| (at(x, bottom), DOWN)));
        } else if chance(0.5) {
            let is_bare = |branch: &&Branch| branch.elements == 0 && branch.ends.iter().all(|end| end.y == bottom);
            let midpoint =
                self.branches.iter().find(is_bare).map(|bare| bare.ends[0].lerp(bare.ends[1], between(0.3, 0.7)));
            self.earths.push((midpoint.filter(|_| chance(0.5)).unwrap_or(at(one_of(xs), bottom)), DOWN));
        } else if chance(0.12) {
            self.earths.push((at(right, one_of(ys)), Vec2::new(1.0, 0.0)));
        }
        if chance(0.08) {
            let ends = if chance(0.35) { &mut self.earths } else { &mut self.supplies };
            ends.push((at(one_of(xs), 0.0), -DOWN));
        }
        if chance(0.15) {
            let extension = self.element_length * size(0.5, 2.0);
            [0.0, bottom].into_iter().for_each(|y| self.run(at(right, y), at(right + extension, y), 0.15));
        }
        if chance(0.22) {
            // A lead that is taken out across other wires.
            let is_bare = |branch: &&Branch| {
                branch.elements == 0 && branch.ends[0].distance(branch.ends[1]) > self.element_length
            };
            let bare: Vec<_> = self.branches.iter().filter(is_bare).map(|branch| branch.ends).collect();
            if let Some([from, to]) = fastrand::choice(bare) {
                let (position, direction) = (from.lerp(to, between(0.35, 0.65)), (to - from).normalize().turn_90());
                let corner = position + direction * self.element_length * between(0.4, 0.6);
                self.run(position - direction * self.element_length * between(0.5, 1.0), position, 0.0);
                self.run(position, corner, 0.0);
                self.run(corner, corner + (to - from) * 0.3, 0.0);
                self.crossings.push((position, direction));
            }
        }
    }

    pub fn find_joins(&mut self) {
        let mut ends: Vec<Point> = self.branches.iter().flat_map(|branch| branch.ends).collect();
        ends.extend(self.earths.iter().chain(&self.supplies).map(|symbol| symbol.0));
        ends.extend(self.devices.iter().flat_map(Device::get_ports));
        while let Some(&position) = ends.first() {
            let count = ends.extract_if(.., |end| end.distance(position) < 0.01).count();
            let spokes = self.branches.iter().filter(|branch| branch.ends.contains(&position));
            let direction = spokes.map(|branch| (branch.ends[1] - branch.ends[0]).normalize()).next().unwrap_or(DOWN);
            let is_on_a_run = self.branches.iter().any(|Branch { ends: [from, to], .. }| {
                let detour = from.distance(position) + position.distance(*to) - from.distance(*to);
                detour < 1e-6 && from.distance(position).min(to.distance(position)) > 1.0
            });
            let is_square =
                |branch: &Branch| branch.ends[0].x == branch.ends[1].x || branch.ends[0].y == branch.ends[1].y;
            let spokes = || self.branches.iter().filter(|branch| branch.ends.contains(&position));
            match count {
                _ if self.crossings.iter().any(|crossing| crossing.0 == position) => {}
                1 if !is_on_a_run => self.terminals.push(position),
                2 => {}
                4 if spokes().count() == 4 && spokes().all(|branch| !is_square(branch)) => {
                    self.crossings.push((position, direction));
                }
                4 if spokes().count() == 4 && spokes().all(is_square) && chance(self.crossing_probability) => {
                    self.crossings.push((position, direction));
                }
                _ => self.joins.push(position),
            }
        }
    }
}
