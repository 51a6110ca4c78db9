//! What is written around a circuit: names, values, currents and polarities.

use chalkwork::detect::Class;
use kurbo::{Point, Vec2};

use crate::arrow::ArrowStyle;
use crate::dice::{between, chance, jitter, one_of, sign, size};
use crate::scene::{Caption, Scene};
use crate::shape::{Axis, arc};

const NUMBERS: [&str; 20] = [
    "1", "2", "3", "4", "5", "6", "8", "9", "10", "10", "12", "15", "20", "33", "47", "100", "110", "470", "4.7", "0.5",
];

/// One writer's habits.
pub struct Notation {
    names: f64,
    values: f64,
    currents: f64,
    polarities: f64,
    arrow: ArrowStyle,
}

impl Notation {
    pub fn random() -> Self {
        let (names, values) =
            one_of(&[(0.0, 0.0), (0.0, 0.0), (0.0, 0.95), (0.0, 0.95), (0.0, 0.95), (0.95, 0.0), (0.9, 0.9)]);
        let habit = |fraction: f64, often: f64| if chance(fraction) { often } else { 0.0 };
        let arrow = ArrowStyle::random(0).with_head(size(4.0, 8.0));
        Self { names, values, currents: habit(0.3, 0.25), polarities: habit(0.12, 0.6), arrow }
    }

    pub fn label(&self, scene: &mut Scene, class: Class, body: Axis, radius: f64) {
        let (letters, units): (&[&str], &[&str]) = match class {
            Class::Resistor => (&["R"], &["Ω", " Ω", "kΩ", "k Ω", "KΩ", "k", "R", ""]),
            Class::Capacitor => (&["C"], &["μF", "nF", "F", " pF", "uF"]),
            Class::Inductor => (&["L"], &["H", "mH", " H"]),
            Class::VoltageSource => (&["V", "E", "U"], &["V", " V", "V.", "v"]),
            Class::AcSource => (&["V", "v", "AC"], &["V", "V 50Hz", "sin(ωt)"]),
            Class::CurrentSource => (&["I"], &["A", "mA", " mA"]),
            Class::Diode => (&["D"], &[]),
            Class::Led => (&["D", "LED"], &[]),
            Class::Zener => (&["D", "Z", "D_Z"], &["V"]),
            Class::Meter => return,
            Class::ControlledVoltageSource | Class::ControlledCurrentSource => {
                let gain = one_of(&["2v_x", "βi_b", "g_mv_g_s", "3i_1", "αV_2", "μv_1", "0.5 I_x", "Av_i"]);
                return scene.caption(
                    gain,
                    Class::Text,
                    body.at(body.length / 2.0, 0.0),
                    body.across * sign() * radius,
                );
            }
            _ => (&["S", "SW", "t=0"], &[]),
        };
        let name =
            chance(self.names).then(|| [one_of(letters), one_of(&["", "_1", "_2", "_3", "1", "2", "_s"])].concat());
        let value = (!units.is_empty() && chance(self.values)).then(|| [one_of(&NUMBERS), one_of(units)].concat());
        let mut texts: Vec<String> = name.into_iter().chain(value).collect();
        if texts.len() > 1 && chance(0.4) {
            texts = vec![texts.join(one_of(&["=", " = "]))];
        }
        let side = body.across * sign();
        for (text, side) in texts.into_iter().zip([side, side * sign()]) {
            scene.caption(text, Class::Text, body.at(body.length / 2.0, 0.0), side * (radius * between(0.7, 1.2)));
        }
        if chance(0.4 * self.currents) {
            // A voltage or current arrow beside the element.
            let offset = -side * (radius + between(4.0, 9.0));
            let arrow = [body.origin + offset, body.at(body.length.max(16.0), 0.0) + offset];
            self.arrow.draw(scene, arrow[0], arrow[1]);
            scene.band(Class::Arrow, &arrow, 3.0);
            scene.caption(
                one_of(&["v_1", "i", "V", "i_2", "u"]),
                Class::Text,
                arrow[0].midpoint(arrow[1]),
                -side * 2.0,
            );
        }
        if matches!(class, Class::Resistor | Class::Inductor | Class::Capacitor) && chance(self.polarities) {
            for (text, along) in [("+", -5.0), ("-", body.length + 5.0)] {
                let place = vec![body.at(along, 0.0), body.at(along, 0.0) - side * 3.0];
                scene.captions.push(Caption { text: text.into(), class: Class::Text, place, room: 7.0 });
            }
        }
    }

    pub fn name_node(&self, scene: &mut Scene, place: Point, often: f64) {
        if chance(often) {
            scene.caption(
                one_of(&[
                    "a", "b", "A", "B", "V_1", "V_2", "1", "2", "V_o", "+", "-", "V_i_n", "V_o_u_t", "u_o", "v_i",
                    "+V_c_c",
                ]),
                Class::Text,
                place,
                jitter(3.0),
            );
        }
    }

    /// An arrowhead on a wire, or an arrow beside it.
    pub fn current(&self, scene: &mut Scene, wire: Axis) {
        if wire.length < 18.0 || !chance(self.currents) {
            return;
        }
        let (midpoint, extension) = (wire.length / 2.0, sign() * size(7.0, 16.0).min(wire.length / 2.0));
        let aside = if chance(0.3) { 0.0 } else { sign() * between(6.0, 12.0) };
        let arrow =
            wire.path(&[(midpoint - extension, aside), (midpoint + extension * f64::from(aside != 0.0), aside)]);
        self.arrow.draw(scene, arrow[0], arrow[1]);
        if aside != 0.0 {
            scene.band(Class::Arrow, &arrow, 3.0);
        }
        let name = one_of(&["I", "i", "I_1", "i_2", "i(t)", "2A"]);
        scene.caption(name, Class::Text, wire.at(midpoint, aside), wire.across * 3.0_f64.copysign(aside));
    }

    pub fn mesh_current(&self, scene: &mut Scene, center: Point, unit: f64) {
        let radius = unit * size(0.9, 1.8);
        if chance(self.currents)
            && scene.crowding(kurbo::Rect::from_center_size(center, (2.3 * radius, 2.3 * radius))) == 0
        {
            let path = arc(center, Vec2::splat(radius), between(2.0, 4.5), between(3.0, 5.3));
            scene.line(&path);
            self.arrow.draw(scene, path[path.len() - 3], path[path.len() - 1]);
            scene.band(Class::Arrow, &path, 3.0);
            let text = one_of(&["i", "I_1", "i_2", "1"]).into();
            scene.captions.push(Caption { text, class: Class::Text, place: vec![center; 2], room: radius });
        }
    }
}
