//! Op-amps and transistors. Each is labelled as an area with a disc on each of its three ports.

use chalkwork::detect::Class;
use kurbo::Point;

use super::passive::plate;
use super::source::signs;
use super::style::Style;
use crate::arrow::ArrowStyle;
use crate::dice::{between, chance, jitter, one_of, size};
use crate::part_style::{add_centered_caption, build_ring, label_point, label_region};
use crate::scene::Scene;
use crate::shape::{Axis, circle};

/// A part with three ports.
#[derive(Clone, Copy)]
pub struct Device {
    pub class: Class,
    /// From the middle of the input side to the output side. `across` points toward the reference port.
    pub body: Axis,
    pub half_height: f64,
    /// How far an op-amp's inputs are from its axis.
    pub input_offset: f64,
}

impl Device {
    /// Returns the control, reference and output ports.
    pub fn get_ports(&self) -> [Point; 3] {
        let Self { body, half_height, input_offset, .. } = *self;
        match self.class {
            Class::OpAmp => [body.at(0.0, -input_offset), body.at(0.0, input_offset), body.at(body.length, 0.0)],
            _ => [body.origin, body.at(body.length, half_height), body.at(body.length, -half_height)],
        }
    }

    /// `is_upright` tells that the page is not rotated, so that a MOSFET's source is known from its position.
    pub fn draw(&self, scene: &mut Scene, style: &Style, is_upright: bool) {
        let body = self.body;
        let mut outward = [-body.along, body.across, -body.across];
        match self.class {
            Class::OpAmp => {
                self.draw_op_amp(scene);
                outward = [-body.along, -body.along, body.along];
            }
            Class::Npn | Class::Pnp => self.draw_bipolar(scene, style),
            _ => self.draw_mosfet(scene, is_upright),
        }
        if self.class != Class::OpAmp {
            label_region(scene, self.class, &body.rect(0.0, body.length + 2.0, -self.half_height, self.half_height));
            if chance(0.4) {
                let name = one_of(&["Q", "Q_1", "T_1", "M_1", "M2", "T", "Q_2"]);
                scene.caption(name, Class::Text, body.at(body.length, 0.0), body.along * 3.0);
            }
        }
        let classes = [Class::ControlPort, Class::ReferencePort, Class::OutputPort];
        for ((class, port), direction) in classes.into_iter().zip(self.get_ports()).zip(outward) {
            label_point(scene, class, port, direction, self.half_height);
        }
    }

    fn draw_op_amp(&self, scene: &mut Scene) {
        let Self { body, half_height, input_offset, .. } = *self;
        let is_box = chance(0.06);
        let outline = match is_box {
            true => body.rect(0.0, body.length, -half_height, half_height),
            false => body.path(&[(0.0, -half_height), (body.length, 0.0), (0.0, half_height)]),
        };
        let outline: Vec<Point> = outline.into_iter().map(|corner| corner + jitter(0.7 * scene.writer.slop)).collect();
        scene.outline(&outline);
        label_region(scene, Class::OpAmp, &outline);
        let half = (half_height * between(0.12, 0.2)).max(2.2);
        let (along, across) = if chance(0.1) {
            (-half - 3.0, input_offset + half + 3.0)
        } else {
            (half + between(2.0, 4.5), 0.85 * input_offset)
        };
        signs(scene, body, [body.at(along, across), body.at(along, -across)], half);
        if is_box || chance(0.2) {
            add_centered_caption(
                scene,
                one_of(&["A", "A", "A_1"]),
                body.at(0.52 * body.length, 0.0),
                0.22 * body.length,
            );
        }
        if !is_box && chance(0.18) {
            for (side, name) in [(-1.0, one_of(&["+V", "V_c_c", "+15V"])), (1.0, one_of(&["-V", "V_e_e", "-15V"]))] {
                let pin = body.path(&[
                    (body.length / 2.0, side * half_height / 2.0),
                    (body.length / 2.0, side * (half_height + 2.0)),
                ]);
                scene.line(&pin);
                scene.band(Class::Lead, &pin, 0.0);
                scene.caption(name, Class::Text, pin[1], body.across * side);
            }
        }
    }

    fn draw_bipolar(&self, scene: &mut Scene, style: &Style) {
        let Self { body, half_height, .. } = *self;
        let (bar, root, knee) = (body.length * between(0.2, 0.4), between(0.0, 0.4), between(0.7, 1.0));
        scene.line(&[body.origin, body.at(bar, 0.0)]);
        let width = scene.pen.0 * one_of(&[1.0, 1.0, 1.8]);
        scene.with_pen((width, scene.pen.1), |scene| {
            plate(scene, body, bar, half_height * between(0.6, 0.95), 0.0, 0.0);
        });
        let build_leg = |side: f64| {
            let height = side * half_height;
            body.path(&[(bar, root * height), (body.length, knee * height), (body.length, height)])
        };
        let emitter = build_leg(1.0);
        scene.line(&build_leg(-1.0));
        scene.line(&emitter);
        let arrow = ArrowStyle::random(0).with_head((style.unit * size(0.45, 0.75)).max(4.5));
        let (tail, tip) = if self.class == Class::Npn { (emitter[0], emitter[1]) } else { (emitter[1], emitter[0]) };
        arrow.draw(scene, tail, tail.lerp(tip, between(0.7, 1.0)));
        if chance(0.25) {
            scene.outline(&build_ring(scene, body.at(0.62 * body.length, 0.0), 1.1 * half_height));
        }
    }

    fn draw_mosfet(&self, scene: &mut Scene, is_upright: bool) {
        let Self { body, half_height, .. } = *self;
        let is_n_channel = self.class == Class::Nmos;
        let (gate, inner) = (body.length * between(0.28, 0.4), half_height * between(0.55, 0.85));
        let channel = gate + (body.length * between(0.13, 0.22)).max(3.2);
        scene.line(&[body.origin, body.at(gate, 0.0)]);
        plate(scene, body, gate, inner * between(0.7, 1.1), 0.0, 0.0);
        for side in [-1.0, 1.0] {
            scene.line(&body.path(&[
                (channel, side * inner),
                (body.length, side * inner),
                (body.length, side * half_height),
            ]));
        }
        let has_bulk = chance(0.25);
        if has_bulk && chance(0.6) {
            for across in [-inner, 0.0, inner] {
                scene.line(&body.path(&[(channel, across - 0.3 * inner), (channel, across + 0.3 * inner)]));
            }
        } else {
            plate(scene, body, channel, inner * between(1.0, 1.35), 0.0, 0.0);
        }
        let arrow = ArrowStyle::random(0).with_head(size(4.5, 7.5));
        // Without an arrow, the source is the lower terminal of an n-channel device and the upper one of a p-channel.
        let is_conventional = is_upright && body.across.y * if is_n_channel { 1.0 } else { -1.0 } > 0.9;
        if !has_bulk && is_conventional && chance(0.45) {
            if !is_n_channel {
                let bubble = circle(body.at(gate - 3.0, 0.0), between(2.2, 3.2));
                scene.fill(&bubble, [0.0; 2]);
                scene.trace(&bubble);
            }
            return;
        }
        let level = if has_bulk { 0.0 } else { inner };
        let mut ends = body.path(&[(channel, level), (body.length, level)]);
        if has_bulk {
            scene.line(&[ends[1], body.at(body.length, inner)]);
        }
        // An n-channel device's arrow points into the channel on the bulk, and out of it on the source.
        if has_bulk == is_n_channel {
            ends.reverse();
        }
        arrow.draw(scene, ends[0], ends[1]);
        if has_bulk && chance(0.4) {
            scene.outline(&build_ring(scene, body.at(0.62 * body.length, 0.0), 1.15 * half_height));
        }
    }
}
