//! Random circuit diagrams.

mod amplifier;
mod device;
mod layout;
mod notation;
mod passive;
mod source;
mod style;
mod switching;

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use chalkwork::detect::Class;
use kurbo::{Affine, Point, Vec2};

use crate::dice::{between, chance, jitter, noise, sign, size, weighted};
use crate::scene::Scene;
use crate::shape::{Axis, arc, circle};
use layout::{Branch, Layout};
use notation::Notation;
use style::Style;

/// Draws a circuit of two-terminal parts, and leaves its captions to be written.
pub fn draw(scene: &mut Scene) {
    let style = Style::random(scene.is_print());
    // Lettering is added upright afterwards, but what is inside a source turns with it.
    let rotation =
        weighted(&[(74, 0.0), (4, FRAC_PI_2), (3, -FRAC_PI_2), (2, PI), (4, noise(0.25)), (13, between(0.0, TAU))]);
    draw_layout(scene, &Layout::random(&style, false), &style, rotation);
}

/// Draws a circuit with op-amps, transistors or controlled sources, and leaves its captions to be written.
pub fn draw_active(scene: &mut Scene) {
    let style = Style::random(scene.is_print());
    let (layout, style) = match fastrand::u32(..100) {
        0..36 => (Layout::random_op_amp(&style), style.with_amplifier_mix()),
        36..70 => (Layout::random_transistor(&style), style.with_amplifier_mix()),
        70..80 => (Layout::random(&style, true), style),
        _ => (Layout::random(&style, false), style.with_controlled_sources()),
    };
    let rotation =
        weighted(&[(82, 0.0), (5, FRAC_PI_2), (5, -FRAC_PI_2), (2, PI), (3, noise(0.25)), (3, between(0.0, TAU))]);
    draw_layout(scene, &layout, &style, rotation);
}

fn draw_layout(scene: &mut Scene, layout: &Layout, style: &Style, rotation: f64) {
    scene.writer.text_size = (style.unit * size(0.65, 1.4)).clamp(8.0, 20.0);
    if !scene.is_print() && chance(0.12) {
        // Faint pencil.
        scene.pen = (between(0.55, 0.8), between(0.4, 0.7));
    }
    let notation = Notation::random();
    let hops = style.dot == 0.0 || chance(0.25);
    for branch in &layout.branches {
        let is_hopping = |end: Point| {
            let along = (branch.ends[1] - branch.ends[0]).normalize();
            hops && layout
                .crossings
                .iter()
                .any(|&(position, direction)| position == end && direction.cross(along).abs() < 0.05)
        };
        let is_join = |end: Point| layout.joins.contains(&end) && style.dot == 0.0;
        let insets = branch.ends.map(|end| match () {
            () if is_hopping(end) => style.hop,
            () if is_join(end) && chance(style.gap_probability) => between(-3.0, 6.0),
            () => 0.0,
        });
        draw_branch(scene, branch, insets, style, &notation);
    }
    for &(position, direction) in &layout.crossings {
        if hops {
            scene.line(&arc(position, Vec2::splat(style.hop), direction.atan2(), PI * sign()));
        }
        scene.band(Class::Crossing, &[position, position + direction * 0.1], style.hop);
    }
    for &position in &layout.joins {
        if style.dot > 0.0 {
            // The outline keeps the dot wider than the wire, whatever the pen's width.
            let dot = circle(position + jitter(0.5 * scene.writer.slop), style.dot * size(0.85, 1.2));
            scene.solid(&dot);
            scene.trace(&dot);
        }
        notation.name_node(scene, position, 0.1);
    }
    for &position in &layout.terminals {
        style.contact(scene, position);
        notation.name_node(scene, position, 0.7);
    }
    layout
        .earths
        .iter()
        .for_each(|&(position, direction)| source::earth(scene, style, Axis::new(position, position + direction)));
    for &(point, direction) in &layout.supplies {
        source::draw_supply(scene, style, Axis::new(point, point + direction));
    }
    layout.devices.iter().for_each(|device| device.draw(scene, style, rotation == 0.0));
    layout.meshes.iter().for_each(|&center| notation.mesh_current(scene, center, style.unit));
    scene.warp();
    let mirror = if chance(0.5) { Affine::FLIP_X } else { Affine::IDENTITY };
    scene.deform(|point| Affine::rotate(rotation) * mirror * point);
}

/// Draws a run's elements and the wire between them, which stops short of each end by its inset.
fn draw_branch(scene: &mut Scene, branch: &Branch, insets: [f64; 2], style: &Style, notation: &Notation) {
    let run = Axis::new(branch.ends[0], branch.ends[1]);
    scene.band(Class::Lead, &branch.ends, 0.0);
    let (slot, mut pen) = (run.length / f64::from(branch.elements.max(1)), run.at(insets[0], 0.0));
    for index in 0..branch.elements {
        let class = branch.class.unwrap_or_else(|| style.element());
        let length = (style.length(class) * noise(0.1 * scene.writer.slop).exp()).min(slot - 9.0);
        let position = (0.5 + noise(0.05 + 0.13 * scene.writer.slop)).clamp(0.0, 1.0);
        let start = slot * f64::from(index) + 4.5 + (slot - 9.0 - length) * position;
        let ends = [run.at(start, 0.0), run.at(start + length, 0.0)];
        let first = fastrand::usize(..2);
        let body = Axis::new(ends[first], ends[1 - first]);
        let body = Axis { across: body.across * sign(), ..body };
        let radius = match class {
            Class::Resistor => passive::resistor(scene, style, body),
            Class::Inductor => passive::inductor(scene, style, body),
            Class::Capacitor => passive::capacitor(scene, style, body),
            Class::Diode | Class::Led | Class::Zener => switching::diode(scene, style, body, class),
            Class::Meter => source::draw_meter(scene, style, body),
            Class::ControlledVoltageSource | Class::ControlledCurrentSource => source::draw_diamond(scene, body, class),
            Class::Switch | Class::ClosedSwitch => switching::switch(scene, style, body, class == Class::ClosedSwitch),
            Class::VoltageSource if style.has_batteries => source::battery(scene, style, body),
            Class::UnknownPart => source::unknown(scene, style, body),
            _ => source::round(scene, style, body, class),
        };
        // Two close plates are labelled a little beyond themselves, so that they are never a speck.
        let spare = ((11.0 - length) / 2.0).max(1.0);
        scene.band(class, &body.path(&[(-spare, 0.0), (length + spare, 0.0)]), radius);
        notation.label(scene, class, body, radius);
        wire(scene, style, notation, pen, ends[0] - run.along * style.gap());
        pen = ends[1] + run.along * style.gap();
    }
    wire(scene, style, notation, pen, run.at(run.length - insets[1], 0.0));
}

fn wire(scene: &mut Scene, style: &Style, notation: &Notation, from: Point, to: Point) {
    let line = Axis::new(from, to);
    if line.length > 50.0 && chance(style.gap_probability / 2.0) {
        // The pen is lifted, and comes down a little off.
        let lift = line.length * between(0.25, 0.75);
        scene.line(&[from, line.at(lift, 0.0)]);
        scene.line(&[line.at(lift + between(-6.0, 4.0), noise(1.0)), to]);
    } else {
        scene.line(&[from, to]);
    }
    notation.current(scene, line);
}
