//! Layouts of circuits with op-amps and transistors.

use chalkwork::detect::Class;
use kurbo::{Point, Vec2};

use super::device::Device;
use super::layout::Layout;
use super::style::Style;
use crate::dice::{between, chance, one_of, sign, size, weighted};
use crate::part_style::{DOWN, RIGHT};
use crate::shape::{Axis, at};

/// Returns a transistor whose collector and emitter lie on a line through `center`, the emitter toward `emitter_side`.
fn build_transistor(style: &Style, class: Class, center: Point, base_side: Vec2, emitter_side: Vec2) -> Device {
    let half_height = (style.unit * size(1.05, 1.7)).max(12.0);
    let body = Axis::new(center + base_side * half_height * between(1.25, 1.8), center);
    Device { class, body: Axis { across: emitter_side, ..body }, half_height, input_offset: 0.0 }
}

fn pick_transistor_class() -> Class {
    weighted(&[(34, Class::Npn), (20, Class::Pnp), (26, Class::Nmos), (20, Class::Pmos)])
}

impl Layout {
    pub fn random_op_amp(style: &Style) -> Self {
        let mut layout = Self::new(style);
        let mut output = layout.add_op_amp_stage(style, Point::ORIGIN, true);
        if chance(0.15) {
            output = layout.add_op_amp_stage(style, output, false);
        }
        layout.add_output(output);
        layout.find_joins();
        layout
    }

    pub fn random_transistor(style: &Style) -> Self {
        let mut layout = Self::new(style);
        if chance(0.2) {
            layout.add_complementary_pair(style);
        } else {
            layout.add_transistor_stage(style);
        }
        layout.find_joins();
        layout
    }

    /// Replaces a run of the top or bottom rail by a sideways transistor, whose base leads outward.
    pub fn insert_transistor(&mut self, style: &Style) {
        let bottom = self.branches.iter().map(|branch| branch.ends[0].y).fold(0.0, f64::max);
        let is_suitable = |&index: &usize| {
            let [from, to] = self.branches[index].ends;
            from.y == to.y && (from.y == 0.0 || from.y == bottom) && to.x - from.x > 3.0 * style.unit + 24.0
        };
        let Some(index) = fastrand::choice((0..self.branches.len()).filter(is_suitable).collect::<Vec<_>>()) else {
            return;
        };
        let [from, to] = self.branches.remove(index).ends;
        let (outward, side) = (if from.y == 0.0 { -DOWN } else { DOWN }, sign());
        let device = build_transistor(style, pick_transistor_class(), from.midpoint(to), outward, RIGHT * side);
        let [base, emitter, collector] = device.get_ports();
        let (left, right) = if side > 0.0 { (collector, emitter) } else { (emitter, collector) };
        self.run(from, left, 0.3);
        self.run(right, to, 0.3);
        let end = base + outward * self.pick_step();
        self.run(base, end, 0.5);
        if chance(0.4) {
            self.earths.push((end, outward));
        }
        self.devices.push(device);
    }

    /// Returns the length of a run that holds one element.
    fn pick_step(&self) -> f64 {
        self.element_length * size(1.05, 1.7)
    }

    /// Adds a run from `point` down to a ground, which holds an element with probability `element_probability`.
    fn add_shunt(&mut self, point: Point, element_probability: f64) {
        let has_element = chance(element_probability);
        let end = point + DOWN * if has_element { self.pick_step() } else { size(4.0, 25.0) };
        self.run(point, end, f64::from(has_element));
        self.earths.push((end, DOWN));
    }

    /// Leaves `point` as a terminal, or drives it by a grounded source.
    fn add_input(&mut self, point: Point) {
        if chance(0.35) {
            let end = point + DOWN * self.pick_step();
            self.add_element(point, end, one_of(&[Class::VoltageSource, Class::AcSource]));
            self.earths.push((end, DOWN));
        }
    }

    fn add_output(&mut self, point: Point) {
        let has_load = chance(0.35);
        let end = point + RIGHT * self.element_length * size(if has_load { 1.0 } else { 0.5 }, 1.6);
        self.run(point, end, 0.35);
        if has_load {
            self.add_shunt(end, 1.0);
            if chance(0.5) {
                self.run(end, end + RIGHT * size(14.0, 35.0), 0.0);
            }
        }
    }

    /// Adds an op-amp whose feedback node is fed from `start`, and returns its output node.
    fn add_op_amp_stage(&mut self, style: &Style, start: Point, is_first: bool) -> Point {
        let half_height = (style.unit * size(1.4, 2.5)).max(15.0);
        let input_offset = half_height * between(0.4, 0.58);
        // The feedback path lies above the op-amp if `side` is -1, and below it if `side` is 1.
        let side = if is_first && chance(0.3) { 1.0 } else { -1.0 };
        let node = start + RIGHT * self.pick_step();
        let origin = at(node.x + size(9.0, 26.0), node.y - side * input_offset);
        let is_inverting = chance(0.8);
        let body = Axis::new(origin, origin + RIGHT * half_height * between(1.5, 2.3));
        let body = Axis { across: DOWN * if is_inverting { -side } else { side }, ..body };
        let device = Device { class: Class::OpAmp, body, half_height, input_offset };
        let [control, reference, tip] = device.get_ports();
        let (near, far) = if is_inverting { (control, reference) } else { (reference, control) };
        let output = at((tip.x + size(8.0, 28.0)).max(node.x + 1.05 * self.element_length), tip.y);
        self.devices.push(device);
        self.run(node, near, 0.0);
        self.run(tip, output, 0.0);

        let (mut left, mut right) = (node, output);
        let mut level = origin.y + side * (half_height + style.plates.0 + size(4.0, 20.0));
        for _ in 0..one_of(&[0, 1, 1, 1, 1, 1, 1, 2, 2]) {
            let corners = [at(node.x, level), at(output.x, level)];
            self.run(left, corners[0], 0.0);
            self.run(corners[0], corners[1], 0.9);
            self.run(corners[1], right, 0.0);
            if is_first && side < 0.0 && chance(0.2) {
                self.run(at(start.x, level), corners[0], 1.0);
            }
            [left, right] = corners;
            level += side * (2.0 * style.plates.0 + size(5.0, 16.0));
        }
        let corner = at(node.x + between(-4.0, 3.0), far.y);
        if side > 0.0 {
            self.run(at(start.x - between(0.0, 15.0), far.y), far, 0.15);
            if left != node && chance(0.6) {
                self.add_shunt(left, 1.0);
            } else {
                self.run(start, node, 1.0);
                self.add_shunt(start, 0.0);
            }
            return output;
        }
        self.run(start, node, 0.92);
        self.run(corner, far, 0.0);
        if is_first && chance(0.3) {
            let junction = corner + DOWN * (style.plates.0 + size(3.0, 14.0));
            self.run(corner, junction, 0.0);
            self.run(at(start.x, junction.y), junction, 0.7);
            if chance(0.6) {
                self.add_shunt(junction, 1.0);
            }
            if chance(0.4) {
                self.earths.push((start, -RIGHT));
            }
        } else {
            self.add_shunt(corner, 0.4);
            if is_first {
                self.add_input(start);
            }
        }
        output
    }

    /// Adds a transistor between a supply and the ground, with optional bias, coupling and load.
    fn add_transistor_stage(&mut self, style: &Style) {
        let class = pick_transistor_class();
        let is_emitter_down = matches!(class, Class::Npn | Class::Nmos) != chance(0.12);
        let device = build_transistor(style, class, Point::ORIGIN, -RIGHT, if is_emitter_down { DOWN } else { -DOWN });
        let [base, emitter, collector] = device.get_ports();
        let (upper, lower) = if is_emitter_down { (collector, emitter) } else { (emitter, collector) };
        self.devices.push(device);
        let taps = [upper - DOWN * size(5.0, 15.0), lower + DOWN * size(5.0, 15.0)];
        let (top, bottom) = (taps[0].y - self.pick_step(), taps[1].y + self.pick_step());
        self.run(upper, taps[0], 0.0);
        self.run(lower, taps[1], 0.0);
        self.run(at(0.0, top), taps[0], 0.85);
        self.run(taps[1], at(0.0, bottom), 0.65);
        let node = base - RIGHT * size(14.0, 45.0);
        self.run(node, base, 0.0);
        let mut rails = [vec![0.0], vec![0.0]];
        for (rail, (y, bias_probability)) in rails.iter_mut().zip([(top, 0.6), (bottom, 0.45)]) {
            if chance(bias_probability) {
                self.run(node, at(node.x, y), 1.0);
                rail.push(node.x);
            }
        }
        let input = node - RIGHT * self.pick_step();
        self.run(input, node, 0.7);
        if chance(0.4) {
            self.add_element(input, at(input.x, bottom), one_of(&[Class::VoltageSource, Class::AcSource]));
            rails[1].push(input.x);
        }
        self.add_output(taps[usize::from(chance(0.25))]);
        for (xs, (y, outward)) in rails.iter().zip([(top, -DOWN), (bottom, DOWN)]) {
            let is_shared = chance(0.6);
            if is_shared {
                xs.windows(2).for_each(|pair| self.run(at(pair[0], y), at(pair[1], y), 0.0));
            }
            if is_shared && outward.y < 0.0 && chance(0.5) {
                self.run(at(0.0, y), at(size(18.0, 60.0), y), 0.0);
                continue;
            }
            let ends = if outward.y > 0.0 && chance(0.88) { &mut self.earths } else { &mut self.supplies };
            ends.extend(xs.iter().take(if is_shared { 1 } else { xs.len() }).map(|&x| (at(x, y), outward)));
        }
    }

    /// Adds a CMOS inverter or a push-pull stage.
    fn add_complementary_pair(&mut self, style: &Style) {
        let (classes, emitter_direction) =
            one_of(&[([Class::Pmos, Class::Nmos], 1.0), ([Class::Npn, Class::Pnp], -1.0)]);
        let (offset, input) = (1.5 * style.unit + size(8.0, 22.0), at(-2.7 * style.unit - size(8.0, 22.0), 0.0));
        for (class, outward) in classes.into_iter().zip([-DOWN, DOWN]) {
            let device =
                build_transistor(style, class, (outward * offset).to_point(), -RIGHT, outward * emitter_direction);
            let [base, emitter, collector] = device.get_ports();
            let (outer, inner) = if emitter_direction > 0.0 { (emitter, collector) } else { (collector, emitter) };
            let (corner, end) = (at(input.x, base.y), outer + outward * self.element_length * size(0.2, 1.2));
            for (from, to) in [(input, corner), (corner, base), (inner, Point::ORIGIN)] {
                self.run(from, to, 0.0);
            }
            self.run(outer, end, 0.3);
            let ends = if outward.y > 0.0 && chance(0.7) { &mut self.earths } else { &mut self.supplies };
            ends.push((end, outward));
            self.devices.push(device);
        }
        self.run(input - RIGHT * self.pick_step(), input, 0.3);
        self.add_output(Point::ORIGIN);
    }
}
