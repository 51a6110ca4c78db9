//! One writer's way with circuit symbols: their sizes, their forms and which of them turn up.

use chalkwork::detect::Class;
use kurbo::Point;

use crate::dice::{between, chance, one_of, size, weighted};
use crate::scene::Scene;
use crate::shape::circle;

#[derive(Clone, Copy)]
pub enum EarthForm {
    Bars,
    SingleBar,
    Triangle,
    Chassis,
}

pub struct Style {
    /// Half the width of a round source. Other symbols are sized from it.
    pub unit: f64,
    /// A round source's length over its width.
    pub oval: f64,
    /// Half the width of a resistor or an inductor, and their length.
    pub zigzag: (f64, f64),
    /// Half the width of a plate, and the gap between two.
    pub plates: (f64, f64),
    pub has_boxes: bool,
    pub has_batteries: bool,
    /// Whether a source is marked by a line through it, with its polarity outside.
    pub has_line_sources: bool,
    pub earth_form: EarthForm,
    /// The radius of the dot on a join, or nothing.
    pub dot: f64,
    pub hop: f64,
    pub gap_probability: f64,
    contact: (f64, bool),
    /// How common each element is.
    mix: Vec<(u32, Class)>,
}

impl Style {
    pub fn random(is_print: bool) -> Self {
        let (unit, others) = (size(7.0, 17.0), one_of(&[0, 1, 1, 2, 2, 3]));
        let half = (unit * size(0.27, 0.85)).max(2.6);
        Self {
            unit,
            oval: if is_print || chance(0.45) { 1.0 } else { size(0.9, 1.6) },
            zigzag: (half, (half * size(2.3, 7.5)).clamp(1.1 * unit, 4.2 * unit)),
            plates: (unit * size(0.55, 1.35), (unit * size(0.3, 1.5)).max(3.4)),
            has_boxes: chance(0.22),
            has_batteries: chance(0.45),
            has_line_sources: chance(0.12),
            earth_form: weighted(&[
                (60, EarthForm::Bars),
                (16, EarthForm::SingleBar),
                (14, EarthForm::Triangle),
                (10, EarthForm::Chassis),
            ]),
            dot: if chance(if is_print { 0.75 } else { 0.38 }) { size(1.2, 3.0) } else { 0.0 },
            hop: size(3.5, 7.5),
            gap_probability: if is_print { 0.0 } else { one_of(&[0.0, 0.1, 0.25, 0.5]) },
            contact: (if chance(0.8) { size(1.5, 3.6) } else { 0.0 }, chance(0.4)),
            mix: vec![
                (40, Class::Resistor),
                (30, Class::VoltageSource),
                (11, Class::CurrentSource),
                (4 + 14 * others, Class::Capacitor),
                (10 * others, Class::Inductor),
                (8 * others, Class::Diode),
                (3 + 8 * others, Class::AcSource),
                (6 * others, Class::Switch),
                (others, Class::ClosedSwitch),
                (2 * others, Class::UnknownPart),
                (3 * others, Class::Led),
                (3 * others, Class::Zener),
                (3 * others, Class::Meter),
            ],
        }
    }

    /// Limits the elements to those that surround an op-amp or a transistor.
    pub fn with_amplifier_mix(self) -> Self {
        use Class::*;
        Self {
            mix: vec![
                (68, Resistor),
                (22, Capacitor),
                (2, Inductor),
                (3, Diode),
                (2, Led),
                (2, Zener),
                (1, CurrentSource),
            ],
            ..self
        }
    }

    pub fn with_controlled_sources(mut self) -> Self {
        self.mix.extend([
            (40, Class::Resistor),
            (34, Class::ControlledVoltageSource),
            (40, Class::ControlledCurrentSource),
        ]);
        self
    }

    pub fn element(&self) -> Class {
        weighted(&self.mix)
    }

    /// The length of a symbol's body.
    pub fn length(&self, class: Class) -> f64 {
        match class {
            Class::Resistor => self.zigzag.1,
            Class::Inductor => self.zigzag.1 * between(0.9, 1.4),
            Class::Capacitor => self.plates.1,
            Class::VoltageSource if self.has_batteries => self.plates.1 * one_of(&[1.0, 1.0, 1.0, 2.6, 3.0, 4.0]),
            Class::ControlledVoltageSource | Class::ControlledCurrentSource => self.unit * size(2.1, 3.0),
            Class::Diode | Class::Led | Class::Zener => self.unit * size(0.95, 2.0),
            Class::Switch | Class::ClosedSwitch => self.unit * size(1.3, 3.2),
            _ => 2.0 * self.unit * self.oval,
        }
    }

    /// The length that any element has room in, with its leads.
    pub fn room(&self) -> f64 {
        self.zigzag.1.max(2.0 * self.unit * self.oval) + 14.0
    }

    /// How far short of a symbol its wire stops.
    pub fn gap(&self) -> f64 {
        if chance(self.gap_probability / 2.0) { between(-2.0, 3.5) } else { 0.0 }
    }

    /// The ring or dot at a free end or a switch's contact, if this writer draws one.
    pub fn contact(&self, scene: &mut Scene, position: Point) {
        if let (radius @ 0.1.., is_solid) = self.contact {
            scene.fill(&circle(position, radius), [f64::from(is_solid); 2]);
            scene.trace(&circle(position, radius));
        }
    }
}
