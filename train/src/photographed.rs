//! Examples cut from real circuits, of which only the symbols' boxes are known.

use std::f64::consts::TAU;

use chalkwork::detect::{CELL, Class};
use chalkwork::ink::{Frame, Scan};
use image::{GrayImage, Luma, imageops};
use imageproc::geometric_transformations::{Border, Interpolation, Projection, warp};
use kurbo::{Affine, Point, Rect};

use crate::dice::{between, chance, jitter, noise, one_of, pick};
use crate::partial_labels::PartialLabel;
use crate::sample::{SIDE, Sample};
use crate::sources::Sources;

/// The mean side of a symbol's box, in pixels, at the scale that generated circuits centre on.
const SYMBOL_SIDE: f64 = 25.0;
/// The middle of a box that is surely on its symbol's band, as a share of its sides.
const CORE: f64 = 0.3;

/// A real circuit, and the label byte of each box's core, or `None` for an unknown symbol.
pub struct Photo {
    pub page: Scan,
    pub symbols: Vec<(Option<u8>, Rect)>,
}

/// The label byte for a `kind` in any of the sources' own words. Text and joins need no box, and give `None`.
pub fn get_core_label(kind: &str) -> Option<Option<u8>> {
    let class = match kind {
        "text" | "junction" | "terminal" => return None,
        "diode" => return Some(Some(PartialLabel::AnyDiode.to_byte())),
        "opamp" => return Some(Some(PartialLabel::Amplifier.to_byte())),
        "transistor-BJT" | "transistor-FET" => return Some(Some(PartialLabel::Transistor.to_byte())),
        "R" | "resistor" => Class::Resistor,
        "capacitor" | "capacitor-unpolarized" | "capacitor-polarized" => Class::Capacitor,
        "inductor" => Class::Inductor,
        "diode-LED" => Class::Led,
        "diode-zener" => Class::Zener,
        "ac" | "voltage-AC" => Class::AcSource,
        "VDC" | "dc" | "voltage-battery" => Class::VoltageSource,
        "IDC" => Class::CurrentSource,
        "VDC_I" => Class::ControlledVoltageSource,
        "IDC_I" => Class::ControlledCurrentSource,
        "GND" | "gnd" => Class::Earth,
        "lamp" | "speaker" | "triac" => Class::UnknownPart,
        _ => return Some(None),
    };
    Some(Some(class as u8))
}

pub fn sample(sources: &Sources) -> Sample {
    let Photo { page, symbols } = pick(&sources.circuits);
    let known = || symbols.iter().filter(|symbol| symbol.0.is_some()).map(|symbol| symbol.1);
    let side = (known().map(|place| place.area().sqrt().ln()).sum::<f64>() / known().count() as f64).exp();
    let scale = SYMBOL_SIDE / side * noise(0.28).exp();
    let frame = Frame::around(
        pick(symbols).1.center().midpoint(pick(symbols).1.center()) + jitter(20.0 / scale),
        scale,
        2 * SIDE,
        2 * SIDE,
    );

    let turn = if chance(0.15) { between(0.0, TAU) } else { one_of(&[0.0, 0.0, 0.0, 0.25, 0.5, 0.75]) * TAU };
    let mirror = if chance(0.25) { -1.0 } else { 1.0 };
    let distortion = Affine::translate((f64::from(SIDE), f64::from(SIDE)))
        * Affine::rotate(turn + noise(0.05))
        * Affine::scale_non_uniform(mirror * noise(0.12).exp(), noise(0.12).exp())
        * Affine::skew(noise(0.07), 0.0)
        * Affine::translate((-f64::from(SIDE), -f64::from(SIDE)));
    let to_photo = Affine::from(frame.to_sketch()) * distortion.inverse();
    let corner = f64::from(SIDE / 2);
    let cells = (0..SIDE / CELL).flat_map(|row| (0..SIDE / CELL).map(move |column| (column, row)));
    let centre = |index: u32| corner + (f64::from(index) + 0.5) * f64::from(CELL);
    let answer = cells
        .flat_map(|(column, row)| [answer(symbols, to_photo * Point::new(centre(column), centre(row)), scale), 0, 0]);
    let ink = imageops::crop_imm(&distort(&page.view(&frame), distortion), SIDE / 2, SIDE / 2, SIDE, SIDE).to_image();
    Sample { ink, answer: answer.collect() }
}

fn distort(ink: &GrayImage, distortion: Affine) -> GrayImage {
    let [a, b, c, d, e, f] = distortion.as_coeffs().map(|value| value as f32);
    let projection = Projection::from_matrix([a, c, e, b, d, f, 0.0, 0.0, 1.0]).expect("a distortion can be undone");
    warp(ink, projection, Interpolation::Bilinear, Border::Constant(Luma([0])))
}

fn answer(symbols: &[(Option<u8>, Rect)], point: Point, scale: f64) -> u8 {
    let margin = 3.0 / scale;
    let Some(&(label, place)) = symbols.iter().find(|symbol| symbol.1.inflate(margin, margin).contains(point)) else {
        return PartialLabel::Wiring.to_byte();
    };
    let is_core = Rect::from_center_size(place.center(), place.size() * CORE).contains(point);
    label.filter(|_| is_core).unwrap_or(PartialLabel::Circuit.to_byte())
}
